"""Shock, fainting, dying, low mortality and care."""

import pytest

from resolver.orders import Action, Consequence, FreeTerms
from resolver.rulings import AddEffect, SetWounds
from resolver.systems.cthulhu.rules import hit_points, is_awake
from tests.resolver.systems.cthulhu.cellar import SABRE, Fight, ada, bob, cyd, hit


def duel(**options):
    return Fight(ada(weapons=SABRE), bob(), cyd(skills={"medicine": 60}), **options)


def aid(fight, healing, face=30):
    return fight.play({"cyd": {"first_aid": face, "healing": healing}}, cyd="premiers soins Bob")


@pytest.mark.parametrize(
    ("options", "damage", "tested"),
    [
        ({}, 5, False),
        ({}, 6, True),
        ({"shock": False}, 6, False),
        ({"low_mortality": True}, 6, False),
        ({"low_mortality": True, "shock": False}, 7, True),
    ],
)
def test_shock_takes_half_the_points_left_or_more_than_half_under_low_mortality(
    options, damage, tested
):
    assert hit(duel(**options), damage).chances("shock") == [60] * tested


def test_shock_is_measured_on_the_points_left_before_the_blow():
    assert hit(hit(duel(), 4), 4).rolled("shock") == ["bob"]


@pytest.mark.parametrize(("face", "awake"), [(60, True), (61, False)])
def test_a_failed_shock_roll_is_unconscious_until_first_aid(face, awake):
    fight = hit(duel(), 6, shock=face).play().play()
    assert is_awake(fight["bob"]) is awake
    assert is_awake(aid(fight, 1)["bob"])


def test_by_option_shock_wears_off():
    fight = hit(duel(shock_rounds=2), 6, shock=99)
    assert not is_awake(fight["bob"])
    assert is_awake(fight.play()["bob"])


@pytest.mark.parametrize(("damage", "awake"), [(9, True), (10, False), (11, False)])
def test_one_or_two_points_left_is_unconscious(damage, awake):
    fight = hit(duel(), damage).play().play()
    assert (is_awake(fight["bob"]), fight["bob"].out) == (awake, None)


def test_one_who_falls_before_their_turn_does_not_act():
    fight = duel().play({"ada": {"hit": 20, "damage": 10}}, ada="attaque Bob", bob="attaque Ada")
    assert fight.rolled("hit") == ["ada"]


def test_zero_points_dies_at_the_end_of_the_following_round():
    fight = hit(duel(), 12)
    assert (fight["bob"].out, fight.outcome.criticals) == (
        None,
        [{"target": "bob", "effect": "dying"}],
    )
    assert fight.play()["bob"].out == "dead"


@pytest.mark.parametrize(("healing", "out"), [(3, None), (2, "dead")])
def test_first_aid_saves_the_dying_only_by_raising_them_above_zero(healing, out):
    assert aid(hit(duel(), 14), healing)["bob"].out == out


@pytest.mark.parametrize(("face", "out"), [(30, None), (31, "dead")])
def test_when_the_fight_ends_a_friend_has_one_try_on_the_dying(face, out):
    fight = Fight(ada(weapons=SABRE, wounds=3), bob(), cyd())
    dice = {"ada": {"hit": 20, "damage": 12}, "cyd": {"hit": 1, "damage": 1, "first_aid": face}}
    fight.play(dice, ada="attaque Bob", cyd="attaque Ada")
    assert (fight.state.ended, fight["bob"].out) == (True, out)


def test_first_aid_succeeds_once_a_wound_and_never_heals_more_than_it():
    fight = aid(hit(hit(duel(), 4), 1), 3, face=31)
    assert fight["bob"].wounds == 7
    assert aid(fight, 2)["bob"].wounds == 9
    assert aid(fight, 3)["bob"].wounds == 10
    assert fight.problems("cyd", "premiers soins Bob") == ["nothing_to_treat"]


