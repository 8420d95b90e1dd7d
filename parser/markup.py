"""BBCode in, the author's own text out, with a way back to offsets in the post."""

from collections import defaultdict
from dataclasses import dataclass, field

import regex

from parser.declarations import Span

_TAG = regex.compile(
    r"""\[(?P<closing>/?)(?P<name>[a-z][a-z0-9]{0,11}|\*)
    (?P<value>[=:\ ](?:"[^"\n]{0,120}")?[^\[\]\n]{0,400})?\]""",
    regex.IGNORECASE | regex.VERBOSE,
)
_NOT_OWN = frozenset({"quote", "citation", "code", "s", "strike", "del", "barre", "signature"})
_MEDIA = frozenset({"img", "youtube", "dailymotion", "video", "flash", "attachment", "roll"})
_BLOCKS = frozenset(
    {"spoiler", "hide", "center", "left", "right", "justify", "align", "list", "*", "li"}
    | {"ul", "ol", "table", "tr", "hr", "br", "h1", "h2", "h3", "h4"}
)
_INLINE = frozenset(
    {"b", "i", "u", "em", "strong", "color", "size", "font", "url", "email", "sub", "sup"}
    | {"td", "th", "highlight", "glow", "shadow", "blur", "scroll", "mention", "small"}
)
_KNOWN = _NOT_OWN | _MEDIA | _BLOCKS | _INLINE
_LEFTOVER = regex.compile(r"\[/?\p{L}{1,12}(?:=[^\[\]\n]{0,120})?\]|[\[\]{}*]")
_BOX_TITLE = regex.compile(
    r"|(?:m(?:on|a|es) )?(?:action|d[eé]claration|intention)s?(?: d[eu] .{4,12})?"
    r"|hrp|hj|r[eé]sum[eé]|r[eé]cap|technique|pour le mj"
)
_EXCERPT = 300


@dataclass(frozen=True)
class Region:
    """A stretch of plain text that stood inside a BBCode tag."""

    name: str
    value: str
    start: int
    end: int


@dataclass
class Plain:
    """A post without its markup. `offsets` gives each character's place in the post."""

    text: str = ""
    offsets: list[int] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    unclosed: Span | None = None
    closing_box: Span | None = None
    has_code: bool = False

    def span(self, start: int, end: int) -> Span:
        """Where a stretch of the plain text lies in the post."""
        if start >= end:
            return (0, 0)
        return (self.offsets[start], self.offsets[end - 1] + 1)


@dataclass
class _Tag:
    name: str
    value: str
    start: int
    end: int
    closing: bool
    closed_at: int | None = None


def _paired_tags(text: str) -> list[_Tag]:
    """The forum's own tags, each opening one knowing where it is closed."""
    tags: list[_Tag] = []
    opened: defaultdict[str, list[_Tag]] = defaultdict(list)
    for match in _TAG.finditer(text):
        name = match["name"].lower()
        if name not in _KNOWN:
            continue
        value = (match["value"] or "")[1:].strip('" ').lower()
        tag = _Tag(name, value, match.start(), match.end(), bool(match["closing"]))
        if opened["code"] and not (tag.closing and name == "code"):
            continue
        tags.append(tag)
        if not tag.closing:
            opened[name].append(tag)
        elif opened[name]:
            opened[name].pop().closed_at = tag.end
    return tags


def strip(text: str, *, forgiving: bool = False) -> Plain:
    """Drop markup, quotes, code and struck text.

    An unclosed quote hides the rest of the post, unless `forgiving`.
    """
    plain = Plain()
    pieces: list[str] = []
    opened: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    position = 0

    def keep(piece: str, at: int) -> None:
        pieces.append(piece)
        plain.offsets.extend(range(at, at + len(piece)))

    for tag in _paired_tags(text):
        if tag.start < position:
            continue
        keep(text[position : tag.start], position)
        position = _resume(tag, text, plain, forgiving)
        if tag.name in _BLOCKS or tag.name in ("quote", "code"):
            keep("\n", tag.start)
        elif tag.name in ("td", "th"):
            keep(" ", tag.start)
        if not tag.closing:
            opened[tag.name].append((tag.value, len(plain.offsets)))
        elif opened[tag.name]:
            plain.regions.append(Region(tag.name, *opened[tag.name].pop(), len(plain.offsets)))
    keep(text[position:], position)
    for name in ("spoiler", "hide"):
        plain.regions += [Region(name, *rest, len(plain.offsets)) for rest in opened[name][:1]]
    plain.text = "".join(pieces)
    return plain


def _resume(tag: _Tag, text: str, plain: Plain, forgiving: bool) -> int:
    """Where the author's own text goes on after this tag."""
    if tag.closing or not (tag.name in _NOT_OWN or tag.name in _MEDIA):
        return tag.end
    if tag.closed_at is None:
        if forgiving or tag.name in _MEDIA:
            return tag.end
        plain.unclosed = (tag.start, len(text))
        return len(text)
    plain.has_code |= tag.name == "code"
    is_last = len(text) - tag.closed_at < 4 and not text[tag.closed_at :].strip()
    is_nameless = tag.name == "quote" and _BOX_TITLE.fullmatch(tag.value)
    if tag.name == "code" or (is_nameless and is_last):
        plain.closing_box = (tag.end, tag.closed_at)
    return tag.closed_at


def own_words(text: str) -> str:
    """A post as plain text, without quotes, code or struck text.

    Tags that a forum does not know, such as [action], stay as its readers see them.
    """
    return strip(text).text.strip()


def quotable(text: str) -> str:
    """Plain text fit to be quoted to a GM: one short line, without a player's own tags."""
    line = " ".join(_LEFTOVER.sub(" ", text[: 4 * _EXCERPT]).split()).strip(",;: ")
    if len(line) >= _EXCERPT:
        return line[: _EXCERPT - 1].rsplit(" ", 1)[0] + "…"
    return line + ")" * (line.count("(") > line.count(")"))


def find_blocks(text: str, name: str) -> list[str]:
    """The plain insides of the author's own [name]…[/name] blocks, closed or not."""
    edge = regex.compile(rf"\[\s?(/?)\s?{regex.escape(name)}\s?\]", regex.IGNORECASE)
    parts = edge.split(strip(text).text)
    pairs = zip(parts[1::2], parts[2::2], strict=True)
    return [inside.strip() for closing, inside in pairs if not closing]
