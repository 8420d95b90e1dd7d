"""Whole fight files."""

import tomllib
from pathlib import Path

from greffier.fightfile import FightFile, load_fight_file
from greffier.offline import play
from greffier.reply.dialect import Dialect
from tests.resolver.systems.lutte.arena import BOOK, SYSTEM

ROOT = Path(__file__).parents[4]


def test_the_golden_fight_follows_its_hand_calculation():
    played = list(play(BOOK, load_fight_file(ROOT / "fixtures/fights/lutte.toml"), Dialect()))
    rounds = [each.report() for each in played]
    assert all(die.entered for each in played for die in each.outcome.dice)
    assert rounds[0]["order"] == ["Brann", "Ysolde", "Bandit", "Ogre"]
    wounds = [[each["wounds"] for each in report["fighters"].values()] for report in rounds]
    assert wounds == [[31, 14, 18, 6], [31, 14, 18, -1], [31, 14, 13, -2], [31, 14, 13, -2]]
    ogres = [each.outcome.state.fighters["ogre"].body for each in played]
    assert [(body.nonlethal, body.pinned_by, body.weapon) for body in ogres] == [
        (5, None, "massue"),
        (5, "brann", None),
        (11, None, None),
        (15, None, None),
    ]
    assert "3 m plus loin" in rounds[2]["reply"]
    assert [report["ended"] for report in rounds] == [False, False, False, True]


def test_the_demo_is_understood_and_ends_in_its_last_round():
    file = FightFile(**tomllib.loads(SYSTEM.text("demo.toml")))
    played = list(play(BOOK, file, Dialect()))
    kinds = {event.kind for each in played for event in each.outcome.events}
    assert (len(played), played[-1].outcome.state.ended) == (len(file.rounds), True)
    assert {"grab.enters", "pin.won", "disarm.won", "throw.won", "takedown.won"} <= kinds
    assert kinds.isdisjoint({"absent", "cut"})


def test_the_commented_example_states_the_default_options():
    state = load_fight_file(ROOT / "config/fights/lutte.toml").state(SYSTEM)
    assert state.options == SYSTEM.options_model()
