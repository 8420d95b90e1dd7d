"""The board's sentences and dates."""

from datetime import datetime, timedelta
from importlib.resources import files
from tomllib import loads
from typing import Any

_CATALOGUE = loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))


def words(engine: str) -> dict[str, Any]:
    return {**_CATALOGUE["both"], **_CATALOGUE[engine]}


def date_text(engine: str, moment: datetime, now: datetime) -> str:
    wording = words(engine)
    recent = {now.date(): "today", now.date() - timedelta(days=1): "yesterday"}
    pattern: str = wording.get(recent.get(moment.date(), "date"), wording["date"])
    return pattern.format(
        at=moment,
        weekday=wording["weekdays"][moment.weekday()],
        month=wording["months"][moment.month - 1],
    )
