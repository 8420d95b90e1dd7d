"""The tables. Any change needs a migration. JSON columns are replaced whole, never mutated."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

ROUND_FORMAT = 1
"""The shape of the JSON in rounds and drafts."""

RUNNING = ("open", "paused")
"""The statuses of a fight that is still polled; the others are `ended` and `abandoned`."""

SENT = ("sending", "held", "uncertain")
"""The statuses of a round whose reply may be on the board, so that nothing in it can change."""

Json = dict[str, Any]


class Moment(TypeDecorator[datetime]):
    """Stored in UTC without a zone, since SQLite keeps none."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Row(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text,
        datetime: Moment,
        Json: JSON,
        list[Json]: JSON,
        list[str]: JSON,
    }


class Board(Row):
    __tablename__ = "boards"

    name: Mapped[str] = mapped_column(primary_key=True)
    engine: Mapped[str | None]
    memory: Mapped[Json] = mapped_column(default=dict)
    """The scraper's own: cookies, back-off and the like."""
    accounts: Mapped[Json] = mapped_column(default=dict)
    """The ids learnt for the GMs' and Greffier's account names."""
    topics: Mapped[Json] = mapped_column(default=dict)
    """The last post seen in each watched topic that has no fight."""
    last_message: Mapped[int | None]
    failure: Mapped[str | None]
    polled_at: Mapped[datetime | None]
    visits: Mapped[int] = mapped_column(default=0)
    """Written before each, so that no password is tried while its refusal could not be stored."""
    failing_channels: Mapped[list[str]] = mapped_column(default=list)


