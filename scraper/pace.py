"""When the next request may start: the delay, the back-off and the run's time limit."""

import math
from collections.abc import Callable
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

from scraper.errors import ScraperError

FIRST_BACK_OFF = 60.0
LONGEST_BACK_OFF = 3600.0
LONGEST_RETRY_AFTER = 86_400.0
FAILURES_BEFORE_BACK_OFF = 3
LONGEST_FLOOD_WAIT = 60.0
CLOCK_TOLERANCE = 600.0


class Pace:
    """Keeps its state in `memory`, which outlives the process.

    Every wait is stored as a start and a length, so that a clock set back cannot stretch it.
    """

    def __init__(
        self,
        memory: dict[str, Any],
        delay: float,
        clock: Callable[[], float],
        sleep: Callable[[float], object],
        stop_at: float | None,
        stopped: Callable[[], bool],
    ) -> None:
        self._memory = memory
        self._delay = delay
        self._sleep = sleep
        self._stop_at = stop_at
        self._stopped = stopped
        self.clock = clock

    def wait(self, since: float | None, seconds: float) -> None:
        """Sleep until `seconds` after `since`, unless that is past the run's time limit."""
        now = self.clock()
        left = 0.0 if since is None else max(0.0, min(seconds, since + seconds - now))
        too_late = self._stop_at is not None and now + left > self._stop_at
        if left and not too_late:
            self._sleep(left)
        if too_late or self._stopped():
            raise ScraperError("out_of_time", "This run's time is up: the next one will go on.")

    def before_request(self) -> None:
        if pause := self._memory.get("back_off"):
            pause["since"] = min(pause["since"], self.clock())
            left = pause["since"] + pause["seconds"] - self.clock()
            if left > 0:
                raise ScraperError(
                    "backing_off",
                    f"The board is left alone for another {math.ceil(left)} s: wait for it. "
                    f"{pause['cause']}",
                )
            del self._memory["back_off"]
        self.wait(self._memory.get("last_request"), self._delay)

    def after_request(self) -> None:
        self._memory["last_request"] = self.clock()

    def succeeded(self) -> None:
        self._memory.pop("failures", None)

    def failed(
        self, error: ScraperError, retry_after: str | None = None, *, told_to_stop: bool = False
    ) -> ScraperError:
        """Count a failure, back off if it is time to, and hand the error back for raising."""
        failures = self._memory["failures"] = self._memory.get("failures", 0) + 1
        seconds = self._seconds_asked(retry_after)
        excess = failures - (1 if told_to_stop else FAILURES_BEFORE_BACK_OFF)
        if seconds is None and excess >= 0:
            seconds = min(FIRST_BACK_OFF * 2 ** min(excess, 10), LONGEST_BACK_OFF)
        if seconds:
            pause = {"since": self.clock(), "seconds": seconds, "cause": str(error)}
            self._memory["back_off"] = pause
        return error

    def _seconds_asked(self, retry_after: str | None) -> float | None:
        if retry_after is None:
            return None
        if retry_after.strip().isdecimal():
            return min(float(retry_after), LONGEST_RETRY_AFTER)
        left = (_timestamp(retry_after) or 0) - self.clock()
        return min(left, LONGEST_RETRY_AFTER) if left > 0 else None

    def compare_clocks(self, date: str, age: str, strict: bool) -> None:
        """Real downtime moves both clocks; a jump moves one. A gap that never changes is no jump.

        `date` and `age` are an answer's headers: a cache serves the date of an older answer.
        """
        if (theirs := _timestamp(date)) is None:
            return
        gap = self.clock() - theirs - (float(age[:9]) if age.isdecimal() else 0)
        jump = gap - self._memory.get("clock_gap", gap)
        if strict and min(abs(gap), abs(jump)) > CLOCK_TOLERANCE:
            raise ScraperError(
                "clock_jump",
                f"This machine's clock has jumped {'forwards' if jump > 0 else 'backwards'} by "
                f"{timedelta(seconds=round(abs(jump)))} against the board's, and nothing is done "
                "meanwhile: set the clock right or, if the board's is the wrong one, set "
                "check_clock = false.",
            )
        self._memory["clock_gap"] = gap

    def before_message(self) -> None:
        """Sit out the board's flood interval, as far as its refusals have revealed it."""
        self.wait(self._memory.get("last_post"), self._memory.get("flood_interval", 0.0))

    def message_stored(self) -> None:
        self._memory["last_post"] = self.clock()

    def message_too_soon(self) -> None:
        elapsed = self.clock() - self._memory.get("last_post", -math.inf)
        if 0 <= elapsed < LONGEST_FLOOD_WAIT:
            self._memory["flood_interval"] = min(max(2 * elapsed, 1.0), LONGEST_FLOOD_WAIT)


def _timestamp(http_date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(http_date)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None
