"""Pages of one board, fetched as its account sees them."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from scraper import notices
from scraper.address import parse_address, split_address
from scraper.dates import Calendar
from scraper.engines import ENGINES, engine_of
from scraper.engines.protocol import Paths, Software
from scraper.errors import ScraperError
from scraper.login import Account
from scraper.page import read_tree
from scraper.reading import Reading
from scraper.records import Engine, Page, Settings
from scraper.session import Answer, Session


class Visit:
    def __init__(self, settings: Settings, session: Session, memory: dict[str, Any]) -> None:
        self.settings = settings
        self.session = session
        self.memory = memory
        self.account = Account(settings, session, memory)
        try:
            self._zone = ZoneInfo(settings.zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ScraperError(
                "bad_zone", f"{settings.zone!r} is not a time zone: write it like Europe/Paris."
            ) from None

    @property
    def engine(self) -> Engine:
        engine: Engine | None = (
            self.settings.engine
            or self.memory.get("engine")
            or parse_address(self.settings.url).engine
            or engine_of(self.session.get("").root)
        )
        if engine is None:
            raise ScraperError(
                "unknown_engine",
                f"{self.session.base} looks like neither phpBB nor Forumactif: give the address "
                "of one of its topics, or set the engine.",
            )
        self.memory["engine"] = engine
        return engine

    @property
    def software(self) -> Software:
        return ENGINES[self.engine]

    @property
    def paths(self) -> Paths:
        return self.software.PATHS

    @property
    def reading(self) -> Reading:
        now = datetime.fromtimestamp(self.session.pace.clock(), UTC)
        own = self.settings
        return Reading(own.selectors, Calendar(self._zone, now), own.dice_account, own.dice_faces)

    def get(self, address: str) -> Answer:
        """Fetch a page; if the session has lapsed, log in and fetch it again."""
        answer = self.session.get(address)
        if not self.account.exists or self.account.is_in(self.software, answer.root):
            return answer
        if engine_of(answer.root) is None:
            return answer
        self.account.log_in(self.software)
        answer = self.session.get(address)
        if engine_of(answer.root) and not self.account.is_in(self.software, answer.root):
            raise ScraperError(
                "login_failed",
                "The board forgets the log-in at once: check that the configured address is "
                "the one in its cookie settings.",
            )
        return answer

    def get_as_member(self, address: str) -> Answer:
        self.account.require()
        return self.get(address)

    def page(self, address: str, start: int | None = None) -> Page:
        """A topic's page. `start` is the offset asked for, which counts if the page gives none."""
        answer = self.get(address)
        try:
            page = read_tree(answer.root, self.reading, self.engine, answer.status)
        except ScraperError as error:
            self._heed(error)
            raise
        return page if page.start is not None else replace(page, start=start)

    def address_on_board(self, url: str) -> str:
        """The path and query of an address that a user pasted, which must be this board's."""
        theirs, ours = parse_address(url).base, self.session.base
        if _site(theirs) != _site(ours):
            raise ScraperError(
                "bad_address", f"That address is on {theirs}: give one on this board, {ours}."
            )
        parts = split_address(url)
        return f"/{parts.path.lstrip('/')}?{parts.query}".removesuffix("?")

    def _heed(self, error: ScraperError) -> None:
        """Back off when the board asks for it in a page of its own, whatever the status."""
        if error.code in ("rate_limited", "blocked"):
            self.session.pace.failed(error, told_to_stop=True)

    def unexpected(self, answer: Answer, wanted: str) -> ScraperError:
        error = notices.diagnose(answer.root, answer.status)
        self._heed(error)
        if error.code in ("not_a_topic", "no_posts"):
            return ScraperError(
                "unexpected_page",
                f"The board did not serve {wanted}: run the doctor and save the page."
                + notices.quoting(notices.message_of(answer.root)),
            )
        return error


def _site(base: str) -> str:
    return base.partition("://")[2].removeprefix("www.")
