"""One request: who is asking, what they may reach, and how a refused form comes back."""

import hmac
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from flask import abort, current_app, flash, g, make_response, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from greffier.config import BoardConfig
from greffier.desk import users
from greffier.desk.words import explained, say
from greffier.errors import GreffierError, Refusal
from greffier.fights import deciding
from greffier.fights.docket import Docket, open_docket
from greffier.office import Office
from greffier.polling.poll import poll
from greffier.store.database import StoreError
from greffier.store.tables import Alert, Character, Fight, User
from resolver import ResolverError, system_names
from scraper import ScraperError

View = Callable[..., ResponseReturnValue]

REFUSALS = (GreffierError, ResolverError, ScraperError)
MAX_ID = 2**31 - 1
_OPEN = {"static", "health", "access", "players"}
_OWNED: dict[str, type[Fight | Character | Alert]] = {
    "fight_id": Fight,
    "character_id": Character,
    "alert_id": Alert,
}


def office() -> Office:
    found: Office = current_app.config["OFFICE"]
    return found


def gm() -> str:
    return str(g.gm)


def admit() -> ResponseReturnValue | None:
    """Every route is a GM's unless `_OPEN` names it, and what its address names must be theirs."""
    if request.endpoint is None or (request.blueprint or request.endpoint) in _OPEN:
        return None
    with office().database.transaction() as store:
        user = store.get(User, session["user"]) if "user" in session else None
        if not (user and hmac.compare_digest(user.session_key, session.get("key", ""))):
            wanted = request.full_path.rstrip("?") if request.method == "GET" else "/"
            return redirect(url_for("access.log_in", suite=None if wanted == "/" else wanted))
        g.gm, g.boards = user.name, users.boards_of(office().config, user)
        if not all(_is_theirs(store, *each) for each in (request.view_args or {}).items()):
            abort(404)
    return None


def _is_theirs(store: Session, name: str, value: Any) -> bool:
    if name in _OWNED:
        row: Any = store.get(_OWNED[name], value) if value <= MAX_ID else None
        return row is not None and row.board in g.boards
    if name == "board":
        return value in g.boards
    return name != "rules" or value in system_names()


def board_at(url: str, among: Collection[str] | None = None) -> BoardConfig:
    """The GM's board that an address is on. The desk fetches from no other place."""
    board = office().config.board_at(url)
    if board.name not in (g.boards if among is None else among):
        raise Refusal("foreign_address", url=url, known="")
    return board


def number(name: str) -> int | None:
    """A whole number of the request, if it is one that a database can hold."""
    value = request.values.get(name, type=int)
    return value if value is not None and 0 <= value <= MAX_ID else None


@contextmanager
def docket_of(fight_id: int) -> Iterator[Docket]:
    with open_docket(office(), fight_id, gm()) as docket:
        docket.attended = True
        yield docket


@contextmanager
def amended(fight_id: int) -> Iterator[Docket]:
    """Change the round as the form's page showed it, or not at all."""
    with deciding.amending(office(), fight_id, gm(), request.form.get("edition", "")) as docket:
        yield docket


def to_review(fight_id: int, anchor: str | None = None) -> ResponseReturnValue:
    """Back to the round, which shows what changed since the draft that the form was under."""
    address = url_for("review.page", fight_id=fight_id, vue=number("vue"), _anchor=anchor)
    return redirect(address, 303)


def reread(fight_id: int) -> bool:
    """Poll one fight now, and warn the GM if its board could not be read."""
    report = poll(office(), [fight_id])
    if report.failures or report.busy:
        tell("unread" if report.failures else "busy", "warning")
    return not (report.failures or report.busy)


def tell(key: str, tone: str = "good", /, **facts: object) -> None:
    flash(say("notice", key, **facts), tone)


def refused_on(page: View) -> Callable[[View], View]:
    """Show a refusal on the form's own page, which keeps what was typed."""

    def decorate(view: View) -> View:
        @wraps(view)
        def attempt(**arguments: Any) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except StoreError:
                raise
            except REFUSALS as error:
                flash(explained(error), "bad")
            response = make_response(page(**arguments))
            if response.status_code == 200:
                response.status_code = 422
            return response

        return attempt

    return decorate
