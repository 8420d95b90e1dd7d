"""What a fight has been through, a page at a time so that a long one costs no more."""

from typing import Any

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from greffier.chronicle import chronicle
from greffier.desk.differences import between
from greffier.desk.heading import render_fight
from greffier.desk.ruling_forms import summary
from greffier.desk.visit import MAX_ID, docket_of, number
from greffier.fights.docket import Docket
from greffier.store.tables import Draft, Edit, Round
from resolver.narration import Narrator

pages = Blueprint("history", __name__, url_prefix="/combats/<int:fight_id>")

ROUNDS_A_PAGE = 3
EDITS_A_PAGE = 10


@pages.get("/historique")
def rounds(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        found, older = published_rounds(docket)
        played = [_played(docket, each) for each in found]
        return render_fight("fight/history.html", docket, played=played, older=older)


@pages.get("/modifications")
def edits(fight_id: int) -> ResponseReturnValue:
    query = select(Edit).filter_by(fight_id=fight_id).where(Edit.id < (number("avant") or MAX_ID))
    with docket_of(fight_id) as docket:
        found = list(docket.session.scalars(query.order_by(Edit.id.desc()).limit(EDITS_A_PAGE + 1)))
        shown = [(each, between(each.before, each.after or "")) for each in found[:EDITS_A_PAGE]]
        older = found[-2].id if len(found) > EDITS_A_PAGE else None
        return render_fight("fight/edits.html", docket, edits=shown, older=older)


@pages.get("/chronique.txt")
def download(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        return Response(chronicle(docket), mimetype="text/plain")


def published_rounds(docket: Docket) -> tuple[list[Round], int | None]:
    """The page that the request asks for, newest first, and where the next one starts."""
    current = docket.round.number
    before = number("avant") or current + bool(docket.published(current))
    first = max(0, before - ROUNDS_A_PAGE)
    query = select(Round).filter_by(fight_id=docket.fight.id, status="published")
    query = query.where(Round.number >= first, Round.number < before)
    ordered = query.order_by(Round.number.desc(), Round.correction.desc())
    return list(docket.session.scalars(ordered)), first or None


def _played(docket: Docket, round: Round) -> dict[str, Any]:
    draft = docket.session.get_one(Draft, round.draft_id)
    narrator = Narrator(docket.rulebook.system, docket.rulebook.load(draft.state))
    return {
        "round": round,
        "number": docket.round_label(round),
        "parts": draft.parts,
        "rulings": [summary(narrator, each) for each in docket.minutes(draft).rulings],
    }
