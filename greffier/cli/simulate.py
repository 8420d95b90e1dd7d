"""`greffier simulate`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from greffier import odds
from greffier.cli.context import BoardOption, config_of, system_named
from greffier.cli.offline import House, rulebook_for
from greffier.fightfile import FightFile, load_fight_file
from greffier.fights.characters import Register
from greffier.fights.starting import trial_state
from greffier.office import Office
from greffier.tomlfile import mistakes_in
from resolver.state import AnyState
from resolver.system import AnySystem

BAR = 30


def simulate(
    context: typer.Context,
    file: Path,
    runs: Annotated[int, typer.Option(min=1, max=odds.MAX_RUNS)] = odds.RUNS,
    house: House = None,
    board: BoardOption = None,
) -> None:
    """Play a fight many times, everyone by their tactic, and chart its odds.

    With --board, the file may name that board's characters and creatures.
    """
    fight = load_fight_file(file)
    with mistakes_in(file):
        system, state = _set_up(context, fight, house, board)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Fighting", total=runs)
        seed = None if fight.seed is None else str(fight.seed)
        found = odds.simulate(system, state, runs, seed, lambda n: bar.update(task, completed=n))
    undecided = {"nobody": found.undecided} if found.undecided else {}
    _chart("Wins", {**found.wins, **undecided}, found)
    _chart("Dies", found.deaths, found)
    _chart("Is maimed", found.maimings, found)
    low, usual, high = map(found.rounds, (0.1, 0.5, 0.9))
    print(f"Rounds: usually {usual}; {low} to {high} in 8 fights of 10.")
    print(f"{runs} fights; ± is the 95 % margin of error. Players may do better than tactics.")


def _set_up(
    context: typer.Context, fight: FightFile, house: Path | None, board: str | None
) -> tuple[AnySystem, AnyState]:
    if board is None and not any("character" in each for each in fight.fighters):
        system = rulebook_for(context, fight.rules, house, None).system
        return system, fight.state(system)
    rules = system_named(fight.rules)
    config = config_of(context).with_rules(rules, house, None)
    with Office(config) as office, office.database.transaction() as session:
        register = Register(office, session, office.config.board(board).name, rules)
        return register.system, trial_state(register, fight)


def _chart(title: str, counts: dict[str, int], found: odds.Odds) -> None:
    if counts:
        print(title)
    for name, count in counts.items():
        chance = found.chance(count)
        bar = ("█" * round(chance.share * BAR)).ljust(BAR, "·")
        print(f"  {name:<20.20} {bar} {chance.share * 100:5.1f} % ± {chance.margin * 100:.1f}")
