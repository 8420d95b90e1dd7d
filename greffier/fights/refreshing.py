"""After anything changes: bring the round's draft, questions and next due time up to date."""

from datetime import datetime, timedelta

from greffier.fights import letters
from greffier.fights.docket import Docket
from greffier.fights.drafting import current_draft, outcome_of
from greffier.fights.gathering import Gathering, gather
from greffier.fights.impartiality import is_blind
from greffier.fights.minutes import ENTRIES, Entry
from greffier.french import say
from greffier.store.tables import RUNNING, SENT, Draft
from resolver import ResolverError
from resolver.wording import Markup

AUTOMATIC = "Greffier (automatique)"
"""Who approved a round that published itself. Not `Greffier`, which can be a GM's account."""
UNATTENDED_ROUNDS = 5
"""How many rounds in a row may publish themselves with no word from anyone."""


def refresh(docket: Docket, just_read: bool = False) -> None:
    """`just_read` says that the topic was read this moment: only then can time close a round."""
    fight, round = docket.fight, docket.round
    if fight.resume_at and fight.resume_at <= docket.now:
        resume(docket)
    if fight.status not in RUNNING or round.status in SENT:
        fight.wake_at = docket.now if fight.status in RUNNING else None
        return
    live = fight.status == "open"
    if just_read and live and round.deadline and round.deadline <= docket.now:
        round.closed = True
    try:
        gathering, draft = _gather_and_draft(docket)
    except ResolverError:
        drop_failing_rulings(docket)
        gathering, draft = _gather_and_draft(docket)
    has_lapsed = _adopt(docket, draft)
    for question in gathering.questions:
        docket.alert("question", question.key, question=Markup(question.text))
        if live and not draft:
            letters.ask_author(docket, gathering, question)
    due = [fight.resume_at]
    if live:
        if draft:
            due += _draft_due(docket, gathering, draft, has_lapsed)
        else:
            due += _collection_due(docket, gathering)
        due += [docket.now] if letters.letters(docket, "waiting", "sending") else []
    fight.wake_at = min(filter(None, due), default=None)
    posted = {name for each in gathering.posts for name in each.fighters}
    fight.watchful = bool(draft or gathering.questions) or any(
        each.id in posted for each in gathering.awaited
    )


