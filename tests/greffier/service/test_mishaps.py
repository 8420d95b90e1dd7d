"""What befalls a machine: each gives a clear message, and loses nothing."""

import os
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, suppress

import pytest
from sqlalchemy import event

from greffier.config import load_config
from greffier.office import Office
from greffier.polling.poll import poll
from greffier.practice import PRACTICE_PASSWORD
from greffier.store.database import StoreError

DAY = 86_400


def declare_at_length(table):
    for player, target in (("Camille", "Gobelin 1"), ("Sacha", "Gobelin 2")):
        table.post(player, f"{'La pluie tombe. ' * 900}[action]attaque {target}[/action]")


def test_a_full_disk_is_named_and_the_next_poll_catches_up(table):
    def no_room(connection, _):
        connection.execute("PRAGMA max_page_count = 1")

    database = table.office.database
    declare_at_length(table)
    database.close()
    event.listen(database.engine, "connect", no_room)
    with pytest.raises(StoreError, match=r"disk is full.*Free some disk space"):
        poll(table.office)
    database.close()
    event.remove(database.engine, "connect", no_room)
    assert table.where == (1, "collecting")
    table.poll()
    assert table.where == (1, "drafted")


def test_while_nothing_can_be_written_the_board_is_not_even_asked(posting):
    posting.declare_all()
    posting.approve()
    posting.board.requests.clear()
    # A limit of no bytes on the size of files is a full disk to this process alone.
    limited = (
        "import resource, greffier.cli as cli; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); cli.main()"
    )
    command = [sys.executable, "-B", "-c", limited, "-c", posting.stage.config, "poll"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "disk" in done.stderr
    assert posting.board.requests == []
    posting.poll()
    assert (posting.where, len(posting.replies())) == ((2, "collecting"), 2)


def test_a_locked_database_is_named_and_the_next_poll_catches_up(table, greffier, monkeypatch):
    monkeypatch.setattr("greffier.store.database.BUSY_SECONDS", 0.05)
    declare_at_length(table)
    with closing(sqlite3.connect(table.office.database.file, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        error = greffier("-c", table.stage.config, "poll", status=1).err
    assert "Another program holds the database" in error
    table.poll()
    assert table.where == (1, "drafted")


@pytest.fixture
def unattended(lay_table):
    """A fight that would publish itself at its deadline, for which only Camille has declared."""
    table = lay_table(publish="post", check_clock=True).start(auto_publish=True, grace_minutes=0)
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    table.poll()
    return table


@pytest.mark.parametrize(("jump", "way"), [(10 * DAY, "forwards"), (-10 * DAY, "backwards")])
def test_a_clock_jump_is_told_once_and_plays_nothing(unattended, jump, way):
    table = unattended
    table.office.clock = lambda: table.clock() + jump
    for _ in range(2):
        assert f"clock has jumped {way} by 10 days" in table.poll(failing=True).failures[0]
    assert (table.where, len(table.replies())) == ((1, "collecting"), 1)
    (alert,) = table.alerts()
    assert "l’horloge" in alert.text
    table.post("Sacha", "[action]attaque Gobelin 2[/action]")
    table.office.clock = table.clock
    table.poll()
    assert (table.where, table.alerts()) == ((2, "collecting"), [])
    with table.docket() as docket:
        assert docket.round.absences == {}


def test_real_downtime_moves_the_boards_clock_too_and_the_deadline_holds(unattended):
    unattended.clock.advance(days=10)
    unattended.poll()
    with unattended.docket() as docket:
        assert (docket.round.number, docket.round.absences) == (2, {"elsa": 1})


def test_a_board_whose_clock_was_always_wrong_is_served(lay_table):
    table = lay_table(check_clock=True)
    table.board.settings.clock = lambda: table.clock() - 7200
    table.start().play_round()
    table.board.settings.clock = table.clock
    table.play_round()
    assert table.where == (3, "collecting")


@pytest.mark.parametrize(
    "opening",
    [
        b"HTTP/1.1 200 OK\r\nX-Slow: ",
        b"HTTP/1.1 200 OK\r\n\r\n<html>",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1;",
    ],
)
def test_a_poll_gives_up_on_a_board_that_trickles(tmp_path, opening):
    over = threading.Event()

    def trickle():
        with listener.accept()[0] as connection, suppress(OSError):
            connection.sendall(opening)
            for _ in range(2000):
                connection.sendall(b"a")
                over.wait(0.01)
            over.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = threading.Thread(target=trickle)
        server.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/viewforum.php?f=1"
        keys = f'name = "f"\nurl = "{url}"\ngms = ["MJ"]\nengine = "phpbb"\nwatch = [1]'
        (tmp_path / "greffier.toml").write_text(f"[[board]]\n{keys}\ntimeout = 0.2\n")
        with Office(load_config(tmp_path / "greffier.toml")) as office:
            (failure,) = poll(office).failures
        assert not over.is_set()
        server.join()
    assert "no answer within 0.2 s" in failure


def test_a_poll_needs_neither_a_working_directory_nor_a_locale(table, tmp_path_factory):
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    table.post("Sacha", "[action]attaque Gobelin 2[/action]")
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "TZ": "Asia/Tokyo"}
    command = [sys.executable, "-m", "greffier", "-c", table.stage.config, "poll", "--verbose"]
    done = subprocess.run(command, cwd=elsewhere, env=bare, capture_output=True, check=True)
    assert "Le brouillon du round 1 est prêt." in done.stdout.decode()
    assert list(elsewhere.iterdir()) == []


def test_a_password_is_in_no_message_log_or_file(lay_table, greffier, caplog, monkeypatch):
    caplog.set_level("DEBUG")
    table = lay_table(password_file=None, password_env="FORUM_PASSWORD")
    words, said = ("-c", table.stage.config), []
    monkeypatch.setenv("FORUM_PASSWORD", PRACTICE_PASSWORD)
    table.start()
    said += greffier(*words, "backup") + greffier(*words, "fight", "export", "--with-secrets")
    monkeypatch.setenv("FORUM_PASSWORD", "Wr0ng-s3cret")
    table.board.lapse_sessions()
    said += greffier(*words, "poll", "--verbose", status=3) + greffier(*words, "doctor", status=1)
    said += greffier(*words, "status") + greffier(*words, "alerts")
    data = table.office.database.folder
    files = [each for each in data.rglob("*") if each.is_file()]
    everything = "".join([*said, caplog.text, *(each.read_text("latin-1") for each in files)])
    assert "did not let Greffier in" in everything
    assert PRACTICE_PASSWORD not in everything
    assert "Wr0ng-s3cret" not in everything
    if os.name == "posix":
        assert [each for each in (data, *data.rglob("*")) if each.stat().st_mode & 0o077] == []
