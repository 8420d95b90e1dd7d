"""The end of a fight: tests against permanent loss, and what the sheet carries away."""

from resolver import Effect, slug
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.effects import afflict
from resolver.systems.hammerstadt.gear import armour_points
from resolver.systems.hammerstadt.rolls import check
from resolver.systems.hammerstadt.rules import Round
from resolver.systems.hammerstadt.sheet import ArmourDamage, Sheet
from resolver.systems.hammerstadt.tables import Tables

DAYS_A_WEEK = 7


def call_off(round: Round) -> None:
    """End a fight in which only one side, or none, is in a state to go on."""
    present, spare = round.state.present(), round.options.spare_helpless
    down = [each for each in present if each.effects and round.is_helpless(each)]
    down = down if spare else [each for each in down if not round.is_active(each)]
    if not down or len({each.side for each in present}) < 2:
        return
    names = {each.id for each in down}
    if len({each.side for each in present if each.id not in names}) <= (1 if spare else 0):
        for fighter in down:
            round.tell("gives_out", fighter)
            round.scene.put_out(fighter, "beaten")


def conclude(round: Round) -> None:
    if not round.options.lasting_harm:
        return
    for name in round.state.order:
        fighter = round.state.fighters[name]
        if fighter.out == "dead":
            continue
        round.scene.beat = f"{name}/aftermath"
        if fighter.has("bleeding"):
            round.tell("needs_care", fighter)
        for risk, location in fighter.body.risks:
            _test_loss(round, fighter, risk, location)
        if round.options.disorders and fighter.is_character:
            _test_sanity(round, fighter)


def _test_loss(round: Round, fighter: Fighter, risk: str, location: str) -> None:
    attempt = check(round, fighter, "E", "toughness", f"{risk}-{location}")
    story = "loss.spared" if attempt.success else "loss.suffered"
    round.tell(story, fighter, None, attempt.figure, risk=risk)
    if not attempt.success:
        for name, injury in round.tables.injuries.items():
            if injury.risk == risk and injury.part in (None, location):
                fighter.body.injuries.append(name)


def _test_sanity(round: Round, fighter: Fighter) -> None:
    limit = round.tables.limits.disorder
    if fighter.body.insanity >= limit and fighter.body.insanity > fighter.sheet.insanity:
        attempt = check(round, fighter, "FM", "sanity", "fin")
        round.tell("sane" if attempt.success else "disorder", fighter, None, attempt.figure)
        if not attempt.success:
            fighter.body.insanity -= limit
            fighter.body.injuries.append(round.scene.system.wording.word("injury", "disorder"))


def carry_in(round: Round, fighter: Fighter) -> None:
    """An injury that the tables do not know is prose only."""
    carried = {slug(name) for name in (*fighter.sheet.injuries, *fighter.sheet.untreated)}
    for name, injury in round.tables.injuries.items() if carried else ():
        if slug(name) in carried:
            afflict(round, fighter, Effect(injury.effect, part=injury.part or ""))


def sheet_after(tables: Tables, fighter: Fighter) -> Sheet:
    sheet, body = fighter.sheet, fighter.body
    borne = {(each.name, each.part) for each in fighter.effects if each.turns is None}
    # A ruined arm that is not lost for good still needs care.
    borne |= {("useless_arm", part) for name, part in borne if name == "ruined_arm"}
    injuries = tuple(dict.fromkeys((*sheet.injuries, *body.injuries)))
    lost = {each.part for name, each in tables.injuries.items() if name in injuries and each.part}
    untreated = tuple(
        name
        for name, each in tables.injuries.items()
        if not each.risk and (each.effect, each.part or "") in borne and each.part not in lost
    )
    dents = {name: full - body.armour[name] for name, full in armour_points(tables, sheet).items()}
    return sheet.model_copy(
        update={
            "wounds": fighter.wounds,
            "armour_damage": ArmourDamage(**dents),
            "insanity": body.insanity,
            "fate": body.fate,
            "injuries": injuries,
            "untreated": untreated,
        }
    )


def rested(tables: Tables, sheet: Sheet, days: int) -> Sheet:
    """A wound a day, but only one a week while the character is badly hurt."""
    full = sheet.profile.B
    wounds = full if sheet.wounds is None else sheet.wounds
    while wounds < full:
        days -= DAYS_A_WEEK if wounds <= tables.limits.heavy_wounds else 1
        if days < 0:
            break
        wounds += 1
    untreated = () if wounds == full else sheet.untreated
    return sheet.model_copy(update={"wounds": wounds, "untreated": untreated})
