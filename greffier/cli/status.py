"""`greffier status` and `greffier alerts`."""

from typing import Annotated

import typer

from greffier.alerts import open_alerts
from greffier.cli.context import config_of
from greffier.cli.fight_option import print_standing
from greffier.errors import GreffierError
from greffier.office import Office, board_row
from greffier.overview import fight_ids


def status(
    context: typer.Context,
    finished: Annotated[bool, typer.Option("--all", help="Finished fights too.")] = False,
) -> None:
    """Say where each fight stands and who is awaited."""
    with Office(config_of(context)) as office:
        boards = [board.name for board in office.config.boards]
        fights = fight_ids(office, boards, finished)
        for fight_id in fights:
            try:
                print_standing(office, fight_id)
            except GreffierError as error:
                print(f"{fight_id}. {error}")
        if not fights:
            print("No fight is running.")
        with office.database.transaction() as session:
            for board in office.config.boards:
                if failure := board_row(session, board).failure:
                    print(f"Board {board.name} is failing: {failure}")
            if waiting := len(open_alerts(session, boards)):
                print(f"{waiting} alert(s): see `greffier alerts`.")


def alerts(
    context: typer.Context,
    dismiss: Annotated[bool, typer.Option("--dismiss", help="Do not list these again.")] = False,
) -> None:
    """List what needs attention, in the French that GMs read."""
    with Office(config_of(context)) as office, office.database.transaction() as session:
        for alert in open_alerts(session, [board.name for board in office.config.boards]):
            about = f"fight {alert.fight_id}" if alert.fight_id else f"board {alert.board}"
            print(f"{alert.created_at:%Y-%m-%d %H:%M} UTC, {about}: {alert.text}")
            if alert.detail:
                print(f"    {alert.detail}")
            alert.dismissed = dismiss
