"""A post's layers: its tags, its out-of-character asides, its speech and its narration."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import regex
from rapidfuzz.distance import OSA

from parser.declarations import Style
from parser.markup import Region
from parser.openings import is_mechanical, names_an_action, opens_order
from parser.orders import Passage
from parser.scene import Scene
from parser.words import fold

_SMALL_SIZES = {*range(7, 12), *range(30, 91)}
_LONGEST_TAG = 2000
_LONGEST_ITEM = 60


@dataclass
class Layers:
    """`narration` and `marked` are as long as the plain text, with the other layers blanked.

    `marked` also keeps the italics, asterisks and colours that the style leaves open.
    """

    tags: list[Passage] = field(default_factory=list)
    asides: list[Passage] = field(default_factory=list)
    narration: str = ""
    marked: str = ""
    speech: str = ""


class _Sheet:
    """The text still unclaimed. Each layer found is blanked, so that none is read twice."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.letters = list(scene.plain.text)
        self.folded = list(fold(scene.plain.text))

    def find(self, shape: str) -> list[regex.Match[str]]:
        return list(self.scene.vocabulary.shapes[shape].finditer("".join(self.folded)))

    def text(self, start: int, end: int) -> str:
        return "".join(self.letters[start:end])

    def blank(self, start: int, end: int) -> None:
        if start < end:
            ends_sentence = not set(self.text(max(start, end - 4), end)).isdisjoint(".!?…")
            resumes = self.text(end, end + 3).strip()[:1].islower()
            mark = "," if resumes or not ends_sentence else "."
            self.letters[start:end] = self.folded[start:end] = [*" " * (end - start - 1), mark]

    def take(self, whole: tuple[int, int], inside: tuple[int, int], *, strict: bool) -> Passage:
        before = self.text(max(0, whole[0] - 80), whole[0])
        lead = before.rstrip().rpartition("\n")[2]
        passage = Passage(self.text(*inside), inside[0], strict, lead)
        self.blank(*whole)
        return passage


def separate(scene: Scene, style: Style) -> Layers:
    sheet = _Sheet(scene)
    layers = Layers()
    for match in sheet.find("signature")[:1]:
        sheet.blank(match.start(), len(sheet.letters))
    layers.tags = [*_blocks(sheet, "action"), *_bracket_tags(sheet), *_line_tags(sheet)]
    layers.asides = [*_blocks(sheet, "aside")]
    for match in sheet.find("pasted_reply")[:1]:
        sheet.blank(match.start(), len(sheet.letters))
    layers.asides += _boxes(sheet)
    for shape in ("numbered_line", "aside_line"):
        strict = shape == "numbered_line"
        layers.asides += [_take(sheet, match, strict) for match in sheet.find(shape)]
    for meaning, span in _styled(sheet, style):
        if meaning in ("speech", "thought"):
            sheet.blank(*span)
    layers.asides += _item_lines(sheet)
    layers.asides += _marked_lines(sheet)
    layers.asides += _order_lines(sheet)
    layers.asides += [_take(sheet, match, False) for match in sheet.find("aside")]
    with_speech = list(sheet.letters)
    _blank_speech(sheet)
    layers.speech = "".join(
        a if a != b else " " for a, b in zip(with_speech, sheet.letters, strict=True)
    )
    open_spans = []
    for meaning, span in _styled(sheet, style):
        if meaning == "aside":
            layers.asides.append(sheet.take(span, span, strict=False))
        elif meaning == "auto":
            open_spans.append(span)
    layers.marked = "".join(sheet.letters)
    for span in open_spans:
        if len(sheet.text(*span).split()) > 2:
            sheet.blank(*span)
    layers.narration = "".join(sheet.letters)
    layers.tags.sort(key=lambda passage: passage.start)
    layers.asides.sort(key=lambda passage: passage.start)
    return layers


def _take(sheet: _Sheet, match: regex.Match[str], strict: bool) -> Passage:
    return sheet.take(match.span(), match.span("inside"), strict=strict)


