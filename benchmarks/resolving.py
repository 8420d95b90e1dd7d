"""How a round's cost grows with the crowd and with the fight's length."""

import time
from collections.abc import Callable

from resolver import Square, load_system, rounds
from resolver.enlisting import set_up
from resolver.state import AnyState

SYSTEM = load_system("hammerstadt")
FIGHTS = 200


def seconds(work: Callable[[], object], repeats: int = 7) -> float:
    timings = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        timings.append(time.process_time() - start)
    return min(timings)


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


def cost(state: AnyState, round_number: int) -> float:
    while state.round < round_number:
        rounds.play_in_place(SYSTEM, state, {}, str(state.round))
    return seconds(lambda: rounds.resolve(SYSTEM, state, {}, "timed"))


def skirmishes() -> None:
    sides = [{"bestiary": name, "side": name, "count": 4} for name in ("bandit", "orque")]
    start = set_up(SYSTEM, sides)
    for fight in range(FIGHTS):
        state = rounds.open_fight(SYSTEM, start, str(fight)).state
        while not state.ended:
            rounds.play_in_place(SYSTEM, state, {}, f"{fight}/{state.round}")


def main() -> None:
    small, large = crowd(20), crowd(200)
    for number in (1, 2):
        ratio = cost(large, number) / cost(small, number)
        print(f"round {number}, 200 fighters against 20: {ratio:.1f} (target 15)")
    early = cost(small, 2)
    print(f"round 200 against round 2: {cost(small, 200) / early:.2f} (target 1.2)")
    print(f"1,000 fights of four against four: {seconds(skirmishes, 1) * 1000 / FIGHTS:.1f} s")


if __name__ == "__main__":
    main()
