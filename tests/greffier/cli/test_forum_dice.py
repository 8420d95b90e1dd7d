"""Forumactif's own dice: shown to the GM under their roller's name, and theirs to enter."""

import re

import pytest


@pytest.fixture
def setting():
    return "forumactif", {}


def test_a_result_post_and_an_inline_roll_are_shown_and_a_typed_one_is_not(table, greffier):
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    announced = table.board.post_dice(table.topic, "Camille", "D100", [27])
    table.post("Sacha", '#parade [roll="D10"][/roll]')
    table.post("Sacha", next(p.text for p in table.board.posts(table.topic) if p.id == announced))
    table.poll()
    config = ("--config", table.stage.config)
    shown = re.findall(r"forum dice of (\w+), (\w+): (.*)", greffier(*config, "round", "show").out)
    assert [each[:2] for each in shown] == [("Camille", "D100"), ("Sacha", "D10")]
    greffier(*config, "rule", "die", "Gunther", "hit", shown[0][2])
    assert "gunther/toucher d100=27*" in table.text()
