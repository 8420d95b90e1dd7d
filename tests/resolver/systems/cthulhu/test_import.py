"""An investigator's sheet, as players type it."""

import pytest

from greffier.importing import sheet_in_text
from tests.resolver.systems.cthulhu.cellar import BOOK

REVOLVER = {"name": "revolver 38", "skill": 45}
SHOTGUN = {"name": "fusil de chasse", "skill": 40}


@pytest.mark.parametrize(
    "text",
    [
        "Armes : revolver .38 45 % 1D10, coup de poing 65 % 1D3, fusil de chasse 40 %",
        "Armes :\nCoup de poing 65 % 1D3+1D4\nRevolver .38 45 %\nFusil de chasse 40 % 4D6/2D6/1D6",
        "Armes :\nRevolver 38 (45 %)\nPoing 65 %\nFusil de chasse 40 %\nBibliothèque 60 %",
    ],
)
def test_a_list_of_weapons_may_hold_a_fist_and_a_skill_is_never_a_calibre(text):
    reading = sheet_in_text(BOOK, f"FOR 11 CON 12 TAI 13 DEX 14\n{text}")
    assert (reading.values["weapons"], reading.problems) == ([REVOLVER, SHOTGUN], [])
    assert reading.values["skills"] == {"fist": 65}


def test_no_damage_bonus_is_not_left_to_the_table():
    assert sheet_in_text(BOOK, "Bonus aux dommages : aucun").values["damage_bonus"] == "0"
