"""Anyone can check the dice, and a changed digit shows."""

import re
from pathlib import Path

import httpx
import pytest

from greffier.fights import deciding, publishing
from resolver.rulings import EnterDie, SetWounds


@pytest.fixture(params=["phpbb", "forumactif"])
def setting(request):
    return request.param, {}


@pytest.fixture
def verify(table, greffier, tmp_path):
    table.play_round()
    table.play_round()

    def run(status=0):
        page = tmp_path / "page.html"
        page.write_bytes(
            httpx.get(table.board.topic_url(table.topic), follow_redirects=True).content
        )
        return greffier("verify", page, status=status).out

    return run


def tamper(table, pattern, change):
    reply = table.board.posts(table.topic)[-1]
    table.board.edit(reply.id, re.sub(pattern, change, reply.text, count=1))


def next_face(found):
    return f"{found[1]}{int(found[2]) % 100 + 1}"


def test_an_honest_topic_checks_out_from_its_address_with_no_database(
    table, greffier, tmp_path, monkeypatch
):
    table.play_round()
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    opening, first = greffier("verify", table.board.topic_url(table.topic)).out.splitlines()
    assert opening.endswith("3 dice right, no earlier commitment seen")
    assert re.search(r": [4-9] dice right, seed as committed", first)
    assert list(Path().iterdir()) == []


def test_a_digit_changed_in_the_list_is_reported(table, verify):
    tamper(table, r"(gunther/toucher d100=)(\d+)", next_face)
    assert "gunther/toucher: the reply gives d100" in verify(status=1)


def test_a_digit_changed_in_the_story_alone_is_reported(table, verify):
    tamper(table, r"(d100 \[b\])(\d+)", next_face)
    assert "not among the dice listed" in verify(status=1)


def test_another_seed_than_the_one_committed_to_is_reported(table, verify):
    tamper(table, r"\b[0-9a-f]{32}\b", "0" * 32)
    assert "not the one that the previous reply committed to" in verify(status=1)


def test_a_reply_stripped_of_its_seed_is_reported(table, verify):
    tamper(table, r"\b[0-9a-f]{32}\b", "")
    assert "reveals no seed" in verify(status=1)


def test_entered_dice_are_listed_and_a_correction_checks_out(table, verify):
    with table.docket() as docket:
        publishing.reopen(docket)
    with table.amending() as docket:
        deciding.rule(docket, EnterDie(fighter="gunther", purpose="hit", face=100))
        deciding.rule(docket, SetWounds(fighter="elsa", wounds=9))
    table.publish()
    assert "entered by the GM: gunther/toucher d100 = 100" in verify()


def test_a_players_doctored_copy_does_not_count(table, verify):
    table.post("Camille", table.board.posts(table.topic)[-1].text.replace("d100=", "d100=1"))
    assert len(verify().splitlines()) == 3


@pytest.mark.parametrize("tampered", [False, True])
def test_a_reference_posted_ahead_of_its_reply_neither_hides_nor_spoils_it(
    table, greffier, tampered
):
    table.post("Camille", f"G{table.standing.fight.code}-R1-v1-00000000 {'0' * 64}")
    table.play_round()
    if tampered:
        tamper(table, r"(gunther/toucher d100=)(\d+)", next_face)
    report = greffier("verify", table.board.topic_url(table.topic), status=int(tampered)).out
    assert "Camille" not in report
