"""A failure is told once, and so is its end."""

from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from greffier.alerts import dismiss_kinds, in_french, raise_alert
from greffier.config import BoardConfig
from greffier.office import Office, board_row
from greffier.store.tables import Alert, Fight


@dataclass(frozen=True)
class Health:
    office: Office
    board: BoardConfig

    def board_failed(self, error: Exception) -> None:
        with self.office.database.transaction() as session:
            board_row(session, self.board).failure = str(error)
            self._tell(session, None, "board_failing", str(error), problem=in_french(error))

    def board_recovered(self) -> None:
        with self.office.database.transaction() as session:
            board_row(session, self.board).failure = None
            dismiss_kinds(session, self.board.name, None, "board_failing")
            self._tell(session, None, "board_back", "The board answers again.")

    def fight_failed(self, fight_id: int, error: Exception) -> None:
        with self.office.database.transaction() as session:
            fight = session.get_one(Fight, fight_id, with_for_update=True)
            if not fight.failure:
                self._tell(session, fight_id, "fight_failing", str(error), problem=in_french(error))
            fight.failure = str(error) or type(error).__name__

    def fight_recovered(self, fight_id: int) -> None:
        with self.office.database.transaction() as session:
            session.get_one(Fight, fight_id, with_for_update=True).failure = None
            dismiss_kinds(session, self.board.name, fight_id, "fight_failing")
            self._tell(session, fight_id, "fight_back", "The topic can be read again.")

    def _tell(
        self, session: Session, fight_id: int | None, kind: str, detail: str, **facts: object
    ) -> None:
        now, board = self.office.now(), self.board.name
        earlier = select(func.count(Alert.id)).filter_by(board=board, fight_id=fight_id, kind=kind)
        key = str(session.scalar(earlier))
        raise_alert(session, now, board, fight_id, kind, key, detail, **facts)
