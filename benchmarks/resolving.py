"""How a round's cost grows with the crowd and the fight's length, and what odds cost."""

import time
from collections.abc import Callable
from functools import partial

from greffier.odds import simulate
from resolver import Square, load_system, rounds
from resolver.enlisting import set_up
from resolver.state import AnyState

SYSTEM = load_system("hammerstadt")
FIGHTS = 1000
REPEATS = 25
SKIRMISHES = (
    ("hammerstadt", "bandit", "orque"),
    ("tempetes", "pirate", "soldat"),
    ("cthulhu", "cultiste", "docker"),
    ("lutte", "bandit", "orque"),
    ("lutte", "videur", "videur"),
    ("arpenteurs", "pillard", "garde"),
)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def crowd(size: int) -> AnyState:
    """Two ranks on 50×50, too tough for anyone to fall."""
    tables = [
        {
            "bestiary": "bandit",
            "side": side,
            "profile": {"B": 1000},
            "at": Square(front + back * (number // 50), 1 + number % 50).name,
        }
        for side, front, back in (("A", 22, -1), ("B", 28, 1))
        for number in range(size // 2)
    ]
    state = set_up(SYSTEM, tables, grid={"columns": 50, "rows": 50})
    return rounds.open_fight(SYSTEM, state, "0").state


def at_round(state: AnyState, number: int) -> AnyState:
    while state.round < number:
        state = rounds.resolve(SYSTEM, state, {}, str(state.round)).state
    return state


def ratio(one: AnyState, other: AnyState) -> float:
    """The best time of each, taken in turn so that both meet the same load."""
    works = [partial(rounds.resolve, SYSTEM, state, {}, "timed") for state in (one, other)]
    first, second = zip(*([seconds(work) for work in works] for _ in range(REPEATS)), strict=True)
    return float(min(first) / min(second))


def skirmishes(rules: str, *creatures: str) -> float:
    system = load_system(rules)
    sides = [
        {"bestiary": name, "side": side, "count": 4}
        for side, name in zip("AB", creatures, strict=True)
    ]
    return seconds(partial(simulate, system, set_up(system, sides), FIGHTS, "timed"))


def main() -> None:
    small, large = crowd(20), crowd(200)
    for number in (1, 2):
        growth = ratio(at_round(large, number), at_round(small, number))
        print(f"round {number}, 200 fighters against 20: {growth:.1f} (target 15)")
    ageing = ratio(at_round(small, 200), at_round(small, 2))
    print(f"round 200 against round 2: {ageing:.2f} (target 1.2)")
    for rules, one, other in SKIRMISHES:
        cost = skirmishes(rules, one, other)
        print(f"{FIGHTS:,} {rules} fights, 4 {one} against 4 {other}: {cost:.1f} s (target 5)")


if __name__ == "__main__":
    main()
