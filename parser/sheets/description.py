"""What a rule system says about its sheet: the content of its sheet.toml."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

Phrase = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"[^\s…-]$")]
Labels = Annotated[list[Phrase], pydantic.Field(min_length=1)]


class DescriptionError(ValueError):
    """A sheet description that cannot be used."""


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Derivation(_Table):
    """(sum of `of` + `add`) / `divide`, rounded."""

    of: list[str] = pydantic.Field(min_length=1)
    add: int = 0
    divide: int = pydantic.Field(1, ge=1)
    round: Literal["down", "up"] = "down"

    def result(self, figures: list[int]) -> int:
        total = sum(figures) + self.add
        return total // self.divide if self.round == "down" else -(-total // self.divide)


class Entry(_Table):
    """The keys of a list's entries, when each has figures of its own."""

    name: str = "name"
    number: str | None = None
    dice: str | None = None


class Field(_Table):
    labels: Labels
    kind: Literal["number", "dice", "word", "flag", "list"] = "number"
    required: bool = False
    keep: bool = True
    range: tuple[int, int] = (0, 999)
    dash: int | None = None
    centimetres: bool = False
    current: str | None = None
    derived: Derivation | None = None
    section: str | None = None
    choices: dict[str, list[Phrase]] = {}
    unlabelled: list[Phrase] = []
    unknown: Literal["report", "ignore", "keep"] = "report"
    ignored: list[Phrase] = []
    unlike: list[Phrase] = []
    also_under: list[Phrase] = []
    entry: Entry | None = None
    once: bool = False
    hints: list[Phrase] = []

    @property
    def is_figure(self) -> bool:
        return self.kind in ("number", "dice")

    def allows(self, value: int) -> bool:
        return self.range[0] <= value <= self.range[1]


class Section(_Table):
    labels: Labels
    hints: list[Phrase] = []
    named: str | None = None


class Description(_Table):
    fields: dict[str, Field] = pydantic.Field(min_length=1)
    sections: dict[str, Section] = {}
    rows: list[list[str]] = []
    advances: bool = False

    @classmethod
    def load(cls, table: Mapping[str, Any]) -> "Description":
        try:
            return cls.model_validate(table)
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, e['loc']))} {e['msg']}".strip() for e in error.errors())
            raise DescriptionError(f"Fix this sheet description: {'; '.join(faults)}") from error

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The keys of each section's fields, in order."""
        return {
            name: [key for key, field in self.fields.items() if field.section == name]
            for name in self.sections
        }

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        numbers = [key for row in self.rows for key in row]
        for key, field in self.fields.items():
            numbers += field.derived.of if field.derived else []
            numbers += [field.current] if field.current else []
            if field.section and field.section not in self.sections:
                raise ValueError(f"{key}: there is no [sections.{field.section}]")
            if field.kind == "flag" and not set(field.choices) <= {"true", "false"}:
                raise ValueError(f'{key}: the choices of a flag are "true" and "false"')
            if any(other.startswith(f"{key}.") for other in self.fields):
                raise ValueError(f"{key} cannot be both a field and a table of fields")
        for key in numbers:
            if key not in self.fields or self.fields[key].kind != "number":
                raise ValueError(f"{key} is referred to, but is not a number in [fields]")
        for name, keys in self.members.items():
            if not keys:
                raise ValueError(f'no field has section = "{name}"')
            named = self.sections[name].named
            if named and (named not in self.fields or self.fields[named].kind != "word"):
                raise ValueError(f"{named} is referred to, but is not a word in [fields]")
        return self
