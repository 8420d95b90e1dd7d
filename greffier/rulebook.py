"""A rule system joined to the parser: the resolver's fighters in, the resolver's orders out."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import parser
from greffier.config import Config, RulesConfig
from greffier.errors import GreffierError, Refusal
from greffier.textfile import read_text
from greffier.tomlfile import mistakes_in, read_toml
from resolver import Action, ResolverError, load_system
from resolver.mistakes import choose, unknown
from resolver.names import slug
from resolver.orders import Order
from resolver.state import AnyFighter, AnyState
from resolver.wording import merged

HOUSE_TABLES = ("tables", "bestiary", "wording")


class Rulebook:
    def __init__(
        self,
        rules: str,
        config: Config | None = None,
        creatures: Mapping[str, Any] | None = None,
    ) -> None:
        own = config.rules.get(rules, RulesConfig()) if config else RulesConfig()
        self._patterns = config.path(own.patterns) if config and own.patterns else None
        house_file = config.path(own.house) if config and own.house else None
        house = _read_house(house_file) if house_file else {}
        with mistakes_in(house_file or ""):
            self.system = load_system(rules, merged(house, {"bestiary": creatures or {}}))
            self.wording = self.system.wording
        self._vetted: set[str] = set()

    @cached_property
    def vocabulary(self) -> parser.Vocabulary:
        sources = [(f"{self.system.name}/vocabulary.toml", self.system.vocabulary)]
        if self._patterns:
            sources.append((str(self._patterns), read_text(self._patterns)))
        try:
            return parser.Vocabulary.load(*sources)
        except parser.VocabularyError as error:
            raise GreffierError(str(error)) from error

    def load(self, stored: Mapping[str, Any]) -> AnyState:
        return self.system.states.validate_python(stored)

    def vet(self, state: AnyState) -> None:
        """A house file can lose a weapon or a spell that someone in a running fight still has."""
        for fighter in (*state.fighters.values(), *state.reserve):
            if (sheet := fighter.sheet.model_dump_json()) not in self._vetted:
                try:
                    self.system.vet(fighter.sheet)
                except ResolverError as error:
                    raise Refusal("house_changed", name=fighter.name, problem=error) from error
                self._vetted.add(sheet)

    def dump(self, state: AnyState) -> dict[str, Any]:
        stored: dict[str, Any] = self.system.states.dump_python(state, mode="json")
        return stored

    def roster(
        self, state: AnyState, nicknames: Mapping[str, str] | None = None
    ) -> list[parser.Fighter]:
        """`nicknames` maps what players have called someone to that fighter's id."""
        return [
            parser.Fighter(
                id=each.id,
                name=each.name,
                side=each.side,
                aliases=(
                    *each.aliases,
                    *(n for n, of in (nicknames or {}).items() if of == each.id),
                ),
                sex=each.sheet.sex,
                active=not each.out,
                down=self.system.is_down(each),
                engaged=tuple(self.system.opponents(state, each)),
                group=each.group,
                words=self.system.words(each),
            )
            for each in state.fighters.values()
        ]

    def read_order(
        self,
        line: str,
        state: AnyState,
        fighter: AnyFighter,
        nicknames: Mapping[str, str] | None = None,
    ) -> Order:
        """The inside of a tag, as a GM types it."""
        roster = self.roster(state, nicknames)
        reading = parser.read_order(line, roster, fighter.id, self.vocabulary)
        own = [each for each in reading.declarations if each.fighter == fighter.id]
        if reading.questions or not own:
            words = reading.questions[0].words if reading.questions else line
            raise Refusal("unread_order", words=words, name=fighter.name)
        return order_of(own[0])


def order_of(declaration: parser.Declaration) -> Order:
    return Order(actions_of(declaration.actions), declaration.standing, dict(declaration.choices))


def actions_of(actions: Iterable[parser.Action]) -> tuple[Action, ...]:
    return tuple(
        Action(each.kind, each.target, dict(each.args), actions_of(each.fallback))
        for each in actions
    )


def fighter_named(state: AnyState, name: str) -> AnyFighter:
    if slug(name) not in state.fighters:
        raise unknown("fighter", name, (each.name for each in state.fighters.values()))
    return state.fighters[slug(name)]


def fighters_named(state: AnyState, name: str) -> Sequence[AnyFighter]:
    """One fighter; or the NPCs of a group (`les gobelins`) or of a side who are still there."""
    wanted = singular(name)
    members = [
        each
        for each in state.present()
        if not each.player and wanted in (singular(each.group or ""), singular(each.side))
    ]
    return members if members and slug(name) not in state.fighters else [fighter_named(state, name)]


def singular(name: str) -> str:
    return "-".join(word.rstrip("sx") for word in slug(name).removeprefix("les-").split("-"))


def _read_house(path: Path) -> dict[str, Any]:
    house = read_toml(path)
    with mistakes_in(path):
        return {choose("key", key, HOUSE_TABLES): table for key, table in house.items()}
