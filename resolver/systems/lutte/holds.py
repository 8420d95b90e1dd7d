"""Who holds whom, and who is in contact: making and unmaking those ties."""

from resolver.systems.lutte.body import Fighter, is_active, is_conscious
from resolver.systems.lutte.rules import Round, gap


def link(round: Round, one: Fighter, other: Fighter) -> None:
    """Being seized ends a total defence."""
    if other.id not in one.body.holds:
        one.body.holds.append(other.id)
        other.body.holds.append(one.id)
        round.scene.engage(one, other)
        if other.body.stance == "defence":
            other.body.stance = ""


def unlink(one: Fighter, other: Fighter) -> None:
    for holder, held in ((one, other), (other, one)):
        holder.body.holds.remove(held.id)
        if held.body.pinned_by == holder.id:
            unpin(held)


def unpin(fighter: Fighter) -> None:
    fighter.body.pinned_by, fighter.body.gagged = None, False


def break_free(round: Round, fighter: Fighter) -> None:
    for other in round.holders(fighter):
        unlink(fighter, other)


def take_contact(round: Round, fighter: Fighter) -> None:
    """After a move: on a map, conscious enemies are engaged exactly when they are adjacent."""
    round.scene.disengage(fighter)
    if is_conscious(fighter):
        for foe in round.foes(fighter) if fighter.at else round.holders(fighter):
            if gap(fighter, foe) <= 1:
                round.scene.engage(fighter, foe)


def settle(round: Round) -> None:
    """Undo the ties that a ruling or a free action has made impossible."""
    fighters = round.state.fighters.values()
    for fighter in fighters:
        for other in round.holders(fighter):
            if not is_conscious(fighter) or other.side == fighter.side or gap(fighter, other) > 1:
                unlink(fighter, other)
        if not is_active(fighter) and (pinned := round.pinned(fighter)):
            unpin(pinned)
    for fighter in fighters:
        if fighter.at or not is_conscious(fighter):
            take_contact(round, fighter)
        for other in round.holders(fighter):
            round.scene.engage(fighter, other)
