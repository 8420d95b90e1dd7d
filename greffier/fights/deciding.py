"""What a GM decides about the open round. The CLI and the desk both come through here."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

import parser
from greffier.errors import Refusal
from greffier.fights import letters
from greffier.fights.characters import Register, cast_of, warn_of_other_fights
from greffier.fights.docket import Docket, open_docket, without_controls
from greffier.fights.drafting import inputs, outcome_of
from greffier.fights.gathering import Question, gather
from greffier.fights.impartiality import owning_up, require_sight
from greffier.fights.minutes import ENTRIES, Entry
from greffier.fights.refreshing import refresh
from greffier.french import say
from greffier.office import Office
from greffier.reply.compose import ENDING, INTRO
from greffier.rulebook import fighter_named, fighters_named
from greffier.store.tables import SENT, SavedAction
from resolver import Action
from resolver.names import slug
from resolver.orders import FreeTerms, Order
from resolver.rounds import next_actors
from resolver.rulings import Choose, Declare, EnterDie, Reinforce, Ruling
from resolver.state import AnyState
from resolver.wording import Markup

MAX_PROSE = 20_000
_SENTINEL = "G0000"
"""Stands for the reference that follows the GM's prose, which must stay in sight."""


@contextmanager
def amending(
    office: Office, fight_id: int, gm: str | None = None, edition: str | None = None
) -> Iterator[Docket]:
    """Change the open round, which is then drafted again with the same dice.

    With the `edition` that the GM was looking at, another GM's change since then is a refusal.
    """
    with open_docket(office, fight_id, gm) as docket:
        docket.require_running()
        require_sight(docket)
        if docket.round.status in SENT:
            raise Refusal("on_its_way")
        if edition is not None and edition != edition_of(docket):
            raise Refusal("stale")
        docket.round.edition += 1
        docket.attended = True
        with owning_up(docket):
            yield docket
        refresh(docket)


def edition_of(docket: Docket) -> str:
    return f"{docket.round.id}.{docket.round.edition}"


def rule(docket: Docket, ruling: Ruling, answers: tuple[str, ...] = ()) -> None:
    """Add a ruling, which `answers` those questions. It replaces one on the same point."""
    round = docket.round
    if not round.number and isinstance(ruling, Declare):
        raise Refusal("opening")
    if isinstance(ruling, Reinforce):
        ruling = ruling.model_copy(update={"entry": Register.of(docket).enrol(ruling.entry)})
    before = gather(docket, round)
    if isinstance(ruling, Declare) and _would_be_lost(docket, before.state, ruling):
        raise Refusal("not_acting", name=before.state.fighters[ruling.fighter].name)
    entries = docket.entries(round)
    replaced = [each for each in entries if _same_point(each.ruling, ruling)]
    entry = Entry(
        id=1 + max((each.id for each in entries), default=0),
        ruling=ruling.model_copy(update={"late": round.seen is not None}),
        by=docket.gm,
        at=docket.now,
        basis=before.basis.get(ruling.fighter) if isinstance(ruling, Declare) else None,
        answers=(*answers, *(key for each in replaced for key in each.answers)),
    )
    _set_entries(docket, [*(each for each in entries if each not in replaced), entry])
    known, cast = cast_of(before.state), cast_of(docket.state(round))
    warn_of_other_fights(docket, (each for name, each in cast.items() if name not in known))


def _would_be_lost(docket: Docket, state: AnyState, order: Declare) -> bool:
    """Whether it is for someone who is out, or whose turn is another reply's."""
    acting = {each.id for each in next_actors(docket.rulebook.system, state)}
    return order.fighter in state.fighters and order.fighter not in acting and not order.standing


def _same_point(one: Ruling, other: Ruling) -> bool:
    if isinstance(one, Declare) and isinstance(other, Declare):
        return one.fighter == other.fighter
    if isinstance(one, EnterDie) and isinstance(other, EnterDie) and one.slot is not None:
        return (one.fighter, one.purpose, one.slot) == (other.fighter, other.purpose, other.slot)
    return False


def withdraw_ruling(docket: Docket, ruling_id: int) -> None:
    round = docket.round
    entries = {each.id: each for each in docket.entries(round)}
    if ruling_id not in entries:
        raise Refusal("unknown_ruling", ruling=ruling_id)
    if _was_seen_played(docket, entries.pop(ruling_id).ruling):
        round.notes = [*round.notes, str(say("reply.note.ruling_withdrawn"))]
    _set_entries(docket, list(entries.values()))


def _was_seen_played(docket: Docket, ruling: Ruling) -> bool:
    """Whether it was in the first draft seen, or in the reply that is being corrected."""
    round = docket.round
    played = docket.published(round.number) if round.correction else None
    if draft := played and docket.draft(played):
        return ruling in docket.minutes(draft).rulings
    return round.seen is not None and not ruling.late


def _set_entries(docket: Docket, entries: list[Entry]) -> None:
    """Store the rulings, having played them once unseen so that a bad one is refused now."""
    round = docket.round
    round.rulings = ENTRIES.dump_python(entries, mode="json")
    minutes = inputs(docket, gather(docket, round))
    outcome_of(docket, round, minutes.orders, minutes.rulings)


def order(docket: Docket, who: str, line: str, reason: str = "") -> None:
    """Set what a fighter, a group or a side's NPCs do, from words as in a tag."""
    state = docket.state(docket.round)
    named = fighters_named(state, who)
    acting = {each.id for each in next_actors(docket.rulebook.system, state)}
    for fighter in [each for each in named if each.id in acting] or named:
        read = docket.rulebook.read_order(line, state, fighter, docket.fight.nicknames)
        _impose(docket, fighter.id, read, reason)


