"""Copying a whole database. A backup is an SQLite file whichever database it comes from."""

import shutil
import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Table, func, select, text
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from greffier.errors import GreffierError
from greffier.store.database import SQLITE_FILE, Damaged, Database, StoreError
from greffier.store.tables import ROUND_FORMAT, Board, Json, Round, Row

_BATCH = 200


def save(database: Database, target: Path) -> None:
    """A consistent copy without the boards' cookies. `target` is replaced whole or not at all."""
    with _scratch(target.parent, target) as folder:
        with closing(Database(folder)) as copy, copy.transaction() as into:
            with database.transaction() as source:
                if database.file is None:
                    source.connection(execution_options={"isolation_level": "REPEATABLE READ"})
                _check(database, source)
                _copy_rows(database, source, into)
            # So that the cookies do not linger in the file's free space.
            into.execute(text("PRAGMA secure_delete = ON"))
            for board in into.scalars(select(Board)):
                board.memory = {key: kept for key, kept in board.memory.items() if key != "cookies"}
        (folder / SQLITE_FILE).replace(target)


@contextmanager
def opened(backup: Path, folder: Path) -> Iterator[Database]:
    """A checked copy of a backup, at this release's schema, made under `folder`."""
    _require_backup(backup)
    with _scratch(folder, folder) as scratch:
        shutil.copyfile(backup, scratch / SQLITE_FILE)
        try:
            with closing(Database(scratch)) as copy, copy.transaction() as session:
                _check(copy, session)
                for table in Row.metadata.sorted_tables:
                    deque(_batches(copy, session, table), maxlen=0)
                newest = session.scalar(select(func.max(Round.format))) or 0
        except Damaged:
            raise GreffierError(f"{backup}: this backup is damaged. Try an older one.") from None
        except StoreError as error:
            raise StoreError(str(error).replace(str(scratch / SQLITE_FILE), str(backup))) from None
        if newest > ROUND_FORMAT:
            raise GreffierError(f"{backup}: written by a newer Greffier. Upgrade Greffier.")
        with closing(copy):
            yield copy


def overwrite(database: Database, source: Database) -> None:
    """Give `database` the rows of `source`, in one transaction."""
    with database.transaction() as into, source.transaction() as session:
        for table in reversed(Row.metadata.sorted_tables):
            into.execute(table.delete())
        _copy_rows(source, session, into)
        for table in Row.metadata.sorted_tables if database.file is None else ():
            if "id" in table.c:
                following = select(func.coalesce(func.max(table.c.id), 0) + 1).scalar_subquery()
                sequence = func.pg_get_serial_sequence(table.name, "id")
                into.execute(select(func.setval(sequence, following, False)))


def _copy_rows(origin: Database, source: Session, into: Session) -> None:
    for table in Row.metadata.sorted_tables:
        try:
            for batch in _batches(origin, source, table):
                into.execute(table.insert(), batch)
        except IntegrityError:
            raise origin.damaged(f"a row of {table.name} refers to none") from None


def _batches(database: Database, session: Session, table: Table) -> Iterator[list[Json]]:
    with session.execute(table.select().execution_options(yield_per=_BATCH)) as rows:
        try:
            for batch in rows.mappings().partitions():
                yield [dict(row) for row in batch]
        except (ValueError, TypeError):
            raise database.damaged(f"a row of {table.name} makes no sense") from None


def _check(database: Database, session: Session) -> None:
    if database.file and session.scalar(text("PRAGMA integrity_check(1)")) != "ok":
        raise database.damaged("it fails SQLite's integrity check")


def _require_backup(backup: Path) -> None:
    """An empty file is a valid database to SQLite, and would wipe the real one."""
    try:
        backup.open("rb").close()
        address = f"{backup.absolute().as_uri()}?immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as connection:
            versions = connection.execute("SELECT count(*) FROM alembic_version").fetchone()[0]
            connection.execute("SELECT count(*) FROM fights")
    except OSError as error:
        raise GreffierError(f"{backup}: cannot be read: {error.strerror}.") from error
    except sqlite3.Error:
        versions = 0
    if not versions:
        raise GreffierError(f"{backup}: not a file made by `greffier backup`, or a damaged one.")


@contextmanager
def _scratch(parent: Path, for_: Path) -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix=".greffier-", dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise GreffierError(f"{for_}: cannot be written: {error.strerror}.") from error
