"""Whole fight files."""

import tomllib
from pathlib import Path

from greffier.fightfile import FightFile, load_fight_file
from greffier.offline import play
from greffier.reply.dialect import Dialect
from tests.resolver.systems.arpenteurs.arena import BOOK, SYSTEM

ROOT = Path(__file__).parents[4]


def test_the_golden_fight_follows_its_hand_calculation():
    file = load_fight_file(ROOT / "fixtures" / "fights" / "arpenteurs.toml")
    played = list(play(BOOK, file, Dialect()))
    rounds = [each.report() for each in played]
    assert all(die.entered for each in played for die in each.outcome.dice)
    assert rounds[0]["order"] == ["Naïa", "Corvin", "Pillard", "Mercenaire"]
    health = [[each["wounds"] for each in report["fighters"].values()] for report in rounds]
    assert health == [[5, 6, 0, 6], [2, 6, 0, 5], [2, 6, 0, 0]]
    assert [name for name, each in rounds[2]["fighters"].items() if each["dead"]] == ["Mercenaire"]
    assert rounds[2]["criticals"] == [{"target": "Mercenaire", "level": "grave"}]
    assert [report["ended"] for report in rounds] == [False, False, True]


def test_the_demo_is_understood_and_ends_in_its_last_round():
    file = FightFile(**tomllib.loads(SYSTEM.text("demo.toml")))
    played = list(play(BOOK, file, Dialect()))
    kinds = {event.kind for each in played for event in each.outcome.events}
    assert (len(played), played[-1].outcome.state.ended) == (len(file.rounds), True)
    assert {"held.fires", "phase.delayed", "phase.psychic"} <= kinds
    assert kinds.isdisjoint({"absent", "cut"})


def test_the_commented_example_states_the_default_options():
    state = load_fight_file(ROOT / "config" / "fights" / "arpenteurs.toml").state(SYSTEM)
    assert state.options == SYSTEM.options_model()
