"""Sheets: importing, checking, and what lasts between fights."""

import tomllib

import pytest

from parser import sheets
from resolver import ResolverError, load_system
from resolver.enlisting import read_sheet
from tests.resolver.systems.cthulhu.cellar import (
    RIGHT_ARM,
    RIGHT_LEG,
    SABRE,
    SYSTEM,
    Fight,
    ada,
    bob,
    cyd,
    hit,
)

TYPED = """Nom : Odette Lenoir
Sexe : F
FOR 9 DEX 15 INT 16 Idée 80
CON 13 APP 13 POU 14 Chance 70
TAI 10 SAN 70 ÉDU 17
PV : 9/12
Compétences : Bibliothèque 60 %, Esquiver 45 %, Premiers Soins 65 %, Coup de poing 55 %
Armes : revolver .38 (50 %, 1D10), canif"""


def imported(text):
    return sheets.read_sheet(text, tomllib.loads(SYSTEM.text("sheet.toml")))


def test_a_typed_sheet_becomes_a_fighter():
    reading = imported(TYPED)
    sheet = read_sheet(SYSTEM, reading.values)
    assert (reading.name, list(reading.problems)) == ("Odette Lenoir", [])
    assert (sheet.sex, sheet.wounds, sheet.profile.DEX, SYSTEM.max_wounds(sheet)) == (
        "f",
        9,
        15,
        12,
    )
    assert sheet.profile.EDU == 17
    assert (sheet.skills.dodge, sheet.skills.first_aid, sheet.skills.fist) == (45, 65, 55)
    assert [(each.name, each.skill) for each in sheet.weapons] == [
        ("revolver 38", 50),
        ("petit couteau", None),
    ]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("DEX 15", "", "missing"), ("DEX 15", "DEX 75", "out_of_range"), ("9/12", "15", "mismatch")],
)
def test_a_faulty_or_seventh_edition_sheet_is_reported(old, new, code):
    assert [problem.code for problem in imported(TYPED.replace(old, new)).problems] == [code]


def test_every_weapon_that_can_be_imported_is_in_the_tables():
    choices = tomllib.loads(SYSTEM.text("sheet.toml"))["fields"]["weapons"]["choices"]
    assert choices.keys() <= SYSTEM.tables.weapons.keys()


@pytest.mark.parametrize(
    ("keys", "words"),
    [({"weapons": ["revolvr 38"]}, "revolver 38"), ({"severed": ["head"]}, "right_arm")],
)
def test_a_mistake_in_a_sheet_offers_the_remedy(keys, words):
    with pytest.raises(ResolverError, match=words):
        read_sheet(SYSTEM, ada(**keys))


@pytest.mark.parametrize(
    ("locations", "key"),
    [
        ({"head": {"up_to": 19}}, "tables.locations"),
        ({"tail": {"up_to": 20, "share": [1, 3], "armour": "legs"}}, "tail"),
    ],
)
def test_a_house_s_mistake_in_the_tables_is_named(locations, key):
    with pytest.raises(ResolverError, match=key):
        load_system("cthulhu", {"tables": {"locations": locations}})


def test_the_next_fight_honours_a_lost_arm_and_a_hurt_leg():
    fight = Fight(ada(weapons=SABRE), bob(weapons=["hache"]), cyd(), locations=True)
    after = SYSTEM.sheet_after(hit(hit(fight, 1, RIGHT_LEG), 6, RIGHT_ARM)["bob"])
    assert after.injuries == ("bras droit perdu",)
    again = Fight(ada(), bob() | after.model_dump(), locations=True)
    assert (again["bob"].wounds, again.conditions("bob")) == (
        4,
        ["jambe droite 3/4", "bras droit perdu"],
    )
    assert again.problems("bob", "attaque Ada avec sa hache") == ["no_limb"]
    assert SYSTEM.healed(after, 12).severed == ("right_arm",)


def test_one_who_starts_at_two_points_is_unconscious():
    assert Fight(ada(), bob(wounds=2), cyd())["bob"].has("unconscious")


@pytest.mark.parametrize(
    ("days", "wounds", "chest"), [(6, 5, 4), (7, 7, 2), (14, 9, 1), (28, 12, 0)]
)
def test_rest_gives_back_two_points_a_full_week(days, wounds, chest):
    sheet = SYSTEM.rested(read_sheet(SYSTEM, bob(wounds=5, hurt={"chest": 4, "head": 2})), days)
    assert (sheet.wounds, sheet.hurt.chest) == (wounds, chest)


def test_a_broken_weapon_stays_so_until_it_is_repaired():
    fight = Fight(ada(), bob(weapons=["sabre"], broken=["sabre"]))
    assert fight.problems("bob", "attaque Ada avec son sabre") == ["broken"]
    assert SYSTEM.repaired(fight["bob"].sheet).broken == ()
