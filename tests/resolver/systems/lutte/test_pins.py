"""Pins and what they allow or forbid; takedowns and throws."""

import pytest

from tests.resolver.systems.lutte.arena import LOSE, WIN, Arena, duel

DAGGER = {"weapons": ["dague"]}
KIT = {"weapons": ["dague", "hachette"], "items": ["potion de soins"], "spells": ["mot de douleur"]}


def test_a_pin_lasts_through_the_pinners_next_turn():
    fight = Arena().hold().play(WIN, ana="immobilisation")
    assert fight.bob.body.pinned_by == "ana"
    fight.play(WIN, ana="dégâts")
    assert fight.told == ["damage.won", "pin.ends"]
    assert (fight.bob.body.pinned_by, fight.bob.body.holds) == (None, ["ana"])


@pytest.mark.parametrize(("dice", "pinner"), [(WIN, "ana"), (LOSE, None)])
def test_a_pin_is_renewed_by_winning_again(dice, pinner):
    assert Arena().hold(pin=True).play(dice, ana="immobilisation").bob.body.pinned_by == pinner


def test_the_pinned_have_minus_4_armour_class_except_against_the_pinner():
    fight = Arena(bob={"abilities": {"Dex": 14}}, cid={"side": "A"}).hold(pin=True)
    fight.state.order = ["cid", "ana", "bob"]
    assert fight.play(cid="attaque Bob", ana="attaque Bob").totals("armour") == [12 - 2 - 4, 12]


@pytest.mark.parametrize("tag", ["se libère", "évasion"])
def test_escaping_a_pin_leaves_the_grapple(tag):
    fight = Arena().hold("bob", "ana", pin=True).play(WIN | {"ana.escape_artist": 20}, ana=tag)
    assert (fight.ana.body.pinned_by, fight.ana.body.holds) == (None, ["bob"])


@pytest.mark.parametrize(
    "tag",
    [
        "dégaine hachette",
        "attaque Bob",
        "projection Bob",
        "délivre Dan",
        "récupère une composante",
        "récupère potion",
        "immobilisation Cid",
        "se libère",
    ],
)
def test_a_pin_forbids_the_same_eight_options_to_both(tag):
    def brawl():
        fight = Arena(ana=KIT, cid={}, dan={"side": "A"})
        return fight.hold("cid", "ana").hold("cid", "dan", pin=True)

    assert brawl().hold().problems(tag) == []
    assert brawl().hold(pin=True).problems(tag) == ["pinning"]
    assert brawl().hold("bob", "ana", pin=True).problems(tag) == ["pinned"] * (tag != "se libère")


def test_the_pinned_escape_from_the_pinner_alone():
    fight = Arena(cid={}).hold("cid", "ana").hold("bob", "ana", pin=True).play(WIN, ana="se libère")
    assert (len(fight.totals("resistance")), fight.ana.body.holds) == (1, ["cid", "bob"])


@pytest.mark.parametrize(("tag", "problems"), [("immobilise", []), ("bâillonne", ["mute"])])
def test_the_pinned_can_cast_unless_silenced(tag, problems):
    fight = Arena(bob=KIT).hold().play(WIN, ana=f"{tag} Bob")
    assert fight.problems("incantation sur Ana", "bob") == problems


def test_only_a_pinner_ends_the_grapple_for_free():
    fight = Arena().hold(pin=True).play(ana="lâche prise + défense totale")
    assert (fight.told, fight.bob.body.holds) == (["release", "defend"], [])
    assert Arena().hold().problems("lâche prise") == ["held_too"]


def test_the_foes_light_weapon_is_turned_at_minus_4_and_stays_theirs():
    fight = Arena(bob=DAGGER).hold()
    fight.play(WIN | {"ana.hit": 14, "ana.damage": 4}, ana="retourne l’arme")
    assert (fight.totals("attempt"), fight.bob.wounds) == ([20, 10], 26)
    assert (fight.ana.body.weapon, fight.bob.body.weapon) == (None, "dague")
    assert Arena(bob={"weapons": ["lance"]}).hold().problems("retourne l’arme") == ["foe_not_light"]


@pytest.mark.parametrize(("face", "hand", "ground"), [(13, "dague", []), (15, None, ["dague"])])
def test_disarming_gives_the_defender_4_and_drops_the_weapon(face, hand, ground):
    fight = Arena(bob=DAGGER).hold(pin=True).play(duel(face, 10), ana="désarmement")
    assert (fight.bob.body.weapon, fight.bob.body.dropped) == (hand, ground)