def resume(docket: Docket) -> None:
    """End a pause, and give back to the deadline the time that it took."""
    fight = docket.fight
    if fight.status == "paused" and fight.paused_at:
        round = docket.following(docket.round) or docket.round
        if round.deadline:
            days = -((fight.paused_at - docket.now) // timedelta(days=1))
            round.deadline = round.deadline.astimezone(docket.board.zone) + timedelta(days=days)
        fight.status = "open"
    fight.paused_at = fight.resume_at = None


def holds(docket: Docket, gathering: Gathering, draft: Draft) -> list[str]:
    """Why this draft may not publish itself, as keys of the wording's [hold]."""
    round, minutes = docket.round, docket.minutes(draft)
    fighters = docket.rulebook.load(draft.state).fighters
    reasons = {
        "answered": round.is_answered,
        "question": gathering.questions,
        "unsure": gathering.unsure,
        "critical": any(fighters[str(each["target"])].is_character for each in minutes.criticals),
        "death": minutes.deaths,
        "offer": any(fighters[name].player for name, _ in minutes.offers),
        "prose": stale_prose(docket, draft),
        "silence": _is_deserted(docket, gathering),
        "correction": round.correction,
        "restored": docket.fight.restored_at and round.opened_at <= docket.fight.restored_at,
        "withdrawn": round.manual,
    }
    return [reason for reason, applies in reasons.items() if applies]


def _is_deserted(docket: Docket, gathering: Gathering) -> bool:
    """Nobody declared: in a round that awaited someone, or for long on standing orders alone."""
    if gathering.declared or gathering.ruled:
        return False
    if gathering.awaited or gathering.away:
        return True
    for number in range(docket.round.number - UNATTENDED_ROUNDS, docket.round.number):
        earlier = docket.published(number)
        draft = earlier and docket.draft(earlier)
        if not draft or draft.record["read"] or draft.record["rulings"]:
            return False
    return True


def stale_prose(docket: Docket, draft: Draft) -> list[str]:
    """The beats whose outcome has changed since the GM wrote their own text for them."""
    gists = {each["beat"]: each["gist"] for each in draft.record["passages"]}
    prose = docket.round.prose
    return [beat for beat, each in prose.items() if each["gist"] not in (None, gists.get(beat))]


def _gather_and_draft(docket: Docket) -> tuple[Gathering, Draft | None]:
    round = docket.round
    gathering = gather(docket, round)
    may_start = docket.fight.status == "open" or round.draft_id is not None
    return gathering, current_draft(docket, gathering) if gathering.ready and may_start else None


def drop_failing_rulings(docket: Docket) -> None:
    """A ruling that was sound when made may not be once a correction has changed the state."""
    round = docket.round
    kept: list[Entry] = []
    entries, round.rulings = docket.entries(round), []
    for entry in entries:
        round.rulings = ENTRIES.dump_python([*kept, entry], mode="json")
        try:
            orders = gather(docket, round).orders
            outcome_of(docket, round, orders, [each.ruling for each in (*kept, entry)])
        except ResolverError as error:
            docket.alert("ruling_dropped", entry.id, problem=error.explain("fr"))
        else:
            kept.append(entry)
    round.rulings = ENTRIES.dump_python(kept, mode="json")


def _adopt(docket: Docket, draft: Draft | None) -> bool:
    """Say whether the GMs have just been told that an approval has lapsed."""
    round = docket.round
    if round.draft_id == (draft and draft.id):
        return False
    lapses = round.status == "approved" and round.approved_by != AUTOMATIC and not docket.attended
    if lapses:
        docket.alert("lapsed", round.draft_id)
    round.status = "drafted" if draft else "collecting"
    round.draft_id, round.approved_by = draft.id if draft else None, None
    return lapses


def _collection_due(docket: Docket, gathering: Gathering) -> list[datetime | None]:
    deadline, hours = docket.round.deadline, docket.settings.reminder_hours
    if not (deadline and hours):
        return [deadline]
    reminder = deadline - timedelta(hours=hours)
    if reminder > docket.now:
        return [reminder]
    if deadline > docket.now:
        letters.remind(docket, gathering)
    return [deadline]


def _draft_due(
    docket: Docket, gathering: Gathering, draft: Draft, has_lapsed: bool
) -> list[datetime | None]:
    round, settings = docket.round, docket.settings
    if round.status == "approved" and round.approved_by != AUTOMATIC:
        return [docket.now]
    round.status, round.approved_by = "drafted", None
    if round.is_answered:
        return []
    if not (settings.auto_publish and docket.board.publish == "post"):
        _tell_of_draft(docket, "draft" if round.number else "opening", draft.code, has_lapsed)
        return []
    if reasons := holds(docket, gathering, draft):
        worded = Markup(", ".join(say(f"hold.{reason}") for reason in reasons))
        _tell_of_draft(docket, "waits", (draft.code, *reasons), has_lapsed, reasons=worded)
        return []
    due = draft.created_at + timedelta(minutes=settings.grace_minutes if round.number else 0)
    if due <= docket.now:
        round.status, round.approved_by = "approved", AUTOMATIC
    return [due]


def _tell_of_draft(
    docket: Docket, kind: str, key: object, has_lapsed: bool, **facts: object
) -> None:
    """One that GMs already know of is recorded as told, or the next poll would tell it."""
    if alert := docket.alert(kind, key, **facts):
        is_own_work = docket.attended and docket.gm is not None and not is_blind(docket)
        alert.announced = alert.notified = has_lapsed or is_own_work
