"""A fight's own page: its fighters, its map, its links, and the page that stands in for a fetch."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from greffier.desk.field import plan, roster
from greffier.desk.heading import render_fight
from greffier.desk.inbox import alerts_of
from greffier.desk.visit import amended, docket_of, office, refused_on, tell, to_review
from greffier.desk.words import mistake
from greffier.fights import deciding, sealing
from greffier.fights.impartiality import is_blind
from greffier.overview import standing
from greffier.polling.topics import read_saved_page
from greffier.store.tables import RUNNING
from resolver.grid import Square
from resolver.rulings import Obstacle, Place

pages = Blueprint("fight", __name__, url_prefix="/combats/<int:fight_id>")

OBSTACLE = "#"
"""No fighter has this id."""


@pages.get("")
def page(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        public, sighted = docket.public_state(), not is_blind(docket)
        is_open = sighted and docket.fight.status in RUNNING
        prepared = docket.state(docket.round) if is_open else public
        system = docket.rulebook.system
        field = roster(system, prepared, reveal=sighted)
        published = sealing.players_address(docket)
        players_page = published or url_for("players.page", link=docket.fight.link, _external=True)
        return render_fight(
            "fight/page.html",
            docket,
            alerts=alerts_of(docket),
            standing=standing(docket),
            roster=roster(system, public, reveal=sighted),
            arriving=[each for each in field if each.fighter.id not in public.fighters],
            reserve=prepared.reserve if is_open else [],
            plan=plan(prepared, margin=int(is_open)),
            obstacle=OBSTACLE,
            players_page=players_page,
            is_local=not published,
            personal_links=sealing.personal_addresses(docket, players_page),
            may_reopen=docket.published(1) is not None and docket.fight.status != "abandoned",
        )


@pages.post("/plan")
@refused_on(page)
def place(fight_id: int) -> ResponseReturnValue:
    """Put a fighter on a square or, with `OBSTACLE`, add or clear an obstacle there."""
    with amended(fight_id) as docket:
        square, grid = Square.named(request.form["square"]), docket.state(docket.round).grid
        if (who := request.form["who"]) != OBSTACLE:
            deciding.rule(docket, Place(fighter=who, square=square.name))
        else:
            is_clear = not (grid and square in grid.obstacles)
            deciding.rule(docket, Obstacle(square=square.name, present=is_clear))
    return redirect(
        url_for(".page", fight_id=fight_id, who=who if who == OBSTACLE else None, _anchor="plan"),
        303,
    )


@pages.post("/page")
@refused_on(page)
def upload(fight_id: int) -> ResponseReturnValue:
    saved = request.files.get("page")
    if not (saved and (raw := saved.read())):
        raise mistake("no_file")
    read_saved_page(office(), raw, saved.filename or "", fight_id)
    tell("uploaded")
    return to_review(fight_id)
