"""Tags, prose and sheets."""

import json
import tomllib
from pathlib import Path

import pytest

from greffier.cli.parse import BatchPost, verdict
from parser.sheets import read_sheet
from resolver import Action
from resolver.enlisting import read_sheet as vetted
from resolver.narration import Narrator
from tests.resolver.systems.tempetes.deck import BOOK, SYSTEM, Deck, sailor

POSTS = Path(__file__).parents[4] / "fixtures/posts/tempetes.jsonl"
ANNE = {"secret_moves": ["Ressac"], "spells": [{"name": "Grain blanc", "damage": "4"}]}
TARGETS = {"enemy": "bart", "anyone": "bart", "ally": "carl", None: None}
SAMPLES = {
    "weapon": ["poings", "arme improvisée", "sabre", "arc", "canon", "couteaux de lancer"],
    "secret_move": ["Ressac"],
    "haste": ["yes"],
    "spell": ["Grain blanc", "boule de feu", "éclair", "sommeil"],
    "item": list(SYSTEM.tables.items),
    "skill": list(SYSTEM.tables.skills),
}


@pytest.mark.parametrize("kind", SYSTEM.actions)
def test_a_described_action_is_read_back(kind):
    deck, spec = Deck(ANNE, None, [sailor("Carl", "A")]), SYSTEM.actions[kind]
    for args in [{}, *({name: value} for name in spec.args for value in SAMPLES[name])]:
        actions = (Action(kind, TARGETS[spec.target], args), Action("parry"))
        line = Narrator(SYSTEM, deck.state).describe(actions)
        assert deck.order("anne", line).actions == actions, line


def test_the_labelled_posts_keep_their_score():
    right = 0
    for line in POSTS.read_text("utf-8").splitlines():
        label = json.loads(line)
        read = verdict(BatchPost(**label).read(BOOK.vocabulary))
        is_right = (read["actions"], read["ask"]) == (label["expect"], label["ask"])
        assert is_right or not read["sure"], label["id"]
        right += is_right
    assert right >= 57


def test_a_typed_sheet_becomes_a_fighter():
    text = """[b]Nom :[/b] Maëlle
Race : Siriaine
Classe : corsaire
Niveau 12
AP : 24 / NM : 19 / CI : 16
PV 38/44
Armure : 2
Bouclier : 30 %
Esquiver 50 %, Nager 60 %
Armes : sabre (1d10), pistolet
Bottes secrètes : Coup de tabac (1d6)
Potions de soin : 2"""
    reading = read_sheet(text, tomllib.loads(SYSTEM.text("sheet.toml")))
    sheet = vetted(SYSTEM, reading.values)
    assert (reading.name, list(reading.problems)) == ("Maëlle", [])
    assert (sheet.PV, sheet.wounds, sheet.level, sheet.AP, sheet.armour) == (44, 38, 12, 24, 2)
    assert (sheet.shield.chance, sheet.skills) == (30, {"esquiver": 50, "nager": 60})
    assert [(w.name, w.damage) for w in sheet.weapons] == [("sabre", "1d10"), ("pistolet", None)]
    assert (sheet.secret_moves[0].damage, sheet.belt) == ("1d6", {"potion de soin": 2})
