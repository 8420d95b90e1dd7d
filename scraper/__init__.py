"""Forum pages in, posts out; log-in, replies and private messages, on phpBB and Forumactif."""

from importlib import import_module
from typing import TYPE_CHECKING

from scraper.address import parse_address, topic_url
from scraper.errors import ScraperError
from scraper.length import MAX_PAGE_BYTES, message_length
from scraper.records import (
    Address,
    Engine,
    Finding,
    Form,
    Listed,
    Page,
    Post,
    PrivateMessage,
    Roll,
    Sent,
    Settings,
    Topic,
)

if TYPE_CHECKING:
    from scraper.forum import Forum
    from scraper.page import read_page

__all__ = [
    "MAX_PAGE_BYTES",
    "Address",
    "Engine",
    "Finding",
    "Form",
    "Forum",
    "Listed",
    "Page",
    "Post",
    "PrivateMessage",
    "Roll",
    "ScraperError",
    "Sent",
    "Settings",
    "Topic",
    "message_length",
    "parse_address",
    "read_page",
    "topic_url",
]

# These two bring in lxml and httpx, which most commands never need.
_ON_DEMAND = {"Forum": "scraper.forum", "read_page": "scraper.page"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_ON_DEMAND[name]), name)
