"""The shape of tables.toml, so that a house's mistake is named when the system is built."""

from typing import Literal

from pydantic import Field

from resolver import Record
from resolver.systems.arpenteurs.sheet import Level, Rung, Score, Use

Happening = Literal["attack", "shoot", "psychic", "move", "act", "fall"]


class Arm(Record):
    """`level` is the rung of the ladder that a plain hit reaches, counted from 1."""

    ND: Score
    level: Level
    use: Use = "melee"
    thrown: bool = False


class AtHand(Record):
    """The weapons that nobody needs on their sheet."""

    unarmed: str
    improvised: str
    mind: str


class TriggerWords(Record):
    """Words without accents. Those of `events` are matched as beginnings."""

    events: dict[Happening, tuple[str, ...]]
    anyone: tuple[str, ...]
    target: tuple[str, ...]
    oneself: tuple[str, ...]
    passive: tuple[str, ...]
    active: tuple[str, ...]
    small: tuple[str, ...]


class Tables(Record):
    extra_action_df: Score
    ladder: tuple[Rung, ...] = Field(min_length=1, max_length=20)
    at_hand: AtHand
    weapons: dict[str, Arm]
    triggers: TriggerWords
