"""Somebody's server for webhooks, on loopback. It takes only what the `standardwebhooks` library accepts."""

import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from touchline.service.webhooks import backoff, processes


def hurry():
    """For a server's own process: it soon tries again, and soon takes over from one that was killed."""
    backoff.FIRST_RETRY, processes.LEASE = timedelta(seconds=0.5), timedelta(seconds=3)


class Receiver:
    """`answer` gives the status for each delivery, and may take its time. `tls` is an SSLContext."""

    def __init__(self, answer=lambda: 204, tls=None):
        self.answer, self.secret, self.requests = answer, None, []
        self.headers = {"location": "/elsewhere"}
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                status = receiver.answer()
                receiver.requests.append((dict(self.headers), body, status))
                self.send_response(status)
                for header in receiver.headers.items():
                    self.send_header(*header)
                self.send_header("content-length", "0")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a sender that was killed
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/hook"

    @property
    def delivered(self):
        """By id, in order. Every request's signature is checked, accepted or not."""
        checked = [(h["webhook-id"], Webhook(self.secret).verify(body, h), s) for h, body, s in self.requests]
        return {id: notice for id, notice, status in checked if 200 <= status < 300}

    def news(self, type):
        return [notice["data"] for notice in self.delivered.values() if notice["type"] == type]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
