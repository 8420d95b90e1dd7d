"""Whole fights: the golden one, the demo, the example and NPC tactics."""

import tomllib
from pathlib import Path

import pytest

from greffier.fightfile import FightFile, load_fight_file
from greffier.offline import play
from greffier.reply.dialect import Dialect
from tests.resolver.systems.cthulhu.cellar import BOOK, SABRE, SYSTEM, Fight, ada, bob, cyd, hit

ROOT = Path(__file__).parents[4]
EVERY_OPTION = {
    "initiative": "dice",
    "second_shot": True,
    "locations": True,
    "low_mortality": True,
    "endurance": True,
    "head_doubles": "all_damage",
}


def test_the_golden_fight_follows_its_hand_calculation():
    file = load_fight_file(ROOT / "fixtures" / "fights" / "cthulhu.toml")
    played = list(play(BOOK, file, Dialect()))
    rounds = [each.report() for each in played]
    assert all(die.entered for each in played for die in each.outcome.dice)
    assert rounds[0]["order"] == ["Cultiste", "Odette", "Firmin", "Docker"]
    points = [[each["wounds"] for each in report["fighters"].values()] for report in rounds]
    assert points == [[12, 7, 8, 14], [12, 7, 0, 14], [12, 10, 0, 14]]
    assert [report["fighters"]["Cultiste"]["dead"] for report in rounds] == [False, False, True]
    assert [each["effect"] for each in rounds[1]["criticals"]] == ["severed", "dying"]
    assert [report["ended"] for report in rounds] == [False, False, True]


def test_the_demo_is_understood_and_ends_in_its_last_round():
    file = FightFile(**tomllib.loads(SYSTEM.text("demo.toml")))
    played = list(play(BOOK, file, Dialect()))
    kinds = {event.kind for each in played for event in each.outcome.events}
    assert (len(played), played[-1].outcome.state.ended) == (len(file.rounds), True)
    assert "care.other" in kinds
    assert kinds.isdisjoint({"absent", "cut"})


def test_the_commented_example_states_the_default_options():
    state = load_fight_file(ROOT / "config" / "fights" / "cthulhu.toml").state(SYSTEM)
    assert state.options == SYSTEM.options_model()


@pytest.mark.parametrize("options", [{}, EVERY_OPTION], ids=["plain", "optional"])
@pytest.mark.parametrize("creature", SYSTEM.bestiary)
def test_each_creature_fights_to_an_end(creature, options):
    sides = {"bestiary": creature, "side": "A"}, {"bestiary": "cultiste", "side": "B", "count": 2}
    fight = Fight(*sides, **options)
    while not fight.state.ended and fight.state.round < 60:
        fight.play()
    assert fight.state.ended


def test_an_npc_fires_as_fast_as_its_gun_allows_and_reloads():
    fight = Fight(ada(), bob(player=None, weapons=["revolver 38"]))
    shots = [len(fight.play({"bob": {"hit": [99, 99]}}).rolled("hit")) for _ in range(5)]
    assert shots == [2, 2, 2, 0, 2]


def test_a_medic_tends_the_dying_before_fighting():
    fight = hit(Fight(ada(weapons=SABRE), bob(), cyd(player=None, tactic="medic")), 12)
    assert fight.play({"cyd": {"first_aid": 30}})["bob"].out is None


def test_on_a_map_an_attack_includes_the_move_or_only_closes_in():
    fight = Fight(ada(at="A1"), bob(at="S1"))
    assert (fight.play(ada="attaque Bob").rolled("hit"), fight["ada"].at.name) == ([], "I1")
    assert (fight.play(ada="attaque Bob").rolled("hit"), fight["ada"].at.name) == ([], "Q1")
    assert (fight.play(ada="attaque Bob").rolled("hit"), fight["ada"].at.name) == (["ada"], "R1")