class Fight(Row):
    __tablename__ = "fights"
    __table_args__ = (Index(None, "board", "status"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str]
    """Names the fight in its replies' references."""
    board: Mapped[str]
    topic_id: Mapped[int]
    forum_id: Mapped[int | None]
    rules: Mapped[str]
    title: Mapped[str]
    settings: Mapped[Json]
    status: Mapped[str] = mapped_column(default="open")
    round_id: Mapped[int | None]
    """The round being worked on: the open one, a correction, or the last of an ended fight."""
    created_at: Mapped[datetime]
    link: Mapped[str] = mapped_column(unique=True)
    """The unguessable part of the players' page's address."""
    secret: Mapped[str]
    """Signs personal links."""
    accounts: Mapped[Json] = mapped_column(default=dict)
    nicknames: Mapped[Json] = mapped_column(default=dict)
    away: Mapped[Json] = mapped_column(default=dict)
    paused_at: Mapped[datetime | None]
    resume_at: Mapped[datetime | None]
    restored_at: Mapped[datetime | None]
    """A round opened before this may have had a reply or a veto that is forgotten here."""

    last_post: Mapped[int | None]
    locked: Mapped[bool] = mapped_column(default=False)
    listed: Mapped[str | None]
    """How the sub-forum's listing showed the topic when it was last read."""
    read_at: Mapped[datetime | None]
    reread_at: Mapped[datetime | None]
    """When the last published round's posts were last read too."""
    wake_at: Mapped[datetime | None]
    """When something falls due even if nobody posts; once it has ended, only after a restore."""
    watchful: Mapped[bool] = mapped_column(default=False)
    """Whether an edit would matter now, so that a poll's spare request should go here."""
    failure: Mapped[str | None]


class Post(Row):
    """`channel` is `topic`; or `message` or `link` for private words, kept with their `round`."""

    __tablename__ = "posts"
    __table_args__ = (
        UniqueConstraint("fight_id", "channel", "number"),
        Index(None, "fight_id", "round"),
        Index(None, "fight_id", "seen_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    fight_id: Mapped[int] = mapped_column(ForeignKey("fights.id"))
    channel: Mapped[str] = mapped_column(default="topic")
    number: Mapped[int]
    """The board's id for it."""
    round: Mapped[int | None]
    author: Mapped[str]
    author_id: Mapped[int | None]
    guest: Mapped[bool] = mapped_column(default=False)
    time: Mapped[datetime | None]
    seen_at: Mapped[datetime]
    text: Mapped[str]
    rolls: Mapped[list[Json]] = mapped_column(default=list)
    pending: Mapped[bool] = mapped_column(default=False)
    deleted: Mapped[bool] = mapped_column(default=False)


class Edit(Row):
    """A post's change; `after` is None for a deletion."""

    __tablename__ = "edits"

    id: Mapped[int] = mapped_column(primary_key=True)
    fight_id: Mapped[int] = mapped_column(ForeignKey("fights.id"), index=True)
    post: Mapped[int]
    author: Mapped[str]
    before: Mapped[str]
    after: Mapped[str | None]
    seen_at: Mapped[datetime]


class Round(Row):
    """`number` counts replies, from 0 for the opening. A correction repeats its round's number."""

    __tablename__ = "rounds"
    __table_args__ = (
        UniqueConstraint("fight_id", "number", "correction"),
        Index(None, "fight_id", "reply_post"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    fight_id: Mapped[int] = mapped_column(ForeignKey("fights.id"))
    number: Mapped[int]
    correction: Mapped[int] = mapped_column(default=0)
    format: Mapped[int] = mapped_column(default=ROUND_FORMAT)
    status: Mapped[str] = mapped_column(default="collecting")
    edition: Mapped[int] = mapped_column(default=0)
    """Rises with each change, so that a GM who saw an earlier one overwrites nothing."""
    seed: Mapped[str]
    next_seed: Mapped[str]
    state: Mapped[Json]
    """As the round found it."""
    absences: Mapped[Json] = mapped_column(default=dict)
    """How many rounds in a row each fighter had missed before this one."""
    opened_at: Mapped[datetime]
    after_post: Mapped[int | None]
    """The round's posts come after this one."""
    until_post: Mapped[int | None]
    """And before this one, once its reply is on the topic."""
    deadline: Mapped[datetime | None]
    closed: Mapped[bool] = mapped_column(default=False)

    rulings: Mapped[list[Json]] = mapped_column(default=list)
    prose: Mapped[Json] = mapped_column(default=dict)
    settled: Mapped[list[str]] = mapped_column(default=list)
    """The keys of the questions dismissed and the readings confirmed."""
    notes: Mapped[list[str]] = mapped_column(default=list)
    """What the reply must own up to, already worded."""
    seen: Mapped[Json | None] = mapped_column(JSON(none_as_null=True))
    """The declarations when a GM first saw a draft."""
    manual: Mapped[bool] = mapped_column(default=False)
    """Whether a GM has stopped this round from publishing itself."""

    draft_id: Mapped[int | None]
    """The current version; once published, the one that players saw."""
    approved_by: Mapped[str | None]
    reply_post: Mapped[int | None]
    published_at: Mapped[datetime | None]

    @property
    def is_answered(self) -> bool:
        """The topic holds a reply that no draft matches, so a second must not be offered."""
        return bool(self.reply_post) and self.status in ("collecting", "drafted")


class Draft(Row):
    """One version of a round's reply, whole: its inputs, events, state after and text."""

    __tablename__ = "drafts"
    __table_args__ = (UniqueConstraint("round_id", "version"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id"))
    version: Mapped[int]
    code: Mapped[str]
    """The same for versions that differ only in their wording."""
    created_at: Mapped[datetime]
    deadline: Mapped[datetime | None]
    """The one that its text gives for the next round."""
    record: Mapped[Json]
    state: Mapped[Json]
    parts: Mapped[list[str]]


class Letter(Row):
    """Something to post, or with `to` a private message. Its row is written before it is sent.

    waiting -> sending -> sent, held or uncertain; or dropped.
    """

    __tablename__ = "letters"
    __table_args__ = (
        UniqueConstraint("fight_id", "mark"),
        Index(None, "fight_id", "status", "round_id"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    fight_id: Mapped[int] = mapped_column(ForeignKey("fights.id"))
    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id"))
    mark: Mapped[str]
    """What finds it on the topic."""
    part: Mapped[int | None]
    """Which part of the round's reply it is, if it is one."""
    to: Mapped[str | None]
    text: Mapped[str]
    status: Mapped[str] = mapped_column(default="waiting")
    sent_at: Mapped[datetime | None]


class Alert(Row):
    """`key` names the event, so that it is told once. `detail` is the admin's English."""

    __tablename__ = "alerts"
    __table_args__ = (UniqueConstraint("board", "key"), Index(None, "fight_id", "dismissed"))

    id: Mapped[int] = mapped_column(primary_key=True)
    board: Mapped[str]
    fight_id: Mapped[int | None] = mapped_column(ForeignKey("fights.id"))
    key: Mapped[str]
    kind: Mapped[str]
    text: Mapped[str]
    detail: Mapped[str | None]
    created_at: Mapped[datetime]
    dismissed: Mapped[bool] = mapped_column(default=False, index=True)
    announced: Mapped[bool] = mapped_column(default=False, index=True)
    """Whether the admin's terminal, or cron's mail, has had its turn."""
    deliveries: Mapped[Json] = mapped_column(default=dict)
    """By channel: `sent`, `unsure`, `skipped`, or how far a failed delivery got."""
    notified: Mapped[bool] = mapped_column(default=False, index=True)
    """Whether no channel is left to try."""


class Character(Row):
    """A player's character or, with `creature`, an entry of the board's own bestiary."""

    __tablename__ = "characters"
    __table_args__ = (UniqueConstraint("board", "rules", "slug"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    board: Mapped[str]
    rules: Mapped[str]
    slug: Mapped[str]
    name: Mapped[str]
    creature: Mapped[bool] = mapped_column(default=False)
    player: Mapped[str | None]
    sheet: Mapped[Json]
    dead: Mapped[bool] = mapped_column(default=False)
    edition: Mapped[int] = mapped_column(default=0)


class SheetChange(Row):
    """A line of a character's history. `kind`: edit, fight, death, undo, rest, heal or repair.

    Those hold sheets. A `rename` holds names, a `player` accounts, a `kill` or `revive` nothing.
    """

    __tablename__ = "sheet_changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    character_id: Mapped[int] = mapped_column(ForeignKey("characters.id"), index=True)
    fight_id: Mapped[int | None] = mapped_column(ForeignKey("fights.id"))
    kind: Mapped[str]
    before: Mapped[Json]
    after: Mapped[Json]
    by: Mapped[str | None]
    at: Mapped[datetime]


class SavedAction(Row):
    """A free action's terms, kept for reuse."""

    __tablename__ = "saved_actions"

    board: Mapped[str] = mapped_column(primary_key=True)
    rules: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    terms: Mapped[Json]


class User(Row):
    """A GM's access to the desk. `name` is their forum account, which boards list in `gms`."""

    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    boards: Mapped[list[str]]
    password_hash: Mapped[str | None]
    invitation_hash: Mapped[str | None]
    invitation_expires: Mapped[datetime | None]
    session_key: Mapped[str]
    """Changing it ends every session."""
    failures: Mapped[int] = mapped_column(default=0)
    failed_at: Mapped[datetime | None]
