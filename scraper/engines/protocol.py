"""What the rest of the package asks of an engine's module."""

from dataclasses import dataclass
from typing import Protocol

from scraper.document import Node
from scraper.reading import Reading
from scraper.records import Post


@dataclass(frozen=True)
class Paths:
    """An engine's addresses under the board's root, and the fields in which engines differ.

    `post` is None where no address is known to serve the page of a post in one request.
    `reply_in_forum` is for versions whose reply form must be told the sub-forum too.
    """

    topic: str
    later_page: str
    post: str | None
    locate: str
    forum: str
    later_forum_page: str
    login: tuple[str, ...]
    reply: str
    reply_in_forum: str | None
    compose: str
    inbox: str
    private: str
    last_post_field: str


class Software(Protocol):
    PATHS: Paths

    def read_posts(self, root: Node, reading: Reading) -> tuple[str, list[Post]]:
        """The skin's name and the page's posts. Leaves nothing that a member typed in the tree."""

    def read_private(self, root: Node, message_id: int, reading: Reading) -> Post | None:
        """The private message that a page shows."""

    def logged_in(self, root: Node) -> bool: ...
