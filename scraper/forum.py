"""One board, as the service sees it."""

import time
from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from typing import Any, Self

import httpx

from scraper import doctor, messages, topics
from scraper.address import parse_address
from scraper.errors import ScraperError
from scraper.pace import Pace
from scraper.records import Engine, Finding, Form, Listed, PrivateMessage, Sent, Settings, Topic
from scraper.session import Session
from scraper.visit import Visit

# A shorter cookie is a flag or a user id, and masking it would garble the page.
_SHORTEST_SECRET_COOKIE = 12


class Forum:
    """Use it as a context manager, from one thread. Every failure is a `ScraperError`.

    It logs in when a page shows that it must, and never tries a rejected password again.
    `memory` is what an earlier run's `memory` gave. No request starts past `stop_at`, by `clock`,
    nor once `stopped` says so.
    """

    def __init__(
        self,
        settings: Settings,
        memory: Mapping[str, Any] | None = None,
        *,
        transport: httpx.BaseTransport | None = None,
        clock: Callable[[], float] = time.time,
        sleep: Callable[[float], object] = time.sleep,
        stop_at: float | None = None,
        stopped: Callable[[], bool] = lambda: False,
    ) -> None:
        base = parse_address(settings.url).base
        kept = deepcopy(dict(memory)) if memory and memory.get("base") == base else {}
        cookies = kept.pop("cookies", []) if kept.get("account") == settings.username else []
        kept |= {"base": base, "account": settings.username}
        pace = Pace(kept, settings.delay, clock, sleep, stop_at, stopped)
        self._visit = Visit(settings, Session(settings, base, cookies, pace, transport), kept)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._visit.session.close()

    @property
    def memory(self) -> dict[str, Any]:
        """What to keep until the next run, after an error too. JSON-able, and secret: cookies."""
        return deepcopy(self._visit.memory) | {"cookies": self._visit.session.cookies}

    @property
    def engine(self) -> Engine:
        """From the settings, the memory or the address; failing those, at one request's cost."""
        return self._visit.engine

    @property
    def requests(self) -> int:
        return self._visit.session.requests

    def topic(self, topic_id: int, since_post: int | None = None) -> Topic:
        """Every post from the page of `since_post`, or from before it if it is gone, to the end."""
        return topics.read_topic(self._visit, topic_id, since_post)

    def locate(self, url: str) -> tuple[int, int | None]:
        """The topic and post ids behind an address of this board."""
        self._visit.address_on_board(url)
        address = parse_address(url)
        topic_id = address.topic_id
        if topic_id is None and address.post_id is not None:
            path = self._visit.paths.locate.format(post=address.post_id)
            topic_id = self._visit.page(path).topic_id
        if topic_id is None:
            raise ScraperError(
                "bad_address", "That address names no topic: open the topic and copy its address."
            )
        return topic_id, address.post_id

    def listing(self, forum_id: int, wanted: Collection[int] = ()) -> list[Listed]:
        """A sub-forum's first page, and a few more while a `wanted` topic is missing."""
        return topics.read_forum(self._visit, forum_id, wanted)

    def reply_form(self, topic_id: int) -> Form:
        """Load a topic's reply form. No post can have been stored."""
        return messages.reply_form(self._visit, topic_id)

    def send(self, form: Form, text: str, *, after_post: int | None) -> Sent:
        """Submit a reply, at most once, on condition that `after_post` is the topic's last post.

        An error is raised only if nothing left: out of time, backing off, or no connection.
        """
        return messages.send_reply(self._visit, form, text, after_post)

    def send_private(self, to: str, subject: str, text: str, *, verbatim: bool = False) -> Sent:
        """Send a private message to the member of that name. An error means that none left.

        With `verbatim`, its BBCode is shown as typed.
        """
        return messages.send_private(self._visit, to, subject, text, verbatim)

    def inbox(self, after: int | None) -> list[PrivateMessage]:
        """The private messages whose id is above `after`, oldest first."""
        return messages.inbox(self._visit, after)

    def examine(self, url: str | None) -> list[Finding]:
        """Check the board, and the topic at `url` if there is one. Never posts, never raises."""
        return doctor.examine(self._visit, (lambda: self.locate(url)[0]) if url else None)

    def snapshot(self, url: str) -> bytes:
        """A page of the board without session ids, tokens, keys or password."""
        from scraper.snapshot import without_secrets

        address = self._visit.address_on_board(url)
        try:
            answer = self._visit.get(address)
        except ScraperError as error:
            if error.code not in ("password_rejected", "captcha", "login_failed"):
                raise
            answer = self._visit.session.get(address)
        cookies = (cookie["value"] or "" for cookie in self._visit.session.cookies)
        secrets = [value for value in cookies if len(value) >= _SHORTEST_SECRET_COOKIE]
        secrets.append(self._visit.settings.password or "")
        return without_secrets(answer.raw, answer.charset, secrets)
