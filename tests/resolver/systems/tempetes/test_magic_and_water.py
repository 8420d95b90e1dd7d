"""Spells, summons, and fighting under water."""

import pytest

from tests.resolver.systems.tempetes.deck import SABRE, Deck, sailor

BOLT = {"name": "éclair", "damage": "10"}
MAGE = {"spells": [BOLT, {"name": "boule de feu", "damage": "10"}, "grande ourse", "branchies"]}


def test_a_spell_needs_no_d4_and_passes_parries_and_shields():
    deck = Deck(MAGE, {"shield": {"chance": 100}}).play("éclair", "parade", {"bart": {"parry": 4}})
    assert (deck.lost("bart"), deck.rolled("anne", "attack")) == (10, [])


@pytest.mark.parametrize(
    ("save", "roll", "lost"),
    [("halves", 40, 5), ("halves", 41, 10), ("negates", 40, 0), ("no_save", 1, 10)],
)
def test_a_saving_throw_counts_where_the_spell_allows(save, roll, lost):
    deck = Deck({"spells": [{**BOLT, "save": save}]}, {"protection": 40})
    assert deck.play("éclair", dice={"bart": {"save": roll}}).lost("bart") == lost


@pytest.mark.parametrize(("stops", "lost"), [(True, 7), (False, 10)])
def test_armour_counts_against_spells_by_option(stops, lost):
    assert Deck(MAGE, {"armour": 3}, armour_stops_spells=stops).play("éclair").lost("bart") == lost


def test_blows_do_not_break_an_incantation_and_the_caster_keeps_their_shield():
    deck = Deck({"spells": [{**BOLT, "temps": 3}], "shield": {"chance": 100}}, temps=3)
    deck.play("éclair", "attaque")
    assert (deck.lost("bart"), deck.lost("anne")) == (10, 15)


@pytest.mark.parametrize(
    ("starts", "problems"),
    [
        (["swimming"], ["swimming"]),
        (["underwater"], ["swimming"]),
        (["underwater", "gills"], []),
        (["flying"], ["flying"]),
        (["flying", "wind_stair"], []),
    ],
)
def test_nobody_casts_while_swimming_or_flying_without_the_means(starts, problems):
    deck = Deck({**MAGE, "starts": starts})
    assert deck.problems("éclair") == problems
    assert deck.play("éclair").lost("bart") == (0 if problems else 10)


def test_fire_does_nothing_under_water():
    assert Deck(MAGE, {"starts": ["underwater"]}).play("boule de feu").lost("bart") == 0


def test_a_summon_fights_from_the_temps_after_it_is_cast():
    deck = Deck(MAGE, temps=3).play("invoque la Grande Ourse")
    assert (deck["grande-ourse"].side, deck.rolled("grande-ourse", "attack")) == ("A", [4])
    assert deck.problems("invoque la Grande Ourse") == ["spell_spent"]


def test_spells_cast_before_the_fight_hold_from_the_first_temps():
    deck = Deck({**MAGE, "cast_before": ["Grande Ourse", "branchies"]}, underwater=True)
    assert deck.state.order == ["anne", "grande-ourse", "bart"]
    assert (deck.play("éclair").lost("bart"), deck.rolled("anne", "swim")) == (10, [])


def test_a_healing_spell_stops_at_full_pv():
    deck = Deck(
        {"spells": [{"name": "Baume", "healing": "9"}]}, None, [sailor("Carl", "A", wounds=95)]
    )
    assert deck.play("sort Baume sur Carl")["carl"].wounds == 100


@pytest.mark.parametrize(
    ("anne", "blows"), [({}, 3), ({"race": "Siriaine"}, 6), ({"aquatic": True}, 6)]
)
def test_under_water_one_attacks_every_second_temps_unless_born_to_it(anne, blows):
    deck = Deck(anne, underwater=True, temps=3).play("attaque").play("attaque")
    assert deck.lost("bart") == 10 * blows


@pytest.mark.parametrize(
    ("profession", "weapon", "barred"),
    [
        *[(name, SABRE, True) for name in ("archer", "corsaire", "artificier", "Marchande")],
        ("armateur", SABRE, False),
        ("armateur", {**SABRE, "element": "fire", "element_damage": "1"}, True),
        ("corsaire", {**SABRE, "waterproof": True}, False),
        (None, {**SABRE, "kind": "gun"}, True),
    ],
)
def test_some_professions_lose_their_favoured_weapon_under_water(profession, weapon, barred):
    deck = Deck({"profession": profession, "weapons": [weapon]}, underwater=True, temps=3)
    assert deck.problems("attaque Bart (sabre)") == ["wet_weapon"] * barred


def test_one_must_dive_to_fight_an_enemy_under_water():
    deck = Deck(None, {"starts": ["underwater"]}, temps=3)
    assert (deck.problems("attaque"), deck.problems("plonge + attaque")) == (["must_dive"], [])
    assert deck.play("attaque").lost("bart") == 0
    assert deck.play("plonge + attaque").lost("bart") == 10


def test_failing_nager_drowns_at_a_tenth_of_full_pv_a_temps_and_stops_all_action():
    deck = Deck({"PV": 41, "skills": {"nager": 50}}, underwater=True, temps=3)
    deck.play("attaque", dice={"anne": {"swim": [50, 51]}})
    assert (deck.lost("anne"), deck.lost("bart"), deck["anne"].has("drowning")) == (10, 0, True)


def test_the_drowning_must_be_hauled_out_and_then_revived():
    carl = sailor("Carl", "A", starts=["underwater", "drowning"])
    deck = Deck({"skills": {"soigner": 40}}, None, [carl], temps=3)
    deck.play("secourt Carl", dice={"anne": {"first_aid": [41, 40]}})
    assert (deck.lost("carl"), deck["carl"].effects) == (30, [])
