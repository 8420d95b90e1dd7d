"""A limit on a whole exchange. httpx's are on each read, which a trickle never reaches."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx

_NEW_SOCKET = ("connect_tcp.complete", "start_tls.complete")


class Cutoff:
    """For one client used by one thread, whose latest connection is therefore the one in use."""

    def __init__(self) -> None:
        self._socket: socket.socket | None = None

    @contextmanager
    def after(self, seconds: float) -> Iterator[dict[str, Any]]:
        """Yield the request's extensions, and raise a time-out if the block takes longer."""
        expired = threading.Event()
        timer = threading.Timer(seconds, self._cut, [expired])
        timer.start()
        try:
            yield {"trace": self._trace}
        except httpx.HTTPError as error:
            if not expired.is_set() or isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                raise
        finally:
            timer.cancel()
        if expired.is_set():
            raise httpx.ReadTimeout("the answer trickles")

    def _trace(self, event: str, facts: dict[str, Any]) -> None:
        if event.endswith(_NEW_SOCKET):
            self._socket = facts["return_value"].get_extra_info("socket")

    def _cut(self, expired: threading.Event) -> None:
        expired.set()
        if self._socket is not None:
            with suppress(OSError):
                # The plain method, since TLS's own would pull its state from under the reader.
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)
