"""A fight's odds: play it many times by the tactics, on seeds that no real fight uses."""

import math
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from resolver.copying import copied
from resolver.rounds import open_fight, play_in_place
from resolver.state import AnyState
from resolver.system import AnySystem

RUNS = 1000
MAX_RUNS = 100_000
MAX_ROUNDS = 100
"""A fight that lasts longer counts as undecided."""
_Z = 1.96


@dataclass(frozen=True)
class Chance:
    count: int
    runs: int

    @property
    def share(self) -> float:
        return self.count / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval, which stays honest when something never happened."""
        spread = _Z**2 / self.runs
        centre = (self.share + spread / 2) / (1 + spread)
        half = math.sqrt(spread * (self.share * (1 - self.share) + spread / 4)) / (1 + spread)
        return max(0.0, centre - half), min(1.0, centre + half)

    @property
    def margin(self) -> float:
        low, high = self.interval
        return max(self.share - low, high - self.share)


@dataclass
class Odds:
    """Counts of runs: `wins` by side, `deaths` and `maimings` by character, `lengths` by rounds."""

    runs: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    maimings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Odds") -> None:
        # Unlike `+`, `update` keeps those whose count is 0, and they belong on the chart.
        self.runs += other.runs
        self.wins.update(other.wins)
        self.deaths.update(other.deaths)
        self.maimings.update(other.maimings)
        self.lengths.update(other.lengths)

    def chance(self, count: int) -> Chance:
        return Chance(count, self.runs)

    @property
    def undecided(self) -> int:
        return self.runs - self.wins.total()

    def rounds(self, quantile: float) -> int:
        return sorted(self.lengths.elements())[min(self.runs - 1, int(quantile * self.runs))]


def simulate(
    system: AnySystem,
    state: AnyState,
    runs: int = RUNS,
    seed: str | None = None,
    progress: Callable[[int], object] | None = None,
    rounds: int = MAX_ROUNDS,
) -> Odds:
    """`state` is a fight before its opening. `progress` is told how many runs are done."""
    start = _without_players(state)
    cast = [*start.fighters.values(), *start.reserve]
    characters = [each.name for each in cast if each.is_character]
    odds = Odds(
        wins=Counter(dict.fromkeys((each.side for each in cast), 0)),
        deaths=Counter(dict.fromkeys(characters, 0)),
        maimings=Counter(dict.fromkeys(characters, 0)),
    )
    seed = secrets.token_hex(16) if seed is None else seed
    for run in range(runs):
        fight = open_fight(system, start, f"odds/{seed}/{run}/0").state
        while not fight.ended and fight.round <= rounds:
            play_in_place(system, fight, {}, f"odds/{seed}/{run}/{fight.round}")
        _count(system, fight, odds)
        if progress:
            progress(odds.runs)
    return odds


def _without_players(state: AnyState) -> AnyState:
    """Everyone follows their tactic, and a character keeps the rules that characters have."""
    state = copied(state)
    state.options = state.options.model_copy(update={"turns": "together"})
    for fighter in (*state.fighters.values(), *state.reserve):
        if fighter.player:
            fighter.character, fighter.player = fighter.name, None
    return state


def _count(system: AnySystem, fight: AnyState, odds: Odds) -> None:
    odds.runs += 1
    odds.lengths[fight.round - 1] += 1
    sides = {each.side for each in fight.present() if system.is_fighting(each)}
    if len(sides) == 1:
        odds.wins[sides.pop()] += 1
    for fighter in fight.fighters.values():
        if fighter.is_character and fighter.out == "dead":
            odds.deaths[fighter.name] += 1
        elif fighter.is_character and fight.options.lasting_harm:
            lasting = set(system.sheet_after(fighter).injuries) - set(fighter.sheet.injuries)
            odds.maimings[fighter.name] += bool(lasting)
