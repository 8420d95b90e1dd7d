"""`greffier poll`, the cron job."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import select

from greffier.cli.context import config_of
from greffier.office import Office
from greffier.polling import poll as polling
from greffier.store.tables import Alert

SOME_FAILED = 3


def poll(
    context: typer.Context,
    fight: Annotated[
        int | None, typer.Option("--fight", "-f", help="Only this fight, whatever has moved.")
    ] = None,
    pages: Annotated[
        list[Path] | None,
        typer.Option("--from", help="A page saved from a browser, in place of any fetch."),
    ] = None,
    reread: Annotated[
        bool, typer.Option("--reread", help="Look for edits everywhere now.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Tell routine news too.")
    ] = False,
) -> None:
    """Read the boards, draft what is ready and send what is approved.

    Silent when all is well. Exit status: 0 done, 1 the config or the database cannot be used,
    2 a wrong call, 3 a board, a fight or a channel failed while the others were served.
    """
    with Office(config_of(context)) as office:
        report = polling.Report()
        if pages:
            _from_pages(office, pages, fight)
            for each in office.config.boards:
                report.failures += polling.tell_gms(office, each)
        else:
            report = polling.poll(office, () if fight is None else [_known(office, fight)], reread)
        attended = verbose or sys.stdout.isatty()
        print_news(office, attended)
    if attended:
        for board in report.busy:
            print(f"board {board}: left to the poll that is already running.")
        for failure in report.failures:
            print(failure, file=sys.stderr)
    if report.failures:
        raise typer.Exit(SOME_FAILED)


def _known(office: Office, fight: int) -> int:
    from greffier.fights.docket import open_docket

    with open_docket(office, fight) as docket:
        return docket.fight.id


def _from_pages(office: Office, pages: list[Path], fight: int | None) -> None:
    from greffier.cli.read import saved_page
    from greffier.polling.topics import read_saved_pages

    contents = {}
    for page in pages:
        with saved_page(page) as raw:
            contents[str(page)] = raw
    read_saved_pages(office, contents, fight)


def print_news(office: Office, routine: bool) -> None:
    """Print each alert once, since cron mails whatever is printed: unless a channel took it."""
    with office.database.transaction() as session:
        query = select(Alert).filter_by(announced=False).order_by(Alert.id).with_for_update()
        for alert in session.scalars(query):
            alert.announced = True
            outcomes = [each for each in alert.deliveries.values() if each != "skipped"]
            missed = "sent" not in outcomes and (outcomes or not alert.dismissed)
            if routine or alert.detail or missed:
                about = f"fight {alert.fight_id}" if alert.fight_id else f"board {alert.board}"
                print(f"{about}: {alert.detail or alert.text}", flush=True)
