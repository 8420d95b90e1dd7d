"""What the reply tells of a round."""

from tests.resolver.systems.arpenteurs.arena import HIT, SYSTEM, Arena, ana, bram


def test_actions_lost_to_a_conditional_action_are_said_to_be():
    fight = Arena(ana(), bram()).play(ana="tir sur Bram dès que Bram attaque")
    fight.play(ana="déplacement à couvert", bram="attaque Ana")
    assert (fight.told("held.cuts_short"), fight["ana"].has("cover")) == (["ana"], False)


def test_a_conditional_action_alone_loses_nothing():
    fight = Arena(ana(), bram()).play(ana="tir sur Bram dès que Bram attaque", bram="attaque Ana")
    assert (fight.told("held.fires"), fight.told("held.cuts_short")) == (["ana"], [])


def test_a_lowered_wound_that_still_fells_is_not_told_as_a_relief():
    fight = Arena(ana(), bram(wounds=1)).play({"ana.hit": 6, "bram.size": 10}, ana="attaque Bram")
    assert (fight.told("lowered"), fight.told("knocked_out")) == ([], ["bram"])


def test_a_hidden_fighter_is_not_called_wounded_twice():
    fight = Arena(ana(), bram(player=None, hidden=True)).play({"ana.hit": HIT}, ana="attaque Bram")
    assert (fight["bram"].wounds, SYSTEM.conditions(fight.state, fight["bram"])) == (17, [])


def test_a_cautious_fighter_who_is_faster_still_gets_to_dodge():
    fight = Arena(ana(), bram(player=None, tactic="cautious", REFLEXES=5, COMBAT=5))
    fight.play(ana="attaque Bram")
    assert (fight.told("dodge.failure"), fight.attacks[-1]) == (["bram"], ("bram", "melee", "ana"))
