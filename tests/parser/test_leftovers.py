"""A reading that may have missed an action is never sure, and what only looks like one is none."""

import pytest

from parser import Fighter
from tests.parser.fight import DUEL, GUNTHER, declaration, said

SCENERY = "La pluie tombe sur la cour depuis le matin, et le pavé luit sous les lanternes. " * 3


@pytest.mark.parametrize(
    "text",
    [
        "[spoiler]dégainer, estrapader Grunt[/spoiler]",
        "[spoiler]1/2 A : virevolter\n1/2 A : tir sur Grunt[/spoiler]",
        "[hrp]pirouette simple, puis parade[/hrp]",
        "► Dégainer\n► Pirouette",
        "[Mouvement : B5] [Pirouette]",
        "Gunther empaume sa dague et frappe Grunt.",
        "Je vise longuement Grunt, et je conclus.",
    ],
)
def test_an_action_in_unknown_words_makes_the_other_unsure(text):
    assert not declaration(text, DUEL).sure


@pytest.mark.parametrize(
    "text",
    [
        "[spoiler]dégainer, attaquer Grunt. Merci pour le récap ![/spoiler]",
        "[spoiler]- Dégainer\n- Se mettre en parade[/spoiler]",
        "[hrp]Posture défensive, s'il vous plaît.[/hrp]",
        "J'ai paré. Je frappe Grunt.",
    ],
)
def test_chat_bullets_and_a_recap_leave_a_reading_sure(text):
    assert declaration(text, DUEL).sure


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Actions : attaquer Grunt\nBlessures : 7", "attack>grunt"),
        ("((j'allais charger mais non... posture défensive))", "defensive_stance"),
        ("Je charge Grunt.\n[size=9]« Vise bien, tire vite »[/size]", "charge>grunt"),
        ("[spoiler]Attaque : Grunt\nPuis : parade[/spoiler]", "attack>grunt parry"),
        ("Je tire Elsa par la manche et je recule.", "move"),
        ("Je retends mon arbalète et j'y loge un carreau.", "reload"),
        ("Je plante ma lance dans son jarret.", "attack>grunt"),
        ("Il se relève et, une fois sur ses jambes, frappe Grunt.", "stand attack>grunt"),
        ("Je recharge mon pistolet et je gratifie Grunt du résultat.", "reload shoot>grunt"),
        ("J'attaque qui tu veux.", "?undecided"),
    ],
)
def test_each_deed_is_read_and_no_other(text, expected):
    assert said(text, DUEL) == expected


def test_a_compound_name_is_not_the_fighter_it_starts_like():
    roster = [GUNTHER, Fighter("rat", "Rat géant", "Horde")]
    assert said("[action]attaque le rat-ogre[/action]", roster) == "?unknown_target"
    assert said("[action]attaque ce rat-là[/action]", roster) == "attack>rat"


@pytest.mark.parametrize(
    "story",
    [
        "Le premier gobelin est mort. Son congénère ricane.",
        "Le premier gobelin ricane. Le second avance. Il me montre les dents.",
    ],
)
def test_a_story_names_its_target_by_pronoun_or_kinship(story):
    found = declaration(f"{SCENERY}{story}\n\nJe frappe de toutes mes forces.")
    assert [action.target for action in found.actions] == ["g2"]
    assert not found.sure
