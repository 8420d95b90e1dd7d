"""What the manual shows must work."""

import re
from pathlib import Path

import pytest

import parser
from greffier.rulebook import Rulebook
from resolver.dice import commitment, face_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_ten_lines_that_check_dice_agree_with_the_real_ones():
    method = {}
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/dice.md").read_text("utf-8"), re.S)[1],
        method,
    )
    assert method["commitment"]("graine") == commitment("graine")
    for sides in (4, 10, 20, 100):
        assert method["face"]("graine", "éloïse/toucher/2", sides) == face_of(
            "graine", "éloïse/toucher/2", sides
        )


@pytest.mark.parametrize("page", ["guide-joueur.md", "guide-joueur.bbcode"])
def test_every_tag_in_the_players_guide_is_read(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    tags = re.findall(r"\[action\].*?\[/action\]|(?<=`)[#\[][^`]+(?=`)", text)
    enemies = ["Gobelin 1", "Gobelin 2", "Grunt", "Chef"]
    roster = [
        parser.Fighter("pia", "Pia", "A"),
        *(parser.Fighter(each, each, "B") for each in enemies),
    ]
    vocabulary = Rulebook("hammerstadt").vocabulary
    assert len(tags) >= 6
    for tag in tags:
        reading = parser.read(tag, roster, ["pia"], vocabulary)
        codes = [each.code for each in reading.questions]
        assert codes == ["free_action"] if "libre" in tag else reading.declarations and not codes, (
            tag
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [each for each in targets if not (page.parent / each).exists()] == []
