"""A whole exchange, replayed from cassettes that were recorded on the practice board.

To record them again, delete them and run these tests with GREFFIER_RECORD=1.
"""

import os
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
import vcr

from greffier.practice import PracticeBoard
from scraper import Forum, Settings

CASSETTES = Path(__file__).parents[2] / "fixtures" / "cassettes"
PASSWORD = "secret-du-greffier"
TOKEN = re.compile(r"(?<![0-9a-f])(?!0+\b)[0-9a-f]{32,}")
REPLY = "[b]Round 1[/b] : Éloïse touche."


def scrub(text):
    text = re.sub(r"127\.0\.0\.1:\d+", "127.0.0.1", text).replace(PASSWORD, "removed")
    return TOKEN.sub(lambda token: "0" * len(token[0]), text)


def scrub_request(request):
    request.uri, request.headers = scrub(request.uri), {}
    request.body = scrub(request.body.decode()) if request.body else None
    return request


def scrub_response(response):
    """vcrpy's own filters leave responses alone, cookies and all."""
    response["headers"] = {
        name: [scrub(value) for value in values]
        for name, values in response["headers"].items()
        if name.lower() in ("content-type", "location")
    }
    response["body"]["string"] = scrub(response["body"]["string"].decode()).encode()
    return response


RECORDER = vcr.VCR(
    before_record_request=scrub_request,
    before_record_response=scrub_response,
    match_on=["method", "path", "query"],
)


def play_a_round(url, engine):
    with Forum(Settings(url, engine, "Greffier", PASSWORD, delay=0, form_delay=0)) as forum:
        [row] = forum.listing(1)
        topic = forum.topic(row.topic_id)
        sent = forum.send(forum.reply_form(topic.id), REPLY, after_post=row.last_post_id)
        return [post.text for post in topic.posts], sent, forum.memory["cookies"]


@contextmanager
def recording(cassette, engine):
    with PracticeBoard(engine, page_size=2) as board:
        board.add_member("Greffier", PASSWORD)
        board.add_member("Éloïse")
        topic = board.add_topic(board.add_forum("Arène", True), "Le gué", "Éloïse", "En garde !")
        board.post(topic, "Éloïse", "Je m’avance.")
        board.post(topic, "Éloïse", "[action]attaque[/action]")
        with RECORDER.use_cassette(cassette, record_mode="all"):
            yield board.url


def test_a_recorded_round_is_read_and_answered(engine):
    cassette = CASSETTES / f"{engine}_round.yaml"
    if os.environ.get("GREFFIER_RECORD") and not cassette.exists():
        with recording(cassette, engine) as url:
            play_a_round(url, engine)
    with RECORDER.use_cassette(cassette, record_mode="none") as played:
        texts, sent, _ = play_a_round("http://127.0.0.1/", engine)
    assert texts == ["En garde !", "Je m’avance.", "[action]attaque[/action]"]
    assert (sent.outcome, sent.post_id) == ("posted", 4)
    assert played.all_played


def secrets_in(cassette):
    text = cassette.read_text(encoding="utf-8")
    return TOKEN.findall(text) + re.findall(f"(?i)cookie:|{PASSWORD}", text)


def test_a_fresh_recording_keeps_no_password_cookie_or_token(engine, tmp_path):
    cassette = tmp_path / "round.yaml"
    with recording(cassette, engine) as url:
        _, sent, cookies = play_a_round(url, engine)
    values = [cookie["value"] for cookie in cookies if len(cookie["value"]) > 8]
    assert sent.outcome == "posted"
    assert values
    assert not any(value in cassette.read_text(encoding="utf-8") for value in values)
    assert secrets_in(cassette) == []


@pytest.mark.parametrize("cassette", sorted(CASSETTES.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_kept_cassettes_hold_no_secret(cassette):
    assert secrets_in(cassette) == []
