"""The effects that a GM or a free action adds and lifts."""

from resolver import Effect, slug
from resolver.systems.lutte import health, holds
from resolver.systems.lutte.body import Fighter, is_conscious
from resolver.systems.lutte.rules import Round, gap


def afflict(round: Round, fighter: Fighter, effect: Effect) -> None:
    """Falls and holds have no duration: they last until their bearer does something about them."""
    if effect.name in ("grappled", "pinned"):
        _seize(round, fighter, effect)
    elif effect.name == "stable":
        fighter.body.stable = fighter.wounds < 0
    elif effect.name == "prone":
        health.knock_down(fighter)
    else:
        fighter.effects.append(effect)
    if not is_conscious(fighter):
        health.collapse(round, fighter)
    holds.settle(round)


def _seize(round: Round, fighter: Fighter, effect: Effect) -> None:
    """By the enemy whom `part` names, or the one whose turn it is, or else the nearest."""
    near = {each.id: each for each in round.foes(fighter) if gap(fighter, each) <= 1}
    likely = (slug(effect.part), round.scene.beat, *fighter.body.holds, *fighter.engaged, *near)
    holder = next((near[name] for name in likely if name in near), None)
    if holder is None or not is_conscious(fighter):
        return
    holds.link(round, holder, fighter)
    if effect.name == "pinned":
        for each in (holder, round.pinned(holder), round.pinned(fighter)):
            if each:
                holds.unpin(each)
        fighter.body.pinned_by = holder.id


def relieve(round: Round, fighter: Fighter, effect: str) -> None:
    """Waking someone clears their nonlethal damage, which would only put them out again."""
    fighter.lift(effect)
    if effect == "grappled":
        holds.break_free(round, fighter)
    elif effect == "pinned":
        holds.unpin(fighter)
    elif effect == "stable":
        fighter.body.stable = False
    elif effect == "unconscious":
        fighter.body.nonlethal = 0
    elif effect == "silenced":
        fighter.body.gagged = False
