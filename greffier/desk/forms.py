"""Forms drawn from pydantic models and read back into tables, so no game needs desk code."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from flask import request
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python
from werkzeug.datastructures import MultiDict

from greffier.desk.words import capital, catalogue
from resolver import ResolverError
from resolver.system import AnySystem

MAX_TEXT = 2000

Kind = Literal["check", "number", "text", "select", "several", "lines", "pairs", "group", "rows"]
Choices = Sequence[tuple[str, str]]
Typed = MultiDict[str, str]


@dataclass(frozen=True)
class Field:
    """`name` is its input's. A `group` has `children`; so have `rows`, as the model of one row."""

    key: str
    name: str
    label: str
    kind: Kind
    hint: str = ""
    required: bool = False
    default: Any = None
    value: Any = None
    least: int | None = None
    most: int | None = None
    length: int = MAX_TEXT
    choices: Choices = ()
    literals: tuple[Any, ...] = ()
    children: tuple["Field", ...] = ()
    rows: tuple[tuple["Field", ...], ...] = ()


@dataclass(frozen=True)
class Form:
    """`closed` gives a dotted key its only choices, and `offered` mere suggestions."""

    model: type[BaseModel]
    labels: Mapping[str, str] = field(default_factory=lambda: catalogue()["label"])
    hints: Mapping[str, str] = field(default_factory=lambda: catalogue()["hint"])
    closed: Mapping[str, Choices] = field(default_factory=dict)
    offered: Mapping[str, Sequence[str]] = field(default_factory=dict)
    skip: Collection[str] = ()
    prefix: str = ""

    @classmethod
    def of_system(cls, system: AnySystem, model: type[BaseModel], prefix: str) -> "Form":
        hints, offered = catalogue()["sheet_hint"], system.sheet_choices()
        return cls(model, labels_of(system), hints, offered=offered, prefix=prefix)

    def fields(self, values: Mapping[str, Any]) -> tuple[Field, ...]:
        return _filled(self._blanks(self.model, ""), self.prefix, values)

    def shown(self, values: Mapping[str, Any]) -> tuple[Field, ...]:
        """The fields with these values or, when a refused form comes back, with what was typed."""
        return self.fields(self.read(request.form) if request.method == "POST" else values)

    def read(self, typed: Typed) -> dict[str, Any]:
        """What was typed, unchecked, less what is blank or as by default."""
        return _read_all(self._blanks(self.model, ""), self.prefix, typed)

    def figures(self) -> list[str]:
        """The keys of the numbers that the model cannot do without, such as a sheet's profile."""
        needed = (each for each in self._blanks(self.model, "") if each.required)
        found = (child for each in needed for child in each.children or (each,))
        return [each.key for each in found if each.kind == "number"]

    def _blanks(self, model: type[BaseModel], path: str) -> tuple[Field, ...]:
        keyed = [(info.alias or name, info) for name, info in model.model_fields.items()]
        if path:
            keyed.sort(key=lambda each: each[0] != "name" or not each[1].is_required())
        return tuple(self._blank(k, path + k, i) for k, i in keyed if path + k not in self.skip)

    def _blank(self, key: str, path: str, info: FieldInfo) -> Field:
        core, limits = _unwrapped(info.annotation, info.metadata)
        kind, item = _kind(core, path in self.closed)
        literals = get_args(item) if get_origin(item) is Literal else ()
        choices = [(str(each), self._value_label(key, each)) for each in literals]
        default = None if info.is_required() else info.get_default(call_default_factory=True)
        label, hint = _with_hint(self.labels.get(key, key))
        offered = [
            (n, self.labels.get(n, n) if kind == "lines" else n) for n in self.offered.get(path, ())
        ]
        return Field(
            key,
            path,
            label,
            kind,
            self.hints.get(key, hint),
            info.is_required(),
            to_jsonable_python(default),
            least=_limit(limits, "ge"),
            most=_limit(limits, "le"),
            length=(kind == "text" and _limit(limits, "max_length")) or MAX_TEXT,
            choices=self.closed.get(path, choices) or offered,
            literals=literals,
            children=self._blanks(item, f"{path}.") if kind in ("group", "rows") else (),
        )

    def _value_label(self, key: str, value: object) -> str:
        return self.labels.get(f"{key}.{value}") or self.labels.get(str(value), str(value))


def labels_of(system: AnySystem) -> dict[str, str]:
    words = system.wording.tables["words"]
    table = words.get("effect", {}) | words["label"]
    return {key: label for key, label in table.items() if isinstance(label, str)}


@contextmanager
def labelled(system: AnySystem | None = None) -> Iterator[None]:
    """Have a mistake name its place as the form does, and not by a file's keys."""
    labels = catalogue()["label"] | (labels_of(system) if system else {})
    try:
        yield
    except ResolverError as error:
        steps = re.findall(r'\w+ "([^"]*)"|([^.]+)', error.key)
        error.key = " › ".join(name or labels.get(key, key) for name, key in steps)
        raise


# From a type to a field


