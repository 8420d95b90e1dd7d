"""Addresses of topics, posts and sub-forums, in every form a board has given them."""

import re
from urllib.parse import SplitResult, parse_qsl, urlsplit

from scraper.errors import ScraperError
from scraper.records import Address, Engine

_ID = r"\d{1,12}"
_SCHEME = re.compile(r"[^/?#]*://")
_USUAL_PORTS = {"http": ":80", "https": ":443"}
_PHPBB_SCRIPT = re.compile(
    r"/(?:viewtopic|viewforum|posting|index|ucp|memberlist|search|login|app|feed)\.php(?:/.*)?$"
)
_FORUMACTIF_SCRIPT = re.compile(r"/(?:viewtopic|viewforum|post|login|privmsg)(?:\.forum)?$")
_FORUMACTIF_PATHS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?:/[^/]*-f(?P<f>{_ID}))?/[^/]*-t(?P<t>{_ID})(?:-(?P<start>{_ID}))?\.htm$",
        rf"(?:/[^/]*-f(?P<f>{_ID}))?/[^/]*-p(?P<p>{_ID})\.htm$",
        rf"/t(?P<t>{_ID})(?:p(?P<start>{_ID})|n)?(?:-[^/]*)?$",
        rf"/f(?P<f>{_ID})(?:p(?P<start>{_ID}))?(?:-[^/]*)?$",
        rf"/[^/]*-f(?P<f>{_ID})(?:/?|-(?P<start>{_ID})\.htm)$",
        rf"/(?:[cg]{_ID}-[^/]*|u{_ID})$",
    )
)
_NUMBER = re.compile(_ID)
_ANCHOR = re.compile(rf"(?:p|post-)?({_ID})")


def parse_address(url: str) -> Address:
    """Read any topic, post, sub-forum or index address that a user would paste."""
    parts = split_address(url)
    root, engine, numbers = _dissect(parts)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(_USUAL_PORTS[parts.scheme])
    base = f"{parts.scheme}://{host}{root.rstrip('/')}/"
    return Address(base, engine, numbers.get("t"), numbers.get("p"), numbers.get("f"))


def split_address(url: str) -> SplitResult:
    """The parts of a pasted address, which may lack its scheme."""
    text = url.strip().strip("<>")
    try:
        parts = urlsplit(text if _SCHEME.match(text) else f"https://{text}")
        usable = parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"[\s\\]", parts.netloc) or not text.isprintable():
        raise ScraperError(
            "bad_address",
            f"{url!r} is not a web address: copy it whole from the browser's address bar.",
        )
    return parts


def link_numbers(href: str) -> dict[str, int]:
    """The topic (`t`), post (`p`), sub-forum (`f`) and offset (`start`) that a link names."""
    try:
        return _dissect(urlsplit(href))[2]
    except ValueError:
        return {}


def _dissect(parts: SplitResult) -> tuple[str, Engine | None, dict[str, int]]:
    path = parts.path if parts.path.startswith("/") else f"/{parts.path}"
    engine: Engine
    if found := _PHPBB_SCRIPT.search(path):
        engine, named = "phpbb", dict(parse_qsl(parts.query))
    elif found := _FORUMACTIF_SCRIPT.search(path):
        engine, named = "forumactif", dict(parse_qsl(parts.query))
    elif found := next(filter(None, (form.search(path) for form in _FORUMACTIF_PATHS)), None):
        engine, named = "forumactif", found.groupdict("")
    else:
        return re.sub(r"/(?:[^/]*\.(?:html?|php|forum))$", "", path), None, {}
    numbers = {
        key: int(named[key])
        for key in ("t", "p", "f", "start")
        if _NUMBER.fullmatch(named.get(key, ""))
    }
    if (anchor := _ANCHOR.fullmatch(parts.fragment)) and int(anchor[1]):
        numbers["p"] = int(anchor[1])
    return path[: found.start()], engine, numbers


def topic_url(base: str, engine: Engine, topic_id: int, post_id: int | None = None) -> str:
    """The address to give a person: a topic, or the page that holds one of its posts."""
    if engine == "phpbb":
        query = f"t={topic_id}" if post_id is None else f"p={post_id}#p{post_id}"
        return f"{base}viewtopic.php?{query}"
    return f"{base}t{topic_id}-" if post_id is None else f"{base}viewtopic?p={post_id}#{post_id}"
