"""Tags, prose and sheets."""

import json
import tomllib
from pathlib import Path

import pytest

from greffier.cli.parse import BatchPost
from greffier.importing import sheet_in_text
from parser.sheets import read_sheet
from resolver import Action, enlisting
from resolver.narration import Narrator
from tests.resolver.systems.arpenteurs.arena import BOOK, SYSTEM, Arena, ana, bram, cyr

POSTS = Path(__file__).parents[4] / "fixtures" / "posts" / "arpenteurs.jsonl"


def is_read_right(post):
    reading = BatchPost(**post).read(BOOK.vocabulary)
    if reading.questions or post["ask"]:
        return bool(reading.questions) == post["ask"]
    actions = [action for each in reading.declarations for action in each.actions]
    return len(actions) == len(post["expect"]) and all(
        (action.kind, action.target) == (label["action"], label["target"])
        and label.get("args", {}).items() <= action.args.items()
        for action, label in zip(actions, post["expect"], strict=True)
    )


def test_the_labelled_posts_keep_their_score():
    posts = [json.loads(line) for line in POSTS.read_text("utf-8").splitlines()]
    misread = [post for post in posts if not is_read_right(post)]
    assert [post["id"] for post in misread if post["kind"] == "tagged"] == []
    assert len(misread) <= 0.05 * len(posts)


@pytest.mark.parametrize(
    "action",
    [
        Action("attack", "bram", {"weapon": "poings"}),
        Action("attack", None, {"pick": "weakest"}),
        Action("attack", "cyr", {"delayed": "yes"}),
        Action("attack", "cyr", {"delayed": "ranged"}),
        Action("attack", "bram", fallback=(Action("shoot", "cyr"),)),
        Action("flurry", "bram", {"times": "3"}),
        Action("volley", "cyr", {"times": "6", "weapon": "pistolet"}),
        Action("psychic", "bram"),
        Action("shoot", "cyr", {"when": "Bram bouge", "watch": "bram"}),
        Action("shoot", "cyr", {"conditional": "yes"}),
        Action("move", None, {"cover": "yes"}),
        Action("move", None, {"direction": "away", "of": "bram"}),
        Action("dodge", None, {"cover": "yes", "of": "cyr"}),
        Action("ready"),
        Action("cancel"),
    ],
)
def test_an_action_is_read_back_from_its_description(action):
    fight = Arena(ana(), bram(), cyr())
    assert fight.actions("ana", Narrator(SYSTEM, fight.state).describe([action])) == (action,)


def test_the_examples_of_the_opening_reply_are_legal():
    fight = Arena(ana(), bram(), cyr())
    help_text = SYSTEM.wording.say("how_to_declare", {"target": "Bram"})
    tags = [each.partition("[/action]")[0] for each in help_text.split("[action]")[1:]]
    declared = [fight.actions("ana", tag) for tag in tags]
    kinds = [action.kind for actions in declared for action in actions]
    assert kinds == ["attack", "volley", "psychic", "move", "dodge", "attack", "shoot"]
    assert not any(SYSTEM.problems(fight.state, fight["ana"], each) for each in declared)


def imported(text):
    return read_sheet(text, tomllib.loads(SYSTEM.text("sheet.toml")))


def test_a_typed_sheet_becomes_a_fighter():
    reading = imported(
        "[b]Nom :[/b] Naïa\nSexe : femme\nRéflexes : 5 / Taille : 3\nMêlée 2, Tir 4, Psy 1\n"
        "Santé : 4/6\nArmure : 1\nArmes : revolver (ND 6), dague"
    )
    sheet = enlisting.read_sheet(SYSTEM, reading.values)
    assert (reading.name, list(reading.problems)) == ("Naïa", [])
    assert dict(sheet.profile) == {"REFLEXES": 5, "TAILLE": 3, "COMBAT": 2, "TIR": 4, "PSY": 1}
    assert (sheet.sex, sheet.wounds, sheet.health, sheet.armour) == ("f", 4, 6, 1)
    assert [(each.name, each.ND) for each in sheet.weapons] == [("pistolet", 6), ("couteau", None)]


def test_a_height_is_not_taken_for_taille():
    reading = imported("Réflexes 4\nCombat 3\nTaille : 1m75")
    assert "TAILLE" not in reading.values["profile"]
    assert reading.problems


def test_an_action_is_not_taken_for_the_start_of_a_name():
    fight = Arena(ana(), bram() | {"name": "Tireur"})
    assert fight.actions("ana", "tir sur le Tireur") == (Action("shoot", "tireur"),)


def test_armour_and_weapons_that_a_sheet_gives_no_figures_for_are_reported():
    text = "RÉFLEXES 4 TAILLE 3 COMBAT 5\nArmure : veste de cuir\nArmes : 2 pistolets, fouet ND 2"
    reading = sheet_in_text(BOOK, text)
    assert reading.values["weapons"] == [{"name": "pistolet"}] * 2
    assert [each.code for each in reading.problems] == ["unknown", "unreadable"]
