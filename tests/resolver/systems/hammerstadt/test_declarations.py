"""A declaration is played to the letter: it may be cut, but nothing is added to it."""

import pytest

from resolver import Action, rounds
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.rulings import AddEffect
from tests.resolver.systems.hammerstadt.bout import SWORD, SYSTEM, Bout, actions, faces, table

HIT = {"hit": 1, "damage": 4}
ARCHER = {"weapons": ["arc", SWORD]}
NEEDS_MORE = [
    ("attack", {"at": "A1"}, {"at": "D1"}, "too_far", 6),
    ("swift_attack", {"at": "A1", "A": 2}, {"at": "D1"}, "too_far", 6),
    ("shoot", {"weapons": [SWORD, "arbalète"]}, {}, "not_drawn", 5),
    ("shoot", {**ARCHER, "at": "A1"}, {"at": "B1"}, "in_melee", 6),
    ("shoot", {**ARCHER, "at": "A1"}, {"at": "Z1"}, "too_far", 10),
]


def whys(bout, plan):
    return [n.facts["why"] for n in SYSTEM.problems(bout.state, bout.ada, actions(plan, "bob"))]


@pytest.mark.parametrize(("plan", "ada", "bob", "why"), [case[:4] for case in NEEDS_MORE])
def test_an_action_that_needs_another_first_is_a_question_and_then_does_nothing(
    plan, ada, bob, why
):
    bout = Bout(ada, bob)
    assert whys(bout, plan) == [why]
    start = bout.ada.at
    bout.play(plan, ada=HIT)
    assert (bout.last.dice, bout.ada.at) == ([], start)
    assert "ne peut pas" in bout.story


@pytest.mark.parametrize(("plan", "ada", "bob", "wounds"), [(*c[:3], c[4]) for c in NEEDS_MORE])
def test_spare_time_supplies_the_missing_action_by_option(plan, ada, bob, wounds):
    assert Bout(ada, bob, spare_time=True).play(plan, ada=HIT).bob.wounds == wounds


@pytest.mark.parametrize(("options", "shots"), [({}, [1, 0, 0]), ({"spare_time": True}, [1, 1, 1])])
def test_a_bow_is_not_reloaded_unasked(options, shots):
    bout = Bout(ARCHER, **options)
    assert [bout.play("shoot", ada={"hit": 99}).rolled("ada", "hit") for _ in shots] == shots


def test_rapid_reload_makes_a_bow_ready_for_free():
    bout = Bout({**ARCHER, "skills": ["rechargement rapide"]}).play("shoot", ada=HIT)
    assert bout.play("aim shoot", ada=HIT).bob.wounds == 2


def test_whoever_disengages_is_out_of_reach_of_a_plain_attack():
    bout = Bout({"at": "F6"}, {"at": "G6"}).play("disengage", "attack", bob=HIT)
    assert (bout.ada.wounds, bout.bob.at.name) == (10, "G6")


def test_a_blow_out_of_reach_does_not_go_to_a_nearer_enemy():
    bout = Bout({"at": "A1"}, {"at": "F1"}, others=[table("Cid", 10, {"at": "B1"})])
    assert bout.play("attack", ada=HIT).last.dice == []


def test_naming_a_weapon_at_the_belt_draws_it():
    bout = Bout({"weapons": [SWORD, "dague"]}).play("attack:weapon=dague", ada=HIT)
    assert bout.bob.wounds == 9


@pytest.mark.parametrize(
    ("effect", "plan"), [("numb_arm", "attack"), ("half_turn", "defensive_stance")]
)
def test_an_impossible_action_does_not_become_a_parry(effect, plan):
    ruled = [AddEffect(fighter="ada", effect=effect)]
    bout = Bout().play(plan, "attack", ruled, ada={"parry": 1}, bob=HIT)
    assert (bout.ada.wounds, bout.bob.wounds) == (6, 10)


@pytest.mark.parametrize(
    "order",
    [
        Order((Action("attack", args={"pick": "nearest"}),)),
        Order((Action("attack", "bob"),), standing=True),
    ],
)
def test_a_standing_order_or_one_that_leaves_the_target_open_closes_in(order):
    bout = Bout({"at": "A1"}, {"at": "D1"})
    orders = {"ada": order, "bob": Order((Action("wait"),))}
    rounds.play_in_place(SYSTEM, bout.state, orders, "", faces=faces({"ada": HIT}))
    assert (bout.ada.at.name, bout.bob.wounds) == ("C1", 6)


def test_a_standing_order_to_shoot_reloads():
    bout = Bout(ARCHER)
    orders = {"ada": Order((Action("shoot", "bob"),), standing=True)}
    for given in (orders, {}):
        given["bob"] = Order((Action("wait"),))
        rounds.play_in_place(SYSTEM, bout.state, given, "", faces=faces({"ada": HIT}))
    assert bout.bob.wounds == 2


def test_a_change_of_target_is_told_without_an_ambiguous_pronoun():
    bout = Bout({"player": "a"}, others=[table("Cid", 10, {"side": "Bob"})])
    bout.bob.out = "dead"
    story = bout.play("attack", ada=HIT).story
    assert "doit changer ses plans : Bob n’est plus dans le combat. Ada " in story


def test_two_deeds_of_a_turn_make_one_sentence():
    story = Bout().play("aim attack", ada={"hit": 99}).passages[0].story
    assert (story.count(", puis "), story.count(".")) == (1, 1)


def test_nothing_follows_the_blow_that_ends_the_fight():
    bout = Bout(stop_at="first_blood").play("attack parry", ada=HIT)
    assert (bout.state.ended, bout.ada.body.guard_until) == (True, 0)


def test_each_effect_that_a_free_action_can_lay_has_its_sentence():
    assert [
        each for each in SYSTEM.effects if f"words.undergoes.{each}" not in SYSTEM.wording
    ] == []


def test_a_question_says_what_to_declare_first():
    bout = Bout(ARCHER).play("shoot", ada={"hit": 99})
    (note,) = SYSTEM.problems(bout.state, bout.ada, actions("shoot", "bob"))
    assert "un rechargement" in Narrator(SYSTEM, bout.state).note("problem", bout.ada, note)
