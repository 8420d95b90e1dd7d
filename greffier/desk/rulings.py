"""The pages on which a GM gives an order, sets a free action's terms, or makes a ruling."""

from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from greffier.desk.cards import quoted
from greffier.desk.forms import MAX_TEXT, Choices, labelled
from greffier.desk.heading import render_fight
from greffier.desk.palette import palette
from greffier.desk.ruling_forms import (
    MODELS,
    Reinforcement,
    free_form,
    ruling_form,
    subjects,
)
from greffier.desk.visit import amended, docket_of, refused_on, to_review
from greffier.desk.words import capital
from greffier.errors import Refusal
from greffier.fights import deciding, publishing
from greffier.fights.characters import Register
from greffier.fights.docket import Docket
from greffier.fights.gathering import gather
from greffier.fights.impartiality import require_sight
from greffier.rulebook import fighter_named, fighters_named
from greffier.store.tables import Character
from resolver import validate
from resolver.narration import Narrator
from resolver.orders import FreeTerms
from resolver.rulings import BaseRuling, Reinforce

pages = Blueprint("rulings", __name__, url_prefix="/combats/<int:fight_id>")

MAX_NAME = 80


@pages.get("/ordre")
def order(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        require_sight(docket)
        gathering = gather(docket, docket.round)
        narrator = Narrator(docket.rulebook.system, gathering.state)
        choices = dict(subjects(gathering.state))
        who = request.values.get("qui", "")
        if who not in choices:
            return render_fight("rulings/whom.html", docket, subjects=choices, again=".order")
        fighter = fighters_named(gathering.state, who)[0]
        declared, ruled = gathering.declared.get(fighter.id), gathering.ruled.get(fighter.id)
        key = request.values.get("question")
        question = next((each for each in gathering.questions if each.key == key), None)
        source = question or declared
        read = next((r for r in gathering.posts if source and r.post is source.post), None)
        actions = ruled.actions if ruled else declared.order.actions if declared else ()
        return render_fight(
            "rulings/order.html",
            docket,
            who=who,
            name=choices[who],
            question=question,
            is_one=who in gathering.state.fighters,
            text=read and quoted(read.post.text, read.reading),
            line=narrator.describe([each for each in actions if not each.terms]),
            palette=palette(narrator, fighter),
        )


@pages.post("/ordre")
@refused_on(order)
def give_order(fight_id: int) -> ResponseReturnValue:
    who, line = request.form["qui"], _line("line")
    with amended(fight_id) as docket, labelled():
        if key := request.form.get("question"):
            deciding.answer(docket, key, line, who)
        else:
            reason = validate(BaseRuling, {"reason": _line("reason")}).reason
            deciding.order(docket, who, line, reason)
    return to_review(fight_id)


@pages.get("/action-libre")
def free(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        require_sight(docket)
        gathering, saved = gather(docket, docket.round), deciding.saved_actions(docket)
        state, who = gathering.state, request.values.get("qui", "")
        if who not in state.fighters:
            present = {each.id: each.name for each in state.present()}
            return render_fight("rulings/whom.html", docket, subjects=present, again=".free")
        ruled = gathering.ruled[who].actions if who in gathering.ruled else ()
        earlier = next((each.terms for each in ruled if each.terms), None)
        start = saved.get(request.args.get("modele", ""), earlier)
        values = start.model_dump(mode="json") if start else {}
        values["words"] = deciding.free_words(docket, who) or values.get("words")
        form, narrator = (
            free_form(docket.rulebook.system, state),
            Narrator(docket.rulebook.system, state),
        )
        return render_fight(
            "rulings/free.html",
            docket,
            fighter=fighter_named(state, who),
            fields=form.shown(values),
            then=narrator.describe([each for each in ruled if not each.terms]) if earlier else "",
            saved=saved,
        )


@pages.post("/action-libre")
@refused_on(free)
def set_terms(fight_id: int) -> ResponseReturnValue:
    with amended(fight_id) as docket, labelled():
        form = free_form(docket.rulebook.system, docket.state(docket.round))
        terms = validate(FreeTerms, form.read(request.form))
        save_as = _line("save_as", MAX_NAME)
        deciding.free_action(docket, request.form["qui"], terms, _line("then"), save_as)
    return to_review(fight_id)


@pages.get("/arbitrage/<kind>")
def ruling(fight_id: int, kind: str) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        require_sight(docket)
        round = docket.round
        form = ruling_form(
            docket.rulebook.system, docket.state(round), _kind(kind), _members(docket)
        )
        fields = sorted(form.shown(request.args), key=lambda each: each.key in ("when", "reason"))
        # Listing the dice of a draft that nobody has read would make every later ruling a late one.
        is_read = kind == "die" and round.draft_id and round.seen is not None
        dice = docket.minutes(publishing.show(docket)).dice if is_read else []
        return render_fight("rulings/ruling.html", docket, kind=kind, fields=fields, dice=dice)


@pages.post("/arbitrage/<kind>")
@refused_on(ruling)
def rule(fight_id: int, kind: str) -> ResponseReturnValue:
    with amended(fight_id) as docket, labelled():
        state = docket.state(docket.round)
        table = ruling_form(docket.rulebook.system, state, _kind(kind)).read(request.form)
        if kind == "choose":
            table["choice"], _, table["value"] = table.get("choice", "").partition(".")
        if kind == "reinforce":
            deciding.rule(docket, _reinforcement(docket, table))
        elif "fighter" in table:
            for fighter in fighters_named(state, table["fighter"]):
                deciding.rule(docket, validate(MODELS[kind], table | {"fighter": fighter.id}))
        else:
            deciding.rule(docket, validate(MODELS[kind], table))
    return to_review(fight_id)


def _kind(kind: str) -> str:
    return kind if kind in MODELS and kind != "declare" else abort(404)


def _line(name: str, limit: int = MAX_TEXT) -> str:
    text = request.form.get(name, "").replace("\0", "").strip()
    if len(text) > limit:
        raise Refusal("too_long", limit=limit)
    return text


def _members(docket: Docket) -> Choices:
    fight = docket.fight
    query = select(Character.name).filter_by(board=fight.board, rules=fight.rules, creature=False)
    names = [*docket.session.scalars(query.order_by(Character.slug))]
    return [(name, capital(name)) for name in (*names, *sorted(docket.rulebook.system.bestiary))]


def _reinforcement(docket: Docket, table: dict[str, Any]) -> Reinforce:
    asked = validate(Reinforcement, table)
    given = asked.model_dump(exclude={"member", "reason", "when"}, exclude_defaults=True)
    entry = Register.of(docket).table_for(asked.member) | given
    return Reinforce(entry=entry, when=asked.when, reason=asked.reason)
