"""A blow that has landed: location, armour, hit points or END, then its effects and shock."""

from dataclasses import dataclass, field

from resolver import Effect, Figure, Term, total
from resolver.systems.cthulhu import endurance, gear, health, limbs, rolls
from resolver.systems.cthulhu.body import GROUND, Fighter, Wound
from resolver.systems.cthulhu.rules import Round, hit_points
from resolver.systems.cthulhu.tables import ARMS, LEGS, NOWHERE


@dataclass(slots=True)
class Hit:
    source: Fighter
    victim: Fighter
    terms: list[Term]
    slot: str
    blunt: bool = False
    area: bool = False
    location: str = NOWHERE
    figures: list[Figure] = field(default_factory=list)

    @property
    def victim_slot(self) -> str:
        return against(self.source, self.slot)


def against(source: Fighter, slot: str) -> str:
    """The slot of a die rolled in answer to someone's blow."""
    return f"{source.id}.{slot}" if slot else source.id


def inflict(round: Round, hit: Hit) -> int:
    """Return the damage that got through."""
    victim = hit.victim
    _locate(round, hit)
    if armour := limbs.armour(round.tables, victim.sheet, hit.location, area=hit.area):
        hit.terms.append(Term(-armour, "armour"))
    if (points := total(hit.terms)) <= 0:
        _tell(round, hit, "wound.none", Figure("no_damage", hit.terms))
        return 0
    winds = hit.blunt and endurance.applies(round, victim) and endurance.left(victim) > 0
    doubles = round.options.head_doubles
    if hit.location == "head" and (doubles == "all_damage" or (winds and doubles != "nothing")):
        hit.terms.append(Term(points * (round.tables.multipliers.head - 1), "head"))
        points = total(hit.terms)
    if winds:
        before = endurance.left(victim)
        figure = Figure(
            "winded", hit.terms, facts={"before": before, "after": max(0, before - points)}
        )
        _tell(round, hit, "wound.winded", figure)
        endurance.batter(round, victim, points, hit.victim_slot)
    else:
        _wound(round, hit, points)
    return points


def _locate(round: Round, hit: Hit) -> None:
    options = round.options
    is_needed = options.locations or options.head_doubles != "nothing"
    if hit.area or hit.victim.sheet.shapeless or not is_needed:
        return
    die = round.scene.roll(hit.source, "location", 20, hit.slot)
    hit.location = limbs.struck(round.tables, die.face)
    if hit.location in hit.victim.body.severed:
        hit.location = "chest" if hit.location in ARMS else "abdomen"
    hit.figures.append(Figure("location", dice=[die], reveals=[]))


def _tell(round: Round, hit: Hit, story: str, *figures: Figure) -> None:
    for figure in figures:
        figure.reveals = [hit.source.id, hit.victim.id]
    round.tell(story, hit.victim, None, *hit.figures, *figures, location=hit.location)


def _wound(round: Round, hit: Hit, points: int) -> None:
    victim, before = hit.victim, hit_points(hit.victim)
    location = hit.location if victim.body.located else NOWHERE
    health.set_hit_points(victim, before - points)
    victim.body.untreated.append(Wound(location, points))
    figures = [Figure("damage", hit.terms, facts={"before": before, "after": before - points})]
    had = 0
    if location != NOWHERE:
        had = limbs.left(round, victim, location)
        victim.body.hurt[location] = victim.body.hurt.get(location, 0) + points
        figures.append(Figure("limb", facts={"before": had, "after": had - points}))
    is_heavy = 2 * points >= before or 3 * points >= victim.sheet.profile.hit_points
    _tell(round, hit, "wound.heavy" if is_heavy or 0 < had <= points else "wound.light", *figures)
    if round.scene.wounded(victim):
        return
    if location != NOWHERE:
        _disable(round, victim, location, points, had)
    if not victim.out:
        health.weigh(round, victim)
    if not victim.out and not victim.has("unconscious"):
        _shock(round, hit, points, before)


def _disable(round: Round, victim: Fighter, location: str, points: int, had: int) -> None:
    limit = round.tables.multipliers.severing * limbs.full(round.tables, victim.sheet, location)
    severs = location in (*ARMS, *LEGS) and points >= limit
    if had > points or (had <= 0 and not severs and location not in ("chest", "head")):
        return
    if not round.options.lethal:
        health.knock_out(round, victim)
        return
    if health.is_killed(round, victim) and not severs:
        return
    if had > 0 or severs:
        round.tell("severed" if severs else f"disabled.{location}", victim, location=location)
        round.scene.critical(victim, location=location, effect="severed" if severs else "disabled")
    if severs:
        victim.body.severed.append(location)
    if (severs or location == "chest") and not health.suffers(victim, "bleeding", location):
        victim.effects.append(Effect("bleeding", part=location))
    if location == "head":
        health.faint(round, victim, "head")
    elif location in ARMS:
        _drop(round, victim, location)
    else:
        health.fall(victim)


def _drop(round: Round, victim: Fighter, arm: str) -> None:
    health.let_go(round, victim)
    item = gear.in_hand(victim)
    if item and item.place == arm:
        item.place = GROUND
        round.tell("drops", victim, weapon=round.called(item))


def _shock(round: Round, hit: Hit, points: int, before: int) -> None:
    options, victim = round.options, hit.victim
    if not (
        2 * points > before if options.low_mortality else options.shock and 2 * points >= before
    ):
        return
    terms = rolls.multiple(victim.sheet.profile.CON, round.tables.multipliers.shock, "CON")
    check = rolls.roll(round, victim, "CON", terms, "shock", hit.victim_slot)
    round.tell("resists" if check.success else "shock", victim, None, check.figure)
    if not check.success:
        health.faint(round, victim, "shock", options.shock_rounds or None)
