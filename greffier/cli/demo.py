"""`greffier demo` and `greffier practice`."""

import contextlib
import io
import shlex
import sys
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
import typer
from rich.console import Console
from rich.text import Text

from greffier.config import load_config
from greffier.demo.script import Performance, Script, scenario, system_demo
from greffier.demo.stage import CLERK, GM, Stage, staged, write_config
from greffier.errors import GreffierError
from greffier.office import Office
from greffier.polling.poll import poll
from greffier.practice import PRACTICE_PASSWORD, PracticeBoard

ROUNDS_HANDED_OVER = 2
POLL_SECONDS = 3

Engine = Annotated[Literal["phpbb", "forumactif"], typer.Option(help="The forum to imitate.")]


def demo(
    rules: Annotated[str | None, typer.Option(help="The rule system to show.")] = None,
    name: Annotated[str | None, typer.Option("--scenario", help="brawl or duel.")] = None,
    engine: Engine = "phpbb",
) -> None:
    """Play a scripted fight on a practice board, with the real poller. Needs no network.

    In a terminal, the board and the GM's desk are then left running, with a draft waiting.
    """
    if rules and name:
        raise typer.BadParameter("a scenario has its own rules: give only one of the two.")
    script = scenario(name) if name else system_demo(rules)
    console = Console()

    def tell(heading: str, text: str) -> None:
        console.rule(Text(heading), align="left")
        print(text, end="\n\n", flush=True)

    with (
        tempfile.TemporaryDirectory() as folder,
        staged(Path(folder), PracticeBoard(engine), script.fight.seed, script.board) as stage,
    ):
        Performance(stage, script, tell).play()
        if sys.stdin.isatty() and sys.stdout.isatty():
            console.rule("Your turn", align="left")
            with contextlib.suppress(KeyboardInterrupt):
                _hand_over(stage, script)


def _hand_over(stage: Stage, script: Script) -> None:
    """Play the script again on a new topic, stop at a draft, and serve the desk until Ctrl-C."""
    from greffier.desk import serving, users

    # A Greffier of its own, whose characters are unhurt and which posts when the GM says so.
    folder = stage.config.parent / "desk"
    folder.mkdir()
    config = write_config(folder, stage.board, {**script.board, "publish": "post"}, {})
    with Office(load_config(config), seeds=stage.office.seeds) as office:
        start = script.model_copy(update={"rounds": script.rounds[:ROUNDS_HANDED_OVER]})
        again = Performance(replace(stage, config=config, office=office), start, lambda *_: None)
        with contextlib.redirect_stdout(io.StringIO()):
            again.play(publish_last=False)
        players = dict.fromkeys(step.author for steps in script.rounds for step in steps)
        with serving(office, port=0) as address:
            print("The same fight has begun again on a new topic, and a draft is waiting.")
            print(f"Desk:     {address}/entree/{users.invite(office, GM, purpose='entry')}")
            print(f"Topic:    {stage.board.topic_url(again.topic_id)}")
            print(f"Accounts: {', '.join(players)} (password: {PRACTICE_PASSWORD})")
            print("Press Ctrl-C to stop; nothing is kept.", flush=True)
            while True:
                time.sleep(POLL_SECONDS)
                poll(office)


def practice(
    folder: Annotated[Path, typer.Argument(help="A new folder, for a config that points at it.")],
    engine: Engine = "phpbb",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8090,
) -> None:
    """Run a forum on this machine, with a few accounts, until Ctrl-C. Its posts are not kept."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise GreffierError(f"{folder} is not empty; name a new folder.")
    script = system_demo(None)
    players = [str(each["player"]) for each in script.fight.fighters if "player" in each]
    try:
        with PracticeBoard(engine, port) as board:
            for name in (GM, CLERK, *players):
                board.add_member(name)
            forum_id = board.add_forum("Combats")
            topic = board.topic_url(
                board.add_topic(forum_id, script.fight.title, GM, script.introduction)
            )
            folder.mkdir(parents=True, exist_ok=True)
            config = write_config(folder, board, {"watch": [forum_id]}, {})
            fight = script.fight.model_dump(
                by_alias=True, exclude_defaults=True, exclude={"seed", "rounds"}
            )
            fight_file = folder / "fight.toml"
            fight_file.write_text(tomli_w.dumps({"topic": topic, **fight}), "utf-8")
            print(f"Topic:    {topic}")
            print(f"Accounts: {', '.join((GM, *players))} (password: {PRACTICE_PASSWORD})")
            command = ["greffier", "--config", str(config), "fight", "add", str(fight_file)]
            print(f"In another terminal: {shlex.join(command)}")
            print("Press Ctrl-C to stop.", flush=True)
            with contextlib.suppress(KeyboardInterrupt):
                threading.Event().wait()
    except OSError as error:
        raise GreffierError(f"The practice board cannot start: {error}.") from error
