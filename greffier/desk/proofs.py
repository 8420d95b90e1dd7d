"""The dice check, run on the replies as the topic shows them and not on Greffier's own copies."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

import parser
import scraper
from greffier.fights.docket import Docket
from greffier.reply.ledger import Ledger, read_ledger, references
from greffier.store.tables import Post, Round
from greffier.verifying import Verdict, verify


@dataclass(frozen=True)
class Proof:
    """With no `verdict`, the reply was reworded or deleted and cannot be checked."""

    number: int
    correction: int
    verdict: Verdict | None
    ledger: Ledger


def proofs(docket: Docket, rounds: Sequence[Round]) -> list[Proof]:
    posts = _replies(docket, rounds) if rounds else []
    verdicts = {
        (each.reference.number, each.reference.correction): each
        for each in verify(posts)
        if each.reference.fight == docket.fight.code
    }
    found = []
    for round in rounds:
        verdict = verdicts.get((round.number, round.correction))
        parts = [parser.own_words(post.text) for post in posts if verdict and _is_of(post, verdict)]
        ledger = read_ledger("\n".join(parts))
        found.append(Proof(docket.round_label(round), round.correction, verdict, ledger))
    return found


def _replies(docket: Docket, rounds: Sequence[Round]) -> list[scraper.Post]:
    """The official posts of these rounds, and of the one before, which committed to a seed."""
    first = docket.published(rounds[-1].number - 1) or rounds[-1]
    beyond = docket.published(rounds[0].number + 1)
    query = select(Post).filter_by(
        fight_id=docket.fight.id, channel="topic", deleted=False, pending=False
    )
    query = query.where(Post.number >= min(first.after_post or 0, first.reply_post or 0))
    if beyond:
        query = query.where(Post.number <= (beyond.reply_post or 0))
    return [
        scraper.Post(post.number, post.author, post.author_id, post.guest, post.time, post.text)
        for post in docket.session.scalars(query.order_by(Post.number))
        if docket.is_official(post)
    ]


def _is_of(post: scraper.Post, verdict: Verdict) -> bool:
    own = verdict.reference
    return any(
        (each.fight, each.number, each.correction, each.version)
        == (own.fight, own.number, own.correction, own.version)
        for each in references(parser.own_words(post.text))[-1:]
    )
