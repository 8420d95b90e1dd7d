"""Weigh what was found into a sheet, and name what is missing or does not add up."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import regex

from parser.sheets.description import Description, Field
from parser.sheets.findings import Finding, Notes, Problem
from parser.sheets.french import any_of, said
from parser.sheets.layout import has_picture, lines_of
from parser.sheets.scan import Scan
from parser.sheets.sections import read_pieces, report_unreadable, spell_out
from parser.sheets.strays import without_companions, without_money
from parser.sheets.tokens import FIRST_NAME, NAME, Lexer, tidy
from parser.words import fold

_PRECEDENCE = ("current", "plain", "base", "fallback")


@dataclass(frozen=True)
class Understood:
    """A value and the words it came from. A list has one for each of its items."""

    key: str
    value: Any
    words: str


@dataclass(frozen=True)
class SheetReading:
    """`values` is shaped like a fight file's [[fighter]] table, name included when there is one."""

    name: str | None
    values: dict[str, Any]
    understood: list[Understood]
    problems: list[Problem]


def read_sheet(text: str, description: Mapping[str, Any]) -> SheetReading:
    """Read plain text, BBCode or HTML. Only a faulty description raises: `DescriptionError`."""
    notes = Notes(Description.load(description))
    fields = notes.description.fields
    lexer = Lexer(notes.description)
    lines = [spell_out(notes.description, raw) for raw in lines_of(text, lexer.is_heading)]
    lines = without_companions(notes, lexer, without_money(lines))
    Scan(notes, lexer).read(lines)
    for section in notes.description.sections:
        read_pieces(notes, lexer, section)
    if not notes.problems and not notes.findings.keys() & fields.keys():
        example = f"{next(iter(fields.values())).labels[0]}\u00a0: …"
        notes.report("picture" if has_picture(text) else "empty", example=example)
        return SheetReading(None, {}, [], notes.problems)
    settled = {key: found for key in fields if (found := _settle(notes, key))}
    _check_figures(notes, settled)
    _check_advances(notes, settled)
    _check_sections(notes, lines)
    _check_hints(notes, lines)
    _check_required(notes, settled, has_picture(text))
    name = _name(notes)
    understood = [*name, *(item for found in settled.values() for item in found)]
    understood = [item for item in understood if item.value is not None]
    values = {item.key: item.value for item in name} | _nested(fields, settled)
    return SheetReading(values.get("name"), values, understood, notes.problems)


def _best(findings: list[Finding]) -> list[Finding]:
    ranked = ([found for found in findings if found.role == role] for role in _PRECEDENCE)
    return next(filter(None, ranked), [])


def _settle(notes: Notes, key: str) -> list[Understood]:
    field, findings = notes.description.fields[key], notes.findings.get(key, [])
    if field.kind == "list":
        return [Understood(key, found.value, found.words) for found in _items(field, findings)]
    best = _best(findings)
    values = list(dict.fromkeys(found.value for found in best))
    if len(values) > 1:
        words = dict.fromkeys(found.words for found in best)
        notes.report("contradictory", key, values=" / ".join(list(words)[:6]))
    elif values and field.kind == "number" and not field.allows(values[0]):
        notes.report("out_of_range", key, value=values[0], low=field.range[0], high=field.range[1])
    elif values:
        return [Understood(key, values[0], best[0].words)]
    return []


def _items(field: Field, findings: list[Finding]) -> list[Finding]:
    """The field's own list first, since the first weapon is the one in hand.

    What a wider list repeats of it is the same thing, and not a second one.
    """

    def name(found: Finding) -> Any:
        return found.value[field.entry.name] if field.entry and found.value else found.value

    items = [found for found in findings if found.role == "plain"]
    listed = Counter(map(name, items))
    for found in findings:
        if found.role != "plain":
            listed[name(found)] -= 1
            items += [found] if listed[name(found)] < 0 else []
    if not field.once:
        return items
    firsts: dict[Any, Finding] = {}
    for found in items:
        firsts.setdefault(name(found), found)
    return list(firsts.values())


def _check_figures(notes: Notes, settled: dict[str, list[Understood]]) -> None:
    fields = notes.description.fields
    figures = {key: found[0].value for key, found in settled.items()}
    for key, value in figures.items():
        derived, current = fields[key].derived, fields[key].current
        if derived and all(source in figures for source in derived.of):
            expected = derived.result([figures[source] for source in derived.of])
            if expected != value:
                sources = " + ".join(f"{fields[of].labels[0]} {figures[of]}" for of in derived.of)
                notes.report("mismatch", key, value=value, expected=expected, sources=sources)
        if current in figures and current in settled and figures[current] > value:
            notes.report("above_maximum", current, value=figures[current], maximum=value)
            del settled[current]


def _check_advances(notes: Notes, settled: dict[str, list[Understood]]) -> None:
    """A career's plan does not say which advances were bought, so they are never added up."""
    doubtful = [
        notes.description.fields[key].labels[0]
        for key in settled
        if any(found.role == "advance" and found.value for found in notes.findings[key])
        and not any(found.role == "current" for found in notes.findings[key])
    ]
    if doubtful:
        notes.report("no_current", label=", ".join(doubtful))


def _check_sections(notes: Notes, lines: list[str]) -> None:
    """Armour that is mentioned without figures must not pass for no armour."""
    for name, section in notes.description.sections.items():
        reported = any(problem.key == name for problem in notes.problems)
        if reported or notes.findings.keys() & {*notes.description.members[name], section.named}:
            continue
        if mention := _last_mention([*section.labels, *section.hints], lines):
            report_unreadable(notes, name, mention)


def _check_hints(notes: Notes, lines: list[str]) -> None:
    """The same, for a game whose armour is a single figure."""
    known = notes.findings.keys() | {problem.key for problem in notes.problems}
    for key, field in notes.description.fields.items():
        if field.hints and key not in known and (mention := _last_mention(field.hints, lines)):
            notes.report("unreadable", key, words=tidy(mention), example=f"{field.labels[0]} 1")


def _last_mention(phrases: list[str], lines: list[str]) -> str | None:
    hinted = any_of(phrases)
    denied = regex.compile(f"{said('nothing').pattern} ?{hinted.pattern}")
    mentions = (line for line in reversed(lines) if hinted.search(denied.sub("", fold(line))))
    return next(mentions, None)


def _check_required(notes: Notes, settled: dict[str, list[Understood]], picture: bool) -> None:
    fields = notes.description.fields
    explained = {problem.key for problem in notes.problems}
    if picture and not any(fields[key].is_figure for key in settled):
        notes.report("picture")
    for key, field in fields.items():
        if field.required and key not in settled and key not in explained:
            notes.report("missing", key)


def _name(notes: Notes) -> list[Understood]:
    """The first name given, since a mount's or a spell's may follow."""
    first, names = notes.findings.get(FIRST_NAME, [])[:1], _best(notes.findings.get(NAME, []))[:1]
    if first and names and fold(first[0].value) in fold(names[0].value):
        first = []
    parts = first + [name for name in names if not (first and name.role == "fallback")]
    name, words = " ".join(p.value for p in parts), " ".join(p.words for p in parts)
    return [Understood("name", name, words)] if parts else []


def _nested(fields: dict[str, Field], settled: dict[str, list[Understood]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, found in settled.items():
        if not fields[key].keep:
            continue
        *path, last = key.split(".")
        table = values
        for step in path:
            table = table.setdefault(step, {})
        items = [item.value for item in found if item.value is not None]
        table[last] = items if fields[key].kind == "list" else items[0]
    return values
