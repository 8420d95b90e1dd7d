"""A fight's deadline, pauses, absences and settings. They show no draft, so any GM may use them."""

from datetime import datetime, timedelta

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from greffier.desk.forms import Form, labelled
from greffier.desk.heading import render_fight
from greffier.desk.visit import docket_of, refused_on, tell
from greffier.desk.words import mistake
from greffier.fightfile import Settings
from greffier.fights import scheduling
from greffier.fights.docket import Docket
from resolver import validate

pages = Blueprint("calendar", __name__, url_prefix="/combats/<int:fight_id>/reglages")

HORIZON = timedelta(days=3653)


@pages.get("")
def page(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        away = {name: datetime.fromisoformat(back) for name, back in docket.fight.away.items()}
        deadline = (docket.following(docket.round) or docket.round).deadline
        is_settings = request.endpoint == "calendar.change_settings"
        form = Form(Settings)
        return render_fight(
            "fight/calendar.html",
            docket,
            deadline=deadline and deadline.astimezone(docket.board.zone),
            players=[each for each in docket.public_state().present() if each.player],
            away={name: back for name, back in away.items() if back > docket.now},
            fields=(form.shown if is_settings else form.fields)(docket.settings.model_dump()),
        )


@pages.post("")
@refused_on(page)
def change_settings(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket, labelled():
        settings = validate(Settings, Form(Settings).read(request.form))
        scheduling.change_settings(docket, settings.model_dump())
    return _done(fight_id, "saved")


@pages.post("/echeance")
@refused_on(page)
def extend(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        if not (until := _until(docket)):
            raise mistake("bad_date")
        scheduling.extend(docket, until)
    return _done(fight_id, "extended")


@pages.post("/pause")
@refused_on(page)
def pause(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        scheduling.pause(docket, _until(docket))
    return _done(fight_id, "paused")


@pages.post("/reprise")
@refused_on(page)
def resume(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        scheduling.resume(docket)
    return _done(fight_id, "resumed")


@pages.post("/absence")
@refused_on(page)
def set_away(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        scheduling.set_away(docket, request.form["who"], _until(docket))
    return _done(fight_id, "saved")


@pages.post("/abandon")
@refused_on(page)
def abandon(fight_id: int) -> ResponseReturnValue:
    if "sure" not in request.form:
        raise mistake("unconfirmed")
    with docket_of(fight_id) as docket:
        scheduling.abandon(docket)
    tell("abandoned")
    return redirect(url_for("inbox.page"), 303)


def _until(docket: Docket) -> datetime | None:
    """The date typed, which is in the board's time zone."""
    if not (typed := request.form.get("until")):
        return None
    try:
        until = datetime.fromisoformat(typed).replace(tzinfo=docket.board.zone)
    except ValueError:
        raise mistake("bad_date") from None
    if until - docket.now > HORIZON:
        raise mistake("bad_date")
    return until


def _done(fight_id: int, notice: str) -> ResponseReturnValue:
    tell(notice)
    return redirect(url_for(".page", fight_id=fight_id), 303)
