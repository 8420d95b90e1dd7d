"""One poll of every board. While nothing has moved, it loads no rules and reads no topic."""

import logging
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlalchemy import select, update

import scraper
from greffier.config import BoardConfig
from greffier.errors import GreffierError, Refusal
from greffier.office import Office, board_row
from greffier.store.database import StoreError
from greffier.store.tables import RUNNING, Alert, Fight

if TYPE_CHECKING:
    from greffier.polling.health import Health

log = logging.getLogger(__name__)

BOARD_WIDE = {
    "unreachable",
    "board_disabled",
    "blocked",
    "rate_limited",
    "backing_off",
    "captcha",
    "password_rejected",
    "login_failed",
    "truncated",
    "clock_jump",
}
"""The scraper's errors that are no topic's own fault."""
PASSING = {"out_of_time", "topic_changed"}


@dataclass
class Report:
    """`failures` are in English, and name their board or fight."""

    requests: int = 0
    failures: list[str] = field(default_factory=list)
    busy: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Watch:
    """As little of a fight as tells whether its topic needs reading."""

    id: int
    topic_id: int
    forum_id: int | None
    last_post: int | None
    listed: str | None
    reread_at: datetime | None
    wake_at: datetime | None
    watchful: bool
    failure: str | None
    settings: dict[str, Any]


def poll(
    office: Office, fights: Collection[int] = (), reread: bool = False, boards: Collection[str] = ()
) -> Report:
    """Poll all `boards`; or only some `fights`, whose topics are then read whatever has moved."""
    stop_at = office.clock() + office.config.poll.time_limit
    chosen = [each for each in office.config.boards if not boards or each.name in boards]
    with ThreadPoolExecutor(max(1, len(chosen))) as threads:
        reports = list(
            threads.map(lambda b: _BoardPoll(office, b, fights, reread).run(stop_at), chosen)
        )
    return Report(
        sum(each.requests for each in reports),
        [failure for each in reports for failure in each.failures],
        [board for each in reports for board in each.busy],
    )


def tell_gms(office: Office, board: BoardConfig) -> list[str]:
    """Pass the board's new alerts to its channels, and return the channels' failures."""
    with office.database.transaction() as session:
        untold = (Alert.board == board.name, ~Alert.notified)
        if not session.scalar(select(Alert.id).where(*untold).limit(1)):
            return []
        if not board.notify:
            # A channel added later starts with the news, not with the history.
            session.execute(update(Alert).where(*untold).values(notified=True))
            return []
    from greffier.notifying import notify

    return notify(office, board)


def listed_as(entry: scraper.Listed) -> str:
    return f"{entry.last_post_id}/{entry.replies}/{entry.locked}"