def _impose(
    docket: Docket, fighter: str, read: Order, reason: str = "", answers: tuple[str, ...] = ()
) -> None:
    for choice, value in read.choices.items():
        rule(docket, Choose(fighter=fighter, choice=choice, value=value, reason=reason), answers)
    if actions := read.actions:
        declare = Declare(fighter=fighter, actions=actions, standing=read.standing, reason=reason)
        rule(docket, declare, answers)


def question(docket: Docket, key: str) -> Question:
    for each in gather(docket, docket.round).questions:
        if each.key == key:
            return each
    raise Refusal("unknown_question", key=key)


def answer(docket: Docket, key: str, choice: int | str, who: str | None = None) -> None:
    """Settle a question with one of its suggestions, counted from 1, or with an order in words."""
    asked, state = question(docket, key), docket.state(docket.round)
    if not (name := who or asked.fighter):
        raise Refusal("whose")
    fighter = fighter_named(state, name)
    if isinstance(choice, str):
        read = docket.rulebook.read_order(choice, state, fighter, docket.fight.nicknames)
    elif 1 <= choice <= len(asked.suggestions):
        read = Order(asked.suggestions[choice - 1])
    else:
        raise Refusal("unknown_suggestion", choice=choice)
    targets = {each.target for each in read.actions if each.target}
    # A word that fits several fighters would next time mean another of them.
    if asked.nickname and asked.code != "ambiguous_target" and len(targets) == 1:
        docket.fight.nicknames = {**docket.fight.nicknames, asked.nickname: targets.pop()}
    _impose(docket, fighter.id, read, answers=(key,))


def settle(docket: Docket, key: str) -> None:
    """Dismiss a question, or confirm an unsure reading as it stands."""
    gathering = gather(docket, docket.round)
    keys = [each.key for each in gathering.questions] + [d.key for d in gathering.unsure.values()]
    if key not in keys:
        raise Refusal("unknown_question", key=key)
    docket.round.settled = [*docket.round.settled, key]


def free_words(docket: Docket, who: str) -> str | None:
    """The words of a fighter's post that no rule could read, if there are some."""
    gathering = gather(docket, docket.round)
    fighter = fighter_named(gathering.state, who)
    asked = [each.words for each in gathering.questions if each.fighter == fighter.id]
    ruled = gathering.ruled.get(fighter.id)
    earlier = [each.terms.words for each in (ruled.actions if ruled else ()) if each.terms]
    return next(iter([*asked, *earlier]), None)


def free_action(
    docket: Docket, who: str, terms: FreeTerms, then: str = "", save_as: str = ""
) -> None:
    """Set the terms of a deed that fits no rule. Its dice exist only from now on.

    `then` is an order in words for the rest of the turn.
    """
    state = docket.state(docket.round)
    fighter = fighter_named(state, who)
    rest = docket.rulebook.read_order(then, state, fighter).actions if then.strip() else ()
    rule(docket, Declare(fighter=fighter.id, actions=(Action("free", terms=terms), *rest)))
    if save_as:
        reusable = terms.model_dump(mode="json", exclude={"targets"})
        fight = docket.fight
        docket.session.merge(
            SavedAction(board=fight.board, rules=fight.rules, name=save_as, terms=reusable)
        )


def saved_actions(docket: Docket) -> dict[str, FreeTerms]:
    query = select(SavedAction).filter_by(board=docket.fight.board, rules=docket.fight.rules)
    saved = docket.session.scalars(query.order_by(SavedAction.name))
    return {each.name: FreeTerms.model_validate(each.terms) for each in saved}


def close(docket: Docket) -> None:
    """Draft the round now, with default actions for those who have not declared."""
    if docket.fight.status == "paused":
        raise Refusal("paused")
    docket.round.closed = True


def write(docket: Docket, beat: str, text: str) -> None:
    """The GM's own BBCode for the introduction, the ending or a passage; empty takes it back."""
    round = docket.round
    if len(text) > MAX_PROSE:
        raise Refusal("too_long", limit=MAX_PROSE)
    if not parser.own_words(f"{text}\n{_SENTINEL}").endswith(_SENTINEL):
        raise Refusal("open_tag")
    prose = {key: value for key, value in round.prose.items() if key != beat}
    if text := without_controls(text).strip():
        draft = docket.draft(round)
        gists = {each["beat"]: each["gist"] for each in draft.record["passages"]} if draft else {}
        beat = beat if beat in gists else slug(beat)
        if beat not in (INTRO, ENDING, *gists):
            raise Refusal("unknown_beat", beat=beat, known=", ".join([INTRO, *gists, ENDING]))
        prose[beat] = {"text": text, "gist": gists.get(beat)}
    round.prose = prose


def ask_player(docket: Docket, who: str) -> str:
    """Put to a player the choice that the draft leaves them, and return the message.

    Greffier sends it where it may post; elsewhere the GM passes it on.
    """
    draft = docket.draft(docket.round)
    fighter = fighter_named(docket.state(docket.round), who)
    choices = [
        choice for name, choice in (draft.record["offers"] if draft else ()) if name == fighter.id
    ]
    if not (choices and fighter.player):
        raise Refusal("no_offer", name=fighter.name)
    wording = docket.rulebook.wording
    asked = wording.say(f"words.offer.{choices[0]}", {"actor": wording.name(fighter)})
    text = say("letter.offer", name=fighter.player, question=Markup(asked))
    to = letters.private_to(docket, fighter.player)
    if docket.board.publish == "post" or (to and docket.board.username):
        letters.queue(docket, f"offer/{fighter.id}/{choices[0]}", text, to)
    return text
