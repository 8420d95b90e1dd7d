import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from apscheduler.schedulers.background import BackgroundScheduler

from greffier.daemon import due_boards, poll_until_stopped, serving_health
from greffier.practice.faults import Faults
from greffier.store.database import StoreError
from greffier.store.tables import Letter
from greffier.vitals import vitals


@contextmanager
def served(table, *flags):
    command = [sys.executable, "-m", "greffier", "-c", table.stage.config, "serve", "--port", "0"]
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as process:
        try:
            health = next(line for line in process.stdout if line.startswith("Health: "))
            yield process, health.split()[1]
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("flags", "desk"), [((), True), (("--no-desk",), False), (("--no-poll",), True)]
)
def test_every_mode_answers_a_monitor_and_stops_on_sigterm(table, flags, desk):
    table.board.requests.clear()
    with served(table, *flags) as (process, health):
        answer = httpx.get(health, timeout=60)
        assert (answer.status_code, answer.json()["database"]) == (200, "ok")
        assert (httpx.get(health.removesuffix("health"), timeout=60).status_code != 404) == desk
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    if "--no-poll" in flags:
        assert table.board.requests == []


def test_sigterm_during_a_send_waits_for_its_answer_and_records_it(posting, monkeypatch):
    posting.declare_all()
    posting.approve()
    sending, signalled, serve = threading.Event(), threading.Event(), Faults.__call__

    def slow_to_store(faults, environ, start):
        if environ["REQUEST_METHOD"] == "POST":
            sending.set()
            signalled.wait(60)
        return serve(faults, environ, start)

    monkeypatch.setattr(Faults, "__call__", slow_to_store)
    with served(posting, "--no-desk") as (process, _):
        assert sending.wait(60)
        process.send_signal(signal.SIGTERM)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        signalled.set()
        assert process.wait(60) == 0
    assert posting.board.requests[-1][0] == "POST"
    with posting.docket() as docket:
        assert [each.status for each in docket.session.query(Letter)] == ["sent", "sent"]
    posting.poll()
    assert (posting.where, len(posting.replies())) == ((2, "collecting"), 2)


def test_a_dormant_board_is_polled_less_often_until_something_happens(lay_table, database):
    table = lay_table(publish="post", config=database).start()
    table.poll()
    assert due_boards(table.office) == ["practice"]
    table.clock.advance(hours=25)
    table.poll()
    table.clock.advance(minutes=14)
    assert due_boards(table.office) == []
    table.clock.advance(minutes=1)
    assert due_boards(table.office) == ["practice"]
    table.declare_all()
    assert due_boards(table.office) == ["practice"]
    table.clock.advance(hours=25)
    table.poll()
    assert due_boards(table.office) == []
    table.approve()
    assert due_boards(table.office) == ["practice"]


def test_the_schedule_outlives_a_failing_database_and_tells_of_it_once(lay_table, caplog):
    table = lay_table(config={"poll": {"interval": 0.01}}).start()
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    turns = []

    def afterwards():
        turns.append(table.declared)
        if len(turns) < 3:
            raise StoreError("The disk is full.")
        table.office.stopping.set()

    poll_until_stopped(table.office, afterwards)
    assert list(turns[0]) == ["gunther"]
    assert caplog.messages == ["The disk is full.", "The database answers again."]


def test_the_schedule_does_not_sleep_through_a_clock_set_back(lay_table, monkeypatch):
    office, turns = lay_table(config={"poll": {"interval": 0.05}}).office, []
    scheduler = BackgroundScheduler(timezone=UTC)
    monkeypatch.setattr("greffier.daemon.BackgroundScheduler", lambda **_: scheduler)

    def afterwards():
        turns.append(datetime.now(UTC))
        # To the scheduler, that is a next run a day away.
        if len(turns) == 1:
            scheduler.get_jobs()[0].modify(next_run_time=turns[0] + timedelta(days=1))
        else:
            office.stopping.set()

    patience = threading.Timer(30, office.stopping.set)
    patience.start()
    poll_until_stopped(office, afterwards)
    patience.cancel()
    assert len(turns) >= 2


def test_health_fails_when_polls_stop_or_the_database_does(table):
    facts = {"database": "ok", "boards": 1, "boards_failing": 0, "boards_overdue": 0}
    table.poll()
    assert vitals(table.office) == (True, facts)
    table.clock.advance(hours=2)
    with serving_health(table.office, 0) as address:
        answer = httpx.get(f"{address}/health")
    assert (answer.status_code, answer.json()) == (503, facts | {"boards_overdue": 1})
    table.board.inject("503", times=9)
    table.poll(failing=True)
    assert vitals(table.office) == (True, facts | {"boards_failing": 1})
    table.office.database.close()
    table.office.database.file.write_text("Not a database, by any stretch." * 9)
    assert vitals(table.office) == (False, {"database": "failing"})


def test_a_port_in_use_and_a_call_to_run_nothing_are_refused(lay_table, greffier):
    words = ("-c", lay_table().stage.config, "serve", "--no-desk")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "[desk]" in greffier(*words, "--port", taken.getsockname()[1], status=1).err
    greffier(*words, "--no-poll", status=2)
