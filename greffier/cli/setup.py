"""`greffier init` and `greffier doctor`."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

import scraper
from greffier.cli.context import BoardOption, config_of, config_path
from greffier.errors import GreffierError
from greffier.office import Office


def init(
    context: typer.Context,
    url: Annotated[str | None, typer.Option(help="Any address on the forum.")] = None,
    gm: Annotated[list[str] | None, typer.Option(help="A GM's forum account; repeatable.")] = None,
) -> None:
    """Write a commented config."""
    path = config_path(context)
    if path.exists():
        raise GreffierError(f"{path} exists already, and is left as it is.")
    text = (files("greffier") / "greffier.toml").read_text("utf-8")
    if url:
        text = text.replace("https://forum.example/", scraper.parse_address(url).base)
    if gm:
        text = text.replace('["MJ"]', json.dumps(gm, ensure_ascii=False))
    try:
        path.write_text(text, "utf-8")
    except OSError as error:
        raise GreffierError(f"{path}: cannot be written: {error.strerror}.") from error
    print(f"Wrote {path}. Edit it, then run `greffier doctor`.")


def doctor(
    context: typer.Context,
    url: Annotated[
        str | None, typer.Argument(help="A topic to try; by default, the index.")
    ] = None,
    board: BoardOption = None,
    save: Annotated[
        Path | None, typer.Option(help="Save the page here without its secrets, for a bug report.")
    ] = None,
) -> None:
    """Check a board without posting: engine and skin, posts, log-in and the right to reply."""
    with Office(config_of(context)) as office:
        config = office.config
        boards = (
            [config.board_at(url)]
            if url
            else [config.board(board)]
            if board or save
            else config.boards
        )
        healthy = True
        for each in boards:
            print(f"{each.name} ({each.url})")
            with office.forum(each) as forum:
                findings = forum.examine(url)
                for finding in findings:
                    print(f"  {'ok  ' if finding.ok else 'FAIL'} {finding.check}: {finding.detail}")
                    if finding.remedy:
                        print(f"       {finding.remedy}")
                if save:
                    save.write_bytes(forum.snapshot(url or each.url))
                    print(f"  Saved {save}. It still holds the members' names and posts.")
            healthy = healthy and all(finding.ok for finding in findings)
    raise typer.Exit(0 if healthy else 1)
