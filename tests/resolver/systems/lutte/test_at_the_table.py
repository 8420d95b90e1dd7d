"""What a player means by a short tag, and what the reply owes them in return."""

import pytest

from resolver import Action, ResolverError
from resolver.narration import Narrator
from tests.resolver.systems.lutte.arena import GRAPPLER, LOSE, SYSTEM, WIN, Arena

DAGGER = {"weapons": ["dague"]}


def plain(arena):
    text = "\n".join(line for each in arena.passages for line in (each.story, *each.figures))
    return text.replace("\u00a0", " ").replace("[b]", "").replace("[/b]", "")


def test_a_dying_enemy_is_no_candidate_for_an_untargeted_tag():
    arena = Arena(carl={})
    arena.carl.wounds = -3
    assert arena.read("ana", "attaque").actions == (Action("attack", "bob"),)


def test_a_dying_ally_can_still_be_named_and_healed():
    arena = Arena(ana={"spells": ["soins légers"]}, dan={"side": "A"})
    arena.dan.wounds = -2
    assert arena.play({"ana.cure": 4}, ana="soins légers sur Dan").dan.wounds == -2 + 4 + 1


def test_a_grapplers_tag_means_the_one_they_hold_whoever_else_is_near():
    arena = Arena(carl={}).hold().near("ana", "carl")
    assert arena.read("ana", "dégâts").actions == (Action("damage", "bob"),)


def test_a_pinners_tag_means_the_one_they_pin():
    arena = Arena(carl={}).hold("ana", "carl").hold(pin=True)
    assert arena.read("ana", "lancer").actions == (Action("throw", "bob"),)


@pytest.mark.parametrize(
    ("tag", "dice", "square"),
    [
        ("se libère en D4", WIN, "D4"),
        ("évasion en D2", WIN | {"ana.escape_artist": 20}, "D2"),
        ("se libère en D4", LOSE, "B3"),
        ("se libère en E3", WIN, "B3"),
        ("se libère en C4", WIN, "B3"),
        ("se libère", WIN, "B3"),
    ],
)
def test_one_who_escapes_ends_on_any_free_square_next_to_their_holder(tag, dice, square):
    arena = Arena(ana={"at": "B3"}, bob={"at": "C3"}, carl={"at": "C4", **DAGGER})
    arena.ana.body.holds, arena.bob.body.holds = ["bob"], ["ana"]
    assert arena.play(dice, ana=tag).square("ana") == square
    assert arena.carl.wounds == arena.ana.wounds == 30


@pytest.mark.parametrize(
    ("fighters", "reason"),
    [
        ({"ana": {"feats": GRAPPLER}, "bob": DAGGER}, "Ana a la science de la lutte"),
        ({}, "Bob n’a pas d’arme de mêlée en main"),
        ({"bob": DAGGER, "ready": False}, "Bob est pris au dépourvu"),
    ],
)
def test_a_grab_that_draws_no_attack_of_opportunity_says_why(fighters, reason):
    assert f"pas d’attaque d’opportunité : {reason}" in plain(Arena(**fighters).play(ana="saisie"))


def test_a_potion_is_drunk_and_shows_the_nonlethal_damage_that_it_removes():
    arena = Arena(ana={"items": ["potion de soins"]})
    arena.ana.body.nonlethal = 9
    text = plain(arena.play({"ana.cure": 5}, ana="active potion"))
    assert "boit sa potion de soins" in text
    assert "points non létaux 9 → 3" in text


def test_a_blow_that_finds_another_target_is_not_called_impossible():
    arena = Arena(ana={"bab": 6, **DAGGER}, bob={"hp": 1}, carl={})
    text = plain(arena.play({"ana.hit": [15, 15], "ana.damage": [4, 4]}, ana="attaque Bob x2"))
    assert ("change ses plans" in text, "ne peut pas" in text) == (True, False)
    assert arena.carl.wounds == 30 - 4


def test_a_hidden_fighter_with_only_nonlethal_damage_is_unhurt_but_bruised():
    arena = Arena(bob={"hidden": True})
    arena.bob.body.nonlethal = 4
    assert Narrator(SYSTEM, arena.state).conditions(arena.bob) == ["mais contusionné"]


@pytest.mark.parametrize(("key", "code"), [("feats", "unknown_feat"), ("items", "unknown_item")])
def test_an_unknown_feat_or_item_is_refused_as_such(key, code):
    with pytest.raises(ResolverError) as raised:
        Arena(ana={key: ["zzz"]})
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("purpose", "kind"),
    [
        ("infliger des dégâts", "damage"),
        ("le désarmer", "disarm"),
        ("le projeter au sol", "takedown"),
        ("le lancer", "throw"),
        ("retourner son arme", "turn_weapon"),
        ("l’entraîner", "drag"),
    ],
)
def test_a_grapple_check_is_read_as_what_it_is_for(purpose, kind):
    order = Arena().hold().read("ana", f"test de lutte pour {purpose}")
    assert [each.kind for each in order.actions] == [kind]
