"""Getting about, and skills. The game has no map: a move leaves the melee, and tells how far."""

from resolver import Action, Effect, Figure, Hindrance
from resolver.systems.tempetes import crowding, rolls, water
from resolver.systems.tempetes.rules import afflict
from resolver.systems.tempetes.tables import SKILLS
from resolver.systems.tempetes.turn import Turn

_ON_THE_SPOT = ("soigner", "conduire", "esquiver")


def travel(turn: Turn, action: Action) -> None:
    """Running, jumping, climbing and swimming. In the water, to move is to swim."""
    round, fighter = turn.round, turn.fighter
    turn.need_mobility()
    way = "swim" if action.kind == "move" and water.is_in_water(fighter) else action.kind
    if not turn.work(action) or not _manages(turn, way):
        return
    if way == "swim" and not water.is_in_water(fighter):
        afflict(fighter, Effect("swimming"))
    elif way == "climb":
        fighter.lift("underwater", "swimming", "mounted")
    crowding.break_away(round, fighter)
    metres = next((each for name, each in round.tables.metres.items() if name == way), 0)
    round.tell(f"travel.{way}", fighter, metres=metres)


def mount(turn: Turn, action: Action) -> None:
    fighter = turn.fighter
    if fighter.has("mounted"):
        turn.round.tell("already_mounted", fighter)
        return
    turn.need_hands()
    turn.need_mobility()
    if not fighter.sheet.horse or water.is_in_water(fighter):
        raise Hindrance("no_horse")
    if turn.work(action) and _manages(turn, "mount"):
        afflict(fighter, Effect("mounted"))
        crowding.leave_place(turn.round, fighter)
        turn.round.tell("mount", fighter)


def dive(turn: Turn, action: Action) -> None:
    fighter = turn.fighter
    if fighter.has("underwater"):
        turn.round.tell("already_underwater", fighter)
        return
    turn.need_mobility()
    if turn.work(action):
        afflict(fighter, Effect("underwater"))
        crowding.break_away(turn.round, fighter)
        turn.round.tell("dive", fighter)


def emerge(turn: Turn, action: Action) -> None:
    fighter = turn.fighter
    if not water.is_in_water(fighter):
        raise Hindrance("not_in_water")
    turn.need_mobility()
    if turn.work(action):
        fighter.lift("underwater", "swimming")
        crowding.break_away(turn.round, fighter)
        turn.round.tell("emerge", fighter)


def use_skill(turn: Turn, action: Action) -> None:
    """Greffier rolls it; what comes of it is for the GM to tell."""
    round, fighter, skill = turn.round, turn.fighter, action.args.get("skill", "")
    if skill not in SKILLS:
        raise Hindrance("no_such_skill")
    if skill not in _ON_THE_SPOT:
        turn.need_mobility()
    if turn.work(action):
        success, figure = _test(turn, skill)
        round.tell(
            f"skill.{'success' if success else 'failure'}", fighter, None, figure, test=skill
        )


def _manages(turn: Turn, way: str) -> bool:
    """Only haste makes a test of it."""
    skills = turn.round.tables.hasty_skills.items()
    skill = next((each for name, each in skills if name == way), None)
    if not turn.hasty or not skill:
        return True
    success, figure = _test(turn, skill)
    turn.round.tell("silent" if success else "botched", turn.fighter, None, figure, deed=way)
    return success


def _test(turn: Turn, skill: str) -> tuple[bool, Figure]:
    haste = rolls.haste(turn.round, turn.hasty)
    check = rolls.check(turn.round, turn.fighter, skill, "skill", turn.slot("skill"), haste)
    return check.success, check.figure
