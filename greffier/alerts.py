"""What GMs are told, once an event."""

from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from greffier.errors import GreffierError
from greffier.french import say, wording
from greffier.store.tables import Alert
from resolver.wording import Markup
from scraper import ScraperError

ROUTINE = ("draft", "opening", "question", "waits", "started")
"""The kinds that are news rather than trouble: a fight's own page shows them while they last."""
NEVER_PENDING = (*ROUTINE, "board_back", "fight_back")
"""The kinds that are born dismissed, since they ask for nothing."""


def raise_alert(
    session: Session,
    now: datetime,
    board: str,
    fight_id: int | None,
    kind: str,
    key: str,
    detail: str | None = None,
    /,
    **facts: object,
) -> Alert | None:
    """None if that `key` has been told already."""
    if is_raised(session, board, fight_id, kind, key):
        return None
    alert = Alert(
        board=board,
        fight_id=fight_id,
        key=full_key(fight_id, kind, key),
        kind=kind,
        text=str(say(f"alert.{kind}", **facts)),
        detail=detail,
        created_at=now,
        dismissed=kind in NEVER_PENDING,
    )
    session.add(alert)
    return alert


def is_raised(session: Session, board: str, fight_id: int | None, kind: str, key: str) -> bool:
    query = select(Alert.id).filter_by(board=board, key=full_key(fight_id, kind, key))
    return session.scalar(query) is not None


def full_key(fight_id: int | None, kind: str, key: str) -> str:
    return f"{fight_id or ''}/{kind}/{key}"


def open_alerts(session: Session, boards: list[str], fight_id: int | None = None) -> list[Alert]:
    query = select(Alert).where(Alert.board.in_(boards)).filter_by(dismissed=False)
    if fight_id is not None:
        query = query.filter_by(fight_id=fight_id)
    return list(session.scalars(query.order_by(Alert.id)))


def dismiss_kinds(session: Session, board: str, fight_id: int | None, *kinds: str) -> None:
    """These alerts' cause is gone."""
    own = update(Alert).filter_by(board=board, fight_id=fight_id, dismissed=False)
    session.execute(own.where(Alert.kind.in_(kinds)).values(dismissed=True))


def in_french(error: Exception) -> Markup:
    """A failure as a GM reads it."""
    if isinstance(error, GreffierError) and error.french != str(error):
        return Markup(error.french)
    key = f"failure.{error.code}" if isinstance(error, ScraperError) else ""
    return say(key if key in wording() else "failure.other")
