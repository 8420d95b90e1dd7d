"""The practice board: an archive, served on the loopback interface."""

import socket
import threading
from typing import Any, Self

from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from greffier.practice.archive import Archive
from greffier.practice.faults import Fault, Faults
from greffier.practice.forumactif import Forumactif
from greffier.practice.phpbb import Phpbb
from greffier.practice.records import Settings
from greffier.practice.site import Site

_HOST = "127.0.0.1"
_SITES: dict[str, type[Site]] = {"phpbb": Phpbb, "forumactif": Forumactif}


def _handler(settings: Settings) -> type[WSGIRequestHandler]:
    class Handler(WSGIRequestHandler):
        def log(self, type: str, message: str, *args: Any) -> None:
            """Requests are listed in `PracticeBoard.requests` instead."""

        def date_time_string(self, timestamp: float | None = None) -> str:
            return super().date_time_string(settings.clock())

    return Handler


class PracticeBoard(Archive):
    """A forum that runs for the length of a `with` block; `settings` are fields of `Settings`."""

    def __init__(self, engine: str = "phpbb", port: int = 0, **settings: Any) -> None:
        if engine not in _SITES:
            raise ValueError(f"Unknown engine {engine!r}: choose {' or '.join(_SITES)}.")
        super().__init__(engine, Settings(**settings))
        self.port = port
        self._site = _SITES[engine](self)
        self._faults = Faults(self._site.app)
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        # Bound here, because Werkzeug exits the process when a port is taken.
        with socket.create_server((_HOST, self.port)) as listener:
            self.port = listener.getsockname()[1]
            server = make_server(
                _HOST,
                self.port,
                self._faults,
                threaded=True,
                request_handler=_handler(self.settings),
                fd=listener.fileno(),
            )
        self._stopping.clear()
        self._thread = threading.Thread(target=self._serve, args=(server,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._faults.close()
        with socket.socket() as knock:  # Wakes the server, which `serve_forever` does by polling.
            self._stopping.set()
            knock.connect_ex((_HOST, self.port))
        self._thread.join()

    def _serve(self, server: BaseWSGIServer) -> None:
        with server:
            while not self._stopping.is_set():
                server.handle_request()

    @property
    def url(self) -> str:
        """The board's address, without a final slash."""
        return f"http://{_HOST}:{self.port}{self.settings.folder}"

    def topic_url(self, topic_id: int) -> str:
        title = self.topics[topic_id].title if topic_id in self.topics else ""
        return f"{self.url}/{self._site.path('topic', topic_id, title=title)}"

    def forum_url(self, forum_id: int) -> str:
        title = self.forums[forum_id].title if forum_id in self.forums else ""
        return f"{self.url}/{self._site.path('forum', forum_id, title=title)}"

    @property
    def requests(self) -> list[tuple[str, str]]:
        """The method and path, query included, of each request so far. It can be cleared."""
        return self._faults.requests

    def lapse_sessions(self, keep_remembered: bool = False) -> None:
        """Log everyone out, or only those who did not tick "remember me"."""
        with self.mutex:
            self._site.sessions.lapse(keep_remembered)

    def inject(
        self,
        fault: str,
        times: int = 1,
        method: str | None = None,
        *,
        path: str = "",
        delay: float | None = None,
        retry_after: int | str = 1,
    ) -> None:
        """Spoil the next `times` requests that use `method` and whose path contains `path`.

        drop                the connection closes and nothing is stored
        drop_after_storing  a message is stored, then the connection closes
        store_late          the connection closes; the message arrives on `release()`, or
                            after `delay`
        429, 503            that status, the first with `retry_after`
        slow                the answer takes `delay` (one second by default)
        truncated           the request is handled and half of the body is sent
        maintenance, rate_limit, captcha
                            that page, with status 200

        The two storing faults wait for a POST that is not a log-in.
        """
        self._faults.plan(Fault(fault, times, method, path, delay, retry_after))

    def mend(self) -> None:
        """Forget the faults that were injected and have not struck yet."""
        self._faults.mend()

    def release(self) -> None:
        """Let the requests held by "store_late" reach the board."""
        self._faults.release()

    def fail_randomly(self, rate: float, seed: int | str = 0) -> None:
        """Give that share of requests a transport fault; a rate of 0 stops it."""
        self._faults.fail_randomly(rate, seed)
