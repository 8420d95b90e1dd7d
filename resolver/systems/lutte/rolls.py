"""d20 checks: their modifiers, checks against a difficulty, and opposed checks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from resolver import Check, Figure, Term, total
from resolver.systems.lutte.body import Fighter
from resolver.systems.lutte.rules import Round
from resolver.systems.lutte.sheet import IMPROVED_GRAPPLE
from resolver.systems.lutte.tables import SKILLS


def nonzero(*terms: Term) -> list[Term]:
    return [term for term in terms if term.value]


def ability(fighter: Fighter, name: str) -> Term:
    return Term(fighter.sheet.modifier(name), name)


def base_attack(round: Round, fighter: Fighter, rank: int) -> Term:
    """`rank` is 0 for a turn's first attack, 1 for its second..."""
    return Term(fighter.sheet.bab + rank * round.modifiers.iterative, "bab")


def grapple_terms(round: Round, fighter: Fighter, rank: int = 0) -> list[Term]:
    sheet = fighter.sheet
    own = _grapple_terms(
        sheet.bab + rank * round.modifiers.iterative,
        sheet.modifier("For"),
        round.tables.sizes[sheet.size].grapple,
        round.modifiers.improved_grapple * (IMPROVED_GRAPPLE in sheet.feats),
        sheet.grapple_bonus,
    )
    return [*own, *round.scene.modifiers(fighter, "grapple")]


@lru_cache(maxsize=256)
def _grapple_terms(*values: int) -> tuple[Term, ...]:
    """A simulation asks for the same few twice a turn."""
    return tuple(nonzero(*map(Term, values, ("bab", "For", "size", "feat", "other"))))


def attack_terms(round: Round, fighter: Fighter, rank: int, score: str = "For") -> list[Term]:
    return nonzero(
        base_attack(round, fighter, rank),
        ability(fighter, score),
        Term(round.tables.sizes[fighter.sheet.size].attack, "size"),
        *round.scene.modifiers(fighter, "attack"),
    )


def terms_of(round: Round, fighter: Fighter, test: str) -> list[Term]:
    if test == "grapple":
        return grapple_terms(round, fighter)
    if test == "attack":
        return attack_terms(round, fighter, 0)
    trained = getattr(fighter.sheet, test) if test in SKILLS else None
    own = ability(fighter, SKILLS.get(test, test)) if trained is None else Term(trained, test)
    return nonzero(own, *round.scene.modifiers(fighter, test))


def check(
    round: Round,
    fighter: Fighter,
    test: str,
    dc: int,
    slot: str,
    purpose: str = "",
    extra: Sequence[Term] = (),
) -> Check:
    """Only a saving throw fails on any 1 and succeeds on any 20."""
    die = round.scene.roll(fighter, purpose or test, 20, slot)
    terms = [Term.of(die), *terms_of(round, fighter, test), *extra]
    margin = total(terms) - dc
    success = die.face == 20 if test == "fortitude" and die.face in (1, 20) else margin >= 0
    figure = Figure(purpose or "check", terms, reveals=[fighter.id])
    figure.facts = {"test": test, "roller": fighter.id, "dc": dc}
    figure.facts["verdict"] = "success" if success else "failure"
    return Check(success or round.rehearsal, margin, figure)


@dataclass(slots=True)
class Contest:
    won: bool
    figures: list[Figure]


@dataclass(slots=True)
class _Side:
    fighter: Fighter
    purpose: str
    slot: str
    modifiers: Sequence[Term]

    def roll(self, round: Round, kind: str, step: str, again: str = "") -> Figure:
        slot = f"{self.slot}-{again}" if self.slot and again else self.slot or again
        die = round.scene.roll(self.fighter, self.purpose, 20, slot)
        name, terms = self.fighter.id, [Term(die.face, "die", die), *self.modifiers]
        return Figure(kind, terms, [], {"roller": name, "step": step}, [name])


def contest(
    round: Round,
    fighter: Fighter,
    foes: Sequence[Fighter],
    step: str,
    slot: str,
    modifiers: Sequence[Term],
    theirs: Sequence[Term] = (),
    purpose: str = "grapple",
) -> Contest:
    """One roll against the grapple check of each foe, all of whom it must beat."""
    own = _Side(fighter, purpose, slot, modifiers)
    attempt = own.roll(round, "attempt", step)
    figures, won = [attempt], True
    their_slot = f"{fighter.id}.{slot}" if slot else fighter.id
    for foe in foes:
        other = _Side(foe, "resist", their_slot, [*grapple_terms(round, foe), *theirs])
        won &= _beats(round, own, other, attempt, figures)
    figures.append(Figure("won" if won else "lost", reveals=[]))
    return Contest(won or round.rehearsal, figures)


def _beats(round: Round, own: _Side, other: _Side, attempt: Figure, figures: list[Figure]) -> bool:
    """A tie goes to the higher modifier; with equal modifiers, both roll again."""
    again, rerolls = "", 0
    while True:
        resistance = other.roll(round, "resistance", "", again)
        figures.append(resistance)
        if lead := total(attempt.terms) - total(resistance.terms):
            return lead > 0
        if lead := total(own.modifiers) - total(other.modifiers):
            figures.append(Figure("tie_break", reveals=[own.fighter.id, other.fighter.id]))
            return lead > 0
        rerolls += 1
        again = f"relance{rerolls}-{other.fighter.id}"
        attempt = own.roll(round, "again", "", again)
        figures.append(attempt)
