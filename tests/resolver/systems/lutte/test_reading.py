"""Tags, prose and sheets."""

import json
import tomllib
from pathlib import Path

import pytest

from greffier.cli.parse import BatchPost, verdict
from parser.sheets import read_sheet
from resolver import Action, enlisting
from resolver.narration import Narrator
from tests.resolver.systems.lutte.arena import BOOK, SYSTEM, Arena

POSTS = Path(__file__).parents[4] / "fixtures" / "posts" / "lutte.jsonl"
SHEET = tomllib.loads(SYSTEM.text("sheet.toml"))
TOWARDS = {"direction": "towards", "of": "bob"}


def test_the_labelled_posts_keep_their_score():
    posts = [json.loads(line) for line in POSTS.read_text("utf-8").splitlines()]
    read = [verdict(BatchPost(**post).read(BOOK.vocabulary)) for post in posts]
    right = [
        (post["expect"], post["ask"]) == (reading["actions"], reading["ask"])
        for post, reading in zip(posts, read, strict=True)
    ]
    assert sum(right) >= 59


def plain_actions():
    for kind, spec in SYSTEM.actions.items():
        yield Action(kind, {"enemy": "bob", "anyone": "bob", "ally": "cid"}.get(spec.target))


def detailed_actions():
    tables = SYSTEM.tables
    for name in tables.weapons:
        yield from (
            Action("attack", "bob", {"weapon": name}),
            Action("draw", args={"weapon": name}),
        )
    for name in tables.items:
        yield Action("fetch", args={"item": name})
        yield Action("use_item", args={"item": name, "of": "cid"})
    yield from (Action("cast", "bob", {"spell": name}) for name in tables.spells)
    for kind in ("attack", "full_attack", "charge", "grapple", "damage"):
        yield from (Action(kind, "bob", {"harm": harm}) for harm in ("lethal", "nonlethal"))
    for kind in ("move", "withdraw", "drag"):
        yield from (Action(kind, args=args) for args in ({"square": "C4"}, TOWARDS))
    yield Action("fetch", args={"item": "composante"})
    yield Action("pin", "bob", {"gag": "yes"})
    yield Action("takedown", "bob", {"stance": "standing"})
    yield Action("first_aid", args={"of": "cid"})
    yield Action("grapple", args={"pick": "weakest"})
    yield Action("disarm", "bob", fallback=(Action("damage", "bob"),))


def test_a_described_action_is_read_back_as_itself():
    fight = Arena(cid={"side": "A"}, dan={})
    describe = Narrator(SYSTEM, fight.state).describe
    actions = [*plain_actions(), *detailed_actions()]
    read = {describe([each]): fight.read("ana", describe([each])).actions for each in actions}
    assert read == {describe([each]): (each,) for each in actions}


@pytest.mark.parametrize("option", SYSTEM.wording.tables["words"]["option"])
def test_each_option_of_the_advice_is_a_tag(option):
    tag = SYSTEM.wording.word("option", option).partition("»")[0].strip("«\u00a0")
    kind = {"takedown_standing": "takedown", "component": "fetch"}.get(option, option)
    assert [each.kind for each in Arena().hold().read("ana", tag).actions] == [kind]


def test_an_option_without_a_target_is_for_the_one_held():
    assert Arena(cid={}).hold("ana", "cid").read("ana", "dégâts").actions[0].target == "cid"


def test_a_typed_sheet_is_imported():
    typed = """[b]Nom :[/b] Sœur Maëlle
    Classe : moine
    Niveau : 6
    Taille : M
    FOR 15 (+2), DEX 16 (+3), CON 12 (+1), INT 10, SAG 14 (+2), CHA 8 (-1)
    PV : 31/38
    CA : 17, contact 16, pris au dépourvu 14
    BBA : +4
    Vitesse : 15 m
    Vigueur : +6
    Évasion +11
    Dégâts à mains nues : 1d8
    Dons : Esquive, Science de la lutte, Attaques réflexes
    Équipement : bâton, dague, corde
    Objets magiques : potion de soins légers"""
    found = read_sheet(typed, SHEET)
    assert not found.problems
    assert enlisting.read_sheet(SYSTEM, found.values).model_dump(exclude_defaults=True) == {
        "wounds": 31,
        "hp": 38,
        "bab": 4,
        "level": 6,
        "abilities": {"For": 15, "Dex": 16, "Con": 12, "Sag": 14, "Cha": 8},
        "ac": 17,
        "touch_ac": 16,
        "speed": 15,
        "escape_artist": 11,
        "fortitude": 6,
        "monk": True,
        "unarmed": "1d8",
        "feats": ("science de la lutte", "attaques réflexes"),
        "weapons": ("bâton", "dague"),
        "items": ("potion de soins",),
    }


@pytest.mark.parametrize("written", ["+6/+1", "+6 / +1", "+6"])
def test_a_base_attack_bonus_is_the_first_of_its_series(written):
    typed = f"FOR 18 DEX 13\nPV 48\nCA 15\nBBA : {written}"
    assert read_sheet(typed, SHEET).values["bab"] == 6


@pytest.mark.parametrize(
    ("tag", "kinds"),
    [
        ("attaque x2 + saisie", ["attack", "attack", "grapple"]),
        ("attaque, dégâts non létaux", ["attack"]),
        ("test de lutte pour immobiliser", ["pin"]),
        ("test de lutte pour me libérer", ["escape"]),
    ],
)
def test_a_tag_uses_as_many_attacks_as_it_says(tag, kinds):
    assert [each.kind for each in Arena().hold().read("ana", tag).actions] == kinds
