"""When the next request may start: the delay, the back-off and the run's time limit."""

import math
from collections.abc import Callable
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any

from scraper.errors import ScraperError

FIRST_BACK_OFF = 60.0
LONGEST_BACK_OFF = 3600.0
LONGEST_RETRY_AFTER = 86_400.0
FAILURES_BEFORE_BACK_OFF = 3
LONGEST_FLOOD_WAIT = 60.0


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
    ) -> None:
        self._memory = memory
        self._delay = delay
        self._sleep = sleep
        self._stop_at = stop_at
        self.clock = clock

    def wait(self, since: float | None, seconds: float) -> None:
        """Sleep until `seconds` after `since`, unless that is past the run's time limit."""
        now = self.clock()
        left = 0.0 if since is None else max(0.0, min(seconds, since + seconds - now))
        if self._stop_at is not None and now + left > self._stop_at:
            raise ScraperError("out_of_time", "This run's time is up: the next one will go on.")
        if left:
            self._sleep(left)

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
        try:
            if retry_after.strip().isdecimal():
                return min(float(retry_after), LONGEST_RETRY_AFTER)
            moment = parsedate_to_datetime(retry_after)
            until = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        except (ValueError, OverflowError):
            return None
        return min(until - self.clock(), LONGEST_RETRY_AFTER) if until > self.clock() else None

    def before_message(self) -> None:
        """Sit out the board's flood interval, as far as its refusals have revealed it."""
        self.wait(self._memory.get("last_post"), self._memory.get("flood_interval", 0.0))

    def message_stored(self) -> None:
        self._memory["last_post"] = self.clock()

    def message_too_soon(self) -> None:
        elapsed = self.clock() - self._memory.get("last_post", -math.inf)
        if 0 <= elapsed < LONGEST_FLOOD_WAIT:
            self._memory["flood_interval"] = min(max(2 * elapsed, 1.0), LONGEST_FLOOD_WAIT)
