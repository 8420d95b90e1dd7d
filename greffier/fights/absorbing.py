"""Taking in what a topic shows. Edits, deletions and late approvals are found by comparing."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import select

import parser
import scraper
from greffier.fights.advancing import tell_of_changes
from greffier.fights.docket import Docket, without_controls
from greffier.fights.minutes import digest
from greffier.fights.recognising import recognise
from greffier.fights.refreshing import refresh
from greffier.office import board_row
from greffier.store.tables import RUNNING, Edit, Post, Round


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
    first, last, known = min(numbers), max(numbers), fight.last_post or 0
    # A Forumactif page does not say where it starts, and so may be the last without showing it.
    is_last = max(page.offsets, default=0) <= (page.start or 0)
    may_be_last = is_last or (page.start is None and last >= known)
    if is_last and any(not post.pending for post in docket.topic_posts(last + 1)):
        _absorb_stale(docket, page)
        return
    has_gap = 0 < known < first and not _follows_on(docket, page)
    if has_gap:
        docket.alert("gap", first)
        docket.round.manual = True
    if last >= known:
        fight.last_post = last
        fight.listed = None if page.start is None else _saved_up_to(page.start + len(numbers))
    _follow_up(docket, _store(docket, page.posts, first, last), may_be_last and not has_gap)


def _follows_on(docket: Docket, page: scraper.Page) -> bool:
    if page.start is None:
        return False
    return page.start == 0 or docket.fight.listed == _saved_up_to(page.start)


def _saved_up_to(offset: int) -> str:
    """Stands in for the listing's row, so that the next saved page is known to follow this one."""
    return f"saved/{offset}"


def _absorb_stale(docket: Docket, page: scraper.Page) -> None:
    """It was saved before posts that are already known, and so may predate edits too."""
    docket.alert("stale_page", page.posts[-1].id)
    unknown = [post for post in page.posts if not docket.topic_post(post.id)]
    _follow_up(docket, {post.id for post in unknown if _update(docket, None, post)}, False)


def _follow_up(docket: Docket, changed: set[int], up_to_date: bool = True) -> None:
    round = docket.round
    for number in (round.number - 1, round.number) if changed else ():
        if played := docket.published(number):
            _review(docket, played, changed)
    recognise(docket)
    if docket.fight.status in RUNNING and docket.fight.forum_id in docket.board.watch:
        _tell_of_blocks(docket, changed)
    refresh(docket, just_read=up_to_date)


def _review(docket: Docket, played: Round, changed: set[int]) -> None:
    """Tell the GM what has happened to a published round's reply and posts."""
    if played.reply_post in changed:
        reply = docket.topic_post(played.reply_post)
        if reply and reply.deleted:
            docket.alert_about(played, "reply_gone", reply.number, post=reply.number)
    window = range((played.after_post or 0) + 1, played.until_post or 0)
    if played.number and any(number in window for number in changed):
        tell_of_changes(docket, played)


def _tell_of_blocks(docket: Docket, changed: set[int]) -> None:
    """A GM who posts a [combat] block during a fight expects something of it."""
    if changed and (start := _start(docket)) is not None:
        for post in docket.topic_posts(max(start + 1, min(changed))):
            is_block = post.number in changed and parser.find_blocks(post.text, "combat")
            if is_block and docket.is_gm(post):
                docket.alert("block_waits", post.number, post=post.number)


def _start(docket: Docket) -> int | None:
    """The post after which the fight began: its [combat] block, if it had one."""
    return (docket.published(0) or docket.round).after_post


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
    text = without_controls(post.text)
    changed = row is None or (row.text, row.pending, row.deleted) != (text, post.pending, False)
    if row is None:
        row = Post(fight_id=docket.fight.id, number=post.id, seen_at=docket.now)
        docket.session.add(row)
    elif row.text != text:
        _record_edit(docket, row, text)
        before, after = (parser.find_blocks(each, "combat") for each in (row.text, text))
        if before and before != after and row.number == _start(docket):
            docket.alert("block_edited", digest(after), post=row.number)
    row.text, row.pending, row.deleted = text, post.pending, False
    row.author = without_controls(post.author)
    # A page that shows less, to a guest or from a file, does not undo what an earlier one showed.
    row.guest = bool(row.guest if post.guest is None else post.guest)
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
