"""`greffier demo` and `greffier practice`."""

import contextlib
import tempfile
import threading
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
import typer
from rich.console import Console
from rich.text import Text

from greffier.demo.script import Performance, scenario, system_demo
from greffier.demo.stage import CLERK, GM, staged, write_config
from greffier.errors import GreffierError
from greffier.practice import PRACTICE_PASSWORD, PracticeBoard

Engine = Annotated[Literal["phpbb", "forumactif"], typer.Option(help="The forum to imitate.")]


def demo(
    rules: Annotated[str | None, typer.Option(help="The rule system to show.")] = None,
    name: Annotated[str | None, typer.Option("--scenario", help="brawl or duel.")] = None,
    engine: Engine = "phpbb",
) -> None:
    """Play a scripted fight on a practice board, with the real poller. Needs no network."""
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
            write_config(folder, board, {"watch": [forum_id]}, {})
            fight = script.fight.model_dump(
                by_alias=True, exclude_defaults=True, exclude={"seed", "rounds"}
            )
            (folder / "fight.toml").write_text(tomli_w.dumps({"topic": topic, **fight}), "utf-8")
            print(f"Topic:    {topic}")
            print(f"Accounts: {', '.join((GM, *players))} (password: {PRACTICE_PASSWORD})")
            print(f"In another terminal: cd {folder} && greffier fight add fight.toml", flush=True)
            with contextlib.suppress(KeyboardInterrupt):
                threading.Event().wait()
    except OSError as error:
        raise GreffierError(f"The practice board cannot start: {error}.") from error
