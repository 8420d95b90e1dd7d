"""A GM's word on a draft: seeing it, approving it, resending it, and reopening a played round."""

from sqlalchemy import select

from greffier.errors import Refusal
from greffier.fights import letters
from greffier.fights.correcting import last_correction, open_correction
from greffier.fights.docket import Docket
from greffier.fights.impartiality import require_sight
from greffier.fights.recognising import recognise, take_as_published
from greffier.fights.refreshing import refresh
from greffier.store.tables import RUNNING, SENT, Draft, Fight


def show(docket: Docket, version: int | None = None) -> Draft:
    """Hand a draft to a GM. From now on, the reply names what changes."""
    round = docket.round
    require_sight(docket)
    draft = docket.draft(round) if version is None else docket.version(round, version)
    if draft is None:
        raise Refusal("no_draft")
    if round.seen is None and round.status != "published":
        round.seen = draft.record["read"]
    return draft


def approve(docket: Docket, version: int | None, confirm_death: bool = False) -> None:
    """Let Greffier post this version, if it is still the current one when the topic is reread."""
    round = docket.round
    if docket.fight.status != "open":
        raise Refusal("paused" if docket.fight.status == "paused" else "fight_closed")
    if docket.board.publish != "post":
        raise Refusal("pasted_board")
    # Some parts are on the topic, and the board refused the next or a restore took the word back.
    is_interrupted = round.status == "sending" and not round.approved_by
    if round.status in SENT and not is_interrupted:
        raise Refusal("on_its_way")
    if round.reply_post:
        raise Refusal("unmatched", post=round.reply_post)
    draft = show(docket)
    if version is not None and version != draft.version:
        raise Refusal("outdated", version=version, latest=draft.version)
    if (deaths := draft.record["deaths"]) and not confirm_death:
        raise Refusal("death", names=", ".join(draft.state["fighters"][n]["name"] for n in deaths))
    round.status = "sending" if is_interrupted else "approved"
    round.approved_by = docket.gm or "admin"
    docket.fight.wake_at = docket.now


def withdraw(docket: Docket) -> None:
    """Take back an approval, or stop this round from publishing itself."""
    round = docket.round
    if round.status in SENT:
        raise Refusal("on_its_way")
    if round.status != "approved" and not docket.settings.auto_publish:
        raise Refusal("not_approved")
    round.status = "drafted" if round.draft_id else "collecting"
    round.approved_by, round.manual = None, True
    refresh(docket)


def resend(docket: Docket) -> None:
    """The GM's word that the reply is not on the board, nor in its queue, and may go again."""
    round = docket.round
    require_sight(docket)
    if round.status not in ("uncertain", "held"):
        raise Refusal("not_in_doubt")
    if docket.board.publish != "post":
        raise Refusal("pasted_board")
    for letter in letters.letters(docket, "sending", "sent", "held", "uncertain", round=round):
        if letter.part:
            letter.status, letter.mark = "dropped", f"{letter.mark}#{letter.id}"
    round.status, round.approved_by = "sending", docket.gm or "admin"
    docket.fight.wake_at = docket.now


def declare_published(docket: Docket, post_number: int, version: int | None = None) -> None:
    """The GM's word that a post which Greffier did not recognise is this round's reply."""
    post = docket.topic_post(post_number)
    if docket.fight.status not in RUNNING:
        raise Refusal("fight_closed")
    round = docket.round
    # A correction may well have been edited into the reply that it replaces.
    is_taken = post_number in docket.reply_posts() and post_number != round.until_post
    if post is None or post.deleted or post.number < (round.after_post or 0) or is_taken:
        raise Refusal("unknown_post", post=post_number)
    take_as_published(docket, show(docket, version), post)
    recognise(docket)
    refresh(docket)


def reopen(docket: Docket) -> None:
    """Open a correction of the latest round: same dice, same declarations, and named rulings."""
    fight, round, session = docket.fight, docket.round, docket.session
    if round.correction and round.status != "published":
        raise Refusal("already_reopened")
    if round.status in SENT or (round.reply_post and round.status != "published"):
        raise Refusal("on_its_way")
    played = round if fight.status == "ended" else docket.published(round.number - 1)
    if fight.status == "abandoned" or not (played and played.number):
        raise Refusal("nothing_to_reopen")
    running = select(Fight.id).filter_by(board=fight.board, topic_id=fight.topic_id)
    if other := session.scalar(running.where(Fight.status.in_(RUNNING), Fight.id != fight.id)):
        raise Refusal("topic_taken", fight=other)
    open_correction(docket, played, 1 + last_correction(docket, played))
    require_sight(docket)
    refresh(docket)


def cancel_correction(docket: Docket) -> None:
    fight, round = docket.fight, docket.round
    played = docket.published(round.number)
    if not (round.correction and played) or round.status == "published":
        raise Refusal("not_reopened")
    require_sight(docket)
    if round.status in SENT:
        raise Refusal("on_its_way")
    ended = docket.session.get_one(Draft, played.draft_id).state["ended"]
    following = None if ended else docket.following(round)
    round.status, fight.round_id = "cancelled", (following or played).id
    if ended:
        fight.status = "ended"
    refresh(docket)
