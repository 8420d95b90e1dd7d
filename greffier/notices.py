"""What a channel is told of an alert: no more than all of its readers may know."""

from dataclasses import dataclass, replace

from sqlalchemy import select

from greffier.alerts import NEVER_PENDING, full_key
from greffier.config import ChannelConfig
from greffier.fights import publishing
from greffier.fights.docket import Docket, open_docket
from greffier.fights.gathering import gather
from greffier.fights.impartiality import blind_gms
from greffier.french import say
from greffier.office import Office
from greffier.store.tables import RUNNING, Alert, Post

_OF_A_DRAFT = ("draft", "opening", "waits")
_FOR_GMS = ("waits", "ruling_dropped", "bad_message")
"""Their text gives away something of a draft, or of a fight prepared in private."""
_QUOTING = ("left_out", "edited")
_OF_THE_BOARD = ("board_failing", "board_back")


@dataclass(frozen=True)
class Notice:
    """`draft` is the reply's posts, as they must be pasted; `label` names their files."""

    title: str
    text: str
    link: str | None = None
    draft: tuple[str, ...] = ()
    label: str = ""


def notice_of(office: Office, alert: Alert, channel: ChannelConfig) -> Notice | None:
    """None if it has stopped mattering while it waited, or cannot go that way."""
    dealt_with = alert.dismissed and alert.kind not in NEVER_PENDING
    if dealt_with or (channel.message_to and alert.kind in _OF_THE_BOARD):
        return None
    desk = office.config.desk.url
    if alert.fight_id is None:
        hidden = alert.kind in _FOR_GMS and not channel.gms_only
        title = say("notice.title", about=alert.board)
        return Notice(title, say("notice.hidden") if hidden else alert.text, desk)
    with open_docket(office, alert.fight_id) as docket:
        title = say("notice.title", about=docket.fight.title)
        link = desk and f"{desk.rstrip('/')}/combats/{alert.fight_id}/round"
        plain = Notice(title, alert.text, link)
        if alert.kind in ("fight_failing", "fight_back"):
            return plain
        if docket.fight.failure and alert.kind == "question":
            # Its posts may be what cannot be read, and only they say whether it is private.
            return replace(plain, text=say("notice.hidden"))
        return _about_fight(docket, alert, channel, plain)


def _about_fight(
    docket: Docket, alert: Alert, channel: ChannelConfig, plain: Notice
) -> Notice | None:
    trusted = channel.gms_only and not blind_gms(docket)
    if (text := _text(docket, alert, trusted)) is None:
        return None
    is_redrafted = alert.kind == "lapsed" and _is_drafted(docket, alert)
    if not (channel.gms_only and (alert.kind in _OF_A_DRAFT or is_redrafted)):
        return replace(plain, text=text)
    if not trusted or _quotes_private_words(docket):
        return replace(plain, text=f"{text} {say('notice.withheld')}")
    draft = publishing.show(docket)
    label = say("notice.file", n=docket.round_label(docket.round), version=draft.version)
    if docket.board.publish == "post":
        text = f"{text} {say('notice.approve')}"
    return replace(plain, text=text, draft=tuple(draft.parts), label=label)


def _text(docket: Docket, alert: Alert, trusted: bool) -> str | None:
    if alert.kind in _OF_A_DRAFT and not _awaits_a_gm(docket, alert):
        return None
    if alert.kind == "question":
        questions = gather(docket, docket.round).questions if _is_current(docket, alert) else []
        asked = next((each for each in questions if alert.key.endswith(f"/{each.key}")), None)
        if asked is None:
            return None
        return alert.text if asked.post.channel == "topic" else say("notice.private")
    if alert.kind == "waits" and not trusted:
        return say("alert.draft", n=docket.round_label(docket.round))
    hidden = alert.kind in _FOR_GMS and not trusted
    if hidden or (alert.kind in _QUOTING and _has_private_posts(docket)):
        return say("notice.hidden")
    return alert.text


def _is_current(docket: Docket, alert: Alert) -> bool:
    fight = docket.fight
    own = full_key(fight.id, alert.kind, f"{fight.round_id}/")
    return fight.status in RUNNING and alert.key.startswith(own)


def _is_drafted(docket: Docket, alert: Alert) -> bool:
    round = docket.round
    return _is_current(docket, alert) and round.status == "drafted" and not round.is_answered


def _awaits_a_gm(docket: Docket, alert: Alert) -> bool:
    """Whether the round still needs them, and no later alert is about to say so."""
    later = select(Alert.id).where(
        Alert.fight_id == alert.fight_id, Alert.kind.in_(_OF_A_DRAFT), Alert.id > alert.id
    )
    return _is_drafted(docket, alert) and not docket.session.scalar(later.limit(1))


def _has_private_posts(docket: Docket) -> bool:
    private = select(Post.id).where(Post.fight_id == docket.fight.id, Post.round.is_not(None))
    return bool(docket.session.scalar(private.limit(1)))


def _quotes_private_words(docket: Docket) -> bool:
    """A reply names what was declared, and quotes what it could not read and any free action."""
    if not docket.private_posts(docket.round.number):
        return False
    if docket.fight.failure:
        return True
    gathering = gather(docket, docket.round)
    free = any(action.terms for each in gathering.ruled.values() for action in each.actions)
    return free or any(each.post.channel != "topic" for each in gathering.questions)
