"""Replies and private messages on the practice board, as either engine."""

import pytest

REPLY = "[b]Round 1[/b] : l’œil d’Éloïse, −3 & « touché »"


def reply(table, text=REPLY, after_post=None):
    forum = table.run()
    return forum.send(forum.reply_form(table.topic), text, after_post=after_post)


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_a_reply_is_stored_once_and_reads_back_as_typed(set_up, charset):
    table = set_up(charset=charset, token_delay=1)
    sent = reply(table, after_post=1)
    assert (sent.outcome, sent.post_id) == ("posted", 2)
    assert [post.text for post in table.run().topic(table.topic).posts] == ["En garde !", REPLY]


def test_a_post_made_while_the_form_was_open_stops_the_reply(table):
    forum = table.run()
    form = forum.reply_form(table.topic)
    table.post()
    assert forum.send(form, REPLY, after_post=form.last_post_id).outcome == "overtaken"
    assert REPLY not in table.texts()


def test_a_post_made_before_the_form_was_opened_stops_it_even_without_post_review(set_up):
    table = set_up(post_review=False)
    table.post()
    assert reply(table, after_post=1).outcome == "overtaken"
    assert REPLY not in table.texts()


@pytest.mark.parametrize("engine", ["phpbb"])
def test_a_reply_held_for_moderation_is_pending_for_its_author_alone(set_up):
    table = set_up(queued=True)
    assert reply(table).outcome == "held"
    assert [post.pending for post in table.run().topic(table.topic).posts] == [False, True]
    assert len(table.guest().topic(table.topic).posts) == 1


def test_flood_control_is_learnt_and_then_waited_out(set_up):
    table = set_up(flood=15)
    outcomes = [reply(table, f"Partie {number}").outcome for number in range(8)]
    assert outcomes[:2] == ["posted", "flood"]
    assert outcomes[-3:] == ["posted"] * 3
    assert len(table.texts()) == 1 + outcomes.count("posted")


def test_a_reply_over_the_limit_is_too_long(set_up):
    table = set_up(max_length=20)
    assert (reply(table).outcome, len(table.texts())) == ("too_long", 1)


def test_a_locked_topic_gives_no_form_and_takes_no_reply(table, fails):
    forum = table.run()
    form = forum.reply_form(table.topic)
    table.board.lock(table.topic)
    assert forum.send(form, REPLY, after_post=1).outcome == "refused"
    assert fails(forum.reply_form, table.topic) == "locked"


def test_a_session_lost_with_the_form_open_is_a_refusal_worth_retrying(table):
    forum = table.run()
    form = forum.reply_form(table.topic)
    table.board.lapse_sessions()
    sent = forum.send(form, REPLY, after_post=1)
    assert (sent.outcome, sent.code) == ("refused", "login_required")
    assert reply(table).outcome == "posted"
    assert table.texts().count(REPLY) == 1


def test_a_guest_is_given_no_form(table, fails):
    assert fails(table.guest().reply_form, table.topic) == "no_account"


@pytest.mark.parametrize(
    ("fault", "outcome", "stored"),
    [
        ("drop", "unknown", 0),
        ("drop_after_storing", "unknown", 1),
        ("store_late", "unknown", 1),
        ("503", "unknown", 0),
        ("429", "flood", 0),
        ("rate_limit", "flood", 0),
        ("maintenance", "refused", 0),
        ("captcha", "refused", 0),
    ],
)
def test_a_fault_while_sending_is_never_retried_nor_raised(table, fault, outcome, stored):
    forum = table.run()
    form = forum.reply_form(table.topic)
    table.board.requests.clear()
    table.board.inject(fault, method="POST")
    sent = forum.send(form, REPLY, after_post=1)
    table.board.release()
    assert (sent.outcome, table.texts().count(REPLY)) == (outcome, stored)
    assert len(table.board.requests) == 1


def test_a_private_message_reaches_its_member(table):
    assert table.run().send_private("Éloïse", "Une question", REPLY).outcome == "posted"
    [message] = table.board.inbox("Éloïse")
    assert (message.sender, message.subject, message.text) == ("Greffier", "Une question", REPLY)


def test_a_private_message_to_nobody_is_refused(table):
    assert table.run().send_private("Personne", "Une question", REPLY).outcome == "refused"


def test_the_inbox_gives_new_messages_oldest_first(set_up):
    table = set_up(topics_per_page=2, page_size=2)
    assert table.run().inbox(None) == []
    numbers = [table.board.send_private("Éloïse", "Greffier", f"N° {n}", REPLY) for n in range(5)]
    messages = table.run().inbox(numbers[0])
    assert [(m.id, m.author, m.author_id, m.subject, m.text) for m in messages] == [
        (numbers[n], "Éloïse", table.player, f"N° {n}", REPLY) for n in range(1, 5)
    ]
