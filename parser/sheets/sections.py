"""Figures by location: « corps et bras : 1 », « 1 partout », « 0/1/1/0 »."""

from itertools import groupby

import regex

from parser.sheets.description import Description
from parser.sheets.figures import note_value
from parser.sheets.findings import Notes
from parser.sheets.french import any_of, said
from parser.sheets.tokens import DASHES, Lexer, Line, Token, tidy
from parser.words import fold

_ROLL_RANGE = regex.compile(r"\(?(?<![\d-])\d\d ?[-–] ?\d{2,3}(?![\d-])\)?")
_BREAKDOWN = regex.compile(r"(?<=\d ?)\([^()]{0,40}\d[^()]{0,40}\)")
_PIECES = regex.compile(r"[;+,]")
_JOINERS = frozenset(",/&")


def read_section(notes: Notes, lexer: Lexer, section: str, text: str) -> None:
    """Read one line of a section. What fits no shape is left alone, never shared out by guess."""
    plain = _unbracketed(_BREAKDOWN.sub(" ", _ROLL_RANGE.sub(" ", text)))
    keys, words = notes.description.members[section], tidy(text)

    def read(piece: str) -> bool:
        line = lexer.line(piece, section)
        if any(token.figure_key in keys for token in line.tokens):
            return _read_groups(notes, keys, line, words)
        return _read_unlabelled(notes, keys, line, words)

    if read(plain) or not regex.search(r"\d", plain):
        return
    unread = [piece for piece in _PIECES.split(plain) if not read(piece)]
    if unread:
        report_unreadable(notes, section, text)


def spell_out(description: Description, raw: str) -> str:
    """« T 0 / B 1 / C 1 / J 0 » with its locations in full: alone, that B would be wounds."""
    for keys in description.members.values():
        labels = [description.fields[key].labels[0] for key in keys]
        figures = (rf"{regex.escape(label[0])} ?[:=]? ?(\d+)" for label in labels)
        found = regex.search(r"(?<!\w)" + r"[\s,;/-]{1,5}".join(figures), raw)
        if found and len(keys) > 2:
            spelt = ", ".join(map(" ".join, zip(labels, found.groups(), strict=True)))
            raw = raw[: found.start()] + spelt + raw[found.end() :]
    return raw


def read_pieces(notes: Notes, lexer: Lexer, name: str) -> None:
    """Once the sheet is read: the armour that it lists piece by piece, or names as a suit."""
    section, keys = notes.description.sections[name], notes.description.members[name]
    hinted = any_of([*section.labels, *section.hints])
    worn = notes.worn.get(name, [])
    carried = [item for item in notes.carried if hinted.search(fold(item))]
    if not notes.findings.keys() & keys:
        for item in carried:
            if any(token.figure_key in keys for token in lexer.line(_unbracketed(item)).tokens):
                read_section(notes, lexer, name, item)
    given = notes.findings.keys() & keys
    if len(given) == len(keys) or any(problem.key == name for problem in notes.problems):
        return
    if given:
        pieces = [item for item in worn if any_of(section.hints).search(fold(item))] + carried
        _report_bare_piece(notes, name, pieces)
    elif section.named:
        _note_suit(notes, section.named, worn + carried)


def _unbracketed(text: str) -> str:
    return text.replace("(", " ").replace(")", " ")


def _without_article(item: str) -> str:
    return said("articles").sub("", fold(item)).strip()


def _report_bare_piece(notes: Notes, section: str, pieces: list[str]) -> None:
    """A helmet without a figure, beside a jacket that has its own, must not count for nothing."""
    figured = fold(" ".join(piece for piece in pieces if regex.search(r"\d", piece)))
    bare = [p for p in pieces if not regex.search(r"\d", p) and _without_article(p) not in figured]
    if bare and (figured or ":" in bare[0]):
        report_unreadable(notes, section, bare[0])


def _note_suit(notes: Notes, key: str, items: list[str]) -> None:
    """Armour without figures is the suit that it names, if it names one and nothing more."""
    suits = {_suit(notes.description.fields[key].choices, item) for item in items}
    if len(suits) == 1 and None not in suits:
        notes.find(key, suits.pop(), items[0])


def _suit(choices: dict[str, list[str]], item: str) -> str | None:
    """The whole item must be its name: « jambières de cuir » are not « cuir »."""
    bare = _without_article(item)
    return next((n for n, words in choices.items() if any_of([n, *words]).fullmatch(bare)), None)


def report_unreadable(notes: Notes, section: str, text: str) -> None:
    description = notes.description
    labels = (description.fields[key].labels[0] for key in description.members[section])
    notes.report(
        "unreadable",
        section,
        label=description.sections[section].labels[0],
        words=tidy(text),
        example=", ".join(f"{label} 1" for label in labels),
    )


def _read_unlabelled(notes: Notes, keys: list[str], line: Line, words: str) -> bool:
    numbers = [token for token in line.tokens if token.kind == "number"]
    is_bare = not any(token.kind == "word" for token in line.tokens)
    is_alone = is_bare and len(regex.findall(r"\d+", words)) == 1
    if is_bare and len(numbers) == len(keys):
        for key, number in zip(keys, numbers, strict=True):
            notes.find(key, number.value, words)
    elif len(numbers) == 1 and (is_alone or said("everywhere").search(fold(line.raw))):
        for key in keys:
            notes.find(key, numbers[0].value, words, "base")
    elif said("nothing").match(fold(words)):
        for key in keys:
            note_value(notes, key, line.solid[:1], words, "plain")
    else:
        return not numbers
    return True


def _read_groups(notes: Notes, keys: list[str], line: Line, words: str) -> bool:
    groups = _groups(keys, line.tokens)
    if not groups or len(groups) % 2:
        return False
    if not groups[0][0].label:  # « 1 au corps, 2 à la tête »
        couples = list(zip(groups[1::2], groups[::2], strict=True))
    else:
        couples = list(zip(groups[::2], groups[1::2], strict=True))
    if any(
        not labels[0].label or len(values) not in (1, len(labels)) for labels, values in couples
    ):
        return False
    for labels, values in couples:
        for at, label in enumerate(labels):
            value = values[at if len(values) > 1 else 0]
            note_value(notes, label.figure_key or "", [value], words, "plain")
    return True


def _groups(keys: list[str], tokens: list[Token]) -> list[list[Token]]:
    """Runs of locations and runs of values. Locations with other words between them stay apart."""
    kept: list[tuple[int, Token]] = []
    group = 0
    apart = False
    for at, token in enumerate(tokens):
        is_location = token.figure_key in keys
        if is_location or _is_value(tokens, at):
            after_location = bool(kept) and kept[-1][1].label is not None
            group += is_location != after_location or (is_location and apart)
            kept.append((group, token))
            apart = False
        elif token.text not in _JOINERS and not said("and", "or").fullmatch(token.text):
            apart = True
    return [[token for _, token in run] for _, run in groupby(kept, key=lambda item: item[0])]


def _is_value(tokens: list[Token], at: int) -> bool:
    token = tokens[at]
    if token.text in DASHES:
        return (
            at > 0
            and tokens[at - 1].text in ":\t"
            and not any(after.kind in ("number", "word") for after in tokens[at + 1 : at + 2])
        )
    return token.kind == "number" or bool(said("nothing").fullmatch(token.text))
