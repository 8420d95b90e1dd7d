"""A fight's calendar and settings. None of this shows a draft, so any GM may do it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from greffier.errors import Refusal
from greffier.fightfile import Settings
from greffier.fights import refreshing
from greffier.fights.docket import Docket
from greffier.fights.impartiality import owning_up
from greffier.fights.starting import vet_settings
from greffier.rulebook import fighter_named
from greffier.store.tables import SENT
from resolver import validate


def extend(docket: Docket, until: datetime) -> None:
    """Move the deadline. A round that was drafted for want of time collects again."""
    _require(docket, until)
    round = docket.following(docket.round) or docket.round
    if not round.number:
        raise Refusal("opening")
    if round.status in SENT or round.reply_post:
        raise Refusal("on_its_way")
    round.deadline, round.closed = until, False
    refreshing.refresh(docket)


def pause(docket: Docket, until: datetime | None = None) -> None:
    """Posts are still read, but no time runs out and nothing is sent."""
    _require(docket, until)
    fight = docket.fight
    fight.status, fight.paused_at, fight.resume_at = "paused", fight.paused_at or docket.now, until
    refreshing.refresh(docket)


def resume(docket: Docket) -> None:
    _require(docket)
    refreshing.resume(docket)
    refreshing.refresh(docket)


def set_away(docket: Docket, who: str, until: datetime | None) -> None:
    """Until then the fighter is not awaited, takes the default action, and is not held absent."""
    _require(docket, until)
    fighter = fighter_named(docket.state(docket.round), who)
    if not fighter.player:
        raise Refusal("not_a_player", name=fighter.name)
    away = {name: back for name, back in docket.fight.away.items() if name != fighter.id}
    docket.fight.away = away | ({fighter.id: until.isoformat()} if until else {})
    refreshing.refresh(docket)


def change_settings(docket: Docket, changes: Mapping[str, Any]) -> None:
    _require(docket)
    settings = validate(Settings, {**docket.fight.settings, **changes})
    vet_settings(docket, settings, docket.state(docket.round))
    with owning_up(docket):
        docket.fight.settings = settings.model_dump()
    refreshing.refresh(docket)


def abandon(docket: Docket) -> None:
    """Stop following the topic, with no closing reply and no harm carried over."""
    _require(docket)
    docket.fight.status, docket.fight.wake_at, docket.fight.resume_at = "abandoned", None, None


def _require(docket: Docket, future: datetime | None = None) -> None:
    docket.require_running()
    if future and future <= docket.now:
        raise Refusal("past")
