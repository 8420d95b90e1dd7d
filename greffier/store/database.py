"""Opening the database, its transactions, and the lock that gives a board to one poller."""

import json
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.orm import Session

from greffier.errors import GreffierError

HEAD = "0001"
"""The newest migration. Knowing it spares every run the loading of Alembic."""
BUSY_SECONDS = 20
SQLITE_FILE = "greffier.sqlite3"

_RESTORE = "Put a backup in its place with `greffier restore`."
_DAMAGE = ("malformed", "not a database", "Could not decode", "no such table")
_REMEDIES = {
    "is locked": "Another program holds the database; try again once it lets go.",
    "lock timeout": "Another program holds the database; try again once it lets go.",
    "is full": "Free some disk space.",
    "No space": "Free some disk space.",
    "I/O error": "Check that the disk is not full.",
    "readonly": "Run Greffier as the user who owns the file.",
    "unable to open": "Check that the disk is not full, and that this user owns the folder.",
    "password authentication": "Check the password in database_password_env or _file.",
    "no password supplied": "Give it with database_password_env or database_password_file.",
    "connection": "Check that the server is running, and the `database` address.",
}
_creating = threading.Lock()


class StoreError(GreffierError):
    """The database itself cannot be used, so no fight can."""


class Damaged(StoreError):
    """Its contents cannot be read, and waiting will not help."""


class Database:
    def __init__(self, folder: Path, url: str | None = None, password: str | None = None) -> None:
        self.folder = folder
        self.file = None if url else folder / SQLITE_FILE
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.engine = _postgresql(url, password) if url else _sqlite(folder / SQLITE_FILE)
        except OSError as error:
            raise StoreError(f"{error.filename}: cannot be used: {error.strerror}.") from error
        try:
            with self._explained():
                self._migrate()
        except BaseException:
            self.close()
            raise

    def __str__(self) -> str:
        """Built from parts, since an address can hold a password in several places."""
        return str(self.file or f"PostgreSQL database {self.engine.url.database}")

    def close(self) -> None:
        """Drop the connections. Any later use opens new ones."""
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
        else:
            with _file_lock(self.folder / f"board-{key:08x}.lock") as ours:
                yield ours

    def _migrate(self) -> None:
        with self.engine.connect() as connection:
            current = revision(connection)
        if current != HEAD:
            from greffier.store.upgrade import upgrade

            upgrade(self)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except (DBAPIError, sqlite3.Error) as error:
            # Not chained: SQLAlchemy's message holds the statement, and so seeds and cookies.
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            cause = cause.partition(" with text ")[0]
            if any(sign in cause for sign in _DAMAGE):
                raise self.damaged(cause) from None
            remedy = next((fix for sign, fix in _REMEDIES.items() if sign in cause), "")
            raise StoreError(f"{self}: {cause}. Nothing was changed. {remedy}".strip()) from None

    def damaged(self, cause: str) -> Damaged:
        return Damaged(f"{self}: damaged ({cause}). Nothing was changed. {_RESTORE}")


@contextmanager
def _file_lock(path: Path) -> Iterator[bool]:
    """An empty SQLite file gives the same exclusive lock on every operating system."""
    try:
        lock = sqlite3.connect(_private(path), timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{path}: cannot be opened: {error}.") from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            # Not EXCLUSIVE, which two that start together can deny to each other.
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StoreError(f"{path}: cannot be locked: {error}. Delete it.") from error
            ours = False
        else:
            ours = True
        yield ours


def revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def _private(path: Path) -> Path:
    # Opening a file that SQLite holds would, on closing, drop this process's locks on it.
    with _creating:
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    return path


def _from_json(stored: str) -> Any:
    try:
        return json.loads(stored)
    except ValueError:
        raise sqlite3.DatabaseError("malformed JSON in a row") from None


def _sqlite(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(_private(path))),
        connect_args={"timeout": BUSY_SECONDS},
        json_deserializer=_from_json,
        hide_parameters=True,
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


def _postgresql(url: str, password: str | None) -> Engine:
    scheme, _, rest = url.partition("://")
    if not scheme.startswith("postgres"):
        raise StoreError("database: give a postgresql:// address, or leave it out for SQLite.")
    try:
        address = make_url(f"postgresql+psycopg://{rest}")
        if "@" in (address.host or ""):
            raise ValueError("the end of a password would be taken for the host, and shown")
        engine = create_engine(
            address.set(password=password) if password else address,
            connect_args={"connect_timeout": max(2, int(BUSY_SECONDS))},
            pool_pre_ping=True,
            max_overflow=-1,
            hide_parameters=True,
        )
    except ImportError:
        raise StoreError("PostgreSQL needs Greffier's `postgresql` extra installed.") from None
    except (ArgumentError, ValueError):
        raise StoreError("database: not a valid postgresql:// address.") from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute(f"SET lock_timeout = {int(BUSY_SECONDS * 1000)}")
        connection.commit()

    return engine
