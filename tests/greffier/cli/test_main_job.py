"""The commands, as an admin and a GM type them."""

import re
import tomllib
from pathlib import Path

import httpx
import pytest
import tomli_w

from tests.greffier.table import GM, ambush


def write_fight(live, **keys):
    table = {
        "rules": "hammerstadt",
        "topic": live.board.topic_url(live.new_topic()),
        "fighter": ambush(),
    }
    Path("fight.toml").write_text(tomli_w.dumps(table | keys), "utf-8")
    return "fight.toml"


def test_from_a_fight_file_to_the_second_round(live, greffier):
    assert "opening: draft v1 is ready" in greffier("fight", "add", write_fight(live)).out
    live.post(GM, greffier("draft", "show").out)
    live.post("Camille", "[Charge : Gobelin 1]")
    assert greffier("poll") == ("", "")
    assert re.search(r"round 1: awaiting Elsa until \d{4}", greffier("status").out)
    live.post("Sacha", "Action : visée + attaque sur le gobelin 2")
    assert "round 1 est prêt" in greffier("poll", "--verbose").out
    draft = greffier("draft", "show").out
    assert draft.startswith("[b]Embuscade — round 1[/b]")
    live.post(GM, draft)
    greffier("poll")
    assert "round 2: awaiting" in greffier("status").out


def test_an_unsure_reading_comes_with_its_post_and_the_way_to_settle_it(live, greffier):
    greffier("fight", "add", write_fight(live))
    live.post(GM, greffier("draft", "show").out)
    live.post("Camille", "Je frappe peut-être le gobelin 1.")
    greffier("poll")
    shown = greffier("round", "show").out
    assert "> Je frappe peut-être le gobelin 1." in shown
    assert "greffier round confirm" in shown


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"seed": "x"}, "fight.toml: `seed` and [[round]] are for `greffier resolve`"),
        ({"topic": "https://ailleurs.example/t1-x"}, "is not on a configured board"),
        ({"auto_publish": True}, 'auto_publish needs a board with publish = "post"'),
        ({"rules": "hamerstadt"}, 'fight.toml: rules: unknown rule system "hamerstadt". Did you'),
        ({"default_action": "zzz"}, "cannot be read as an order"),
    ],
)
def test_a_fight_that_cannot_start_says_why_and_stores_nothing(live, greffier, keys, message):
    assert message in greffier("fight", "add", write_fight(live, **keys), status=1).err
    assert greffier("status").out == "No fight is running.\n"
    assert greffier("character", "list").out == ""


def test_a_topic_takes_one_fight_at_a_time(live, greffier):
    greffier("fight", "add", write_fight(live))
    assert "still running" in greffier("fight", "add", "fight.toml", status=1).err
    greffier("fight", "abandon")
    greffier("fight", "add", "fight.toml")


def test_a_failure_is_printed_once_and_gives_status_3(live, greffier):
    live.start().board.topics.clear()
    assert "fight 1: " in greffier("poll", "--reread", status=3).out
    assert greffier("poll", status=3) == ("", "")
    assert "introuvable" in greffier("alerts", "--dismiss").out
    assert greffier("alerts").out == ""


def test_a_question_is_shown_with_its_choices_and_answered_by_number(live, greffier):
    live.start().post("Camille", "[action]attaque le gobelin[/action]")
    greffier("poll")
    shown = greffier("round", "show").out
    assert "2. attaque Gobelin 2" in shown
    greffier("round", "answer", re.search(r"\[(\w{6})\]", shown)[1], 2)
    assert "Gunther: attaque Gobelin 2 (ordered by the GM)" in greffier("round", "show").out


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (
            ["modifier", "Elsa", -10, "--reason", "boue", "--test", "CC", "-f", 1],
            "−10 pour Elsa, en CC (boue)",
        ),
        (["die", "Gunther", "hit", 27], "gunther/toucher d100=27*"),
        (["wounds", "Elsa", 3, "--after"], "Elsa 3/60"),
        (["effect", "les gobelins", "stunned", "--turns", 2], "effet ajouté au Gobelin 2"),
        (["lift", "Elsa", "stunned"], "effet retiré à Elsa"),
        (["reinforce", "loups", "Peaux-Vertes", "--count", 2], "le Loup 1 et le Loup 2"),
        (["remove", "Gobelin 2", "--why", "yielded"], "le Gobelin 2 quitte le combat"),
        (["hand", "Elsa", "Camille"], "Elsa est désormais jouée par Camille"),
        (["side", "Gobelin 2", "milice"], "le Gobelin 2 passe dans le camp « Milice »"),
    ],
)
def test_each_ruling_reaches_the_reply(live, greffier, words, named):
    live.start().declare_all()
    greffier("rule", *words)
    greffier("round", "close")
    assert named in live.text()


def test_the_calendar_is_kept_in_the_boards_time_zone(live, greffier):
    live.start()
    assert "until 2099-07-01 21:00" in greffier("fight", "extend", "2099-07-01").out
    assert "until 2099-07-01 00:00" in greffier("fight", "extend", "2099-07-01 00:00").out
    assert "away: Elsa" in greffier("fight", "away", "elsa", "--until", "2099-01-01").out
    assert "paused" in greffier("fight", "pause").out
    assert "paused" not in greffier("fight", "resume").out
    assert "already past" in greffier("fight", "extend", "2001-01-01", status=1).err
    assert (
        'Did you mean "deadline_days"' in greffier("fight", "set", "deadline_day", 2, status=1).err
    )


def test_a_blocked_board_is_played_from_saved_pages(live, greffier):
    def poll_from_a_saved_page():
        Path("page.html").write_bytes(httpx.get(live.board.topic_url(live.topic)).content)
        greffier("poll", "--from", "page.html")

    greffier("fight", "add", write_fight(live), "--unread")
    live.post(GM, greffier("draft", "show").out)
    live.post("Camille", "#parade")
    live.post("Sacha", "#parade")
    poll_from_a_saved_page()
    assert "round 1: draft v1 is ready" in greffier("status").out
    assert len(live.board.requests) == 1


def test_a_sheet_is_imported_from_a_post_for_its_author(live, greffier):
    sheet = """Nom : Odo
    CC 35/CT 28/F 41/E 38/Ag 30/Int 25/FM 31/Soc 27
    A 1/B 12/M 4/Mag 0
    Armes : hache"""
    url = live.board.topic_url(live.new_topic(sheet, "Camille"))
    shown = greffier("sheet", "import", url, "--rules", "hammerstadt", "--save").out
    assert "CC = 35" in shown
    assert greffier("character", "list").out == "Odo (hammerstadt, Camille): 12/12\n"


def test_an_incomplete_sheet_names_what_is_missing_and_is_not_saved(live, greffier):
    Path("sheet.txt").write_text("Nom : Odo\nCC : 35\nF : 41", "utf-8")
    printed = greffier("sheet", "import", "sheet.txt", "--rules", "hammerstadt", "--save", status=1)
    assert "CT" in printed.err
    assert greffier("character", "list").out == ""


def test_the_version_is_the_projects(greffier):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    assert greffier("--version").out == f"greffier {project['project']['version']}\n"


def test_the_doctor_checks_a_topic_without_posting(live, greffier):
    url = live.board.topic_url(live.new_topic())
    assert "FAIL" not in greffier("doctor", url, "--save", "page.html").out
    assert len(live.board.posts(live.topic)) == 1
    assert "Le pont est gardé" in Path("page.html").read_text("utf-8")
    live.board.lock(live.topic)
    assert "FAIL" in greffier("doctor", url, status=1).out
