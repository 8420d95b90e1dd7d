"""Real pages, against what their boards' databases held."""

import json
from datetime import datetime
from urllib.parse import parse_qsl

import httpx
import pytest

from scraper import Forum, Listed, ScraperError, Settings, read_page

# Their source holds what no page shows: quote attributes, attachments, a missing closing tag.
INEXACT = {6, 24, 26, 52}


def expected(samples, engine):
    truth = json.loads((samples / engine / "expected.json").read_text(encoding="utf-8"))
    topics = {name: posts for name, posts in truth.items() if posts and "print" not in name}
    return [(samples / engine / name, posts) for name, posts in topics.items()]


def test_phpbb_pages_give_the_databases_posts(samples):
    for file, truth in expected(samples, "phpbb"):
        visible = [post for post in truth if post["visibility"] != "soft_deleted"]
        for post, row in zip(read_page(file.read_bytes()).posts, visible, strict=True):
            unlinked = row["guest"] or "listed_bot" in file.name
            assert (post.id, post.author, post.guest) == (
                row["post_id"],
                row["author"],
                row["guest"],
            )
            assert post.author_id == (None if unlinked else row["author_id"])
            assert post.time == datetime.fromisoformat(row["time_utc"])
            assert post.pending == (row["visibility"] == "unapproved")
            assert post.text == row["bbcode"] or post.id in INEXACT


def test_forumactif_pages_give_their_posts(samples):
    for file, truth in expected(samples, "forumactif"):
        page = read_page(file.read_bytes())
        assert page.engine == "forumactif"
        assert [(post.id, post.author, post.author_id) for post in page.posts] == [
            (row["post_id"], row["author"], row["author_id"]) for row in truth
        ]
        assert not any("______" in post.text or "Última edição" in post.text for post in page.posts)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("board_disabled", "board_disabled"),
        ("board_disabled_listed_bot", "board_disabled"),
        ("forbidden", "forbidden"),
        ("login_required", "login_required"),
        ("login_captcha", "captcha"),
        ("missing_topic", "missing_topic"),
        ("viewtopic_print", "print_view"),
        ("reply_form", "not_a_topic"),
        ("reply_locked", "locked"),
        ("viewforum_guest", "not_a_topic"),
    ],
)
def test_other_pages_are_named_errors(samples, language, name, code):
    with pytest.raises(ScraperError) as error:
        read_page((samples / "phpbb" / f"{language}_{name}.html").read_bytes())
    assert error.value.code == code


def replaying(samples, *names, engine="phpbb", username="MJ Automate"):
    """A forum that is answered with these samples in turn, and the list of its requests."""
    files, requests = iter(names), []

    def answer(request):
        requests.append(request)
        file = samples / engine / next(files)
        if file.suffix == ".html":
            return httpx.Response(200, content=file.read_bytes())
        lines = file.read_text(encoding="utf-8").strip().splitlines()[1:]
        return httpx.Response(302, headers=[line.split(": ", 1) for line in lines])

    settings = Settings("https://jeu.invalid/", engine, username, "secret", delay=0, form_delay=0)
    return Forum(settings, transport=httpx.MockTransport(answer)), requests


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("name", "outcome", "code"),
    [
        ("post_success.http", "posted", None),
        ("post_held_for_moderation.html", "held", None),
        ("post_review_new_post.html", "overtaken", None),
        ("post_flood.html", "flood", None),
        ("post_too_long.html", "too_long", None),
        ("post_bad_token.html", "refused", "bad_token"),
        ("post_too_fast.html", "refused", "bad_token"),
        ("post_empty.html", "refused", None),
        ("post_session_lost.html", "refused", "login_required"),
        ("post_session_lost_guest_forum.html", "refused", "login_required"),
        ("reply_locked.html", "refused", "locked"),
        ("reply_ua_listed_bot.http", "unknown", None),
        ("post_success_landing.html", "unknown", None),
    ],
)
def test_each_answer_to_a_reply_has_its_outcome(samples, language, name, outcome, code):
    # The samples were posted to other topics; this is the last post that their forms had named.
    after = {"en": 35, "fr": 38}[language]
    forum, _ = replaying(samples, f"{language}_reply_form.html", f"{language}_{name}")
    sent = forum.send(forum.reply_form(2), "Round 1", after_post=after)
    assert (sent.outcome, sent.code) == (outcome, code)
    assert sent.post_id == (after if outcome == "posted" else None)


def test_a_moderators_reply_keeps_the_lock_and_presses_one_button(samples):
    forum, requests = replaying(
        samples, "en_reply_form_locked_moderator.html", "en_post_success.http"
    )
    forum.send(forum.reply_form(4), "Round 1", after_post=None)
    fields = dict(parse_qsl(requests[1].content.decode()))
    assert {"lock_topic", "post", "form_token", "creation_time", "disable_smilies"} <= set(fields)
    assert not {"preview", "save", "add_file", "disable_bbcode"} & set(fields)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("wrong_password", "password_rejected"),
        ("unknown_user", "password_rejected"),
        ("too_fast", "bad_token"),
        ("captcha", "captcha"),
    ],
)
def test_each_failed_log_in_is_named(samples, language, name, code):
    form = f"{language}_login_form.html"
    forum, _ = replaying(samples, form, form, f"{language}_login_{name}.html")
    with pytest.raises(ScraperError) as error:
        forum.topic(2)
    assert error.value.code == code


def test_a_phpbb_listing_gives_last_posts_and_locks(samples):
    rows = replaying(samples, "fr_viewforum_member.html")[0].listing(3)
    assert Listed(2, "[Combat] Embuscade au pont de Valcendre", 29, 26, locked=False) in rows
    assert [row.topic_id for row in rows if row.locked] == [4]


def test_a_forumactif_listing_gives_reply_counts(samples):
    forum, _ = replaying(samples, "listing_phpbb3_pt.html", engine="forumactif", username=None)
    assert {row.topic_id: row.replies for row in forum.listing(2)}[788] == 990
