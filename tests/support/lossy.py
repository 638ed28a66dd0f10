"""A proxy on loopback that passes every request on, and loses some of the answers."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


@contextmanager
def lossy_proxy(url, loses):
    """Gives the proxy's URL. `loses(response)` says whether to hang up instead of passing an answer back."""

    class Forward(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            with suppress(httpx.TransportError, ConnectionError):
                response = upstream.request(
                    self.command, self.path, content=body, headers=self.headers.items()
                )
                if not loses(response):
                    self.send_response_only(response.status_code)
                    for name, value in response.headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(response.content)

        do_GET = do_POST = forward  # noqa: N815

    with (
        httpx.Client(base_url=url, timeout=60, trust_env=False) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Forward) as proxy,
    ):
        threading.Thread(target=proxy.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()
