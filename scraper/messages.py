"""Writing to a board, and reading the account's private messages."""

import re
from collections.abc import Callable
from dataclasses import replace

from scraper import forms, notices
from scraper.document import Node, first, hrefs
from scraper.errors import ScraperError
from scraper.listing import read_inbox
from scraper.outcomes import OVERTAKEN, errors_on, private_outcome, reply_outcome
from scraper.records import Form, PrivateMessage, Sent
from scraper.session import Answer, NotSent
from scraper.visit import Visit

MAX_INBOX_PAGES = 10

# Our text holds players' words, which must not turn into images, links or markup.
_AS_TYPED = ("disable_smilies", "disable_magic_url", "disable_html")


def reply_form(visit: Visit, topic_id: int) -> Form:
    try:
        answer, node = _open(visit, visit.paths.reply.format(topic=topic_id), "its reply form")
    except ScraperError as error:
        path = visit.paths.reply_in_forum
        if path is None or error.code not in ("missing_topic", "unexpected_page"):
            raise
        forum_id = visit.page(visit.paths.topic.format(topic=topic_id)).forum_id
        answer, node = _open(visit, path.format(topic=topic_id, forum=forum_id), "its reply form")
    last_post_id = forms.number_in(node, visit.paths.last_post_field)
    return replace(_load(visit, answer, node), last_post_id=last_post_id)


def send_reply(visit: Visit, form: Form, text: str, after_post: int | None) -> Sent:
    field, values = visit.paths.last_post_field, {"message": text}
    if after_post is None:
        after_post = form.last_post_id
    elif form.last_post_id is not None and form.last_post_id > after_post:
        # Not left to the board, which stores the reply anyway where post review is off.
        return OVERTAKEN
    else:
        values[field] = str(after_post)
    form = forms.filled(form, values)
    return _submit(visit, form, lambda answer: reply_outcome(answer, field, after_post))


def send_private(visit: Visit, to: str, subject: str, text: str, verbatim: bool) -> Sent:
    answer, node = _open(visit, visit.paths.compose, "its private message form")
    form = _load(visit, answer, node)
    if forms.offers(node, "username_list"):
        # phpBB takes the recipient in a step of its own, which sends nothing.
        visit.session.pace.wait(form.loaded_at, visit.settings.form_delay)
        adding = forms.filled(form, {"username_list": to, "add_to": "1"})
        answer = visit.session.post(form.action, forms.encode(adding))
        addressed = forms.message_form(answer.root)
        if addressed is None:
            raise visit.unexpected(answer, "its private message form")
        form = _load(visit, answer, addressed)
        if not any(name.startswith("address_list[") for name, _ in form.fields):
            reason = errors_on(answer.root) or f"The board will not write to {to}."
            return Sent("refused", None, reason)
    else:
        form = forms.filled(
            form, {"username" if forms.offers(node, "username") else "username[]": to}
        )
    values = {"subject": subject, "message": text} | ({"disable_bbcode": "1"} if verbatim else {})
    return _submit(visit, forms.filled(form, values), private_outcome)


def _open(visit: Visit, address: str, wanted: str) -> tuple[Answer, Node]:
    visit.session.pace.before_message()
    answer = visit.get_as_member(address)
    node = forms.message_form(answer.root)
    if node is None:
        raise visit.unexpected(answer, wanted)
    return answer, node


def _load(visit: Visit, answer: Answer, node: Node) -> Form:
    form = forms.load(visit.session, answer, node, ticked=_AS_TYPED)
    return replace(form, fields=tuple(f for f in form.fields if f[0] != "disable_bbcode"))


def _submit(visit: Visit, form: Form, judge: Callable[[Answer], Sent]) -> Sent:
    pace = visit.session.pace
    body = forms.encode(forms.filled(form, {"post": "Envoyer"}))
    pace.wait(form.loaded_at, visit.settings.form_delay)
    try:
        sent = judge(visit.session.post(form.action, body))
    except NotSent:
        raise
    except ScraperError as error:
        if error.code == "rate_limited":
            return Sent("flood", None, str(error), error.code)
        sent = Sent(
            "refused" if error.code == "blocked" else "unknown", None, str(error), error.code
        )
    if sent.outcome in ("posted", "held", "unknown"):
        pace.message_stored()
    elif sent.outcome == "flood":
        pace.message_too_soon()
    return sent


def inbox(visit: Visit, after: int | None) -> list[PrivateMessage]:
    subjects = _subjects(visit, after or 0)
    return [_read(visit, number, subjects[number]) for number in sorted(subjects)]


def _subjects(visit: Visit, after: int) -> dict[int, str]:
    """The inbox shows its newest messages first, so paging stops at one already read."""
    subjects: dict[int, str] = {}
    start = 0
    for _ in range(MAX_INBOX_PAGES):
        answer = visit.get_as_member(visit.paths.inbox + (f"&start={start}" if start else ""))
        listed = read_inbox(answer.root)
        if not listed and not _is_inbox(answer):
            raise visit.unexpected(answer, "the account's inbox")
        subjects |= {number: subject for number, subject in listed.items() if number > after}
        links = (re.search(r"[?&]start=(\d{1,9})", href) for href in hrefs(answer.root))
        later = sorted(int(found[1]) for found in links if found and int(found[1]) > start)
        if not later or min(listed, default=0) <= after:
            break
        start = later[0]
    return subjects


def _is_inbox(answer: Answer) -> bool:
    ordinary = notices.diagnose(answer.root, answer.status).code == "not_a_topic"
    return ordinary and first(answer.root, "#message") is None


def _read(visit: Visit, number: int, subject: str) -> PrivateMessage:
    answer = visit.get_as_member(visit.paths.private.format(message=number))
    post = visit.software.read_private(answer.root, number, visit.reading.of(answer.root))
    if post is None:
        raise visit.unexpected(answer, f"private message {number}")
    return PrivateMessage(number, post.author, post.author_id, post.time, subject, post.text)
