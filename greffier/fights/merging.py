"""Adding what one fight changed to a sheet that another fight, or rest, may have changed too."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from resolver import Sheet
from resolver.system import AnySystem


def with_changes(system: AnySystem, current: Sheet, before: Sheet, after: Sheet) -> Sheet:
    result = _with_difference(*(_whole(system, each) for each in (current, before, after)))
    result["wounds"] = max(0, min(system.max_wounds(current), result["wounds"]))
    model: type[Sheet] = system.sheet_model
    try:
        return model.model_validate(result)
    except ValidationError as error:
        # The two fights together took more than there was: each figure stops at its limit.
        for mistake in error.errors():
            _mend(result, mistake["loc"], mistake.get("ctx", {}), _whole(system, after))
    return model.model_validate(result)


def _whole(system: AnySystem, sheet: Sheet) -> dict[str, Any]:
    wounds = system.max_wounds(sheet) if sheet.wounds is None else sheet.wounds
    return {**sheet.model_dump(mode="json", by_alias=True), "wounds": wounds}


def _mend(
    sheet: dict[str, Any], path: tuple[Any, ...], limits: dict[str, Any], after: dict[str, Any]
) -> None:
    """Put a figure at the limit that it broke; failing one, take the key as this fight left it."""
    limit = limits.get("ge", limits.get("le"))
    if limit is None:
        keys = path[:1] or after.keys() - Sheet.model_fields.keys()
        sheet.update({key: after[key] for key in keys})
        return
    table = sheet
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = limit


def _with_difference(current: Any, before: Any, after: Any) -> Any:
    three = (current, before, after)
    if before == after:
        return current
    if current == before:
        return after
    if all(isinstance(each, dict) for each in three):
        return {
            key: _with_difference(*(each.get(key) for each in three))
            for key in dict.fromkeys([*current, *after])
            if key in after or key not in before
        }
    if all(isinstance(each, list) for each in three):
        kept = list(_without(current, list(_without(before, after))))
        # What both fights added is there once: a hand is lost only once.
        gained = list(_without(kept, before))
        return [*kept, *_without(list(_without(after, before)), gained)]
    if type(after) is int and all(type(each) is int or each is None for each in three):
        return (current or 0) + after - (before or 0)
    return after


def _without(items: list[Any], others: list[Any]) -> Iterator[Any]:
    """`items`, less one for each of `others`."""
    owed = Counter(map(repr, others))
    for item in items:
        owed[repr(item)] -= 1
        if owed[repr(item)] < 0:
            yield item
