"""`greffier round`."""

import sys
from collections.abc import Mapping
from textwrap import indent
from typing import Annotated

import typer

import parser
from greffier.cli.context import gm_of
from greffier.cli.fight_option import (
    Fighter,
    FightOption,
    Reason,
    amended,
    chosen,
    describe,
    docket_of,
    print_standing,
)
from greffier.errors import Refusal
from greffier.fights import deciding, impartiality, publishing, refreshing
from greffier.fights.docket import Docket
from greffier.fights.gathering import Gathering, gather
from greffier.french import say
from greffier.overview import standing
from greffier.polling.poll import poll
from greffier.rulebook import fighters_named
from resolver import validate
from resolver.narration import Narrator
from resolver.orders import FreeTerms
from resolver.wording import merged

_QUOTED = 400
"""Characters shown of an unsure post, from its end, where players declare."""

app = typer.Typer()
Key = Annotated[str, typer.Argument(help="The key in brackets that `round show` gives.")]


@app.command()
def show(context: typer.Context, fight: FightOption = None) -> None:
    """Print how each post was read, the questions, and the rulings so far."""
    with docket_of(context, fight, report=False) as docket:
        impartiality.require_sight(docket)
        print(describe(standing(docket)))
        gathering = gather(docket, docket.round)
        _print_readings(docket, gathering)
        if gathering.questions or gathering.unsure:
            print("  Settle each [key] with `greffier round answer` or `greffier round confirm`.")
        for entry in gathering.entries:
            facts = entry.ruling.model_dump(exclude={"kind", "actions"}, exclude_defaults=True)
            print(f"  ruling {entry.id}: {entry.ruling.kind} ({_facts(facts)})")


def _facts(table: Mapping[str, object]) -> str:
    return ", ".join(f"{key}: {value}" for key, value in table.items())


def _print_readings(docket: Docket, gathering: Gathering) -> None:
    narrator, fighters = Narrator(docket.rulebook.system, gathering.state), gathering.state.fighters
    for name, declared in gathering.declared.items():
        is_unsure = name in gathering.unsure
        doubt = f"  [{declared.key}] {say(f'doubt.{declared.doubt}')}" if is_unsure else ""
        words = narrator.describe(declared.order.actions) or _facts(declared.order.choices)
        print(f"  {fighters[name].name}: {words} (post {declared.post.number}){doubt}")
        if is_unsure:
            print(indent(parser.own_words(declared.post.text)[-_QUOTED:], "      > "))
    for name, ruling in gathering.ruled.items():
        print(f"  {fighters[name].name}: {narrator.describe(ruling.actions)} (ordered by the GM)")
    for question in gathering.questions:
        post = question.post
        print(f"  [{question.key}] {post.author}, post {post.number}: {question.text}")
        for number, actions in enumerate(question.suggestions, 1):
            print(f"      {number}. {narrator.describe(actions)}")
    for read in gathering.posts:
        for roll in read.post.rolls:
            faces = " ".join(map(str, roll["faces"])) or "an image that `dice_faces` does not list"
            print(f"  forum dice of {roll['roller']}, {roll['die']}: {faces}")


@app.command()
def order(
    context: typer.Context,
    who: Annotated[str, typer.Argument(help="A fighter, a group (les gobelins) or a side.")],
    actions: Annotated[str, typer.Argument(help="As in a tag: attaque le plus proche.")],
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Order NPCs, or replace a player's declaration."""
    with amended(context, fight) as docket:
        deciding.order(docket, who, actions, reason)


@app.command()
def answer(
    context: typer.Context,
    key: Key,
    choice: Annotated[str, typer.Argument(help="A choice's number, or actions as in a tag.")],
    fighter: Annotated[str | None, typer.Option(help="Who acts, if that is the question.")] = None,
    fight: FightOption = None,
) -> None:
    """Settle a question. A nickname resolved this way is remembered for the fight."""
    with amended(context, fight) as docket:
        deciding.answer(docket, key, int(choice) if choice.isdecimal() else choice, fighter)


@app.command()
def confirm(context: typer.Context, key: Key, fight: FightOption = None) -> None:
    """Confirm an unsure reading, or dismiss a question."""
    with amended(context, fight) as docket:
        deciding.settle(docket, key)


@app.command()
def free(
    context: typer.Context,
    who: Fighter,
    words: Annotated[
        str | None, typer.Option(help="The deed; by default, the player's words.")
    ] = None,
    cost: Annotated[int | None, typer.Option(help="In the system's units of a turn.")] = None,
    test: Annotated[str | None, typer.Option(help="The characteristic tested.")] = None,
    modifier: int | None = None,
    opposition: Annotated[str | None, typer.Option(help="What targets resist with.")] = None,
    target: Annotated[
        list[str] | None, typer.Option(help="A fighter or a group; repeatable.")
    ] = None,
    success: Annotated[
        list[str] | None,
        typer.Option(
            help="damage=1d10, effect=NAME, turns=1, move=C4, text=… or on=self; repeatable."
        ),
    ] = None,
    failure: Annotated[list[str] | None, typer.Option(help="As --success.")] = None,
    then: Annotated[str | None, typer.Option(help="Actions for the rest of the turn.")] = None,
    use: Annotated[str | None, typer.Option(help="Start from a saved free action.")] = None,
    save: Annotated[str, typer.Option(help="Save these terms under a name.")] = "",
    fight: FightOption = None,
) -> None:
    """Set the terms of a deed that fits no rule."""
    with amended(context, fight) as docket:
        state, saved = docket.state(docket.round), deciding.saved_actions(docket)
        if use and use not in saved:
            raise Refusal("unknown_free_action", name=use)
        given = {
            "words": words or deciding.free_words(docket, who),
            "cost": cost,
            "test": test,
            "modifier": modifier,
            "opposition": opposition,
            "targets": [each.id for name in target or () for each in fighters_named(state, name)],
            "success": dict(each.partition("=")[::2] for each in success or ()),
            "failure": dict(each.partition("=")[::2] for each in failure or ()),
        }
        base = saved[use].model_dump() if use else {}
        terms = validate(FreeTerms, merged(base, {k: v for k, v in given.items() if v is not None}))
        deciding.free_action(docket, who, terms, then or "", save)


@app.command()
def ask(context: typer.Context, who: Fighter, fight: FightOption = None) -> None:
    """Ask a player how they answer a blow in the draft, such as with a fate point."""
    with amended(context, fight) as docket:
        print(deciding.ask_player(docket, who))


@app.command()
def close(context: typer.Context, fight: FightOption = None) -> None:
    """Read the topic once more and draft the round, whoever is still awaited."""
    with chosen(context, fight) as (office, fight_id):
        for failure in poll(office, [fight_id]).failures:
            print(f"Closed on the posts already read: {failure}", file=sys.stderr)
        with deciding.amending(office, fight_id, gm_of(context)) as docket:
            deciding.close(docket)
        print_standing(office, fight_id)


@app.command()
def reopen(
    context: typer.Context,
    cancel: Annotated[bool, typer.Option("--cancel", help="Give up the correction.")] = False,
    fight: FightOption = None,
) -> None:
    """Correct the latest published round by rulings. Its dice stay the same."""
    with docket_of(context, fight) as docket:
        (publishing.cancel_correction if cancel else publishing.reopen)(docket)


@app.command()
def peek(context: typer.Context, fight: FightOption = None) -> None:
    """As the only GM, and one who plays in the fight, see this round; its reply will say so."""
    with docket_of(context, fight) as docket:
        impartiality.peek(docket)
        refreshing.refresh(docket)
