"""What the review's buttons do. Each calls the service, as the command line does."""

from collections.abc import Callable
from contextlib import AbstractContextManager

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

Decision = Callable[[Docket], str | None]
"""It may return the key of a notice for the GM."""


def _decision(
    path: str, opened: Callable[[int], AbstractContextManager[Docket]]
) -> Callable[[Decision], Decision]:
    """Route a button whose work is one transaction, and which leads back to the review."""

    def route(decide: Decision) -> Decision:
        def view(fight_id: int) -> ResponseReturnValue:
            with opened(fight_id) as docket:
                notice = decide(docket)
            if notice:
                tell(notice)
            return to_review(fight_id)

        pages.add_url_rule(path, decide.__name__, on_review(view), methods=["POST"])
        return decide

    return route


@_decision("/repondre", amended)
def answer(docket: Docket) -> None:
    deciding.answer(docket, request.form["key"], number("choice") or 0, request.form["who"])


@_decision("/confirmer", amended)
def settle(docket: Docket) -> None:
    deciding.settle(docket, request.form["key"])


@_decision("/annuler-arbitrage", amended)
def withdraw_ruling(docket: Docket) -> None:
    deciding.withdraw_ruling(docket, number("ruling") or 0)


@_decision("/abandonner-rectificatif", amended)
def cancel_correction(docket: Docket) -> None:
    publishing.cancel_correction(docket)


@_decision("/rouvrir", docket_of)
def reopen(docket: Docket) -> None:
    publishing.reopen(docket)


@_decision("/regarder", docket_of)
def peek(docket: Docket) -> None:
    impartiality.peek(docket)
    refreshing.refresh(docket)


@_decision("/retenir", docket_of)
def withdraw(docket: Docket) -> str:
    impartiality.require_sight(docket)
    publishing.withdraw(docket)
    return "withdrawn"


@_decision("/deja-publie", docket_of)
def declare_published(docket: Docket) -> str:
    publishing.declare_published(docket, number("post") or 0, _version_seen(docket))
    return "published"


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
