"""The poll on a schedule, for an admin who would rather run a service than a cron job."""

import json
import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from apscheduler.schedulers.background import BackgroundScheduler
from sqlalchemy import exists, or_, select
from sqlalchemy.orm import Session

from greffier.errors import GreffierError
from greffier.office import Office
from greffier.polling.poll import poll
from greffier.store.database import StoreError
from greffier.store.tables import RUNNING, Alert, Board, Fight, Post
from greffier.vitals import vitals

log = logging.getLogger(__name__)


def due_boards(office: Office) -> list[str]:
    """The boards where something is going on, and the dormant ones whose slower turn has come."""
    with office.database.transaction() as session:
        return [each.name for each in office.config.boards if _is_due(office, session, each.name)]


def _is_due(office: Office, session: Session, name: str) -> bool:
    now, pace, board = office.now(), office.config.poll, session.get(Board, name)
    if not (board and board.polled_at) or board.failure:
        return True
    if abs(now - board.polled_at) >= timedelta(seconds=pace.dormant_interval):
        return True
    lately = now - timedelta(hours=pace.dormant_hours)
    posted = exists().where(Post.fight_id == Fight.id, Post.seen_at > lately)
    lively = exists().where(
        Fight.board == name,
        Fight.status.in_(RUNNING),
        or_(Fight.wake_at <= now, Fight.created_at > lately, posted),
    )
    untold = exists().where(Alert.board == name, ~Alert.notified)
    return bool(session.scalar(select(or_(lively, untold))))


class _Turn:
    """One beat of the schedule. A database that fails is told once, and tried again."""

    def __init__(self, office: Office, afterwards: Callable[[], None]) -> None:
        self._office, self._afterwards = office, afterwards
        self._failure: str | None = None

    def __call__(self) -> None:
        try:
            if boards := due_boards(self._office):
                poll(self._office, boards=boards)
            self._afterwards()
        except StoreError as error:
            if str(error) != self._failure:
                log.error("%s", error)
            self._failure = str(error)
            # A restore may put another file in this one's place.
            self._office.database.close()
        else:
            if self._failure:
                log.warning("The database answers again.")
            self._failure = None


def poll_until_stopped(office: Office, afterwards: Callable[[], None]) -> None:
    """Return once `office.stopping` is set and the poll under way has recorded what it did."""
    interval = timedelta(seconds=office.config.poll.interval)
    # It warns of each beat that it skips during a long poll, which is what is wanted of it.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(timezone=UTC)
    job = scheduler.add_job(
        _Turn(office, afterwards),
        "interval",
        seconds=interval.total_seconds(),
        next_run_time=datetime.now(UTC),
        misfire_grace_time=None,
    )
    scheduler.start()
    try:
        while not office.stopping.wait(1):
            # The scheduler goes by the wall clock, and would sleep through a jump backwards.
            if job.next_run_time - (now := datetime.now(UTC)) > 2 * interval:
                job.modify(next_run_time=now)
    finally:
        office.stopping.set()
        scheduler.shutdown()


@contextmanager
def serving_health(office: Office, port: int | None = None) -> Iterator[str]:
    """Answer /health where the desk would, when there is no desk. Yield the server's address."""
    host = office.config.desk.host
    port = office.config.desk.port if port is None else port

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            if self.path.partition("?")[0] != "/health":
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            healthy, facts = vitals(office)
            self.send_response(HTTPStatus.OK if healthy else HTTPStatus.SERVICE_UNAVAILABLE)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(json.dumps(facts).encode())

        do_HEAD = do_GET

        def log_message(self, format: str, *args: Any) -> None:
            """A monitor asks all day."""

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

    try:
        server = Server((host, port), Handler)
    except OSError as error:
        raise GreffierError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Change them under [desk]."
        ) from error
    with server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://{f'[{host}]' if ':' in host else host}:{server.server_port}"
        finally:
            server.shutdown()
