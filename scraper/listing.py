"""Listings: a sub-forum's topics, and an inbox's messages."""

import re

from scraper.address import link_numbers
from scraper.document import Node, first, hrefs, select, text_of
from scraper.page import LOCKED, styling_of
from scraper.records import Listed

_TITLES = "a.topictitle"
_REPLIES = ("dd.posts", ".topicslist_replies, .tc2, .posts", "p.topicdetails, span.postdetails")


def read_listing(root: Node) -> list[Listed]:
    """The topics of a sub-forum's page. A row is the widest element that holds one title."""
    titles = [
        (title, numbers["t"])
        for title in select(root, _TITLES) or _plain_titles(root)
        if "t" in (numbers := link_numbers(title.get("href", "")))
    ]
    owners: dict[Node, set[int]] = {}
    for title, topic_id in titles:
        for holder in title.iterancestors():
            owners.setdefault(holder, set()).add(topic_id)
    topics: dict[int, Listed] = {}
    for title, topic_id in titles:
        row = _row_of(title, owners)
        if topic_id not in topics and not _is_shadow(row, title):
            topics[topic_id] = _read_row(row, title, topic_id)
    return list(topics.values())


def _plain_titles(root: Node) -> list[Node]:
    """The mobile skin and some themes do not mark titles with a class."""
    return select(root, ".forum-content a, .forum-section a, h2 a, h3 a")


def _row_of(title: Node, owners: dict[Node, set[int]]) -> Node:
    row = title
    for holder in title.iterancestors():
        if len(owners[holder]) > 1 or holder.tag in ("body", "form"):
            break
        row = holder
        if holder.tag in ("li", "tr") or "_row" in holder.get("class", ""):
            break
    return row


def _is_locked(row: Node) -> bool:
    """By its icon's name, or by the icon's tooltip, since themes name their images freely."""
    icons = row.iter("dl", "dt", "dd", "img")
    tips = " ".join(icon.get("title", "") for icon in icons)
    return bool(LOCKED.search(styling_of(row)) or re.search("est verrouillé|is locked", tips))


def _is_shadow(row: Node, title: Node) -> bool:
    """A moved topic can leave a row behind, whose last post never changes again."""
    label = text_of(row).partition(text_of(title) or " ")[0]
    return "topic_moved" in styling_of(row) or re.search(r"(?:Déplacé|Moved) ?:", label) is not None


def _read_row(row: Node, title: Node, topic_id: int) -> Listed:
    links = (link_numbers(href) for href in hrefs(row) if "#" in href or "p=" in href)
    posts = [link["p"] for link in links if "p" in link and link.get("t", topic_id) == topic_id]
    replies = re.match(r"\d{1,9}", text_of(first(row, *_REPLIES)))
    return Listed(
        topic_id=topic_id,
        title=text_of(title),
        last_post_id=posts[-1] if posts else None,
        replies=int(replies[0]) if replies else None,
        locked=_is_locked(row),
    )


def is_listing(root: Node) -> bool:
    """Whether a page without topics is an empty sub-forum's, by its button for starting one."""
    return any(re.search(r"mode=(?:newtopic|post&f=)", href) for href in hrefs(root))


def read_inbox(root: Node) -> dict[int, str]:
    """The subjects of an inbox's page, by message id."""
    subjects: dict[int, str] = {}
    for link in root.iter("a"):
        href = link.get("href", "")
        found = re.search(r"[?&]p=(\d{1,12})", href)
        if found and re.search(r"i=(?:ucp_)?pm.*mode=view|privmsg.*mode=read", href):
            subjects[int(found[1])] = subjects.get(int(found[1])) or text_of(link)
    return subjects
