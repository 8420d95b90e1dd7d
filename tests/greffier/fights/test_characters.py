"""Life between fights."""

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding, publishing
from greffier.fights.characters import Register
from resolver.rulings import EndFight, Remove, SetWounds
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
    assert table.trouble == ["two_fights"]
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


def carry(table, before, *afters):
    """Gunther's sheet once each of several fights has taken it from `before` to its own end."""
    with table.docket() as docket:
        register = Register.of(docket)
        character = register.find("Gunther")
        register.edit(character, character.sheet | before)
        start = character.sheet
        for after in afters:
            sheets = map(register.system.sheet_model.model_validate, (start, start | after))
            register.add_changes(character, "fight", *sheets, table.fight)
        return character.sheet


def test_a_last_point_spent_in_two_fights_loses_neither_fights_harm(table):
    first = {"fate": 0, "injuries": ["borgne"], "insanity": 2, "armour_damage": {"head": 1}}
    second = {"fate": 0, "injuries": ["boiteux", "borgne"], "insanity": 1}
    sheet = carry(table, {"fate": 1}, first, second)
    assert (sheet["fate"], sheet["insanity"], sheet["armour_damage"]["head"]) == (0, 3, 1)
    assert sheet["injuries"] == ["borgne", "boiteux"]


def test_a_second_injury_of_the_same_name_is_kept(table):
    sheet = carry(table, {"injuries": ["balafre"]}, {"injuries": ["balafre", "balafre"]})
    assert sheet["injuries"] == ["balafre", "balafre"]


def correct(table, *rulings, withdrawn=()):
    with table.docket() as docket:
        publishing.reopen(docket)
    with table.amending() as docket:
        for number in withdrawn:
            deciding.withdraw_ruling(docket, number)
        for ruling in rulings:
            deciding.rule(docket, ruling)
    table.publish()


def test_correcting_a_fights_end_does_not_undo_the_healing_since(table):
    end_with(table, 41)
    with table.docket() as docket:
        register = Register.of(docket)
        register.heal(register.find("Gunther"), 100)
    correct(table, SetWounds(fighter="gunther", wounds=40, when="after"))
    assert stored(table)[0] == 60 - 1


def test_a_fight_that_goes_on_after_two_corrections_takes_all_its_harm_back(table):
    end_with(table, 41)
    correct(table, SetWounds(fighter="gunther", wounds=30, when="after"))
    assert stored(table)[0] == 30
    correct(table, withdrawn=[2])
    assert stored(table)[0] == 60


def test_a_death_is_told_to_the_characters_other_fight(table):
    first = table.fight
    table.start(GUNTHER_AGAIN)
    with table.amending() as docket:
        deciding.rule(docket, Remove(fighter="gunther", why="dead"))
    table.publish()
    assert [alert.fight_id for alert in table.alerts("dead_character")] == [first]


def test_a_correction_can_kill_or_spare_in_a_fight_that_stays_ended(table):
    def is_dead():
        with table.docket() as docket:
            return Register.of(docket).find("Gunther").dead

    end_with(table, 41)
    correct(table, Remove(fighter="gunther", why="dead", when="after"))
    assert is_dead()
    correct(table, withdrawn=[3])
    assert not is_dead()
