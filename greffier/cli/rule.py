"""`greffier rule`: one command a kind of ruling."""

from pathlib import Path
from typing import Annotated

import typer

from greffier.cli.fight_option import Fighter, FightOption, Reason, amended
from greffier.fights import deciding
from greffier.fights.characters import Register
from greffier.rulebook import fighters_named
from greffier.tomlfile import read_toml
from resolver import rulings, validate

app = typer.Typer()
After = Annotated[bool, typer.Option("--after", help="Once the round is played, not before.")]
_SIGNED = {"ignore_unknown_options": True}
"""Lets -10 through as a number."""


def _rule(
    context: typer.Context,
    fight: int | None,
    kind: type[rulings.Ruling],
    who: str | None,
    after: bool = False,
    **facts: object,
) -> None:
    """Make the ruling, for each member if `who` is a group."""
    facts = {key: value for key, value in facts.items() if value is not None}
    facts |= {"when": "after"} if after else {}
    with amended(context, fight) as docket:
        state = docket.state(docket.round)
        for subject in (
            [{"fighter": each.id} for each in fighters_named(state, who)] if who else [{}]
        ):
            deciding.rule(docket, validate(kind, facts | subject))


@app.command(context_settings=_SIGNED)
def modifier(
    context: typer.Context,
    who: Fighter,
    value: int,
    reason: Reason,
    test: Annotated[str | None, typer.Option(help="Only this test; by default, all.")] = None,
    fight: FightOption = None,
) -> None:
    """Add a bonus or a penalty to a fighter's tests this round."""
    _rule(context, fight, rulings.Modifier, who, value=value, test=test, reason=reason)


@app.command()
def die(
    context: typer.Context,
    who: Fighter,
    purpose: Annotated[str, typer.Argument(help="As in a fight file's dice: hit, damage…")],
    face: int,
    slot: Annotated[str | None, typer.Option(help="Which one, as its label ends.")] = None,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Enter a die rolled elsewhere. Without --slot, it serves the next die of that purpose."""
    _rule(
        context, fight, rulings.EnterDie, who, purpose=purpose, face=face, slot=slot, reason=reason
    )


@app.command(context_settings=_SIGNED)
def wounds(
    context: typer.Context,
    who: Fighter,
    left: int,
    after: After = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Set the wounds that a fighter has left."""
    _rule(context, fight, rulings.SetWounds, who, after, wounds=left, reason=reason)


@app.command()
def effect(
    context: typer.Context,
    who: Fighter,
    name: str,
    turns: Annotated[int | None, typer.Option(help="By default, until lifted.")] = None,
    value: Annotated[int | None, typer.Option(help="Its size, where it has one.")] = None,
    part: Annotated[str | None, typer.Option(help="The limb, where it has one.")] = None,
    after: After = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Add an effect."""
    facts = {"effect": name, "turns": turns, "value": value, "part": part, "reason": reason}
    _rule(context, fight, rulings.AddEffect, who, after, **facts)


@app.command()
def lift(
    context: typer.Context,
    who: Fighter,
    name: str,
    after: After = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Lift an effect."""
    _rule(context, fight, rulings.LiftEffect, who, after, effect=name, reason=reason)


@app.command()
def reinforce(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(help="A creature, a character, or a TOML file of one fighter.")
    ],
    side: str,
    count: int | None = None,
    player: Annotated[str | None, typer.Option(help="Their forum account.")] = None,
    at: Annotated[str | None, typer.Option(help="Their square.")] = None,
    arrives: Annotated[int | None, typer.Option(help="Keep them hidden until this round.")] = None,
    after: After = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Bring in reinforcements or a latecomer."""
    given = {"side": side, "count": count, "player": player, "at": at, "arrives": arrives}
    with amended(context, fight) as docket:
        own = (
            read_toml(Path(name)) if name.endswith(".toml") else Register.of(docket).table_for(name)
        )
        entry = own | {key: value for key, value in given.items() if value is not None}
        when = "after" if after else "before"
        deciding.rule(
            docket, validate(rulings.Reinforce, {"entry": entry, "when": when, "reason": reason})
        )


@app.command()
def remove(
    context: typer.Context,
    who: Fighter,
    why: Annotated[
        str, typer.Option(help="fled, yielded, knocked_out, beaten or dead.")
    ] = "removed",
    after: After = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Take a fighter out of the fight."""
    _rule(context, fight, rulings.Remove, who, after, why=why, reason=reason)


@app.command()
def restore(
    context: typer.Context,
    who: Fighter,
    after: After = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Bring back a fighter who is out, even a dead one."""
    _rule(context, fight, rulings.Restore, who, after, reason=reason)


@app.command()
def hand(
    context: typer.Context,
    who: Fighter,
    player: Annotated[str | None, typer.Argument(help="A forum account; none for the GM.")] = None,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Hand a fighter to another player."""
    _rule(context, fight, rulings.HandOver, who, player=player or None, reason=reason)


@app.command()
def side(
    context: typer.Context,
    who: Fighter,
    name: str,
    after: After = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Move a fighter to another side, or a new one."""
    _rule(context, fight, rulings.ChangeSide, who, after, side=name, reason=reason)


@app.command()
def place(
    context: typer.Context,
    who: Fighter,
    square: str,
    after: After = False,
    reason: Reason = "",
    fight: FightOption = None,
) -> None:
    """Put a fighter on a square."""
    _rule(context, fight, rulings.Place, who, after, square=square, reason=reason)


@app.command()
def obstacle(
    context: typer.Context,
    square: str,
    clear: Annotated[bool, typer.Option("--clear", help="Remove it.")] = False,
    fight: FightOption = None,
) -> None:
    """Put an obstacle on a square."""
    _rule(context, fight, rulings.Obstacle, None, square=square, present=not clear)


@app.command()
def tactic(
    context: typer.Context,
    who: Fighter,
    name: str,
    flee_below: Annotated[int, typer.Option(help="Flee under this percentage of wounds.")] = 0,
    fight: FightOption = None,
) -> None:
    """Set what NPCs do without orders."""
    _rule(context, fight, rulings.SetTactic, who, tactic=name, flee_below=flee_below)


@app.command()
def undo(context: typer.Context, number: int, fight: FightOption = None) -> None:
    """Withdraw a ruling, by the number that `round show` gives."""
    with amended(context, fight) as docket:
        deciding.withdraw_ruling(docket, number)
