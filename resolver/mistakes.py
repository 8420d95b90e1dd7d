"""What can be wrong in a sheet, an option or a ruling, worded for admins and for GMs."""

import difflib
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from resolver.names import slug

Model = TypeVar("Model", bound=BaseModel)


class ResolverError(ValueError):
    """Input that the rules cannot use. `code` is an entry of mistakes.toml; `key` says where."""

    def __init__(self, code: str, key: str = "", **facts: object) -> None:
        super().__init__(code)
        self.code, self.key, self.facts = code, key, facts

    def __str__(self) -> str:
        return self.explain("en")

    def explain(self, language: str) -> str:
        def worded(code: str) -> str:
            entry = _catalogue().get(code, _catalogue()["invalid"])
            return str(entry[language]).format(**{"key": self.key, "value": "", **self.facts})

        hint = next((worded(h) for h in ("close", "known") if self.facts.get(h)), "")
        return (worded("where") if self.key else "") + worded(self.code) + hint


def unknown(what: str, value: str, known: Iterable[str], key: str = "") -> ResolverError:
    """An `unknown_<what>` error that offers the nearest known value, or else lists them."""
    by_slug = {slug(name): name for name in known}
    close = difflib.get_close_matches(slug(value), by_slug, n=1)
    return ResolverError(
        f"unknown_{what}",
        key,
        value=value,
        close=by_slug[close[0]] if close else "",
        known=", ".join(list(by_slug.values())[:40]),
    )


def choose(what: str, value: str, known: Iterable[str], key: str = "") -> str:
    """The known name that `value` spells, whatever its case and accents."""
    names = list(known)
    if value in names:
        return value
    for name in names:
        if slug(name) == slug(value):
            return name
    raise unknown(what, value, names, key)


@contextmanager
def under(key: str) -> Iterator[None]:
    """Say that the mistakes raised inside lie below `key`."""
    try:
        yield
    except ResolverError as error:
        error.key = f"{key}.{error.key}" if error.key else key
        raise


def validate(model: type[Model], data: Mapping[str, Any], also: Iterable[str] = ()) -> Model:
    """Build `model` or raise its first mistake. `also` lists other keys allowed beside it."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the better clue.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise _mistake(model, first, also) from error


def _mistake(model: type[BaseModel], error: ErrorDetails, also: Iterable[str]) -> ResolverError:
    path = [str(part + 1) if isinstance(part, int) else part for part in error["loc"]]
    if error["type"] == "extra_forbidden":
        keys = [*_keys(model, path[:-1]), *(also if len(path) == 1 else ())]
        return unknown("key", path[-1], keys, ".".join(path[:-1]))
    context = error.get("ctx", {})
    if isinstance(cause := context.get("error"), ResolverError):
        return ResolverError(cause.code, ".".join(filter(None, [*path, cause.key])), **cause.facts)
    code = error["type"].replace("_parsing", "_type").replace("_from_float", "_type")
    return ResolverError(code, ".".join(path), **{**context, "value": str(error["input"])[:80]})


def _keys(model: type[BaseModel], path: list[str]) -> list[str]:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    if not path:
        return list(fields)
    inner = _model_in(fields[path[0]].annotation) if path[0] in fields else model
    return _keys(inner or model, path[1:])


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


@cache
def _catalogue() -> dict[str, Any]:
    return tomllib.loads((files("resolver") / "mistakes.toml").read_text("utf-8"))
