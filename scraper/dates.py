"""Dates as boards print them. The answer is the right moment or None, never a likely one."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

_MONTHS = {
    prefix: number
    for number, prefixes in enumerate(
        (
            "jan ene", "fev feb", "mar", "avr apr abr", "mai may", "juin jun", "juil jul",
            "aou aug ago", "sep set", "oct out okt", "nov", "dec dez dic",
        ),
        start=1,
    )
    for prefix in prefixes.split()
}  # fmt: skip
_WEEKDAYS = {
    prefix: number
    for number, prefixes in enumerate(
        (
            "lun mon seg", "mar tue ter", "mer wed qua mie", "jeu thu qui jue", "ven fri sex vie",
            "sam sat sab", "dim sun dom",
        )
    )
    for prefix in prefixes.split()
}  # fmt: skip
_HOUR = re.compile(r"\b(\d{1,2})[:h](\d\d)(?::(\d\d))?(?:\s?([ap])m)?\b")
_TODAY = re.compile(r"\b(?:aujourd|today|hoje|hoy|heute)")
_YESTERDAY = re.compile(r"(?<!avant-)\b(?:hier|yesterday|ontem|ayer|gestern)\b")
_ISO = re.compile(r"\b(\d{4})-(\d\d)-(\d\d)\b")
_FIGURES = re.compile(r"\b(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d\d)\b")
_WEEKDAY = r"(?:\b(?P<weekday>[a-z]{3})[a-z]*\.?,? )?"
_DAY = r"\b(?P<day>\d{1,2})(?:er|st|nd|rd|th)?\b"
_MONTH = r"\b(?P<month>[a-z]{3,})\.?"
_YEAR = r"(?:,? (?P<year>\d{4}))?[ ,-]*(?:a |at )?$"
_IN_WORDS = (
    re.compile(f"{_WEEKDAY}{_DAY} {_MONTH}{_YEAR}"),
    re.compile(f"{_WEEKDAY}{_MONTH} {_DAY}{_YEAR}"),
)
# A date falls on the same weekday again after five years at the soonest.
_YEARS_TOLD_APART = 5


@dataclass(frozen=True)
class Calendar:
    """What a printed date needs besides itself: the viewer's zone, the time, and the language."""

    zone: ZoneInfo | None = None
    now: datetime | None = None
    language: str = ""

    def read(self, text: str) -> datetime | None:
        """The moment, in UTC, that ends `text`."""
        if self.zone is None:
            return None
        folded = unicodedata.normalize("NFKD", " ".join(text[-200:].lower().split()))
        folded = folded.encode("ascii", "ignore").decode()
        hours = list(_HOUR.finditer(folded))
        if not hours:
            return None
        hour, minute, second, half = hours[-1].groups()
        today = self.now.astimezone(self.zone).date() if self.now else None
        try:
            day = self._day(folded[: hours[-1].start()], today)
            clock = time(
                int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour),
                int(minute),
                int(second or 0),
            )
            return _in_utc(datetime.combine(day, clock, self.zone)) if day else None
        except (ValueError, OverflowError):
            return None

    def _day(self, text: str, today: date | None) -> date | None:
        if found := _ISO.search(text):
            return date(int(found[1]), int(found[2]), int(found[3]))
        if found := _FIGURES.search(text):
            return self._from_figures(int(found[1]), int(found[2]), int(found[3]))
        for form in _IN_WORDS:
            if found := form.search(text):
                month = _MONTHS.get(found["month"][:4]) or _MONTHS.get(found["month"][:3])
                if month and found["year"]:
                    return date(int(found["year"]), month, int(found["day"]))
                if month:
                    return _without_year(int(found["day"]), month, found["weekday"], today)
        if today and _YESTERDAY.search(text[-20:]):
            return today - timedelta(days=1)
        return today if _TODAY.search(text[-20:]) else None

    def _from_figures(self, day: int, month: int, year: int) -> date | None:
        if month > 12:
            day, month = month, day
        elif day <= 12 and day != month and self.language[:2] in ("", "en"):
            return None
        return date(year if year > 99 else 2000 + year, month, day)


def _without_year(day: int, month: int, weekday: str | None, today: date | None) -> date | None:
    if today is None or weekday not in _WEEKDAYS:
        return None
    for year in range(today.year, today.year - _YEARS_TOLD_APART, -1):
        try:
            candidate = date(year, month, day)
        except ValueError:
            continue
        if candidate <= today and candidate.weekday() == _WEEKDAYS[weekday]:
            return candidate
    return None


def _in_utc(local: datetime) -> datetime | None:
    """None for the hour that a clock change repeats or skips."""
    return local.astimezone(UTC) if local.utcoffset() == local.replace(fold=1).utcoffset() else None


def from_attribute(value: str) -> datetime | None:
    """The moment in a `time` element's `datetime`, when it has an offset."""
    try:
        moment = datetime.fromisoformat(value)
        return moment.astimezone(UTC) if moment.tzinfo else None
    except (ValueError, OverflowError):
        return None
