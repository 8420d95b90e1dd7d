"""One module an engine: its skins, its addresses and its forms."""

import re

from scraper.document import Node, hrefs
from scraper.engines import forumactif, phpbb
from scraper.engines.protocol import Software
from scraper.records import Engine

ENGINES: dict[Engine, Software] = {"phpbb": phpbb, "forumactif": forumactif}

_PHPBB_LINK = re.compile(r"^[^?#]*\b(?:viewtopic|viewforum|ucp|posting|memberlist)\.php")
_FORUMACTIF_LINK = re.compile(r"/[tf]\d+(?:p\d+)?-|/login$")


def engine_of(root: Node) -> Engine | None:
    """Tell the engine from markup alone: a board's host name proves nothing."""
    if forumactif.session_flag(root) is not None:
        return "forumactif"
    # Links to the board itself come first in a page, before any that a member typed.
    for link in root.iter("a"):
        href = link.get("href", "")
        if not href.startswith(("http", "//")):
            if _PHPBB_LINK.search(href):
                return "phpbb"
            if _FORUMACTIF_LINK.search(href):
                return "forumactif"
    # A browser that saves a page makes every link absolute.
    if forumactif.has_posts(root):
        return "forumactif"
    links = hrefs(root)
    if any(map(_PHPBB_LINK.search, links)) or phpbb.find_posts(root, None):
        return "phpbb"
    return "forumactif" if any(map(_FORUMACTIF_LINK.search, links)) else None
