"""The fight file: what `fight add` starts, and what `resolve` and `simulate` play."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from greffier.tomlfile import mistakes_in, read_toml
from resolver import Record, validate
from resolver.enlisting import set_up
from resolver.state import AnyState
from resolver.system import AnySystem


class Settings(Record):
    """How a fight is run on the forum, as opposed to the `options` by which it is played."""

    style: Literal["story", "figures"] = "story"
    deadline_days: int = Field(default=4, ge=0, le=365)
    deadline_hour: int = Field(default=21, ge=0, le=23)
    reminder_hours: int = Field(default=0, ge=0, le=1000)
    auto_publish: bool = False
    grace_minutes: int = Field(default=30, ge=0, le=10_000)
    sealed: bool = False
    ask: Literal["gm", "topic", "private"] = "gm"
    default_action: str | None = None
    absence: Literal["default", "gm", "withdraw"] = "default"
    absence_limit: int = Field(default=2, ge=1, le=100)


class ScriptedRound(Record):
    posts: dict[str, str] = Field(default_factory=dict)
    dice: dict[str, dict[str, Any]] = Field(default_factory=dict)


class FightFile(Settings):
    rules: str
    title: str = Field(default="", max_length=120)
    topic: str | None = None
    seed: str | int | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    map: dict[str, Any] | None = None
    fighters: list[dict[str, Any]] = Field(alias="fighter")
    pieces: list[dict[str, Any]] = Field(default_factory=list, alias="piece")
    rounds: list[ScriptedRound] = Field(default_factory=list, alias="round")

    @property
    def settings(self) -> Settings:
        return Settings(**{key: getattr(self, key) for key in Settings.model_fields})

    def state(self, system: AnySystem) -> AnyState:
        return set_up(system, self.fighters, self.options, self.map, self.pieces)


def load_fight_file(path: Path) -> FightFile:
    table = read_toml(path)
    with mistakes_in(path):
        return validate(FightFile, table)
