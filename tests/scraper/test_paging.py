"""The walk over a topic, against a model of a board whose posts move between two requests."""

from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scraper import Page, Post, ScraperError
from scraper.paging import Walk


@dataclass
class Board:
    ids: list
    size: int = 10
    counts: bool = True
    rounds_down: bool = False
    pending: frozenset = frozenset()
    changes: dict = field(default_factory=dict)
    requests: int = 0

    def fetch(self, start):
        self.changes.get(self.requests, lambda ids: None)(self.ids)
        self.requests += 1
        total = len(self.ids) - len(self.pending)
        if start >= total and not self.counts:
            return None
        served = min(start, total - 1) // self.size * self.size
        if start < total and not self.rounds_down:
            served = start
        # phpBB counts the second half of a topic from its end, uncounted posts included.
        skip = served + len(self.pending) * (served > total / 2)
        shown = self.ids[skip : skip + self.size]
        posts = tuple(Post(n, "A", 2, False, None, "", n in self.pending) for n in shown)
        return Page(
            "phpbb", "prosilver", 1, 1, "", posts, False, bool(self.pending),
            start=start if self.rounds_down else served,
            total=total if self.counts else None,
            offsets=tuple(range(self.size, total, self.size)),
        )  # fmt: skip

    def read(self, since=None):
        walk, page = Walk(self.fetch), self.fetch(0)
        stretch = walk.to_end(page if since is None else walk.reach(page, since))
        return [post.id for post in stretch.posts]


def evens(count):
    return list(range(2, 2 * count + 1, 2))


@given(st.integers(1, 60), st.integers(1, 12), st.booleans(), st.booleans())
def test_a_still_topic_is_read_whole(count, size, counts, rounds_down):
    assert Board(evens(count), size, counts, rounds_down).read() == evens(count)


@given(st.integers(1, 90), st.integers(1, 190), st.booleans())
def test_reading_from_a_post_or_its_gap_reaches_the_end(count, since, counts):
    read = Board(evens(count), counts=counts).read(since)
    assert read == evens(count)[-len(read) :]
    assert read[0] <= max(since, 2)


@pytest.mark.parametrize("rounds_down", [False, True])
@pytest.mark.parametrize("when", [1, 2, 3])
@pytest.mark.parametrize("gone", [1, 2, 6])
def test_posts_deleted_between_two_pages_hide_no_other(gone, when, rounds_down):
    def delete(ids):
        del ids[1 : 1 + gone]

    board = Board(evens(45), counts=False, rounds_down=rounds_down, changes={when: delete})
    read = board.read()
    assert read == sorted(set(read))
    assert set(board.ids) <= set(read)


@pytest.mark.parametrize("when", [1, 2, 3])
def test_a_post_approved_between_two_pages_doubles_no_other(when):
    read = Board(evens(45), changes={when: lambda ids: ids.insert(1, 3)}).read()
    assert [number for number in read if number != 3] == evens(45)


@pytest.mark.parametrize("count", range(6, 45))
@pytest.mark.parametrize("held", [{4}, {4, 6}])
def test_our_own_held_posts_push_no_post_out_of_sight(count, held):
    assert Board(evens(count), pending=frozenset(held)).read() == evens(count)


def test_a_topic_gutted_while_it_is_read_is_an_error_and_not_a_gap():
    def gut(ids):
        del ids[:25]

    with pytest.raises(ScraperError) as error:
        Board(evens(80), changes={2: gut}).read()
    assert error.value.code == "topic_changed"
