"""Taking in a fight that another installation wrote out."""

import json
import secrets
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import or_, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from greffier.config import BoardConfig
from greffier.errors import GreffierError, Refusal
from greffier.fights.characters import Register
from greffier.fights.docket import Docket
from greffier.fights.refreshing import refresh
from greffier.french import say
from greffier.office import Office, board_row
from greffier.restoring import distrust
from greffier.store import tables
from greffier.store.tables import ROUND_FORMAT, RUNNING, Draft, Fight, Post, Round
from greffier.tomlfile import mistakes_in
from greffier.transfer.document import FORMAT, VERSION, Document, RoundEntry

MAX_BYTES = 200_000_000


def read_export(path: Path) -> Document:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise GreffierError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB.")
        table = json.loads(path.read_bytes())
    except OSError as error:
        raise GreffierError(f"{path}: cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict) or table.get("format") != FORMAT:
        raise GreffierError(f"{path}: not a whole file made by `greffier fight export`.")
    newer = GreffierError(f"{path}: written by a newer Greffier. Upgrade Greffier.")
    if isinstance(table.get("version"), int) and table["version"] > VERSION:
        raise newer
    try:
        document = Document.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise GreffierError(f"{path}: {place}: {first['msg']}. Export it again.") from None
    if any(each.format > ROUND_FORMAT for each in document.rounds):
        raise newer
    return document


def import_fight(office: Office, document: Document, board_name: str | None = None) -> int:
    """Store it whole or not at all. `board_name` is for a forum whose address has changed."""
    config = office.config
    board = config.board(board_name) if board_name else config.board_at(document.board)
    try:
        with mistakes_in(), office.database.transaction() as session:
            docket = Docket(office, session, _add_fight(session, board, document))
            _add_characters(docket, document)
            _add_history(docket, document)
            if docket.fight.status != "abandoned":
                distrust(session, docket.fight, docket.now)
                refresh(docket)
                docket.fight.wake_at = docket.now
            return docket.fight.id
    except (IntegrityError, KeyError, TypeError, ValueError):
        raise GreffierError("The file's entries do not fit together. Export it again.") from None


def _add_fight(session: Session, board: BoardConfig, document: Document) -> Fight:
    entry = document.fight
    board_row(session, board, locked=True)
    on_topic = select(Fight).filter_by(board=board.name, topic_id=entry.topic_id)
    rivals = Fight.status.in_(RUNNING if entry.status in RUNNING else ())
    for other in session.scalars(on_topic.where(or_(rivals, Fight.code == entry.code))):
        if other.status in RUNNING:
            raise Refusal("topic_taken", fight=other.id)
        # One that was abandoned here for a move may come back.
        if other.status == "ended" or entry.status == "abandoned":
            raise GreffierError(f"This fight is already here, as fight {other.id}.")
    taken = session.scalar(select(Fight.id).filter_by(link=entry.link))
    fight = Fight(
        **entry.model_dump(exclude={"link", "secret", "round_id"}),
        board=board.name,
        link=entry.link if entry.link and not taken else secrets.token_urlsafe(16),
        secret=entry.secret or secrets.token_hex(16),
    )
    session.add(fight)
    session.flush()
    return fight


def _add_characters(docket: Docket, document: Document) -> None:
    """A character that this board already has keeps the sheet that it has here."""
    register = Register.of(docket)
    for entry in document.characters:
        if not register.find(entry.name):
            character = register.create(entry.name, entry.sheet, entry.player)
            character.dead = entry.dead
            own = {"character_id": character.id, "fight_id": docket.fight.id}
            docket.session.add_all(
                tables.SheetChange(**each.model_dump(), **own) for each in entry.changes
            )


def _add_history(docket: Docket, document: Document) -> None:
    session, fight = docket.session, docket.fight
    fight.settings = docket.settings.model_dump()
    posts = {e.id: Post(**e.model_dump(exclude={"id"}), fight_id=fight.id) for e in document.posts}
    drawn: dict[int, str] = {}
    rounds = {each.id: _round(docket, each, drawn) for each in document.rounds}
    session.add_all([*posts.values(), *rounds.values()])
    session.add_all(tables.Edit(**each.model_dump(), fight_id=fight.id) for each in document.edits)
    session.flush()
    drafts = {}
    for entry in document.drafts:
        draft = drafts[entry.id] = Draft(**entry.model_dump(exclude={"id"}))
        draft.round_id = rounds[entry.round_id].id
        counted = [posts[each].id for each in entry.record["posts"] if each in posts]
        draft.record = {**entry.record, "posts": counted}
        # Read once now, so that a faulty one is refused here and not in some later poll.
        docket.minutes(draft)
        docket.rulebook.load(draft.state)
    session.add_all(drafts.values())
    for letter in document.letters:
        own = {"fight_id": fight.id, "round_id": rounds[letter.round_id].id}
        session.add(tables.Letter(**letter.model_dump() | own))
    session.flush()
    for each in document.rounds:
        if each.draft_id is not None or each.status == "published":
            rounds[each.id].draft_id = drafts[each.draft_id or 0].id
    fight.round_id = rounds[document.fight.round_id].id


def _round(docket: Docket, entry: RoundEntry, drawn: dict[int, str]) -> Round:
    """Seeds left out of the file are drawn afresh, and the reply that reveals one says so."""

    def seed(kept: str | None, number: int) -> str:
        return kept or drawn.setdefault(number, docket.office.seeds(docket.fight.topic_id, number))

    round = Round(**entry.model_dump(exclude={"id", "draft_id"}), fight_id=docket.fight.id)
    round.seed = seed(entry.seed, entry.number)
    round.next_seed = seed(entry.next_seed, entry.number + 1)
    if not entry.seed:
        round.notes = list(dict.fromkeys([*entry.notes, str(say("reply.note.new_seed"))]))
    docket.rulebook.load(round.state)
    docket.entries(round)
    return round
