"""A GM with a character in the fight: kept from its drafts where possible, and named if not."""

from collections.abc import Iterator
from contextlib import contextmanager

from greffier.errors import Refusal
from greffier.fights.accounts import Accounts, account_key
from greffier.fights.docket import Docket
from greffier.french import say
from greffier.office import board_row


def partial_gms(docket: Docket) -> list[str]:
    round, board = docket.round, docket.board
    joining = (each["ruling"].get("entry", each["ruling"]) for each in round.rulings)
    fighters = (*round.state["fighters"].values(), *round.state["reserve"], *joining)
    players = {account_key(each.get("player") or "") for each in fighters}
    # A renamed GM is under one name in the config and another in the fight.
    ids = set(map(Accounts(docket.fight.accounts, board.account_ids).id_of, players)) - {None}
    gms = Accounts(board_row(docket.session, board).accounts, board.account_ids)
    return [name for name in board.gms if account_key(name) in players or gms.id_of(name) in ids]


def blind_gms(docket: Docket) -> list[str]:
    round, partial = docket.round, partial_gms(docket)
    if not round.number or round.status == "published":
        return []
    if len(partial) == len(docket.board.gms) and not docket.settings.auto_publish:
        return []
    return [name for name in partial if _confession(name) not in round.notes]


def is_blind(docket: Docket) -> bool:
    return any(_is_acting(docket, name) for name in blind_gms(docket))


def require_sight(docket: Docket) -> None:
    if is_blind(docket):
        raise Refusal("blind", name=docket.gm)


def may_peek(docket: Docket) -> bool:
    """With no other GM, a round that will not publish itself needs someone to look."""
    return len(partial_gms(docket)) == len(docket.board.gms)


def peek(docket: Docket) -> None:
    """Let the acting GM see this round, at the price of its reply saying so."""
    if not may_peek(docket):
        raise Refusal("impartial_gm")
    _confess(docket, [name for name in blind_gms(docket) if _is_acting(docket, name)])


@contextmanager
def owning_up(docket: Docket) -> Iterator[None]:
    """Around a change that may shut out a GM who has already looked: the reply still names them."""
    blind = blind_gms(docket)
    yield
    is_seen = docket.round.seen is not None
    shut_out = [name for name in blind_gms(docket) if name not in blind]
    _confess(docket, [name for name in shut_out if is_seen or _is_acting(docket, name)])


def _is_acting(docket: Docket, name: str) -> bool:
    return account_key(name) == account_key(docket.gm or "")


def _confess(docket: Docket, names: list[str]) -> None:
    docket.round.notes = [*docket.round.notes, *map(_confession, names)]


def confessions(docket: Docket) -> list[str]:
    blind = blind_gms(docket)
    return [_confession(name) for name in partial_gms(docket) if name not in blind]


def _confession(name: str) -> str:
    return str(say("reply.note.partial_gm", name=name))
