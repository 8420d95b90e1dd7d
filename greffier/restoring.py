"""Going back to a backup. The forum has moved on meanwhile, and only it can say how far."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from greffier.alerts import raise_alert
from greffier.config import Config
from greffier.errors import GreffierError, Refusal
from greffier.office import open_database
from greffier.store import copying
from greffier.store.database import SQLITE_FILE, Damaged, Database
from greffier.store.tables import RUNNING, Alert, Board, Fight, Json, Round

LATELY = timedelta(days=30)
"""A fight that ended longer before a backup's last reply is not searched for corrections."""


def backup_folder(config: Config) -> Path:
    folder = config.path(config.data) / "backups"
    try:
        for each in (folder.parent, folder):
            each.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise GreffierError(f"{folder}: cannot be made: {error.strerror}.") from error
    return folder


def new_file(config: Config, kind: str, now: datetime) -> Path:
    """A name in the backups' folder that nothing has yet."""
    stem, number = f"{kind}-{now:%Y%m%d-%H%M%S}", 1
    path = backup_folder(config) / f"{stem}.sqlite3"
    while path.exists():
        number += 1
        path = path.with_stem(f"{stem}-{number}")
    return path


def restore(config: Config, backup: Path, now: datetime) -> tuple[Path, list[str]]:
    """Return where the replaced database is kept, and the boards that the config does not have."""
    with (
        copying.opened(backup, backup_folder(config)) as source,
        _set_aside(config, now) as (database, kept, memories),
    ):
        # Done to the copy, so that the database never holds a stale approval, even for a moment.
        with source.transaction() as session:
            session.execute(update(Alert).values(announced=True, notified=True))
            for name, memory in memories.items():
                board = session.get(Board, name) or Board(name=name, memory={})
                board.memory = {**board.memory, **memory}
                session.add(board)
            running = session.scalars(select(Fight).where(Fight.status.in_(RUNNING))).all()
            for fight in (*running, *_lately_ended(session)):
                distrust(session, fight, now)
        copying.overwrite(database, source)
    return kept, sorted({each.board for each in running} - {each.name for each in config.boards})


def _lately_ended(session: Session) -> list[Fight]:
    last = session.scalar(select(func.max(Round.published_at)))
    ended = select(Fight).filter_by(status="ended").join(Round, Round.id == Fight.round_id)
    return list(session.scalars(ended.where(Round.published_at > last - LATELY))) if last else []


def distrust(session: Session, fight: Fight, now: datetime) -> None:
    """Have the topic read in full, and let nothing be posted on the strength of the past."""
    fight.listed, fight.reread_at, fight.wake_at, fight.restored_at = None, None, now, now
    approved = select(Round).filter_by(fight_id=fight.id).where(Round.approved_by.is_not(None))
    for round in session.scalars(approved.where(Round.status != "published")).all():
        round.approved_by = None
        if round.status == "approved":
            round.status = "drafted"
            key, label = f"{round.id}/{now}", round.state["round"] if round.number else 0
            raise_alert(session, now, fight.board, fight.id, "restored", key, n=label)


@contextmanager
def _set_aside(config: Config, now: datetime) -> Iterator[tuple[Database, Path, dict[str, Json]]]:
    """Keep the current database and hold off polls. Also yield what it knew of the boards.

    That is newer than the backup's: a password rejected since must not be tried again.
    """
    kept = new_file(config, "before-restore", now)
    with ExitStack() as stack:
        try:
            database = stack.enter_context(_held(config))
            copying.save(database, kept)
            with database.transaction() as session:
                memories = {each.name: each.memory for each in session.scalars(select(Board))}
        except Damaged:
            if config.database:
                raise
            stack.close()
            kept = new_file(config, "damaged", now)
            memories = _move_away(config.path(config.data) / SQLITE_FILE, kept)
            database = stack.enter_context(_held(config))
        yield database, kept, memories


@contextmanager
def _held(config: Config) -> Iterator[Database]:
    with closing(open_database(config)) as database, ExitStack() as locks:
        for board in config.boards:
            if not locks.enter_context(database.board_lock(board.name)):
                raise Refusal("board_busy", name=board.name)
        yield database


def _move_away(damaged: Path, kept: Path) -> dict[str, Json]:
    """Return the boards' memories, if the damage has spared them."""
    try:
        with closing(sqlite3.connect(damaged)) as connection:
            rows = connection.execute("SELECT name, memory FROM boards").fetchall()
        memories = {name: dict(json.loads(memory)) for name, memory in rows}
    except (sqlite3.Error, ValueError, TypeError):
        memories = {}
    for suffix in ("-journal", ""):
        if (file := Path(f"{damaged}{suffix}")).exists():
            file.replace(f"{kept}{suffix}")
    return memories
