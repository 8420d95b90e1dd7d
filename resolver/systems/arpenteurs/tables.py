"""The shape of tables.toml, so that a house's mistake is named when the system is built."""

from typing import Self

from pydantic import Field, model_validator

from resolver import Record, unknown
from resolver.systems.arpenteurs.sheet import Level, Rung, Score, Use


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


class Tables(Record):
    extra_action_df: Score
    ladder: tuple[Rung, ...] = Field(min_length=1, max_length=20)
    at_hand: AtHand
    weapons: dict[str, Arm]

    @model_validator(mode="after")
    def _knows_what_is_at_hand(self) -> Self:
        for key, name in self.at_hand:
            if name not in self.weapons:
                raise unknown("weapon", name, self.weapons, f"at_hand.{key}")
        return self
