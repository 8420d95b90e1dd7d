"""`greffier fight`."""

import re
import tomllib
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path
from typing import Annotated

import typer

from greffier.cli.context import BoardOption, config_of, gm_of
from greffier.cli.fight_option import (
    Fighter,
    FightOption,
    Reason,
    amended,
    docket_of,
    print_standing,
)
from greffier.cli.poll import print_news
from greffier.errors import GreffierError, Refusal
from greffier.fightfile import load_fight_file
from greffier.fights import deciding, scheduling, sealing
from greffier.fights.docket import Docket
from greffier.office import Office
from greffier.polling.topics import add_fight
from greffier.store.tables import RUNNING
from greffier.textfile import write_new
from greffier.tomlfile import mistakes_in
from resolver.rulings import EndFight
from scraper import ScraperError

app = typer.Typer()


def _date(typed: str) -> date:
    if found := re.fullmatch(r"2\d{3}-\d\d-\d\d([ T]\d\d:\d\d)?", typed):
        with suppress(ValueError):
            return (datetime if found[1] else date).fromisoformat(typed)
    raise typer.BadParameter(f'write 2027-03-14 or "2027-03-14 20:30", not "{typed}".')


def _on_board(docket: Docket, when: date) -> datetime:
    """A typed date in the board's time zone; a bare day means the fight's usual hour."""
    hour = when.time() if isinstance(when, datetime) else time(docket.settings.deadline_hour)
    return datetime.combine(when, hour, docket.board.zone)


_DATE_HELP = 'In the board\'s time zone: 2027-03-14 or "2027-03-14 20:30".'
Until = Annotated[date | None, typer.Option(parser=_date, metavar="DATE", help=_DATE_HELP)]


@app.command()
def add(
    context: typer.Context,
    file: Path,
    unread: Annotated[
        bool, typer.Option("--unread", help="Do not read the topic now: the board blocks us.")
    ] = False,
) -> None:
    """Start a fight on the topic that a fight file names, and draft its opening."""
    fight = load_fight_file(file)
    with Office(config_of(context)) as office:
        try:
            with mistakes_in(file):
                fight_id = add_fight(office, fight, gm_of(context), unread)
        except Refusal as error:
            raise GreffierError(f"{file}: {error}") from error
        except ScraperError as error:
            raise GreffierError(
                f"{file}: topic: {error} To start all the same, add --unread."
            ) from error
        print_standing(office, fight_id)
        print_news(office, routine=False)


@app.command()
def extend(
    context: typer.Context,
    until: Annotated[date, typer.Argument(parser=_date, metavar="DATE", help=_DATE_HELP)],
    fight: FightOption = None,
) -> None:
    """Move the open round's deadline."""
    with docket_of(context, fight) as docket:
        scheduling.extend(docket, _on_board(docket, until))


@app.command()
def pause(context: typer.Context, until: Until = None, fight: FightOption = None) -> None:
    """Stop the clock, until a date or until `resume`."""
    with docket_of(context, fight) as docket:
        scheduling.pause(docket, _on_board(docket, until) if until else None)


@app.command()
def resume(context: typer.Context, fight: FightOption = None) -> None:
    """End a pause. The deadline moves by the days that it lasted."""
    with docket_of(context, fight) as docket:
        scheduling.resume(docket)


@app.command()
def away(
    context: typer.Context, who: Fighter, until: Until = None, fight: FightOption = None
) -> None:
    """Stop awaiting a fighter until a date; without --until, await them again."""
    with docket_of(context, fight) as docket:
        scheduling.set_away(docket, who, _on_board(docket, until) if until else None)


@app.command("set")
def set_(context: typer.Context, key: str, value: str, fight: FightOption = None) -> None:
    """Change a setting of the fight file, such as auto_publish or deadline_days."""
    try:
        typed = tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        typed = value or None
    with docket_of(context, fight) as docket:
        scheduling.change_settings(docket, {key: typed})


@app.command()
def links(context: typer.Context, fight: FightOption = None) -> None:
    """Print the address of the players' page and, in a sealed fight, each player's own."""
    with docket_of(context, fight, report=False) as docket:
        if not (page := sealing.players_address(docket)):
            raise GreffierError("Set `url` under [desk] in the config first.")
        print(page)
        for player, address in sealing.personal_addresses(docket).items():
            print(f"{player}: {address}")


@app.command()
def end(
    context: typer.Context,
    after: Annotated[bool, typer.Option("--after", help="Play the open round first.")] = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """End the fight, and draft its closing summary."""
    with amended(context, fight) as docket:
        deciding.rule(docket, EndFight(when="after" if after else "before", reason=reason))


@app.command()
def abandon(context: typer.Context, fight: FightOption = None) -> None:
    """Stop following the topic, with no closing reply and no harm carried over."""
    with docket_of(context, fight) as docket:
        scheduling.abandon(docket)


@app.command()
def export(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="By default, standard output.")] = None,
    as_chronicle: Annotated[
        bool, typer.Option("--chronicle", help="The story in French, for anyone to read.")
    ] = False,
    with_secrets: Annotated[
        bool,
        typer.Option("--with-secrets", help="Unrevealed seeds and drafts too, to move the fight."),
    ] = False,
    fight: FightOption = None,
) -> None:
    """Write a fight as JSON, for `fight import`, or as a chronicle."""
    from greffier.chronicle import chronicle
    from greffier.transfer import outbound

    if as_chronicle and with_secrets:
        raise typer.BadParameter("A chronicle holds no secrets: leave out one of the two flags.")
    with docket_of(context, fight, report=False) as docket:
        text = chronicle(docket) if as_chronicle else f"{outbound.export(docket, with_secrets)}\n"
        if file:
            write_new(file, text)
    print(f"Wrote {file}.\n" if file else text, end="")


@app.command("import")
def import_(context: typer.Context, file: Path, board: BoardOption = None) -> None:
    """Take in a fight that `fight export` wrote. Its topic is read before anything is sent."""
    from greffier.transfer.inbound import import_fight, read_export

    document = read_export(file)
    with Office(config_of(context)) as office:
        try:
            fight_id = import_fight(office, document, board)
        except GreffierError as error:
            raise GreffierError(f"{file}: {error}") from error
        print_standing(office, fight_id)
        if document.fight.status in RUNNING and not document.fight.secret:
            print("It came without its secrets: a new seed is drawn, and the next reply says so.")
            print("The players' links have changed: `greffier fight links` prints them.")
