"""Hit locations, their points and their effects."""

import pytest

from resolver.enlisting import read_sheet
from resolver.systems.cthulhu import limbs
from tests.resolver.systems.cthulhu.cellar import (
    ABDOMEN,
    CHEST,
    HEAD,
    LEFT_ARM,
    RIGHT_ARM,
    RIGHT_LEG,
    SABRE,
    SYSTEM,
    Fight,
    ada,
    bob,
    cyd,
    hit,
)

THIRDS = [3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6]
QUARTERS = [2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5]
TABLE = {
    "right_leg": (range(1, 4), THIRDS),
    "left_leg": (range(4, 7), THIRDS),
    "abdomen": (range(7, 11), THIRDS),
    "chest": (range(11, 16), [3, 4, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8]),
    "right_arm": (range(16, 18), QUARTERS),
    "left_arm": (range(18, 20), QUARTERS),
    "head": ([20], THIRDS),
}


def duel(**victim):
    """Bob has 4 points in each leg, the abdomen and the head, 5 in the chest and 3 in each arm."""
    return Fight(ada(weapons=SABRE), bob(**victim), cyd(), locations=True)


def on_map(ally="Z9"):
    return Fight(ada(weapons=SABRE, at="A1"), bob(at="B1"), cyd(at=ally), locations=True)


@pytest.mark.parametrize("location", TABLE)
def test_the_d20_and_the_points_of_each_location_follow_the_table(location):
    faces, points = TABLE[location]
    assert {limbs.struck(SYSTEM.tables, face) for face in faces} == {location}
    sheets = [read_sheet(SYSTEM, bob(profile={"PV": total})) for total in range(7, 19)]
    assert [limbs.full(SYSTEM.tables, sheet, location) for sheet in sheets] == points


def test_located_damage_also_comes_off_the_total_after_that_location_s_armour():
    fight = hit(duel(armour={"legs": 1, "chest": 5}), 3, RIGHT_LEG)
    assert (fight["bob"].wounds, fight.conditions("bob")) == (10, ["jambe droite 2/4"])


def test_no_location_is_rolled_by_default_or_on_a_shapeless_creature():
    assert not hit(Fight(ada(weapons=SABRE), bob()), 3).rolled("location")
    assert not hit(duel(shapeless=True), 3).rolled("location")


@pytest.mark.parametrize(
    ("damage", "ally", "square"),
    [(2, "Z9", "F1"), (3, "Z9", "B1"), (3, "B2", "F1"), (4, "Z9", "C1")],
)
def test_a_leg_wound_halves_movement_then_needs_help_then_leaves_a_crawl(damage, ally, square):
    fight = hit(on_map(ally), damage, RIGHT_LEG).play(bob="mouvement en T1")
    assert fight["bob"].at.name == square


def test_an_unhurt_fighter_moves_eight_metres():
    assert on_map().play(bob="mouvement en T1")["bob"].at.name == "J1"


@pytest.mark.parametrize("location", [RIGHT_LEG, ABDOMEN])
def test_without_a_leg_or_an_abdomen_one_falls_and_fights_from_the_ground(location):
    fight = hit(duel(), 4, location)
    assert fight.problems("bob", "se relève") == ["grounded"]
    assert fight.problems("bob", "quitte le combat") == ["still"]
    fight.play({"bob": {"hit": 99}}, bob="attaque Ada")
    assert (fight["bob"].has("prone"), fight["bob"].wounds, fight.chances("hit")) == (True, 8, [50])


def test_a_chest_at_zero_falls_and_bleeds_a_point_a_round_until_first_aid():
    fight = hit(duel(), 5, CHEST)
    assert (fight["bob"].has("prone"), fight["bob"].wounds) == (True, 6)
    assert fight.play({"cyd": {"first_aid": 31}}, cyd="premiers soins Bob")["bob"].wounds == 5
    fight.play({"cyd": {"first_aid": 30, "healing": 1}}, cyd="premiers soins Bob")
    assert fight.play()["bob"].wounds == 6


@pytest.mark.parametrize(
    ("weapon", "left_handed", "arm", "chance"),
    [
        ("sabre", False, RIGHT_ARM, 22),
        ("sabre", False, LEFT_ARM, 45),
        ("sabre", True, LEFT_ARM, 22),
        ("hache", False, LEFT_ARM, 22),
    ],
)
def test_an_arm_wound_halves_the_skills_that_need_it_once(weapon, left_handed, arm, chance):
    fight = duel(weapons=[{"name": weapon, "skill": 45}], left_handed=left_handed)
    hit(hit(fight, 1, arm), 1, arm).play({"bob": {"hit": 99}}, bob="attaque Ada")
    assert fight.chances("hit") == [chance]


def test_an_arm_wound_halves_first_aid():
    fight = hit(duel(), 1, LEFT_ARM).play(bob="premiers soins")
    assert fight.chances("first_aid") == [15]


def test_an_arm_at_zero_drops_its_weapon_which_the_other_hand_can_pick_up():
    fight = hit(duel(weapons=["sabre"]), 3, RIGHT_ARM)
    assert fight.problems("bob", "attaque Ada avec son sabre") == ["ground"]
    assert fight.play(bob="ramasse son sabre")["bob"].body.gear[0].place == "left_arm"


def test_the_other_arm_at_zero_drops_nothing_but_bars_a_two_handed_weapon():
    fight = hit(duel(weapons=["hache"]), 3, LEFT_ARM)
    assert not fight.told("drops")
    assert fight.problems("bob", "attaque Ada avec sa hache") == ["no_limb"]


def test_a_head_at_zero_is_unconscious_until_it_is_healed():
    fight = hit(duel(), 4, HEAD)
    assert not SYSTEM.can_act(fight.state, fight["bob"])
    fight.play({"cyd": {"first_aid": 1, "healing": 1}}, cyd="premiers soins Bob")
    assert SYSTEM.can_act(fight.state, fight["bob"])


@pytest.mark.parametrize(("damage", "severed", "left"), [(5, (), 7), (6, ("right_arm",), 5)])
def test_twice_a_limb_s_points_severs_it_and_it_bleeds(damage, severed, left):
    fight = hit(duel(), damage, RIGHT_ARM)
    assert (SYSTEM.sheet_after(fight["bob"]).severed, fight["bob"].wounds) == (severed, left)
    assert [each["target"] for each in fight.outcome.criticals] == ["bob"]


def test_severing_takes_one_blow_and_a_limb():
    assert not hit(hit(duel(), 3, RIGHT_ARM), 3, RIGHT_ARM)["bob"].body.severed
    assert not hit(duel(), 8, HEAD)["bob"].body.severed


def test_each_cause_bleeds_its_own_point():
    # With 24 points an arm has 6 and the chest 10.
    fight = Fight(ada(weapons=SABRE), bob(profile={"PV": 24}), cyd(), locations=True)
    hit(hit(fight, 12, RIGHT_ARM), 10, CHEST)
    assert fight["bob"].wounds - fight["bob"].body.deficit == 24 - 12 - 1 - 10 - 2


@pytest.mark.parametrize(("damage", "location"), [(6, RIGHT_ARM), (5, CHEST)])
def test_a_fight_that_does_not_kill_knocks_out_instead_of_maiming(damage, location):
    fight = hit(Fight(ada(weapons=SABRE), bob(), locations=True, lethal=False), damage, location)
    assert (fight["bob"].out, fight["bob"].body.severed, fight.outcome.criticals) == (
        "knocked_out",
        [],
        [],
    )
