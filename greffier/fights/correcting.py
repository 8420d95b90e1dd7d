"""A correction: a published round played again, with its dice and its place in the topic."""

from sqlalchemy import func, select

from greffier.fights.docket import Docket
from greffier.fights.minutes import ENTRIES, Entry
from greffier.store.tables import Draft, Round


def last_correction(docket: Docket, played: Round) -> int:
    """Those that were given up count too, since their text may yet be pasted."""
    query = select(func.max(Round.correction))
    own = query.filter_by(fight_id=played.fight_id, number=played.number)
    return docket.session.scalar(own) or 0


def correctable(docket: Docket) -> Round | None:
    """The latest round that was played, unless a correction of it is open already."""
    round = docket.round
    if docket.fight.status == "ended":
        played: Round | None = round
    elif docket.fight.status == "abandoned" or round.correction:
        played = None
    else:
        played = docket.published(round.number - 1)
    return played if played and played.number else None


def open_correction(docket: Docket, played: Round, number: int) -> None:
    fight, round, session = docket.fight, docket.round, docket.session
    draft = session.get_one(Draft, played.draft_id)
    rulings = docket.minutes(draft).rulings
    entries = [Entry(index, each, None, docket.now) for index, each in enumerate(rulings, 1)]
    correction = Round(
        fight_id=fight.id,
        number=played.number,
        correction=number,
        seed=played.seed,
        next_seed=played.next_seed,
        state=played.state,
        absences=played.absences,
        opened_at=played.opened_at,
        after_post=played.after_post,
        until_post=played.until_post,
        closed=True,
        rulings=ENTRIES.dump_python(entries, mode="json"),
        prose=played.prose,
        seen=draft.record["read"],
    )
    if round.status == "approved":
        round.status, round.approved_by = "drafted", None
    session.add(correction)
    session.flush()
    fight.round_id, fight.status = correction.id, "paused" if fight.paused_at else "open"


def resumption(docket: Docket) -> Round | None:
    """The round that the open correction has interrupted; None if the fight had ended."""
    return None if docket.public_state().ended else docket.following(docket.round)


def drop_correction(docket: Docket) -> None:
    fight, round = docket.fight, docket.round
    following = resumption(docket)
    back_to = following or docket.published(round.number) or round
    round.status, round.approved_by, fight.round_id = "cancelled", None, back_to.id
    if not following:
        fight.status, fight.paused_at, fight.resume_at = "ended", None, None