def _with_hint(label: str) -> tuple[str, str]:
    """A label's closing remark in brackets reads better under its field."""
    found = re.fullmatch(r"(.+) \((.+ .+)\)", label)
    return (found[1], f"{capital(found[2])}.") if found else (label, "")


def _unwrapped(annotation: Any, limits: Sequence[Any]) -> tuple[Any, list[Any]]:
    """A type without its `| None` and `Annotated`, and the limits found on the way."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = [limit for each in arguments[1:] for limit in getattr(each, "metadata", [each])]
        return _unwrapped(arguments[0], [*limits, *inner])
    if origin in (Union, UnionType):
        kinds = [each for each in arguments if each is not NoneType]
        return _unwrapped(kinds[0] if len(kinds) == 1 else str, limits)
    return annotation, list(limits)


def _kind(core: Any, closed: bool) -> tuple[Kind, Any]:
    """The control for a type, and the type of its items."""
    if get_origin(core) in (tuple, list):
        item = _unwrapped(get_args(core)[0], ())[0]
        if _is_model(item):
            return "rows", item
        return "several" if closed or get_origin(item) is Literal else "lines", item
    if get_origin(core) is dict:
        return "pairs", _unwrapped(get_args(core)[0], ())[0]
    if _is_model(core):
        return "group", core
    if closed or get_origin(core) is Literal:
        return "select", core
    return "check" if core is bool else "number" if core is int else "text", core


def _is_model(core: Any) -> bool:
    return isinstance(core, type) and issubclass(core, BaseModel)


def _limit(limits: Sequence[Any], name: str) -> int | None:
    return next((getattr(each, name) for each in limits if hasattr(each, name)), None)


# From a table to the page


def _filled(
    blanks: Sequence[Field], prefix: str, values: Mapping[str, Any], spare: bool = False
) -> tuple[Field, ...]:
    """A `spare` row or group may be left empty, so nothing in it is required."""
    return tuple(_fill(each, prefix + each.key, values.get(each.key), spare) for each in blanks)


def _fill(blank: Field, name: str, value: Any, spare: bool) -> Field:
    value = blank.default if value is None else value
    filled = replace(blank, name=name, value=value, required=blank.required and not spare)
    if blank.kind == "group":
        optional = spare or (blank.default is None and not blank.required)
        return replace(filled, children=_filled(blank.children, f"{name}.", value or {}, optional))
    if blank.kind == "rows":
        # A file or a sheet post may give a row as its bare name.
        first = blank.children[0].key
        given: list[Any] = [*(value or ()), {}]
        tables = [{first: row} if isinstance(row, str) else row for row in given]
        rows = (_filled(blank.children, f"{name}.{n}.", row, True) for n, row in enumerate(tables))
        return replace(filled, rows=tuple(rows))
    if blank.kind == "pairs":
        lines = (f"{key} : {each}" for key, each in (value or {}).items())
        return replace(filled, value="\n".join(lines))
    if blank.kind == "lines":
        worded = dict(blank.choices)
        return replace(filled, value="\n".join(str(worded.get(each, each)) for each in value or ()))
    return filled


# From the page to a table


def _read_all(blanks: Sequence[Field], prefix: str, typed: Typed) -> dict[str, Any]:
    values = ((each, _read(each, prefix + each.key, typed)) for each in blanks)
    return {each.key: value for each, value in values if value not in (None, each.default)}


def _read(blank: Field, name: str, typed: Typed) -> Any:
    text = typed.get(name, "").replace("\0", "").strip()
    if blank.kind == "check":
        return name in typed if name in typed or blank.default is not None else None
    if blank.kind == "group":
        table = _read_all(blank.children, f"{name}.", typed)
        return table if table or blank.required or blank.default is not None else None
    if blank.kind == "rows":
        row = re.compile(rf"{re.escape(name)}\.([0-9]{{1,3}})\.")
        numbers = sorted({int(found[1]) for key in typed if (found := row.match(key))})
        return list(
            filter(None, (_read_all(blank.children, f"{name}.{n}.", typed) for n in numbers))
        )
    if blank.kind == "several":
        return [_scalar(blank, each) for each in typed.getlist(name)]
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if blank.kind == "pairs":
        return dict(map(_pair, lines))
    if blank.kind == "lines":
        keys = {label: key for key, label in blank.choices}
        return [keys.get(line, line) for line in lines]
    return _scalar(blank, text)


def _scalar(blank: Field, text: str) -> Any:
    if blank.kind == "number":
        return _whole(text) if text else None
    return next((each for each in blank.literals if str(each) == text), text or None)


def _pair(line: str) -> tuple[str, int | str]:
    found = re.fullmatch(r"(.*)[:=](.*)", line) or re.fullmatch(r"(.*) ([-+−]?[0-9]+)", line)
    return (found[1].strip(), _whole(found[2].strip())) if found else (line, "")


def _whole(text: str) -> int | str:
    """What is no number stays as typed, for the model to refuse by name."""
    signed = text.replace("−", "-")
    return int(signed) if re.fullmatch(r"[-+]?[0-9]{1,9}", signed) else text
