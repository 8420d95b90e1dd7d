"""A blow that goes below zero: a d10 against the excess gives one of forty effects."""

from resolver import Effect, Figure
from resolver.systems.hammerstadt.body import GROUND, Fighter
from resolver.systems.hammerstadt.effects import afflict, kill, unsettle
from resolver.systems.hammerstadt.rules import Round, arms
from resolver.systems.hammerstadt.tables import Critical, Location, Zone

MAX_EXCESS = 10
ZONES: dict[Location, Zone] = {
    "head": "head",
    "body": "body",
    "right_arm": "arm",
    "left_arm": "arm",
    "right_leg": "leg",
    "left_leg": "leg",
}


def limb(victim: Fighter, location: Location) -> str:
    """The location's key in the wording: a wolf has no arms."""
    return f"beast_{location}" if victim.sheet.beast else location


def suffer(
    round: Round, source: Fighter, victim: Fighter, location: Location, excess: int, slot: str
) -> None:
    die, excess = round.scene.roll(source, "critical", 10, slot), min(excess, MAX_EXCESS)
    rolled = round.tables.critical_table[die.face - 1][excess - 1]
    sudden = victim.has("sudden_death") or (
        round.options.npc_sudden_death and not victim.is_character
    )
    effect = rolled if sudden else _substituted(round, victim, location, rolled)
    round.scene.critical(victim, location=location, excess=excess, effect=effect)
    facts = {"excess": excess, "rolled": rolled, "effect": effect}
    kind = "critical" if effect == rolled else "substituted"
    figure = Figure(kind, [], [die], {**facts}, [source.id, victim.id])
    round.tell("critical.heading", None, None, figure)
    if not sudden:
        _apply(round, victim, location, effect, f"{source.id}.{slot}".rstrip("."))
    elif effect >= round.tables.limits.sudden_death:
        kill(round, victim, "critical.sudden_death")
    else:
        round.tell("critical.endured", victim)
    if round.options.insanity and victim.out != "dead":
        unsettle(round, victim)


def _substituted(round: Round, victim: Fighter, location: Location, effect: int) -> int:
    """4 becomes 2 where there is no armour, and on a woman's body 2 becomes 1."""
    entries = round.tables.criticals[ZONES[location]]
    if not victim.body.armour[location]:
        effect = entries[effect].unarmoured or effect
    return (entries[effect].woman or effect) if victim.sheet.sex == "f" else effect


def _apply(round: Round, victim: Fighter, location: Location, effect: int, slot: str) -> None:
    zone = ZONES[location]
    entry, story = round.tables.criticals[zone][effect], f"critical.{zone}.{effect}"
    if entry.kills:
        kill(round, victim, story, limb=limb(victim, location))
        return
    round.tell(story, victim, limb=limb(victim, location))
    if entry.drops:
        _drop(round, victim, location)
    if entry.dents:
        victim.body.armour[location] = max(0, victim.body.armour[location] - 1)
    if entry.risks and (entry.risks, location) not in victim.body.risks:
        victim.body.risks.append((entry.risks, location))
    _last(round, victim, entry, slot)
    for name in entry.effects:
        rule = round.effects[name]
        on_limb = rule.disables_arm or rule.no_dodge
        afflict(round, victim, Effect(name, part=location if on_limb else ""))


def _last(round: Round, victim: Fighter, entry: Critical, slot: str) -> None:
    if entry.rolled:
        die = round.scene.roll(victim, "duration", 10, slot)
        turns = die.face * entry.rounds_per_pip
        round.tell("silent", victim, None, Figure("duration", [], [die], {"turns": turns}, []))
        afflict(round, victim, Effect(entry.rolled, turns))


def _drop(round: Round, victim: Fighter, arm: str) -> None:
    """What that hand holds, alone or with the other. A shield is strapped on."""
    for item in victim.body.gear:
        weapon = round.weapon(item)
        in_hand = item.place == arm or (weapon.two_handed and item.place in arms(victim.sheet))
        if in_hand and not weapon.shield and not weapon.natural:
            item.place, item.at = GROUND, victim.at
            round.tell("drops", victim, weapon=round.named(item))
