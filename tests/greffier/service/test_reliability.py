"""Real processes, really killed."""

import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest
from werkzeug.wrappers import Response

from benchmarks.reliability import Trial, faults, measure
from greffier.fights import publishing
from greffier.practice.faults import Faults
from tests.greffier.table import GM

STEPS = {
    "before the form": False,
    "after the intent is recorded": True,
    "after the board stored it": False,
    "before the record": False,
    "after the record": False,
}
"""Each moment of a send, and whether a poller killed then leaves the GM a doubt to settle."""


def step_of(environ, sent):
    if environ["REQUEST_METHOD"] == "POST":
        return "post"
    if "mode=reply" in environ["QUERY_STRING"]:
        return "before the form"
    return "after the record" if sent else None


def kill_a_poll(table, step, monkeypatch):
    """The board holds still at `step` until the poller is dead."""
    reached, dead, sent, serve = threading.Event(), threading.Event(), [], Faults.__call__
    file = table.office.database.file
    writer = sqlite3.connect(file, isolation_level=None, check_same_thread=False)

    def spy(faults, environ, start):
        here = step_of(environ, sent)
        if here == "post" and step != "after the intent is recorded":
            sent.append(Response.from_app(lambda *call: serve(faults, *call), environ, True))
            if step == "before the record":
                # The answer gets through, and the poller then waits for the database.
                writer.execute("BEGIN IMMEDIATE")
                reached.set()
            if step != "after the board stored it":
                return sent[0](environ, start)
        elif here not in (step, "post"):
            return serve(faults, environ, start)
        reached.set()
        dead.wait(60)
        return Response(status=503)(environ, start)

    command = [sys.executable, "-m", "greffier", "-c", table.stage.config, "poll"]
    with closing(writer), monkeypatch.context() as patch:
        patch.setattr(Faults, "__call__", spy)
        with subprocess.Popen(command) as poller:
            arrived = reached.wait(60)
            time.sleep(0.1 if step == "before the record" else 0)
            poller.kill()
        dead.set()
    assert arrived


@pytest.mark.parametrize("step", STEPS)
def test_a_poller_killed_at_any_step_of_a_send_gives_one_reply_or_tells_the_gm(
    posting, step, monkeypatch
):
    posting.declare_all()
    posting.approve()
    kill_a_poll(posting, step, monkeypatch)
    posting.poll()
    posting.poll()
    assert posting.trouble == (["uncertain"] if STEPS[step] else [])
    if STEPS[step]:
        assert (posting.where, posting.replies("round 1[/b]\n")) == ((1, "uncertain"), [])
        with posting.docket(GM) as docket:
            publishing.resend(docket)
        posting.poll()
    assert (posting.where, len(posting.replies())) == ((2, "collecting"), 2)


def test_fights_played_through_failures_and_kills_come_out_as_undisturbed():
    calm, rough = measure(Trial(fights=2, kills=5, seconds=120))
    assert not any(faults(calm, rough).values()), faults(calm, rough)
    assert len(rough.rounds) >= 4
    assert rough.kills
