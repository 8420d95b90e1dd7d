"""The layout of a reply, whatever the rules put in it."""

import re
from datetime import datetime

import pytest

from greffier.fightfile import FightFile
from greffier.french import moment
from greffier.offline import play
from greffier.preview import to_html
from greffier.reply.dialect import Dialect
from greffier.reply.parts import in_parts
from greffier.reply.plan import tokens
from greffier.rulebook import Rulebook
from tests.greffier.table import fighter

BLOW = {"posts": {"Gunther": "#attaque"}, "dice": {"Gunther": {"hit": 27, "damage": 9}}}


def reply(fighters, engine="phpbb", round=BLOW, **keys):
    table = {"rules": "hammerstadt", "seed": 1, "fighter": fighters, "round": [round], **keys}
    (played,) = play(Rulebook("hammerstadt"), FightFile.model_validate(table), Dialect(engine))
    return played.reply.replace("\u00a0", " ")


def duel(name="Grunt", **keys):
    return [fighter("Gunther", "A", "Camille", **keys), fighter(name, "B")]


def test_the_story_comes_first_then_its_arithmetic_the_state_and_the_call():
    text = reply(duel(), title="Pont")
    marks = [
        "[b]Pont — round 1[/b]",
        "[b]Gunther[/b]",
        "[size=85]CC 45",
        "Grunt 51/60",
        "[b]Round 2[/b] : Gunther, à vous",
    ]
    places = [text.index(mark) for mark in marks]
    assert places == sorted(places)


@pytest.mark.parametrize(("engine", "size"), [("phpbb", "85"), ("forumactif", "11")])
def test_a_reply_uses_only_the_tags_that_its_board_has(engine, size):
    text = reply([*duel(), fighter("Rat", "B", count=9)], engine, round={})
    assert set(re.findall(r"\[size=(\d+)", text)) == {size}
    assert "[" not in to_html(text, engine)


def test_figures_only_leaves_the_story_out():
    assert "[b]Gunther[/b] → Grunt\n[size=85]CC 45" in reply(duel(), style="figures")


def test_a_crowds_blows_are_grouped_by_target_and_folded_where_there_are_spoilers():
    crowd = [
        fighter("Gunther", "A", "Camille", 500),
        fighter("Elsa", "A", "Sacha", 500),
        fighter("Rat", "B", count=10),
    ]
    text = reply(crowd, "forumactif", round={})
    assert (text.count("[b]Contre Gunther[/b]"), text.count("[b]Contre Elsa[/b]")) == (1, 1)
    assert text.count("[spoiler=Détail des jets]") == 2


def test_names_and_titles_stay_text():
    text = reply(duel("[url=x]Grunt[/url] @MJ <i>"), title="[img]x[/img]")
    assert not re.search(r"\[/?(url|img)|[@<>]", text)


def test_hidden_figures_give_way_to_words():
    text = reply(duel(), options={"hide_npcs": True})
    assert "Grunt légèrement blessé" in text
    assert "51" not in text.replace("[b]51[/b]", "")


def test_the_map_is_a_grid_with_a_legend():
    fighters = [fighter("Gunther", "A", "Camille", at="A1"), fighter("Gobelin 2", "B", at="B1")]
    text = reply(fighters, map={"columns": 3, "rows": 2, "obstacles": ["C2"]})
    assert "[code]   A  B  C\n 1 Gu G2 .\n 2 .  .  ##[/code]" in text
    assert {"[b]Gu[/b] Gunther (A1)", "[b]G2[/b] Gobelin 2 (B1)"} <= set(re.split(r" · |\n", text))


def test_a_piece_and_a_fighter_never_compete_for_a_token():
    fighters = [fighter("Gunther", "A", "Camille", at="A1"), fighter("Chef", "B", at="B1")]
    text = reply(fighters, map={"columns": 3, "rows": 2}, piece=[{"name": "Cheval", "at": "C1"}])
    assert " 1 Gu Ch ch\n" in text


def test_every_token_of_a_crowd_is_its_own():
    names = [f"{kind} {number}" for kind in ("Gobelin", "Garde") for number in range(1, 251)]
    assert len({token for token in tokens(names).values() if len(token) == 2}) == 500


@pytest.mark.parametrize(
    ("time", "words"),
    [
        ("2027-08-01 21:00", "dimanche 1er août à 21 h"),
        ("2027-03-02 09:05", "mardi 2 mars à 9 h 05"),
    ],
)
def test_dates_are_french_whatever_the_locale(time, words):
    assert moment(datetime.fromisoformat(time)) == words


def test_parts_fit_the_limit_as_phpbb_counts_it_and_lose_nothing():
    dialect, blocks = Dialect(max_length=2000), ["a & b " * 900, "x" * 5000, "court"]
    parts = in_parts(dialect, blocks)
    assert max(len(part.replace("&", "&amp;")) for part in parts) < 2000
    assert "".join("".join(parts).split()) == "".join("".join(blocks).split())
