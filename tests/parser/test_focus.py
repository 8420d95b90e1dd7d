"""Whom « lui » means at the end of a long story."""

import pytest

from parser import Fighter
from tests.parser.fight import ELSA, GOBLINS, GUNTHER, declaration, said

SHAMAN = Fighter("shaman", "Chamane", "Horde")
TROLL = Fighter("troll", "Troll", "Horde")
ROSTER = [GUNTHER, ELSA, *GOBLINS, SHAMAN, TROLL]
SCENERY = (
    "La pluie tombe depuis le matin sur la vallée, et le pont gémit à chaque rafale. "
    "Personne ne viendra avant la nuit, les renforts sont restés au bourg avec la bière. "
)


def story(recap, deed="Je lui porte un coup au ventre."):
    return f"{SCENERY}{recap}\n\n« En garde ! »\n\n{deed}"


@pytest.mark.parametrize(
    ("recap", "target"),
    [
        ("Le second gobelin vient de me mordre. Elsa a coincé le troll contre le mur.", "g2"),
        ("Elsa a abattu le premier gobelin. Son congénère se dresse devant moi.", "g2"),
        ("Elsa retient les deux gobelins, le chamane a fui. Mais le colosse est sur moi.", "troll"),
        ("Les gobelins courent après Elsa, et le chamane chante. Le monstre approche.", "troll"),
    ],
)
def test_the_enemy_is_the_one_that_the_story_sets_against_its_author(recap, target):
    assert said(story(recap), ROSTER) == f"attack>{target}"
    assert not declaration(story(recap), ROSTER).sure


def test_twins_that_the_story_treats_alike_are_a_question():
    recap = "Les deux gobelins me tournent autour, aussi laids et aussi verts que leur mère."
    assert said(story(recap), [GUNTHER, ELSA, *GOBLINS]) == "?ambiguous_target"


def test_a_cure_goes_to_the_ally_that_the_story_is_about():
    third = Fighter("otto", "Otto", "Milice")
    recap = "Elsa est tombée, le flanc ouvert. Otto tient le pont. Elsa ne respire presque plus."
    deed = "Je pose les mains sur la plaie et je récite le sort de guérison."
    assert said(story(recap, deed), [*ROSTER, third]) == "cast>elsa"
