"""Alternating turns, with absences and NPCs."""

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding
from tests.greffier.table import fighter

ALTERNATING = {"options": {"turns": "alternating"}}


def in_order():
    """Agility this far apart leaves the initiative die no say."""
    return [
        fighter("Gobelin 1", "B", profile={"Ag": 90}),
        fighter("Isolde", "A", "Camille", sex="f", profile={"Ag": 70}),
        fighter("Renaud", "A", "Sacha", profile={"Ag": 50}),
        fighter("Gobelin 2", "B", profile={"Ag": 30}),
    ]


def miss_the_round(table):
    table.clock.advance(days=5)
    table.poll()
    table.publish()


@pytest.mark.parametrize("absence", ["gm", "withdraw"])
def test_one_players_absence_does_not_cost_the_next_their_turn(lay_table, absence):
    table = lay_table().start(in_order(), absence=absence, absence_limit=1, **ALTERNATING)
    miss_the_round(table)
    assert (table.standing.round, table.standing.awaited) == (1, ("Renaud",))


def test_an_order_for_someone_whose_turn_it_is_not_is_refused(lay_table):
    table = lay_table().start(in_order(), **ALTERNATING)
    with pytest.raises(Refusal, match="does not act"), table.amending() as docket:
        deciding.order(docket, "Gobelin 2", "attaque Isolde")


def test_an_order_for_a_group_goes_to_those_whose_turn_it_is(lay_table):
    table = lay_table().start(in_order(), **ALTERNATING)
    with table.amending() as docket:
        deciding.order(docket, "les gobelins", "attaque Isolde")
    assert list(table.gathering.ruled) == ["gobelin-1"]


def test_a_post_that_the_gm_had_to_explain_breaks_a_run_of_absences(lay_table):
    table = lay_table().start(in_order()[:2], absence="withdraw", absence_limit=2)
    miss_the_round(table)
    table.post("Camille", "[action]zzz[/action]")
    table.poll()
    key = table.gathering.questions[0].key
    with table.amending() as docket:
        deciding.answer(docket, key, "parade")
    table.publish()
    miss_the_round(table)
    assert table.standing.awaited == ("Isolde",)
