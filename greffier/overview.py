"""Where each fight stands, for `greffier status` and for the desk's inbox."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from greffier.fights.docket import Docket
from greffier.fights.gathering import gather
from greffier.fights.refreshing import holds
from greffier.office import Office
from greffier.store.tables import RUNNING, Fight


@dataclass(frozen=True)
class Standing:
    """`round` is 0 for the opening. `holds` are the reasons why a draft needs a GM's eye."""

    fight: Fight
    round: int
    correction: bool
    stage: str
    version: int | None = None
    deadline: datetime | None = None
    awaited: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    questions: int = 0
    holds: tuple[str, ...] = ()


def fight_ids(office: Office, boards: Collection[str], finished: bool = False) -> list[int]:
    query = select(Fight.id).where(Fight.board.in_(boards)).order_by(Fight.id)
    with office.database.transaction() as session:
        return list(session.scalars(query if finished else query.where(Fight.status.in_(RUNNING))))


def standing(docket: Docket) -> Standing:
    fight, round = docket.fight, docket.round
    label = docket.round_label(round)
    if fight.status not in RUNNING:
        return Standing(fight, label, False, fight.status)
    gathering, draft = gather(docket, round), docket.draft(round)
    return Standing(
        fight,
        label,
        bool(round.correction),
        round.status,
        draft.version if draft else None,
        round.deadline and round.deadline.astimezone(docket.board.zone),
        tuple(each.name for each in gathering.awaited),
        tuple(each.name for each in gathering.away),
        len(gathering.questions),
        tuple(holds(docket, gathering, draft)) if draft else (),
    )
