"""The file's shape. Its fields are named as the tables' columns, but are fixed by `VERSION`."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

FORMAT, VERSION = "greffier-fight", 1

Json = dict[str, Any]
Number = Annotated[int, Field(ge=0, lt=2**31)]
Text = Annotated[str, AfterValidator(lambda text: text.replace("\0", ""))]


class Entry(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class FightEntry(Entry):
    code: str = Field(pattern=r"^[0-9a-f]{4}$")
    topic_id: Number
    forum_id: Number | None
    rules: Text
    title: Text
    settings: Json
    status: Literal["open", "paused", "ended", "abandoned"]
    round_id: Number
    created_at: AwareDatetime
    link: Text | None
    secret: Text | None
    accounts: dict[str, int]
    nicknames: dict[str, str]
    away: dict[str, str]
    paused_at: AwareDatetime | None
    resume_at: AwareDatetime | None
    last_post: Number | None


class PostEntry(Entry):
    id: Number
    channel: Literal["topic", "message", "link"]
    number: Number
    round: Number | None
    author: Text
    author_id: Number | None
    guest: bool
    time: AwareDatetime | None
    seen_at: AwareDatetime
    text: Text
    rolls: list[Json]
    pending: bool
    deleted: bool


class EditEntry(Entry):
    post: Number
    author: Text
    before: Text
    after: Text | None
    seen_at: AwareDatetime


class RoundEntry(Entry):
    id: Number
    number: Number
    correction: Number
    format: Number
    status: Literal[
        "collecting",
        "drafted",
        "approved",
        "sending",
        "held",
        "uncertain",
        "published",
        "cancelled",
    ]
    seed: Text | None
    next_seed: Text | None
    state: Json
    absences: dict[str, int]
    opened_at: AwareDatetime
    after_post: Number | None
    until_post: Number | None
    deadline: AwareDatetime | None
    closed: bool
    rulings: list[Json]
    prose: dict[str, Json]
    settled: list[str]
    notes: list[str]
    seen: Json | None
    manual: bool
    draft_id: Number | None
    approved_by: Text | None
    reply_post: Number | None
    published_at: AwareDatetime | None


class DraftEntry(Entry):
    id: Number
    round_id: Number
    version: Number
    code: Text
    created_at: AwareDatetime
    deadline: AwareDatetime | None
    record: Json
    state: Json
    parts: list[str] = Field(min_length=1)


class LetterEntry(Entry):
    round_id: Number
    mark: Text
    part: Number | None
    to: Text | None
    text: Text
    status: Literal["waiting", "sending", "sent", "held", "uncertain", "dropped"]
    sent_at: AwareDatetime | None


class ChangeEntry(Entry):
    kind: Text
    before: Json
    after: Json
    by: Text | None
    at: AwareDatetime


class CharacterEntry(Entry):
    """`changes` are those that this fight made, which a correction of its end would undo."""

    slug: Text
    name: Text
    player: Text | None
    sheet: Json
    dead: bool
    changes: list[ChangeEntry] = Field(default_factory=list)


class Document(Entry):
    """`board` is the forum's address. Ids only tie the file's own entries together."""

    format: str = FORMAT
    version: int = VERSION
    board: str
    fight: FightEntry
    characters: list[CharacterEntry]
    posts: list[PostEntry]
    edits: list[EditEntry]
    rounds: list[RoundEntry]
    drafts: list[DraftEntry]
    letters: list[LetterEntry]
