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
    if forumactif.session_flag(root) is not None or forumactif.has_posts(root):
        return "forumactif"
    links = hrefs(root)
    if any(map(_PHPBB_LINK.search, links)) or phpbb.find_posts(root, None):
        return "phpbb"
    return "forumactif" if any(map(_FORUMACTIF_LINK.search, links)) else None
