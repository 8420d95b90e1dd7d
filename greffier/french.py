"""The service's own French: replies, questions and alerts, from greffier/wording."""

import tomllib
from datetime import datetime
from functools import cache
from importlib.resources import files

from resolver.wording import Markup, Wording


@cache
def wording() -> Wording:
    folder = files("greffier") / "wording"
    names = ("reply.toml", "questions.toml", "alerts.toml")
    return Wording(*(tomllib.loads((folder / name).read_text("utf-8")) for name in names))


def say(key: str, /, **facts: object) -> Markup:
    return wording().say(key, facts)


def moment(time: datetime) -> Markup:
    """`dimanche 3 janvier à 21 h`, in the time's own zone and whatever the locale."""
    return say(
        "date.with_minutes" if time.minute else "date.on_the_hour",
        weekday=say("date.weekdays").split()[time.weekday()],
        day=say("date.first") if time.day == 1 else time.day,
        month=say("date.months").split()[time.month - 1],
        hour=time.hour,
        minute=time.minute,
    )
