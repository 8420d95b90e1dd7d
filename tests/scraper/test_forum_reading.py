"""Reading the practice board over HTTP, as either engine."""

import json
from datetime import UTC, datetime

import pytest

from scraper import Listed, read_page
from tests.scraper.conftest import PASSWORD


def ids(topic):
    return [post.id for post in topic.posts]


def test_a_board_in_a_sub_folder_is_recognised_once_and_read_whole(set_up, engine):
    table = set_up(folder="jdr")
    later = table.post(24)
    topic = table.guest(engine=None).topic(table.topic)
    assert ids(topic) == [1, *later]
    assert (topic.title, topic.forum_id, topic.locked) == ("Le gué", table.forum, False)
    assert (topic.posts[0].author, topic.posts[0].text) == ("Éloïse", "En garde !")
    again = table.guest(engine=None)
    assert (again.engine, again.requests) == (engine, 0)


def test_a_member_reads_ids_times_and_guests(table):
    table.clock.now = datetime(2026, 3, 3, 20, 5, tzinfo=UTC).timestamp()
    table.post()
    table.board.post(table.topic, "Éloïse", "C’est moi, promis.", guest=True)
    _, member, guest = table.run().topic(table.topic).posts
    assert (member.author_id, member.time) == (
        table.player,
        datetime(2026, 3, 3, 20, 5, tzinfo=UTC),
    )
    assert (guest.author, guest.author_id, guest.guest) == ("Éloïse", None, True)


@pytest.mark.parametrize("length", [500, 505])
def test_a_new_post_in_a_long_topic_costs_two_requests_at_most(table, length):
    last = table.post(length - 1)[-1]
    table.guest().topic(table.topic, last)
    [new] = table.post()
    forum = table.guest()
    topic = forum.topic(table.topic, last)
    assert (ids(topic)[-2:], 1 in ids(topic)) == ([last, new], False)
    assert forum.requests <= 2


def test_deletions_that_move_a_post_to_an_earlier_page_do_not_hide_it(table):
    posts = table.post(32)
    table.guest().topic(table.topic, posts[29])
    for post in [*posts[:14], posts[29]]:
        table.board.delete(post)
    assert ids(table.guest().topic(table.topic, posts[29]))[-3:] == [posts[28], *posts[30:]]


def test_a_silent_edit_and_a_late_approval_show_on_the_next_reading(table):
    held = table.board.post(table.topic, "Éloïse", "En attente", approved=False)
    [seen] = table.post()
    assert ids(table.guest().topic(table.topic, 1)) == [1, seen]
    table.board.approve(held)
    table.board.edit(seen, "Je me ravise.")
    texts = [post.text for post in table.guest().topic(table.topic, 1).posts]
    assert texts == ["En garde !", "En attente", "Je me ravise."]


def test_one_listing_tells_of_fifty_topics(table):
    for number in range(49):
        table.board.add_topic(table.forum, f"Duel {number}", "Éloïse", "…")
    last = table.post(12)[-1]
    table.board.lock(table.topic)
    forum = table.guest()
    rows = forum.listing(table.forum, range(1, 51))
    assert (len(rows), forum.requests) == (50, 1)
    assert Listed(table.topic, "Le gué", last, 12, locked=True) in rows
    assert sum(row.locked for row in rows) == 1
    assert forum.topic(table.topic).locked


def test_a_listing_goes_on_only_while_a_wanted_topic_is_missing(set_up):
    table = set_up(topics_per_page=2)
    for number in range(7):
        table.clock.sleep(60)
        table.board.add_topic(table.forum, f"Duel {number}", "Éloïse", "…")
    assert [row.topic_id for row in table.guest().listing(table.forum)] == [8, 7]
    assert [row.topic_id for row in table.guest().listing(table.forum, [6])] == [8, 7, 6, 5]
    assert len(table.guest().listing(table.forum, [99])) == 8


def test_an_empty_sub_forum_is_empty_and_a_missing_one_an_error(table, fails):
    assert table.run().listing(table.board.add_forum("Désert")) == []
    assert fails(table.run().listing, 99) == "missing_topic"


def test_a_post_link_leads_to_its_topic_and_another_host_to_nothing(table, engine, fails):
    [post] = table.post()
    script = {"phpbb": "viewtopic.php", "forumactif": "viewtopic"}[engine]
    forum = table.guest()
    assert fails(forum.locate, f"https://ailleurs.invalid/{script}?p={post}") == "bad_address"
    assert fails(forum.locate, table.board.forum_url(table.forum)) == "bad_address"
    assert forum.locate(table.board.topic_url(table.topic)) == (table.topic, None)
    assert forum.requests == 0
    assert forum.locate(f"{table.board.url}/{script}?p={post}") == (table.topic, post)


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ("drop", "unreachable"),
        ("503", "unreachable"),
        ("truncated", "unreachable"),
        ("429", "rate_limited"),
        ("rate_limit", "rate_limited"),
        ("maintenance", "board_disabled"),
        ("captcha", "captcha"),
    ],
)
def test_a_fault_is_a_named_error_and_passes(table, fails, fault, code):
    table.board.inject(fault)
    assert fails(table.guest().topic, table.topic) == code
    table.clock.sleep(61)
    assert ids(table.guest().topic(table.topic)) == [1]


