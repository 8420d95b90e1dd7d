"""Each house rule, off and on, and on every path that it should reach."""

import pytest

from resolver.enlisting import read_sheet
from resolver.rulings import AddEffect, EndFight
from tests.resolver.systems.hammerstadt.bout import SWORD, SYSTEM, Bout, table

MAIL = {"armour": {"body": 3}}
SHIELD = {"weapons": [SWORD, "bouclier"]}
DODGER = {"skills": ["esquive"]}
MAGE = {"Mag": 1, "spells": ["fléchette magique", "sommeil"]}
# How Ada comes to strike Bob: her plan, and his.
PATHS = {
    "attack": ("attack", "wait"),
    "swift attack": ("swift_attack", "wait"),
    "charge": ("charge", "wait"),
    "free attack": ("wait", "move:square=H2"),
    "tactic": ("", "wait"),
    "touch spell": ("cast:spell=sommeil", "wait"),
}


def suffering(fighter, *effects):
    return [AddEffect(fighter=fighter, effect=effect) for effect in effects]


def off_and_on(option, off, on):
    return pytest.mark.parametrize(
        ("options", "expected"), [({option: False}, off), ({option: True}, on)]
    )


@pytest.mark.parametrize(("allies", "bonus"), [(0, 0), (1, 10), (2, 20), (3, 20)])
@pytest.mark.parametrize("on", [False, True])
@pytest.mark.parametrize("path", PATHS)
def test_outnumbering_gives_ten_then_twenty(path, on, allies, bonus):
    others = [table(at, 10, {"side": "Ada", "at": at}) for at in ("A1", "A3", "B1")[:allies]]
    bout = Bout({"at": "A2", "A": 2, **MAGE}, {"at": "B2"}, others=others, outnumbering=on)
    bout.play(*PATHS[path], ada={"hit": [99, 99], "casting": 9})
    assert set(bout.chances("ada")) == {40 + bonus * on}


@pytest.mark.parametrize(("fury", "lost"), [(False, 10), (True, 14)])
@pytest.mark.parametrize(
    ("mine", "his", "weapon"),
    [
        ("charge", "wait", SWORD),
        ("wait", "move:square=H2", SWORD),
        ("", "wait", SWORD),
        ("shoot", "wait", "arbalète de poing"),
        ("cast:spell=fléchette_magique", "wait", SWORD),
    ],
)
def test_fury_holds_on_charges_free_attacks_tactics_shots_and_spells(mine, his, weapon, fury, lost):
    bout = Bout({"at": "A2", "weapons": [weapon], **MAGE}, {"at": "B2", "B": 30}, fury=fury)
    bout.play(mine, his, ada={"hit": 1, "casting": 9, "fury": 30, "damage": [10, 4]})
    assert 30 - bout.bob.wounds == lost - (weapon != SWORD)


@pytest.mark.parametrize(
    ("suit", "head", "body", "leg"), [("mailles", 3, 3, 3), ("cuir", 2, 1, 1), (None, 2, 0, 0)]
)
def test_a_suit_that_is_taken_off_leaves_only_the_sheets_own_points(suit, head, body, leg):
    stored = read_sheet(SYSTEM, table("Ada", 30, {"suit": "plaques", "armour": {"head": 2}}))
    changed = read_sheet(SYSTEM, stored.model_dump(by_alias=True) | {"suit": suit})
    points = SYSTEM.new_body(changed, None).armour
    assert (points["head"], points["body"], points["left_leg"]) == (head, body, leg)


@off_and_on("armour_weight", (0, 30), (-10, 20))
@pytest.mark.parametrize("mail", [MAIL, {"suit": "mailles"}])
def test_heavy_armour_costs_ten_agility_on_initiative_and_dodges(options, expected, mail):
    light, heavy = Bout(**options), Bout(bob={**mail, **DODGER}, **options)
    heavy.play("attack", ada={"hit": 1})
    delay = heavy.bob.body.initiative - light.bob.body.initiative
    assert (delay, *heavy.chances("bob", "dodge")) == expected


