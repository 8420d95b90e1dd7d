"""How fast a page is read, and how few requests a poll takes.

Times are medians over the topic pages of GREFFIER_SAMPLES, or else of fixtures/pages.
"""

import os
import statistics
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bs4 import BeautifulSoup

from greffier.practice import PracticeBoard
from scraper import Engine, Forum, ScraperError, Settings, read_page

FIGHTS = 50
POSTS = 500


def topic_pages(folder: Path) -> list[bytes]:
    pages = []
    for file in sorted(folder.rglob("*.html")):
        raw = file.read_bytes()
        try:
            read_page(raw)
        except ScraperError:
            continue
        pages.append(raw)
    return pages


def seconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=1, repeat=9))


def time_reading() -> None:
    folder = Path(os.environ.get("GREFFIER_SAMPLES") or Path(__file__).parents[1] / "fixtures")
    times = [
        (seconds(partial(read_page, raw)), seconds(partial(BeautifulSoup, raw, "lxml")))
        for raw in topic_pages(folder)
    ]
    ratios = [soup / ours for ours, soup in times]
    print(
        f"Reading a page ({len(times)} pages): {statistics.median(ratios):.1f} times as fast as "
        f"Beautiful Soup parsing it (slowest {min(ratios):.1f}), "
        f"{1000 * statistics.median(ours for ours, _ in times):.2f} ms. Nothing is cached."
    )


def count_requests(engine: Engine) -> None:
    with PracticeBoard(engine) as board:
        board.add_member("Aldric")
        arena = board.add_forum("Arène")
        topics = [board.add_topic(arena, f"Duel {n}", "Aldric", "En garde.") for n in range(FIGHTS)]
        last = [board.post(topics[0], "Aldric", "Je frappe.") for _ in range(POSTS - 1)][-1]
        settings = Settings(board.url, engine, delay=0)
        with Forum(settings) as first_run:
            first_run.topic(topics[0], last)
        with Forum(settings, first_run.memory) as quiet:
            quiet.listing(arena, topics)
        board.post(topics[0], "Aldric", "Je pare.")
        with Forum(settings, quiet.memory) as busy:
            busy.listing(arena, topics)
            busy.topic(topics[0], last)
    print(
        f"Requests on {engine}: {quiet.requests} for {FIGHTS} quiet topics, {busy.requests} for a "
        f"new post after {POSTS}, listing included."
    )


if __name__ == "__main__":
    time_reading()
    count_requests("phpbb")
    count_requests("forumactif")