class _BoardPoll:
    forum: "scraper.Forum"

    def __init__(self, office: Office, board: BoardConfig, only: Collection[int], reread: bool):
        self.office, self.board, self.only, self.reread = office, board, only, reread
        self.report = Report()
        self.trouble: Exception | None = None
        self.reached = False

    def run(self, stop_at: float) -> Report:
        if self.only and not self._watches():
            return self.report
        try:
            with self.office.forum(self.board, stop_at) as self.forum:
                self._sweep()
                self.report.requests = self.forum.requests
        except StoreError:
            raise
        except GreffierError as error:
            if isinstance(error, Refusal) and error.code == "board_busy":
                self.report.busy.append(self.board.name)
                return self.report
            self.trouble, self.reached = error, False
        self._record_health()
        self.report.failures += tell_gms(self.office, self.board)
        return self.report

    def _sweep(self) -> None:
        watches = self._watches()
        busy = {each.topic_id for each in watches}
        expects_messages = self.board.username and any(map(self._takes_messages, watches))
        if self.board.read_messages or expects_messages:
            inbox_read = self._attempt(None, self._read_inbox)
            # With declarations perhaps unread in the inbox, a round must not close without them.
            watches = [
                each for each in self._watches() if inbox_read or not self._takes_messages(each)
            ]
            busy |= {each.topic_id for each in watches}
        listings = {} if self.only else self._listings(watches)
        entries = {entry.topic_id: entry for listing in listings.values() for entry in listing}
        idle = []
        for watch in watches:
            if self._is_due(watch, entries.get(watch.topic_id)):
                self._attempt(watch, partial(self._visit, watch, entries.get(watch.topic_id)))
            elif watch.watchful:
                idle.append(watch)
        # An edit moves nothing in a listing, so a poll with a request to spare looks for one.
        if idle and self.forum.requests < 2:
            self._attempt(idle[0], partial(self._visit, idle[0], entries.get(idle[0].topic_id)))
        for watch in () if self.only else self._watches(ended=True):
            self._attempt(None, partial(self._look_back, watch))
            busy.add(watch.topic_id)
        for forum_id in self.board.watch:
            self._discover(listings.get(forum_id, []), busy)

    def _takes_messages(self, watch: Watch) -> bool:
        return bool(watch.settings["sealed"] or watch.settings["ask"] == "private")

    def _watches(self, ended: bool = False) -> list[Watch]:
        """Least recently read first, so that a poll cut short by time starves nobody."""
        restored = (Fight.status == "ended") & Fight.wake_at.is_not(None)
        query = (
            select(*(getattr(Fight, name) for name in Watch.__dataclass_fields__))
            .where(Fight.board == self.board.name, restored if ended else Fight.status.in_(RUNNING))
            .order_by(Fight.read_at.nulls_first(), Fight.id)
        )
        with self.office.database.transaction() as session:
            rows = session.execute(query.where(Fight.id.in_(self.only)) if self.only else query)
            return [Watch(*row) for row in rows]

    def _listings(self, watches: list[Watch]) -> dict[int, list[scraper.Listed]]:
        wanted: dict[int, set[int]] = {forum_id: set() for forum_id in self.board.watch}
        for watch in watches:
            if watch.forum_id is not None:
                wanted.setdefault(watch.forum_id, set()).add(watch.topic_id)
        listings: dict[int, list[scraper.Listed]] = {}
        for forum_id, topics in wanted.items():
            try:
                listings[forum_id] = self.forum.listing(forum_id, topics)
                self.reached = True
            except scraper.ScraperError as error:
                # Its fights are then read one by one; only discovery has no other way.
                if forum_id in self.board.watch:
                    self._fail(None, error)
        return listings

    def _is_due(self, watch: Watch, entry: scraper.Listed | None) -> bool:
        now = self.office.now()
        if entry is None or watch.failure or self._is_stale(watch):
            return True
        if watch.wake_at and watch.wake_at <= now:
            return True
        if watch.listed is None and watch.last_post and entry.last_post_id == watch.last_post:
            self._update(watch, listed=listed_as(entry))
            return False
        tells_nothing = entry.last_post_id is None and entry.replies is None
        return tells_nothing or watch.listed != listed_as(entry)

    def _is_stale(self, watch: Watch) -> bool:
        cycle = timedelta(hours=self.office.config.poll.reread_hours)
        if self.reread or not watch.reread_at:
            return True
        return abs(self.office.now() - watch.reread_at) >= cycle

    def _visit(self, watch: Watch, entry: scraper.Listed | None) -> None:
        from greffier.polling.sending import deliver
        from greffier.polling.topics import read_topic

        listed = entry and listed_as(entry)
        wide = self._is_stale(watch) or bool(self.only)
        changed = read_topic(self.office, self.forum, watch.id, wide)
        if not (wide or changed) and listed and watch.listed not in (None, listed):
            # Something moved, and not in the open round: a deletion or a late approval before it.
            read_topic(self.office, self.forum, watch.id, wide=True)
        self._update(watch, listed=listed)
        deliver(self.office, self.forum, watch.id)

    def _look_back(self, watch: Watch) -> None:
        """Read an ended fight's topic once more: it may have been corrected since the backup."""
        from greffier.polling.topics import read_topic

        try:
            read_topic(self.office, self.forum, watch.id)
        except scraper.ScraperError as error:
            if error.code in BOARD_WIDE | PASSING:
                raise
            # A finished fight's topic may well be archived or gone.
            self._update(watch, wake_at=None)

    def _read_inbox(self) -> None:
        with self.office.database.transaction() as session:
            last = board_row(session, self.board).last_message
        if messages := self.forum.inbox(last):
            from greffier.polling.inbox import take_messages

            take_messages(self.office, self.forum, self.board, messages)

    def _discover(self, listing: list[scraper.Listed], busy: set[int]) -> None:
        with self.office.database.transaction() as session:
            seen = board_row(session, self.board).topics if listing else {}
        for entry in listing:
            known = seen.get(str(entry.topic_id))
            if entry.topic_id not in busy and (not known or known["listed"] != listed_as(entry)):
                from greffier.polling.discovery import look_for_fight

                look = partial(
                    look_for_fight, self.office, self.forum, self.board, entry, listed_as(entry)
                )
                self._attempt(None, look)

    def _attempt(self, watch: Watch | None, step: Callable[[], None]) -> bool:
        """One failing topic never stops the others."""
        try:
            step()
        except StoreError:
            raise
        except Exception as error:
            self._fail(watch, error)
            return False
        self.reached = True
        if watch and watch.failure:
            self._health().fight_recovered(watch.id)
        return True

    def _fail(self, watch: Watch | None, error: Exception) -> None:
        code = error.code if isinstance(error, scraper.ScraperError) else None
        if code in PASSING:
            return
        is_foreseen = isinstance(error, scraper.ScraperError | GreffierError)
        already_told = watch and watch.failure
        if not (is_foreseen or already_told):
            log.error("Unexpected error on board %s", self.board.name, exc_info=error)
        if watch and code not in BOARD_WIDE:
            self.report.failures.append(f"fight {watch.id}: {error}")
            self._health().fight_failed(watch.id, error)
        elif self.trouble is None:
            self.trouble = error

    def _record_health(self) -> None:
        with self.office.database.transaction() as session:
            row = board_row(session, self.board)
            row.polled_at, was_failing = self.office.now(), bool(row.failure)
        if self.trouble:
            self.report.failures.append(f"board {self.board.name}: {self.trouble}")
            if not was_failing:
                self._health().board_failed(self.trouble)
        elif was_failing and self.reached:
            self._health().board_recovered()

    def _health(self) -> "Health":
        from greffier.polling.health import Health

        return Health(self.office, self.board)

    def _update(self, watch: Watch, **values: object) -> None:
        with self.office.database.transaction() as session:
            session.execute(update(Fight).filter_by(id=watch.id).values(**values))