@pytest.mark.parametrize(
    ("damage", "awake", "bleeds", "out"),
    [
        (11, True, False, None),
        (12, False, False, None),
        (23, False, True, None),
        (24, False, False, "dead"),
    ],
)
def test_low_mortality_faints_at_zero_bleeds_below_and_dies_at_minus_con(
    damage, awake, bleeds, out
):
    victim = hit(duel(low_mortality=True), damage)["bob"]
    assert (is_awake(victim), victim.has("bleeding"), victim.out) == (awake, bleeds, out)


def test_below_zero_twice_con_spares_one_round_s_point():
    fight = hit(duel(low_mortality=True), 22, bleed=24)
    assert hit_points(fight["bob"]) == -10
    assert hit_points(fight.play({"bob": {"bleed": 25}})["bob"]) == -11
    assert fight.play({"bob": {"bleed": 25}})["bob"].out == "dead"


@pytest.mark.parametrize(("line", "points"), [("premiers soins Bob", -4), ("médecine Bob", -5)])
def test_first_aid_or_medicine_stops_the_bleeding_below_zero(line, points):
    fight = hit(duel(low_mortality=True), 17)
    fight.play({"cyd": {"first_aid": 30, "medicine": 60, "healing": 1}}, cyd=line).play()
    assert (hit_points(fight["bob"]), fight.rolled("bleed")) == (points, [])


def test_medicine_is_no_substitute_for_first_aid_elsewhere():
    assert hit(duel(), 3).problems("cyd", "médecine Bob") == ["not_in_agony"]


@pytest.mark.parametrize(("player", "out"), [(None, "dead"), ("Bob", None)])
def test_sudden_death_is_for_npcs_only(player, out):
    fight = Fight(ada(weapons=SABRE), bob(player=player), cyd(), npc_sudden_death=True)
    assert hit(fight, 12)["bob"].out == out


@pytest.mark.parametrize(
    ("options", "damage", "out"),
    [
        ({"lethal": False}, 30, "knocked_out"),
        ({"stop_at": "first_blood"}, 1, "beaten"),
        ({"stop_at": "zero_wounds"}, 12, "beaten"),
    ],
)
def test_fights_that_do_not_kill_put_out_instead(options, damage, out):
    fight = hit(Fight(ada(weapons=SABRE), bob(), **options), damage)
    assert (fight["bob"].out, fight.state.ended, fight.outcome.criticals) == (out, True, [])


def test_a_free_action_tests_five_times_a_characteristic_and_wounds_like_a_blow():
    terms = FreeTerms(
        words="l’étagère", test="FOR", targets=("bob",), success=Consequence(damage="1d8")
    )
    dice = {"ada": {"free": 60, "free_damage": 6}, "bob": {"shock": 61}}
    fight = duel().play(dice, ada=[Action("free", terms=terms)])
    assert (fight["bob"].wounds, is_awake(fight["bob"])) == (6, False)


def test_the_gm_giving_points_back_wakes_and_saves():
    fight = hit(duel(locations=True), 13, 20).play(rulings=[SetWounds(fighter="bob", wounds=12)])
    assert (is_awake(fight["bob"]), fight.conditions("bob")) == (True, [])


def test_a_one_turn_stun_costs_one_turn_and_all_its_shots():
    fight = Fight(ada(weapons=["pistolet 22"]), bob())
    stun = AddEffect(fighter="ada", effect="stunned", turns=1)
    assert not fight.play(rulings=[stun], ada="tir 3 balles Bob").rolled("hit")
    assert len(fight.play({"ada": {"hit": [99] * 3}}, ada="tir 3 balles Bob").rolled("hit")) == 3


def test_a_hidden_fighter_s_state_gives_no_figure_away():
    victim = bob(player=None, hidden=True)
    fight = hit(Fight(ada(weapons=SABRE), victim, cyd(), locations=True, endurance=True), 15, 1)
    assert not any(letter.isdigit() for letter in "".join(fight.conditions("bob")) + fight.story)
