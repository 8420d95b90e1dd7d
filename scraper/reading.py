"""What the two engines share in reading a post: skins as rows of selectors, and their use."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from scraper.dates import Calendar, from_attribute
from scraper.document import Node, blank, first, select
from scraper.errors import ScraperError
from scraper.records import Post

SELECTOR_KEYS = ("post", "author", "date", "body", "signature")


@dataclass(frozen=True)
class Skin:
    """Where a skin puts each part of a post: CSS selectors, tried in order within the post."""

    name: str
    author: tuple[str, ...]
    date: tuple[str, ...]
    body: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """What a board's settings add to its pages."""

    selectors: Mapping[str, str] = field(default_factory=dict)
    calendar: Calendar = field(default_factory=Calendar)
    dice_account: str | None = None
    dice_faces: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key in self.selectors:
            if key not in SELECTOR_KEYS:
                raise ScraperError(
                    "bad_selector",
                    f"There is no selector named {key!r}: use {', '.join(SELECTOR_KEYS)}.",
                )

    def of(self, root: Node) -> "Reading":
        """The same, with dates read in the language of this page."""
        return replace(self, calendar=replace(self.calendar, language=root.get("lang", "")))

    def adapt(self, skin: Skin) -> Skin:
        """Put the board's own selectors before the skin's."""

        def own(key: str) -> tuple[str, ...]:
            return (self.selectors[key],) if key in self.selectors else ()

        return Skin(
            skin.name,
            own("author") + skin.author,
            own("date") + skin.date,
            own("body") + skin.body,
        )

    def drop_signatures(self, post: Node, *known: str) -> None:
        for selector in filter(None, (self.selectors.get("signature"), *known)):
            for signature in select(post, selector):
                blank(signature)

    def time_of(self, post: Node, skin: Skin) -> datetime | None:
        """A post's time. Its body must be out of the tree, or a date typed there would count."""
        holder = first(post, *skin.date)
        holder = post if holder is None else holder
        for stamp in holder.iter("time"):
            if moment := from_attribute(stamp.get("datetime", "")):
                return moment
        if self.calendar.zone is None:
            return None
        # Subjects and names are links, and may look like dates.
        lines = holder.xpath("descendant::text()[not(ancestor::a)]") or holder.itertext()
        return next(filter(None, (self.calendar.read(str(line)) for line in lines)), None)


def mark_guests(posts: list[Post]) -> list[Post]:
    """Where the page gives members' ids, a name without one has no account."""
    if not any(post.author_id for post in posts):
        return posts
    return [post if post.author_id else replace(post, guest=True) for post in posts]


def unreadable(part: str, post_id: int) -> ScraperError:
    return ScraperError(
        "no_posts",
        f"This theme hides the {part} of post {post_id} from every known selector: "
        f"set the board's `{part}` selector.",
    )