def _is_action(name: str) -> bool:
    is_misspelt = OSA.distance(name.removesuffix("s"), "action") <= 1
    return is_misspelt or name == "act" or "action" in name.split("_")


def _blocks(sheet: _Sheet, kind: str) -> Iterator[Passage]:
    """[action]…[/action] or [hrp]…[/hrp]. Unclosed, a block runs to the end of its line."""
    is_aside = sheet.scene.vocabulary.shapes["aside_name"].fullmatch
    fits = _is_action if kind == "action" else is_aside
    edges = sheet.find("block_edge")
    invented = {edge["name"] for edge in edges if _is_invented(sheet, edge)}
    if kind == "action":
        # « [attaque]Grunt[/attaque] » is named after its order.
        names = (name for name in invented if not (fits(name) or is_aside(name)))
        invented = {name for name in names if names_an_action(sheet.scene, name)}
    edges = [edge for edge in edges if fits(edge["name"]) or edge["name"] in invented]
    closed = False
    for edge, following in zip(edges, [*edges[1:], None], strict=False):
        if edge["closing"] or closed:
            sheet.blank(*edge.span())
            closed = False
            continue
        end = following.start() if following else len(sheet.letters)
        inside = sheet.text(edge.end(), end)
        if not (following and following["closing"]) or len(inside) > _LONGEST_TAG:
            first_line = inside.lstrip().partition("\n")[0].partition("[/")[0]
            end = edge.end() + len(inside) - len(inside.lstrip()) + len(first_line)
        # « [action]attaque[action] », with its slash forgotten, opens no second block.
        closed = following is not None and following is edges[-1] and following.start() == end
        closed = closed and not sheet.text(end, end + 40).partition("]")[2][:1].isalpha()
        # In « [action=charge]Grunt[/action] », the value opens the order; a number only ranks it.
        has_order = kind == "action" and edge["value"] and not edge["value"].strip('" ').isdecimal()
        start = edge.start("value") if has_order else edge.end()
        start = edge.start("name") if kind == "action" and edge["name"] in invented else start
        yield sheet.take((edge.start(), end), (start, end), strict=kind == "action")


def _is_invented(sheet: _Sheet, edge: regex.Match[str]) -> bool:
    """The end of a block that a player made up, such as [jeu]…[/jeu], and that tells no story."""
    is_story = sheet.scene.vocabulary.shapes["story_name"].fullmatch(edge["name"])
    return bool(edge["closing"]) and not is_story


def _bracket_tags(sheet: _Sheet) -> Iterator[Passage]:
    """« [Charge : Grunt] », « {Tir : le chef} », « #parade »."""
    for match in sheet.find("form_line"):
        # « [Sort] Sommeil [Cible] Grunt »
        form = _take(sheet, match, True)
        yield replace(form, text=form.text.replace("[", "|").replace("]", ":"))
    for shape in ("bracket", "hash"):
        for match in sheet.find(shape):
            inside = sheet.text(*match.span("inside"))
            if "?" not in inside and opens_order(sheet.scene, inside, tagged=True):
                yield _take(sheet, match, True)


def _line_tags(sheet: _Sheet) -> Iterator[Passage]:
    """« Action : … », with the lines under it that go on with the order."""
    for match in sheet.find("bare_action_line"):
        if opens_order(sheet.scene, sheet.text(*match.span("inside")), tagged=True):
            yield _take(sheet, match, True)
    taken = 0
    for match in sheet.find("action_line"):
        if match.start() < taken:
            continue
        start, taken = match.span("inside")
        is_heading = not any(map(str.isalpha, sheet.text(start, taken)))
        while line := sheet.text(taken + 1, taken + 300).partition("\n")[0]:
            is_first = not any(map(str.isalpha, sheet.text(start, taken)))
            is_item = is_heading and len(line) < _LONGEST_ITEM and line.rstrip()[-1:].isalnum()
            goes_on = is_first or is_item or opens_order(sheet.scene, line)
            if taken - start > _LONGEST_TAG or not goes_on:
                break
            taken += 1 + len(line)
        yield sheet.take((match.start(), taken), (start, taken), strict=True)


