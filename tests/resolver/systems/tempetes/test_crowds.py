"""Outnumbering."""

import pytest

from tests.resolver.systems.tempetes.deck import Deck, monsters, sailor

CLAW = [{"name": "griffes", "damage": "1"}]


def beset(count, anne=None, others=(), height=170, **options):
    pack = monsters(count, height=height, weapons=CLAW)
    return Deck(anne, False, [*others, pack], {"anne": {"initiative": 20}}, **options)


@pytest.mark.parametrize(
    ("height", "most"), [(99, 8), (100, 6), (200, 6), (201, 3), (400, 3), (401, 2)]
)
def test_size_limits_the_attackers_and_the_rest_wait(height, most):
    assert beset(10, height=height).play().lost("anne") == most


def test_mixed_sizes_share_the_ring():
    giant = {**sailor("Géant", "B", height=500, weapons=CLAW), "player": None}
    assert beset(10, others=[giant]).play().lost("anne") == 1 + 3


@pytest.mark.parametrize(("count", "lost"), [(4, 0), (5, 1), (6, 2)])
def test_attackers_after_the_fourth_pass_the_armour(count, lost):
    assert beset(count, {"armour": 5}).play().lost("anne") == lost


def test_one_parry_keeps_the_armour_against_them_all():
    deck = Deck({"armour": 6}, False, [monsters(6)]).play("parade")
    assert (deck.lost("anne"), deck.rolled("anne", "parry")) == (6 * 2, [4])


@pytest.mark.parametrize(
    "line", ["déplacement", "projette le plus proche", "ouvre son sac", "saut", "quitte le combat"]
)
def test_the_overwhelmed_lose_their_mobility(line):
    anne = {"bag": {"poison": 1}}
    assert beset(4, anne).play().problems(line) == []
    assert beset(5, anne).play().problems(line) == ["overwhelmed"]


def test_none_of_it_applies_in_a_cramped_place():
    assert beset(10, cramped=True).play().lost("anne") == 10
    deck = beset(10, {"armour": 1}, [sailor("Carl", "A", armour=1)], cramped=True).play(
        carl="attend"
    )
    assert (deck.lost("anne"), deck.problems("déplacement")) == (0, [])
    assert deck.rolled("rat-1", "first_target") == []


def test_monsters_are_shared_out_from_a_random_character_lap_after_lap():
    dice = {"rat-1": {"first_target": 2}, "carl": {"share": [2, 6]}, "anne": {"share": [1, 5]}}
    deck = beset(9, others=[sailor("Carl", "A")]).play(carl="attend", dice=dice)
    assert (deck.lost("carl"), deck.lost("anne")) == (2 + 4, 1 + 2)


@pytest.mark.parametrize(("height", "sides"), [(50, 8), (170, 6), (300, 3), (500, 2)])
def test_the_sharing_die_follows_the_size_of_the_monsters(height, sides):
    deck = beset(2, others=[sailor("Carl", "A")], height=height)
    assert deck.play(dice={"rat-1": {"first_target": 1}}).rolled("anne", "share") == [sides]


def test_a_summon_takes_its_share_like_a_character():
    deck = beset(3, {"spells": ["grande ourse"], "cast_before": ["grande ourse"]})
    deck.play(dice={"rat-1": {"first_target": 2}, "grande-ourse": {"share": 2}})
    assert deck.lost("anne") == 1


def test_a_waiting_monster_takes_a_place_that_is_freed():
    deck = Deck(
        None, False, [monsters(3, height=500, PV=10, weapons=CLAW)], {"anne": {"initiative": 20}}
    )
    assert deck.play().play("attaque Rat 1").lost("anne") == 2 + 2


def test_npcs_who_cannot_hurt_each_other_break_off():
    armoured = {"player": None, "armour": 10}
    assert Deck(armoured, armoured).play(None, None).state.ended
