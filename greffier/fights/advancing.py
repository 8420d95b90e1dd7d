"""Once players can see a reply: store the round for good, and open the next."""

from collections.abc import Iterator
from datetime import datetime

from greffier.alerts import dismiss_kinds
from greffier.fights import characters, letters
from greffier.fights.accounts import account_key
from greffier.fights.docket import Docket
from greffier.fights.drafting import deadline_from, is_fair, starts_from
from greffier.fights.gathering import Gathering, gather
from greffier.fights.minutes import Minutes, digest
from greffier.fights.refreshing import drop_failing_rulings
from greffier.fights.sealing import personal_address
from greffier.french import say
from greffier.store.tables import Draft, Post, Round
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.rounds import awaited
from resolver.state import AnyState
from resolver.wording import Markup

_SETTLED_BY_PUBLISHING = (
    "held",
    "uncertain",
    "locked",
    "lapsed",
    "parts_missing",
    "resembles",
    "unmatched",
    "too_long",
    "refused",
)


def advance(docket: Docket, draft: Draft, reply: Post) -> None:
    """`draft` is the version that players can see, even if a newer one exists."""
    fight, round, minutes = docket.fight, docket.round, docket.minutes(draft)
    state = docket.rulebook.load(draft.state)
    posted_at = reply.time or docket.now
    if not round.correction:
        round.until_post = _boundary(docket, minutes, reply)
        _pass_on_private_posts(docket, minutes, posted_at)
    notes = list(_left_out(docket, draft, minutes))
    shown_before = docket.public_state()
    round.status, round.draft_id = "published", draft.id
    round.reply_post, round.published_at = reply.number, posted_at
    for letter in letters.letters(docket, "waiting"):
        letter.status = "dropped"
    dismiss_kinds(docket.session, fight.board, fight.id, *_SETTLED_BY_PUBLISHING)
    if state.ended:
        fight.status, fight.paused_at, fight.resume_at = "ended", None, None
        characters.carry_over(docket, state, shown_before if shown_before.ended else None)
        return
    if shown_before.ended:
        characters.take_back(docket)
    _open(docket, docket.following(round) or _next_round(docket, minutes, posted_at), draft, notes)
    _send_personal_links(docket, state, shown_before if round.number else None)


def _open(docket: Docket, following: Round, draft: Draft, notes: list[str]) -> None:
    """After a correction, `following` is already under way, and the reply calls players again."""
    following.state, following.notes = draft.state, [*following.notes, *notes]
    # Players never get less time than the reply told them, nor too little because it was late.
    is_in_time = is_fair(docket, draft.deadline)
    stated = draft.deadline if is_in_time else deadline_from(docket, docket.now)
    following.deadline = max(filter(None, [following.deadline, stated]), default=None)
    following.closed = False
    docket.session.add(following)
    docket.session.flush()
    docket.fight.round_id = following.id
    drop_failing_rulings(docket)


def _boundary(docket: Docket, minutes: Minutes, reply: Post) -> int:
    """Where the round's posts stop: at its reply, unless the GM edited that into an older post."""
    counted = [post.number for post in docket.topic_posts(reply.number) if post.id in minutes.posts]
    return max(counted) + 1 if counted and max(counted) > reply.number else reply.number


def _next_round(docket: Docket, minutes: Minutes, posted_at: datetime) -> Round:
    round = docket.round
    present = {name for name, order in minutes.read.items() if order.actions}
    called = awaited(docket.rulebook.system, docket.state(round))
    present |= {each.id for each in called if each.id not in minutes.absent}
    absences = {name: n for name, n in round.absences.items() if name not in present}
    absences |= {name: absences.get(name, 0) + 1 for name in minutes.absent}
    after = round.until_post
    if after != round.reply_post and after:
        after -= 1
    if not round.number and round.after_post is not None:
        # Keen players declare before the opening is out.
        after = round.after_post
    return Round(
        fight_id=round.fight_id,
        number=round.number + 1,
        seed=round.next_seed,
        next_seed=docket.office.seeds(docket.fight.topic_id, round.number + 2),
        absences=absences,
        opened_at=posted_at,
        after_post=after,
        notes=[],
    )


