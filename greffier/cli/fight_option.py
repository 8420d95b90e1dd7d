"""What the commands about one fight share: finding it, and saying how they left it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from greffier.cli.context import config_of, gm_of
from greffier.errors import Refusal
from greffier.fights.deciding import amending
from greffier.fights.docket import Docket, open_docket
from greffier.office import Office
from greffier.overview import Standing, fight_ids, standing

FightOption = Annotated[
    int | None, typer.Option("--fight", "-f", help="The fight's number, if several are running.")
]
Fighter = Annotated[str, typer.Argument(help="A fighter's name.")]
Reason = Annotated[str, typer.Option(help="Why, in French: the reply gives it.")]

_STAGES = {
    "drafted": "draft v{version} is ready",
    "approved": "draft v{version} is approved and will be posted",
    "sending": "draft v{version} is being posted",
    "held": "the reply awaits a moderator",
    "uncertain": "the reply was sent but is not on the topic (see `greffier draft resend`)",
}


@contextmanager
def chosen(context: typer.Context, fight: int | None) -> Iterator[tuple[Office, int]]:
    with Office(config_of(context)) as office:
        if fight is None:
            boards = [board.name for board in office.config.boards]
            candidates = fight_ids(office, boards) or fight_ids(office, boards, finished=True)[-1:]
            if len(candidates) != 1:
                raise Refusal("which_fight" if candidates else "no_fight")
            fight = candidates[0]
        yield office, fight


@contextmanager
def docket_of(context: typer.Context, fight: int | None, report: bool = True) -> Iterator[Docket]:
    with chosen(context, fight) as (office, fight_id):
        with open_docket(office, fight_id, gm_of(context)) as docket:
            docket.attended = True
            yield docket
        if report:
            print_standing(office, fight_id)


@contextmanager
def amended(context: typer.Context, fight: int | None) -> Iterator[Docket]:
    with chosen(context, fight) as (office, fight_id):
        with amending(office, fight_id, gm_of(context)) as docket:
            yield docket
        print_standing(office, fight_id)


def print_standing(office: Office, fight_id: int) -> None:
    with open_docket(office, fight_id) as docket:
        print(describe(standing(docket)))


def describe(where: Standing) -> str:
    fight = where.fight
    head = f"{fight.id}. {fight.title} ({fight.board})"
    if where.stage in ("ended", "abandoned"):
        return f"{head}: {where.stage}."
    name = f"round {where.round}" if where.round else "opening"
    facts = [_STAGES[where.stage].format(version=where.version)] if where.stage in _STAGES else []
    if "answered" in where.holds:
        facts = [f"the topic holds a reply that differs from draft v{where.version}: paste nothing"]
    if where.awaited and where.stage == "collecting":
        until = f" until {where.deadline:%Y-%m-%d %H:%M}" if where.deadline else ""
        facts.append(f"awaiting {', '.join(where.awaited)}{until}")
    optional = {
        f"away: {', '.join(where.away)}": where.away,
        f"{where.questions} question(s), see `greffier round show`": where.questions,
        "an unsure reading, see `greffier round show`": "unsure" in where.holds,
        "paused": fight.status == "paused",
        f"failing: {fight.failure}": fight.failure,
    }
    facts += [text for text, applies in optional.items() if applies]
    return f"{head}, {name}{' (reopened)' if where.correction else ''}: {'; '.join(facts)}."
