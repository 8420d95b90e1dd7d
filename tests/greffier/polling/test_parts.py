"""Replies in several posts, when something goes wrong between two of them."""

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding, publishing
from tests.greffier.table import CLERK, GM


def long_round(lay_table, intro="La pluie tombe. " * 200):
    table = lay_table(publish="post", max_length=2000).start()
    table.declare_all()
    with table.amending() as docket:
        deciding.write(docket, "intro", intro)
    return table, table.draft().parts


def posted(table):
    return [each.text for each in table.replies("-R1-")]


def test_each_held_part_waits_for_its_moderator_and_goes_once(lay_table):
    table, parts = long_round(lay_table)
    table.board.member(CLERK).queued = True
    table.approve()
    for count in range(1, len(parts) + 1):
        table.settle()
        assert (posted(table), table.where) == (parts[:count], (1, "held"))
        table.board.approve(table.replies()[-1].id)
    table.poll()
    assert (table.where, table.trouble) == ((2, "collecting"), [])


def test_a_later_part_that_was_refused_goes_on_the_gms_word(lay_table):
    table, parts = long_round(lay_table, "La pluie tombe. " * 114)
    table.board.settings.max_length = len(parts[0]) + 200
    table.approve()
    table.settle()
    assert (posted(table), table.where) == (parts[:1], (1, "sending"))
    table.board.settings.max_length = 60_000
    table.approve()
    table.settle()
    assert (posted(table), table.where) == (parts, (2, "collecting"))


@pytest.mark.parametrize("tag", ["quote", "code", "s"])
def test_a_cut_inside_a_tag_hides_no_reference(lay_table, tag):
    table, _ = long_round(lay_table, f"[{tag}]{'La pluie tombe. ' * 200}[/{tag}]")
    table.publish()
    assert (table.where, table.trouble) == ((2, "collecting"), [])


def test_a_held_paste_is_not_greffiers_to_resend(table):
    table.declare_all()
    with table.docket() as docket:
        docket.round.status = "held"
    with pytest.raises(Refusal, match="paste"), table.docket(GM) as docket:
        publishing.resend(docket)
