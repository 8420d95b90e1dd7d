"""Rolling to hit, impales, the damage bonus, parries, dodges and holds."""

import pytest

from resolver import expression
from resolver.enlisting import read_sheet
from resolver.rulings import AddEffect, Modifier
from resolver.systems.cthulhu.blows import damage_bonus
from tests.resolver.systems.cthulhu.cellar import SABRE, SYSTEM, Fight, ada, bob, cyd, fighter, hit

KNIFE = [{"name": "couteau de combat", "skill": 50}]


@pytest.mark.parametrize(("con", "size", "points"), [(12, 12, 12), (13, 10, 12), (7, 8, 8)])
def test_hit_points_are_the_mean_of_con_and_size_rounded_up(con, size, points):
    assert Fight(ada(profile={"CON": con, "TAI": size}), bob())["ada"].wounds == points


@pytest.mark.parametrize(("face", "left"), [(50, 9), (51, 12)])
def test_a_blow_hits_on_the_skill_or_less(face, left):
    fight = Fight(ada(), bob()).play({"ada": {"hit": face, "damage": 3}}, ada="attaque Bob")
    assert fight["bob"].wounds == left


@pytest.mark.parametrize(
    ("weapon", "chance", "sides", "flat"),
    [
        ("poing", 50, 3, 0),
        ("coup de pied", 25, 6, 0),
        ("coup de tête", 10, 4, 0),
        ("petit couteau", 25, 4, 0),
        ("couteau de combat", 25, 4, 2),
        ("matraque", 25, 6, 0),
        ("gourdin", 25, 8, 0),
        ("hache", 20, 8, 2),
        ("sabre", 15, 8, 1),
    ],
)
def test_each_melee_weapon_has_its_base_chance_and_damage(weapon, chance, sides, flat):
    fight = Fight(ada(weapons=[weapon]), bob())
    fight.play({"ada": {"hit": 10, "damage": 1}}, ada=f"attaque ({weapon}) Bob")
    assert fight.chances("hit") == [chance]
    assert [die.sides for die in fight.outcome.dice if die.purpose == "damage"] == [sides]
    assert fight["bob"].wounds == 11 - flat


@pytest.mark.parametrize(
    ("armour", "left"), [({"all": 2}, 9), ({"chest": 9}, 12), ({"head": 3}, 7)]
)
def test_armour_subtracts_and_without_locations_it_is_the_chest_s(armour, left):
    assert hit(Fight(ada(weapons=SABRE), bob(armour=armour)), 5)["bob"].wounds == left


@pytest.mark.parametrize(
    ("scores", "dice"),
    [
        ((2, 12), [-6]),
        ((13, 16), [-4]),
        ((17, 24), []),
        ((25, 32), [4]),
        ((33, 40), [6]),
        ((41, 56), [6, 6]),
        ((57, 72), [6, 6, 6]),
        ((73, 88), [6, 6, 6, 6]),
    ],
)
def test_the_damage_bonus_goes_by_strength_and_size(scores, dice):
    for score in scores:
        sheet = read_sheet(SYSTEM, ada(profile={"FOR": score - 1, "TAI": 1}))
        bonus = damage_bonus(SYSTEM.tables, sheet)
        assert [sides for text in bonus for sides in expression(text).dice] == dice


def test_a_negative_bonus_never_heals():
    fight = Fight(ada(profile={"FOR": 4, "TAI": 8}), bob(wounds=10))
    fight.play({"ada": {"hit": 20, "damage": 1, "bonus": 6}}, ada="attaque Bob")
    assert fight["bob"].wounds == 10


@pytest.mark.parametrize(("face", "damage"), [(10, 1 + 2 + 2 + 2 + 3), (11, 1 + 2 + 3)])
def test_a_fifth_of_the_skill_impales_for_two_weapon_rolls_and_one_bonus(face, damage):
    fight = Fight(ada(weapons=KNIFE, profile={"FOR": 13}), bob(profile={"PV": 30}))
    fight.play({"ada": {"hit": face, "damage": [1, 2], "bonus": 3}}, ada="attaque Bob")
    assert fight["bob"].wounds == 30 - damage


