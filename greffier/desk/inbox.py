"""What needs the GM first, then every fight and who it awaits."""

from dataclasses import dataclass

from flask import Blueprint, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from greffier.alerts import open_alerts
from greffier.desk.visit import docket_of, number, office
from greffier.desk.words import explained
from greffier.errors import GreffierError
from greffier.fights.docket import Docket
from greffier.fights.impartiality import is_blind
from greffier.office import board_row
from greffier.overview import Standing, fight_ids, standing
from greffier.store.database import StoreError
from greffier.store.tables import RUNNING, Alert, Fight

pages = Blueprint("inbox", __name__)

PAGE = 30


@dataclass(frozen=True)
class Item:
    standing: Standing
    blind: bool

    @property
    def is_urgent(self) -> bool:
        waits = self.standing.stage in ("drafted", "held", "uncertain") or self.standing.questions
        return bool(waits) and not self.blind and self.standing.fight.status == "open"


@pages.get("/")
def page() -> ResponseReturnValue:
    items, broken = [], {}
    for fight_id in fight_ids(office(), g.boards):
        try:
            with docket_of(fight_id) as docket:
                items.append(Item(standing(docket), is_blind(docket)))
        except StoreError:
            raise
        except GreffierError as error:
            broken[fight_id] = explained(error)
    hidden = {each.standing.fight.id for each in items if each.blind}
    with office().database.transaction() as session:
        alerts = [each for each in open_alerts(session, g.boards) if _may_read(each, hidden)]
        boards = [board_row(session, office().config.board(name)) for name in g.boards]
        concerned = Fight.id.in_({each.fight_id for each in alerts} | set(broken))
        titles = {each.id: each.title for each in session.scalars(select(Fight).where(concerned))}
    return render_template(
        "inbox.html", items=items, broken=broken, alerts=alerts, boards=boards, titles=titles
    )


@pages.get("/archives")
def archives() -> ResponseReturnValue:
    query = select(Fight).where(Fight.board.in_(g.boards), Fight.status.not_in(RUNNING))
    if before := number("avant"):
        query = query.where(Fight.id < before)
    with office().database.transaction() as session:
        fights = list(session.scalars(query.order_by(Fight.id.desc()).limit(PAGE + 1)))
    return render_template("archives.html", fights=fights[:PAGE], more=len(fights) > PAGE)


@pages.post("/alertes/<int:alert_id>/classer")
def dismiss(alert_id: int) -> ResponseReturnValue:
    with office().database.transaction() as session:
        alert = session.get_one(Alert, alert_id)
        alert.dismissed = True
    if alert.fight_id and number("combat"):
        return redirect(url_for("review.page", fight_id=alert.fight_id), 303)
    return redirect(url_for(".page"), 303)


def alerts_of(docket: Docket) -> list[Alert]:
    fight = docket.fight
    hidden = {fight.id} if is_blind(docket) else set()
    found = open_alerts(docket.session, [fight.board], fight.id)
    return [each for each in found if _may_read(each, hidden)]


def _may_read(alert: Alert, hidden: set[int]) -> bool:
    """An alert can quote a sealed declaration, which a GM who plays must not see."""
    return alert.fight_id not in hidden or alert.kind == "fight_failing"
