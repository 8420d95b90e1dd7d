"""Initiative, the three temps of a reply, durations and hasty actions."""

import pytest

from resolver import Action
from resolver.orders import Consequence, FreeTerms
from resolver.rulings import ChangeSide, Declare, Reinforce
from tests.resolver.systems.tempetes.deck import SABRE, SYSTEM, Deck, sailor

CARL = sailor("Carl", "B")
POTION = {"wounds": 50, "belt": {"potion de soin": 2}}
NINE = {"anne": {"healing": [3, 4]}}


def test_one_d20_ranks_a_whole_side():
    deck = Deck(others=[CARL], dice={"anne": {"initiative": 9}, "bart": {"initiative": 10}})
    assert deck.state.order == ["bart", "carl", "anne"]
    assert [die.sides for die in deck.outcome.dice] == [20, 20]


def test_sides_that_tie_roll_again():
    dice = {"anne": {"initiative": 9, "tie": [5, 2]}, "bart": {"initiative": 9, "tie": [5, 3]}}
    assert Deck(dice=dice).state.order == ["bart", "anne"]


def test_by_option_each_fighter_rolls():
    dice = {"anne": {"initiative": 9}, "bart": {"initiative": 2}, "carl": {"initiative": 15}}
    deck = Deck(others=[CARL], dice=dice, initiative="by_fighter")
    assert deck.state.order == ["carl", "anne", "bart"]


@pytest.mark.parametrize(
    ("others", "ruling"),
    [([], Reinforce(entry=sailor("Carl", "A"))), ([CARL], ChangeSide(fighter="carl", side="A"))],
)
def test_whoever_joins_a_side_shares_its_initiative(others, ruling):
    assert Deck(others=others).play(rulings=[ruling]).state.order == ["anne", "carl", "bart"]


@pytest.mark.parametrize(
    ("line", "dealt", "taken"),
    [("attaque", 30, 30), ("attaque + parade", 10, 20), ("parade + attaque", 20, 25)],
)
def test_a_reply_holds_three_temps_and_the_last_action_repeats(line, dealt, taken):
    deck = Deck(temps=3).play(line, "attaque")
    assert (deck.lost("bart"), deck.lost("anne")) == (dealt, taken)


def test_a_fourth_action_is_reported_and_cut():
    deck, line = Deck(temps=3), "parade + parade + parade + attaque"
    assert deck.problems(line) == ["no_time"]
    assert deck.play(line).lost("bart") == 0
    assert "plus de temps" in deck.text


@pytest.mark.parametrize(
    ("line", "carl", "dan"), [("attaque Bart", 0, 20), ("attaque Bart sinon Carl", 20, 0)]
)
def test_a_dead_target_passes_to_the_fallback_or_the_next_enemy_on_them(line, carl, dan):
    deck = Deck(None, {"wounds": 10}, [CARL, sailor("Dan", "B")], temps=3)
    deck.play(line, carl="attend", dan="attaque Anne")
    assert (deck.lost("carl"), deck.lost("dan")) == (carl, dan)


def test_a_parry_holds_against_the_next_reply_when_turns_alternate():
    deck = Deck(temps=3, turns="alternating").play("parade + attaque + parade", None)
    assert deck.play(None, "attaque").lost("anne") == 5 + 10 + 5


def test_an_absent_player_strikes_back_or_parries_and_spends_nothing():
    deck = Deck({"belt": {"potion de soin": 1}}).play(None, "attaque")
    assert (deck.lost("anne"), deck.lost("bart")) == (5, 0)
    assert (deck.play(None).lost("bart"), deck["anne"].body.belt) == (10, {"potion de soin": 1})


@pytest.mark.parametrize(
    ("weapon", "lost"), [("arc", 30), ("arbalète", 30), ("pistolet", 20), ("canon", 20)]
)
def test_a_bow_shoots_each_temps_and_a_gun_takes_one_to_reload(weapon, lost):
    deck = Deck({"weapons": [{"name": weapon, "damage": "10"}]}, temps=3)
    assert deck.play("tir").lost("bart") == lost


@pytest.mark.parametrize(("in_bag", "lost"), [(False, 3), (True, 2)])
def test_changing_weapons_is_instant_unless_one_is_in_the_bag(in_bag, lost):
    deck = Deck({"weapons": [SABRE, {"name": "dague", "damage": "1", "in_bag": in_bag}]}, temps=3)
    assert deck.play("dégaine sa dague + attaque").lost("bart") == lost


@pytest.mark.parametrize(("slung", "lost"), [(False, 2), (True, 3)])
def test_stowing_a_shield_takes_a_temps_unless_it_is_slung(slung, lost):
    anne = {"weapons": [SABRE, {"name": "arc", "damage": "1"}]}
    deck = Deck({**anne, "shield": {"chance": 9, "slung": slung}}, temps=3)
    assert deck.play("tir").lost("bart") == lost


