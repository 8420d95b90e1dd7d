"""Starting and ending effects, and the three ways out of life: a blow, bleeding, and fate."""

from resolver import Effect, Figure
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.rules import Round, arms


def afflict(round: Round, fighter: Fighter, effect: Effect) -> None:
    """The same effect twice does not stack: the longer one stays."""
    rule = round.effects[effect.name]
    effect.turns = None if effect.name == "prone" else effect.turns or rule.turns
    if rule.disables_arm and effect.part not in arms(fighter.sheet):
        effect.part = arms(fighter.sheet)[0]
    key = (effect.name, effect.part, effect.value)
    for old in fighter.effects:
        if (old.name, old.part, old.value) == key:
            if old.turns is None or (effect.turns and effect.turns < old.turns):
                return
            fighter.effects.remove(old)
            break
    fighter.effects.append(effect)
    if effect.name == "prone" or not round.is_active(fighter):
        fighter.body.task, fighter.body.progress = None, 0
        fighter.body.aiming = False
    if (effect.name == "prone" or rule.helpless) and (mount := round.mount_of(fighter)):
        mount.rider = None
        round.tell("unhorsed", fighter)


def treat(round: Round, patient: Fighter) -> None:
    """Any healing ends what lasted until it was treated."""
    ailments = [each.name for each in patient.effects if round.effects[each.name].until_treated]
    if ailments:
        patient.lift(*ailments)
        round.tell("treated", patient, effects=list(dict.fromkeys(ailments)))


def restore(patient: Fighter, wounds: int) -> dict[str, int]:
    """Give back wounds, and say from what to what."""
    before = patient.wounds
    patient.wounds = min(patient.sheet.profile.B, before + max(0, wounds))
    return {"before": before, "after": patient.wounds}


def bleed(round: Round, fighter: Fighter) -> None:
    """One roll at the start of the turn, however many wounds are open."""
    die, limit = round.scene.roll(fighter, "bleed", 100), round.tables.limits.bleeding
    figure = Figure("bleed", dice=[die], facts={"limit": limit}, reveals=[])
    if die.face > limit:
        round.tell("bleeds", fighter, None, figure)
    else:
        kill(round, fighter, "bleeds_out", figure)


def kill(round: Round, victim: Fighter, story: str, *figures: Figure, **facts: str) -> None:
    if not round.options.lethal:
        round.tell("knocked_out", victim, None, *figures)
        round.scene.put_out(victim, "knocked_out")
    elif _spends_fate(round, victim):
        victim.body.fate -= 1
        victim.lift("bleeding")
        round.tell("fate", victim, None, *figures)
        round.scene.put_out(victim, "knocked_out")
    else:
        round.tell(story, victim, None, *figures, **facts)
        round.scene.put_out(victim, "dead")


def _spends_fate(round: Round, victim: Fighter) -> bool:
    """Silence spends the point: nobody loses a character for not having answered."""
    if not round.options.fate_points or not victim.body.fate:
        return False
    answer = round.scene.offer(victim, "fate") if victim.player else victim.choices.get("fate")
    return answer != "no"


def unsettle(round: Round, fighter: Fighter, *figures: Figure) -> None:
    fighter.body.insanity += 1
    round.tell("insanity" if fighter.is_character else "silent", fighter, None, *figures)
