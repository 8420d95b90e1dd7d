"""`greffier draft`."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from greffier.cli.context import gm_of
from greffier.cli.fight_option import FightOption, amended, chosen, docket_of, print_standing
from greffier.cli.poll import SOME_FAILED, print_news
from greffier.fights import deciding, publishing
from greffier.fights.docket import Docket, open_docket
from greffier.fights.gathering import gather
from greffier.fights.refreshing import holds
from greffier.french import say
from greffier.polling.poll import poll
from greffier.store.tables import RUNNING

app = typer.Typer()
Version = Annotated[int | None, typer.Option(help="The version meant; by default, the current.")]


@app.command()
def show(context: typer.Context, version: Version = None, fight: FightOption = None) -> None:
    """Print the reply's BBCode, to paste on the forum. Warnings go to standard error."""
    with docket_of(context, fight, report=False) as docket:
        draft = publishing.show(docket, version)
        running = docket.fight.status in RUNNING
        reasons = holds(docket, gather(docket, docket.round), draft) if running else []
    for number, part in enumerate(draft.parts, 1):
        if len(draft.parts) > 1:
            print(f"--- post {number} of {len(draft.parts)} ---", file=sys.stderr, flush=True)
        print(part, flush=True)
    for reason in reasons:
        print(f"Note: {say(f'hold.{reason}')}.", file=sys.stderr)


@app.command()
def write(
    context: typer.Context,
    where: Annotated[
        str, typer.Argument(help="intro, ending, or the fighter whose passage it is.")
    ],
    text: Annotated[str, typer.Argument(help="BBCode; empty to take it back.")],
    fight: FightOption = None,
) -> None:
    """Put your own prose in the reply. It survives redrafting."""
    with amended(context, fight) as docket:
        deciding.write(docket, where, text)


@app.command()
def approve(
    context: typer.Context,
    version: Annotated[
        int | None, typer.Option(help="Refuse unless this is the current one.")
    ] = None,
    confirm_death: Annotated[
        bool, typer.Option("--confirm-death", help="Needed when a player's character dies.")
    ] = False,
    fight: FightOption = None,
) -> None:
    """Have Greffier post the draft, after reading the topic once more."""
    _then_send(context, fight, lambda docket: publishing.approve(docket, version, confirm_death))


@app.command()
def resend(context: typer.Context, fight: FightOption = None) -> None:
    """Send a held or uncertain reply again. Look at the topic and the moderation queue first."""
    _then_send(context, fight, publishing.resend)


def _then_send(context: typer.Context, fight: int | None, decide: Callable[[Docket], None]) -> None:
    with chosen(context, fight) as (office, fight_id):
        with open_docket(office, fight_id, gm_of(context)) as docket:
            decide(docket)
        report = poll(office, [fight_id])
        print_news(office, routine=False)
        print_standing(office, fight_id)
    if report.failures:
        raise typer.Exit(SOME_FAILED)


@app.command()
def withdraw(context: typer.Context, fight: FightOption = None) -> None:
    """Take back an approval, or stop this round from publishing itself."""
    with docket_of(context, fight) as docket:
        publishing.withdraw(docket)


@app.command()
def published(
    context: typer.Context,
    post: Annotated[int, typer.Argument(help="The post's id on the board.")],
    version: Version = None,
    fight: FightOption = None,
) -> None:
    """Declare that a post which Greffier did not recognise is this round's reply."""
    with docket_of(context, fight) as docket:
        publishing.declare_published(docket, post, version)
