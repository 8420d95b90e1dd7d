"""`greffier character`, and the sheets that other commands take from the board."""

from pathlib import Path

import pytest
import tomli_w

from greffier.store.tables import Character
from tests.greffier.table import fighter


@pytest.fixture
def odo(live, greffier):
    Path("odo.toml").write_text(tomli_w.dumps(fighter("Odo", "A", "Noa", 12, wounds=4)), "utf-8")
    return greffier("character", "add", "odo.toml", "--rules", "Hammerstadt").out


def test_a_sheet_is_filed_under_the_systems_own_spelling(odo, greffier):
    assert odo == "Odo (hammerstadt, Noa): 4/12\n"
    assert 'name = "Odo"' in greffier("character", "show", "odo", "--rules", "HAMMERSTADT").out


def test_a_character_is_healed_and_shown_with_their_history(odo, greffier):
    assert greffier("character", "heal", "odo", 5).out == "Odo (hammerstadt, Noa): 9/12\n"
    assert "heal wounds 4 -> 9" in greffier("character", "show", "Odo").out


def test_a_renamed_character_keeps_their_history(odo, greffier):
    greffier("character", "rename", "odo", "Odon")
    assert "rename name Odo -> Odon" in greffier("character", "show", "Odon").out
    assert "no character" in greffier("character", "show", "Odo", status=1).err


def test_what_a_removal_prints_brings_the_character_back(odo, greffier):
    Path("gone.toml").write_text(greffier("character", "remove", "Odo").out, "utf-8")
    assert greffier("character", "list").out == ""
    assert greffier("character", "add", "gone.toml", "--rules", "hammerstadt").out == odo


def test_a_character_in_a_running_fight_is_not_removed(live, greffier):
    live.start()
    printed = greffier("character", "remove", "Elsa", status=1)
    assert (printed.out, "running fight" in printed.err) == ("", True)


def test_a_death_is_undone_and_the_wounds_stay(odo, live, greffier):
    assert "not dead" in greffier("character", "revive", "Odo", status=1).err
    with live.office.database.transaction() as session:
        session.query(Character).one().dead = True
    assert greffier("character", "list").out == "Odo (hammerstadt, Noa): dead\n"
    assert greffier("character", "revive", "Odo").out == odo
    assert greffier("character", "show", "Odo").out.endswith(" revive\n")


def test_a_new_player_is_in_the_history_and_the_same_one_is_not(odo, greffier):
    for player in ("Noa", "Lou"):
        sheet = fighter("Odo", "A", player, 12, wounds=4)
        Path("odo.toml").write_text(tomli_w.dumps(sheet), "utf-8")
        greffier("character", "add", "odo.toml", "--rules", "hammerstadt")
    lines = greffier("character", "show", "Odo").out.splitlines()
    history = [line.split(" ", 2)[2] for line in lines if line.startswith("#")]
    assert history == ["edit", "player player Noa -> Lou"]


def test_odds_with_the_boards_characters_follow_a_house_file_too(odo, greffier):
    cast = [{"character": "Odo", "side": "A"}, {"bestiary": "troll", "side": "Monstres"}]
    Path("f.toml").write_text(tomli_w.dumps({"rules": "hammerstadt", "fighter": cast}), "utf-8")
    house = Path(__file__).parents[3] / "config/house-rules.toml"
    assert "troll" in greffier("simulate", "f.toml", "--runs", 2, status=1).err
    assert "Monstres" in greffier("simulate", "f.toml", "--runs", 2, "--house", house).out
