"""A fight as its topic tells it, in plain French: the posts and the replies, and nothing secret."""

from collections.abc import Iterator

import parser
from greffier.fights.docket import Docket
from greffier.french import moment, say
from greffier.reply.ledger import without_ledger
from greffier.store.tables import Round


def chronicle(docket: Docket) -> str:
    fight, zone = docket.fight, docket.board.zone
    began = fight.created_at.astimezone(zone)
    blocks = [
        _underlined(fight.title, "="),
        say("chronicle.began", when=moment(began), year=began.year),
    ]
    for number in range(docket.round.number + 1):
        if round := docket.published(number):
            blocks += _round(docket, round)
    blocks.append(say(f"chronicle.{fight.status}"))
    return "\n\n".join(blocks) + "\n"


def _round(docket: Docket, round: Round) -> Iterator[str]:
    key = "chronicle.round" if round.number else "chronicle.opening"
    yield _underlined(say(key, n=docket.round_label(round)), "-")
    for post in docket.topic_posts(round.after_post) if round.number else ():
        own = post.number != round.after_post and post.number < (round.until_post or 0)
        words = parser.own_words(post.text) if own and not post.pending else ""
        if words and f"G{docket.fight.code}-" not in words:
            quoted = "\n".join(f"> {line}".rstrip() for line in words.split("\n"))
            yield f"{say('chronicle.post', author=post.author)}\n{quoted}"
    if round.number:
        yield say("chronicle.reply")
    draft = docket.draft(round)
    reply = without_ledger(parser.own_words("\n\n".join(draft.parts if draft else ())))
    small_print = (say("reply.ledger.title"), say("reply.ledger.entered"))
    # The reply's own heading would repeat ours.
    lines = [line for line in reply.split("\n")[1:] if line.strip() not in small_print]
    yield from filter(None, (each.strip() for each in "\n".join(lines).split("\n\n")))


def _underlined(title: str, line: str) -> str:
    return f"{title}\n{line * len(title)}"
