"""A post's HTML back into the BBCode that its author typed, as nearly as the HTML tells."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from scraper.document import Node, classes, first, text_of

MAX_NESTING = 100

# Stands for a line break that is needed only where the text has none. No page can hold it.
_EDGE = "\0"
_EDGES = re.compile(r"(?<! ) *\0[\0 ]*")
_SOURCE_BREAK = re.compile(r"(?<![ \t])[ \t]*\n[ \t\n]*")

_PLAIN = {
    "b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "sub": "sub", "sup": "sup",
    "center": "center", "marquee": "scroll", "tr": "tr", "td": "td", "th": "th",
}  # fmt: skip
_BLOCKS = frozenset({"div", "p", "h1", "h2", "h3", "h4", "h5", "h6", "dt", "dd", "section"})
_UNSEEN = frozenset({"script", "style", "template", "noscript", "iframe", "button", "select"})
_NOT_TYPED = frozenset({
    "inline-attachment", "attachbox", "attachtitle", "attachcontent", "signature_div",
    "fa_like_div", "vote", "edited-message", "quotetitle", "codetitle",
})  # fmt: skip
_STYLES = (
    (re.compile(r"(?<![\w-])color\s*:\s*([^;\]]+)"), "color"),
    (re.compile(r"font-size\s*:\s*(\d+)"), "size"),
    (re.compile(r"font-family\s*:\s*([^;\]]+)"), "font"),
    (re.compile(r"font-weight\s*:\s*bold()"), "b"),
    (re.compile(r"font-style\s*:\s*italic()"), "i"),
    (re.compile(r"underline()"), "u"),
)
_WROTE = re.compile(
    r"(.+?)\s(?:a\sécrit|wrote|escreveu|escribió|schrieb|hat\sgeschrieben|ha\sscritto)\b"
)
_TWEMOJI = re.compile(r"/twemoji/.*?\b((?:[0-9a-f]{4,5}-?)+)\.(?:png|svg)")
# Forumactif and phpBB 2 serve a smiley's label, not the code that was typed.
_SMILEYS = {
    "Very Happy": ":D", "Smile": ":)", "Sad": ":(", "Surprised": ":o", "Confused": ":?",
    "Cool": "8)", "Mad": ":x", "Razz": ":P", "Wink": ";)", "Neutral": ":|", "Laughing": ":lol:",
    "Shocked": ":shock:", "Question": ":?:", "Exclamation": ":!:",
}  # fmt: skip


@dataclass(frozen=True)
class Dialect:
    """`keeps_newlines`: the HTML's own line ends are the author's, as on phpBB 3.2 and later."""

    keeps_newlines: bool
    strike: str


def to_bbcode(body: Node, dialect: Dialect) -> str:
    text = _Writer(dialect).inside(body)
    if _EDGE in text:
        text = _EDGES.sub(_EDGE, text).replace(f"\n{_EDGE}", "\n").replace(f"{_EDGE}\n", "\n")
    return text.replace(_EDGE, "\n").strip(" \t\n")


def _tagged(name: str, text: str, argument: str = "") -> str:
    return f"[{name}={argument}]{text}[/{name}]" if argument else f"[{name}]{text}[/{name}]"


def _quoted(text: str, heading: Node | None) -> str:
    words = text_of(heading)[:300]
    author = found[1] if (found := _WROTE.match(words)) else ""
    # A bracket in the name would end the tag early and let the quoted text out.
    author = author.translate(str.maketrans('[]"', "()'"))
    return _tagged("quote", text, f'"{author}"' if " " in author else author)


def _code(node: Node) -> str:
    parts = node.xpath("descendant::text() | descendant::br")
    text = "".join(part if isinstance(part, str) else _EDGE for part in parts)
    return _tagged("code", text.replace(f"{_EDGE}\n", "\n").replace(_EDGE, "\n"))


def _image(node: Node) -> str:
    label, source = node.get("alt", ""), node.get("src", "")
    if {"smilies", "emoji"}.intersection(classes(node)):
        return label
    if found := _TWEMOJI.search(source[:300]):
        points = [int(point, 16) for point in re.findall("[0-9a-f]{4,5}", found[1])]
        return "".join(chr(point) for point in points if point > 32 and point >> 11 != 0x1B)
    if node.get("longdesc") is not None or "/smilies/" in source or "/smiles/" in source:
        return _SMILEYS.get(label) or (f":{label}:" if label[:1].isalpha() else label)
    return _tagged("img", source) if source and not source.startswith("data:") else ""


class _Writer:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._depth = 0

    def inside(self, node: Node, without: Node | None = None) -> str:
        parts = [self._text(node.text)]
        for child in node:
            tail = child.tail
            if child.tag == "br":
                if not self._dialect.keeps_newlines:
                    parts[-1] = parts[-1].rstrip(" ")
                parts.append("\n")
                if tail and tail[0] == "\n":
                    tail = tail[1:] if self._dialect.keeps_newlines else tail.lstrip(" \t\n")
            elif child is not without:
                parts.append(self._element(child))
            parts.append(self._text(tail))
        return "".join(parts)

    def _text(self, text: str | None) -> str:
        if not text or self._dialect.keeps_newlines or "\n" not in text:
            return text or ""
        return _SOURCE_BREAK.sub(" ", text)

    def _element(self, node: Node) -> str:
        if not isinstance(node.tag, str) or node.tag in _UNSEEN:
            return ""
        if not _NOT_TYPED.isdisjoint(classes(node)):
            return ""
        if self._depth >= MAX_NESTING:
            # Whose words these are is lost with the structure, so they must declare nothing.
            return _tagged("quote", text_of(node))
        self._depth += 1
        text = _BY_TAG.get(node.tag, _Writer._styled)(self, node)
        self._depth -= 1
        return text

    def _styled(self, node: Node) -> str:
        text, tag = self.inside(node), str(node.tag)
        if tag in _PLAIN:
            text = _tagged(_PLAIN[tag], text)
        style = node.get("style", "")
        if tag in ("s", "strike", "del") or "line-through" in style:
            text = _tagged(self._dialect.strike, text)
        if style and tag == "span":
            for pattern, name in _STYLES:
                if found := pattern.search(style):
                    text = _tagged(name, text, found[1].strip())
        if tag == "font":
            for attribute, name in (("color", "color"), ("face", "font")):
                if value := node.get(attribute):
                    text = _tagged(name, text, value)
        return f"{_EDGE}{text}{_EDGE}" if tag in _BLOCKS else text

    def _division(self, node: Node) -> str:
        names = classes(node)
        if "codebox" in names or "codecontent" in names:
            code = first(node, "code")
            return _code(node if code is None else code)
        if "quotecontent" in names:
            return _quoted(self.inside(node), node.getprevious())
        if (side := node.get("align", "")) in ("left", "center", "right", "justify"):
            return _tagged(side, self.inside(node))
        return self._styled(node)

    def _quote(self, node: Node) -> str:
        if len(node) == 1 and node[0].tag == "div" and not (node[0].tail or "").strip():
            node = node if (node.text or "").strip() else node[0]
        heading = node.find("cite")
        return _quoted(self.inside(node, without=heading), heading)

    def _box(self, node: Node) -> str:
        """`dl` holds code, a spoiler, hidden text, a die or, on the phpBB2 skin, a quote."""
        names, heading, content = classes(node), node.find("dt"), node.find("dd")
        if content is None:
            return self._styled(node)
        if "spoiler" in names or any("spoiler" in part.get("class", "") for part in node):
            title = text_of(heading).rstrip(": ").translate(str.maketrans("[]", "()"))
            text = self.inside(node, without=heading).strip(f"{_EDGE} ")
            return _tagged("spoiler", text, "" if title.lower() == "spoiler" else title)
        if "hidecode" in names:
            return _tagged("hide", self.inside(content).strip(f"{_EDGE} "))
        if _WROTE.match(text_of(heading)[:300]):
            return _quoted(self.inside(content), heading)
        if content.find("code") is not None or "code" in classes(content):
            return _code(content)
        if "codebox" in names or text_of(heading).startswith(("Citation", "Quote")):
            return _quoted(self.inside(content), None)
        return self._styled(node)

    def _table(self, node: Node) -> str:
        rows = node.findall("tr") or node.findall("tbody/tr")
        cell = rows[1].find("td") if len(rows) == 2 else None
        if cell is not None and "quote" in classes(cell):
            return _quoted(self.inside(cell), rows[0])
        if cell is not None and "code" in classes(cell):
            return _code(cell)
        return _tagged("table", self.inside(node))

    def _list(self, node: Node) -> str:
        style = node.get("style", "")
        kind = "a" if "alpha" in style else node.get("type", "1")
        return _tagged("list", self.inside(node), kind if node.tag == "ol" else "")

    def _link(self, node: Node) -> str:
        text, target = self.inside(node), node.get("href", "")
        if "mentiontag" in classes(node) or not target or target == "#":
            return text
        head, cut, tail = text.partition(" ... ")
        if cut and head in target and target.endswith(tail):
            return target
        if target in (text, f"http://{text}", f"mailto:{text}"):
            return text
        # The session id differs from one visit to the next, and would read as an edit.
        target = re.sub(r"[?&]sid=[0-9a-f]{32}", "", target)
        return _tagged("url", text, target.replace("[", "%5B").replace("]", "%5D"))


_BY_TAG: dict[str, Callable[[_Writer, Node], str]] = {
    "a": _Writer._link,
    "blockquote": _Writer._quote,
    "div": _Writer._division,
    "dl": _Writer._box,
    "table": _Writer._table,
    "ul": _Writer._list,
    "ol": _Writer._list,
    "li": lambda writer, node: f"[*]{writer.inside(node)}",
    "hr": lambda writer, node: "[hr]",
    "img": lambda writer, node: _image(node),
    "code": lambda writer, node: _code(node),
    "pre": lambda writer, node: _code(node),
}
