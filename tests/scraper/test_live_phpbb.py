"""Against a real phpBB 3 of your own. These tests post, so give them topics that can take it.

docs/forums.md lists the GREFFIER_LIVE_* variables.
"""

import json
import os
import secrets
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from scraper import Forum, ScraperError, Settings


def variable(name):
    value = os.environ.get(f"GREFFIER_LIVE_{name}")
    if not value:
        pytest.skip(f"GREFFIER_LIVE_{name} is not set: no live phpBB to test against")
    return value


def settings_of(account=""):
    return Settings(
        variable("TOPIC"),
        username=variable(f"{account}USERNAME"),
        password=variable(f"{account}PASSWORD"),
        zone=os.environ.get("GREFFIER_LIVE_ZONE", "Europe/Paris"),
        delay=float(os.environ.get("GREFFIER_LIVE_DELAY", "1")),
    )


@pytest.fixture(scope="module")
def clerk():
    with Forum(settings_of()) as forum:
        yield forum


@pytest.fixture(scope="module")
def player():
    with Forum(settings_of("PLAYER_")) as forum:
        yield forum


@pytest.fixture(scope="module")
def topic_id(clerk):
    return clerk.locate(variable("TOPIC"))[0]


def patiently(send):
    return next(sent for sent in (send() for _ in range(8)) if sent.outcome != "flood")


def reply(forum, topic_id, text):
    return patiently(lambda: forum.send(forum.reply_form(topic_id), text, after_post=None))


def test_the_doctor_finds_nothing_wrong(clerk):
    findings = clerk.examine(variable("TOPIC"))
    assert [finding for finding in findings if not finding.ok] == []
    assert findings[-1].check == "reply"


def test_a_reply_reads_back_as_it_was_typed(clerk, topic_id):
    text = (
        "[b]Œil[/b] pour [i]œil[/i]\u00a0: « 1 < 2 & 3 » :x ⚔️\n\n"
        '[quote="Kaël d\'Orme"]dit[/quote]\n[code]a  [b]\n b[/code]\n'
        f"[list][*]un\n[*]deux[/list]\n[size=85]{secrets.token_hex(4)}[/size]"
    )
    sent = reply(clerk, topic_id, text)
    post = clerk.topic(topic_id, sent.post_id).posts[-1]
    assert (sent.outcome, post.id, post.text) == ("posted", sent.post_id, text)
    assert (post.author, post.guest) == (variable("USERNAME"), False)
    assert abs(post.time - datetime.now(UTC)) < timedelta(minutes=5)


def test_a_post_made_after_the_form_was_loaded_stops_the_reply(clerk, player, topic_id):
    form = clerk.reply_form(topic_id)
    theirs = reply(player, topic_id, "[action]attaque Grunt[/action]")
    assert clerk.send(form, "Trop tard", after_post=form.last_post_id).outcome == "overtaken"
    assert clerk.topic(topic_id, theirs.post_id).posts[-1].id == theirs.post_id


def test_a_form_sent_twice_stores_one_reply(clerk, topic_id):
    text, forms = f"Une seule fois {secrets.token_hex(4)}", []

    def send():
        forms.append(clerk.reply_form(topic_id))
        return clerk.send(forms[-1], text, after_post=None)

    sent = patiently(send)
    assert clerk.send(forms[-1], text, after_post=None).outcome == "overtaken"
    assert [post.text for post in clerk.topic(topic_id, sent.post_id).posts].count(text) == 1


def test_a_reply_over_the_limit_is_refused_as_too_long(clerk, topic_id):
    assert reply(clerk, topic_id, "long " * 60_000).outcome == "too_long"


def test_a_topic_of_several_pages_is_read_without_gap_and_its_listing_agrees(clerk, topic_id):
    while len(clerk.topic(topic_id).posts) < 12:
        assert reply(clerk, topic_id, "Pour tourner la page.").outcome == "posted"
    topic = clerk.topic(topic_id)
    ids = [post.id for post in topic.posts]
    row = next(r for r in clerk.listing(topic.forum_id, [topic_id]) if r.topic_id == topic_id)
    assert ids == sorted(set(ids))
    assert (row.replies, row.last_post_id) == (len(ids) - 1, ids[-1])
    before = clerk.requests
    assert clerk.topic(topic_id, ids[-2]).posts[-1].id == ids[-1]
    assert clerk.requests - before <= 2


def test_a_post_that_no_longer_exists_still_leads_to_the_end(clerk, topic_id):
    assert clerk.topic(topic_id, 16_000_000).posts[-1] == clerk.topic(topic_id).posts[-1]


def test_the_session_outlives_the_process(clerk, topic_id):
    clerk.reply_form(topic_id)
    with Forum(settings_of(), json.loads(json.dumps(clerk.memory))) as later:
        later.reply_form(topic_id)
        assert later.requests == 1


def test_a_private_message_reaches_the_inbox_with_its_author(clerk, player):
    known = max((message.id for message in clerk.inbox(None)), default=None)
    text = f"[action]pare[/action] à l’épée {secrets.token_hex(4)}"
    sent = patiently(lambda: player.send_private(variable("USERNAME"), "Déclaration", text))
    [message] = clerk.inbox(known)
    assert (sent.outcome, message.subject, message.text) == ("posted", "Déclaration", text)
    assert message.author == variable("PLAYER_USERNAME")
    assert message.author_id > 1
    assert abs(message.time - datetime.now(UTC)) < timedelta(minutes=5)


def test_a_private_message_to_nobody_is_refused(clerk):
    assert clerk.send_private(f"personne {secrets.token_hex(4)}", "Objet", "x").outcome == "refused"


def test_a_members_only_topic_needs_the_account(clerk):
    topic_id, _ = clerk.locate(variable("MEMBERS_TOPIC"))
    assert clerk.topic(topic_id).posts
    with Forum(replace(settings_of(), username=None, password=None)) as guest:
        with pytest.raises(ScraperError) as refusal:
            guest.topic(topic_id)
        assert refusal.value.code == "login_required"


def test_a_held_reply_is_seen_as_pending_by_its_author(clerk):
    topic_id, _ = clerk.locate(variable("MODERATED_TOPIC"))
    text = f"En attente {secrets.token_hex(4)}"
    assert reply(clerk, topic_id, text).outcome == "held"
    assert [post.pending for post in clerk.topic(topic_id).posts if post.text == text] == [True]


def test_a_wrong_password_is_tried_once(topic_id):
    right = settings_of("PLAYER_")
    with Forum(replace(right, password="not the password")) as forum:
        for _ in range(4):
            with pytest.raises(ScraperError) as refusal:
                forum.topic(topic_id)
            assert refusal.value.code == "password_rejected"
        # The topic each time, and only once the log-in form and its answer.
        assert forum.requests == 4 + 2
    with Forum(right, forum.memory) as mended:
        mended.topic(topic_id)
        assert "refusal" not in mended.memory


def test_a_snapshot_holds_no_session_id_and_no_password(clerk):
    page = clerk.snapshot(variable("TOPIC")).decode()
    [session] = [c["value"] for c in clerk.memory["cookies"] if c["name"].endswith("_sid")]
    assert "mode=logout" in page
    assert session not in page
    assert variable("PASSWORD") not in page
