import os
import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import Engine, event

from greffier import cli
from greffier.demo.stage import staged
from greffier.practice import PracticeBoard
from greffier.store.database import Database
from tests.greffier.table import Clock, Table

_WANTS_SERVER = os.environ.get("GREFFIER_TEST_POSTGRESQL") or os.environ.get(
    "GREFFIER_TEST_EVERYTHING"
)
_STOCK_RULEBOOKS = {}
"""An office loads each game once, and so do all the tables that have no house rules."""


@event.listens_for(Engine, "connect")
def _do_not_wait_for_the_disk(connection, _):
    """That wait is half of a workflow test's time, and guards against a power cut alone."""
    if isinstance(connection, sqlite3.Connection):
        connection.execute("PRAGMA synchronous = OFF")


@pytest.fixture(
    params=["phpbb-sqlite", f"forumactif-{'postgresql' if _WANTS_SERVER else 'sqlite'}"]
)
def setting(request):
    """Each workflow test runs on both engines and, given a server, on both databases."""
    engine, database = request.param.split("-")
    on_server = database == "postgresql"
    return engine, {"database": request.getfixturevalue("postgresql")} if on_server else {}


@pytest.fixture(scope="session")
def blank_data(tmp_path_factory):
    """A data folder whose SQLite file is migrated already, since copying it is quicker."""
    with closing(Database(tmp_path_factory.mktemp("blank") / "data")) as database:
        return database.folder


@pytest.fixture
def lay_table(setting, tmp_path, blank_data):
    """`keys` go in the config's [[board]], and `forum` sets up the practice board."""
    engine, top = setting
    with ExitStack() as stack:

        def lay(forum=None, config=None, **keys):
            clock = Clock()
            board = PracticeBoard(engine, clock=clock, **forum or {})
            # Commands run by the real clock, and the board by the test's.
            keys = {"check_clock": False} | keys
            top_keys = top | (config or {})
            if "database" not in top_keys and not (tmp_path / "data").exists():
                shutil.copytree(blank_data, tmp_path / "data")
            stage = staged(tmp_path, board, "test", keys, top_keys, clock)
            table = Table(stack.enter_context(stage), clock)
            if "rules" not in top_keys:
                table.office._rulebooks = _STOCK_RULEBOOKS
            return table

        yield lay


@pytest.fixture
def table(lay_table):
    """An open fight on a board where the GM pastes."""
    return lay_table().start()


@pytest.fixture
def posting(lay_table):
    """An open fight on a board where Greffier posts."""
    return lay_table(publish="post").start()


@pytest.fixture
def greffier(capsys):
    """Run a command, check its exit status, and return its output and its errors."""

    def run(*words, status=0):
        found = cli.run([str(word) for word in words])
        printed = capsys.readouterr()
        assert found == status, printed
        return printed

    return run
