"""Fights played to their end by two pollers, while requests fail and pollers are killed.

The same fights are first played undisturbed, from the same seeds. Half are on each engine, and
half publish themselves. The script plays the players and the GM, who resends a reply in doubt
only after looking at the topic. Clocks run fast, so that a back-off is soon over.
"""

import argparse
import multiprocessing
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import tomli_w
from sqlalchemy import select

from greffier.config import load_config
from greffier.demo.stage import CLERK, GM
from greffier.fightfile import FightFile
from greffier.fights import deciding, publishing
from greffier.fights.docket import Docket, open_docket
from greffier.fights.gathering import gather
from greffier.fights.refreshing import refresh
from greffier.office import Office
from greffier.offline import round_seed
from greffier.polling.poll import poll
from greffier.polling.topics import add_fight
from greffier.practice import PRACTICE_PASSWORD, PracticeBoard
from greffier.reply.ledger import references
from greffier.store.tables import RUNNING, Draft, Fight, Post, Round

ENGINES = ("phpbb", "forumactif")
PLAYERS = ("Camille", "Sacha")
PRELOADED = ["greffier.demo.stage", "greffier.polling.sending", "scraper.forum"]
"""So that a kill is more likely to find a poller at work than loading."""
SPEED = 120
GM_PATIENCE = 0.5
"""Real seconds for which a reply is in doubt before the GM looks at the topic."""


@dataclass(frozen=True)
class Trial:
    fights: int = 100
    failing: float = 0.2
    kills: int = 200
    seed: int = 1
    seconds: float = 1800
    """After which either run is given up."""
    database: str | None = None

    def seeds(self, topic_id: int, number: int) -> str:
        return round_seed(f"{self.seed}/{topic_id}", number)


@dataclass(frozen=True)
class FastClock:
    origin: float

    def __call__(self) -> float:
        return self.origin + (time.time() - self.origin) * SPEED


@dataclass
class Outcome:
    rounds: dict[tuple[int, int], Any] = field(default_factory=dict)
    unfinished: int = 0
    posts: int = 0
    lost: int = 0
    doubled: int = 0
    missing: int = 0
    resent: int = 0
    kills: int = 0
    crashes: int = 0
    requests: int = 0
    seconds: float = 0


def keep_polling(config: Path, clock: FastClock, trial: Trial) -> None:
    parent = multiprocessing.parent_process()
    with Office(load_config(config), clock, trial.seeds) as office:
        while parent and parent.is_alive():
            poll(office)
            time.sleep(0.05)


class Pollers:
    """Two processes, each replaced as soon as it is killed."""

    def __init__(self, *arguments: object) -> None:
        self._context, self._arguments = multiprocessing.get_context("forkserver"), arguments
        self._context.set_forkserver_preload(PRELOADED)
        self._processes = [self._start(), self._start()]
        self.crashes = 0

    def _start(self) -> BaseProcess:
        process = self._context.Process(target=keep_polling, args=self._arguments)
        process.start()
        return process

    def kill(self, which: int, replace: bool = True) -> None:
        process = self._processes[which]
        self.crashes += not process.is_alive()
        process.kill()
        process.join()
        process.close()
        if replace:
            self._processes[which] = self._start()

    def close(self) -> None:
        for which in (0, 1):
            self.kill(which, replace=False)


def fight_file(number: int, url: str) -> FightFile:
    profile = {"CC": 50, "F": 35, "E": 30, "Ag": 30, "B": 12}
    armed = {"profile": profile, "weapons": ["arme à une main"]}
    heroes = [{"name": f"{each}{number}", "side": "Milice", "player": each} for each in PLAYERS]
    fighters = [each | armed for each in (*heroes, {"name": "Orque", "side": "Horde"})]
    settings = {"auto_publish": number % 4 < 2, "grace_minutes": 0}
    return FightFile.model_validate(
        {"rules": "hammerstadt", "topic": url, "fighter": fighters, **settings}
    )


