"""What goes over the wire, and when, against a transport that answers as each test says."""

import gzip
from email.utils import formatdate
from urllib.parse import parse_qsl

import httpx
import pytest

from scraper import MAX_PAGE_BYTES, Forum, ScraperError, Settings
from tests.scraper.pages import page_with

BASE = "https://jeu.invalid/"
TOPIC = page_with("forumactif_phpbb3", ('href="/t40p3-le-gue"', ""))


def member_page(body, logged_in=1):
    script = f'<script>_userdata["session_logged_in"] = {logged_in};</script>'
    return httpx.Response(200, html=f"<html><head>{script}</head><body>{body}</body></html>")


def reply_page():
    return member_page(
        '<form name="post" action="/post"><textarea name="message"></textarea>'
        '<input type="hidden" name="auth[]" value="a"><input type="hidden" name="auth[]" value="b">'
        '<input type="hidden" name="lt" value="104"><input type="checkbox" name="disable_html">'
        '<input type="checkbox" name="notify"><input type="submit" name="preview"></form>'
    )


@pytest.fixture
def wire(clock):
    """`wire(*answers)` gives a forum that gets them in turn, then the topic; see `wire.seen`."""

    def connect(*answers, memory=None, stop_at=None, url=BASE, engine="forumactif", **settings):
        queue = list(answers)

        def answer(request):
            connect.seen.append(request)
            connect.times.append(clock())
            if queue and isinstance(queue[0], Exception):
                raise queue.pop(0)
            return queue.pop(0) if queue else httpx.Response(200, content=TOPIC)

        transport = httpx.MockTransport(answer)
        return Forum(
            Settings(url, engine, **settings),
            memory,
            transport=transport,
            clock=clock,
            sleep=clock.sleep,
            stop_at=stop_at,
        )

    connect.seen, connect.times = [], []
    return connect


@pytest.fixture
def member(wire):
    return lambda *answers, **options: wire(*answers, username="G", password="secret", **options)


def test_the_user_agent_names_the_program_and_its_keeper(wire):
    wire(contact="mj@jeu.invalid").topic(40)
    agent = wire.seen[0].headers["user-agent"]
    assert agent.startswith("Greffier ")
    assert "mj@jeu.invalid" in agent


def test_the_delay_holds_across_runs_and_a_clock_set_back(wire, clock):
    first = wire(delay=3)
    first.topic(40)
    second = wire(delay=3, memory=first.memory)
    second.topic(40)
    clock.now -= 10_000
    second.topic(40)
    assert [time - wire.times[0] for time in wire.times] == [0, 3, -10_000 + 6]


@pytest.mark.parametrize("form", ["seconds", "date"])
def test_retry_after_outlives_the_process(wire, clock, fails, form):
    value = "600" if form == "seconds" else formatdate(clock() + 600, usegmt=True)
    first = wire(httpx.Response(429, headers={"Retry-After": value}))
    assert fails(first.topic, 40) == "rate_limited"
    clock.sleep(599)
    assert fails(wire(memory=first.memory).topic, 40) == "backing_off"
    clock.sleep(2)
    assert wire(memory=first.memory).topic(40).posts
    assert len(wire.seen) == 2


def test_a_clock_set_back_a_year_does_not_stretch_the_back_off(wire, clock, fails):
    forum = wire(httpx.Response(503, headers={"Retry-After": "600"}))
    assert fails(forum.topic, 40) == "unreachable"
    clock.now -= 365 * 86_400
    assert fails(forum.topic, 40) == "backing_off"
    clock.sleep(601)
    assert forum.topic(40).posts


def test_three_failures_in_a_row_start_a_back_off_that_doubles(wire, clock, fails):
    forum = wire(*(httpx.ConnectError("refused") for _ in range(4)))
    assert [fails(forum.topic, 40) for _ in range(4)] == ["unreachable"] * 3 + ["backing_off"]
    clock.sleep(61)
    assert fails(forum.topic, 40) == "unreachable"
    clock.sleep(61)
    assert fails(forum.topic, 40) == "backing_off"
    clock.sleep(60)
    assert forum.topic(40).posts


def test_a_block_is_reported_and_not_insisted_on(wire, fails):
    forum = wire(httpx.Response(403, html="<html><body><h1>Forbidden</h1></body></html>"))
    assert [fails(forum.topic, 40) for _ in range(2)] == ["blocked", "backing_off"]


def test_no_request_starts_after_the_time_limit(wire, clock, fails):
    forum = wire(delay=10, stop_at=clock() + 5)
    forum.topic(40)
    assert (fails(forum.topic, 40), len(wire.seen)) == ("out_of_time", 1)


def packed(body):
    stream = httpx.ByteStream(gzip.compress(body, compresslevel=1))
    return httpx.Response(200, headers={"Content-Encoding": "gzip"}, stream=stream)


def test_the_size_limit_applies_after_decompression(wire, fails):
    forum = wire(packed(TOPIC), packed(TOPIC + b" " * MAX_PAGE_BYTES))
    assert forum.topic(40).posts
    assert fails(forum.topic, 40) == "too_large"


def redirect(location, status=302):
    return httpx.Response(status, headers={"Location": location})


@pytest.mark.parametrize(
    "location", ["https://ailleurs.invalid/", "http://jeu.invalid/", "https://jeu.invalid:8443/"]
)
def test_a_redirect_off_the_board_is_not_followed(wire, fails, location):
    assert (fails(wire(redirect(location)).topic, 40), len(wire.seen)) == ("redirected", 1)


