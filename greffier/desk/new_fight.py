"""Starting a fight: its topic, then its cast and options, with its odds on request."""

import json
from collections.abc import Iterator

from flask import (
    Blueprint,
    Response,
    g,
    redirect,
    render_template,
    request,
    stream_with_context,
    url_for,
)
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from greffier import odds
from greffier.config import BoardConfig
from greffier.desk.casting import Forms, fight_file
from greffier.desk.forms import labelled
from greffier.desk.games import usual_rules
from greffier.desk.visit import REFUSALS, board_at, gm, office, refused_on, tell, to_review
from greffier.desk.words import explained
from greffier.fights.accounts import account_key
from greffier.fights.characters import Register
from greffier.fights.starting import trial_state
from greffier.polling.topics import add_fight, look_at
from greffier.store.tables import Character
from resolver import choose, system_names
from resolver.state import AnyState
from resolver.system import AnySystem

pages = Blueprint("new_fight", __name__)

BATCH = 20
MAX_AUTHORS = 30


@pages.get("/combats/nouveau")
def topic() -> ResponseReturnValue:
    return render_template("new/topic.html", usual=usual_rules(g.boards))


@pages.post("/combats/nouveau")
@refused_on(topic)
def read_topic() -> ResponseReturnValue:
    url = request.form["sujet"].strip()
    board, rules = board_at(url), choose("system", request.form["rules"], system_names())
    title, authors = "", list[str]()
    if "unread" not in request.form:
        found = look_at(office(), url)[1]
        title, authors = (
            found.title[:120],
            _players(board, [p.author for p in found.posts if not p.guest]),
        )
    address = url_for(
        ".cast",
        board=board.name,
        rules=rules,
        sujet=url,
        titre=title,
        auteur=authors[-MAX_AUTHORS:],
        unread=request.form.get("unread"),
    )
    return redirect(address, 303)


@pages.get("/forums/<path:board>/<rules>/combat")
def cast(board: str, rules: str) -> ResponseReturnValue:
    authors = {account_key(name): name for name in request.values.getlist("auteur")}
    query = select(Character).filter_by(board=board, rules=rules, creature=False, dead=False)
    with office().database.transaction() as session:
        register = Register(office(), session, board, rules)
        system, characters = register.system, list(session.scalars(query.order_by(Character.slug)))
    posted = [each for each in characters if account_key(each.player or "") in authors]
    known = {account_key(each.player or "") for each in posted}
    forms = Forms.of(system)
    return render_template(
        "new/cast.html",
        board=board,
        rules=rules,
        posted=posted,
        others=[each for each in characters if each not in posted],
        sheetless=[name for key, name in authors.items() if key not in known],
        uses_map=system.uses_map,
        cast=forms.cast.shown({}),
        ground=forms.ground.shown({}),
        options=forms.options.shown({}),
        settings=forms.settings.shown({}),
        runs=odds.RUNS,
    )


@pages.post("/forums/<path:board>/<rules>/combat")
@refused_on(cast)
def start(board: str, rules: str) -> ResponseReturnValue:
    board_at(request.form["sujet"], among=[board])
    system, _ = _tried(board, rules)
    with labelled(system):
        file = fight_file(system, rules, request.form)
        fight_id = add_fight(office(), file, gm(), unread=bool(request.form.get("unread")))
    tell("started")
    return to_review(fight_id)


@pages.post("/forums/<path:board>/<rules>/chances")
def chances(board: str, rules: str) -> ResponseReturnValue:
    """One JSON object a line: how many fights are `done`, and last the `html` of the result."""
    try:
        system, state = _tried(board, rules)
    except REFUSALS as error:
        lines = iter([_result(problem=explained(error))])
    else:
        lines = stream_with_context(_simulated(system, state))
    return Response(lines, mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


def _simulated(system: AnySystem, state: AnyState) -> Iterator[str]:
    """In batches, so that the work stops as soon as the GM leaves the page."""
    found = odds.Odds()
    while found.runs < odds.RUNS:
        found.add(odds.simulate(system, state, BATCH))
        yield json.dumps({"done": found.runs}) + "\n"
    yield _result(odds=found)


def _result(**context: object) -> str:
    return json.dumps({"html": render_template("new/odds.html", **context)}) + "\n"


def _tried(board: str, rules: str) -> tuple[AnySystem, AnyState]:
    with office().database.transaction() as session:
        register = Register(office(), session, board, rules)
        system = register.system
        with labelled(system):
            return system, trial_state(register, fight_file(system, rules, request.form))


def _players(board: BoardConfig, authors: list[str]) -> list[str]:
    officials = {account_key(name) for name in (*board.gms, board.username or "")}
    return [name for name in dict.fromkeys(authors) if account_key(name) not in officials]