def _pass_on_private_posts(docket: Docket, minutes: Minutes, posted_at: datetime) -> None:
    """Private words sent after the reply are for the next round, though they were fetched first."""
    since = posted_at.replace(second=0, microsecond=0)
    for post in docket.private_posts(docket.round.number):
        if post.id not in minutes.posts and (post.time or post.seen_at) >= since:
            post.round = docket.round.number + 1


def _left_out(docket: Docket, draft: Draft, published: Minutes) -> Iterator[str]:
    """Tell the GM, and word for the next reply, what the published version did not play."""
    gathering = gather(docket, docket.round)
    if not docket.round.correction:
        cast = Narrator(docket.rulebook.system, gathering.state).cast
        for name, before, after in _drift(docket, gathering, published):
            fighter = gathering.state.fighters[name]
            facts = {"name": fighter.name, "before": before, "after": after}
            docket.alert_about(docket.round, "left_out", digest(name, after), **facts)
            if fighter.player:
                key = "left_out" if name in gathering.declared else "withdrawn"
                yield say(f"reply.note.{key}", who=cast[name], actions=after)
    if _rulings_differ(docket, gathering, published):
        docket.alert("left_out_rulings")
        yield say("reply.note.left_out_rulings")
    previous = docket.published(docket.round.number - 1)
    if previous and previous.correction and not starts_from(docket.round, draft, published):
        docket.alert("left_out_correction")
        yield say("reply.note.left_out_correction")


def _rulings_differ(docket: Docket, gathering: Gathering, published: Minutes) -> bool:
    """Whether the GM has made or withdrawn a ruling since that version."""
    standing = [entry.ruling for entry in docket.entries(docket.round)]
    by_hand = [each for each in published.rulings if each.reason != say("reply.note.absence")]
    made = any(entry.ruling not in published.rulings for entry in gathering.entries)
    return made or any(each not in standing for each in by_hand)


def tell_of_changes(docket: Docket, round: Round) -> None:
    """A published round's posts have changed: show the GM what that would have altered."""
    draft = docket.session.get_one(Draft, round.draft_id)
    gathering = gather(docket, round)
    for name, before, after in _drift(docket, gathering, docket.minutes(draft)):
        facts = {"name": gathering.state.fighters[name].name, "before": before, "after": after}
        if not docket.has_alerted_about(round, "left_out", digest(name, after)):
            docket.alert_about(round, "edited", digest(name, after), **facts)


def _drift(
    docket: Docket, gathering: Gathering, published: Minutes
) -> Iterator[tuple[str, str, str]]:
    """Each fighter whose posts no longer say what was played, with the two in words."""
    narrator = Narrator(docket.rulebook.system, gathering.state)
    orders = gathering.orders
    unclear = {each.fighter: each.words for each in gathering.questions if each.blocks}
    for name in gathering.state.fighters:
        before, after = (each.get(name, Order()).actions for each in (published.read, orders))
        if before != after:
            nothing = say("alert.nothing")
            now = narrator.describe(after) or unclear.get(name) or nothing
            yield name, narrator.describe(before) or nothing, now


def _send_personal_links(docket: Docket, state: AnyState, before: AnyState | None) -> None:
    """To each player who was not in the fight `before`."""
    if not (docket.settings.sealed and docket.board.username):
        return
    served = {each.player for each in before.fighters.values()} if before else set()
    for fighter in (each for each in state.present() if each.player not in served):
        if fighter.player and (address := personal_address(docket, fighter.player)):
            who = docket.rulebook.wording.name(fighter)
            text = say("letter.link", who=who, url=Markup(address))
            letters.queue(docket, f"link/{account_key(fighter.player)}", text, fighter.player)
