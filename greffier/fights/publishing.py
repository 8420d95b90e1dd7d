"""A GM's word on a draft: seeing it, approving it, resending it, and reopening a played round."""

from greffier.errors import Refusal
from greffier.fights import letters
from greffier.fights.correcting import (
    correctable,
    drop_correction,
    last_correction,
    open_correction,
)
from greffier.fights.docket import Docket, running_on
from greffier.fights.impartiality import require_sight
from greffier.fights.recognising import recognise, take_as_published
from greffier.fights.refreshing import refresh
from greffier.store.tables import SENT, Draft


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
    docket.require_running()
    if docket.fight.status == "paused":
        raise Refusal("paused")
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
    docket.require_running()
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
    docket.require_running()
    require_sight(docket)
    if round.status not in ("uncertain", "held"):
        raise Refusal("not_in_doubt")
    if docket.board.publish != "post":
        raise Refusal("pasted_board")
    for letter in letters.sent_parts(docket):
        letter.status, letter.mark = "dropped", f"{letter.mark}#{letter.id}"
    round.status, round.approved_by = "sending", docket.gm or "admin"
    docket.fight.wake_at = docket.now


def declare_published(docket: Docket, post_number: int, version: int | None = None) -> None:
    """The GM's word that a post which Greffier did not recognise is this round's reply."""
    docket.require_running()
    round, post = docket.round, docket.topic_post(post_number)
    # A correction may well have been edited into the reply that it replaces.
    is_taken = post and docket.is_reply(post) and post_number != round.until_post
    if post is None or post.deleted or post.number < (round.after_post or 0) or is_taken:
        raise Refusal("unknown_post", post=post_number)
    if post.pending:
        raise Refusal("held_post", post=post_number)
    take_as_published(docket, show(docket, version), post)
    recognise(docket)
    refresh(docket)


def reopen(docket: Docket) -> None:
    """Open a correction of the latest round: same dice, same declarations, and named rulings."""
    fight, round = docket.fight, docket.round
    if round.correction and round.status != "published":
        raise Refusal("already_reopened")
    if round.status in SENT or (round.reply_post and round.status != "published"):
        raise Refusal("on_its_way")
    if not (played := correctable(docket)):
        raise Refusal("nothing_to_reopen")
    if (other := running_on(docket.session, fight.board, fight.topic_id)) not in (None, fight.id):
        raise Refusal("topic_taken", fight=other)
    open_correction(docket, played, 1 + last_correction(docket, played))
    require_sight(docket)
    refresh(docket)


def cancel_correction(docket: Docket) -> None:
    round = docket.round
    if not round.correction or round.status == "published":
        raise Refusal("not_reopened")
    docket.require_running()
    require_sight(docket)
    if round.status in SENT:
        raise Refusal("on_its_way")
    drop_correction(docket)
    refresh(docket)
