"""Opening the database, its transactions, and the lock that gives a board to one poller."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, func, inspect, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.orm import Session

from greffier.errors import GreffierError

HEAD = "0001"
"""The newest migration. Knowing it spares every run the loading of Alembic."""
BUSY_SECONDS = 20
SQLITE_FILE = "greffier.sqlite3"


class StoreError(GreffierError):
    """The database itself cannot be used, so no fight can."""


class Database:
    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.folder = folder
        self.file = None if url else folder / SQLITE_FILE
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.engine = _postgresql(url) if url else _sqlite(folder / SQLITE_FILE)
        except OSError as error:
            raise StoreError(f"{error.filename}: cannot be used: {error.strerror}.") from error
        try:
            with self._explained():
                self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """All or nothing. Never wait on the network inside one: on SQLite it is the only writer."""
        with (
            self._explained(),
            Session(self.engine, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    @contextmanager
    def board_lock(self, board: str) -> Iterator[bool]:
        """Yield whether the board is ours. The lock dies with its process, however that ends."""
        key = zlib.crc32(f"greffier/{board}".encode())
        if self.file is None:
            with self._explained(), self.engine.connect() as connection:
                yield bool(connection.scalar(select(func.pg_try_advisory_xact_lock(key))))
            return
        # An empty SQLite file gives the same exclusive lock on every operating system.
        path = _private(self.folder / f"board-{key:08x}.lock")
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise StoreError(f"{path}: cannot be locked: {error}.") from error
                ours = False
            else:
                ours = True
            yield ours

    def _migrate(self) -> None:
        with self.engine.connect() as connection:
            current = revision(connection)
        if current != HEAD:
            from greffier.store.upgrade import upgrade

            upgrade(self, current)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DBAPIError as error:
            # Not chained: SQLAlchemy's message holds the statement, and so seeds and cookies.
            cause = str(error.orig).strip().partition("\n")[0]
            where = self.file or self.engine.url.render_as_string(hide_password=True)
            remedy = next((fix for sign, fix in _REMEDIES.items() if sign in cause), "")
            raise StoreError(f"{where}: {cause}. Nothing was changed. {remedy}".strip()) from None


_REMEDIES = {
    "locked": "Another program holds the database; try again once it lets go.",
    "full": "Free some disk space.",
    "I/O error": "Check that the disk is not full.",
    "malformed": "Put a backup in its place with `greffier restore`.",
    "not a database": "Put a backup in its place with `greffier restore`.",
    "readonly": "Run Greffier as the user who owns the file.",
}


def revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def _private(path: Path) -> Path:
    # Opening a file that SQLite holds would, on closing, drop this process's locks on it.
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    return path


def _sqlite(path: Path) -> Engine:
    engine = create_engine(
        f"sqlite:///{_private(path)}", connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None
        connection.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # Taking the write lock first makes each transaction a compare-and-set.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def _postgresql(url: str) -> Engine:
    scheme, _, rest = url.partition("://")
    if not scheme.startswith("postgres"):
        raise StoreError("database: give a postgresql:// address, or leave it out for SQLite.")
    try:
        return create_engine(
            f"postgresql+psycopg://{rest}",
            pool_pre_ping=True,
            max_overflow=-1,
            hide_parameters=True,
        )
    except ImportError:
        raise StoreError("PostgreSQL needs Greffier's `postgresql` extra installed.") from None
    except (ArgumentError, ValueError):
        raise StoreError("database: not a valid postgresql:// address.") from None
