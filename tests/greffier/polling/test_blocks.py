"""A [combat] block in a topic that has, or has had, a fight."""

import pytest

from greffier.fights import deciding, scheduling
from resolver.rulings import EndFight
from tests.greffier.table import GM

BLOCK = "[combat]\nrègles : hammerstadt\nA : orque\nB : 2 loups\n[/combat]"


@pytest.fixture
def table(lay_table):
    table = lay_table(watch=[1])
    table.new_topic(BLOCK)
    table.poll()
    table.fight = 1
    return table


def test_a_block_posted_right_after_a_closing_reply_starts_the_next_fight(table):
    table.publish()
    with table.amending() as docket:
        deciding.rule(docket, EndFight())
    table.paste()
    table.post(GM, BLOCK)
    table.poll()
    table.poll()
    table.fight = 2
    assert (table.where, table.trouble) == ((0, "drafted"), [])


def test_the_gm_is_told_that_editing_a_block_changes_nothing(table):
    table.board.edit(table.board.posts(table.topic)[0].id, BLOCK.replace("2", "3"))
    table.poll(reread=True)
    assert table.trouble == ["block_edited"]


def test_a_second_block_is_told_and_starts_once_the_first_fight_is_abandoned(table):
    table.post(GM, BLOCK)
    table.poll()
    assert table.trouble == ["block_waits"]
    with table.docket() as docket:
        scheduling.abandon(docket)
    table.poll()
    table.fight = 2
    assert table.where == (0, "drafted")


def test_a_block_that_awaited_a_moderator_starts_its_fight_once_approved(lay_table):
    table = lay_table(watch=[1], username=GM)
    table.new_topic()
    block = table.post(GM, BLOCK, approved=False)
    table.poll()
    table.board.approve(block)
    table.poll()
    assert len(table.alerts("started")) == 1
