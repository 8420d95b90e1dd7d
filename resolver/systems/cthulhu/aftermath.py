"""What a fighter brings into a fight, the last care after it, and what lasts."""

from collections.abc import Callable

from resolver.systems.cthulhu import endurance, gear, health, limbs, rolls
from resolver.systems.cthulhu.actions import care
from resolver.systems.cthulhu.body import BELT, BROKEN, Body, Fighter
from resolver.systems.cthulhu.rules import Round, is_able
from resolver.systems.cthulhu.sheet import Hurt, Options, Sheet
from resolver.systems.cthulhu.tables import Tables

DAYS_IN_A_WEEK, HOURS_IN_A_DAY = 7, 24


def new_body(tables: Tables, sheet: Sheet, options: Options) -> Body:
    """Wounds from an earlier fight have had their First Aid. A lost limb is lost in any fight."""
    located = options.locations and not sheet.shapeless
    hurt = {location: lost for location, lost in sheet.hurt if lost} if located else {}
    hurt |= {limb: limbs.full(tables, sheet, limb) for limb in sheet.severed}
    return Body(gear.issue(tables, sheet), located, hurt, list(sheet.severed))


def carry_in(round: Round, fighter: Fighter) -> None:
    first = next(iter(fighter.body.gear), None)
    is_whole = first and first.place == BELT and gear.can_wield(round, fighter, first)
    if first and is_whole and round.weapon(first).is_held:
        gear.take(round, fighter, first)
    if limbs.is_grounded(round, fighter):
        health.fall(fighter)
    if limbs.is_lost(round, fighter, "head"):
        health.faint(round, fighter, "head")
    # A creature that small is not fainting when it is unhurt.
    if fighter.wounds <= min(health.faints_at(round), fighter.sheet.profile.hit_points - 1):
        health.faint(round, fighter, "wounds")


def conclude(round: Round) -> None:
    """Each fighter still on their feet has one try on a friend in danger. Then the dying die."""
    present = round.state.present()
    for healer in [each for each in present if is_able(each) and limbs.arms(round, each)]:
        friends = (each for each in present if each.side == healer.side)
        patients = [each for each in friends if care.is_in_danger(each) and care.needs_aid(each)]
        if patients:
            patient = min(patients, key=care.urgency)
            care.treat(round, healer, patient, _best_care(round, healer, patient), "apres")
    for fighter in round.state.fighters.values():
        if fighter.body.dying_since and not fighter.out:
            health.die(round, fighter, "succumbs")
        elif fighter.out != "dead" and fighter.is_character and care.is_in_danger(fighter):
            round.tell("needs_care", fighter)


def _best_care(round: Round, healer: Fighter, patient: Fighter) -> str:
    causes = {each.part for each in patient.effects if each.name == "bleeding"}
    skills = ("first_aid", "medicine") if causes == {health.AGONY} else ("first_aid",)
    return max(skills, key=lambda name: rolls.skill(round, healer, name))


def sheet_after(fighter: Fighter, injury_of: Callable[[str], str]) -> Sheet:
    """END lost to blows is back within minutes, and so does not last."""
    sheet, body = fighter.sheet, fighter.body
    lost = [limb for limb in body.severed if limb not in sheet.severed]
    hurt = {
        name: min(points, 1000) for name, points in body.hurt.items() if name not in body.severed
    }
    return sheet.model_copy(
        update={
            "wounds": fighter.wounds,
            "hurt": Hurt(**hurt) if body.located else sheet.hurt,
            "severed": tuple(body.severed),
            "injuries": (*sheet.injuries, *map(injury_of, lost)),
            "broken": tuple(item.name for item in body.gear if item.place == BROKEN),
            "fatigue": min(endurance.fatigue(fighter), 1000),
        }
    )


def healed(sheet: Sheet, points: int) -> Sheet:
    """Each point regained also mends the worst location; full health mends them all."""
    full = sheet.profile.hit_points
    wounds = min(full, (full if sheet.wounds is None else sheet.wounds) + points)
    mended = Hurt() if wounds == full else Hurt(**limbs.mended(dict(sheet.hurt), points))
    return sheet.model_copy(update={"wounds": wounds, "hurt": mended})


def rested(tables: Tables, sheet: Sheet, days: int) -> Sheet:
    fatigue = max(0, sheet.fatigue - days * HOURS_IN_A_DAY * tables.limits.hourly_rest)
    points = days // DAYS_IN_A_WEEK * tables.limits.weekly_healing
    return healed(sheet, points).model_copy(update={"fatigue": fatigue})
