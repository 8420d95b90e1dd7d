"""`greffier user`."""

from typing import Annotated

import typer

from greffier.cli.context import config_of
from greffier.desk import users
from greffier.desk.server import address_of
from greffier.office import Office

app = typer.Typer()
Name = Annotated[str, typer.Argument(help="The GM's forum account, as `gms` lists it.")]


@app.command()
def add(
    context: typer.Context,
    name: Name,
    boards: Annotated[
        list[str] | None,
        typer.Option("--board", "-b", help="Repeatable. By default, all that list this GM."),
    ] = None,
) -> None:
    """Print a one-time link at which a GM sets a password. For a known GM, this resets it."""
    with Office(config_of(context)) as office:
        token = users.invite(office, name, boards or ())
        print(f"Send this link to {name}. It works once, within {users.LINK_LIFE.days} days:")
        print(f"{address_of(office.config.desk)}/invitation/{token}")


@app.command("list")
def list_(context: typer.Context) -> None:
    """List the desk's users and their boards."""
    with Office(config_of(context)) as office:
        everyone = users.everyone(office)
        for user in everyone:
            boards = ", ".join(users.boards_of(office.config, user)) or "no board"
            print(f"{user.name}: {boards}{'' if user.password_hash else ' (no password yet)'}")
    if not everyone:
        print("Nobody has access to the desk. Give it with `greffier user add NAME`.")


@app.command()
def remove(context: typer.Context, name: Name) -> None:
    """Take a GM's access away, at once."""
    with Office(config_of(context)) as office:
        users.remove(office, name)
    print(f"{name} no longer has access to the desk.")
