"""Posting exactly once: read the topic, record the intent, send, and read the topic again."""

from dataclasses import dataclass

from sqlalchemy import select

import parser
import scraper
from greffier.fights import letters
from greffier.fights.docket import Docket, open_docket
from greffier.french import say
from greffier.office import Office
from greffier.polling.topics import read_topic
from greffier.reply.ledger import references
from greffier.store.tables import Letter

MAX_TRIES = 3
"""How many times in one poll a message may come back unstored before it waits for the next."""
_STATUS = {"posted": "sent", "held": "held", "unknown": "uncertain"}
_WORTH_RETRYING = ("login_required", "bad_token")


@dataclass(frozen=True)
class _Next:
    mark: str
    text: str
    to: str | None = None
    part: int | None = None


def deliver(office: Office, forum: scraper.Forum, fight_id: int) -> None:
    """Send what the fight has ready. Its topic must have been read a moment ago."""
    tries = 0
    while tries < MAX_TRIES:
        with open_docket(office, fight_id) as docket:
            fight, message = docket.fight, _next(docket)
            subject = say("letter.subject", title=fight.title[:40], code=fight.code)
        if message is None:
            return
        if message.to:
            sent = _send(office, forum, fight_id, message, subject=subject)
        else:
            form = _form(office, forum, fight_id, fight.topic_id)
            if form is None:
                return
            has_moved = form.last_post_id not in (None, fight.last_post)
            if has_moved and read_topic(office, forum, fight_id):
                tries += 1
                continue
            sent = _send(office, forum, fight_id, message, form=form)
            read_topic(office, forum, fight_id)
        if sent and sent.outcome in _STATUS:
            continue
        if sent and sent.outcome != "overtaken" and sent.code not in _WORTH_RETRYING:
            return
        tries += 1


def _next(docket: Docket) -> _Next | None:
    if docket.fight.status != "open":
        return None
    part = _next_part(docket)
    if part and docket.fight.locked:
        # A moderator's account could post all the same; a lock is someone's decision.
        docket.alert("locked")
    elif part:
        return part
    may_post = docket.board.publish == "post" and not docket.fight.locked
    for letter in letters.letters(docket, "waiting"):
        if not letter.part and docket.board.username and (letter.to or may_post):
            return _Next(letter.mark, letter.text, letter.to)
    return None


def _next_part(docket: Docket) -> _Next | None:
    """The approved reply's first part that the topic does not show, unless it has been sent."""
    round = docket.round
    draft = docket.draft(round)
    if not (draft and round.approved_by and round.status in ("approved", "sending")):
        return None
    if docket.board.publish != "post" or round.reply_post:
        return None
    shown = {
        (reference.code, reference.part)
        for post in docket.topic_posts(round.after_post)
        if docket.is_official(post)
        for reference in references(parser.own_words(post.text))
        # A correction that changes no result has the code of the reply that it replaces.
        if reference.correction == round.correction
    }
    sent = {each.mark for each in letters.sent_parts(docket)}
    for number, text in enumerate(draft.parts, 1):
        if (draft.code, number) not in shown:
            mark = str(references(text)[-1])
            return None if mark in sent else _Next(mark, text, part=number)
    return None


def _form(
    office: Office, forum: scraper.Forum, fight_id: int, topic_id: int
) -> scraper.Form | None:
    try:
        return forum.reply_form(topic_id)
    except scraper.ScraperError as error:
        if error.code != "locked":
            raise
    with open_docket(office, fight_id) as docket:
        docket.alert("locked")
    return None


def _send(
    office: Office,
    forum: scraper.Forum,
    fight_id: int,
    message: _Next,
    form: scraper.Form | None = None,
    subject: str = "",
) -> scraper.Sent | None:
    """None if the message was withdrawn or replaced while its form was loading."""
    with open_docket(office, fight_id) as docket:
        if _next(docket) != message:
            return None
        letter_id, last_post = _claim(docket, message), docket.fight.last_post
    try:
        if form:
            sent = forum.send(form, message.text, after_post=form.last_post_id or last_post)
        else:
            sent = forum.send_private(message.to or "", subject, message.text)
    except scraper.ScraperError:
        with open_docket(office, fight_id) as docket:
            _release(docket, docket.session.get_one(Letter, letter_id))
        raise
    with open_docket(office, fight_id) as docket:
        _record(docket, docket.session.get_one(Letter, letter_id), sent)
    return sent


def _claim(docket: Docket, message: _Next) -> int:
    """Once this is committed, a crash leads to a search of the topic and never to a second send."""
    fight, round = docket.fight, docket.round
    queued = select(Letter).filter_by(fight_id=fight.id, mark=message.mark)
    letter = docket.session.scalar(queued) or Letter(
        fight_id=fight.id,
        round_id=round.id,
        mark=message.mark,
        part=message.part,
        text=message.text,
    )
    letter.status, letter.sent_at = "sending", docket.now
    if message.part:
        round.status = "sending"
    fight.wake_at, fight.listed = docket.now, None
    docket.session.add(letter)
    docket.session.flush()
    return letter.id


def _record(docket: Docket, letter: Letter, sent: scraper.Sent) -> None:
    if sent.outcome in _STATUS:
        letter.status = _STATUS[sent.outcome]
        return
    _release(docket, letter)
    if sent.outcome in ("overtaken", "flood") or sent.code in _WORTH_RETRYING:
        return
    if sent.code == "locked":
        docket.alert("locked")
        return
    docket.alert(
        "too_long" if sent.outcome == "too_long" else "refused", letter.id, message=sent.message
    )
    # Sending the same text again would only be refused again.
    letter.status = "dropped"
    if letter.part:
        docket.round.approved_by, docket.round.manual = None, True
        docket.round.status = "drafted" if letter.part == 1 else "sending"


def _release(docket: Docket, letter: Letter) -> None:
    """It is certain that the board did not store it."""
    letter.status = "dropped" if letter.part else "waiting"
    if letter.part == 1:
        docket.round.status = "approved"
