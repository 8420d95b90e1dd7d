"""A fighter's round: one deed, with a move and a change of weapon; and what stands in its way."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from resolver import Action, Hindrance
from resolver.systems.cthulhu.body import Fighter, Item
from resolver.systems.cthulhu.rules import Round, is_awake

DEED, MOVE, DRAW = "deed", "move", "draw"


class Step(NamedTuple):
    """A `follow_up` is a further shot, which the first one has paid for."""

    action: Action
    follow_up: bool = False


@dataclass(slots=True)
class Turn:
    """`early`, `main` and `late` are the round's three passes. `fallen` were so when it began."""

    round: Round
    fighter: Fighter
    fallen: frozenset[str]
    rehearsal: bool = False
    early: list[Step] = field(default_factory=list)
    main: list[Step] = field(default_factory=list)
    late: list[Step] = field(default_factory=list)
    hurried: bool = False
    too_many_shots: bool = False
    begun: bool = False
    spent: set[str] = field(default_factory=set)
    gun: Item | None = None
    fired: int = 0
    free_actions: int = 0

    def afford(self, part: str) -> None:
        if part in self.spent:
            raise Hindrance(f"no_{part}")

    def commit(self, part: str) -> bool:
        """Spend that part of the turn. A rehearsal goes no further, and is told False."""
        self.afford(part)
        self.spent.add(part)
        return not self.rehearsal

    def report(self, kind: str, hindrance: Hindrance) -> None:
        story = "delayed" if hindrance.passing else "cut"
        self.round.tell(story, self.fighter, deed=kind, why=hindrance.why, of=hindrance.of)

    def enemy(self, action: Action) -> Fighter:
        """Whom a hostile action is aimed at. If they fell, by default the nearest enemy."""
        round, fighter = self.round, self.fighter
        target = round.named(action.target)
        if target and target.side == fighter.side:
            raise Hindrance("no_target" if target is fighter else "ally", of=target.id)
        if target and (is_awake(target) or self._means_to_finish(target)):
            return target
        other = round.foe(fighter, action)
        if other and not action.target:
            return other
        if not target:
            raise Hindrance("no_target")
        instead = [replace(action, target=other.id)] if other else []
        raise Hindrance("target_out", *instead, of=target.id)

    def _means_to_finish(self, target: Fighter) -> bool:
        """The unconscious are struck only on a fresh order, given once they were down."""
        is_standing = any(each.target == target.id for each in self.fighter.standing)
        is_down = target.id in self.fallen and not target.out
        return is_down and self.round.options.lethal and not is_standing
