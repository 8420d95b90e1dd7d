"""A draft is a pure function of the state, the declarations, the rulings and the round's seed."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import select

from greffier.errors import Refusal
from greffier.fights.docket import Docket
from greffier.fights.gathering import Gathering
from greffier.fights.impartiality import confessions
from greffier.fights.minutes import MINUTES, ORDERS, Minutes, digest, essence
from greffier.french import say
from greffier.reply import ledger
from greffier.reply.compose import Frame, Reply
from greffier.reply.parts import in_parts
from greffier.store.tables import Draft, Round
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.rounds import Outcome, next_actors, open_fight, resolve
from resolver.rulings import HandOver, Remove, Ruling
from resolver.state import AnyFighter


def current_draft(docket: Docket, gathering: Gathering) -> Draft:
    """The latest version if it still says the same, or else a new one."""
    round, system = docket.round, docket.rulebook.system
    latest = docket.session.scalar(
        select(Draft).filter_by(round_id=round.id).order_by(Draft.version.desc()).limit(1)
    )
    minutes = inputs(docket, gathering)
    outcome = outcome_of(docket, round, minutes.orders, minutes.rulings)
    before = docket.rulebook.load(round.state)
    deadline = _deadline_to_state(docket, latest)
    frame = Frame(
        docket.fight.title,
        docket.settings,
        docket.dialect,
        opening=not round.number,
        correction=bool(round.correction),
        prose={beat: each["text"] for beat, each in round.prose.items()},
        notes=minutes.notes,
        deadline=deadline and deadline.astimezone(docket.board.zone),
    )
    reply = Reply(system, before, outcome, frame, round.seed)
    next_seed = None if outcome.state.ended else round.next_seed
    proof = ledger.small_print(frame.dialect, outcome.dice, round.seed, next_seed)
    bodies = in_parts(frame.dialect, [*reply.blocks(), *proof])
    code = ledger.code_of(round.seed, _fingerprint(round, minutes))
    if latest and (latest.code, latest.record["wording"]) == (code, digest(bodies)):
        return latest

    version = latest.version + 1 if latest else 1
    reference = ledger.Reference(docket.fight.code, round.number, round.correction, version, code)
    minutes = replace(
        minutes,
        events=outcome.events,
        dice=outcome.dice,
        criticals=outcome.criticals,
        offers=outcome.offers,
        passages=reply.passages,
        deaths=[
            name
            for name, each in outcome.state.fighters.items()
            if each.is_character
            and each.out == "dead"
            and not (name in before.fighters and before.fighters[name].out == "dead")
        ],
        wording=digest(bodies),
    )
    draft = Draft(
        round_id=round.id,
        version=version,
        code=code,
        created_at=docket.now,
        deadline=deadline,
        record=MINUTES.dump_python(minutes, mode="json"),
        state=docket.rulebook.dump(outcome.state),
        parts=ledger.signed(frame.dialect, bodies, reference),
    )
    docket.session.add(draft)
    docket.session.flush()
    return draft


def outcome_of(
    docket: Docket, round: Round, orders: dict[str, Order], rulings: list[Ruling]
) -> Outcome:
    system, state = docket.rulebook.system, docket.rulebook.load(round.state)
    if not round.number:
        return open_fight(system, state, round.seed, rulings)
    return resolve(system, state, orders, round.seed, rulings)


def inputs(docket: Docket, gathering: Gathering) -> Minutes:
    round = docket.round
    rulings = [entry.ruling for entry in gathering.entries]
    if round.correction and (played := docket.published(round.number)):
        was = docket.minutes(docket.session.get_one(Draft, played.draft_id))
        notes = list(dict.fromkeys([*was.notes, *round.notes]))
        return Minutes(was.read, was.orders, rulings, was.absent, notes, was.posts)
    if not round.number:
        return Minutes(rulings=rulings)
    orders = gathering.orders
    missing = [] if gathering.state.ended else [*gathering.awaited, *gathering.away]
    for fighter in missing:
        orders |= _default_order(docket, gathering, fighter)
    # Someone who posted and was not understood was not absent.
    unread = {each.fighter for each in gathering.questions if each.blocks}
    absent = [each.id for each in gathering.awaited if each.id not in unread]
    return Minutes(
        read=gathering.orders,
        orders=orders,
        rulings=[*rulings, *_absence_rulings(docket, absent)],
        absent=absent,
        notes=list(dict.fromkeys([*round.notes, *_notes(docket, gathering), *confessions(docket)])),
        posts=[each.post.id for each in gathering.posts],
    )


def _default_order(docket: Docket, gathering: Gathering, fighter: AnyFighter) -> dict[str, Order]:
    line = docket.settings.default_action
    if not line:
        return {}
    try:
        actions = docket.rulebook.read_order(line, gathering.state, fighter).actions
    except Refusal:
        # Its target has fallen, say: the system's own default applies, and the reply shows it.
        return {}
    own = gathering.orders.get(fighter.id, Order())
    return {fighter.id: replace(own, actions=actions, absent=True)}


def _absence_rulings(docket: Docket, absent: list[str]) -> Iterator[Ruling]:
    settings, reason = docket.settings, say("reply.note.absence")
    # Before their turn, either ruling would bring forward the turn of a player not yet called.
    when: Literal["before", "after"] = "after" if _alternates(docket) else "before"
    for name in absent:
        if docket.round.absences.get(name, 0) + 1 >= settings.absence_limit:
            if settings.absence == "gm":
                yield HandOver(fighter=name, reason=reason, when=when)
            elif settings.absence == "withdraw":
                yield Remove(fighter=name, reason=reason, when=when)


def _alternates(docket: Docket) -> bool:
    return bool(docket.round.state["options"]["turns"] == "alternating")


def _notes(docket: Docket, gathering: Gathering) -> Iterator[str]:
    """What players must be told of how their declarations were handled."""
    system, state = docket.rulebook.system, gathering.state
    narrator = Narrator(system, state)
    acting = {each.id for each in next_actors(system, state)}
    by_gm = _declared_by_gm(gathering)
    for name, declared in gathering.declared.items():
        who, actions = narrator.cast[name], declared.order.actions
        if actions and name not in acting:
            yield say("reply.note.out_of_turn", who=who)
        elif name in by_gm:
            yield say("reply.note.by_gm", who=who)
        elif actions and declared.post.channel != "topic" and state.fighters[name].player:
            yield say("reply.note.sealed", who=who, actions=narrator.describe(actions))
    for question in gathering.questions:
        unread = question.blocks and question.code != "illegal"
        if unread and question.fighter and state.fighters[question.fighter].player:
            yield say(
                "reply.note.unread", who=narrator.cast[question.fighter], words=question.words
            )
    if docket.round.seen is not None:
        seen, now = ORDERS.validate_python(docket.round.seen), gathering.orders
        for name in state.fighters:
            if seen.get(name, Order()) != now.get(name, Order()):
                yield say("reply.note.changed", who=narrator.cast[name])


def _declared_by_gm(gathering: Gathering) -> set[str]:
    """The players' fighters for whom a GM's tag, and not their player's, stands."""
    return {
        each.fighter
        for read in gathering.posts
        if read.role == "gm"
        for each in read.reading.declarations
        if each.fighter not in read.fighters
        and gathering.state.fighters[each.fighter].player
        and (each.choices or gathering.declared[each.fighter].post is read.post)
    }


