"""`read`, `parse` and `resolve`: the commands that need no config, database or network."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from greffier.cli import parse as parsing
from greffier.cli import read as reading
from greffier.cli.context import JsonOption, RulesOption, named_config, pasted, system_named
from greffier.config import Config
from greffier.errors import GreffierError
from greffier.fightfile import load_fight_file
from greffier.offline import play
from greffier.reply.dialect import Dialect
from greffier.rulebook import Rulebook
from greffier.tomlfile import mistakes_in

House = Annotated[Path | None, typer.Option(help="A file of house tables, creatures and wording.")]
Patterns = Annotated[Path | None, typer.Option(help="A file of extra words and patterns.")]


def read(pages: list[Path], as_json: JsonOption = False) -> None:
    """Print the posts of saved topic pages, whatever their engine, skin and charset."""
    raise typer.Exit(reading.read(pages, as_json))


def parse(
    context: typer.Context,
    rules: RulesOption,
    text: Annotated[str | None, typer.Argument(help="One post, or - to paste it.")] = None,
    batch: Annotated[Path | None, typer.Option(help="A JSON Lines file of posts.")] = None,
    author: Annotated[str, typer.Option(help="Who the one post is about.")] = "Moi",
    enemy: Annotated[list[str] | None, typer.Option(help="An enemy's name; repeatable.")] = None,
    patterns: Patterns = None,
    as_json: JsonOption = False,
) -> None:
    """Print what posts declare. One text is explained: the words and the rule of each action."""
    if (text is None) == (batch is None):
        raise typer.BadParameter("give either one text or --batch.")
    vocabulary = rulebook_for(context, rules, None, patterns).vocabulary
    if batch:
        raise typer.Exit(parsing.parse_batch(vocabulary, batch, as_json))
    text = pasted() if text == "-" else text or ""
    raise typer.Exit(parsing.explain(vocabulary, text, author, enemy or [], as_json))


def resolve(
    context: typer.Context,
    files: list[Path],
    house: House = None,
    patterns: Patterns = None,
    engine: Annotated[Literal["phpbb", "forumactif"], typer.Option(help="Whose BBCode.")] = "phpbb",
    as_json: JsonOption = False,
) -> None:
    """Play fight files offline, and print each round's reply."""
    status = 0
    rulebooks: dict[str, Rulebook] = {}
    for path in files:
        try:
            file = load_fight_file(path)
            with mistakes_in(path):
                if file.rules not in rulebooks:
                    rulebooks[file.rules] = rulebook_for(context, file.rules, house, patterns)
                rounds = list(play(rulebooks[file.rules], file, Dialect(engine)))
        except GreffierError as error:
            print(error, file=sys.stderr)
            status = 1
            continue
        if as_json:
            print(json.dumps({"file": str(path), "rounds": [each.report() for each in rounds]}))
        else:
            print(
                "\n\n\n".join(each.reply for each in rounds)
                or f"{path}: sound, and has no [[round]]."
            )
    raise typer.Exit(status)


def rulebook_for(
    context: typer.Context, rules: str, house: Path | None, patterns: Path | None
) -> Rulebook:
    rules = system_named(rules)
    return Rulebook(rules, (named_config(context) or Config()).with_rules(rules, house, patterns))
