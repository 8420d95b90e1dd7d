"""What a grappler can do: damage, attack, escape, move, draw, items and spells."""

import pytest

from tests.resolver.systems.lutte.arena import LOSE, SYSTEM, WIN, Arena, duel

DAGGER = {"weapons": ["dague"]}
BELT = {"weapons": ["épée longue", "dague"]}
POTION = {"items": ["potion de soins"], "wounds": 10}


@pytest.mark.parametrize(("size", "sides"), [("small", 2), ("medium", 3), ("large", 4)])
def test_damage_is_an_unarmed_strikes_and_nonlethal(size, sides):
    fight = Arena(ana={"size": size}).hold().play(WIN | {"ana.damage": 2}, ana="dégâts")
    assert fight.outcome.dice[-1].sides == sides
    assert (fight.bob.body.nonlethal, fight.bob.wounds) == (2, 30)


@pytest.mark.parametrize(
    ("monk", "tag", "check", "wounds"),
    [
        (False, "dégâts létaux", 11, 28),
        (True, "dégâts létaux", 15, 28),
        (True, "dégâts", 15, 28),
        (True, "dégâts non létaux", 15, 30),
    ],
)
def test_lethal_damage_costs_4_except_to_a_monk(monk, tag, check, wounds):
    fight = Arena(ana={"monk": monk}).hold().play(duel(15, 1) | {"ana.damage": 2}, ana=tag)
    assert (fight.totals("attempt"), fight.bob.wounds) == ([check], wounds)


def test_options_repeat_at_each_lower_bonus_against_the_foes_full_one():
    fight = Arena(ana={"bab": 11}, bob={"bab": 11}).hold()
    fight.play(duel([10] * 3, [19] * 3), ana="dégâts x4")
    assert (fight.totals("attempt"), fight.totals("resistance")) == ([21, 16, 11], [30] * 3)
    assert fight.cuts == ["no_attack"]


def test_an_attack_with_a_light_weapon_is_at_minus_4():
    fight = Arena(ana=DAGGER).hold().play({"ana.hit": 14, "ana.damage": 4}, ana="attaque Bob")
    assert (fight.totals("attempt"), fight.bob.wounds) == ([10], 26)


def test_a_larger_weapon_gives_way_to_damage():
    fight = Arena(ana=BELT).hold().play(WIN, ana="attaque Bob")
    assert (fight.cuts, fight.told[-1]) == (["not_light"], "damage.won")


def test_a_grappler_loses_dexterity_against_outsiders_only_and_threatens_nothing():
    fight = Arena(bob={"abilities": {"Dex": 16}} | DAGGER, cid={"side": "A"}).hold()
    fight.play(ana="attaque Bob", cid="attaque Bob")
    assert fight.totals("armour") == [13, 10]


@pytest.mark.parametrize(("dice", "hand"), [(WIN, "dague"), (LOSE, "épée longue")])
def test_drawing_takes_a_move_action_and_an_opposed_check(dice, hand):
    fight = Arena(ana=BELT).hold().play(dice, ana="dégaine dague + dégâts")
    assert (fight.ana.body.weapon, fight.cuts) == (hand, [])


def test_a_weapon_that_is_not_in_hand_is_drawn_before_the_attack():
    fight = Arena(ana=BELT).hold().play(WIN | {"ana.hit": 2}, ana="attaque Bob (dague)")
    assert fight.told == ["draw.won", "miss.held"]
    assert Arena(ana=BELT).hold().play(LOSE, ana="attaque Bob (dague)").told == ["draw.lost"]


def test_only_a_light_weapon_can_be_drawn():
    fight = Arena(ana={"weapons": ["dague", "épée longue"]}).hold()
    assert fight.problems("dégaine épée") == ["not_light"]


@pytest.mark.parametrize(("cid", "holds"), [(11, []), (13, ["bob", "cid"])])
def test_an_escape_must_beat_every_holder_with_one_roll(cid, holds):
    fight = Arena(cid={}).hold().hold("cid", "ana")
    fight.play(duel(12, 3) | {"cid.resist": cid}, ana="se libère")
    assert fight.ana.body.holds == holds
    assert fight.ana.engaged == ["bob", "cid"]


def test_escape_artist_opposes_the_skill_to_a_grapple_check_as_a_standard_action():
    fight = Arena(ana={"escape_artist": 7, "bab": 6}, bob={"bab": 4}).hold()
    fight.play({"ana.escape_artist": 8, "bob.resist": 10}, ana="évasion + attaque Bob")
    assert (fight.totals("attempt"), fight.totals("resistance")) == ([15], [14])
    assert (fight.ana.body.holds, fight.cuts) == ([], ["no_time"])