def starts_from(round: Round, draft: Draft, minutes: Minutes) -> bool:
    """Whether a draft was computed from the state that the round has now."""
    return draft.code == ledger.code_of(round.seed, _fingerprint(round, minutes))


def _fingerprint(round: Round, minutes: Minutes) -> str:
    """What decides the outcome, and so can be found again after a restore."""
    rulings = [
        (each.kind, each.model_dump(mode="json", exclude={"late", "reason"}, exclude_defaults=True))
        for each in minutes.rulings
    ]
    return digest(round.state, essence(minutes.orders), rulings)


def deadline_from(docket: Docket, start: datetime) -> datetime | None:
    settings = docket.settings
    if not settings.deadline_days:
        return None
    day = start.astimezone(docket.board.zone) + timedelta(days=settings.deadline_days)
    return day.replace(hour=settings.deadline_hour, minute=0, second=0, microsecond=0)


def is_fair(docket: Docket, deadline: datetime | None) -> bool:
    """Whether a deadline set earlier still leaves players a good part of their time."""
    days = docket.settings.deadline_days
    return bool(days and deadline and deadline - docket.now >= timedelta(days=days) / 2)


def _deadline_to_state(docket: Docket, latest: Draft | None) -> datetime | None:
    following = docket.following(docket.round)
    for earlier in (following, latest):
        if earlier and is_fair(docket, earlier.deadline):
            return earlier.deadline
    return deadline_from(docket, docket.now)
