import pytest

from greffier.demo.stage import staged
from greffier.practice import PracticeBoard
from tests.greffier.table import Clock, Table


@pytest.fixture
def setting():
    return "phpbb", {}


@pytest.fixture
def live(tmp_path, monkeypatch):
    """A practice board on the real clock, with its config in the working directory."""
    monkeypatch.chdir(tmp_path)
    with staged(tmp_path, PracticeBoard("phpbb"), "test") as stage:
        yield Table(stage, Clock())
