"""Whole sheets as players type them, each against all that it should give."""

import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

FIXTURE = Path(__file__).parents[3] / "fixtures/sheets/varied.toml"
SHEETS = tomllib.loads(FIXTURE.read_text(encoding="utf-8"))["sheet"]
TABLES = files("resolver").joinpath("systems/hammerstadt/tables.toml")
SUITS = tomllib.loads(TABLES.read_text(encoding="utf-8"))["suits"]
PROFILE = ("CC", "CT", "F", "E", "Ag", "Int", "FM", "Soc", "A", "B", "M", "Mag")
LOCATIONS = ("head", "arms", "body", "legs")
UNLESS_STATED = {
    "name": None,
    "sex": None,
    "wounds": None,
    "fate": 0,
    "insanity": 0,
    "weapons": [],
    "spells": [],
}


def figures(keys, row):
    return {key: int(n) for key, n in zip(keys, row.split(), strict=True) if n != "?"}


def above_zero(points):
    return {key: n for key, n in points.items() if n}


@pytest.fixture(params=SHEETS, ids=lambda sheet: sheet["id"])
def sheet(request):
    return request.param


def test_a_sheet_gives_its_values_and_no_other(read, sheet):
    values = read(sheet["text"]).values
    assert values.get("profile", {}) == figures(PROFILE, sheet["profile"])
    armour = SUITS[values["suit"]] if "suit" in values else values.get("armour", {})
    assert above_zero(armour) == above_zero(figures(LOCATIONS, sheet.get("armour", "0 0 0 0")))
    assert ("esquive" in values.get("skills", [])) == sheet.get("dodge", False)
    assert values.get("race") == sheet.get("race")
    for key, usual in UNLESS_STATED.items():
        assert values.get(key, usual) == sheet.get(key, usual), key


def test_a_sheet_has_its_problems_named_and_no_other(read, sheet):
    expected = [
        (code, key)
        for code, *keys in map(str.split, sheet.get("problems", []))
        for key in keys or [""]
    ]
    problems = read(sheet["text"]).problems
    assert [(each.code, each.key.rpartition(".")[2]) for each in problems] == expected
    assert all(each.message for each in problems)
