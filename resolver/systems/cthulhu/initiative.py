"""The three schemes: DEX; DEX with a bonus for the slowest; DEX and a die, each round."""

from collections.abc import Sequence
from itertools import groupby

from resolver import Effect, Figure, Term, total
from resolver.systems.cthulhu import gear, rolls
from resolver.systems.cthulhu.body import Fighter
from resolver.systems.cthulhu.rules import Round, is_awake


def join(round: Round, newcomers: Sequence[Fighter]) -> None:
    for fighter in newcomers:
        if fighter.surprised and round.options.surprise == "half_dex":
            fighter.surprised = False
            fighter.effects.append(Effect("startled", 1))
        fighter.body.initiative = total(_dexterity(fighter))
    if round.options.initiative == "dice":
        round.state.order.sort(key=lambda name: -round.state.fighters[name].body.initiative)
    else:
        _sort(round)


def start_round(round: Round) -> None:
    for fighter in round.state.present():
        terms = _dexterity(fighter)
        if dice := _dice(round, fighter):
            terms += round.scene.roll_sum(fighter, "initiative", dice)
            story = "slowest" if fighter.body.slowest else "silent"
            round.tell(story, fighter, None, Figure("initiative", terms))
        fighter.body.initiative, fighter.body.slowest = total(terms), False
    _sort(round)


def end_round(round: Round) -> None:
    """The bonus is for the next round alone, and so never adds up."""
    awake = [each for each in round.state.present() if is_awake(each)]
    if awake and round.options.initiative == "slowest":
        min(reversed(awake), key=lambda each: each.body.initiative).body.slowest = True


def _dexterity(fighter: Fighter) -> list[Term]:
    terms = [Term(fighter.sheet.profile.DEX, "DEX")]
    return rolls.divided(terms, 2, "startled") if fighter.has("startled") else terms


def _dice(round: Round, fighter: Fighter) -> str | None:
    table = round.tables.initiative
    if not is_awake(fighter):
        return None
    if round.options.initiative == "dice":
        return table.gun if _fires(round, fighter) else table.melee
    return table.slowest if fighter.body.slowest else None


def _fires(round: Round, fighter: Fighter) -> bool:
    """By the declaration; or, for one who has made none yet, by the weapon in hand."""
    item = gear.in_hand(fighter)
    if declared := round.scene.declared(fighter):
        shot = next((action for action in declared if action.kind == "shoot"), None)
        if not shot:
            return False
        item = gear.find(round, fighter, shot.args.get("weapon", ""))
        item = item or gear.for_shooting(round, fighter)
    return bool(item and round.weapon(item).is_gun)


def _sort(round: Round) -> None:
    """Ties go to the lower d100, which each fighter rolls once a fight. Like NPCs roll none."""
    state = round.state
    awake = sorted(filter(is_awake, state.present()), key=lambda each: each.body.initiative)
    for _, run in groupby(awake, key=lambda each: each.body.initiative):
        tied = list(run)
        if len({(each.side, each.group or each.id) for each in tied}) == 1:
            continue
        for fighter in tied:
            if not fighter.body.tie:
                die = round.scene.roll(fighter, "tie", 100)
                fighter.body.tie = die.face
                round.tell("silent", fighter, None, Figure("tie", dice=[die], reveals=[]))
    bodies = {name: each.body for name, each in state.fighters.items()}
    state.order.sort(key=lambda name: (-bodies[name].initiative, bodies[name].tie))
