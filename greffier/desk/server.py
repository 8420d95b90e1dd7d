"""The desk on waitress, in a thread, for the length of a `with` block."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from greffier.config import DeskConfig
from greffier.desk.application import MAX_UPLOAD, create_app, sub_path
from greffier.errors import GreffierError
from greffier.office import Office

THREADS = 8


@contextmanager
def serving(office: Office, port: int | None = None) -> Iterator[str]:
    """Yield the desk's address: the configured one, unless `port` (0 for any) overrides it."""
    desk = office.config.desk
    app, channels = create_app(office), dict[int, Any]()
    listener = _listen(desk.host, desk.port if port is None else port)
    local = _local(desk, listener.getsockname()[1])
    server: Any = create_server(
        app,
        channels,
        sockets=[listener],
        threads=THREADS,
        ident="Greffier",
        clear_untrusted_proxy_headers=not desk.behind_proxy,
        # Above the desk's own limit, so that an ordinary excess is refused in French.
        max_request_body_size=4 * MAX_UPLOAD,
    )
    thread = threading.Thread(target=server.run, name="desk", daemon=True)
    thread.start()
    try:
        yield address_of(desk) if desk.url and port is None else local
    finally:
        # Requests under way finish first. Only the server's own thread may close its sockets.
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join()


def address_of(desk: DeskConfig) -> str:
    """Where GMs reach the desk, without a final slash."""
    return desk.url or _local(desk, desk.port)


def _local(desk: DeskConfig, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(desk.host, desk.host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{sub_path(desk)}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise GreffierError(
            f"The desk cannot listen on {host}:{port}: {error.strerror}. "
            "Change `host` or `port` under [desk]."
        ) from error
