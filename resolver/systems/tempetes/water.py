"""Under water: slow blows, a roll of Nager each temps, and drowning."""

from resolver import Effect, Term
from resolver.systems.tempetes import rolls, wounds
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.rules import Round, afflict, is_able, is_structure


def is_in_water(fighter: Fighter) -> bool:
    return fighter.has("underwater") or fighter.has("swimming")


def is_slowed(fighter: Fighter) -> bool:
    return fighter.has("underwater") and not fighter.body.aquatic


def breathes_water(fighter: Fighter) -> bool:
    return fighter.body.aquatic or fighter.has("gills")


def hold_breath(round: Round, fighter: Fighter) -> None:
    """At the start of a temps. One who is in no state to swim drowns without a roll."""
    if is_structure(fighter):
        return
    if not fighter.has("drowning"):
        if not fighter.has("underwater") or breathes_water(fighter):
            return
        if is_able(fighter):
            swim = rolls.check(round, fighter, "nager", "swim", str(round.temps))
            round.tell("silent", fighter, None, swim.figure)
            if swim.success:
                return
        afflict(fighter, Effect("drowning"))
        story = "drowning.starts"
    else:
        story = "drowning.goes_on"
    loss = -(-round.full(fighter) * round.figures.drowning_costs // 100)
    tally = wounds.Tally("drowning", [Term(loss, "flat")])
    tally.take_from(fighter)
    round.tell(story, fighter, None, *tally.figures)
    wounds.suffer(round, fighter, loss)
