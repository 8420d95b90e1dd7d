"""Personal links, by which a player declares out of their opponent's sight."""

import hmac
from dataclasses import dataclass

from greffier.errors import Refusal
from greffier.fights.accounts import account_key
from greffier.fights.docket import Docket
from greffier.store.tables import RUNNING

MAX_LENGTH = 5000


@dataclass(frozen=True)
class _LinkHolder:
    author: str
    author_id: None = None


def personal_key(docket: Docket, player: str) -> str:
    signature = hmac.digest(docket.fight.secret.encode(), account_key(player).encode(), "sha256")
    return signature.hex()[:32]


def players_address(docket: Docket) -> str | None:
    """The players' page, if the config says where the desk is."""
    desk = docket.office.config.desk.url
    return desk and f"{desk.rstrip('/')}/joueurs/{docket.fight.link}"


def personal_address(docket: Docket, player: str, page: str | None = None) -> str | None:
    """`page` is the players' page, for a caller that knows it without the config."""
    page = page or players_address(docket)
    return page and f"{page}/{personal_key(docket, player)}"


def personal_addresses(docket: Docket, page: str | None = None) -> dict[str, str]:
    """Each player's link. It shows what they sealed, so a GM in the fight gets only their own."""
    players = {each.player for each in docket.public_state().present() if each.player}
    if account_key(docket.gm or "") in map(account_key, players):
        players = {each for each in players if account_key(each) == account_key(docket.gm or "")}
    addresses = {player: personal_address(docket, player, page) for player in sorted(players)}
    return {p: address for p, address in addresses.items() if address and docket.settings.sealed}


def holder(docket: Docket, key: str) -> str | None:
    """The player whose personal link this is."""
    players = (each.player for each in docket.public_state().fighters.values() if each.player)
    for player in players:
        if hmac.compare_digest(personal_key(docket, player).encode(), key.encode()):
            return player
    return None


def seal(docket: Docket, player: str, text: str) -> None:
    """Keep a declaration made through a personal link. The caller then refreshes the round."""
    if not (docket.settings.sealed and docket.fight.status in RUNNING):
        raise Refusal("not_sealed")
    if len(text) > MAX_LENGTH:
        raise Refusal("too_long", limit=MAX_LENGTH)
    docket.add_private("link", _LinkHolder(player), text)
