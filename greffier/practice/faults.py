"""What goes wrong between a client and a real board, on demand."""

import random
import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Request, Response

PAGE_FAULT = "practice.fault"
"""The WSGI key that asks the site for one of its own pages in place of the one requested."""

_TRANSPORT = ("drop", "drop_after_storing", "429", "503", "slow", "truncated")
_PAGES = ("maintenance", "rate_limit", "captcha")
_STORING = ("drop_after_storing", "store_late")
_KINDS = (*_TRANSPORT, "store_late", *_PAGES)
_SLOW_DELAY = 1.0
_RANDOM_SLOW_DELAY = 0.02
_MAX_BODY = 2**22


@dataclass
class Fault:
    kind: str
    times: int = 1
    method: str | None = None
    path: str = ""
    delay: float | None = None
    retry_after: int | str = 1

    def __post_init__(self) -> None:
        if self.kind not in _KINDS:
            raise ValueError(f"Unknown fault {self.kind!r}: choose among {', '.join(_KINDS)}.")

    def strikes(self, method: str, path: str) -> bool:
        if self.kind in _STORING and (method != "POST" or "login" in path):
            return False
        return self.times > 0 and self.path in path and (self.method or method).upper() == method


class Faults:
    """WSGI middleware that records each request and spoils the chosen ones."""

    def __init__(self, site: WSGIApplication) -> None:
        self.requests: list[tuple[str, str]] = []
        self._site = site
        self._mutex = threading.Lock()
        self._planned: list[Fault] = []
        self._late: list[Callable[[], object]] = []
        self._rate = 0.0
        self._random = random.Random(0)
        self._closed = threading.Event()

    def plan(self, fault: Fault) -> None:
        with self._mutex:
            self._planned.append(fault)

    def fail_randomly(self, rate: float, seed: int | str) -> None:
        if not 0 <= rate <= 1:
            raise ValueError(f"The rate is a share between 0 and 1, not {rate}.")
        with self._mutex:
            self._rate, self._random = rate, random.Random(seed)

    def mend(self) -> None:
        with self._mutex:
            self._planned.clear()

    def release(self) -> None:
        with self._mutex:
            late, self._late = self._late, []
        for store in late:
            store()

    def close(self) -> None:
        self._closed.set()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        request.max_content_length = _MAX_BODY
        if (request.content_length or 0) > _MAX_BODY:
            return Response(status=413)(environ, start)
        # Read now: a late request is handled after its connection has gone.
        environ["wsgi.input"] = BytesIO(request.get_data())
        fault = self._next(request.method, request.full_path.removesuffix("?"))
        if fault is None:
            return self._site(environ, start)
        return self._spoil(fault, environ)(environ, start)

    def _next(self, method: str, path: str) -> Fault | None:
        with self._mutex:
            self.requests.append((method, path))
            for fault in self._planned:
                if fault.strikes(method, path):
                    fault.times -= 1
                    return fault
            if self._random.random() < self._rate:
                return Fault(self._random.choice(_TRANSPORT), delay=_RANDOM_SLOW_DELAY)
            return None

    def _spoil(self, fault: Fault, environ: WSGIEnvironment) -> Response:
        def answer() -> Response:
            return Response.from_app(self._site, environ, buffered=True)

        if fault.kind in _PAGES:
            environ[PAGE_FAULT] = fault.kind
            return answer()
        if fault.kind in ("429", "503"):
            headers = {"Retry-After": str(fault.retry_after)} if fault.kind == "429" else {}
            return Response(f"Error {fault.kind}", int(fault.kind), headers)
        if fault.kind == "slow":
            self._closed.wait(_SLOW_DELAY if fault.delay is None else fault.delay)
            return answer()
        if fault.kind == "truncated":
            response = answer()
            body = response.get_data()
            response.response = [body[: len(body) // 2]]  # Content-Length still promises it all.
            return response
        if fault.kind == "drop_after_storing":
            answer()
        elif fault.kind == "store_late":
            self._hold(answer, fault.delay)
        with suppress(OSError):  # The client may have hung up first.
            environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
        return Response()

    def _hold(self, store: Callable[[], object], delay: float | None) -> None:
        def store_when_due() -> None:
            if self._closed.wait(delay):
                return
            with self._mutex:
                if store in self._late:
                    self._late.remove(store)
                    store()

        with self._mutex:
            self._late.append(store)
        if delay is not None:
            threading.Thread(target=store_when_due, daemon=True).start()
