"""What a poll costs: as a process, by the number of fights, and by a fight's age."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from greffier.demo.stage import GM, Stage, staged
from greffier.desk import create_app
from greffier.desk.users import invite
from greffier.fightfile import FightFile
from greffier.fights import publishing
from greffier.fights.docket import open_docket
from greffier.polling.poll import poll
from greffier.polling.topics import add_fight
from greffier.practice import PracticeBoard

REFERENCE = [sys.executable, "-c", "import sqlalchemy.orm, httpx"]
GREFFIER = [str(Path(sys.executable).with_name("greffier"))]
FIGHTS_A_FORUM = 50
PAGES = ("/combats/{}", "/combats/{}/round", "/combats/{}/historique")
PLAYERS = ("Camille", "Sacha")
PROFILE = {"CC": 30, "F": 30, "E": 30, "Ag": 30, "B": 12}


@contextmanager
def fights(count: int) -> Iterator[tuple[Stage, dict[int, int]]]:
    """That many open fights in round 1, and each one's topic."""
    board = PracticeBoard("phpbb")
    with tempfile.TemporaryDirectory() as folder, staged(Path(folder), board, "benchmark") as stage:
        stage.join(*PLAYERS)
        topics = {}
        for number in range(count):
            if number % FIGHTS_A_FORUM == 0:
                forum_id = board.add_forum(f"Arène {number}")
            topic = board.add_topic(forum_id, f"Combat {number}", GM, "En garde.")
            # They only ever defend, so the fight lasts as long as it is asked to.
            fighters = [
                {"name": f"{name} {number}", "side": name, "player": name, "profile": PROFILE}
                for name in PLAYERS
            ]
            table = {"rules": "hammerstadt", "topic": board.topic_url(topic), "fighter": fighters}
            topics[add_fight(stage.office, FightFile.model_validate(table))] = topic
        for fight, topic in topics.items():
            paste(stage, fight, topic)
        while poll(stage.office).requests > -(-count // FIGHTS_A_FORUM):
            pass
        yield stage, topics


def paste(stage: Stage, fight: int, topic: int) -> None:
    with open_docket(stage.office, fight) as docket:
        stage.board.post(topic, GM, publishing.show(docket).parts[0])


def declare(stage: Stage, topic: int, players: Sequence[str] = PLAYERS) -> None:
    for name in players:
        stage.board.post(topic, name, "[action]posture défensive[/action]")


def measured(command: Sequence[str]) -> tuple[float, float]:
    """A process's seconds by the clock, and its peak memory in MB."""
    # A child of this process would start with this one's peak, so a small go-between starts it.
    code = (
        "import os, sys, time; t = time.perf_counter(); "
        "_, status, use = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0); "
        "print(status, time.perf_counter() - t, use.ru_maxrss / 1024, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", code, *command], capture_output=True, text=True, check=True
    )
    status, seconds, megabytes = done.stderr.split()[-3:]
    if int(status):
        raise SystemExit(done.stderr)
    return float(seconds), float(megabytes)


def polling(stage: Stage) -> list[str]:
    return [*GREFFIER, "--config", str(stage.config), "poll"]


def report(what: str, found: float, limit: float, unit: str = "×") -> bool:
    print(f"{what}: {found:.2f} {unit} (at most {limit:g}){'' if found <= limit else '  MISSED'}")
    return found <= limit


def start_up() -> list[bool]:
    with fights(FIGHTS_A_FORUM) as (stage, _):
        commands = {"import": REFERENCE, "poll": polling(stage), "help": [*GREFFIER, "--help"]}
        runs = [{name: measured(command) for name, command in commands.items()} for _ in range(15)]
        requests = poll(stage.office).requests

    def ratio(name: str) -> float:
        return statistics.median(run[name][0] / run["import"][0] for run in runs)

    return [
        report("Quiet poll of 50 fights against the import", ratio("poll"), 1.5),
        report("Its memory", max(run["poll"][1] for run in runs), 100, "MB"),
        report("Its requests", requests, 2, "requests"),
        report("--help against the import", ratio("help"), 0.75),
    ]


def scale() -> list[bool]:
    """Every fight has a new post, so that every topic is read."""
    found = []
    for count in (100, 1000):
        with fights(count) as (stage, topics):
            for topic in topics.values():
                declare(stage, topic, PLAYERS[:1])
            stage.config.write_text(stage.config.read_text() + "\n[poll]\ntime_limit = 3600\n")
            found.append(measured(polling(stage)))
    (few_seconds, few_memory), (many_seconds, many_memory) = found
    print(f"A poll that reads 100 fights takes {few_seconds:.1f} s and {few_memory:.0f} MB.")
    return [
        report("1,000 fights against 100, time", many_seconds / few_seconds, 12),
        report("1,000 fights against 100, memory", many_memory / few_memory, 2),
    ]


def age() -> list[bool]:
    """A young fight and an old one take turns, so that both meet the same load."""
    with fights(2) as (stage, topics):
        young, old = topics
        # A round that straddles two pages takes two requests at any age, so align the topics.
        for _ in range(198 * (len(PLAYERS) + 1) % stage.board.settings.page_size):
            stage.board.post(topics[young], GM, "Le vent se lève.")
        for fight, rounds in ((young, 1), (old, 199)):
            for _ in range(rounds):
                declare(stage, topics[fight])
                poll(stage.office)
                paste(stage, fight, topics[fight])
                poll(stage.office)
        for topic in topics.values():
            declare(stage, topic)
        poll(stage.office)
        desk = create_app(stage.office).test_client()
        desk.get(f"/entree/{invite(stage.office, GM, purpose='entry')}")

        def visit(path: str, fight: int) -> None:
            if (status := desk.get(path.format(fight)).status_code) != 200:
                raise SystemExit(f"{path}: {status}")

        work = {
            "Poll": lambda fight: poll(stage.office, [fight]),
            **{f"Desk {p}": partial(visit, p) for p in PAGES},
        }
        met = []
        for what, do in work.items():
            ratios = [seconds(do, old) / seconds(do, young) for _ in range(21)]
            met.append(report(f"{what}, round 200 against round 2", statistics.median(ratios), 1.2))
        return met


def seconds(do: Callable[[int], object], fight: int) -> float:
    start = time.perf_counter()
    do(fight)
    return time.perf_counter() - start


def main() -> None:
    parts = {"start-up": start_up, "scale": scale, "age": age}
    met = [each for name in sys.argv[1:] or parts for each in parts[name]()]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
