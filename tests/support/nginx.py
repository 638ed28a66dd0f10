"""A real nginx on a free loopback port, with the configuration that the manual gives."""

import re
import resource
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.postgres import free_port
from tests.support.server import eventually

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"

# Hosts copied this from release 1's manual into their `http` block. It passes no Host.
RELEASE_1 = """
events { worker_connections 768; }
http {
    upstream touchline {
        server 127.0.0.1:8000;
        keepalive 64;
    }
    server {
        listen 80;
        client_max_body_size 16m;
        access_log off;
        location = /metrics { return 404; }
        location / {
            proxy_pass http://touchline;
            proxy_http_version 1.1;
            proxy_read_timeout 75s;
            proxy_set_header Connection "";
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_set_header X-Request-ID $request_id;
        }
    }
}
"""
_SERVICES_OPEN_FILES = 1024
"""What systemd starts nginx with."""


def documented():
    return re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.S)[1]


@contextmanager
def nginx(configuration, server):
    """Gives its port."""
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("nginx is not installed.")
    # Started by root its workers are nobody, to whom pytest's folders are closed.
    with tempfile.TemporaryDirectory(prefix="touchline-nginx-") as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)
        (folder / "nginx.conf").write_text(_for_a_test(configuration, port, server.port))
        command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off; pid pid;"]
        process = subprocess.Popen(
            ["sh", "-c", f'ulimit -Sn {_SERVICES_OPEN_FILES}; exec "$@"', "sh", *command]
        )
        try:
            eventually(lambda: _listens(process, port))
            yield port
        finally:
            process.terminate()
            process.wait(timeout=30)


def _for_a_test(configuration, port, upstream):
    """Only addresses, folders and what the machine forbids. One worker, since one may get every client."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    folders = "".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    for old, new in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80;": f"listen 127.0.0.1:{port};",
        "http {": f"http {{ access_log off; {folders}",
    }.items():
        assert configuration.count(old) == 1, old
        configuration = configuration.replace(old, new)
    configuration = configuration.replace("worker_processes auto;", "worker_processes 1;")
    return re.sub(r"(?<=worker_rlimit_nofile )\d+", lambda n: str(min(int(n[0]), most_files)), configuration)


def _listens(process, port):
    assert process.poll() is None, "nginx refused its configuration"
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
