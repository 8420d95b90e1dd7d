"""Telling a board's GMs of its alerts: once on each channel, and again only where that failed."""

from dataclasses import astuple

from sqlalchemy import select, update

from greffier.alerts import raise_alert
from greffier.channels import Channel, Message, Postponed, Unanswered, open_channel
from greffier.config import BoardConfig, ChannelConfig
from greffier.errors import GreffierError
from greffier.fights.minutes import digest
from greffier.notices import notice_of
from greffier.office import Office, board_row
from greffier.store.database import StoreError
from greffier.store.tables import Alert
from scraper import ScraperError

TIME_LIMIT = 60.0
"""Seconds of its own, since a poll that ran out of time has the most to tell."""
MAX_FAILURES = 3
"""On one channel in one poll. More than one, so that a message it refuses holds no other back."""
_FAILING = "channel_failing"


def notify(office: Office, board: BoardConfig) -> list[str]:
    """Deliver what is waiting, and return the channels' failures, in English."""
    with office.database.board_lock(f"{board.name}/notify") as ours:
        if not ours:
            return []
        share = TIME_LIMIT / len(board.notify)
        failures = [_Courier(office, board, each, share).run() for each in board.notify]
        with office.database.transaction() as session:
            for alert in session.scalars(select(Alert).filter_by(board=board.name, notified=False)):
                alert.notified = all(_is_done(alert, each) for each in board.notify)
    return [failure for failure in failures if failure]


def _is_done(alert: Alert, channel: ChannelConfig) -> bool:
    return isinstance(alert.deliveries.get(channel.name), str)


class _Courier:
    def __init__(
        self, office: Office, board: BoardConfig, channel: ChannelConfig, seconds: float
    ) -> None:
        self.office, self.board, self.config = office, board, channel
        self.stop_at = office.clock() + seconds
        self.channel: Channel | None = None
        self.reached = False

    def run(self) -> str | None:
        errors: list[Exception] = []
        for alert in self._waiting():
            try:
                if len(errors) >= MAX_FAILURES:
                    self._record(alert, alert.deliveries.get(self.config.name, {}))
                else:
                    self._deliver(alert)
            except Postponed:
                break
            except StoreError:
                raise
            except (GreffierError, ScraperError) as error:
                errors.append(error)
                self._record(alert, alert.deliveries.get(self.config.name, {}))
        failure = f"notify {self.config.name}: {errors[0]}" if errors else None
        if failure or self.reached:
            self._record_health(failure)
        return failure and f"board {self.board.name}: {failure}"

    def _waiting(self) -> list[Alert]:
        query = select(Alert).filter_by(board=self.board.name, notified=False).order_by(Alert.id)
        with self.office.database.transaction() as session:
            return [each for each in session.scalars(query) if not _is_done(each, self.config)]

    def _deliver(self, alert: Alert) -> None:
        self._check_time()
        channel = self.channel = self.channel or open_channel(
            self.office, self.board, self.config, self.stop_at
        )
        notice = notice_of(self.office, alert, self.config)
        if notice is None:
            self._record(alert, "skipped")
            return
        messages = channel.messages(notice)
        # A long draft goes on from the piece that failed, unless its text has changed since.
        stamp, outcome = digest(*map(astuple, messages)), "sent"
        done = alert.deliveries.get(self.config.name, {}).get(stamp, 0)
        for number, message in enumerate(messages[done:], done + 1):
            self._check_time()
            outcome = outcome if self._send(channel, alert, message) else "unsure"
            self.reached = True
            self._record(alert, outcome if number == len(messages) else {stamp: number})

    def _send(self, channel: Channel, alert: Alert, message: Message) -> bool:
        """It is `unsure` first, so that a kill or a silence has it printed and not sent again."""
        before = alert.deliveries.get(self.config.name, {})
        self._record(alert, "unsure")
        try:
            return channel.send(message)
        except (Postponed, GreffierError, ScraperError) as error:
            if not isinstance(error, Unanswered):
                self._record(alert, before)
            raise

    def _check_time(self) -> None:
        if self.office.stopping.is_set() or self.office.clock() > self.stop_at:
            raise Postponed

    def _record(self, alert: Alert, outcome: str | dict[str, int]) -> None:
        alert.deliveries = {**alert.deliveries, self.config.name: outcome}
        with self.office.database.transaction() as session:
            own = update(Alert).filter_by(id=alert.id)
            session.execute(own.values(deliveries=alert.deliveries))

    def _record_health(self, failure: str | None) -> None:
        """An outage is told once: to the admin, and on the other channels."""
        name = self.config.name
        with self.office.database.transaction() as session:
            row = board_row(session, self.board)
            told = select(Alert).filter_by(board=row.name, kind=_FAILING)
            told = told.where(Alert.key.contains(f"/{digest(name)}/"))
            if not failure and name in row.failing_channels:
                row.failing_channels = [each for each in row.failing_channels if each != name]
                for alert in session.scalars(told):
                    alert.dismissed = True
            already_told = name in row.failing_channels or (self.config.message_to and row.failure)
            if failure and not already_told:
                row.failing_channels = [*row.failing_channels, name]
                key = f"{digest(name)}/{len(session.scalars(told).all())}"
                now = self.office.now()
                if new := raise_alert(session, now, row.name, None, _FAILING, key, failure):
                    new.deliveries = {name: "skipped"}
