"""Delayed and conditional actions."""

import pytest

from resolver.rulings import AddEffect
from tests.resolver.systems.arpenteurs.arena import HIT, Arena, ana, bram, cyr, fighter

OVERWATCH = "tir sur Bram dès que Bram bouge"


def test_a_delayed_action_comes_after_everyone_elses():
    fight = Arena(ana(REFLEXES=9), bram()).play(ana="attaque retardée Bram", bram="tir Ana")
    assert fight.attacks == [("bram", "ranged", "ana"), ("ana", "melee", "bram")]


def test_an_action_delayed_to_a_phase_follows_it_and_precedes_the_next():
    fight = Arena(ana(REFLEXES=9), bram(), cyr())
    fight.play(ana="attaque Bram après la phase 2", bram="action psychique Ana", cyr="tir Ana")
    assert [attacker for attacker, _, _ in fight.attacks] == ["bram", "ana", "cyr"]


def test_a_delay_never_brings_an_action_forward():
    fight = Arena(ana(REFLEXES=9), bram()).play(ana="tir Bram après la phase 1", bram="tir Ana")
    assert [attacker for attacker, _, _ in fight.attacks] == ["bram", "ana"]


def test_a_delayed_action_cannot_get_ahead_of_another():
    fight = Arena(ana(REFLEXES=9), bram(health=3))
    fight.play({"ana.hit": HIT}, ana="attaque retardée Bram", bram="attaque retardée Ana")
    assert len(fight.attacks) == 2


def test_a_delayed_action_is_not_kept_for_the_next_round():
    fight = Arena(ana(), bram()).play(ana="attaque retardée Bram", bram="déplacement loin de Ana")
    assert fight.attacks == []
    assert fight.play().attacks == []


def test_a_conditional_action_is_simultaneous_with_its_trigger():
    fight = Arena(ana(health=3), bram(health=3))
    dice = {"ana.hit": HIT, "bram.hit": HIT}
    fight.play(dice, ana="tir sur Bram dès que Bram attaque", bram="attaque Ana")
    assert (fight["ana"].out, fight["bram"].out) == ("knocked_out", "knocked_out")


def test_a_shot_at_one_who_runs_for_cover_is_not_hindered_by_it():
    fight = Arena(ana(), bram()).play(ana=OVERWATCH, bram="déplacement à couvert")
    assert fight.terms("ana", "hit") == [{"TIR": 3, "DF": -3}]


def test_a_conditional_blow_meets_one_who_closes_in():
    fight = Arena(ana(), bram(), start_apart=True)
    fight.play(ana="attaque Bram dès qu'il s'approche", bram="déplacement vers Ana")
    assert fight.attacks == [("ana", "melee", "bram")]


@pytest.mark.parametrize("meanwhile", ["attend", None])
def test_a_conditional_action_lasts_until_it_fires_and_fires_once(meanwhile):
    fight = Arena(ana(), bram()).play(ana=OVERWATCH)
    assert "prête à tirer dès que Bram se déplace" in fight.text
    assert fight.play(ana=meanwhile).attacks == []
    assert fight.play(ana=meanwhile, bram="déplacement").attacks == [("ana", "ranged", "bram")]
    assert fight.play(bram="déplacement").attacks == []


def test_a_cancelled_conditional_action_does_not_fire():
    fight = Arena(ana(), bram()).play(ana=OVERWATCH)
    assert fight.play(ana="annule", bram="déplacement").attacks == []


def test_cancelling_adds_no_df():
    fight = Arena(ana(), bram()).play(ana=OVERWATCH).play(ana="annule + attaque Bram")
    assert fight.terms("ana", "hit") == [{"COMBAT": 3, "DF": -3}]


def test_another_action_ends_a_conditional_one():
    fight = Arena(ana(), bram()).play(ana=OVERWATCH)
    fight.play(ana="attaque Bram", bram="déplacement")
    assert fight.attacks == [("ana", "melee", "bram")]


def test_a_dodge_ends_a_conditional_action():
    fight = Arena(ana(), bram(), cyr()).play(ana=OVERWATCH)
    fight.play(ana="esquive", cyr="attaque Ana", bram="déplacement")
    assert fight.attacks == [("cyr", "melee", "ana")]


