"""Reading a topic from a given post to its end, and a sub-forum's list of topics."""

from collections.abc import Collection

from scraper.errors import ScraperError
from scraper.listing import is_listing, read_listing
from scraper.page import page_offsets
from scraper.paging import Stretch, Walk
from scraper.records import Listed, Page, Topic
from scraper.visit import Visit

MAX_LISTING_PAGES = 10
MARKS_A_TOPIC = 4
MARKED_TOPICS = 2000

_NO_SUCH_PAGE = ("missing_topic", "no_posts")


def read_topic(visit: Visit, topic_id: int, since: int | None) -> Topic:
    def fetch(start: int) -> Page | None:
        try:
            return _page_at(visit, topic_id, start)
        except ScraperError as error:
            if start and error.code in _NO_SUCH_PAGE:
                return None
            raise

    walk = Walk(fetch)
    page = None
    if since is not None and visit.paths.post:
        page = _page_of_post(visit, topic_id, since)
    elif since is not None and (start := _marked_offset(visit, topic_id, since)):
        page = fetch(start)
    page = page or _page_at(visit, topic_id, 0)
    stretch = walk.to_end(page if since is None else walk.reach(page, since))
    if not visit.paths.post:
        _mark(visit, topic_id, stretch)
    last = stretch.last_page
    return Topic(topic_id, last.forum_id, page.title, stretch.posts, last.locked)


def _page_at(visit: Visit, topic_id: int, start: int) -> Page:
    path = visit.paths.later_page if start else visit.paths.topic
    page = visit.page(path.format(topic=topic_id, start=start), start)
    if page.topic_id not in (topic_id, None):
        raise ScraperError(
            "missing_topic",
            f"The board serves topic {page.topic_id} for topic {topic_id}, which may have been "
            "merged into it: check the address.",
        )
    return page


def _page_of_post(visit: Visit, topic_id: int, post_id: int) -> Page | None:
    """None if the post is gone or moved, or if the theme does not say which page this is."""
    try:
        page = visit.page((visit.paths.post or "").format(post=post_id))
    except ScraperError as error:
        if error.code in (*_NO_SUCH_PAGE, "forbidden"):
            return None
        raise
    return page if page.topic_id == topic_id and page.start is not None else None


def _marked_offset(visit: Visit, topic_id: int, post_id: int) -> int:
    """Where the page that held a post began, the last time it was read."""
    marks = visit.memory.get("marks", {}).get(str(topic_id), [])
    return max((start for first_post, start in marks if first_post <= post_id), default=0)


def _mark(visit: Visit, topic_id: int, stretch: Stretch) -> None:
    topics = visit.memory.setdefault("marks", {})
    earlier = [mark for mark in topics.pop(str(topic_id), []) if mark[1] < stretch.start]
    fresh = [
        [post.id, offset]
        for offset, post in enumerate(stretch.posts, stretch.start)
        if offset and offset % stretch.page_size == 0
    ]
    if marks := earlier + fresh:
        topics[str(topic_id)] = marks[-MARKS_A_TOPIC:]
    if len(topics) > MARKED_TOPICS:
        del topics[next(iter(topics))]


def read_forum(visit: Visit, forum_id: int, wanted: Collection[int]) -> list[Listed]:
    topics: dict[int, Listed] = {}
    start = 0
    for _ in range(MAX_LISTING_PAGES):
        path = visit.paths.later_forum_page if start else visit.paths.forum
        answer = visit.get(path.format(forum=forum_id, start=start))
        rows = read_listing(answer.root) if answer.status == 200 else []
        if not rows and not is_listing(answer.root):
            raise visit.unexpected(answer, f"the topics of sub-forum {forum_id}")
        for row in rows:
            topics.setdefault(row.topic_id, row)
        if topics.keys() >= set(wanted):
            break
        later = [offset for offset in page_offsets(answer.root, "f", forum_id) if offset > start]
        if not later:
            break
        start = later[0]
    return list(topics.values())
