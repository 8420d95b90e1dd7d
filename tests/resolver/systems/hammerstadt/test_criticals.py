import pytest

from resolver.rulings import AddEffect, EndFight
from tests.resolver.systems.hammerstadt.bout import SWORD, SYSTEM, Bout

# A row for each face of the d10, as the forum prints it, with X for 10.
TABLE = """579XXXXXXX 5689XXXXXX 46899XXXXX 457899XXXX 3578899XXX
34678899XX 246778899X 2356778899 1356677889 1245667788""".split()  # noqa: SIM905
CELLS = {
    (face, excess): 10 if cell == "X" else int(cell)
    for face, row in enumerate(TABLE, 1)
    for excess, cell in enumerate(row, 1)
}
HIT = {"head": 10, "arm": 2, "body": 6, "leg": 28}
ARMOUR = {"head": 1, "arms": 1, "body": 1, "legs": 1}
GRAVE = "bleeding sudden_death"
EFFECTS = {
    "arm": ["", "numb_arm", "useless_hand", "", "useless_arm", *[f"ruined_arm {GRAVE}"] * 3],
    "leg": ["half_turn", "numb_leg", "useless_leg", "", "prone dazed", *[f"helpless {GRAVE}"] * 3],
    "head": [
        "half_turn",
        "lost_turn",
        "scalp",
        "",
        "prone dazed",
        "stunned",
        "unconscious sudden_death",
        f"prone helpless {GRAVE}",
    ],
    "body": [
        "winded",
        "lost_turn",
        "ribs",
        "",
        "prone dazed",
        "stunned",
        f"helpless {GRAVE}",
        "prone paralysed sudden_death",
    ],
}


def blow(zone, effect, armour=0):
    face, excess = next(key for key, cell in CELLS.items() if cell == effect)
    return {"hit": HIT[zone], "damage": excess + armour, "critical": face}


def struck(zone, effect, options=(), **ada):
    """Ada has had her turn when Bob's critical lands."""
    bout = Bout({"wounds": 0, **ada}, **dict(options))
    return bout.play(
        b="attack", bob=blow(zone, effect, "armour" in ada), ada={"duration": 2, "parry": 99}
    )


@pytest.mark.parametrize(("face", "excess"), CELLS)
def test_each_cell_of_the_table(face, excess):
    bout = Bout({"F": 40}, {"wounds": 0, "armour": ARMOUR})
    bout.play("attack", ada={"hit": 6, "damage": excess, "critical": face})
    cell = {"target": "bob", "location": "body", "excess": excess, "effect": CELLS[face, excess]}
    assert bout.last.criticals == [cell]


@pytest.mark.parametrize("effect", range(1, 11))
@pytest.mark.parametrize("zone", HIT)
def test_each_of_the_forty_effects(zone, effect):
    ada = struck(zone, effect, armour=ARMOUR).ada
    assert (ada.out == "dead") == (effect >= 9)
    if effect < 9:
        assert {each.name for each in ada.effects} == set(EFFECTS[zone][effect - 1].split())
        assert (ada.body.gear[0].place == "ground") == (zone == "arm" and effect not in (2, 4))
        assert sum(ada.body.armour.values()) == 6 - (effect == 4)
        assert bool(ada.body.risks) == (effect == 8 or (effect == 7 and zone in ("arm", "leg")))
        assert ada.body.insanity == 1


@pytest.mark.parametrize(("sex", "rolled", "applied"), [("m", 4, 2), ("f", 2, 1), ("f", 4, 1)])
def test_effects_are_substituted_without_armour_and_on_a_woman(sex, rolled, applied):
    assert struck("body", rolled, sex=sex).last.criticals[0]["effect"] == applied


@pytest.mark.parametrize(
    ("zone", "effect", "chance", "then"),
    [("body", 1, 20, 40), ("body", 5, 10, 40), ("head", 3, 30, 30), ("head", 1, 40, 40)],
)
@pytest.mark.parametrize("miss", [0, 1])
def test_a_penalty_lasts_one_turn_or_until_treated(zone, effect, chance, then, miss):
    bout = struck(zone, effect)
    for limit in (chance, then):
        bout.play("attack", ada={"hit": limit + miss, "damage": 1})
        assert bout.rolled("ada", "damage") == 1 - miss


def test_a_lost_turn_costs_one_turn_whether_it_lands_before_or_after_it():
    after = struck("head", 2)
    assert [after.play("attack").rolled("ada", "hit") for _ in range(2)] == [0, 1]
    before = Bout(bob={"wounds": 0}).play("attack", "attack", ada=blow("head", 2))
    assert [before.rolled("bob", "hit"), before.play(b="attack").rolled("bob", "hit")] == [0, 1]


def test_stunning_lasts_its_die_in_rounds_and_unconsciousness_six_times_that():
    bout = struck("head", 6)
    assert [bout.play("attack").rolled("ada", "hit") for _ in range(3)] == [0, 0, 1]
    assert struck("head", 7).ada.effects[0].turns == 12


def test_a_left_hander_keeps_both_sword_and_shield_when_struck_on_the_right_arm():
    ada = struck("arm", 5, left_handed=True, weapons=[SWORD, "bouclier"]).ada
    assert [item.place for item in ada.body.gear] == ["left_arm", "right_arm"]


@pytest.mark.parametrize(("face", "out"), [(20, "dead"), (21, None)])
def test_bleeding_kills_on_twenty_or_less(face, out):
    assert struck("arm", 6).play(ada={"bleed": face}).ada.out == out


@pytest.mark.parametrize(("effect", "out"), [(5, None), (6, "dead")])
def test_sudden_death_kills_from_six_and_does_nothing_below(effect, out):
    bout = struck("arm", 6).play(b="attack", ada={"bleed": 99}, bob=blow("body", effect))
    assert (bout.ada.out, bout.ada.has("prone")) == (out, False)


def test_the_helpless_are_hit_without_a_test_for_one_more_die():
    ruled = [AddEffect(fighter="bob", effect="helpless")]
    assert Bout().play("attack", rulings=ruled, ada={"hit": 99, "damage": [2, 3]}).bob.wounds == 5


@pytest.mark.parametrize(("face", "lost"), [(30, ()), (31, ("main droite perdue",))])
def test_a_failed_toughness_test_at_the_end_costs_the_hand(face, lost):
    bout = struck("arm", 7).play(rulings=[EndFight()], ada={"toughness": face})
    assert SYSTEM.sheet_after(bout.ada).injuries == lost


def test_damaged_armour_is_carried_until_repaired():
    sheet = SYSTEM.sheet_after(struck("body", 4, armour=ARMOUR).ada)
    assert SYSTEM.new_body(sheet, None).armour["body"] == 0
    assert SYSTEM.new_body(SYSTEM.repaired(sheet), None).armour["body"] == 1


def test_a_fate_point_or_a_fight_that_does_not_kill_knocks_out_instead():
    saved = struck("head", 10, {"fate_points": True}, fate=1).ada
    assert (saved.out, saved.body.fate) == ("knocked_out", 0)
    brawl = struck("head", 10, {"lethal": False})
    assert (brawl.ada.out, brawl.last.criticals) == ("knocked_out", [])