@pytest.mark.parametrize(("dice", "squares"), [(WIN, ("E1", "F1")), (LOSE, ("B1", "C1"))])
def test_a_grapple_moves_at_half_speed(dice, squares):
    fight = Arena(ana={"at": "B1"}, bob={"at": "C1"}).hold().play(dice, ana="entraîne Bob en J1")
    assert (fight.square("ana"), fight.square("bob")) == squares
    assert fight.ana.body.holds == ["bob"]


def test_moving_gains_4_only_when_the_sole_foe_is_pinned():
    alone = Arena().hold(pin=True).play(duel(10, 1), ana="entraîne Bob")
    crowd = Arena(cid={}).hold(pin=True).hold("cid", "ana").play(duel(10, 1), ana="entraîne Bob")
    assert (alone.totals("attempt"), crowd.totals("attempt")) == ([14], [10])


@pytest.mark.parametrize("tag", ["mouvement", "retraite", "charge Bob", "quitte le combat"])
def test_a_grappler_cannot_move_normally(tag):
    assert Arena().hold().problems(tag)[0] == "grappling"


def test_an_item_is_fetched_with_a_check_and_activated_without():
    fight = Arena(ana=POTION).hold().play(WIN | {"ana.cure": 5}, ana="boit la potion")
    assert fight.told == ["fetch.won", "use_item", "healed"]
    assert (fight.ana.wounds, fight.ana.body.items) == (16, [])


def test_an_item_that_was_not_fetched_is_not_used():
    fight = Arena(ana=POTION).hold().play(LOSE, ana="boit la potion")
    assert (fight.told, fight.ana.body.items) == (["fetch.lost"], ["potion de soins"])


def test_no_scroll_is_read_in_a_grapple():
    fight = Arena(ana={"items": ["parchemin de soins"]})
    assert fight.problems("active parchemin") == []
    assert fight.hold().problems("active parchemin") == ["grappling"]


@pytest.mark.parametrize(("face", "wounds"), [(12, 30), (13, 26)])
def test_casting_needs_concentration_20_plus_level_and_spends_the_spell(face, wounds):
    fight = Arena(ana={"spells": ["mot de douleur"], "concentration": 8}).hold()
    fight.play({"ana.concentration": face, "ana.damage": 4}, ana="incantation sur Bob")
    assert (fight.bob.wounds, fight.ana.body.spells) == (wounds, [])


@pytest.mark.parametrize(
    ("spell", "why"),
    [
        ("projectile magique", "somatic"),
        ("litanie du tonnerre", "long_spell"),
        ("cendre ardente", "no_component"),
    ],
)
def test_some_spells_cannot_be_cast_in_a_grapple(spell, why):
    fight = Arena(ana={"spells": [spell]})
    assert fight.problems(f"incantation {spell} sur Bob") == []
    assert fight.hold().problems(f"incantation {spell} sur Bob") == [why]


def test_a_component_takes_a_whole_round_and_no_check():
    fight = Arena(ana={"spells": ["cendre ardente"]}).hold()
    fight.play(ana="récupère une composante + dégâts")
    assert (fight.outcome.dice, fight.cuts) == ([], ["no_time"])
    assert fight.problems("incantation cendre ardente sur Bob") == []


def test_a_spell_can_free_its_pinned_caster():
    fight = Arena(ana={"spells": ["porte dimensionnelle"], "concentration": 4})
    fight.hold("bob", "ana", pin=True).play({"ana.concentration": 20}, ana="porte dimensionnelle")
    assert (fight.ana.body.holds, fight.ana.body.pinned_by, fight.ana.engaged) == ([], None, [])


def test_what_was_used_stays_used_and_rest_gives_back_spells_and_a_point_a_level():
    own = {"items": ["potion de soins"] * 2, "spells": ["soins légers"], "wounds": 5, "level": 3}
    fight = Arena(ana=own).play({"ana.cure": 1}, ana="boit la potion")
    sheet = SYSTEM.sheet_after(fight.play({"ana.cure": 1}, ana="soins légers").ana)
    rested = SYSTEM.rested(sheet, 2)
    tired, fresh = (SYSTEM.new_body(each, fight.state.options) for each in (sheet, rested))
    assert (sheet.wounds, tired.items, tired.spells) == (9, ["potion de soins"], [])
    assert (rested.wounds, fresh.items, fresh.spells) == (15, ["potion de soins"], ["soins légers"])
