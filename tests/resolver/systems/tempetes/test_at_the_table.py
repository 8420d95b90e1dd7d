"""What a player means by a short tag, and what the reply owes them in return."""

import tomllib

import pytest

from parser.sheets import read_sheet
from resolver import Action
from resolver.orders import FreeTerms
from resolver.rulings import Declare
from tests.resolver.systems.tempetes.deck import SABRE, SYSTEM, Deck, monsters, sailor

PISTOL = {"name": "pistolet", "damage": "6"}
HEALER = {"spells": [{"name": "soin", "healing": "7"}]}
RATS_LAST = {"anne": {"initiative": 20}, "rat-1": {"initiative": 1}}


def plain(deck):
    return deck.text.replace("\u00a0", " ").replace("[b]", "").replace("[/b]", "")


def test_each_bonus_die_gives_its_reason():
    blade = {**SABRE, "rune": "1d6", "element": "poison", "element_damage": "1d4"}
    deck = Deck({"weapons": [blade], "secret_moves": [{"name": "Ressac", "damage": "1d8"}]})
    deck.play("attaque", dice={"anne": {"attack": 4, "element": 2, "rune": 3, "secret_move": 5}})
    assert "10 + d4 2 (poison) + d6 3 (rune) + d8 5 (botte) = 20" in plain(deck)


@pytest.mark.parametrize(("bart", "explained"), [("parade", True), ("attend", False)])
def test_a_secret_move_that_passes_a_guard_says_so(bart, explained):
    deck = Deck().play("attaque", bart, {"anne": {"attack": 4}})
    assert ("passe parade et bouclier" in plain(deck)) == explained


def test_a_charge_that_rolls_a_secret_move_is_still_told_as_a_charge():
    deck = Deck({"starts": ["mounted"]}).play("charge Bart", dice={"anne": {"attack": 4}})
    assert "en chargeant Bart" in plain(deck)


def test_a_blow_at_a_sleeper_is_explained_even_when_its_figures_are_hidden():
    deck = Deck(bart={"starts": ["asleep"], "hidden": True}, lethal=False)
    deck.play("attaque", None, {"anne": {"kill": 26}})
    assert "Bart, sans défense" in plain(deck)
    assert "mort" not in plain(deck)


def test_a_blow_struck_with_another_weapon_is_not_called_impossible():
    deck = Deck()
    assert deck.problems("attaque Bart (hache)") == ["no_such_weapon"]
    assert "Anne change ses plans" in plain(deck.play("attaque Bart (hache)"))
    assert deck.lost("bart") == 10


def test_one_who_has_just_fired_parries_with_the_sabre_at_their_belt():
    deck = Deck({"weapons": [PISTOL, SABRE]}, temps=2).play("tir + parade", "attend + attaque")
    assert (deck.lost("anne"), deck.rolled("anne", "dodge")) == (10 // 2, [])


def test_a_waiting_monster_attacks_as_soon_as_a_place_is_free():
    deck = Deck({"PV": 1000}, False, [monsters(7, PV=10)], RATS_LAST, temps=3)
    deck.play("attend + attaque Rat 1 + attend")
    # Six bite in each temps: the seventh takes the place of the first as it falls.
    assert deck.lost("anne") == 3 * 6 * 10
    assert deck.rolled("rat-7", "parry") == []


def test_a_character_with_no_room_defends_and_tries_again():
    others = [sailor(name, "A", height=500) for name in ("Carl", "Dora")]
    deck = Deck(others=others, temps=2).play(carl="attaque Bart", dora="attaque Bart")
    deck.play("attaque Bart", "attaque Anne + attend", carl="déplacement", dora="attaque Bart")
    assert deck.lost("anne") == 10 // 2
    assert deck.rolled("anne", "attack") == [4]


def test_a_blow_that_names_nobody_goes_to_the_enemy_one_is_on():
    deck = Deck(None, False, [monsters(3)], RATS_LAST).play("attaque Rat 2")
    assert deck.order("anne", "offensif").actions == (Action("attack", "rat-2"),)


def test_an_instant_free_action_does_not_move_the_dice_of_the_blow_after_it():
    def labels(*actions):
        deck = Deck().play(rulings=[Declare(fighter="anne", actions=actions)])
        return [die.label for die in deck.outcome.dice]

    shout, blow = Action("free", terms=FreeTerms(words="crie", cost=0)), Action("attack", "bart")
    assert labels(shout, blow) == labels(blow) == ["anne/attaque/1"]


@pytest.mark.parametrize(
    ("kit", "tag", "healed"),
    [
        (None, "soin sur Carl", 7),
        (None, "soigne Carl", 7),
        ("20", "soin sur Carl", 7),
        ("20", "chirurgie sur Carl", 20),
    ],
)
def test_healing_is_the_spell_for_one_who_knows_it(kit, tag, healed):
    deck = Deck({**HEALER, "surgeon_kit": kit}, None, [sailor("Carl", "A", wounds=50)], temps=3)
    deck.play(tag, carl="attend", dice={"anne": {"first_aid": 1}})
    assert deck["carl"].wounds == 50 + healed


def test_an_armatrice_is_an_armateur_under_water():
    torch = {**SABRE, "element": "fire", "element_damage": "2"}
    deck = Deck({"profession": "armatrice", "weapons": [torch]}, underwater=True)
    assert deck.problems("attaque Bart (sabre)") == ["wet_weapon"]


@pytest.mark.parametrize(
    ("typed", "height"),
    [
        ("1,82 m", 182),
        ("1m82", 182),
        ("1 m 05", 105),
        ("0.9m", 90),
        ("2 mètres", 200),
        ("1,82", 182),
        ("182cm", 182),
        ("182", 182),
    ],
)
def test_a_typed_height_is_read_in_metres_or_centimetres(typed, height):
    text = f"Taille : {typed}, PV : 30"
    values = read_sheet(text, tomllib.loads(SYSTEM.text("sheet.toml"))).values
    assert (values["height"], values["PV"]) == (height, 30)
