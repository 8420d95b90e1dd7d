"""Figures that look like the character's and are not: a purse, a companion's profile."""

import regex

from parser.sheets.figures import pairs_in
from parser.sheets.findings import Notes
from parser.sheets.french import said
from parser.sheets.labels import text_labels
from parser.sheets.tables import Table
from parser.sheets.tokens import Lexer, Line, is_heading, tidy
from parser.words import fold


def _amount(kind: str) -> str:
    coin = said(kind).pattern
    return rf"(?:(?<!\d)\d{{1,6}} ?{coin}|{coin} ?[:=]? ?\d{{1,6}}(?![/\d]))"


_BEFORE_SILVER = (
    rf"{_amount('gold')}(?:[ \t,;/-]{{1,6}}| et )",
    rf"^[ •-]{{0,4}}{_amount('gold')}\n[ •-]{{0,4}}",
    rf"{said('money').pattern} ?:?\s{{0,3}}",
)
_SILVER = regex.compile(rf"(?:{'|'.join(_BEFORE_SILVER)})({_amount('silver')})", regex.MULTILINE)


def without_money(lines: list[str]) -> list[str]:
    """After gold coins or « Bourse », « 5 PA » is silver and not armour."""
    text = "\n".join(lines)
    letters = list(text)
    for silver in _SILVER.finditer(fold(text)):
        letters[silver.start(1) : silver.end(1)] = " " * len(silver[1])
    return "".join(letters).split("\n")


def without_companions(notes: Notes, lexer: Lexer, raws: list[str]) -> list[str]:
    """Leave out the profile that follows « Monture » or « Familier », after the character's own."""
    if not said("companions").search(fold("\n".join(raws))):
        return raws
    lines = [lexer.line(raw) for raw in raws]
    required = {key for key, field in notes.description.fields.items() if field.required}
    kept: list[str] = []
    seen: set[str] = set()
    at = 0
    while at < len(lines):
        block = lines[at : _companion_end(lines, at) if seen else at + 1]
        keys = {key for line in block for key in _keys(line)}
        if seen and _is_companion(block[0]) and keys & (seen | required):
            # Nothing tells a dog's « Armes » from its master's, typed just below.
            unsure = [line for line in block[1:] if _is_gear(line) or not keys & seen]
            if words := tidy(" ".join(line.raw for line in unsure)):
                notes.report("whose", words=words, companion=tidy(raws[at])[:60])
            kept.append("")
        else:
            kept += (line.raw for line in block)
            seen |= keys
        at += len(block)
    return kept


def _is_companion(line: Line) -> bool:
    folded = fold(line.raw)
    is_named = bool(line.solid and said("companions").match(folded, line.solid[0].start))
    return is_named and not said("nothing").search(folded)


def _companion_end(lines: list[Line], start: int) -> int:
    """Where a companion announced at `start` ends: with the last paragraph of its figures."""
    end, has_begun = start + 1, bool(_keys(lines[start]))
    for at in range(end, len(lines)) if _is_companion(lines[start]) else ():
        line = lines[at]
        if not line.tokens or is_heading(line.raw):
            continue
        is_apart = not has_begun or not all(between.tokens for between in lines[end:at])
        if is_apart and not _keys(line):
            break
        end, has_begun = at + 1, True
    return end


def _keys(line: Line) -> set[str]:
    """The figures that a line gives or heads, but for locations."""
    table = Table.under(line)
    keys = set(filter(None, table.keys)) if table else {pair.key for pair in pairs_in(line)}
    return set() if _is_gear(line) else keys


def _is_gear(line: Line) -> bool:
    return bool(text_labels(line)) or any(t.label and t.label.section for t in line.tokens)