def test_a_board_on_this_machine_is_not_reached_through_a_proxy(set_up, monkeypatch):
    table, proxy = set_up(), set_up().board
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.delenv("no_proxy", raising=False)
    monkeypatch.delenv("NO_PROXY", raising=False)
    assert (ids(table.guest().topic(table.topic)), proxy.requests) == ([1], [])


def test_a_slow_board_times_out(table, fails):
    table.board.inject("slow")
    assert fails(table.guest(timeout=0.05).topic, table.topic) == "unreachable"


def test_a_missing_topic_is_named(table, fails):
    assert fails(table.guest().topic, 99, 5) == "missing_topic"


def test_a_members_only_topic_takes_one_log_in_and_another_when_it_lapses(set_up, fails):
    table = set_up(members_only=True, token_delay=1)
    assert fails(table.guest().topic, table.topic) == "login_required"
    assert ids(table.run().topic(table.topic)) == ids(table.run().topic(table.topic)) == [1]
    assert (table.last_run.requests, len(table.posts_sent())) == (1, 1)
    table.board.lapse_sessions()
    assert ids(table.run().topic(table.topic)) == [1]
    assert len(table.posts_sent()) == 2
    assert PASSWORD not in json.dumps(table.last_run.memory, ensure_ascii=False)


def test_a_rejected_password_is_not_tried_again_until_it_changes(table, fails):
    for _ in range(4):
        assert fails(table.run(password="faux-secret").topic, table.topic) == "password_rejected"
        table.clock.sleep(86_400)
    assert len(table.posts_sent()) == 1
    assert "faux-secret" not in json.dumps(table.last_run.memory)
    assert ids(table.run().topic(table.topic)) == [1]


def test_maintenance_during_a_log_in_does_not_condemn_the_password(table, fails):
    table.board.inject("maintenance", method="POST")
    assert fails(table.run().topic, table.topic) == "board_disabled"
    assert ids(table.run().topic(table.topic)) == [1]


def test_another_account_does_not_inherit_the_session(set_up, fails):
    table = set_up(members_only=True)
    assert ids(table.run().topic(table.topic)) == [1]
    assert fails(table.guest().topic, table.topic) == "login_required"


def test_the_doctor_checks_all_the_way_to_the_reply_form_and_posts_nothing(table):
    findings = table.run(engine=None).examine(table.board.topic_url(table.topic))
    checks = ["engine", "login", "skin", "posts", "authors", "dates", "reply"]
    assert [(finding.check, finding.ok) for finding in findings] == [(c, True) for c in checks]
    assert table.texts() == ["En garde !"]


def test_the_doctor_ends_on_a_failure_and_its_remedy(table, engine):
    url = table.board.topic_url(table.topic)
    table.board.lock(table.topic)
    other = {"phpbb": "forumactif", "forumactif": "phpbb"}[engine]
    failures = [
        table.run(**settings).examine(url)[-1]
        for settings in ({"engine": other}, {"password": "faux"}, {})
    ]
    assert [(failure.check, failure.ok) for failure in failures] == [
        ("engine", False),
        ("login", False),
        ("reply", False),
    ]
    assert failures[0].remedy == f"Set engine to {engine}."
    assert failures[2].remedy.startswith("Unlock it")


def test_a_snapshot_still_reads_and_holds_no_secret(table):
    table.board.post(table.topic, "Éloïse", f"Son mot de passe est {PASSWORD}")
    forum = table.run()
    page = forum.snapshot(table.board.topic_url(table.topic))
    secrets = [c["value"] for c in forum.memory["cookies"] if len(c["value"]) > 8]
    assert secrets
    assert not any(secret in page.decode() for secret in [*secrets, PASSWORD])
    assert [post.text for post in read_page(page).posts] == [
        "En garde !",
        "Son mot de passe est removed",
    ]


@pytest.mark.parametrize("engine", ["forumactif"])
@pytest.mark.parametrize("skin", ["phpbb3", "modernbb"])
def test_the_boards_dice_are_attributed(set_up, skin):
    table = set_up(skin=skin)
    table.board.post_dice(table.topic, "Éloïse", "d100", [27, 9])
    [roll] = table.guest(dice_account="Fondateur").topic(table.topic).posts[-1].rolls
    assert (roll.roller, roll.die, roll.faces, roll.separate) == ("Éloïse", "d100", (27, 9), True)
