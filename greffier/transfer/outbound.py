"""Writing a fight out."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import select

from greffier.fights import publishing
from greffier.fights.characters import Register, cast_of
from greffier.fights.docket import Docket
from greffier.fights.impartiality import require_sight
from greffier.store.tables import Draft, Edit, Letter, Post, Round, SheetChange
from greffier.transfer.document import ChangeEntry, CharacterEntry, Document


def export(docket: Docket, with_secrets: bool = False) -> str:
    """Without secrets, it holds nothing from which a round still to be published could be told."""
    if with_secrets or docket.round.rulings:
        require_sight(docket)
    if with_secrets and docket.round.draft_id:
        publishing.show(docket)
    drafts = select(Draft).join(Round).where(Round.fight_id == docket.fight.id).order_by(Draft.id)
    document = Document.model_validate(
        {
            "board": docket.board.url,
            "fight": docket.fight,
            "characters": list(_characters(docket)),
            "posts": _rows(docket, Post),
            "edits": _rows(docket, Edit),
            "rounds": _rows(docket, Round),
            "drafts": list(docket.session.scalars(drafts)),
            "letters": _rows(docket, Letter),
        }
    )
    if not with_secrets:
        _withhold(document)
    return document.model_dump_json(indent=1)


def _rows(docket: Docket, table: type[Post | Edit | Round | Letter | SheetChange]) -> list[Any]:
    query = select(table).filter_by(fight_id=docket.fight.id).order_by(table.id)
    return list(docket.session.scalars(query))


def _characters(docket: Docket) -> Iterator[CharacterEntry]:
    register, changes = Register.of(docket), _rows(docket, SheetChange)
    draft = docket.draft(docket.round)
    states = [docket.state(docket.round), *([docket.rulebook.load(draft.state)] if draft else [])]
    names = (fighter.character for state in states for fighter in cast_of(state).values())
    for character in filter(None, map(register.find, dict.fromkeys(filter(None, names)))):
        entry = CharacterEntry.model_validate(character)
        own = (each for each in changes if each.character_id == character.id)
        entry.changes = [ChangeEntry.model_validate(each) for each in own]
        yield entry


def _withhold(document: Document) -> None:
    published = [each for each in document.rounds if each.status == "published"]
    revealed = {each.seed for each in published}
    played = {each.number for each in published}
    document.fight.link = document.fight.secret = None
    for round in document.rounds:
        round.seed = round.seed if round.seed in revealed else None
        round.next_seed = round.next_seed if round.next_seed in revealed else None
        if round.status != "published":
            round.draft_id, round.prose = None, {}
            round.seen = round.seen if round.correction else None
            if round.status in ("drafted", "approved"):
                round.status, round.approved_by = "collecting", None
    shown = {each.draft_id for each in published}
    document.drafts = [each for each in document.drafts if each.id in shown]
    document.posts = [
        each
        for each in document.posts
        if not each.pending and (each.channel == "topic" or each.round in played)
    ]
    # What was sent must still be known, so as not to be sent twice; its words need not be.
    document.letters = [each for each in document.letters if not each.to]
    for letter in document.letters:
        letter.text = "" if letter.part else letter.text
