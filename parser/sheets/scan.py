"""One pass over a sheet's lines, remembering the heading, table or list that is open."""

from dataclasses import dataclass
from itertools import pairwise

import regex

from parser.sheets.choices import Choices, items_of
from parser.sheets.figures import Pair, note_value, pairs_in
from parser.sheets.findings import Notes
from parser.sheets.french import said
from parser.sheets.labels import is_item, is_update, text_labels, with_lists
from parser.sheets.names import name_in, note_title, undecorated
from parser.sheets.sections import read_section
from parser.sheets.tables import Row, Table, regroup, spreadsheet_pairs, unstack
from parser.sheets.tokens import (
    FIRST_NAME,
    NAME,
    Label,
    Lexer,
    Line,
    Role,
    is_heading,
    role_of,
    roles_in,
    tidy,
)
from parser.words import fold

_BULLET = regex.compile(r"\s*[-–—*•·>→]\s*\w")
_QUALIFIER_WORDS = 4
_ITEM_WORDS = 12


@dataclass
class _Open:
    """A label whose value may go on over the next lines."""

    label: Label
    filled: bool
    bulleted: bool = False
    started: bool = False


class Scan:
    def __init__(self, notes: Notes, lexer: Lexer) -> None:
        self.notes = notes
        self.lexer = lexer
        self.choices = {
            key: Choices(key, field, self.lexer)
            for key, field in notes.description.fields.items()
            if not field.is_figure
        }
        self.table: Table | None = None
        self.open: _Open | None = None
        self.section: str | None = None
        self.role: Role | None = None
        self.columns: list[Role] = []
        self.expects_title = True

    def read(self, raws: list[str]) -> None:
        raws = [part for raw in regroup(self.lexer, raws) for part in unstack(self.lexer, raw)]
        at = 0
        while at < len(raws):
            couple = [self.lexer.line(raw, self.section) for raw in raws[at : at + 2]]
            unfolded = spreadsheet_pairs(*couple) if len(couple) == 2 else None
            for line in map(self.lexer.line, unfolded) if unfolded else couple[:1]:
                self._read_line(line)
            at += 2 if unfolded else 1
        self._close_table()

    def _read_line(self, line: Line) -> None:
        if not line.tokens:
            if self.open and self.open.started:
                self.open.filled = True
            return
        if self._read_heading(line) or self._read_row(line):
            return
        self._close_table()
        line = self._unqualified(with_lists(line))
        if not self._starts_text(line) and (table := Table.under(line)):
            self._open_table(table, line)
        elif not self._continue(line):
            self._read_statements(line)

    def _unqualified(self, line: Line) -> Line:
        """« Armes de jet : » and « Compétences raciales » announce what their first word does."""
        tokens, first = line.tokens, next(iter(line.solid), None)
        if not (first and first.label and self._is_list(first.label)):
            return line
        start = tokens.index(first) + 1
        end = next((at for at in range(start, len(tokens)) if tokens[at].text == ":"), len(tokens))
        head = line.words(tokens[start - 1 : end])
        # Without a colon, « Arme de famille » or a line with a bullet is an item.
        if end == len(tokens) and (_BULLET.match(line.raw) or not first.text.endswith("s")):
            return line
        is_short = end - start <= _QUALIFIER_WORDS and not any(
            token.kind == "mark" or token.figure_key for token in tokens[start:end]
        )
        is_choice = any(each.named(head) for each in self._lists(first.label))
        if not is_short or is_choice or said("lacking", "wished").search(fold(head)):
            return line
        return Line(line.raw, tokens[:start] + tokens[end:])

    def _read_heading(self, line: Line) -> bool:
        if not is_heading(line.raw):
            return False
        roles = roles_in(line.raw)
        self.open = self.section = None
        if len(set(roles)) > 1:
            self.columns = roles
        elif roles:
            self.role = roles[0]
        return True

    def _read_row(self, line: Line) -> bool:
        row = Row.of(line)
        if row is None:
            return False
        usual = Table.usual(row, self.notes.description)
        under_header = self.table and self.table.header
        if usual and not (self.table and self.table.takes(row, usual, self.notes.description)):
            self._close_table()
            self.table = usual
            self._read_title(row.caption)
        elif not (usual or under_header or row.is_signed):
            return False
        table = self.table
        # « Âge : 25 » under a table is not one of its rows.
        if table is None or (row.caption and len(row.split(False, True)) < 2):
            return False
        if table.rows and row.caption and not role_of(row.caption) and not table.aligned(row):
            return row.is_signed
        table.rows.append((row, self.role))
        return True

    def _open_table(self, table: Table, line: Line) -> None:
        self.table, self.open = table, None
        caption = line.raw[: next(token.start for token in line.tokens if token.figure_key)]
        self.role = role_of(caption) or self.role
        self._read_title(caption)

    def _close_table(self) -> None:
        if self.table:
            self.table.note(self.notes)
        self.table = None

    def _starts_text(self, line: Line) -> bool:
        """« Sexe : F » and « Armure : corps, bras » are no table headers."""
        starts = text_labels(line)
        return bool(starts) and ":" in line.raw and sum(bool(t.figure_key) for t in line.tokens) < 4

    def _continue(self, line: Line) -> bool:
        """Read a line as the rest of the open list or section, if that is what it is."""
        current = self.open
        if current and self._is_list_header(current.label, line.raw):
            return True
        if current is None or text_labels(line):
            return False
        if current.label.kind == "section":
            keys = self.notes.description.members[current.label.key]
            named = {token.figure_key for token in line.tokens} - {None}
            inside = any(token.figure_key in keys for token in self._unbracketed(line).tokens)
            belongs = named <= set(keys) and (inside or self._may_follow(current, line))
        elif self._read_skill_in_list(current, line):
            return True
        else:
            belongs = not self._opens_on_figures(current.label, line) and (
                self._names_a_choice(current.label, line) or self._may_follow(current, line)
            )
        if not belongs:
            self.open = None
            return False
        current.started = True
        current.bulleted |= bool(_BULLET.match(line.raw))
        self._read_text(current.label, self._first_column(current.label, line))
        return True

    def _is_list_header(self, label: Label, text: str) -> bool:
        return label.key in self.choices and self.choices[label.key].is_header(text)

    def _unbracketed(self, line: Line) -> Line:
        return self.lexer.line(line.raw.replace("(", " ").replace(")", " "), self.section)

    def _lists(self, label: Label) -> list[Choices]:
        return [self.choices[key] for key in (label.key, *label.also) if key in self.choices]

    def _is_list(self, label: Label) -> bool:
        return label.key in self.choices and self.choices[label.key].field.kind == "list"

    def _figures(self, label: Label, line: Line) -> list[Pair]:
        """Under « Armes », « Fusil de chasse 40 % » is the weapon and not its skill."""
        lists = [each for each in self._lists(label) if each.field.entry]
        return [
            pair
            for pair in pairs_in(line)
            if not any(each.named(line.tokens[pair.start].text) for each in lists)
        ]

    def _read_skill_in_list(self, current: _Open, line: Line) -> bool:
        """« Coup de poing 65 % 1D3 » does not end the weapons. Without dice, it may."""
        pairs = self._figures(current.label, line)
        is_list = any(each.field.kind == "list" for each in self._lists(current.label))
        if not (is_list and len(pairs) == 1 and pairs[0].is_percent):
            return False
        if line.tokens[pairs[0].start] is not line.solid[0]:
            return False
        current.started = True
        current.filled |= not any(token.kind == "dice" for token in line.tokens)
        self._read_pairs(line)
        return True

    def _opens_on_figures(self, label: Label, line: Line) -> bool:
        pairs = self._figures(label, line)
        return len(pairs) > 1 or any(line.tokens[pair.start] in line.solid[:1] for pair in pairs)

    def _names_a_choice(self, label: Label, line: Line) -> bool:
        first = next(items_of(line.raw), "").partition(":")[0]
        return len(first.split()) <= _ITEM_WORDS and any(c.named(first) for c in self._lists(label))

    def _may_follow(self, current: _Open, line: Line) -> bool:
        if _BULLET.match(line.raw):
            return current.bulleted or not current.filled
        is_other = line.raw.rstrip().endswith(":") or said("headings").search(fold(line.raw[:20]))
        is_short = len(next(items_of(line.raw), "").split()) <= _ITEM_WORDS
        is_statement = ":" in line.raw and not any(t.kind == "dice" for t in line.tokens)
        return is_short and not (current.filled or current.bulleted or is_other or is_statement)

    def _first_column(self, label: Label, line: Line) -> str:
        """In a table of weapons, the other columns describe the weapon of the first."""
        choices = self.choices.get(label.key)
        cells = [cell for cell in line.raw.split("\t") if cell.strip()]
        if choices is None or not cells or all(map(choices.named, cells)):
            return line.raw
        return " ".join(cells) if choices.field.entry else cells[0]

    def _read_statements(self, line: Line) -> None:
        before = self.notes.count
        self.open = None
        starts = text_labels(line)
        head = Line(line.raw, line.tokens[: starts[0]] if starts else line.tokens)
        pairs = pairs_in(head)
        self._read_title(head.words(head.tokens[: pairs[0].start] if pairs else head.tokens))
        self._read_pairs(head)
        for start, end in pairwise([*starts, len(line.tokens)]):
            stop = line.tokens[end].start if end < len(line.tokens) else len(line.raw)
            self._read_labelled(Line(line.raw, line.tokens[start:end]), stop)
        if self.notes.count == before:
            self.role, self.columns = None, []
            if is_update(line):
                self.notes.report("unread_update", words=tidy(line.raw))
        for choices in self.choices.values():
            if ":" not in line.raw or choices.field.kind == "flag":
                choices.read_unlabelled(self.notes, line.raw.rpartition(":")[2])

    def _read_pairs(self, line: Line) -> None:
        role, position = self.role, 0
        for pair in pairs_in(line):
            caption = line.words(line.tokens[position : pair.start])
            role = (role_of(caption) if is_heading(caption) else None) or role
            position = pair.end
            self._note_pair(line, pair, pair.role or role or "plain")
        for token in line.tokens:
            if token.kind == "aside":
                self._read_pairs(self.lexer.line(line.raw[token.start + 1 : token.end - 1]))

    def _note_pair(self, line: Line, pair: Pair, role: Role) -> None:
        words = line.words(line.tokens[pair.start : pair.end])
        key, left = pair.key, self.notes.description.fields[pair.key].current
        if left and pair.role == "current" and sum(token.is_value for token in pair.run) == 1:
            key = left  # « PV actuels » are those left, unlike the PV of a « profil actuel ».
        note_value(self.notes, key, pair.run, words, role, self.columns)

    def _read_labelled(self, part: Line, stop: int) -> None:
        """A label with its value, and any figures that follow on the line."""
        first, *rest = part.tokens
        label = first.label
        assert label is not None
        while rest and (rest[0].kind == "aside" or rest[0].text in ":=\t"):
            rest.pop(0)
        value = Line(part.raw, rest)
        end = self._value_end(label, value)
        stop = rest[end].start if end < len(rest) else stop
        text = part.raw[rest[0].start : stop] if end else ""
        self.section = label.key if label.kind == "section" else None
        filled = any(token.kind != "mark" for token in rest[:end])
        filled = filled and not self._is_list_header(label, text)
        self.open = _Open(label, filled)
        if filled:
            self._read_text(label, text)
        self._read_pairs(Line(part.raw, rest[end:]))

    def _value_end(self, label: Label, value: Line) -> int:
        is_list = self._is_list(label)
        pairs = [
            pair
            for pair in self._figures(label, value)
            if self.notes.description.fields[pair.key].section != label.key
            if not (is_list and is_item(pair, value))
        ]
        # A weapon's own « F 4 » is not the character's.
        sure = [p for p in pairs if p.explicit or len(pairs) > 1 or not is_list]
        return sure[0].start if sure else len(value.tokens)

    def _read_text(self, label: Label, text: str) -> None:
        self.expects_title = False
        for key in label.also:
            self.choices[key].read(self.notes, text, wider=True)
        if label.kind == "wider":
            self.notes.carried += items_of(text)
        if label.kind == "section":
            # A shield listed with the armour is no part of a suit.
            worn = (i for i in items_of(text) if not any(c.named(i) for c in self._lists(label)))
            self.notes.worn.setdefault(label.key, []).extend(worn)
            read_section(self.notes, self.lexer, label.key, text)
            return
        if label.key in (NAME, FIRST_NAME):
            if name := name_in(text):
                self.notes.find(label.key, name, tidy(text))
        else:
            self.choices[label.key].read(self.notes, text, wider=label.kind == "wider")
        if not self._is_list(label):
            self.open = None

    def _read_title(self, text: str) -> None:
        """Without a « Nom : », the name is what the sheet opens on, if that looks like one."""
        if not self.expects_title:
            return
        text = undecorated(text)
        if prefix := said("title").match(fold(text)):
            text = text[prefix.end() :]
        if not text:
            self.expects_title = prefix is not None
            return
        self.expects_title = False
        rest = note_title(self.notes, self.lexer, text)
        for choices in self.choices.values():
            choices.read_unlabelled(self.notes, rest)
