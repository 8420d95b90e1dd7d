"""Whether a label announces a value, or is only a word of a sentence or of a list."""

from dataclasses import replace

from parser.sheets.figures import Pair
from parser.sheets.french import said
from parser.sheets.tokens import DASHES, Label, Line, Token
from parser.words import fold


def text_labels(line: Line) -> list[int]:
    """Where the labels of words, lists and sections stand, leaving out their use in prose."""
    tokens = line.tokens
    return [
        at
        for at, token in enumerate(tokens)
        if token.label and not token.figure_key and _announces(line, at, token)
    ]


def _announces(line: Line, at: int, token: Token) -> bool:
    before = line.tokens[at - 1] if at else None
    after = next((t for t in line.tokens[at + 1 : at + 3] if t.kind != "aside"), None)
    opens = before is None or before.kind == "mark"
    if after and after.text in ":=":
        return opens or line.raw[token.start].isupper()
    is_first = all(earlier.kind == "mark" for earlier in line.tokens[: min(at, 20)])
    if after is None or after.text in DASHES or after.text in "~•#":
        return is_first
    is_capitalised = line.raw[token.start].isupper() and line.raw[after.start].isupper()
    if is_first and is_capitalised and after.kind == "word" and ":" not in line.raw:
        return True  # « Nom Anton », whose label was only set in bold.
    is_section = token.label is not None and token.label.kind == "section"
    return opens and (
        after.text == "\t" or (is_section and bool(after.figure_key or after.is_value))
    )


def with_lists(line: Line) -> Line:
    """« Magie » is a figure before a number or « aucune », and a list before words or alone."""
    tokens = list(line.tokens)
    for at, token in enumerate(tokens):
        if token.label and token.label.listing and _opens_list(line, at):
            label = Label(token.label.listing, "text", also=token.label.also)
            tokens[at] = replace(token, label=label)
    return Line(line.raw, tokens)


def _opens_list(line: Line, at: int) -> bool:
    rest = line.tokens[at + 1 :]
    value = next((token for token in rest if token.kind != "mark"), None)
    if value is None:
        is_dash = any(token.text in DASHES for token in rest) and rest[0].text in ":=\t"
        return len(line.solid) == 1 and not is_dash
    is_answer = said("nothing", "answers").match(fold(line.raw), value.start)
    return rest[0].text == ":" and value.kind == "word" and not is_answer


def is_update(line: Line) -> bool:
    """« EDIT : +5 en CC » changes a figure, in words that give no pair."""
    solid = line.solid
    has_key = any(token.figure_key and line.raw[token.start].isupper() for token in solid)
    has_figure = has_key and any(token.is_value for token in solid)
    return has_figure and said("updates").match(fold(line.raw), solid[0].start) is not None


def is_item(pair: Pair, line: Line) -> bool:
    """Whether it is a percentage that stands between two commas, or a list's end and a comma."""
    around = [*line.tokens[: pair.start][-1:], *line.tokens[pair.end :][:1]]
    return pair.is_percent and all(token.text in (",", ";") for token in around)
