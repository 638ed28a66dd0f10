"""The yardstick: a Litestar POST that decodes a command and answers, with no game and no store."""

import socket

import uvicorn
from litestar import Litestar, post
from msgspec import Struct


class Command(Struct):
    type: str
    decision: int
    player: str


@post("/v1/matches/{match:str}/commands", status_code=200)
async def send_command(match: str, data: Command) -> Command:
    return data


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    ready = f"Touchline is at http://127.0.0.1:{listener.getsockname()[1]}"
    app = Litestar([send_command], on_startup=[lambda: print(ready, flush=True)], logging_config=None)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
