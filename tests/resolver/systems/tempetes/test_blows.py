"""The two modes, shields, Esquiver, secret moves and what adds to damage."""

import pytest

from resolver.rulings import Modifier
from tests.resolver.systems.tempetes.deck import SABRE, SYSTEM, Deck

BOW = {"weapons": [{"name": "arc", "damage": "10"}]}
HEAVY = {"weapons": [{**SABRE, "damage": "47"}]}
SHIELD = {"shield": {"chance": 30}}
MOVES = [
    {"name": n, "damage": d}
    for n, d in [("Ressac", "1"), ("Bordée", "2"), ("Typhon", "3"), ("Naufrage", "4")]
]
FOUR = {"anne": {"attack": 4}}


@pytest.mark.parametrize(("face", "lost"), [(1, 10), (2, 10), (3, 10), (4, 11)])
def test_every_offensive_face_hits_and_a_four_is_the_secret_move(face, lost):
    deck = Deck({"secret_moves": MOVES}).play("attaque", dice={"anne": {"attack": face}})
    assert deck.lost("bart") == lost


@pytest.mark.parametrize(("face", "lost"), [(1, 21), (2, 21), (3, 21), (4, 4)])
def test_a_parry_halves_and_a_perfect_one_divides_by_ten_after_armour(face, lost):
    deck = Deck(HEAVY, {"armour": 4}).play("attaque", "parade", {"bart": {"parry": face}})
    assert deck.lost("bart") == lost


def test_damage_adds_weapon_aptitude_and_level():
    deck = Deck({"weapons": ["sabre"], "AP_bonus": 2, "level_bonus": 1}, {"armour": 3})
    assert deck.play("attaque", dice={"anne": {"damage": 7}}).lost("bart") == 7 + 2 + 1 - 3


@pytest.mark.parametrize(("rule", "lost"), [("subtracted", 0), ("percentage", 7)])
def test_armour_never_heals_and_may_be_a_percentage(rule, lost):
    assert Deck(None, {"armour": 25}, armour_rule=rule).play("attaque").lost("bart") == lost


@pytest.mark.parametrize(("roll", "lost"), [(30, 5), (31, 10)])
def test_a_shield_parries_even_while_its_bearer_attacks(roll, lost):
    deck = Deck(None, SHIELD).play("attaque", "attaque", {"bart": {"shield": roll}})
    assert (deck.lost("bart"), deck.lost("anne")) == (lost, 10)


def test_a_shield_does_not_add_to_a_parry():
    assert Deck(None, SHIELD).play("attaque", "parade", {"bart": {"shield": 1}}).lost("bart") == 5


def test_a_shield_wears_out_by_option_until_it_is_repaired():
    deck = Deck(None, {"shield": {"chance": 100, "PS": 8}}, shield_wear=True, temps=3)
    assert deck.play("attaque").lost("bart") == 5 + 5 + 10
    sheet = SYSTEM.sheet_after(deck["bart"])
    assert (sheet.shield.wear, SYSTEM.repaired(sheet).shield.wear) == (8, 0)


@pytest.mark.parametrize("gear", [BOW, {"weapons": []}, {**BOW, **SHIELD}])
@pytest.mark.parametrize(("roll", "lost"), [(40, 5), (41, 10)])
def test_without_a_parrying_weapon_or_a_free_hand_one_dodges(gear, roll, lost):
    deck = Deck(None, {**gear, "skills": {"Esquiver": 40}})
    deck.play("attaque", "parade", {"bart": {"dodge": roll, "parry": 4}})
    assert deck.lost("bart") == lost


def test_a_pistol_leaves_a_hand_for_the_shield_to_parry_with():
    deck = Deck(None, {"weapons": ["pistolet"], **SHIELD})
    assert deck.play("attaque", "parade", {"bart": {"parry": 4}}).lost("bart") == 1


@pytest.mark.parametrize(("face", "roll", "lost"), [(1, 20, 5), (4, 20, 1), (4, 21, 10)])
def test_parrying_a_projectile_also_takes_esquiver_which_starts_at_ap(face, roll, lost):
    deck = Deck(BOW, {"AP": 20}).play("tir", "parade", {"bart": {"parry": face, "dodge": roll}})
    assert deck.lost("bart") == lost


def test_a_modifier_of_the_gm_reaches_esquiver():
    ruling = Modifier(fighter="bart", value=10, test="esquiver")
    assert Deck(BOW).play("tir", "parade", {"bart": {"dodge": 30}}, [ruling]).lost("bart") == 5


@pytest.mark.parametrize(("level", "bonus"), [(0, 1), (9, 1), (10, 2), (20, 3), (30, 4), (99, 4)])
def test_a_secret_move_is_learnt_every_ten_levels(level, bonus):
    deck = Deck({"secret_moves": MOVES, "level": level}).play("attaque", dice=FOUR)
    assert deck.lost("bart") == 10 + bonus


def test_a_player_chooses_among_the_moves_they_know():
    deck = Deck({"secret_moves": MOVES, "level": 10})
    assert deck.problems("attaque Bart (Typhon)") == ["no_such_move"]
    assert deck.play("attaque Bart (Ressac)", dice=FOUR).lost("bart") == 11