@pytest.mark.parametrize("tag", ["désarmement", "lancer"])
def test_disarming_and_throwing_need_a_pin(tag):
    assert Arena(bob=DAGGER).hold().problems(tag) == ["not_pinned"]


def test_an_ally_is_freed_from_within_the_same_grapple_and_stays_in_it():
    fight = Arena(cid={"side": "A"}).hold("bob", "cid", pin=True)
    assert fight.problems("délivre Cid") == ["other_grapple"]
    fight.hold().play(WIN, ana="délivre Cid")
    assert fight.told == ["free_ally.won"]
    assert (fight.cid.body.pinned_by, fight.cid.body.holds) == (None, ["bob"])


def test_a_takedown_brings_both_down_still_grappling():
    fight = Arena().hold().play(WIN, ana="projection")
    assert (fight.ana.has("prone"), fight.bob.has("prone")) == (True, True)
    assert fight.ana.body.holds == ["bob"]


def test_staying_up_costs_4_and_ends_the_grapple_with_the_foe_adjacent():
    fight = Arena().hold().play(duel(15, 10), ana="projection debout")
    assert (fight.totals("attempt"), fight.ana.has("prone"), fight.bob.has("prone")) == (
        [11],
        False,
        True,
    )
    assert (fight.ana.body.holds, fight.ana.engaged) == ([], ["bob"])


@pytest.mark.parametrize(
    ("answer", "face", "last"),
    [("au sol", 20, "won"), ("debout", 20, "standing"), ("au sol", 1, "lost")],
)
def test_a_failed_takedown_is_countered_once_as_no_action(answer, face, last):
    dice = LOSE | {"bob.grapple": face, "ana.resist": 10}
    fight = Arena().hold().play(dice, ana="projection", bob=f"riposte {answer} + attend")
    assert fight.told == ["takedown.lost", "takedown.counter", f"takedown.{last}"]


@pytest.mark.parametrize(
    "setting", [{"bob": {"choices": {"counter": "no"}}}, {"options": {"counter_takedown": False}}]
)
def test_the_counter_can_be_declined_or_ruled_out(setting):
    assert Arena(**setting).hold().play(LOSE, ana="projection").told == ["takedown.lost"]


@pytest.mark.parametrize(
    ("result", "square", "metres"),
    [(3, "C1", "1,5"), (14, "C1", "1,5"), (15, "D1", "3"), (20, "E1", "4,5"), (40, "G1", "7,5")],
)
def test_a_throw_goes_a_square_and_one_more_for_each_5_beyond_10(result, square, metres):
    strength = max(0, result - 20)
    fight = Arena(ana={"at": "A1", "abilities": {"For": 10 + 2 * strength}}, bob={"at": "B1"})
    fight.hold(pin=True).play(WIN | {"ana.throw": result - strength}, ana="lancer")
    assert (fight.square("bob"), fight.bob.has("prone"), fight.bob.wounds) == (square, True, 30)
    assert (fight.bob.body.holds, fight.bob.engaged) == ([], [])
    assert f"{metres} m plus loin" in fight.passages[0].story


def test_a_throw_stops_at_an_obstacle():
    fight = Arena(grid={"obstacles": ["D1"]}, ana={"at": "A1"}, bob={"at": "B1"}).hold(pin=True)
    fight.play(WIN | {"ana.throw": 20}, ana="lancer")
    assert (fight.square("bob"), fight.told[-1]) == ("C1", "throw.stopped")


def test_the_thrown_provoke_from_third_parties_only():
    fight = Arena(ana=DAGGER, cid={"side": "A"} | DAGGER).hold(pin=True).near("bob", "cid")
    fight.play(WIN | {"cid.hit": 1}, ana="lancer")
    assert [each.actor for each in fight.outcome.events if "opportunity" in each.kind] == ["cid"]


def test_the_advice_lists_what_each_grappler_may_do():
    fight = Arena(ana=KIT, bob=DAGGER).hold()
    shared = {"damage", "pin", "turn_weapon", "drag", "cast"}
    loose = {"attack", "takedown", "takedown_standing", "escape", "escape_artist", "draw"}
    assert fight.options() == shared | loose | {"use_item", "component"}
    fight.bob.body.pinned_by = "ana"
    assert fight.options() == shared | {"throw", "disarm", "release"}
    assert fight.options("bob") == {"escape", "escape_artist"}
