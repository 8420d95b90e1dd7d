"""An old fight asks no more of the database than a young one."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event

from greffier.daemon import due_boards
from tests.greffier.table import CLERK, GM


@pytest.fixture
def setting():
    return "phpbb", {}


@contextmanager
def counting_steps(database):
    """The instructions that SQLite runs, which unlike a time are the same on every machine."""
    steps = []

    def count(connection, _):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    database.close()
    event.listen(database.engine, "connect", count)
    yield steps
    event.remove(database.engine, "connect", count)
    database.close()


def cost_of_a_round(table):
    with counting_steps(table.office.database) as steps:
        table.post(GM, "La pluie tombe.")
        table.board.send_private("Camille", CLERK, "Combat", "#parade")
        table.post("Sacha", "#parade")
        table.poll()
        table.publish()
        table.clock.advance(days=2)
        table.office.database.close()
        due_boards(table.office)
    return len(steps)


def test_a_late_round_costs_what_an_early_one_did(lay_table):
    table = lay_table(publish="post", read_messages=True).start()
    costs = [cost_of_a_round(table) for _ in range(14)]
    assert table.where == (15, "collecting")
    # Ten rounds apart, the posts stand at the same place on a page.
    assert costs[13] <= costs[3] * 1.01, costs
