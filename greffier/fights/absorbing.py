"""Taking in what a topic shows. Edits, deletions and late approvals are found by comparing."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import select

import scraper
from greffier.fights.advancing import tell_of_changes
from greffier.fights.docket import Docket
from greffier.fights.recognising import recognise
from greffier.fights.refreshing import refresh
from greffier.office import board_row
from greffier.store.tables import Edit, Post


def absorb_topic(docket: Docket, topic: scraper.Topic, since: int | None, engine: str) -> bool:
    """Take in a fresh reading from post `since` to the end; say whether it showed anything new."""
    fight = docket.fight
    board_row(docket.session, docket.board).engine = engine
    fight.forum_id, fight.locked, fight.read_at = topic.forum_id, topic.locked, docket.now
    fight.last_post = max((post.id for post in topic.posts if not post.pending), default=None)
    changed = _store(docket, topic.posts, since or 0, None)
    _follow_up(docket, changed)
    return bool(changed)


def absorb_page(docket: Docket, page: scraper.Page) -> None:
    """Take in one saved page, which says nothing of the posts before and after it."""
    fight = docket.fight
    board_row(docket.session, docket.board).engine = page.engine
    numbers = [post.id for post in page.posts]
    if fight.last_post and min(numbers) > fight.last_post and page.start != 0:
        docket.alert("gap", min(numbers))
        docket.round.manual = True
    fight.last_post = max(fight.last_post or 0, *numbers)
    _follow_up(docket, _store(docket, page.posts, min(numbers), max(numbers)))


def _follow_up(docket: Docket, changed: set[int]) -> None:
    previous = docket.published(docket.round.number - 1)
    if previous and previous.reply_post in changed:
        reply = docket.topic_post(previous.reply_post)
        if reply and reply.deleted:
            docket.alert("reply_gone", n=docket.round_label(previous), post=reply.number)
    if previous and previous.number:
        window = range((previous.after_post or 0) + 1, previous.until_post or 0)
        if any(number in window for number in changed):
            tell_of_changes(docket, previous)
    recognise(docket)
    refresh(docket, just_read=True)


def _store(docket: Docket, shown: Sequence[scraper.Post], first: int, last: int | None) -> set[int]:
    """Bring the stored posts from `first` to `last` in line with those shown."""
    query = select(Post).filter_by(fight_id=docket.fight.id, channel="topic")
    query = query.where(Post.number >= first)
    query = query.where(Post.number <= last) if last else query
    stored = {post.number: post for post in docket.session.scalars(query)}
    changed = set()
    for post in shown:
        if post.id >= first and _update(docket, stored.pop(post.id, None), post):
            changed.add(post.id)
    for gone in stored.values():
        if not gone.deleted:
            gone.deleted = True
            _record_edit(docket, gone, None)
            changed.add(gone.number)
    return changed


def _update(docket: Docket, row: Post | None, post: scraper.Post) -> bool:
    text = post.text.replace("\0", "")
    changed = row is None or (row.text, row.pending, row.deleted) != (text, post.pending, False)
    if row is None:
        row = Post(fight_id=docket.fight.id, number=post.id, seen_at=docket.now)
        docket.session.add(row)
    elif row.text != text:
        _record_edit(docket, row, text)
    row.text, row.pending, row.deleted = text, post.pending, False
    row.author, row.guest = post.author, bool(post.guest)
    # A page that shows less, to a guest or from a file, does not undo what an earlier one showed.
    row.author_id, row.time = post.author_id or row.author_id, row.time or post.time
    row.rolls = [{**asdict(roll), "faces": list(roll.faces)} for roll in post.rolls]
    return changed


def _record_edit(docket: Docket, post: Post, after: str | None) -> None:
    docket.session.add(
        Edit(
            fight_id=post.fight_id,
            post=post.number,
            author=post.author,
            before=post.text,
            after=after,
            seen_at=docket.now,
        )
    )