def test_a_potion_takes_a_temps_is_not_drunk_again_and_stays_drunk():
    deck = Deck(POTION, temps=3).play("boit", dice=NINE)
    sheet = SYSTEM.sheet_after(deck["anne"])
    assert (sheet.wounds, sheet.belt) == (59, {"potion de soin": 1})


def test_a_potion_in_the_bag_takes_a_temps_more():
    deck = Deck({"wounds": 50, "bag": {"potion de soin": 1}}, temps=3)
    deck.play("boit + attaque", dice=NINE)
    assert (deck["anne"].wounds, deck.lost("bart")) == (59, 10)


@pytest.mark.parametrize(("roll", "wounds"), [(60, 62), (61, 50)])
def test_surgery_takes_a_round_even_across_two_replies(roll, wounds):
    deck = Deck({"wounds": 50, "surgeon_kit": "12", "skills": {"soigner": 60}}, temps=3)
    assert deck.play("parade + chirurgie")["anne"].wounds == 50
    deck.play("chirurgie + attaque", dice={"anne": {"first_aid": roll}})
    assert (deck["anne"].wounds, deck.lost("bart")) == (wounds, 20)


@pytest.mark.parametrize(("line", "metres"), [("déplacement", 50), ("grimpe", 5), ("nage", 20)])
def test_a_temps_covers_the_distance_of_the_table(line, metres):
    assert f" {metres} m" in Deck().play(line).text.replace("(", " ")


def test_each_change_of_shape_takes_a_temps():
    deck = Deck({"totem": {"damage": "7", "armour": 4}}, temps=3)
    deck.play("forme totem + attaque + forme humaine", "attaque")
    assert (deck.lost("bart"), deck.lost("anne")) == (7, 6 + 6 + 10)


def test_a_thrown_weapon_is_gone():
    deck = Deck().play("projette Bart (sabre)")
    assert (deck.lost("bart"), deck["anne"].body.arms) == (10, [])


def test_a_hasty_attack_and_a_hasty_potion_are_halved_without_a_roll():
    deck = Deck(POTION, {"armour": 1}).play("attaque hâtive + potion hâtive", dice=NINE)
    assert (deck.lost("bart"), deck["anne"].wounds) == (10 // 2 - 1, 50 + 9 // 2)


@pytest.mark.parametrize(("roll", "climbs"), [(35, True), (36, False)])
def test_a_hasty_skill_loses_fifteen_points(roll, climbs):
    deck = Deck({"skills": {"escalader": 50}})
    deck.play("grimpe en hâte + attaque", dice={"anne": {"skill": roll}})
    assert ("grimpe de 5 m" in deck.text, deck.lost("bart")) == (climbs, 5)


@pytest.mark.parametrize(("roll", "lost"), [(35, 5), (36, 10)])
def test_a_hasty_defence_is_esquiver_less_fifteen(roll, lost):
    deck = Deck({"skills": {"esquiver": 50}})
    deck.play("conduire en hâte + esquive", "attaque", {"anne": {"dodge": roll}})
    assert deck.lost("anne") == lost


def test_a_temps_holds_two_hasty_actions_at_most():
    deck, line = Deck(), "attaque hâtive + attaque hâtive + attaque hâtive"
    assert (deck.problems(line), deck.play(line).lost("bart")) == (["no_time"], 10)


@pytest.mark.parametrize(("other", "why"), [("éclair", "hasty_spell"), ("parade", "one_mode")])
def test_neither_a_spell_nor_the_other_mode_shares_a_temps_with_an_attack(other, why):
    assert Deck({"spells": ["éclair"]}, temps=3).problems(f"attaque hâtive + {other}") == [why]


def test_a_free_action_takes_the_temps_that_the_gm_sets_and_meets_armour():
    terms = FreeTerms(
        words="Le tonneau", cost=2, targets=("bart",), success=Consequence(damage="4")
    )
    ruling = Declare(fighter="anne", actions=(Action("free", terms=terms), Action("attack")))
    assert Deck(None, {"armour": 1}, temps=3).play(rulings=[ruling]).lost("bart") == 3 + 9


def test_a_day_of_rest_gives_back_a_tenth():
    assert SYSTEM.rested(Deck({"wounds": 50})["anne"].sheet, 2).wounds == 70


@pytest.mark.parametrize("fallback", ["dégaine sa hache", "dégaine (bouclier)", "recharge"])
def test_a_repeated_blow_whose_fallback_takes_no_time_ends_in_a_defence(fallback):
    anne = {"weapons": [SABRE, "hache"]}
    deck = Deck(anne, {"PV": 10}, [sailor("Cora", "B")], temps=3)
    deck.play(f"attaque Bart sinon {fallback}", cora="attend")
    # Bart falls in the first temps, and Anne parries in the other two.
    assert (deck.rolled("anne", "attack"), deck.rolled("anne", "parry")) == ([4], [4, 4])
