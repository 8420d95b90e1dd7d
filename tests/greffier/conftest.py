from contextlib import ExitStack

import pytest

from greffier import cli
from greffier.demo.stage import staged
from greffier.practice import PracticeBoard
from tests.greffier.table import Clock, Table


@pytest.fixture(params=["phpbb-sqlite", "forumactif-sqlite", "phpbb-postgresql"])
def setting(request):
    """Each workflow test runs on both engines and on both databases."""
    engine, database = request.param.split("-")
    on_server = database == "postgresql"
    return engine, {"database": request.getfixturevalue("postgresql")} if on_server else {}


@pytest.fixture
def lay_table(setting, tmp_path):
    """`keys` go in the config's [[board]], and `forum` sets up the practice board."""
    engine, top = setting
    with ExitStack() as stack:

        def lay(forum=None, config=None, **keys):
            clock = Clock()
            board = PracticeBoard(engine, clock=clock, **forum or {})
            # Commands run by the real clock, and the board by the test's.
            keys = {"check_clock": False} | keys
            stage = staged(tmp_path, board, "test", keys, top | (config or {}), clock)
            return Table(stack.enter_context(stage), clock)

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
