"""The yardstick: a flask-sock echo on gevent's server, with nothing of ours. Other benchmarks start it."""

from gevent import monkey

monkey.patch_all()

import socket  # noqa: E402

from flask import Flask  # noqa: E402
from flask_sock import Sock  # noqa: E402
from gevent.pywsgi import WSGIServer  # noqa: E402
from simple_websocket import Server  # noqa: E402

app = Flask(__name__)


@Sock(app).route("/echo")  # type: ignore[untyped-decorator]
def echo(websocket: Server) -> None:
    websocket.send("{}")
    while True:
        websocket.send(websocket.receive())


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(f"Echoing at http://127.0.0.1:{listener.getsockname()[1]}/ until Ctrl+C", flush=True)
    WSGIServer(listener, app, log=None, error_log=None).serve_forever()
