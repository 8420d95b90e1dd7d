"""Pages saved from a browser: several of them, in any order, and some out of date."""

from dataclasses import replace

import httpx
import pytest

import scraper
from greffier.fights.absorbing import absorb_page
from greffier.polling.topics import read_saved_page, read_saved_pages
from tests.greffier.table import GM

PAGE_SIZE = 10


def page(table, number=1):
    posts = table.board.posts(table.topic)
    first = posts[(number - 1) * PAGE_SIZE].id
    by_post = f"viewtopic.php?p={first}" if table.board.engine == "phpbb" else None
    path = by_post or f"t{table.topic}p{(number - 1) * PAGE_SIZE}-sujet"
    return httpx.get(f"{table.board.url}/{path}", follow_redirects=True).content


def chatter(table, count):
    for _ in range(count):
        table.post("Sacha", "(hrp : vivement la suite)")


@pytest.mark.parametrize("numbers", [(1, 2, 3), (3, 1, 2)])
def test_pages_in_any_order_leave_no_gap_where_they_say_their_place(table, numbers):
    table.post("Camille", "#parade")
    chatter(table, 20)
    read_saved_pages(table.office, {f"page {n}": page(table, n) for n in numbers})
    doubts = [] if table.board.engine == "phpbb" else ["gap", "gap"]
    assert (table.declared, table.trouble) == ({"gunther": "parade"}, doubts)


def test_a_missing_page_is_told_and_no_deadline_passes_on_it(table):
    chatter(table, 20)
    read_saved_page(table.office, page(table, 1), "page.html")
    table.clock.advance(days=5)
    read_saved_page(table.office, page(table, 3), "page.html")
    assert (table.where, table.trouble) == ((1, "collecting"), ["gap"])


def test_the_deadline_passes_on_the_last_page_only(table):
    chatter(table, 20)
    table.poll()
    table.clock.advance(days=5)
    for number, stage in [(2, "collecting"), (3, "drafted")]:
        read_saved_page(table.office, page(table, number), "page.html")
        assert table.where == (1, stage)


def test_an_old_page_undoes_no_edit(table):
    post = table.post("Camille", "#parade")
    old = page(table)
    table.board.edit(post, "#visée")
    chatter(table, 1)
    table.poll()
    read_saved_page(table.office, old, "old.html")
    assert (table.declared, table.trouble) == ({"gunther": "visée"}, ["stale_page"])


def absorb_without(table, **unknown):
    shown = scraper.read_page(page(table))
    with table.docket() as docket:
        absorb_page(docket, replace(shown, posts=[replace(p, **unknown) for p in shown.posts]))


def test_a_page_without_ids_or_times_goes_by_names(table):
    table.post("Camille", "#parade")
    table.post("Sacha", "#parade")
    absorb_without(table, author_id=None, guest=None, time=None)
    table.post(GM, table.draft().parts[0])
    absorb_without(table, author_id=None, guest=None, time=None)
    assert table.where == (2, "collecting")


def test_a_page_that_cannot_tell_guests_does_not_make_a_member_of_one(table):
    table.post("Camille", "#parade", guest=True)
    table.poll()
    absorb_without(table, author_id=None, guest=None)
    assert table.declared == {}
