"""The three schemes, ties, surprise and the second shot."""

import pytest

from tests.resolver.systems.cthulhu.cellar import Fight, ada, bob, cyd, fighter

MISSES = {"hit": [100, 100]}


def test_the_order_is_by_dex_and_takes_no_die():
    fight = Fight(cyd(), bob(), ada()).play()
    assert (fight.outcome.actors, fight.outcome.dice) == (["ada", "bob", "cyd"], [])


def test_a_tie_goes_to_the_lower_d100_for_the_whole_fight():
    fight = Fight(ada(), fighter("Bob", "B", 15), dice={"ada": {"tie": 60}, "bob": {"tie": 59}})
    assert (fight.play().outcome.actors, fight.outcome.dice) == (["bob", "ada"], [])


def test_surprise_halves_dex_for_one_round_and_a_gun_is_not_ready():
    fight = Fight(ada(surprised=True, weapons=["pistolet 45"]), bob(), cyd())
    lines = {"ada": "tir Bob", "bob": "attaque Ada", "cyd": "attaque Ada"}
    assert fight.play(dict.fromkeys(lines, MISSES), **lines).rolled("hit") == ["bob", "cyd", "ada"]
    assert fight.play().outcome.actors == ["ada", "bob", "cyd"]


def test_by_option_surprise_costs_the_round():
    fight = Fight(ada(surprised=True), bob(), surprise="lost_turn").play(ada="attaque Bob")
    assert (fight.told("surprised"), fight.rolled("hit")) == (True, [])


def test_the_slowest_adds_a_d6_next_round_and_it_does_not_add_up():
    fight = Fight(ada(), bob(), cyd(), initiative="slowest")
    assert not fight.play().rolled("initiative")
    assert fight.play({"cyd": {"initiative": 2}}).outcome.actors == ["ada", "bob", "cyd"]
    assert fight.play({"cyd": {"initiative": 2}}).outcome.actors == ["ada", "bob", "cyd"]
    assert fight.play({"cyd": {"initiative": 4}}).outcome.actors == ["ada", "cyd", "bob"]
    assert fight.play({"bob": {"initiative": 4}}).outcome.actors == ["bob", "ada", "cyd"]


def test_with_dice_guns_add_a_d10_others_a_d6_and_guns_no_longer_go_first():
    fight = Fight(ada(), bob(weapons=["revolver 38"]), cyd(weapons=["pierre"]), initiative="dice")
    lines = {"ada": "attaque Cyd", "bob": "tir Ada", "cyd": "lance une pierre sur Ada"}
    faces = {"ada": 1, "bob": 2, "cyd": 6}
    fight.play({name: MISSES | {"initiative": face} for name, face in faces.items()}, **lines)
    sides = {die.roller: die.sides for die in fight.outcome.dice if die.purpose == "initiative"}
    assert sides == {"ada": 6, "bob": 10, "cyd": 6}
    assert fight.rolled("hit") == ["ada", "cyd", "bob"]
    assert len(fight.play().rolled("initiative")) == 3


@pytest.mark.parametrize(
    ("allowed", "order"), [(True, ["bob", "ada", "cyd", "ada"]), (False, ["ada", "bob", "cyd"])]
)
def test_a_second_shot_halves_initiative_and_comes_at_the_end(allowed, order):
    # Ada 15 + 10 = 25, halved to 12; Bob 12 + 1 = 13; Cyd 9 + 2 = 11.
    fight = Fight(
        ada(weapons=["pistolet 45"]), bob(), cyd(), initiative="dice", second_shot=allowed
    )
    lines = {"ada": "tir 2 balles Bob", "bob": "attaque Ada", "cyd": "attaque Ada"}
    assert fight.problems("ada", lines["ada"]) == ([] if allowed else ["rate"])
    faces = {"ada": 10, "bob": 1, "cyd": 2}
    fight.play({name: MISSES | {"initiative": face} for name, face in faces.items()}, **lines)
    assert fight.rolled("hit") == order


def test_by_dex_a_second_shot_also_gives_up_firing_first():
    fight = Fight(ada(weapons=["fusil de chasse"]), bob(), second_shot=True)
    fight.play({"ada": MISSES, "bob": MISSES}, ada="tir 2 cartouches Bob", bob="attaque Ada")
    assert fight.rolled("hit") == ["bob", "ada", "ada"]
