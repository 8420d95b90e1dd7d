"""Rounds of which a story tells one half faintly, or tells more than they can hold."""

import pytest

from tests.parser.fight import DUEL, declaration, said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Je prends mon temps. Je tire.", "aim shoot>grunt"),
        ("Je frappe l'orque, et mon bouclier remonte.", "attack>grunt parry"),
        ("Il gagne le parvis et recharge.", "move reload"),
        ("Ma hache part en sifflant. Après quoi je remonte mon bouclier.", "attack>grunt parry"),
        ("Je pris mon arc et je tirais sur l'orque.", "draw shoot>grunt"),
        (
            "Il pleut. J'ai froid. J'ai faim. Tout va mal. Je vise longuement l'orque.\n\n"
            "« Adieu. »\n\nPuis je tire.",
            "aim shoot>grunt",
        ),
    ],
)
def test_a_firm_deed_shows_what_a_faint_one_meant(text, expected):
    assert said(text, DUEL) == expected


def test_a_faint_half_is_never_sure():
    assert not declaration("Je prends mon temps. Je tire.", DUEL).sure


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Je passe derrière le muret, je frappe l'orque et je pare.", "attack>grunt parry"),
        ("Je m'abrite derrière ma hotte et je reste sur la défensive.", "defensive_stance"),
        ("Je romps le combat en tenant l'orque en respect.", "disengage"),
        ("Je verse la poudre et j'y tasse une balle.", "reload"),
        ("Il se met à courir pour planter sa lance dans l'orque.", "charge>grunt"),
        ("Plus question de riposter. Il ramène les coudes.", "defensive_stance"),
    ],
)
def test_gestures_that_colour_an_action_are_no_other(text, expected):
    assert said(text, DUEL) == expected
