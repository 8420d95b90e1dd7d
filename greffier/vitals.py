"""Whether the service is doing its job. Anyone may ask, so the answer holds only counts."""

from datetime import timedelta
from typing import Any

from sqlalchemy import func, select

from greffier.office import Office
from greffier.store.database import StoreError
from greffier.store.tables import RUNNING, Board, Fight

PATIENCE = timedelta(hours=1)
"""How long past the slowest schedule a board may go without a poll."""


def vitals(office: Office) -> tuple[bool, dict[str, Any]]:
    """Healthy while the database answers and polls happen. A forum's own outage is only counted."""
    names = [board.name for board in office.config.boards]
    running = select(Fight.board, func.min(Fight.created_at)).where(Fight.status.in_(RUNNING))
    try:
        with office.database.transaction() as session:
            boards = list(session.scalars(select(Board).where(Board.name.in_(names))))
            started = dict(session.execute(running.group_by(Fight.board)).all())
    except StoreError:
        return False, {"database": "failing"}
    limit = PATIENCE + timedelta(seconds=office.config.poll.dormant_interval)
    waiting_since = (each.polled_at or started.get(each.name) for each in boards)
    overdue = sum(office.now() - since > limit for since in waiting_since if since)
    return not overdue, {
        "database": "ok",
        "boards": len(names),
        "boards_failing": sum(bool(each.failure) for each in boards),
        "boards_overdue": overdue,
    }
