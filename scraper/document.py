"""Bytes in, an HTML tree out, and the few ways that the other modules query one."""

import codecs
import re
from functools import lru_cache
from typing import TypeAlias, cast

from cssselect import HTMLTranslator, SelectorError
from lxml import etree

from scraper.errors import ScraperError
from scraper.length import MAX_PAGE_BYTES

Node: TypeAlias = etree._Element

MAX_TAGS = 200_000

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"<meta[^>]{0,200}?charset\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_ARCHIVE = re.compile(rb"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)
_OPENED = re.compile(rb"<(?:html|body)\b", re.IGNORECASE)
_CLOSED = re.compile(rb"</(?:html|body)\b", re.IGNORECASE)


def too_large() -> ScraperError:
    return ScraperError(
        "too_large",
        f"The page is over the limit of {MAX_PAGE_BYTES // 1_000_000} MB or {MAX_TAGS} tags, or "
        "nested without end: show fewer posts a page, or have the oversized post shortened.",
    )


def charset_of(raw: bytes, announced: str | None = None) -> str:
    """The charset that the server or else the page declares, as a browser understands it."""
    found = _DECLARED.search(raw, 0, 8192)
    for label in filter(None, (announced, found and found[1].decode())):
        try:
            b"ab".decode(label, "replace")
        except (LookupError, ValueError):
            continue
        name = codecs.lookup(label).name
        if not name.startswith(("utf-16", "utf-32")):
            return "cp1252" if name in ("iso8859-1", "ascii") else name
    return "utf-8"


def in_utf8(raw: bytes, announced: str | None) -> bytes:
    """Believe the bytes before the declaration, which saving a page often makes false."""
    charset = next((name for mark, name in _BOMS if raw.startswith(mark)), None)
    if charset is None:
        try:
            raw.decode()
        except UnicodeDecodeError:
            charset = charset_of(raw, announced)
        else:
            return raw
    if charset == "utf-8" and not _UTF8_LETTER.search(raw):
        charset = "cp1252"
    return raw.decode(charset, "replace").encode(errors="replace")


def parse(raw: bytes, announced: str | None = None) -> Node:
    """The tree of a whole page. Half a page is refused: it would read as deleted posts."""
    if len(raw) > MAX_PAGE_BYTES or raw.count(b"<") > MAX_TAGS:
        raise too_large()
    if not raw.startswith(b"<") and _ARCHIVE.search(raw, 0, 2000):
        raw = _unpack(raw)
    data = in_utf8(raw, announced)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    if _stops_short(data):
        raise ScraperError(
            "truncated",
            "The page stops before its end: fetch or save it again, or mend the broken HTML of "
            "the last post that it shows.",
        )
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, huge_tree=True, collect_ids=False
    )
    root = cast("Node | None", etree.fromstring(data.replace(b"\0", b""), parser))
    if root is None:
        return etree.Element("html")
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise too_large()
    return root


def _stops_short(data: bytes) -> bool:
    """Whether the page lacks its end, or a comment left open hides it."""
    comment = data.rfind(b"<!--")
    if comment >= 0 and data.find(b"-->", comment) < 0:
        data = data[:comment]
    return bool(_OPENED.search(data)) and not (b"</html>" in data[-200:] or _CLOSED.search(data))


def _unpack(archive: bytes) -> bytes:
    """The page inside a browser's single-file archive (MHTML)."""
    from email import message_from_bytes

    for part in message_from_bytes(archive).walk():
        payload = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(payload, bytes):
            return payload
    return b""


@lru_cache(maxsize=512)
def _compiled(selector: str, only_first: bool) -> etree.XPath:
    path = HTMLTranslator().css_to_xpath(selector, prefix="descendant::")
    return etree.XPath(f"({path})[1]" if only_first else path, regexp=False, smart_strings=False)


def select(node: Node, selector: str, *, only_first: bool = False) -> list[Node]:
    """The descendants that match a CSS selector, in the page's order."""
    try:
        return cast("list[Node]", _compiled(selector, only_first)(node))
    except (SelectorError, etree.XPathError) as error:
        raise ScraperError(
            "bad_selector", f"{selector!r} is not a usable CSS selector ({error}): correct it."
        ) from None


def first(node: Node, *selectors: str) -> Node | None:
    """The first match of the first selector that has one."""
    for selector in selectors:
        if found := select(node, selector, only_first=True):
            return found[0]
    return None


def text_of(node: Node | None) -> str:
    """An element's text on one line."""
    if node is None:
        return ""
    return " ".join(etree.tostring(node, method="text", encoding=str, with_tail=False).split())


def hrefs(node: Node) -> list[str]:
    return [href for link in node.iter("a") if (href := link.get("href"))]


def number_of(node: Node | None, attribute: str) -> int | None:
    """The id that an attribute holds, if it holds nothing else."""
    value = "" if node is None else node.get(attribute, "")
    return int(value) if re.fullmatch(r"\d{1,12}", value) else None


def classes(node: Node) -> list[str]:
    return node.get("class", "").split()


def blank(node: Node) -> None:
    """Take an element's content out of the page, and keep the text that follows it."""
    node.clear(keep_tail=True)
    node.tag = "span"
