"""From a roll of damage to PV lost or regained, and what the last PV means."""

from resolver import Figure, Term, total
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.crowding import forget_lost_places
from resolver.systems.tempetes.rules import Round, armour, is_structure


class Tally:
    """A sum and each step taken on it, for the reply. It rounds down, and stops at 0."""

    __slots__ = ("figures", "points")

    def __init__(self, kind: str, terms: list[Term]) -> None:
        self.points = max(0, total(terms))
        is_rolled = any(term.die for term in terms)
        self.figures = [Figure(kind if is_rolled else f"fixed_{kind}", terms)]

    def multiply(self, by: int, why: str) -> None:
        self._step("multiplied", self.points * by, by, why)

    def divide(self, by: int, why: str) -> None:
        self._step("divided", self.points // by, by, why)

    def through_armour(self, round: Round, victim: Fighter) -> None:
        if worn := armour(victim):
            left = self.points - round.stopped_by_armour(victim, self.points)
            self._step(round.options.armour_rule, left, worn, "")

    def _step(self, kind: str, points: int, by: int, why: str) -> None:
        self.points = points
        self.figures.append(Figure(kind, facts={"by": by, "cause": why, "result": points}))

    def take_from(self, victim: Fighter) -> None:
        """A PV of damage is a PS to a structure. `suffer` must follow, once the blow is told."""
        self._move(victim, max(0, victim.wounds - self.points))

    def give_to(self, round: Round, patient: Fighter) -> None:
        self._move(patient, min(round.full(patient), patient.wounds + self.points))

    def _move(self, fighter: Fighter, wounds: int) -> None:
        if wounds != fighter.wounds:
            kind = "PS" if is_structure(fighter) else "PV"
            self.figures.append(Figure(kind, facts={"before": fighter.wounds, "after": wounds}))
            fighter.wounds = wounds


def severity(round: Round, victim: Fighter, damage: int) -> str:
    if not damage:
        return "absorbed"
    if is_structure(victim):
        return "structure"
    return "heavy" if not victim.wounds or damage * 4 >= round.full(victim) else "light"


def harm(round: Round, source: Fighter, victim: Fighter, damage: list[Term]) -> None:
    """A free action's damage: the GM's terms stand for the parry, and armour counts."""
    tally = Tally("damage", damage)
    tally.through_armour(round, victim)
    tally.take_from(victim)
    round.tell(f"harm.{severity(round, victim, tally.points)}", source, victim, *tally.figures)
    suffer(round, victim, tally.points)


def suffer(round: Round, victim: Fighter, damage: int) -> None:
    if not damage or victim.out:
        return
    if is_structure(victim):
        if not victim.wounds:
            fall(round, victim)
    elif round.scene.wounded(victim):
        forget_lost_places(round)
    elif not victim.wounds:
        fall(round, victim)
    elif victim.has("asleep"):
        victim.lift("asleep")
        round.tell("wakes", victim)


def fall(round: Round, victim: Fighter, killed: bool = False) -> None:
    """The rules say nothing of 0 PV: it puts a fighter out, and an option says who dies of it."""
    options, scene = round.options, round.scene
    dies = options.dies_at_zero == "everyone" or killed
    dies |= options.dies_at_zero == "npcs" and not victim.is_character
    victim.wounds = 0
    if is_structure(victim):
        round.tell("sunk" if victim.sheet.PN else "wrecked", victim)
        scene.put_out(victim, "beaten")
    elif not options.lethal:
        round.tell("knocked_out", victim)
        scene.put_out(victim, "knocked_out")
    else:
        round.tell("killed" if killed else "dies" if dies else "falls", victim)
        scene.put_out(victim, "dead" if dies else "beaten")
        scene.critical(victim, effect="dead" if dies else "down")
    forget_lost_places(round)
