"""Firearms, thrown weapons and areas."""

import pytest

from tests.resolver.systems.cthulhu.cellar import SABRE, Fight, ada, bob, cyd, fighter

MISSES = {"hit": [100] * 3}


def gunner(weapon, **keys):
    return ada(weapons=[{"name": weapon, "skill": 45}], **keys)


@pytest.mark.parametrize(
    ("metres", "chance"), [(5, 90), (6, 45), (15, 45), (16, 22), (30, 22), (31, 11), (45, 11)]
)
def test_point_blank_doubles_and_range_halves_then_quarters(metres, chance):
    fight = Fight(gunner("revolver 38"), bob(), distance=metres)
    assert fight.play({"ada": MISSES}, ada="tir Bob").chances("hit") == [chance]


def test_nothing_is_fired_beyond_three_times_the_range():
    fight = Fight(gunner("revolver 38"), bob(), distance=46).play(ada="tir Bob")
    assert (fight.rolled("hit"), fight["ada"].body.gear[0].shots) == ([], 6)


def test_a_map_gives_the_distance_and_obstacles_block_the_shot():
    fighters = gunner("revolver 38", at="A1"), bob(at="I1")
    assert Fight(*fighters, scale=2).play({"ada": MISSES}, ada="tir Bob").chances("hit") == [22]
    assert (
        not Fight(*fighters, grid={"obstacles": ["C1"], "rows": 3})
        .play(ada="tir Bob")
        .rolled("hit")
    )


@pytest.mark.parametrize(
    ("weapon", "chance", "shots", "sides", "flat"),
    [
        ("pistolet 22", 20, 3, [6], 0),
        ("pistolet 32", 20, 3, [8], 0),
        ("revolver 38", 20, 2, [10], 0),
        ("pistolet 45", 20, 1, [10], 2),
        ("carabine", 25, 1, [6, 6], 4),
        ("fusil de chasse", 30, 1, [6, 6, 6, 6], 0),
    ],
)
def test_each_gun_has_its_chance_rate_and_damage_without_bonus(weapon, chance, shots, sides, flat):
    fight = Fight(ada(weapons=[weapon], profile={"FOR": 18}), bob(profile={"PV": 30}))
    fight.play({"ada": {"hit": [20, 100, 100], "damage": [1] * 4}}, ada="vide son chargeur sur Bob")
    assert fight.chances("hit") == [chance] * shots
    assert [die.sides for die in fight.outcome.dice if die.purpose == "damage"] == sides
    assert fight["bob"].wounds == 30 - len(sides) - flat


@pytest.mark.parametrize(("metres", "dice"), [(10, 4), (11, 2), (20, 2), (21, 1), (50, 1)])
def test_a_shotgun_loses_dice_with_distance(metres, dice):
    fight = Fight(gunner("fusil de chasse"), bob(), distance=metres)
    assert len(fight.play({"ada": {"hit": 45}}, ada="tir Bob").rolled("damage")) == dice


def test_a_bullet_impales_and_does_not_stick():
    fight = Fight(gunner("revolver 38"), bob()).play(
        {"ada": {"hit": 9, "damage": [1, 3]}}, ada="tir Bob"
    )
    assert (fight["bob"].wounds, fight.told("stuck")) == (8, False)


def test_readied_guns_fire_first_then_by_dex_and_third_shots_last():
    fight = Fight(ada(), bob(weapons=["pistolet 22"]), cyd())
    lines = {"ada": "attaque Cyd", "bob": "tir 3 balles Ada", "cyd": "attaque Ada"}
    fight.play(dict.fromkeys(lines, MISSES), **lines)
    assert fight.rolled("hit") == ["bob", "ada", "bob", "cyd", "bob"]


def test_a_gun_drawn_this_round_misses_the_first_pass_and_a_shot():
    fight = Fight(ada(), bob(weapons=["matraque", "pistolet 22"]), cyd())
    lines = {"ada": "attaque Cyd", "bob": "tir 3 balles Ada", "cyd": "attaque Ada"}
    assert fight.problems("bob", lines["bob"]) == ["rate"]
    assert fight.play(dict.fromkeys(lines, MISSES), **lines).rolled("hit") == [
        "ada",
        "bob",
        "cyd",
        "bob",
    ]


def test_two_shots_may_have_two_targets():
    fight = Fight(gunner("revolver 38"), bob(), cyd())
    fight.play({"ada": {"hit": [40, 40], "damage": [1, 2]}}, ada="tir Bob + tir Cyd")
    assert (fight["bob"].wounds, fight["cyd"].wounds) == (11, 10)


def test_only_the_first_bullet_can_be_dodged_and_none_parried():
    fight = Fight(gunner("revolver 38"), bob(weapons=SABRE))
    dice = {"ada": {"hit": [40, 40], "damage": 2}, "bob": {"dodge": [1, 1], "parry": 1}}
    fight.play(dice, ada="tir 2 balles Bob", bob="esquive + parade Ada")
    assert (fight["bob"].wounds, fight.rolled("dodge"), fight.rolled("parry")) == (10, ["bob"], [])


def test_a_first_bullet_that_misses_leaves_no_dodge_for_the_second():
    fight = Fight(gunner("revolver 38"), bob())
    dice = {"ada": {"hit": [99, 40], "damage": 2}, "bob": {"dodge": 1}}
    fight.play(dice, ada="tir 2 balles Bob", bob="esquive")
    assert (fight["bob"].wounds, fight.rolled("dodge")) == (10, [])


def test_an_empty_gun_is_reloaded_instead_of_fired():
    fight = Fight(gunner("fusil de chasse"), bob())
    for _ in range(2):
        fight.play({"ada": MISSES}, ada="tir Bob")
    assert fight.problems("ada", "tir Bob") == ["empty"]
    assert not fight.play(ada="tir Bob").rolled("hit")
    assert fight.play({"ada": MISSES}, ada="tir Bob").rolled("hit") == ["ada"]


def test_an_absent_player_spends_no_bullet():
    fight = Fight(gunner("revolver 38"), bob()).play(ada=None)
    assert (fight.told("absent"), fight.told("dodge"), fight["ada"].body.gear[0].shots) == (
        True,
        True,
        6,
    )


def test_a_thrown_weapon_uses_throw_and_half_the_bonus_and_is_gone():
    thrower = ada(weapons=["petit couteau"], skills={"throw": 60}, profile={"FOR": 18, "TAI": 18})
    fight = Fight(thrower, bob(), distance=8)
    fight.play({"ada": {"hit": 60, "damage": 1, "bonus": 5}}, ada="lance son couteau sur Bob")
    assert fight["bob"].wounds == 12 - 1 - 2
    assert fight.problems("ada", "attaque Bob avec son couteau") == ["lost"]


def test_an_area_takes_from_the_total_and_only_armour_that_covers_all_counts():
    suit = {"head": 1, "chest": 3, "abdomen": 3, "arms": 2, "legs": 2}
    fighters = [
        ada(weapons=["dynamite"], at="A1"),
        bob(armour={"chest": 5}, at="H1"),
        cyd(armour=suit, at="J1"),
        fighter("Dan", "A", 5, armour={"all": 2}, at="G1"),
        fighter("Eve", "B", 4, at="K1"),
    ]
    fight = Fight(*fighters, locations=True)
    fight.play({"ada": {"hit": 25, "damage": [1] * 12}}, ada="lance la dynamite sur Bob")
    assert [each.wounds for each in fight.state.fighters.values()] == [12, 8, 9, 10, 12]
    assert (fight.rolled("location"), fight["bob"].body.hurt) == ([], {})
