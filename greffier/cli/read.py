"""`greffier read`: the posts of saved topic pages."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import scraper
from scraper import Page, Post, ScraperError


def read(files: list[Path], as_json: bool) -> int:
    """Print each file's posts, and return 1 if any file could not be read."""
    status = 0
    for file in files:
        try:
            page = scraper.read_page(_contents(file))
        except ScraperError as error:
            status = 1
            if as_json:
                print(json.dumps({"file": str(file), "error": error.code, "message": str(error)}))
            print(_printable(f"{file}: {error}"), file=sys.stderr)
            continue
        if as_json:
            posts = [_as_record(post) for post in page.posts]
            print(json.dumps({"file": str(file), "engine": page.engine, "posts": posts}))
        else:
            print(_printable(_for_people(file, page)))
    return status


@contextmanager
def saved_page(file: Path) -> Iterator[bytes]:
    """A file's contents, for a block whose errors are to name it."""
    try:
        yield _contents(file)
    except ScraperError as error:
        raise ScraperError(error.code, f"{file}: {error}") from error


def _contents(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(scraper.MAX_PAGE_BYTES + 1)
    except OSError as error:
        raise ScraperError(
            "unreadable_file", f"{error.strerror}: give the path of a page saved as HTML."
        ) from None


def _as_record(post: Post) -> dict[str, object]:
    return {
        "id": post.id,
        "author": post.author,
        "author_id": post.author_id,
        "time": post.time.strftime("%Y-%m-%dT%H:%M:%SZ") if post.time else None,
        "text": post.text,
    }


def _for_people(file: Path, page: Page) -> str:
    count = f"{len(page.posts)} post{'' if len(page.posts) == 1 else 's'}"
    lines = [f"{file}: {page.title} ({page.engine}, {page.skin} skin, {count})"]
    for post in page.posts:
        heading = [f"#{post.id}", post.author + (" (guest)" if post.guest else "")]
        if post.time:
            heading.append(post.time.strftime("%Y-%m-%d %H:%M UTC"))
        if post.pending:
            heading.append("awaiting approval")
        lines += ["", "  ".join(heading), *(f"    {line}" for line in post.text.split("\n"))]
    return "\n".join(lines) + "\n"


def _printable(text: str) -> str:
    """Keep a post from sending escape sequences, or letters it cannot show, to the terminal."""
    controls = dict.fromkeys({*range(32), *range(127, 160)} - {9, 10}, "\ufffd")
    charset = sys.stdout.encoding or "utf-8"
    return text.translate(controls).encode(charset, "replace").decode(charset)
