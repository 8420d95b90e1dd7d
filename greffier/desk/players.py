"""The players' page. All of it is worked out from the published state and the players' own words.

It never gathers the round, since that would apply the GM's pending rulings and private orders.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

import parser
from greffier.desk.cards import Quoted, in_words, quoted
from greffier.desk.field import plan, roster
from greffier.desk.history import published_rounds
from greffier.desk.palette import palette
from greffier.desk.proofs import proofs
from greffier.desk.visit import office, refused_on, tell
from greffier.desk.words import mistake, plain
from greffier.errors import Refusal
from greffier.fights import sealing
from greffier.fights.accounts import account_key
from greffier.fights.docket import Docket, open_docket
from greffier.fights.reading import RoundReader
from greffier.fights.refreshing import refresh
from greffier.french import say, wording
from greffier.rulebook import actions_of, order_of
from greffier.store.tables import RUNNING, Fight, Post
from resolver.narration import Narrator
from resolver.rounds import awaited
from resolver.state import AnyFighter
from scraper.address import topic_url

pages = Blueprint("players", __name__, url_prefix="/joueurs/<link>")

MAX_TRIAL = 20_000


@dataclass(frozen=True)
class Understood:
    """`lines` are (fighter, actions, whether sure, what the rules would refuse)."""

    text: Quoted
    lines: list[tuple[AnyFighter, str, bool, list[str]]]
    questions: list[tuple[str, list[str]]]


@pages.get("")
@pages.get("/<key>")
def page(link: str, key: str | None = None) -> ResponseReturnValue:
    with _docket(link, key) as (docket, holder):
        return _page(docket, holder)


@pages.post("")
@pages.post("/<key>")
@refused_on(page)
def declare(link: str, key: str | None = None) -> ResponseReturnValue:
    """Try a post or, by a personal link, seal it."""
    text = request.form["text"].replace("\r\n", "\n")
    if not text.strip():
        raise mistake("empty_post")
    if len(text) > MAX_TRIAL:
        raise Refusal("too_long", limit=MAX_TRIAL)
    with _docket(link, key) as (docket, holder):
        if not (holder and "seal" in request.form):
            return _page(docket, holder, text)
        if request.form.get("round") != str(docket.open_number):
            raise mistake("round_over")
        sealing.seal(docket, holder, text)
        refresh(docket)
    tell("sealed")
    return redirect(url_for(".page", link=link, key=key), 303)


@pages.get("/des")
def dice(link: str) -> ResponseReturnValue:
    with _docket(link, None) as (docket, _):
        rounds, older = published_rounds(docket)
        return _render("players/dice.html", docket, proofs=proofs(docket, rounds), older=older)


@contextmanager
def _docket(link: str, key: str | None) -> Iterator[tuple[Docket, str | None]]:
    with office().database.transaction() as session:
        query = select(Fight.id).filter_by(link=link)
        fight_id = (link.isprintable() and session.scalar(query)) or abort(404)
    with open_docket(office(), fight_id) as docket:
        yield docket, key and (sealing.holder(docket, key) or abort(404))


def _render(template: str, docket: Docket, **context: Any) -> str:
    # Until its opening is out, even a fight's title and cast are the GM's secret.
    if not docket.published(0):
        return render_template("players/early.html")
    fight, engine = docket.fight, docket.dialect.engine
    return render_template(
        template,
        title=fight.title,
        link=fight.link,
        engine=engine,
        zone=docket.board.zone,
        topic=topic_url(docket.board.url, engine, fight.topic_id),
        **context,
    )


def _page(docket: Docket, holder: str | None, trial: str | None = None) -> str:
    system, state = docket.rulebook.system, docket.public_state()
    narrator, round = Narrator(system, state), docket.following(docket.round) or docket.round
    is_open = docket.fight.status in RUNNING and not state.ended
    reader = RoundReader(docket, round, state)
    posts, declared = _posts(reader, narrator, holder) if is_open else ([], set())
    mine = [
        each
        for each in state.present()
        if each.player and account_key(holder or each.player) == account_key(each.player)
    ]
    chosen = next((f for f in mine if f.id == request.values.get("qui")), next(iter(mine), None))
    tried = None
    if trial and chosen:
        own = [each.id for each in mine if each.player == chosen.player]
        reading = reader.read_as(trial, own, set(own) - {chosen.id})
        tried = _understood(narrator, trial, reading, chosen.player or "")
    last = docket.published(docket.round.number) or docket.published(docket.round.number - 1)
    reply = last and docket.draft(last)
    return _render(
        "players/page.html",
        docket,
        status=docket.fight.status if is_open or not state.ended else "ended",
        is_open=is_open,
        number=state.round,
        open_number=docket.open_number,
        deadline=round.deadline,
        awaited=[each for each in awaited(system, state) if each.id not in declared],
        roster=roster(system, state, reveal=False),
        plan=plan(state),
        reply=reply.parts if reply else [],
        posts=posts,
        holder=holder,
        sealed=docket.settings.sealed,
        mine=mine,
        chosen=chosen,
        several=sum(each.player == chosen.player for each in mine) > 1 if chosen else False,
        palette=chosen and palette(narrator, chosen),
        tried=tried,
        limit=sealing.MAX_LENGTH if holder else MAX_TRIAL,
    )


def _posts(
    reader: RoundReader, narrator: Narrator, holder: str | None
) -> tuple[list[tuple[Post, Understood]], set[str]]:
    """The players' public posts and the link holder's private ones; and who has declared at all."""
    shown, declared = [], set[str]()
    for read in reader.posts():
        if read.role not in ("player", "gm") or not read.fighters:
            continue
        own = tuple(each for each in read.reading.declarations if each.fighter in read.fighters)
        declared |= {each.fighter for each in own if each.actions}
        player = narrator.state.fighters[read.fighters[0]].player or ""
        if read.post.channel == "topic" or account_key(player) == account_key(holder or ""):
            reading = parser.Reading(own, read.reading.questions)
            shown.append((read.post, _understood(narrator, read.post.text, reading, player)))
    return shown, declared


def _understood(narrator: Narrator, text: str, reading: parser.Reading, author: str) -> Understood:
    lines = []
    for each in reading.declarations:
        fighter, order = narrator.state.fighters[each.fighter], order_of(each)
        notes = (
            narrator.system.problems(narrator.state, fighter, order.actions)
            if order.actions
            else []
        )
        problems = [plain(narrator.note("problem", fighter, note)) for note in notes]
        lines.append((fighter, in_words(narrator, order), each.sure, problems))
    questions = []
    for asked in reading.questions:
        entry = (
            f"question.{asked.code}" if f"question.{asked.code}" in wording() else "question.other"
        )
        likely = [narrator.describe(actions_of(each)) for each in asked.suggestions]
        questions.append((plain(say(entry, words=asked.words[:300], author=author)), likely))
    return Understood(quoted(text, reading), lines, questions)
