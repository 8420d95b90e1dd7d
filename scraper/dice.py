"""Forumactif's own dice: the board's result post, and rolls inside a player's post."""

import re
from collections.abc import Mapping

from scraper.document import Node, select, text_of
from scraper.records import Roll

_ANNOUNCEMENT = re.compile(
    r"(?:Le membre|El miembro|The member|O membro) ['’]?(.{1,80}?)['’]? "
    r"(?:a effectué l['’]action|ha efectuado la acci|has done the following|realizou a)"
)
_THROW = re.compile(r"['’]([^\n]{1,80}?)['’]\s?:")
_FACE = re.compile(r"\[img\]([^\[]*)\[/img\]|(?<![#\w])(-?\d{1,9})\b")
_FORMATTING = re.compile(r"\[/?(?:b|i|u|color|size|font|center)(?:=[^\]]*)?\]")
_INLINE = re.compile(
    r"\d+ (?:lanc|lanz|jet|launch|roll|throw)\S* (?:d['’]une?|de uno|of one|of|de) (.+?) ?: ?$"
)
_RANDOM = re.compile(r"[^()]{1,40}\((-?\d+, ?-?\d+)\) ?:(?: ?\([+-]\d+\) ?:)? ?(-?\d{1,9})")


def announced_rolls(text: str, faces: Mapping[str, int]) -> tuple[Roll, ...]:
    """The rolls of a result post, from its BBCode. The caller has checked who wrote it."""
    plain = _FORMATTING.sub("", text).replace("\xa0", " ")
    found = _ANNOUNCEMENT.match(plain)
    if not found:
        return ()
    _, *throws = _THROW.split(plain[found.end() :].replace("[hr]", "\n").partition("\n")[2])
    return tuple(
        Roll(found[1], die, _faces(result, faces), separate=True)
        for die, result in zip(throws[::2], throws[1::2], strict=True)
    )


def _faces(result: str, known: Mapping[str, int]) -> tuple[int, ...]:
    values = [
        int(number) if number else _face_of(image, known) for image, number in _FACE.findall(result)
    ]
    faces = tuple(value for value in values if value is not None)
    return faces if len(faces) == len(values) else ()


def _face_of(source: str, known: Mapping[str, int]) -> int | None:
    """An image is listed by its whole address or by its file name."""
    return known.get(source, known.get(source.rpartition("/")[2]))


def inline_rolls(body: Node, author: str, faces: Mapping[str, int]) -> tuple[Roll, ...]:
    """The `[roll]` and `[rand]` results of a post, other than those it quotes."""
    rolls = []
    for box in select(body, "dl.codebox"):
        quoted = any(
            parent.tag == "blockquote" or parent.get("class") == "codebox"
            for parent in box.iterancestors("blockquote", "dl")
        )
        if quoted or box.find("dt") is not None or box.get("class") != "codebox":
            continue
        result = text_of(box)[:300]
        if found := _RANDOM.fullmatch(result):
            rolls.append(Roll(author, f"rand({found[1]})", (int(found[2]),), separate=False))
        elif found := _INLINE.search(_label_before(box)):
            shown = " ".join(
                f"[img]{part.get('src')}[/img]" if not isinstance(part, str) else part
                for part in box.xpath("descendant::img | descendant::text()")
            )
            die = found[1].strip("'\" ")
            rolls.append(Roll(author, die, _faces(shown, faces), separate=False))
    return tuple(rolls)


def _label_before(box: Node) -> str:
    label = next((node for node in box.itersiblings(preceding=True) if node.tag != "br"), None)
    return text_of(label)[-300:]