def test_once_triggered_it_is_compulsory_and_ends_the_fighters_round():
    fight = Arena(ana(), bram(), cyr()).play(ana="tir sur Bram dès que Bram attaque")
    fight.play(ana="tir Cyr + esquive", bram="attaque Ana", cyr="tir Ana")
    assert [each for each in fight.attacks if each[0] == "ana"] == [("ana", "ranged", "bram")]
    assert fight.play(ana="tir Cyr").attacks == [("ana", "ranged", "cyr")]


def test_it_is_set_once_the_actions_declared_before_it_are_done():
    fight = Arena(ana(), bram()).play(ana=f"attaque Bram + {OVERWATCH}", bram="déplacement")
    assert fight.attacks == [("ana", "melee", "bram"), ("ana", "ranged", "bram")]
    assert [terms["extra_actions"] for terms in fight.terms("ana", "hit")] == [-1, -1]


def test_in_a_later_round_it_no_longer_bears_the_df_of_the_first():
    fight = Arena(ana(), bram()).play(ana=f"attaque Bram + {OVERWATCH}").play(bram="déplacement")
    assert fight.terms("ana", "hit") == [{"TIR": 3, "DF": -3}]


def test_a_triggered_action_may_trigger_another():
    fight = Arena(ana(), bram(), cyr())
    fight.play(ana=OVERWATCH, bram="déplacement", cyr="tir sur Ana dès qu'Ana tire")
    assert fight.attacks == [("ana", "ranged", "bram"), ("cyr", "ranged", "ana")]


@pytest.mark.parametrize(
    ("when", "deed", "fires"),
    [
        ("Bram m'attaque", "tir Ana", True),
        ("Bram m'attaque", "tir Dora", False),
        ("Bram attaque Dora", "attaque Dora", True),
        ("Bram attaque Dora", "attaque Ana", False),
        ("on attaque Dora", "attaque Dora", True),
        ("on attaque Dora", "attaque Ana", False),
        ("Dora est attaquée", "attaque Dora", True),
        ("je suis attaquée", "attaque Ana", True),
        ("Bram fait feu", "tir Dora", True),
        ("Bram tire", "attaque Dora", False),
        ("un ennemi bouge", "déplacement", True),
        ("Bram agit", "action psychique Dora", True),
        ("Cyr bouge", "déplacement", False),
        ("Bram ne bouge plus", "déplacement", False),
        ("la porte bouge", "déplacement", False),
        ("la porte de Bram bouge", "déplacement", False),
        ("Bram allume le feu", "tir Dora", False),
        ("Bram tire le levier", "tir Dora", False),
        ("le borgne tente de fuir", "déplacement", True),
        ("Bram s'approche de moi", "déplacement vers Ana", True),
    ],
)
def test_only_the_event_named_triggers_it(when, deed, fires):
    fight = Arena(ana(), fighter("Dora", "Bleus"), bram(aliases=["borgne"]), cyr())
    fight.play(ana=f"tir sur Bram dès que {when}", bram=deed)
    assert (("ana", "ranged", "bram") in fight.attacks) is fires


def test_a_fall_triggers_it():
    fight = Arena(ana(), fighter("Dora", "Bleus", health=3), bram())
    fight.play({"bram.hit": HIT}, ana="quitte le combat dès que Dora tombe", bram="attaque Dora")
    assert fight["ana"].out == "fled"


@pytest.mark.parametrize("moment", ["dès que la porte s'ouvre", "quand la porte s'ouvre"])
def test_the_gm_triggers_what_greffier_cannot_see(moment):
    fight = Arena(ana(), bram()).play(ana=f"tir sur Bram {moment}", bram="déplacement")
    assert fight.attacks == []
    assert "le MJ" in fight.text
    fight.play(rulings=[AddEffect(fighter="ana", effect="triggered")])
    assert (fight.attacks, fight["ana"].effects) == ([("ana", "ranged", "bram")], [])


def test_it_lapses_when_the_one_watched_leaves_the_fight():
    fight = Arena(ana(), bram(), cyr()).play(ana=OVERWATCH, bram="se rend")
    assert (fight["ana"].body.held, fight.told("held.hopeless")) == (None, ["ana"])


def test_it_fires_in_another_players_turn_and_takes_the_place_of_ones_own():
    fight = Arena(ana(REFLEXES=2), bram(), turns="alternating")
    fight.play().play(ana=OVERWATCH)
    assert fight.play(bram="déplacement").attacks == [("ana", "ranged", "bram")]
    assert fight.play(ana="tir Bram").attacks == []
