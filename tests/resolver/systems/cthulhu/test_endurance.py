"""Endurance, knock-outs and doubled damage to the head. Bob has CON 12."""

import pytest

from resolver.rulings import AddEffect
from resolver.systems.cthulhu import endurance
from resolver.systems.cthulhu.rules import is_awake
from tests.resolver.systems.cthulhu.cellar import (
    CHEST,
    CLUB,
    HEAD,
    SABRE,
    SYSTEM,
    Fight,
    ada,
    bob,
    cyd,
    hit,
)


def brawl(weapons=CLUB, victim=None, **options):
    return Fight(ada(weapons=weapons), bob(**victim or {}), cyd(), endurance=True, **options)


def state(fight):
    return endurance.left(fight["bob"]), fight["bob"].wounds


def test_a_blunt_blow_takes_endurance_and_no_hit_points():
    assert state(hit(brawl(), 5)) == (7, 12)


def test_each_missing_hit_point_takes_one_of_endurance_without_a_test():
    fight = hit(brawl(SABRE, {"wounds": 11}), 3)
    assert (state(fight), fight.rolled("knock_out")) == ((8, 8), [])


def test_without_the_option_or_against_the_tireless_a_club_wounds():
    assert hit(Fight(ada(weapons=CLUB), bob()), 5)["bob"].wounds == 7
    assert hit(brawl(victim={"tireless": True}), 5)["bob"].wounds == 7


def test_the_first_blow_tests_the_starting_endurance_and_later_ones_what_is_left():
    fight = brawl()
    assert hit(fight, 5).chances("knock_out") == [60]
    assert hit(fight, 2).chances("knock_out") == [25]


def test_losing_half_at_once_tests_what_is_left():
    assert hit(brawl(), 6).chances("knock_out") == [30]


def test_a_knock_out_lasts_as_many_rounds_as_the_endurance_lost():
    fight = hit(hit(brawl(), 1), 2, knock_out=46)
    # Bob acts after Ada, so the round of the blow is the first of the three that he loses.
    acted = [
        bool(fight.play({"bob": {"hit": 99}}, bob="attaque Ada").rolled("hit")) for _ in range(3)
    ]
    assert acted == [False, False, True]


def test_losing_it_all_at_once_knocks_out_with_no_test_until_first_aid():
    fight = hit(brawl(), 12)
    assert (state(fight), fight.rolled("knock_out")) == ((0, 12), [])
    for _ in range(15):
        assert not is_awake(fight.play()["bob"])
    assert is_awake(fight.play({"cyd": {"first_aid": 30}}, cyd="premiers soins Bob")["bob"])


def test_the_blow_that_empties_endurance_does_not_spill_over():
    fight = hit(hit(brawl(), 5), 10)
    assert (state(fight), fight.chances("knock_out")) == ((0, 12), [0])


def test_at_zero_endurance_blunt_blows_take_hit_points():
    fight = hit(brawl(victim={"fatigue": 12}), 3)
    assert (state(fight), fight.rolled("knock_out")) == ((0, 9), [])


def test_fatigue_lasts_until_rest_and_blows_do_not():
    fight = hit(brawl(victim={"fatigue": 4}), 2)
    fight.play(rulings=[AddEffect(fighter="bob", effect="fatigue", value=3)])
    assert state(fight) == (3, 12)
    sheet = SYSTEM.sheet_after(fight["bob"])
    assert (sheet.fatigue, SYSTEM.rested(sheet, 1).fatigue) == (7, 0)


@pytest.mark.parametrize(
    ("doubles", "weapons", "location", "left"),
    [
        ("nothing", CLUB, HEAD, (10, 12)),
        ("endurance_only", CLUB, HEAD, (8, 12)),
        ("endurance_only", CLUB, CHEST, (10, 12)),
        ("endurance_only", SABRE, HEAD, (10, 10)),
        ("all_damage", CLUB, HEAD, (8, 12)),
        ("all_damage", SABRE, HEAD, (8, 8)),
    ],
)
def test_the_head_doubles_damage_after_armour(doubles, weapons, location, left):
    fight = brawl(weapons, {"armour": {"all": 1}}, head_doubles=doubles)
    assert state(hit(fight, 3, location)) == left
