"""Private messages to Greffier's account: sealed declarations, answers, and a GM's orders."""

from collections.abc import Sequence

from sqlalchemy import select

import parser
import scraper
from greffier.config import BoardConfig
from greffier.fights import letters
from greffier.fights.docket import open_docket
from greffier.french import say
from greffier.office import Office, board_row
from greffier.polling.discovery import start_from_message
from greffier.store.tables import RUNNING, Fight
from resolver.names import slug


def take_messages(
    office: Office,
    forum: scraper.Forum,
    board: BoardConfig,
    messages: Sequence[scraper.PrivateMessage],
) -> None:
    for message in messages:
        if parser.find_blocks(message.text, "combat"):
            start_from_message(office, forum, board, message)
        else:
            _route(office, board, message)
        with office.database.transaction() as session:
            board_row(session, board).last_message = message.id


def _route(office: Office, board: BoardConfig, message: scraper.PrivateMessage) -> None:
    """Give the message to its author's only fight, or to the one whose code it names."""
    with office.database.transaction() as session:
        query = select(Fight.id).filter_by(board=board.name).where(Fight.status.in_(RUNNING))
        running = list(session.scalars(query))
    own = [fight for fight_id in running if (fight := _if_concerned(office, fight_id, message))]
    words = f"-{slug(message.subject)}-{slug(message.text)}-"
    named = [each for each in own if f"-g{each.code}-" in words]
    named = named or [
        each for each in own if f"-{slug(each.title)}-" in f"-{slug(message.subject)}-"
    ]
    candidates = named or own
    if not candidates:
        return
    with open_docket(office, candidates[0].id) as docket:
        if len(candidates) == 1:
            docket.add_private("message", message, message.text, message.id)
        else:
            codes = ", ".join(f"G{each.code} ({each.title})" for each in candidates)
            letters.queue(
                docket,
                f"unrouted/{message.id}",
                say("letter.unrouted", codes=codes),
                message.author,
            )
        # The topic is read before anything is drafted from it.
        docket.fight.wake_at = docket.now


def _if_concerned(office: Office, fight_id: int, message: scraper.PrivateMessage) -> Fight | None:
    with open_docket(office, fight_id) as docket:
        fight = docket.fight
        # An imported fight meets an inbox whose old messages were dealt with elsewhere.
        is_old = fight.restored_at and message.time and message.time < fight.restored_at
        began = docket.round.opened_at if is_old else fight.created_at
        if message.time and message.time < began.replace(second=0, microsecond=0):
            return None
        concerned = docket.is_gm(message) or docket.players(message, docket.state(docket.round))
        return docket.fight if concerned else None