class Run:
    def __init__(self, trial: Trial, stack: ExitStack, database: str | None) -> None:
        self.trial, self.outcome, self.clock = trial, Outcome(), FastClock(time.time())
        self.boards = {e: stack.enter_context(PracticeBoard(e, clock=self.clock)) for e in ENGINES}
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.config = self._write_config(folder, database)
        self.office = stack.enter_context(Office(load_config(self.config), self.clock, trial.seeds))
        self.published = 0
        self.declared: dict[tuple[int, int], list[int]] = {}
        self.doubted: dict[int, float] = {}
        self._start_fights()

    def _write_config(self, folder: Path, database: str | None) -> Path:
        (folder / "password").write_text(PRACTICE_PASSWORD, "utf-8")
        shared = {"gms": [GM], "username": CLERK, "password_file": "password", "publish": "post"}
        boards = [
            {"name": name, "url": f"{board.url}/", "delay": 0, "form_delay": 0, **shared}
            for name, board in self.boards.items()
        ]
        # By the fast clock, the default would cut nearly every poll short.
        top = {"poll": {"time_limit": 30 * SPEED}, **({"database": database} if database else {})}
        path = folder / "greffier.toml"
        path.write_text(tomli_w.dumps({**top, "board": boards}), "utf-8")
        return path

    def _start_fights(self) -> None:
        for board in self.boards.values():
            for name in (GM, CLERK, *PLAYERS):
                board.add_member(name)
            board.add_forum("Combats")
        # Seeds go by topic id, so the second board's must start where the first's stop.
        second = self.boards[ENGINES[1]]
        tavern = second.add_forum("Taverne")
        for _ in range(self.trial.fights):
            second.add_topic(tavern, "Bavardage", GM, "Santé !")
        for number in range(self.trial.fights):
            board = self.boards[ENGINES[number % 2]]
            topic = board.add_topic(1, f"Combat {number}", GM, "Un orque barre la route.")
            add_fight(self.office, fight_file(number, board.topic_url(topic)))

    def play(self, failing: float, kill_at: list[int]) -> Outcome:
        """A poller is killed as the count of published rounds reaches each of `kill_at`."""
        for name, board in self.boards.items():
            board.requests.clear()
            board.fail_randomly(failing, f"{self.trial.seed}/{name}")
        began, over = time.monotonic(), threading.Event()
        pollers = Pollers(self.config, self.clock, self.trial)
        killer = threading.Thread(target=self._kill, args=(pollers, kill_at, over))
        killer.start()
        try:
            while self._take_turns() and time.monotonic() - began < self.trial.seconds:
                time.sleep(0.05 + self.trial.fights / 200)
        finally:
            over.set()
            killer.join()
            pollers.close()
        self.outcome.seconds, self.outcome.crashes = time.monotonic() - began, pollers.crashes
        return self._audit()

    def _kill(self, pollers: Pollers, kill_at: list[int], over: threading.Event) -> None:
        chance = random.Random(self.trial.seed)
        for count in kill_at:
            while self.published < count and not over.wait(0.01):
                pass
            if over.wait(chance.uniform(0, 0.2)):
                return
            pollers.kill(chance.randrange(2))
            self.outcome.kills += 1

    def _take_turns(self) -> bool:
        """Do what the players and the GM would, and say whether any fight is still running."""
        query = select(Fight.id, Fight.status, Round.number, Round.status)
        with self.office.database.transaction() as session:
            rows = session.execute(query.join(Round, Round.id == Fight.round_id)).all()
            read = set(session.execute(select(Post.fight_id, Post.number)).all())
        self.published = sum(number for _, _, number, _ in rows)
        running = [row for row in rows if row[1] in RUNNING]
        for fight_id, _, number, stage in running:
            declared = self.declared.get((fight_id, number))
            unread = declared and any((fight_id, post) not in read for post in declared)
            if stage in ("drafted", "uncertain") or (stage == "collecting" and not unread):
                with open_docket(self.office, fight_id, GM) as docket:
                    self._take_turn(docket)
        return bool(running)

    def _take_turn(self, docket: Docket) -> None:
        fight, round = docket.fight, docket.round
        board, key = self.boards[fight.board], (fight.id, round.number)
        if round.status == "drafted":
            publishing.approve(docket, None, confirm_death=True)
        elif round.status == "collecting" and key not in self.declared:
            self.declared[key] = [
                board.post(fight.topic_id, each.player or GM, "[action]attaque Orque[/action]")
                for each in gather(docket, round).awaited
            ]
        elif round.status == "collecting" and all(map(docket.topic_post, self.declared[key])):
            # A declaration that a wound has made illegal is a question, which this GM waves off.
            deciding.close(docket)
            refresh(docket)
        elif round.status == "uncertain":
            since = self.doubted.setdefault(round.id, time.monotonic())
            if time.monotonic() - since > GM_PATIENCE and not self._replies(fight)[round.number]:
                publishing.resend(docket)
                del self.doubted[round.id]
                self.outcome.resent += 1

    def _replies(self, fight: Fight) -> Counter[int]:
        """How many replies the board itself holds for each round."""
        posts = self.boards[fight.board].posts(fight.topic_id)
        return Counter(found.number for post in posts for found in references(post.text))

    def _audit(self) -> Outcome:
        outcome, counted = self.outcome, set()
        played = select(Round, Draft).join(Draft, Draft.id == Round.draft_id)
        with self.office.database.transaction() as session:
            numbers = {post.id: post.number for post in session.scalars(select(Post))}
            replies = {}
            for fight in session.scalars(select(Fight)):
                outcome.unfinished += fight.status != "ended"
                replies[fight.id] = self._replies(fight)
                outcome.doubled += sum(count - 1 for count in replies[fight.id].values())
            for round, draft in session.execute(played.where(Round.status == "published")):
                key = round.fight_id, round.number
                story = [draft.record[part] for part in ("orders", "dice", "events")]
                outcome.rounds[key] = (round.seed, draft.state, story)
                outcome.missing += not replies[round.fight_id][round.number]
                counted |= {(key, numbers[post]) for post in draft.record["posts"]}
        written = {(key, post) for key, posts in self.declared.items() for post in posts}
        outcome.posts, outcome.lost = len(written), len(written - counted)
        outcome.requests = sum(len(board.requests) for board in self.boards.values())
        return outcome