def test_a_blunt_or_cutting_weapon_does_not_impale():
    fight = Fight(ada(weapons=SABRE), bob()).play(
        {"ada": {"hit": 1, "damage": 2}}, ada="attaque Bob"
    )
    assert fight["bob"].wounds == 10


def test_an_impaling_weapon_sticks_until_a_skill_roll_frees_it():
    fight = Fight(ada(weapons=KNIFE), bob(profile={"PV": 30}))
    fight.play({"ada": {"hit": 5, "damage": [1, 1]}}, ada="attaque Bob")
    assert fight.problems("ada", "attaque Bob avec son couteau") == ["stuck"]
    assert fight.play({"ada": {"pull": 51}}, ada="retire son couteau").told("still_stuck")
    assert fight.play({"ada": {"pull": 50}}, ada="attaque Bob avec son couteau").told("pulled")
    assert not fight.rolled("hit")
    assert fight.problems("ada", "attaque Bob avec son couteau") == []


@pytest.mark.parametrize(
    ("parry", "damage", "left", "broken"),
    [(40, 9, 12, ()), (40, 11, 10, ("petit couteau",)), (41, 4, 8, ())],
)
def test_a_parrying_weapon_absorbs_its_points_then_breaks(parry, damage, left, broken):
    fight = Fight(ada(weapons=SABRE), bob(weapons=[{"name": "petit couteau", "skill": 40}]))
    dice = {"ada": {"hit": 20, "damage": damage}, "bob": {"parry": parry}}
    fight.play(dice, ada="attaque Bob", bob="parade Ada")
    assert (fight["bob"].wounds, SYSTEM.sheet_after(fight["bob"]).broken) == (left, broken)


def test_a_parry_serves_once_a_round_and_only_against_the_named_foe():
    twice = [{"name": "griffes", "attacks": 2}]
    fight = Fight(ada(weapons=SABRE), bob(weapons=twice), cyd(weapons=twice))
    blows = {"hit": [1, 1], "damage": [1, 1]}
    dice = {"bob": blows, "cyd": blows, "ada": {"parry": 1}}
    fight.play(dice, ada="parade Cyd", bob="attaque Ada", cyd="attaque Ada")
    assert [die.label for die in fight.outcome.dice if die.purpose == "parry"] == ["ada/parade/cyd"]
    assert fight["ada"].wounds == 9


@pytest.mark.parametrize(("choices", "parries"), [({}, ["bob"]), ({"defence": "none"}, [])])
def test_a_fighter_parries_the_foe_they_attack_unless_told_not_to(choices, parries):
    fight = Fight(ada(weapons=SABRE), bob(weapons=SABRE, choices=choices))
    fight.play(
        {"ada": {"hit": 1, "damage": 1}, "bob": {"hit": 99}}, ada="attaque Bob", bob="attaque Ada"
    )
    assert fight.rolled("parry") == parries


@pytest.mark.parametrize(("weapons", "parries"), [([], ["bob"]), (SABRE, [])])
def test_bare_hands_parry_only_bare_hands(weapons, parries):
    fight = Fight(ada(weapons=weapons), bob())
    fight.play({"ada": {"hit": 1, "damage": 1}}, ada="attaque Bob", bob="parade Ada")
    assert fight.rolled("parry") == parries


@pytest.mark.parametrize(("face", "left"), [(24, 12), (25, 9)])
def test_dodge_starts_at_twice_dex_and_holds_before_the_dodger_s_turn(face, left):
    dice = {"ada": {"hit": 1, "damage": 3}, "bob": {"dodge": face, "parry": 99}}
    assert Fight(ada(), bob()).play(dice, ada="attaque Bob", bob="esquive")["bob"].wounds == left


