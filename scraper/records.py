"""What goes into the scraper and what comes out of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

Engine = Literal["phpbb", "forumactif"]
Outcome = Literal["posted", "held", "overtaken", "flood", "too_long", "refused", "unknown"]


@dataclass(frozen=True)
class Settings:
    """How to reach one board. Delays and the time-out are in seconds."""

    url: str
    engine: Engine | None = None
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    zone: str = "Europe/Paris"
    delay: float = 1.0
    form_delay: float = 2.0
    timeout: float = 20.0
    selectors: Mapping[str, str] = field(default_factory=dict)
    dice_account: str | None = None
    dice_faces: Mapping[str, int] = field(default_factory=dict)
    contact: str | None = None
    check_clock: bool = False
    """Refuse a page whose date shows that our clock, or the board's, has jumped."""


@dataclass(frozen=True)
class Roll:
    """A throw of Forumactif's own dice.

    `separate` marks the board's result post, as opposed to a roll inside the player's own.
    `faces` is empty when a face is an image that `dice_faces` does not list.
    """

    roller: str
    die: str
    faces: tuple[int, ...]
    separate: bool


@dataclass(frozen=True)
class Post:
    """One post, its body turned back into BBCode.

    `guest` is None when the page cannot tell. `pending` marks a post that awaits approval, which
    only its author and the moderators see.
    """

    id: int
    author: str
    author_id: int | None
    guest: bool | None
    time: datetime | None
    text: str
    pending: bool = False
    rolls: tuple[Roll, ...] = ()


@dataclass(frozen=True)
class Page:
    """One page of a topic.

    `start` is the offset of its first post and `total` the topic's length, where the page says;
    `offsets` are those of the pages it links to.
    """

    engine: Engine
    skin: str
    topic_id: int | None
    forum_id: int | None
    title: str
    posts: tuple[Post, ...]
    locked: bool
    logged_in: bool
    start: int | None = None
    total: int | None = None
    offsets: tuple[int, ...] = ()


@dataclass(frozen=True)
class Topic:
    """A topic's posts, in order, up to its last."""

    id: int
    forum_id: int | None
    title: str
    posts: tuple[Post, ...]
    locked: bool


@dataclass(frozen=True)
class Listed:
    """A row of a sub-forum's listing. A figure that the theme does not show is None."""

    topic_id: int
    title: str
    last_post_id: int | None
    replies: int | None
    locked: bool


@dataclass(frozen=True)
class Address:
    """What an address points at. `base` is the board's root and ends in a slash."""

    base: str
    engine: Engine | None
    topic_id: int | None
    post_id: int | None
    forum_id: int | None


@dataclass(frozen=True)
class Form:
    """A board's form as a browser would submit it, less the button. Its fields hold tokens."""

    action: str = field(repr=False)
    fields: tuple[tuple[str, str], ...] = field(repr=False)
    charset: str
    loaded_at: float
    last_post_id: int | None = None


@dataclass(frozen=True)
class Sent:
    """What became of a message.

    `posted` and `held` (awaiting a moderator) are stored; `unknown` may be; the others are not.
    `code` gives the cause of a refusal as a `ScraperError` would: `login_required` and `bad_token`
    are worth another try with a fresh form.
    """

    outcome: Outcome
    post_id: int | None = None
    message: str = ""
    code: str | None = None


@dataclass(frozen=True)
class PrivateMessage:
    """A message of the account's inbox, its body as BBCode."""

    id: int
    author: str
    author_id: int | None
    time: datetime | None
    subject: str
    text: str


@dataclass(frozen=True)
class Finding:
    """The result of one check of a board; `remedy` is empty when there is nothing to change."""

    check: str
    ok: bool
    detail: str
    remedy: str = ""
