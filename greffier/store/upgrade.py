"""Bringing a database up to this release's schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from greffier.store.database import Database, StoreError, revision

_MIGRATION_LOCK = 0x67726566


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "greffier.store:migrations")
    return config


def upgrade(database: Database) -> None:
    """All under one lock: another process may be starting too, and may get there first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    with database.engine.begin() as connection:
        if database.file is None:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        current = revision(connection)
        if current == scripts.get_current_head():
            return
        if current and current not in {each.revision for each in scripts.walk_revisions()}:
            raise StoreError(
                f"{database}: written by a newer Greffier (schema {current}), and left untouched. "
                "Upgrade Greffier."
            )
        if current and database.file:
            _copy_sqlite(database.file, database.folder / f"before-upgrade-{current}.sqlite3")
        command.upgrade(alembic_config(connection), "head")


def _copy_sqlite(source: Path, target: Path) -> None:
    try:
        target.touch(mode=0o600)
    except OSError as error:
        raise StoreError(f"{target}: cannot be written: {error.strerror}.") from error
    with closing(sqlite3.connect(source)) as origin, closing(sqlite3.connect(target)) as copy:
        origin.backup(copy)
