"""`greffier sheet`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import tomli_w
import typer

from greffier.cli.context import BoardOption, RulesOption, config_of, gm_of, named_config, pasted
from greffier.errors import GreffierError
from greffier.fights.characters import Register
from greffier.importing import post_at, sheet_in_text
from greffier.office import Office
from greffier.rulebook import Rulebook
from greffier.textfile import read_text

app = typer.Typer()


@app.command("import")
def import_(
    context: typer.Context,
    source: Annotated[str, typer.Argument(help="A post's address, a text file, or - to paste.")],
    rules: RulesOption,
    name: Annotated[str | None, typer.Option(help="If the sheet gives none.")] = None,
    player: Annotated[str | None, typer.Option(help="By default, the post's author.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Store it as one of the board's.")] = False,
    board: BoardOption = None,
) -> None:
    """Show what a sheet says, as TOML, and name what is missing or contradictory.

    The exit status is 1 if anything is, and nothing is then saved: correct the TOML and give it
    to `greffier character add`.
    """
    is_address = "://" in source
    with ExitStack() as stack:
        office = stack.enter_context(Office(config_of(context))) if is_address or save else None
        if office and is_address:
            post, board = post_at(office, source), office.config.board_at(source).name
            text, player = post.text, player or (None if post.guest else post.author)
        else:
            text = pasted() if source == "-" else read_text(Path(source))
        reading = sheet_in_text(
            Rulebook(rules, office.config if office else named_config(context)), text
        )
        given = {key: value for key, value in (("name", name), ("player", player)) if value}
        table = given | reading.values | given
        for each in reading.understood:
            print(f"# {each.key} = {each.value}, from « {' '.join(each.words.split())} »")
        print(tomli_w.dumps(table), end="")
        if reading.problems:
            raise GreffierError("\n".join(problem.message for problem in reading.problems))
        if office and save:
            with office.database.transaction() as session:
                Register(
                    office, session, office.config.board(board).name, rules, gm_of(context)
                ).save(table)
            print("# Saved.")