@pytest.mark.parametrize(
    ("disorders", "before", "face", "after"),
    [(False, 5, 31, (6, 0)), (True, 4, 31, (5, 0)), (True, 5, 30, (6, 0)), (True, 5, 31, (0, 1))],
)
def test_six_insanity_points_and_a_failed_test_become_a_disorder(disorders, before, face, after):
    bout = Bout(bob={"wounds": 0, "insanity": before, "player": "b"}, disorders=disorders)
    bout.play("attack", ada={"hit": 6, "damage": 1, "critical": 10})
    sheet = SYSTEM.sheet_after(bout.play(rulings=[EndFight()], bob={"sanity": face}).bob)
    assert (sheet.insanity, len(sheet.injuries)) == after


@off_and_on("insanity", 0, 1)
def test_a_critical_costs_an_insanity_point(options, expected):
    bout = Bout(bob={"wounds": 0}, **options)
    bout.play("attack", ada={"hit": 6, "damage": 1, "critical": 10})
    assert bout.bob.body.insanity == expected


@off_and_on("one_parry", 2, 1)
def test_a_shield_and_a_stance_parry_twice_or_once(options, expected):
    bout = Bout(SHIELD, {"A": 3}, **options)
    bout.play("parry", "swift_attack", bob={"hit": [1] * 3, "damage": [1] * 3})
    assert bout.rolled("ada", "parry") == expected


@off_and_on("one_parry", 1, 0)
def test_a_stance_outlasts_the_next_turn_or_lapses_with_it(options, expected):
    bout = Bout(**options).play("parry").play("wait", "attack", bob={"hit": 1})
    assert bout.rolled("ada", "parry") == expected


@pytest.mark.parametrize("plan", ["charge", ""])
@pytest.mark.parametrize(
    ("short", "at", "chance"), [(False, "D1", 40), (True, "C1", 40), (True, "D1", 50)]
)
def test_a_short_charge_earns_its_bonus_from_two_squares(plan, short, at, chance):
    assert Bout({"at": "A1"}, {"at": at}, short_charge=short).play(plan).chances("ada") == [chance]


@pytest.mark.parametrize(("plan", "times"), [("move", 1), ("charge", 2)])
@off_and_on("numb_leg_crawls", 3, 1)
def test_a_numb_leg_costs_one_of_m_or_all_but_one(plan, times, options, expected):
    bout = Bout({"at": "A1"}, {"at": "Z1"}, **options)
    assert (
        bout.play(plan, rulings=suffering("ada", "numb_leg")).ada.at.column == 1 + times * expected
    )


@off_and_on("penalties_on_all_tests", [50, 30], [30, 10])
def test_a_critical_penalty_spares_or_reaches_parries_and_dodges(options, expected):
    bout = Bout({"A": 2}, {**SHIELD, **DODGER}, **options)
    blows = {"hit": [1, 1], "damage": [1, 1]}
    bout.play("swift_attack", rulings=suffering("bob", "winded"), ada=blows)
    assert bout.chances("bob", "parry") + bout.chances("bob", "dodge") == expected


@off_and_on("two_attacks", 1, 2)
def test_a_turn_holds_one_basic_attack_or_two(options, expected):
    bout = Bout(**options).play("attack attack", ada={"hit": [99, 99]})
    assert bout.rolled("ada", "hit") == expected


@pytest.mark.parametrize("plan", ["charge", "cast:spell=fléchette_magique"])
@pytest.mark.parametrize(
    ("on", "player", "face", "after"),
    [
        (True, None, 7, ("dead", False, False)),
        (True, None, 8, (None, False, False)),
        (True, "b", 7, (None, True, False)),
        (False, None, 7, (None, True, False)),
        (False, None, 8, (None, False, True)),
    ],
)
def test_sudden_death_for_npcs_kills_from_six_and_spares_players(plan, on, player, face, after):
    # Three below zero on the body: a 7 gives effect 6, and an 8 effect 5.
    bout = Bout(MAGE, {"wounds": 0, "player": player}, npc_sudden_death=on)
    dice = {"hit": 6, "casting": 9, "damage": 3, "critical": face}
    bout.play(plan, ada=dice, bob={"duration": 5})
    felled = any(event.kind == "critical.body.5" for event in bout.last.events)
    assert (bout.bob.out, bout.bob.has("stunned"), felled) == after


