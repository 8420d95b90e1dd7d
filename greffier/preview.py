"""BBCode to safe HTML, with the tags and the structure of one forum engine.

Whatever is not one of that engine's tags stays text, so a preview shows what players will see.
"""

import re
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files
from tomllib import loads
from typing import Any

from markupsafe import Markup

__all__ = ["SMILIES", "to_html"]

# Typed code: (name, face).
SMILIES = {
    ":)": ("Smile", "🙂"),
    ":-)": ("Smile", "🙂"),
    ";)": ("Wink", "😉"),
    ":(": ("Sad", "🙁"),
    ":D": ("Grin", "😀"),
    ":P": ("Razz", "😛"),
    ":o": ("Surprised", "😮"),
    ":x": ("Mad", "😠"),
    ":?": ("Confused", "😕"),
    "8-)": ("Cool", "😎"),
    ":lol:": ("Laughing", "😆"),
}

_ADDRESS = r"https?://[^\s\[\]<>\"]{1,2000}"
_TAG = re.compile(
    r"\[(/?)([a-z]{1,8}|\*)(?:([= ])((?:\"[^\"\n]{0,100}\")?[^\[\]\n]{0,500}))?\]", re.IGNORECASE
)
_CODE_END = re.compile(r"\[/code\]", re.IGNORECASE)
_ENCLOSED_ADDRESS = re.compile(rf"({_ADDRESS})\[/(url|img)\]", re.IGNORECASE)
_SMILEY = "|".join(map(re.escape, SMILIES))
_AUTOMATIC = re.compile(rf"(?P<link>{_ADDRESS}(?<![.,;:!?)]))|(?<!\S)(?P<smiley>{_SMILEY})(?!\w)")
_QUOTED_NAME = re.compile(r'"([^"]*)"|(.*?)(?: \w+=|$)')
_BLOCKS = {"quote", "list", "*", "table", "tr", "td", "th", "spoiler", "hide"}
_PARENTS = {"*": "list", "tr": "table", "td": "tr", "th": "tr"}
_MAX_NESTING = 40
_PHPBB_QUOTE_DEPTH = 3


def to_html(
    bbcode: str,
    engine: str,
    *,
    inline_styles: bool = False,
    smilies: str | None = None,
    bare_links: bool = True,
) -> Markup:
    """Render a post for "phpbb" or "forumactif", in time linear in its length.

    By default the result has no `style` attribute, which a strict content security policy would
    drop; `inline_styles` gives the engine's own. `smilies` is the address of a folder holding
    one `NAME.svg` for each of `SMILIES`; without it they stay as typed.
    """
    dialects = _dialects()
    if engine not in dialects:
        raise ValueError(f"Unknown engine {engine!r}: choose {' or '.join(dialects)}.")
    renderer = _Renderer(engine, dialects[engine], inline_styles, smilies, bare_links)
    return Markup(renderer.render(bbcode.replace("\r\n", "\n")))


