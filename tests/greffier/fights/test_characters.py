"""Life between fights."""

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding
from greffier.fights.characters import Register
from resolver.rulings import EndFight, SetWounds
from tests.greffier.table import fighter

GUNTHER_AGAIN = [{"character": "Gunther", "side": "Milice"}, fighter("Loup", "Bêtes")]


def end_with(table, wounds):
    with table.amending() as docket:
        deciding.rule(docket, SetWounds(fighter="gunther", wounds=wounds))
        deciding.rule(docket, EndFight())
    table.publish()


def stored(table):
    with table.docket() as docket:
        register = Register.of(docket)
        character = register.find("Gunther")
        return character.sheet.get("wounds"), [each.kind for each in register.history(character)]


def test_a_character_starts_their_next_fight_as_the_last_one_left_them(table):
    end_with(table, 41)
    table.start(GUNTHER_AGAIN)
    gunther = table.gathering.state.fighters["gunther"]
    assert (gunther.wounds, gunther.player) == (41, "Camille")


def test_a_file_that_repeats_the_sheet_does_not_heal_them(table):
    end_with(table, 41)
    assert table.start().gathering.state.fighters["gunther"].wounds == 41


def test_a_fight_without_lasting_harm_leaves_the_sheet_alone(lay_table):
    table = lay_table().start(options={"lasting_harm": False})
    end_with(table, 41)
    assert stored(table) == (None, ["edit"])


def test_two_fights_at_once_are_warned_of_and_their_harm_adds_up(table):
    first = table.fight, table.topic
    table.start(GUNTHER_AGAIN)
    assert [alert.kind for alert in table.alerts()] == ["two_fights"]
    end_with(table, 60 - 7)
    table.fight, table.topic = first
    end_with(table, 60 - 4)
    assert stored(table) == (49, ["edit", "fight", "fight"])


def test_rest_and_healing_are_kept_in_the_history_and_stop_at_full_health(table):
    end_with(table, 50)
    with table.docket() as docket:
        register = Register.of(docket)
        register.rest(register.find("Gunther"), days=3)
    assert stored(table) == (53, ["edit", "fight", "rest"])
    with table.docket() as docket:
        register = Register.of(docket)
        register.heal(register.find("Gunther"), 100)
    assert stored(table)[0] == 60


def test_a_sheet_edited_from_a_stale_form_is_refused(table):
    end_with(table, 50)
    with pytest.raises(Refusal, match="has changed"), table.docket() as docket:
        Register.of(docket).edit(Register.of(docket).find("Gunther"), fighter("G", "A"), edition=1)


def test_a_boards_own_creature_joins_its_bestiary(table):
    with table.docket() as docket:
        Register.of(docket).save(fighter("Rat d’égout", "", wounds_max=4), creature=True)
    table.start([GUNTHER_AGAIN[0], {"bestiary": "rat d'egout", "count": 2, "side": "Bêtes"}])
    fighters = table.gathering.state.fighters.values()
    assert [(each.name, each.wounds) for each in fighters][1:] == [
        ("Rat d’égout 1", 4),
        ("Rat d’égout 2", 4),
    ]
