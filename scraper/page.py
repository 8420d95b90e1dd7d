"""A topic page: its posts, and what the page around them says of the topic."""

import re
from collections.abc import Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from scraper.address import link_numbers
from scraper.dates import Calendar
from scraper.document import Node, first, hrefs, number_of, parse, select, text_of
from scraper.engines import ENGINES, engine_of
from scraper.notices import diagnose
from scraper.reading import Reading
from scraper.records import Engine, Page

_TITLES = (
    "h2.topic-title",
    "h1.page-title",
    "a.maintitle, a.titles, h1.cattitle, .topic-header h1",
    "#page-body h2",
    "h1",
    "title",
)
_CRUMBS = (
    ".breadcrumbs, #nav-breadcrumbs, #breadcrumbs, .navlinks, .pathname-box, .pun-crumbs, "
    "#navstrip, .nav"
)
LOCKED = re.compile(r"(?<![a-z])lock|verrouill", re.IGNORECASE)
_PAGED = re.compile(r"start=|\dp\d|\d-\d+\.htm")
_TOTAL = re.compile(r"(\d{1,9}) (?:posts?|messages?)\b")
_PAGE_COUNT = re.compile(r"start\s*>\s*(\d{1,9})\).*?\(start\s*-\s*1\)\s*\*\s*(\d{1,4})", re.DOTALL)


def read_page(
    raw: bytes,
    *,
    selectors: Mapping[str, str] | None = None,
    zone: ZoneInfo | None = None,
    now: datetime | None = None,
) -> Page:
    """Read a topic page, finding its engine, skin and charset. Any other page is an error.

    A date printed without an offset needs `zone`; one without a year or a day needs `now` too.
    """
    return read_tree(parse(raw), Reading(selectors or {}, Calendar(zone, now)))


def read_tree(
    root: Node, reading: Reading, engine: Engine | None = None, status: int = 200
) -> Page:
    engine = engine or engine_of(root)
    if engine is None:
        raise diagnose(root, status)
    skin, posts = ENGINES[engine].read_posts(root, reading.of(root))
    if not skin:
        raise diagnose(root, status)
    # From here on the tree holds nothing that a member typed.
    heading = first(root, *_TITLES)
    buttons = select(root, "a[href*='mode=reply']") or select(root, ".locked-icon, .i_reply_locked")
    own = _own_link(root, heading)
    topic_id = own.get("t") or _replied_to(root, buttons)
    bar = first(root, "div.pagination", ".pagination, .paging, td.gensmall[nowrap]")
    counted = _TOTAL.search(text_of(bar)) if engine == "phpbb" else None
    total = int(counted[1]) if counted else None
    return Page(
        engine=engine,
        skin=skin,
        topic_id=topic_id,
        forum_id=_forum_id(root) or own.get("f"),
        title=text_of(heading),
        posts=tuple(posts),
        locked=any(map(_is_lock_button, buttons)),
        logged_in=ENGINES[engine].logged_in(root),
        start=own.get("start", 0) if engine == "phpbb" and own else None,
        total=total,
        offsets=page_offsets(root, "t", topic_id) or _counted_offsets(bar, total, len(posts)),
    )


def _own_link(root: Node, heading: Node | None) -> dict[str, int]:
    """The numbers in the page's link to itself."""
    links = [] if heading is None else hrefs(heading)
    links += [link.get("href", "") for link in root.iter("link") if link.get("rel") == "canonical"]
    return next((numbers for numbers in map(link_numbers, links) if "t" in numbers), {})


def _replied_to(root: Node, buttons: list[Node]) -> int | None:
    for button in buttons:
        if topic_id := link_numbers(button.get("href", "")).get("t"):
            return topic_id
    return number_of(first(root, "input[name=t]"), "value")


def _forum_id(root: Node) -> int | None:
    """From phpBB's breadcrumbs, the button that starts a topic, or what looks like a trail."""
    for selector in (
        "li.breadcrumbs",
        "a[href*='mode=newtopic'], a[href*='mode=post&f=']",
        _CRUMBS,
    ):
        for trail in reversed(select(root, selector)):
            for href in reversed(hrefs(trail)):
                if forum_id := link_numbers(href).get("f"):
                    return forum_id
    return None


def styling_of(node: Node) -> str:
    """The classes and image names in an element, by which skins show a topic's state."""
    keys = ("class", "src", "style")
    return " ".join(value for part in node.iter() for key in keys if (value := part.get(key)))


def _is_lock_button(button: Node) -> bool:
    labels = (part.get(key, "") for part in button.iter() for key in ("alt", "title"))
    return LOCKED.search(" ".join((styling_of(button), text_of(button), *labels))) is not None


def _counted_offsets(bar: Node | None, total: int | None, size: int) -> tuple[int, ...]:
    """For page links that the board has rewritten into a form that names no offset."""
    linked = bar is not None and any(text_of(link).isdecimal() for link in bar.iter("a"))
    return (size, (total - 1) // size * size) if linked and total and 0 < size < total else ()


def page_offsets(root: Node, key: str, number: int | None) -> tuple[int, ...]:
    """The offsets of the pages of topic (`t`) or sub-forum (`f`) `number` that a page links to."""
    bars = select(root, "div.pagination") or select(root, ".pagination, .paging")
    offsets = _linked_offsets(bars, key, number) or _linked_offsets([root], key, number)
    for script in root.iter("script"):
        text = script.text or ""
        if "do_pagination_start" in text and (found := _PAGE_COUNT.search(text[:5000])):
            pages, size = int(found[1]), int(found[2])
            offsets |= {size, (pages - 1) * size} if pages > 1 else set()
    return tuple(sorted(offsets))


def _linked_offsets(holders: list[Node], key: str, number: int | None) -> set[int]:
    paged = {href for holder in holders for href in hrefs(holder) if _PAGED.search(href)}
    links = (link_numbers(href) for href in paged)
    return {
        link["start"]
        for link in links
        if link.get("start") and link.get(key) == number and (key == "t" or "t" not in link)
    }