@pytest.mark.parametrize(("pierce", "lost"), [(True, 8), (False, 4)])
def test_a_secret_move_passes_parries_and_shields_but_not_armour(pierce, lost):
    deck = Deck(None, {"shield": {"chance": 100}, "armour": 2}, moves_pierce=pierce)
    assert deck.play("attaque", "parade", FOUR).lost("bart") == lost


def test_a_move_that_stuns_costs_one_temps():
    deck = Deck({"secret_moves": [{"name": "Ressac", "effect": "stunned"}]}, temps=3)
    assert deck.play("attaque", "attaque", FOUR).lost("anne") == 20


def test_a_coating_replaces_the_element_adds_to_the_rune_and_lasts_three_temps():
    blade = {**SABRE, "element": "ice", "element_damage": "5", "rune": "1"}
    deck = Deck({"weapons": [blade], "belt": {"poison": 1}}).play("poison")
    losses = [deck.play("attaque", dice={"anne": {"element": 2}}).lost("bart") for _ in range(4)]
    assert losses == [13, 26, 39, 55]


def test_the_latest_coating_stands_and_an_ability_makes_it_last():
    deck = Deck({"belt": {"poison": 1, "potion de feu": 1}, "coating_temps": 5})
    coating = deck.play("poison").play("potion de feu")["anne"].body.arms[0].coating
    assert (coating.element, coating.temps) == ("fire", 5)


@pytest.mark.parametrize(("roll", "out"), [(25, "dead"), (26, None)])
def test_a_sleeper_takes_maximum_damage_and_dies_one_time_in_four(roll, out):
    bart = {"starts": ["asleep"], "armour": 1, "shield": {"chance": 100}}
    deck = Deck({"weapons": [{**SABRE, "damage": "2d6"}]}, bart)
    deck.play("attaque", dice={"anne": {"kill": roll}})
    assert (deck["bart"].out, deck.lost("bart")) == (out, 100 if out else 11)
    assert deck.rolled("anne", "attack") == [4]
    assert bool(deck.outcome.criticals) == bool(out)


def test_a_sleeper_is_only_knocked_out_in_a_fight_that_does_not_kill():
    deck = Deck(None, {"starts": ["unconscious"]}, lethal=False)
    assert deck.play("attaque", dice={"anne": {"kill": 1}})["bart"].out == "knocked_out"


@pytest.mark.parametrize(("face", "lost"), [(1, 9), (4, 18)])
def test_a_charge_doubles_damage_and_its_secret_move_only_passes_the_parry(face, lost):
    deck = Deck({"starts": ["mounted"], "secret_moves": MOVES}, {"armour": 2})
    assert deck.play("charge", "parade", {"anne": {"attack": face}}).lost("bart") == lost


@pytest.mark.parametrize(("again", "lost"), [(False, 30), (True, 40)])
def test_mounting_takes_a_temps_and_a_charge_needs_a_run_up(again, lost):
    deck = Deck({"horse": True}, temps=3, repeated_charges=again)
    assert deck.play("monte à cheval + charge").lost("bart") == lost


def test_a_charge_on_foot_is_an_ordinary_attack():
    assert Deck().play("charge").lost("bart") == 10


@pytest.mark.parametrize(
    ("options", "out"),
    [
        ({}, "beaten"),
        ({"dies_at_zero": "npcs"}, "beaten"),
        ({"dies_at_zero": "everyone"}, "dead"),
        ({"dies_at_zero": "everyone", "lethal": False}, "knocked_out"),
    ],
)
def test_the_last_pv_puts_a_fighter_out_before_they_strike(options, out):
    deck = Deck(None, {"wounds": 10}, **options).play("attaque", "attaque")
    assert (deck["bart"].out, deck.lost("anne"), deck.state.ended) == (out, 0, True)


def test_first_blood_ends_a_duel():
    deck = Deck(stop_at="first_blood", temps=3).play("attaque")
    assert (deck["bart"].out, deck.lost("bart")) == ("beaten", 10)


@pytest.mark.parametrize(("pool", "left"), [({"PS": 25}, 15), ({"PN": 3}, 20)])
def test_a_pv_is_a_ps_and_a_ship_has_ten_to_the_pn(pool, left):
    deck = Deck(None, {"PV": None, "player": None, **pool}).play("attaque", None)
    assert (deck["bart"].wounds, deck.state.ended) == (left, False)
    assert deck.play("attaque", None).play("attaque", None).state.ended


def test_hidden_figures_show_their_dice_only():
    deck = Deck({"weapons": ["sabre"]}, {"hidden": True, "armour": 3, "shield": {"chance": 37}})
    deck.play("attaque", dice={"anne": {"damage": 8}, "bart": {"shield": 90}})
    assert "d8 [b]8[/b]" in deck.text
    assert not any(figure in deck.text for figure in ("37", "armure 3", "95"))


@pytest.mark.parametrize(("wounds", "told"), [(11, "blow.light"), (10, "blow.heavy")])
def test_the_blow_that_fells_is_never_told_as_a_light_one(wounds, told):
    deck = Deck(None, {"wounds": wounds}).play("attaque")
    assert told in [event.kind for event in deck.outcome.events]
