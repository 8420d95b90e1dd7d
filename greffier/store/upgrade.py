"""Bringing a database up to this release's schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from greffier.store.database import Database, StoreError

_MIGRATION_LOCK = 0x67726566


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "greffier.store:migrations")
    return config


def upgrade(database: Database, current: str | None) -> None:
    known = {
        each.revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions()
    }
    if current is not None and current not in known:
        raise StoreError(
            f"The database was written by a newer Greffier (schema {current}), and is left "
            "untouched. Upgrade Greffier."
        )
    if current is not None and database.file:
        copy_sqlite(database.file, database.folder / f"before-upgrade-{current}.sqlite3")
    with database.engine.begin() as connection:
        if database.file is None:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        command.upgrade(alembic_config(connection), "head")


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy, even while the source is being written."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as origin, closing(sqlite3.connect(target)) as copy:
        origin.backup(copy)
