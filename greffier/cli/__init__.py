"""The command line. A command's module is loaded only when that command is called."""

import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from greffier.errors import GreffierError

COMMANDS = {
    "init": ("setup:init", "Write a config, check the board and print the cron line."),
    "doctor": ("setup:doctor", "Check a board without posting."),
    "poll": ("poll:poll", "Read the boards, draft what is ready and send what is approved."),
    "serve": ("serve:serve", "Run the GMs' desk and poll on a schedule."),
    "status": ("status:status", "Say where each fight stands and who is awaited."),
    "alerts": ("status:alerts", "List or dismiss what needs attention."),
    "fight": ("fight:app", "Start, pause and end fights."),
    "round": ("round:app", "See how posts were read, answer questions and give orders."),
    "rule": ("rule:app", "Make a ruling in the open round."),
    "draft": ("draft:app", "Read, write in and publish the reply."),
    "character": ("character:app", "Look after a board's characters and creatures."),
    "sheet": ("sheet:app", "Read character sheets as people type them."),
    "user": ("user:app", "Give GMs access to the desk."),
    "backup": ("backup:backup", "Save the database to a file."),
    "restore": ("backup:restore", "Put a backup in the database's place."),
    "verify": ("verify:verify", "Check the dice of a topic's replies."),
    "read": ("offline:read", "Print the posts of saved topic pages."),
    "parse": ("offline:parse", "Print what posts declare."),
    "resolve": ("offline:resolve", "Play fight files offline."),
    "simulate": ("simulate:simulate", "Chart a fight's odds."),
    "demo": ("demo:demo", "Play a scripted fight on a practice board."),
    "practice": ("demo:practice", "Run a practice board to try Greffier on."),
}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"greffier {version('greffier')}")
        raise typer.Exit


def _options(
    context: typer.Context,
    config: Annotated[
        Path | None,
        typer.Option("--config", "-c", envvar="GREFFIER_CONFIG", help="Default: ./greffier.toml."),
    ] = None,
    gm: Annotated[
        str | None, typer.Option("--as", help="Act as this GM, named by their forum account.")
    ] = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """The combat clerk for play-by-post role-playing forums."""
    context.obj = {"config": config, "gm": gm}


def application(words: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for name, (target, summary) in COMMANDS.items():
        module, _, attribute = target.partition(":")
        command = (
            getattr(import_module(f"{__name__}.{module}"), attribute) if name in words else None
        )
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary, no_args_is_help=True)
        else:
            app.command(name, short_help=summary)(command or (lambda: None))
    return app


def run(words: Sequence[str]) -> int:
    """Run one command and return its exit status."""
    try:
        application(words)(list(words), prog_name="greffier")
    except SystemExit as stop:
        return int(stop.code or 0)
    except Exception as error:
        from resolver import ResolverError
        from scraper import ScraperError

        if not isinstance(error, GreffierError | ResolverError | ScraperError):
            raise
        print(error, file=sys.stderr)
    return 1


def main() -> None:
    # Under cron the locale is often ASCII, and everything here has accents.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    _start_lightly()
    status = run(sys.argv[1:])
    # Nothing needs collecting in a process that is about to end.
    gc.freeze()
    sys.exit(status)


def _start_lightly() -> None:
    """A quiet poll is nearly all imports, and cron runs one every few minutes."""
    # Importing makes many objects and frees few, so frequent collections only rescan them.
    gc.set_threshold(50_000)
    # httpx loads its own command line, with Rich and Pygments, wherever those are installed.
    modules: dict[str, object] = sys.modules  # type: ignore[assignment]
    modules.setdefault("httpx._main", None)
