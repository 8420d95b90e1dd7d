"""Using a skill. Healing has a rule; what another skill achieves is the GM's to tell."""

from resolver import Action, Figure, Hindrance, Term, slug
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.effects import restore, treat
from resolver.systems.hammerstadt.rolls import roll_under, terms_for
from resolver.systems.hammerstadt.rules import Round
from resolver.systems.hammerstadt.turn import FULL, Turn

HEALING = "soins"


def use(turn: Turn, action: Action) -> None:
    round, fighter = turn.round, turn.fighter
    typed, skills = slug(action.args.get("skill", "")), round.tables.skills
    name = next((each for each in skills if slug(each) == typed), None)
    if name is None or not (test := skills[name].test):
        raise Hindrance("no_skill")
    skill, trained = skills[name], name in fighter.sheet.skills
    if skill.advanced and not trained:
        raise Hindrance("untrained")
    patient = helped(turn, action, reach=1) if name == HEALING else None
    if skill.time <= FULL:
        turn.afford(skill.time)
    if not turn.work(action, skill.time):
        round.tell("skill.begun", fighter, skill=name)
        return
    if round.rehearsal:
        return
    terms = terms_for(round, fighter, test)
    if not trained:
        terms.append(Term(-(terms[0].value // 2), "untrained"))
    attempt = roll_under(round, fighter, terms, "skill", slot := turn.slot("skill"))
    verdict = "success" if attempt.success else "failure"
    if patient is None:
        round.tell(f"skill.{verdict}", fighter, None, attempt.figure, skill=name)
        return
    other = None if patient is fighter else patient
    round.tell(f"heal.{verdict}{'' if other else '_self'}", fighter, other, attempt.figure)
    if attempt.success:
        _heal(round, fighter, patient, slot)


def helped(turn: Turn, action: Action, reach: int | None) -> Fighter:
    """Whom a kindly action is for: by default the one who does it."""
    fighter, name = turn.fighter, action.args.get("of") or action.target
    other = turn.named(name) if name else fighter
    if other is None:
        raise Hindrance("no_target")
    if other.out:
        raise Hindrance("target_out", of=other.id)
    if reach is not None and fighter.at and other.at and fighter.at.distance(other.at) > reach:
        raise Hindrance("too_far", *turn.approach(other), of=other.id)
    return other


def _heal(round: Round, healer: Fighter, patient: Fighter, slot: str) -> None:
    """Wounds come back once a fight: 1d10, or only 1 (2 from a surgeon) to the badly hurt."""
    if not patient.body.bandaged and patient.wounds < patient.sheet.profile.B:
        patient.body.bandaged = True
        if patient.wounds > round.tables.limits.heavy_wounds:
            term = Term.of(round.scene.roll(healer, "healing", 10, slot))
        else:
            term = Term(2 if "chirurgie" in healer.sheet.skills else 1, "flat")
        facts = restore(patient, term.value)
        round.tell("silent", patient, None, Figure("healing", [term], [], {**facts}))
    treat(round, patient)
