"""What the review's buttons do. Each calls the service, as the command line does."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from greffier.desk import review
from greffier.desk.visit import (
    amended,
    docket_of,
    number,
    refused_on,
    reread,
    tell,
    to_review,
)
from greffier.desk.words import plain
from greffier.errors import Refusal
from greffier.fights import deciding, impartiality, letters, publishing, refreshing
from greffier.fights.docket import Docket
from greffier.store.tables import Round

pages = Blueprint("decisions", __name__, url_prefix="/combats/<int:fight_id>/round")
on_review = refused_on(review.page)


@pages.post("/repondre")
@on_review
def answer(fight_id: int) -> ResponseReturnValue:
    with amended(fight_id) as docket:
        deciding.answer(docket, request.form["key"], number("choice") or 0, request.form["who"])
    return to_review(fight_id)


@pages.post("/confirmer")
@on_review
def settle(fight_id: int) -> ResponseReturnValue:
    with amended(fight_id) as docket:
        deciding.settle(docket, request.form["key"])
    return to_review(fight_id)


@pages.post("/annuler-arbitrage")
@on_review
def withdraw_ruling(fight_id: int) -> ResponseReturnValue:
    with amended(fight_id) as docket:
        deciding.withdraw_ruling(docket, number("ruling") or 0)
    return to_review(fight_id)


@pages.post("/texte")
@on_review
def write(fight_id: int) -> ResponseReturnValue:
    """Only the texts that this GM changed, or vouched for again, are written."""
    form = request.form
    with amended(fight_id) as docket:
        for beat in form.getlist("beat"):
            text = form[f"text.{beat}"]
            if text != form[f"was.{beat}"] or f"keep.{beat}" in form:
                deciding.write(docket, beat, text.replace("\0", ""))
    return to_review(fight_id, "reponse")


@pages.post("/demander")
@on_review
def ask_player(fight_id: int) -> ResponseReturnValue:
    with amended(fight_id) as docket:
        text = deciding.ask_player(docket, request.form["who"])
        sent = bool(letters.letters(docket, "waiting"))
    if sent:
        reread(fight_id)
    tell("asked" if sent else "to_ask", text=plain(text))
    return to_review(fight_id)


@pages.post("/relire")
@on_review
def read_again(fight_id: int) -> ResponseReturnValue:
    _poll_and_tell(fight_id)
    return to_review(fight_id)


@pages.post("/clore")
@on_review
def close(fight_id: int) -> ResponseReturnValue:
    reread(fight_id)
    with amended(fight_id) as docket:
        deciding.close(docket)
    return to_review(fight_id)


@pages.post("/publier")
@on_review
def publish(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        publishing.approve(docket, _version_seen(docket), "death" in request.form)
    _poll_and_tell(fight_id)
    return to_review(fight_id)


@pages.post("/renvoyer")
@on_review
def resend(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        _version_seen(docket)
        publishing.resend(docket)
    _poll_and_tell(fight_id)
    return to_review(fight_id)


@pages.post("/retenir")
@on_review
def withdraw(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        impartiality.require_sight(docket)
        publishing.withdraw(docket)
    tell("withdrawn")
    return to_review(fight_id)


@pages.post("/deja-publie")
@on_review
def declare_published(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        publishing.declare_published(docket, number("post") or 0, _version_seen(docket))
    tell("published")
    return to_review(fight_id)


@pages.post("/regarder")
@on_review
def peek(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        impartiality.peek(docket)
        refreshing.refresh(docket)
    return to_review(fight_id)


@pages.post("/rouvrir")
@on_review
def reopen(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        publishing.reopen(docket)
    return to_review(fight_id)


@pages.post("/abandonner-rectificatif")
@on_review
def cancel_correction(fight_id: int) -> ResponseReturnValue:
    with amended(fight_id) as docket:
        publishing.cancel_correction(docket)
    return to_review(fight_id)


def _version_seen(docket: Docket) -> int:
    """A page left open from an earlier round approves nothing, though its version may match."""
    if not (seen := review.draft_seen(docket)):
        raise Refusal("stale")
    return seen.version


def _poll_and_tell(fight_id: int) -> None:
    with docket_of(fight_id) as docket:
        round_id, approved = docket.round.id, docket.round.status in ("approved", "sending")
    read = reread(fight_id)
    with docket_of(fight_id) as docket:
        status = docket.session.get_one(Round, round_id).status
    if status == "published":
        tell("published")
    elif approved and status in ("drafted", "collecting"):
        tell("not_sent", "warning")
    elif read and not approved:
        tell("reread")