@pytest.mark.parametrize(("mine", "his"), [("attack", "wait"), ("wait", "move:square=H1")])
@pytest.mark.parametrize(
    ("options", "effect", "wounds"),
    [
        ({}, "helpless", 6),
        ({}, "unconscious", 10),
        ({}, "paralysed", 10),
        ({"helpless_can_act": False}, "helpless", 10),
    ],
)
def test_the_helpless_strike_unless_they_cannot_move(mine, his, options, effect, wounds):
    bout = Bout({"at": "A1"}, {"at": "B1"}, **options)
    bout.play(mine, his, suffering("ada", effect), ada={"hit": 1, "damage": 4})
    assert bout.bob.wounds == wounds


@pytest.mark.parametrize(("player", "out"), [("a", None), (None, "yielded")])
def test_the_helpless_cannot_flee(player, out):
    assert (
        Bout({"player": player}).play("flee", rulings=suffering("ada", "helpless")).ada.out == out
    )


@off_and_on("spare_helpless", (False, None), (True, "beaten"))
def test_a_fight_goes_on_or_ends_when_one_side_is_helpless(options, expected):
    bout = Bout(**options).play(rulings=suffering("bob", "helpless"))
    assert (bout.state.ended, bout.bob.out) == expected
    assert ("plus en état de poursuivre" in bout.story) == bout.state.ended


def test_a_fight_ends_when_nobody_can_move():
    ruled = suffering("ada", "paralysed") + suffering("bob", "paralysed")
    assert Bout().play(rulings=ruled).state.ended


@off_and_on("weapon_qualities", [3, 3], [8, 3])
def test_a_tiring_weapon_has_impact_in_its_first_round_only(options, expected):
    bout, losses = Bout({"weapons": ["morgenstern"]}, {"B": 30}, **options), []
    for _ in expected:
        before = bout.bob.wounds
        losses.append(before - bout.play("attack", ada={"hit": 1, "damage": [3, 8]}).bob.wounds)
    assert losses == expected


@off_and_on("weapon_qualities", 7, 2)
def test_impact_holds_on_a_free_attack(options, expected):
    bout = Bout({"weapons": ["arme à deux mains"], "at": "A1"}, {"at": "B1"}, **options)
    assert bout.play(b="move:square=H1", ada={"hit": 1, "damage": [3, 8]}).bob.wounds == expected


@pytest.mark.parametrize("armour", [0, 3])
@off_and_on("weapon_qualities", 0, 1)
def test_a_piercing_weapon_ignores_one_point_of_armour(armour, options, expected):
    bout = Bout({"weapons": ["arc long"]}, {"armour": {"body": armour}}, **options)
    bout.play("shoot", ada={"hit": 6, "damage": 5})
    assert bout.bob.wounds == (8 - expected if armour else 5)


@off_and_on("weapon_qualities", 40, 50)
def test_a_defensive_weapon_parries_at_ten_more(options, expected):
    bout = Bout({"weapons": ["bâton"]}, **options).play("parry", "attack", bob={"hit": 1})
    assert bout.chances("ada", "parry") == [expected]


@pytest.mark.parametrize("on", [False, True])
@pytest.mark.parametrize(("weapon", "shift"), [("rapière", -10), ("arme à deux mains", 10)])
def test_a_fast_weapon_is_harder_to_stop_and_a_slow_one_easier(weapon, shift, on):
    bout = Bout({"weapons": [weapon], "A": 2}, {**SHIELD, **DODGER, "B": 30}, weapon_qualities=on)
    bout.play("swift_attack", ada={"hit": [1, 1]})
    chances = bout.chances("bob", "parry") + bout.chances("bob", "dodge")
    assert chances == [50 + shift * on, 30 + shift * on]


@pytest.mark.parametrize(
    ("on", "face", "told"),
    [(False, 100, "missed"), (True, 95, "missed"), (True, 96, "jam"), (True, 100, "burst")],
)
def test_a_gun_jams_from_96_and_bursts_on_100(on, face, told):
    bout = Bout({"weapons": ["pistolet"]}, weapon_qualities=on).play("shoot", ada={"hit": face})
    assert (bout.last.events[0].kind, bool(bout.ada.body.gear)) == (
        f"shot.{told}",
        told == "missed",
    )