def measure(trial: Trial) -> tuple[Outcome, Outcome]:
    """The undisturbed run, then the disturbed one."""
    with ExitStack() as stack:
        calm = Run(trial, stack, None).play(0, [])
    # Short of the very end, so that every kill falls while fights are running.
    last = (len(calm.rounds) - trial.fights) * 9 // 10
    kill_at = sorted(random.Random(trial.seed).choices(range(last + 1), k=trial.kills))
    with ExitStack() as stack:
        return calm, Run(trial, stack, trial.database).play(trial.failing, kill_at)


def faults(calm: Outcome, rough: Outcome) -> dict[str, int]:
    """All of these should be zero."""
    keys = calm.rounds.keys() | rough.rounds.keys()
    return {
        "fights unfinished": calm.unfinished + rough.unfinished,
        "posts lost": calm.lost + rough.lost,
        "replies doubled": calm.doubled + rough.doubled,
        "replies missing from the topic": calm.missing + rough.missing,
        "rounds unlike the undisturbed run's": sum(
            calm.rounds.get(key) != rough.rounds.get(key) for key in keys
        ),
        "pollers that crashed by themselves": calm.crashes + rough.crashes,
    }


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    for name in ("fights", "failing", "kills", "seed", "seconds"):
        default = getattr(Trial, name)
        options.add_argument(f"--{name}", type=type(default), default=default)
    options.add_argument("--database", help="an empty PostgreSQL database, for the disturbed run")
    trial = Trial(**vars(options.parse_args()))
    calm, rough = measure(trial)
    print(f"{trial.fights} fights, {len(rough.rounds)} replies, {rough.posts} declarations")
    print(f"undisturbed: {calm.requests} requests, {calm.seconds:.0f} s")
    print(
        f"disturbed: {rough.requests} requests, {trial.failing:.0%} of them spoilt, "
        f"{rough.kills} SIGKILLs, {rough.seconds:.0f} s"
    )
    print(f"sends left for a GM to confirm: {rough.resent}")
    found = faults(calm, rough)
    for name, count in found.items():
        print(f"{name}: {count}")
    return int(any(found.values()))


if __name__ == "__main__":
    sys.exit(main())