def test_a_dodger_may_parry_but_not_attack():
    fight = Fight(ada(), bob())
    assert fight.problems("bob", "esquive + parade Ada") == []
    assert fight.problems("bob", "esquive + attaque Ada") == ["no_deed"]
    dice = {"ada": {"hit": 1}, "bob": {"dodge": 99, "parry": 50}}
    fight.play(dice, ada="attaque Bob", bob="esquive + parade Ada + attaque Ada")
    assert (fight["bob"].wounds, fight.rolled("hit"), fight.told("cut")) == (12, ["ada"], True)


def test_a_dodge_does_not_outlast_its_round():
    fight = Fight(ada(), bob()).play(bob="esquive")
    assert not hit(fight, 1).rolled("dodge")


def test_the_gm_s_modifier_reaches_the_test_it_names():
    rulings = [Modifier(fighter="ada", value=-20, test="melee"), Modifier(fighter="bob", value=6)]
    dice = {"ada": {"hit": 1}, "bob": {"dodge": 1}}
    fight = Fight(ada(), bob()).play(dice, rulings, ada="attaque Bob", bob="esquive")
    assert (fight.chances("hit"), fight.chances("dodge")) == ([30], [30])


def test_a_held_fighter_can_only_struggle_strength_against_strength():
    fight = Fight(ada(profile={"FOR": 15}), bob())
    fight.play({"ada": {"grapple": 25}, "bob": {"escape": 36}}, ada="lutte Bob", bob="attaque Ada")
    assert (fight.chances("escape"), fight.rolled("hit"), fight["bob"].has("held")) == (
        [35],
        [],
        True,
    )
    fight.play({"bob": {"escape": 35}}, ada="lutte Bob", bob="se libère")
    assert (fight.rolled("grapple"), fight["bob"].has("held")) == ([], False)


def test_another_deed_ends_a_hold():
    fight = Fight(ada(), bob()).play({"ada": {"grapple": 1}}, ada="lutte Bob")
    assert not fight.play(ada="esquive")["bob"].has("held")


@pytest.mark.parametrize(
    ("line", "struck"), [("attaque Bob", ["ada", "dan"]), ("attaque Bob sinon esquive", ["ada"])]
)
def test_a_target_who_fell_gives_way_to_the_fallback_or_the_next_enemy(line, struck):
    fight = Fight(ada(weapons=SABRE), fighter("Dan", "A", 13), bob(), cyd())
    dice = {"ada": {"hit": 20, "damage": 11}, "dan": {"hit": 20, "damage": 2}}
    fight.play(dice, ada="attaque Bob", dan=line)
    assert fight.rolled("hit") == struck
    assert (fight["bob"].wounds, fight["cyd"].wounds) == (1, 12 - 2 * ("dan" in struck))


def test_a_standing_order_does_not_finish_off_the_unconscious():
    fight = Fight(ada(weapons=SABRE), bob(), cyd())
    fight.play({"ada": {"hit": 20, "damage": 11}}, ada="attaque Bob jusqu’à sa mort")
    assert fight.told("standing_ended")
    assert hit(fight, 1)["bob"].wounds == 0


def test_a_weapon_just_taken_up_is_the_one_that_strikes():
    fight = Fight(ada(weapons=["sabre", "hache"]), bob())
    assert fight.play(ada="dégaine sa hache + attaque Bob").chances("hit") == [20]


@pytest.mark.parametrize(("part", "chance"), [("Melee", 60), ("all", 60), ("dodge", 50)])
def test_a_lasting_modifier_applies_to_the_test_that_it_names(part, chance):
    ruled = [AddEffect(fighter="ada", effect="modifier", value=10, part=part)]
    assert Fight(ada(), bob()).play(rulings=ruled, ada="attaque Bob").chances("hit") == [chance]