@cache
def _dialects() -> dict[str, Any]:
    return loads(files("greffier").joinpath("preview.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class _Opened:
    name: str
    position: int  # of its text in the output, which becomes `before` once the tag closes
    before: str
    after: str


class _Renderer:
    def __init__(
        self, engine: str, dialect: dict[str, Any], styled: bool, smilies: str | None, links: bool
    ) -> None:
        self.phpbb = engine == "phpbb"
        self.dialect = dialect
        self.styled = styled
        self.smilies = smilies
        self.links = links
        self.out: list[str] = []
        self.stack: list[_Opened] = []
        self.code_can_close = True

    def render(self, source: str) -> str:
        position = 0
        while tag := _TAG.search(source, position):
            self.text(source[position : tag.start()])
            end = self.tag(source, tag)
            if end is None:
                # Only the bracket: a real tag can hide in a false one's quoted argument.
                self.out.append("[")
                end = tag.start() + 1
            elif self.phpbb and tag[2].lower() in _BLOCKS and source.startswith("\n", end):
                end += 1
            position = end
        self.text(source[position:])
        if self.phpbb:  # Forumactif leaves an unclosed tag as text.
            self.close_down_to(0)
        return "".join(self.out)

    def tag(self, source: str, tag: re.Match[str]) -> int | None:
        """Write a tag and say where reading resumes, or None if it is only text."""
        name, argument = tag[2].lower(), tag[4]
        if tag[1]:
            return tag.end() if argument is None and self.close(name) else None
        if tag[3] == " " and name not in ("quote", "table"):
            return None
        if name == "code":
            return self.code(source, tag.end())
        if name in ("url", "img") and argument is None:
            return self.enclosed_address(name, source, tag.end())
        if name == "hr" and "rule" in self.dialect:
            self.out.append(self.dialect["rule"])
            return tag.end()
        return tag.end() if self.open(name, argument, tag[0]) else None

    def code(self, source: str, start: int) -> int | None:
        closing = _CODE_END.search(source, start) if self.code_can_close else None
        if closing is None and not self.phpbb:
            self.code_can_close = False
            return None
        end, resume = closing.span() if closing else (len(source), len(source))
        code = escape(source[start:end].strip("\n")).replace("\n", self.dialect["code_newline"])
        self.out.append(self.dialect["code"].format(code))
        return resume

    def enclosed_address(self, name: str, source: str, start: int) -> int | None:
        found = _ENCLOSED_ADDRESS.match(source, start)
        if not found or found[2].lower() != name:
            return None
        address = found[1]
        image = self.dialect["image"].format(escape(address))
        self.out.append(image if name == "img" else self.link(address))
        return found.end()

    def open(self, name: str, argument: str | None, typed: str) -> bool:
        markup = self.markup(name, argument)
        if markup is None or len(self.stack) >= _MAX_NESTING:
            return False
        if name in _PARENTS:
            parent = self.innermost(_PARENTS[name])
            if parent is None:
                return False
            self.close_down_to(parent + 1)
        self.stack.append(_Opened(name, len(self.out), *markup))
        self.out.append(escape(typed))
        return True

    def markup(self, name: str, argument: str | None) -> tuple[str, str] | None:
        rule = self.dialect["tags"].get(name if argument is None else f"{name}=")
        if rule is None:
            return None
        value = _argument_value(name, argument or "")
        if not re.fullmatch(rule.get("accepts", ".*"), value):
            return None
        html = rule["html"] if self.styled else rule.get("unstyled", rule["html"])
        if name == "size" and not self.styled:
            ratio = int(value) / self.dialect["normal_size"]
            element = "small" if ratio < 1 else "big" if ratio > 1 else "span"
            html = f"<{element}>…</{element}>"
        before, after = html.split("…")
        return before.format(escape(value)), after

    def innermost(self, name: str) -> int | None:
        depths = reversed(range(len(self.stack)))
        return next((depth for depth in depths if self.stack[depth].name == name), None)

    def close(self, name: str) -> bool:
        depth = self.innermost(name)
        if depth is not None:
            self.close_down_to(depth)
        return depth is not None

    def close_down_to(self, depth: int) -> None:
        while len(self.stack) > depth:
            opened = self.stack.pop()
            outer_quotes = sum(outer.name == "quote" for outer in self.stack)
            if self.phpbb and opened.name == "quote" and outer_quotes >= _PHPBB_QUOTE_DEPTH:
                del self.out[opened.position :]
            else:
                self.out[opened.position] = opened.before
                self.out.append(opened.after)

    def text(self, text: str) -> None:
        if self.stack and self.stack[-1].name in ("list", "table", "tr") and text.isspace():
            return
        position = 0
        for found in _AUTOMATIC.finditer(text):
            html = self.automatic(found)
            if html:
                self.out += [self.lines(text[position : found.start()]), html]
                position = found.end()
        self.out.append(self.lines(text[position:]))

    def automatic(self, found: re.Match[str]) -> str | None:
        if found["link"]:
            return self.link(found[0]) if self.links and self.innermost("url") is None else None
        if self.smilies is None:
            return None
        name, _ = SMILIES[found[0]]
        return str(self.dialect["smiley"]).format(
            source=escape(f"{self.smilies}/{name}.svg"),
            code=found[0],
            name=name,
            number=list(SMILIES).index(found[0]) + 1,
        )

    def link(self, address: str) -> str:
        shown = f"{address[:39]} ... {address[-10:]}" if len(address) > 55 else address
        before, after = self.dialect["tags"]["url="]["html"].split("…")
        return f"{before.format(escape(address))}{escape(shown)}{after}"

    def lines(self, text: str) -> str:
        return escape(text, quote=False).replace("\n", self.dialect["newline"])


def _argument_value(name: str, argument: str) -> str:
    if name == "quote" and (found := _QUOTED_NAME.match(argument)):
        return found[1] or found[2] or ""
    return argument.strip().strip('"')
