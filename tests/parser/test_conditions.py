from dataclasses import replace

import pytest

from parser import Vocabulary
from resolver import load_system
from tests.parser.fight import BRAWL, HAMMERSTADT, declaration, spell_out

PATIENT = Vocabulary.load(HAMMERSTADT, ("house", '[words]\nawaits = ["si, quand"]'))


@pytest.mark.parametrize(
    "text",
    [
        "[action]tir sur Grunt s'il bouge[/action]",
        "[action]si Grunt bouge, tir sur Grunt[/action]",
        "[action]tir sur Grunt quand il bouge[/action]",
        "[action]tir sur Grunt dès qu'il bouge[/action]",
        "[action]tir sur Grunt s'il bouge, sinon visée[/action]",
        "[action]tir sur Grunt. Si gob 1 approche, parade[/action]",
        "[action]tir sur Grunt s'il tombe[/action]",
        "Je tire sur Grunt s'il bouge.",
        "Je tire sur Grunt quand il bouge.",
        "Je tire sur Grunt. Si le gobelin 1 approche, je recule.",
    ],
)
def test_a_condition_that_the_game_cannot_follow_is_left_to_the_gm(text):
    found = declaration(text)
    assert (spell_out(found.actions), found.sure) == ("shoot>grunt", False)


@pytest.mark.parametrize(
    "text",
    [
        "[action]tir sur Grunt s'il bouge[/action]",
        "[action]s'il bouge, tir sur Grunt[/action]",
        "[action]tir sur Grunt quand il bouge[/action]",
        "Je tire sur Grunt s'il bouge.",
    ],
)
def test_a_game_with_conditional_actions_gets_the_event_awaited(text):
    (action,) = declaration(text, vocabulary=PATIENT).actions
    assert (action.kind, action.target, action.args["when"]) == ("shoot", "grunt", "il bouge")


@pytest.mark.parametrize(
    "order", ["tir sur Grunt, s'il tombe parade", "tir sur Grunt s'il est à portée, sinon parade"]
)
def test_a_fallback_is_no_conditional_action(order):
    found = declaration(f"[action]{order}[/action]", vocabulary=PATIENT)
    (action,) = found.actions
    assert (action.args, spell_out(action.fallback), found.sure) == ({}, "parry", True)


def test_arpenteurs_holds_an_action_put_with_si():
    vocabulary = Vocabulary.load(("arpenteurs", load_system("arpenteurs").vocabulary))
    found = declaration("[action]tir sur Grunt si Grunt bouge[/action]", vocabulary=vocabulary)
    assert (found.actions[0].args, found.sure) == ({"when": "Grunt bouge", "watch": "grunt"}, True)


def test_a_fallen_target_is_sure_only_with_a_fallback():
    roster = [replace(fighter, active=fighter.id != "g1") for fighter in BRAWL]
    found = declaration("[action]attaque gob 1, sinon Grunt[/action]", roster)
    (action,) = found.actions
    assert (action.target, spell_out(action.fallback), found.sure) == ("g1", "attack>grunt", True)
    assert not declaration("[action]attaque gob 1[/action]", roster).sure