def test_a_redirect_up_to_https_is_followed_and_a_loop_is_not(wire, fails):
    assert wire(redirect(f"{BASE}t40-le-gue"), url="http://jeu.invalid/").topic(40).posts
    assert fails(wire(*(redirect("/t40-") for _ in range(9))).topic, 40) == "redirected"


def test_the_password_is_not_sent_to_a_form_that_leads_elsewhere(wire, member, fails):
    form = '<form action="https://ailleurs.invalid/login"><input name="password"></form>'
    forum = member(member_page("Invité", 0), member_page(form, 0))
    assert fails(forum.reply_form, 40) == "redirected"
    assert [request.method for request in wire.seen] == ["GET", "GET"]


def test_a_log_in_that_fails_for_no_stated_reason_waits_an_hour(wire, member, clock, fails):
    form = '<form action="/login"><input name="password"></form>'
    first = [member_page("Invité", 0), member_page(form, 0), member_page("…", 0)]
    later = [member_page("Invité", 0), member_page(form, 0), member_page("Bienvenue"), reply_page()]
    forum = member(*first, member_page("Invité", 0), *later)
    assert [fails(forum.reply_form, 40) for _ in range(2)] == ["login_failed"] * 2
    assert [request.method for request in wire.seen] == ["GET", "GET", "POST", "GET"]
    clock.sleep(3601)
    forum.reply_form(40)
    assert [request.method for request in wire.seen[4:]] == ["GET", "GET", "POST", "GET"]


def test_a_reply_holds_the_forms_fields_and_is_not_sent_again_on_a_307(wire, member):
    forum = member(reply_page(), redirect("/post", 307))
    assert forum.send(forum.reply_form(40), "Round 1", after_post=104).outcome == "unknown"
    assert sorted(parse_qsl(wire.seen[-1].content.decode())) == [
        ("auth[]", "a"),
        ("auth[]", "b"),
        ("disable_html", "on"),
        ("lt", "104"),
        ("message", "Round 1"),
        ("post", "Envoyer"),
    ]
    assert [time - wire.times[0] for time in wire.times] == [0, 2]


@pytest.mark.parametrize(
    ("answer", "outcome", "post_id"),
    [
        (redirect("/t40p25-le-gue#105"), "posted", 105),
        (member_page('<a href="/viewtopic?t=40&amp;topic_name#105">Voir</a>'), "posted", 105),
        (member_page('<p class="message">Message enregistré avec succès.</p>'), "posted", None),
        (
            member_page('<div class="msg">Désolé, mais seuls les modérateurs…</div>'),
            "refused",
            None,
        ),
        (
            member_page(
                '<span class="gen">Merci</span><span class="gen">Vous ne pouvez pas</span>'
            ),
            "unknown",
            None,
        ),
        (member_page('<p>Gracias</p><form><input name="password"></form>'), "unknown", None),
        (redirect("/"), "unknown", None),
        (httpx.ReadTimeout("slow"), "unknown", None),
    ],
)
def test_only_a_plain_answer_settles_a_reply(member, answer, outcome, post_id):
    forum = member(reply_page(), answer)
    sent = forum.send(forum.reply_form(40), "Round 1", after_post=104)
    assert (sent.outcome, sent.post_id) == (outcome, post_id)


def test_sending_raises_only_when_nothing_can_have_left(member, fails):
    forum = member(reply_page(), httpx.ConnectError("refused"))
    assert fails(forum.send, forum.reply_form(40), "Round 1", after_post=104) == "unreachable"


def test_an_older_phpbb_is_told_the_sub_forum_and_answers_with_a_notice(wire, member):
    def phpbb(body):
        return httpx.Response(200, html=f'<a href="./ucp.php?mode=logout"></a>{body}')

    topic = page_with("phpbb_prosilver_3.0", ("./index.php", "./ucp.php?mode=logout"))
    forum = member(
        phpbb('<div id="message"><p>The forum you selected does not exist.</p></div>'),
        httpx.Response(200, content=topic),
        phpbb('<form action="posting.php"><textarea name="message"></textarea></form>'),
        phpbb('<meta http-equiv="refresh" content="3;url=./viewtopic.php?t=40&amp;p=105#p105">'),
        engine="phpbb",
    )
    sent = forum.send(forum.reply_form(40), "Round 1", after_post=104)
    assert wire.seen[2].url.params["f"] == "6"
    assert (sent.outcome, sent.post_id) == ("posted", 105)


def test_a_moved_topics_shadow_is_left_out_of_a_listing(wire):
    row = '<li class="row">{} <a class="topictitle" href="/t{}-a">Duel</a></li>'
    listing = member_page(f"<ul>{row.format('Déplacé:', 1)}{row.format('', 2)}</ul>")
    assert [row.topic_id for row in wire(listing).listing(6)] == [2]


def test_a_snapshot_is_of_the_page_named_even_if_its_query_holds_an_address(wire):
    wire().snapshot(f"{BASE}t40-a?de={BASE}f6-b#104")
    assert wire.seen[0].url == f"{BASE}t40-a?de={BASE}f6-b"


def test_a_proxy_setting_that_cannot_be_used_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("https_proxy", "gopher://moi:secret@relais.invalid")
    monkeypatch.delenv("no_proxy", raising=False)
    monkeypatch.delenv("NO_PROXY", raising=False)
    with pytest.raises(ScraperError, match="HTTPS_PROXY") as error:
        Forum(Settings(BASE, "forumactif")).topic(40)
    assert "secret" not in str(error.value)


def test_settings_and_forms_show_no_secret(member):
    assert "secret" not in repr(Settings(BASE, password="secret"))
    assert "auth" not in repr(member(reply_page()).reply_form(40))