def _outermost(regions: list[Region]) -> Iterator[tuple[int, int]]:
    reached = 0
    for region in sorted(regions, key=lambda region: (region.start, -region.end)):
        if region.end > reached:
            yield max(region.start, reached), region.end
            reached = region.end


def _boxes(sheet: _Sheet) -> Iterator[Passage]:
    """Spoilers and small print."""
    boxes = [
        region
        for region in sheet.scene.plain.regions
        if region.name in ("spoiler", "hide", "small")
        or (region.name == "size" and region.value.isdecimal() and _is_small(region.value))
    ]
    for span in _outermost(boxes):
        yield sheet.take(span, span, strict=False)


def _is_small(size: str) -> bool:
    """Forumactif counts in pixels, phpBB in percent."""
    return len(size) < 3 and int(size) in _SMALL_SIZES


def _item_lines(sheet: _Sheet) -> list[Passage]:
    """« 1. Je dégaine », « II. Parade »: if one line of a list is an order, they all are."""
    items = sheet.find("item_line")
    texts = (sheet.text(*item.span("inside")) for item in items)
    if len(items) > 1 and any(is_mechanical(sheet.scene, text, is_listed=True) for text in texts):
        return [_take(sheet, item, False) for item in items]
    return []


def _marked_lines(sheet: _Sheet) -> Iterator[Passage]:
    """« ~~ je recharge ~~ », « ► Tir sur le chef »: a line set off by signs of a player's own."""
    for match in sheet.find("marked_line"):
        mark, inside = match["mark"], sheet.text(*match.span("inside"))
        is_framed = len(mark) > 1 and inside.rstrip().endswith(mark)
        # « °Et si je fuyais ?° Il hésite. » opens on a thought.
        is_line = mark not in inside.rstrip()[: -len(mark)] or mark in "/|"
        # Unicode's shapes, symbols and dingbats.
        is_bullet = "■" <= mark[0] <= "➿"
        is_line |= is_bullet
        if is_framed or (is_line and is_mechanical(sheet.scene, inside, is_listed=is_bullet)):
            yield _take(sheet, match, False)


def _order_lines(sheet: _Sheet) -> Iterator[Passage]:
    """Bare lines of mechanics, such as « Visée + tir sur le chef »."""
    for match in sheet.find("short_line"):
        line = sheet.text(*match.span("inside")).strip()
        is_spoken = line.startswith(tuple("-–—")) and line.endswith(("...", "…", "!"))
        if not is_spoken and opens_order(sheet.scene, line):
            yield _take(sheet, match, False)


def _blank_speech(sheet: _Sheet) -> None:
    for match in sheet.find("speech"):
        inside = sheet.text(*match.span())
        is_title = len(inside.split()) < 7 and not any(mark in inside for mark in ".!?…,")
        before = sheet.text(max(0, match.start() - 3), match.start()).rstrip(" \xa0")
        if not (is_title and before[-1:].isalpha()):
            sheet.blank(*match.span())
    styled = {
        region.start: region.end
        for region in sheet.scene.plain.regions
        if region.name in ("color", "b", "i")
    }
    for match in sheet.find("dialogue"):
        # The narration goes on where the speaker's colour stops, or at « dit-il ».
        starts = range(match.start(), match.start("inside") + 1)
        ends = [styled[start] for start in starts if start in styled]
        sheet.blank(match.start(), min(match.end(), max(ends, default=match.end())))


def _styled(sheet: _Sheet, style: Style) -> Iterator[tuple[str, tuple[int, int]]]:
    regions = sheet.scene.plain.regions
    for match in sheet.find("asterisks"):
        yield style.asterisks, match.span()
    for span in _outermost([region for region in regions if region.name in ("i", "em")]):
        yield style.italics, span
    for span in _outermost([region for region in regions if region.name == "color"]):
        yield style.colours, span
