"""`greffier character`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import tomli_w
import typer
from sqlalchemy import select

from greffier.cli.context import BoardOption, RulesOption, config_of, gm_of, system_named
from greffier.errors import GreffierError
from greffier.fights.characters import Register, character_named, differences
from greffier.office import Office
from greffier.store.tables import Character
from greffier.tomlfile import mistakes_in, read_toml

app = typer.Typer()
WhichRules = Annotated[
    str | None,
    typer.Option(callback=system_named, help="The rule system, if the name is in several."),
]


@app.command("list")
def list_(context: typer.Context, board: BoardOption = None) -> None:
    """List a board's characters and its own creatures."""
    with Office(config_of(context)) as office, office.database.transaction() as session:
        name = office.config.board(board).name
        for each in session.scalars(
            select(Character).filter_by(board=name).order_by(Character.slug)
        ):
            print(_summary(Register(office, session, name, each.rules), each))


@app.command()
def add(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="TOML with a name, a player and a sheet's keys.")],
    rules: RulesOption,
    creature: Annotated[bool, typer.Option("--creature", help="For the board's bestiary.")] = False,
    board: BoardOption = None,
) -> None:
    """Store a character, or replace their sheet."""
    table = read_toml(file)
    with Office(config_of(context)) as office, office.database.transaction() as session:
        register = Register(office, session, office.config.board(board).name, rules, gm_of(context))
        with mistakes_in(file):
            print(_summary(register, register.save(table, creature)))


@app.command()
def show(
    context: typer.Context, name: str, rules: WhichRules = None, board: BoardOption = None
) -> None:
    """Print a sheet as TOML that `add` takes back, with its history."""
    with _opened(context, name, rules, board, report=False) as (register, character):
        print(_as_toml(register, character))


@app.command()
def rename(
    context: typer.Context,
    name: str,
    new_name: str,
    rules: WhichRules = None,
    board: BoardOption = None,
) -> None:
    """Rename a character or a creature that is in no running fight."""
    with _opened(context, name, rules, board) as (register, character):
        register.rename(character, new_name.strip())


@app.command()
def remove(
    context: typer.Context, name: str, rules: WhichRules = None, board: BoardOption = None
) -> None:
    """Delete a sheet that is in no running fight, and print it for `add` to take back."""
    with _opened(context, name, rules, board, report=False) as (register, character):
        sheet = _as_toml(register, character)
        register.delete(character)
    print(f"{sheet}\n# Removed.")


@app.command()
def revive(
    context: typer.Context, name: str, rules: WhichRules = None, board: BoardOption = None
) -> None:
    """Undo a death. Wounds and injuries stay as the fight left them."""
    with _opened(context, name, rules, board) as (register, character):
        if not character.dead:
            raise GreffierError(f"{character.name} is not dead.")
        register.set_dead(character, False)


@app.command()
def rest(
    context: typer.Context,
    name: str,
    days: Annotated[int, typer.Argument(min=1, max=10_000)],
    rules: WhichRules = None,
    board: BoardOption = None,
) -> None:
    """Recover as the rules allow for so many days."""
    with _opened(context, name, rules, board) as (register, character):
        register.rest(character, days)


@app.command()
def heal(
    context: typer.Context,
    name: str,
    wounds: Annotated[int, typer.Argument(min=0)],
    rules: WhichRules = None,
    board: BoardOption = None,
) -> None:
    """Give back wounds, with the care that ends what lasts until treated."""
    with _opened(context, name, rules, board) as (register, character):
        register.heal(character, wounds)


@app.command()
def repair(
    context: typer.Context, name: str, rules: WhichRules = None, board: BoardOption = None
) -> None:
    """Repair damaged armour."""
    with _opened(context, name, rules, board) as (register, character):
        register.repair(character)


@contextmanager
def _opened(
    context: typer.Context, name: str, rules: str | None, board: str | None, report: bool = True
) -> Iterator[tuple[Register, Character]]:
    with Office(config_of(context)) as office, office.database.transaction() as session:
        character = character_named(session, office.config.board(board).name, name, rules)
        register = Register(office, session, character.board, character.rules, gm_of(context))
        yield register, character
        if report:
            print(_summary(register, character))
            for fight in register.fights(character):
                print(
                    f"Fight {fight.id} goes on with its own figures, and adds its harm at its end."
                )


def _as_toml(register: Register, character: Character) -> str:
    player = {"player": character.player} if character.player else {}
    lines = [tomli_w.dumps({"name": character.name, **player, **character.sheet})]
    for change in register.history(character):
        changed = differences(change.before, change.after) if change.before else []
        text = ", ".join(f"{key} {before} -> {after}" for key, before, after in changed)
        fight = f" (fight {change.fight_id})" if change.fight_id else ""
        lines.append(f"# {change.at:%Y-%m-%d} {change.kind}{fight} {text}".rstrip())
    return "\n".join(lines)


def _summary(register: Register, character: Character) -> str:
    sheet = register.sheet(character)
    full = register.system.max_wounds(sheet)
    who = "creature" if character.creature else character.player or "no player"
    health = (
        "dead" if character.dead else f"{full if sheet.wounds is None else sheet.wounds}/{full}"
    )
    return f"{character.name} ({character.rules}, {who}): {', '.join([health, *sheet.injuries])}"
