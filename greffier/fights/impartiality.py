"""A GM with a character in the fight: kept from its drafts where possible, and named if not."""

from greffier.errors import Refusal
from greffier.fights.accounts import account_key
from greffier.fights.docket import Docket
from greffier.french import say


def partial_gms(docket: Docket) -> list[str]:
    fighters = docket.round.state["fighters"].values()
    joining = (each["ruling"].get("entry", each["ruling"]) for each in docket.round.rulings)
    players = {account_key(each.get("player") or "") for each in (*fighters, *joining)}
    return [name for name in docket.board.gms if account_key(name) in players]


def blind_gms(docket: Docket) -> list[str]:
    round, partial = docket.round, partial_gms(docket)
    if not round.number or round.status == "published":
        return []
    if len(partial) == len(docket.board.gms) and not docket.settings.auto_publish:
        return []
    return [name for name in partial if _confession(name) not in round.notes]


def is_blind(docket: Docket) -> bool:
    return account_key(docket.gm or "") in map(account_key, blind_gms(docket))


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
    own = [name for name in blind_gms(docket) if account_key(name) == account_key(docket.gm or "")]
    docket.round.notes = [*docket.round.notes, *map(_confession, own)]


def confessions(docket: Docket) -> list[str]:
    blind = blind_gms(docket)
    return [_confession(name) for name in partial_gms(docket) if name not in blind]


def _confession(name: str) -> str:
    return str(say("reply.note.partial_gm", name=name))
