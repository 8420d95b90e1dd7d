"""A character sheet from pasted text or from a forum post."""

import tomllib

import scraper
from greffier.errors import Refusal
from greffier.office import Office
from greffier.rulebook import Rulebook
from parser.sheets import SheetReading, read_sheet


def sheet_in_text(rulebook: Rulebook, text: str) -> SheetReading:
    return read_sheet(text, tomllib.loads(rulebook.system.text("sheet.toml")))


def post_at(office: Office, url: str) -> scraper.Post:
    """The post that an address points at, or else its topic's first."""
    with office.forum(office.config.board_at(url)) as forum:
        topic_id, post_id = forum.locate(url)
        posts = forum.topic(topic_id, post_id).posts
    for post in posts:
        if post_id in (None, post.id):
            return post
    raise Refusal("missing_post", url=url)
