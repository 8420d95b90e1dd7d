"""Starting a grapple, joining one, sizes and opposed checks."""

import pytest

from resolver.rulings import Modifier
from tests.resolver.systems.lutte.arena import GRAPPLER, LOSE, WIN, Arena, duel

SWORD = {"weapons": ["épée longue"]}
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
TOUCH = {"ana.touch": 15}


def test_a_grapple_goes_through_opportunity_touch_hold_and_entry():
    fight = Arena(ana={"abilities": {"For": 14}}, bob=SWORD)
    fight.play({"bob.hit": 2, "ana.damage": 3} | TOUCH | WIN, ana="saisie Bob")
    steps = ["grab.tries", "miss.opportunity", "grab.touches", "hold.won", "grab.enters"]
    assert fight.told == steps
    assert (fight.ana.body.holds, fight.bob.body.holds) == (["bob"], ["ana"])
    assert (fight.bob.body.nonlethal, fight.bob.wounds) == (3 + 2, 30)


def test_any_damage_from_the_opportunity_ends_the_attempt():
    fight = Arena(bob=SWORD).play({"bob.hit": 10, "bob.damage": 1}, ana="saisie Bob")
    assert fight.told == ["grab.tries", "hit.opportunity", "grab.foiled"]
    assert (fight.ana.wounds, fight.ana.body.holds) == (29, [])


@pytest.mark.parametrize(
    "setting",
    [{"ana": {"feats": GRAPPLER}, "bob": SWORD}, {}, {"bob": SWORD, "ready": False}],
    ids=["improved grapple", "unarmed target", "flat-footed target"],
)
def test_some_grabs_give_no_opportunity(setting):
    fight = Arena(**setting).play(TOUCH | WIN, ana="saisie Bob")
    assert fight.told[:2] == ["grab.tries", "grab.touches"]


@pytest.mark.parametrize(("face", "story"), [(11, "grab.misses"), (12, "grab.touches")])
def test_the_touch_ignores_armour(face, story):
    fight = Arena(bob={"ac": 20, "abilities": {"Dex": 14}})
    assert fight.play({"ana.touch": face}, ana="saisie Bob").told[1] == story


def test_a_lost_hold_deals_nothing_and_starts_nothing():
    fight = Arena().play(TOUCH | LOSE, ana="saisie Bob")
    assert (fight.told[-1], fight.bob.body.nonlethal, fight.bob.body.holds) == ("hold.lost", 0, [])


def test_entering_the_space_provokes_from_others_and_a_fall_ends_it():
    fight = Arena(ana={"wounds": 2}, cid=SWORD).near("ana", "cid")
    fight.play(TOUCH | WIN | {"cid.hit": 15, "cid.damage": 5}, ana="saisie Bob")
    assert fight.told[2:5] == ["hold.won", "hit.opportunity", "dying"]
    assert fight.bob.body.holds == []


@pytest.mark.parametrize(
    ("size", "modifier"),
    list(zip(SIZES, [-16, -12, -8, -4, 0, 4, 8, 12, 16], strict=True)),
)
def test_a_grapple_check_adds_attack_bonus_strength_and_size(size, modifier):
    fight = Arena(ana={"size": size, "bab": 3, "abilities": {"For": 15}}).hold()
    assert fight.play(duel(10, 1), ana="dégâts").totals("attempt") == [10 + 3 + 2 + modifier]


def test_improved_grapple_and_the_gm_add_to_both_sides():
    fight = Arena(ana={"feats": GRAPPLER}, bob={"feats": GRAPPLER}).hold()
    fight.play(duel(10, 5), [Modifier(fighter="bob", value=2, test="grapple")], ana="dégâts")
    assert (fight.totals("attempt"), fight.totals("resistance")) == ([14], [11])


@pytest.mark.parametrize(("size", "problems"), [("large", []), ("huge", ["too_large"])])
def test_a_target_two_sizes_larger_cannot_be_held(size, problems):
    assert Arena(bob={"size": size}).problems("saisie Bob") == problems


@pytest.mark.parametrize(("ana", "bob", "story"), [(3, 1, "damage.won"), (1, 3, "damage.lost")])
def test_a_tie_goes_to_the_higher_modifier(ana, bob, story):
    fight = Arena(ana={"bab": ana}, bob={"bab": bob}).hold()
    assert fight.play(duel(12 - ana, 12 - bob), ana="dégâts").told == [story]


def test_a_tie_between_equals_is_rolled_again_until_broken():
    fight = Arena().hold().play(duel([9, 4, 3], [9, 4, 8]), ana="dégâts")
    assert (fight.told, fight.totals("resistance")) == (["damage.lost"], [9, 4, 8])


def test_an_opposed_check_has_no_automatic_1_or_20():
    fight = Arena(ana={"grapple_bonus": 20}).hold()
    assert fight.play(duel(1, 20), ana="dégâts").told == ["damage.won"]


def test_joining_needs_no_touch_and_gives_no_opportunity():
    fight = Arena(bob=SWORD, cid={"side": "A"}).hold("cid", "bob").play(WIN, ana="saisie Bob")
    assert fight.told == ["grab.joins", "hold.won", "grab.enters"]
    assert fight.bob.body.holds == ["cid", "ana"]


@pytest.mark.parametrize(("size", "most"), [("small", 8), ("medium", 4), ("large", 2), ("huge", 1)])
def test_four_of_its_own_size_may_hold_one_target(size, most):
    names = [f"ami{letter}" for letter in "abcdefgh"[:most]]
    fight = Arena(ana={"size": size}, **{name: {"side": "A", "size": size} for name in names})
    for name in names[:-1]:
        fight.hold(name, "bob")
    assert fight.problems("saisie Bob") == []
    assert fight.hold(names[-1], "bob").problems("saisie Bob") == ["no_room"]


def test_an_option_whose_grab_failed_tries_the_grab_again():
    fight = Arena(ana={"bab": 6}).play({"ana.touch": [1, 15]} | WIN, ana="saisie Bob + immobilise")
    assert fight.cuts == ["no_hold"]
    assert (fight.bob.body.holds, fight.bob.body.pinned_by) == (["ana"], None)


def test_a_plan_that_counts_on_its_own_success_is_legal():
    assert Arena(ana={"bab": 11}).problems("saisie Bob + immobilisation + lancer") == []
    assert Arena().problems("saisie Bob + immobilisation") == ["no_attack"]


def test_changing_the_use_of_an_attack_keeps_its_dice():
    one, other = (Arena().hold().play(ana=tag).outcome.dice for tag in ("dégâts", "immobilisation"))
    assert one[:2] == other[:2]
