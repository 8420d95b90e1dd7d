"""Walking a topic's pages while posts are deleted and approved under our feet.

An offset is only ever a guess. Each page is asked for so as to begin with the last post of the
page before, and is believed only if the two do overlap.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd

from scraper.errors import ScraperError
from scraper.records import Page, Post

MAX_PAGES = 500

_STEPS_BACK = (0, 1, 3, 7)


@dataclass(frozen=True)
class Stretch:
    """Consecutive posts that end a topic, and the offset and size of their pages."""

    start: int
    page_size: int
    posts: tuple[Post, ...]
    last_page: Page


class Walk:
    """`fetch` gives the page at an offset, with `start` set, or None if it is past the end."""

    def __init__(self, fetch: Callable[[int], Page | None]) -> None:
        self._fetch = fetch
        self._pages = 0

    def reach(self, page: Page, since: int) -> Page:
        """From any page, one that holds `since` or begins before it and close to it."""
        last = max(page.offsets, default=0)
        if _start(page) == 0 and page.posts and page.posts[-1].id < since and last:
            found = self._page(last)
            if found is None:
                return page
            opening, page = page, found
        else:
            opening = None
        step = _page_size(page)
        while _start(page) > 0 and not _covers(page, since):
            start = max(0, _start(page) - step)
            page = opening if opening and not start else self._page_or_first(start)
            step *= 2
        return page

    def to_end(self, page: Page) -> Stretch:
        start, size, posts = _start(page), _page_size(page), page.posts
        while not _is_last(page, size):
            following = self._following(page, {post.id for post in posts})
            if following is None:
                break
            page, posts = following, _joined(posts, following.posts)
        if _may_hide_the_end(page, size) and (tail := self._page((page.total or 0) // 2 + 1)):
            posts = _joined(posts, tail.posts)
        return Stretch(start, size, posts, page)

    def _following(self, page: Page, seen: set[int]) -> Page | None:
        later = [offset for offset in page.offsets if offset > _start(page)]
        overlapping = min(_start(page) + len(page.posts) - 1, later[-1])
        for start in (overlapping - back for back in _STEPS_BACK):
            if start <= _start(page):
                break
            following = self._page(start)
            if following is not None and _ids(following) == _ids(page):
                break
            if following is not None and not seen.isdisjoint(_ids(following)):
                return following
        # No overlap can be had, as on a board that rounds offsets down to a page. The next page
        # is then good only if the present one is still the same once it has been fetched.
        following, again = self._page(later[0]), self._page(_start(page))
        if again is not None and _ids(again) == _ids(page):
            return following
        if again is None or seen.isdisjoint(_ids(again)):
            raise _restless()
        return again

    def _page_or_first(self, start: int) -> Page:
        page = self._page(start) or self._page(0)
        if page is None:
            raise _restless()
        return page

    def _page(self, start: int) -> Page | None:
        self._pages += 1
        if self._pages > MAX_PAGES:
            raise ScraperError(
                "too_large", f"The topic runs over {MAX_PAGES} pages: go on in a new topic."
            )
        return self._fetch(start)


def _restless() -> ScraperError:
    return ScraperError(
        "topic_changed", "The topic changed while it was being read: the next poll reads it again."
    )


def _start(page: Page) -> int:
    return page.start or 0


def _ids(page: Page) -> list[int]:
    return [post.id for post in page.posts]


def _page_size(page: Page) -> int:
    return gcd(_start(page), *page.offsets) or len(page.posts) or 1


def _covers(page: Page, since: int) -> bool:
    return since in _ids(page) or (bool(page.posts) and page.posts[0].id < since)


def _is_last(page: Page, size: int) -> bool:
    last, end = max(page.offsets, default=0), _start(page) + len(page.posts)
    if last <= _start(page):
        return True
    if end <= last:
        return False
    if page.total is not None:
        return end >= page.total
    # It reaches into the last page. Hidden posts shorten it too, hence the wide margin.
    return len(page.posts) <= max(size // 2, 2) < size


def _may_hide_the_end(page: Page, size: int) -> bool:
    """phpBB shows us our unapproved posts without counting them, so they push others off the end.

    It counts offsets past the middle of a topic from its end, where nothing is lost.
    """
    if not page.logged_in or page.total is None or 2 * _start(page) > page.total:
        return False
    return any(post.pending for post in page.posts) or (
        _start(page) > 0 and len(page.posts) >= size
    )


def _joined(earlier: tuple[Post, ...], later: tuple[Post, ...]) -> tuple[Post, ...]:
    """Where the two overlap, the later page is the truth."""
    fresh = {post.id for post in later}
    overlap = next((i for i, post in enumerate(earlier) if post.id in fresh), len(earlier))
    return earlier[:overlap] + later
