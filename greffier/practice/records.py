"""A practice board's settings and what it stores."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

PRACTICE_PASSWORD = "entrainement"
"""Accounts that keep this password are offered on the log-in page."""


@dataclass
class Settings:
    """What an administrator would choose. Durations are in seconds."""

    page_size: int = 10
    topics_per_page: int = 50
    token_delay: float = 0.0
    flood: float = 0.0
    max_length: int = 60000
    post_review: bool = True
    charset: str = "utf-8"
    folder: str = ""
    skin: str = "phpbb3"
    adverts: bool = True
    timezone: str = "Europe/Paris"
    founder: str = "Fondateur"
    clock: Callable[[], float] = time.time

    def __post_init__(self) -> None:
        folder = self.folder.strip("/")
        self.folder = f"/{folder}" if folder else ""
        if self.skin not in ("phpbb3", "modernbb"):
            raise ValueError(f"Unknown skin {self.skin!r}: choose phpbb3 or modernbb.")
        if min(self.page_size, self.topics_per_page) < 1:
            raise ValueError("page_size and topics_per_page must be at least 1.")


@dataclass
class Member:
    id: int
    name: str
    password: str
    moderator: bool
    queued: bool
    signature: str
    failed_logins: int = 0
    last_sent: float | None = None


@dataclass
class Post:
    id: int
    author: str
    text: str
    approved: bool
    author_id: int | None  # None for a guest
    topic_id: int
    time: float
    subject: str = ""
    deleted: bool = False
    edit_count: int = 0  # of the edits that left a notice
    editor: str = ""
    edit_time: float = 0.0
    signed: bool = True
    bbcode: bool = True
    smilies: bool = True
    bare_links: bool = True


@dataclass
class Forum:
    id: int
    title: str
    members_only: bool
    moderators_only: bool
    guests_post: bool


@dataclass
class Topic:
    id: int
    forum: Forum
    title: str
    locked: bool = False
    posts: list[Post] = field(default_factory=list)

    @property
    def public_posts(self) -> list[Post]:
        return [post for post in self.posts if post.approved and not post.deleted]

    @property
    def last_post_id(self) -> int:
        return max((post.id for post in self.public_posts), default=0)


@dataclass
class PrivateMessage:
    id: int
    sender: str
    to: str
    subject: str
    text: str
    sender_id: int
    to_id: int
    time: float
    read: bool = False
