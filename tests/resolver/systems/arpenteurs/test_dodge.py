import pytest

from resolver.rulings import AddEffect
from tests.resolver.systems.arpenteurs.arena import HIT, SYSTEM, Arena, ana, bram, cyr


@pytest.mark.parametrize(("face", "dodged"), [(8, True), (7, False)])
def test_a_dodge_tests_reflexes_at_a_df_of_the_attackers(face, dodged):
    # 8 + 3 − 5 = 6 reaches the threshold; 7 does not.
    fight = Arena(ana(), bram(REFLEXES=5))
    fight.play({"ana.dodge": face}, ana="esquive", bram="attaque Ana")
    assert fight.terms("ana", "dodge") == [{"REFLEXES": 3, "DF": -5}]
    assert ("dodged" in fight.terms("bram", "hit")[0]) is dodged


def test_a_dodged_attack_is_still_made_on_the_same_target_and_may_hit():
    fight = Arena(ana(), bram())
    fight.play({"ana.dodge": HIT, "bram.hit": 9}, ana="esquive", bram="attaque Ana")
    assert fight.terms("bram", "hit") == [{"COMBAT": 3, "DF": -3, "dodged": -3}]
    assert fight["ana"].wounds == 17


def test_the_dodger_reaches_cover_before_the_shot():
    fight = Arena(ana(), bram()).play({"ana.dodge": HIT}, ana="esquive à couvert", bram="tir Ana")
    assert fight.terms("bram", "hit") == [{"TIR": 3, "DF": -3, "dodged": -3, "cover": -2}]


def test_a_failed_dodge_reaches_no_cover():
    fight = Arena(ana(), bram()).play(ana="esquive à couvert", bram="tir Ana")
    assert fight.terms("bram", "hit") == [{"TIR": 3, "DF": -3}]


def test_the_gm_may_set_the_penalty_of_a_dodge():
    evasion = AddEffect(fighter="ana", effect="evasion", value=5)
    fight = Arena(ana(), bram(), dodge_df=1)
    fight.play({"ana.dodge": HIT}, [evasion], ana="esquive", bram="attaque Ana")
    assert fight.terms("bram", "hit")[0]["dodged"] == -5
    fight.play({"ana.dodge": HIT}, ana="esquive", bram="attaque Ana")
    assert fight.terms("bram", "hit")[0]["dodged"] == -1


def test_one_who_has_acted_cannot_dodge():
    fight = Arena(ana(REFLEXES=4), bram()).play(ana="attaque Bram + esquive", bram="attaque Ana")
    assert (fight.terms("ana", "dodge"), fight.told("dodge.too_late")) == ([], ["ana"])


@pytest.mark.parametrize("attack", ["attaque retardée Bram", "tir Bram"])
def test_a_dodge_is_an_action_and_leaves_the_later_ones(attack):
    fight = Arena(ana(REFLEXES=4), bram()).play(ana=f"esquive + {attack}", bram="tir Ana")
    assert fight.terms("ana", "dodge") == [{"REFLEXES": 4, "DF": -3, "extra_actions": -1}]
    assert fight.terms("ana", "hit")[0]["extra_actions"] == -1


@pytest.mark.parametrize(("who", "effect"), [("ana", "unaware"), ("bram", "unseen")])
def test_nobody_dodges_an_attack_they_do_not_know_of(who, effect):
    fight = Arena(ana(), bram())
    fight.play(rulings=[AddEffect(fighter=who, effect=effect)], ana="esquive", bram="attaque Ana")
    assert (fight.terms("ana", "dodge"), fight.told("dodge.unaware")) == ([], ["ana"])


def test_the_surprised_neither_act_nor_dodge():
    fight = Arena(ana(surprised=True), bram()).play(ana="esquive + tir Bram", bram="attaque Ana")
    assert (fight.terms("ana", "dodge"), fight.attacks) == ([], [("bram", "melee", "ana")])


def test_a_dodge_serves_against_one_attack():
    fight = Arena(ana(), bram()).play({"ana.dodge": HIT}, ana="esquive", bram="attaque x2 Ana")
    assert ["dodged" in terms for terms in fight.terms("bram", "hit")] == [True, False]
    actions = fight.actions("ana", "esquive + esquive")
    assert [n.facts["why"] for n in SYSTEM.problems(fight.state, fight["ana"], actions)] == [
        "one_dodge"
    ]


def test_a_dodge_may_be_kept_for_one_attacker():
    fight = Arena(ana(), bram(REFLEXES=5), cyr(REFLEXES=1))
    fight.play(ana="esquive Cyr", bram="attaque Ana", cyr="attaque Ana")
    assert fight.terms("ana", "dodge") == [{"REFLEXES": 3, "DF": -1}]


def test_a_psychic_action_cannot_be_dodged():
    fight = Arena(ana(), bram()).play(ana="esquive", bram="action psychique Ana")
    assert fight.terms("ana", "dodge") == []


def test_an_unused_dodge_ends_with_the_round():
    fight = Arena(ana(), bram()).play(ana="esquive").play(bram="attaque Ana")
    assert fight.terms("ana", "dodge") == []


def test_the_taille_test_leaves_a_dodge_possible():
    fight = Arena(ana(), bram(), cyr())
    fight.play({"bram.hit": HIT}, ana="esquive", bram="action psychique Ana", cyr="tir Ana")
    assert len(fight.terms("ana", "dodge")) == 1


def test_when_turns_alternate_a_dodge_waits_for_the_enemys_turn():
    fight = Arena(ana(REFLEXES=4), bram(), turns="alternating")
    fight.play(ana="esquive").play(bram="attaque Ana")
    assert fight.terms("ana", "dodge") == [{"REFLEXES": 4, "DF": -3}]


def test_one_whose_action_triggers_an_attack_has_acted():
    fight = Arena(ana(), bram())
    fight.play(ana="tir Bram + esquive", bram="tir sur Ana dès qu'Ana tire")
    assert (fight.terms("ana", "dodge"), fight.told("dodge.too_late")) == ([], ["ana"])
