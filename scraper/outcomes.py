"""What a board's answer to a message says became of it. In doubt, the outcome is `unknown`."""

import re

from scraper import notices
from scraper.address import link_numbers
from scraper.document import Node, first, hrefs, select, text_of
from scraper.engines import ENGINES
from scraper.forms import message_form, number_in, offers
from scraper.records import Sent
from scraper.session import Answer

_ERRORS = "p.error, div.error, span.error, .errorbox, .alert-error"
_REFUSALS = frozenset({
    "locked", "forbidden", "missing_topic", "board_disabled", "login_required", "captcha",
    "blocked", "bad_token",
})  # fmt: skip
_LOGGED_OUT = Sent("refused", None, "The session ended before the message left.", "login_required")
OVERTAKEN = Sent("overtaken", None, "Someone has posted since the topic was read.")


def reply_outcome(answer: Answer, last_post_field: str, after_post: int | None) -> Sent:
    form = message_form(answer.root)
    if form is not None:
        if offers(form, "username"):
            return _LOGGED_OUT
        last = number_in(form, last_post_field)
        moved = None not in (last, after_post) and last != after_post
        if moved or first(answer.root, "[id^=ppr]") is not None:
            return OVERTAKEN
        return _form_refusal(answer.root)
    if _shows_posts(answer.root):
        return _unknown(answer)
    for link in _ways_on(answer):
        if ("viewtopic" in link or "t" in link_numbers(link)) and "p" in link_numbers(link):
            held = notices.meaning_of(notices.message_of(answer.root)) == "held"
            return Sent("held" if held else "posted", link_numbers(link)["p"])
    return _notice_outcome(answer, queue_page="t" in link_numbers(_refresh(answer.root)))


def private_outcome(answer: Answer) -> Sent:
    if message_form(answer.root) is not None:
        return _form_refusal(answer.root)
    if "mode=view" in (link := _refresh(answer.root)):
        return Sent("posted", link_numbers(link).get("p"))
    if re.search(r"privmsg|i=pm", answer.location or "") and not _to_login(answer):
        return Sent("posted")
    return _notice_outcome(answer, queue_page=False)


def errors_on(root: Node) -> str:
    return " ".join(filter(None, map(text_of, select(root, _ERRORS))))[:400]


def _form_refusal(root: Node) -> Sent:
    """The form came back, so nothing was stored."""
    if notices.has_captcha(root):
        return Sent("refused", None, str(notices.error("captcha")), "captcha")
    message = errors_on(root) or text_of(first(root, "p.message, div.msg"))[:400]
    return _refusal(message) or Sent(
        "refused", None, message or "The board showed its form again, and no reason."
    )


def _refusal(message: str) -> Sent | None:
    meaning = notices.meaning_of(message)
    if meaning == "flood":
        return Sent("flood", None, message)
    if meaning == "too_long":
        return Sent("too_long", None, message)
    return Sent("refused", None, message, meaning) if meaning in _REFUSALS else None


def _notice_outcome(answer: Answer, *, queue_page: bool) -> Sent:
    message = notices.message_of(answer.root)
    meaning = notices.meaning_of(message)
    if meaning == "held":
        return Sent("held", None, message)
    if meaning == "posted":
        return Sent("posted", None, message)
    if refusal := _refusal(message):
        return refusal
    if queue_page and first(answer.root, "#message") is not None:
        # phpBB in any language: a notice that leads on to the topic, and names no post.
        return Sent("held", None, message)
    if notices.has_captcha(answer.root):
        return Sent("refused", None, str(notices.error("captcha")), "captcha")
    if _to_login(answer) or (not message and _asks_to_log_in(answer.root)):
        return _LOGGED_OUT
    if answer.status == 413:
        return Sent("too_long", None, "The board's web server refuses a message of this size.")
    return _unknown(answer)


def _unknown(answer: Answer) -> Sent:
    return Sent("unknown", None, f"The board's answer (status {answer.status}) is not recognised.")


def _to_login(answer: Answer) -> bool:
    return re.search(r"(?:^|/)login\b|mode=login", answer.location or "") is not None


def _asks_to_log_in(root: Node) -> bool:
    member = any(software.logged_in(root) for software in ENGINES.values())
    return not member and notices.login_form(root) is not None


def _shows_posts(root: Node) -> bool:
    """A topic page: what its posts say, and link to, is no message from the board."""
    return first(root, "[class*='post--'], div.post[id^=p]") is not None


def _refresh(root: Node) -> str:
    for meta in root.iter("meta"):
        if meta.get("http-equiv", "").lower() == "refresh":
            return meta.get("content", "").partition("=")[2].strip("'\" ")
    return ""


def _ways_on(answer: Answer) -> list[str]:
    """Where the answer sends the poster: a redirect, a refresh, or Forumactif's link."""
    links = [href for href in hrefs(answer.root) if "topic_name#" in href]
    return [answer.location or "", _refresh(answer.root), *links]
