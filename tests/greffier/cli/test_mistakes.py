"""Mistakes at the terminal get a message, never silence or a traceback."""

import pytest

from tests.greffier.table import fighter

HUGE = "9" * 30


def test_polling_a_fight_that_does_not_exist_says_so(live, greffier):
    assert "no fight 7" in greffier("poll", "--fight", 7, status=1).err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("draft", "show", "--version", HUGE), "no version"),
        (("draft", "published", HUGE), "not among"),
        (("round", "show", f"--fight=-{HUGE}"), "no fight"),
    ],
)
def test_a_number_too_large_for_the_database_is_only_unknown(live, greffier, words, message):
    live.start(opened=False)
    assert message in greffier(*words, status=1).err


def test_a_weapon_taken_out_of_the_house_file_mid_fight_is_named(lay_table, greffier, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('[tables.weapons."faux"]\ndamage = 1\n', "utf-8")
    table = lay_table(config={"rules": {"hammerstadt": {"house": "house.toml"}}})
    table.start([fighter("Gunther", "A", "Camille", weapons=["faux"]), fighter("Orque", "B")])
    house.write_text("", "utf-8")
    error = greffier("--config", table.stage.config, "round", "close", status=1).err
    assert "Gunther" in error
    assert "house file" in error


@pytest.mark.parametrize("typed", ["demain", "14/03/2099", "2099-02-30", "9999-12-31 23:59"])
def test_a_date_that_cannot_be_read_shows_how_to_write_one(greffier, typed):
    assert "write 2027-03-14" in greffier("fight", "extend", typed, status=2).err


def test_wounds_below_zero_are_not_taken_for_an_option(live, greffier):
    live.start()
    greffier("rule", "wounds", "Elsa", -3)
    assert "ruling 1: wounds (fighter: elsa, wounds: -3)" in greffier("round", "show").out


def test_the_doctor_finds_a_slip_in_the_house_file(lay_table, greffier, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("[tables.modifiers]\naim = 20\n", "utf-8")
    config = lay_table(config={"rules": {"hammerstadt": {"house": "house.toml"}}}).stage.config
    assert "ok   files" in greffier("--config", config, "doctor").out
    house.write_text("[tabels.modifiers]\naim = 20\n", "utf-8")
    assert 'Did you mean "tables"' in greffier("--config", config, "doctor", status=1).out
