"""One installation: its config, its database, its clock and its way to the boards."""

import json
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Self

from sqlalchemy import select
from sqlalchemy.orm import Session

import scraper
from greffier.config import BoardConfig, Config
from greffier.errors import Refusal
from greffier.store.database import Database
from greffier.store.tables import Board, Character

if TYPE_CHECKING:
    from greffier.rulebook import Rulebook


def _random_seed(topic_id: int, number: int) -> str:
    return secrets.token_hex(16)


class Office:
    """`seeds` draws a round's seed from its topic and number; only rehearsals replace it."""

    def __init__(
        self,
        config: Config,
        clock: Callable[[], float] = time.time,
        seeds: Callable[[int, int], str] = _random_seed,
    ) -> None:
        self.config, self.clock, self.seeds = config, clock, seeds
        self.database = open_database(config)
        self.stopping = threading.Event()
        """Once set, no request starts."""
        self._visits: dict[str, threading.Lock] = {}
        self._rulebooks: dict[tuple[str, str], tuple[str, Rulebook]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def stop(self) -> None:
        """Start no more requests, and wait until those under way are answered and recorded."""
        self.stopping.set()
        for visit in list(self._visits.values()):
            with visit:
                pass

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.clock(), UTC)

    def rulebook(self, session: Session, board: str, rules: str) -> "Rulebook":
        """The rules as this board plays them, its own creatures included."""
        from greffier.rulebook import Rulebook

        rows = session.execute(
            select(Character.name, Character.sheet)
            .filter_by(board=board, rules=rules, creature=True)
            .order_by(Character.id)
        )
        creatures = {name.lower(): {"name": name, **sheet} for name, sheet in rows}
        stamp = json.dumps(creatures)
        if (cached := self._rulebooks.get((board, rules))) is None or cached[0] != stamp:
            cached = self._rulebooks[board, rules] = stamp, Rulebook(rules, self.config, creatures)
        return cached[1]

    @contextmanager
    def forum(self, board: BoardConfig, stop_at: float | None = None) -> Iterator["scraper.Forum"]:
        """Sole use of a board. What the scraper learns there is kept, whatever happens."""
        with self.database.board_lock(board.name) as ours:
            if not ours:
                raise Refusal("board_busy", name=board.name)
            settings = forum_settings(self.config, board)
            with self.database.transaction() as session:
                row = board_row(session, board)
                row.visits += 1
            forum = scraper.Forum(
                settings,
                row.memory,
                clock=self.clock,
                sleep=self.stopping.wait,
                stop_at=stop_at,
                stopped=self.stopping.is_set,
            )
            with self._visits.setdefault(board.name, threading.Lock()), forum:
                try:
                    yield forum
                finally:
                    with self.database.transaction() as session:
                        board_row(session, board).memory = forum.memory


def open_database(config: Config) -> Database:
    password = config.secret(config.database_password_env, config.database_password_file)
    return Database(config.path(config.data), config.database, password)


def forum_settings(config: Config, board: BoardConfig) -> scraper.Settings:
    return scraper.Settings(
        url=board.url,
        engine=board.engine,
        username=board.username,
        password=config.secret(board.password_env, board.password_file),
        zone=board.time_zone,
        delay=board.delay,
        form_delay=board.form_delay,
        timeout=board.timeout,
        selectors=board.selectors,
        dice_account=board.dice_account,
        dice_faces=board.dice_faces,
        contact=board.contact,
        check_clock=board.check_clock,
    )


def board_row(session: Session, board: BoardConfig, locked: bool = False) -> Board:
    row = session.get(Board, board.name, with_for_update=locked or None)
    if row is None:
        row = Board(name=board.name, engine=board.engine)
        session.add(row)
        session.flush()
    return row
