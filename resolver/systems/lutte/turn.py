"""A turn's standard action, move action and attacks, and what stands in the way of using them."""

from dataclasses import dataclass, field, replace

from resolver import Action, Hindrance
from resolver.systems.lutte.body import Fighter, is_conscious
from resolver.systems.lutte.rules import Round

MOVE, STANDARD, FULL = 1, 2, 3


def lethality(action: Action) -> bool | None:
    return {"lethal": True, "nonlethal": False}.get(action.args.get("harm", ""))


@dataclass(slots=True)
class Turn:
    """`strenuous` is set by whatever takes more than a move action."""

    round: Round
    fighter: Fighter
    move: bool
    standard: bool = True
    attacks: int = 0
    moved: bool = False
    stepped: bool = False
    strenuous: bool = False
    pinned_anew: bool = False
    slots: list[str] = field(default_factory=list)
    reported: list[tuple[str, str]] = field(default_factory=list)

    def affords(self, cost: int) -> bool:
        if cost == MOVE:
            return self.move or self.standard
        return not cost or (self.standard and (self.move or cost == STANDARD))

    def afford(self, cost: int) -> None:
        if not self.affords(cost):
            raise Hindrance("no_time")

    def spend(self, cost: int) -> None:
        """The standard action can serve as a second move action."""
        self.afford(cost)
        if cost == MOVE and self.move:
            self.move = False
        elif cost:
            self.standard, self.move = False, self.move and cost != FULL
        self.strenuous |= cost > MOVE

    @property
    def attacks_left(self) -> int:
        """The first is a standard action; going on to a second takes the whole round."""
        if not self.attacks and not self.standard:
            return 0
        whole_round = self.move or self.attacks > 1
        return (self.round.attacks(self.fighter) if whole_round else 1) - self.attacks

    def afford_attack(self) -> None:
        if not self.attacks_left:
            raise Hindrance("no_attack" if self.attacks else "no_time")

    def spend_attack(self) -> tuple[int, str]:
        """The attack's rank, and the slot of its dice, whatever the attack is used for."""
        self.afford_attack()
        if self.attacks < 2:
            self.spend(MOVE if self.attacks else STANDARD)
        self.attacks += 1
        return self.attacks - 1, str(self.attacks) if self.attacks > 1 else ""

    def slot(self, deed: str) -> str:
        """The deed's name, followed by 2 if the turn repeats it."""
        self.slots.append(deed)
        return f"{deed}{count}" if (count := self.slots.count(deed)) > 1 else deed

    def report(self, kind: str, hindrance: Hindrance, goes_ahead: bool) -> None:
        """A deed that `goes_ahead`, on another target or in another way, was not impossible."""
        if (kind, hindrance.why) not in self.reported:
            self.reported.append((kind, hindrance.why))
            story = "delayed" if hindrance.passing else "cut"
            if goes_ahead and not self.round.rehearsal:
                story = "changes_plans"
            why, of = hindrance.why, hindrance.of
            other = self.round.state.fighters.get(of)
            self.round.tell(story, self.fighter, other, deed=kind, why=why, of=of)

    def named(self, action: Action) -> Fighter | None:
        return self.round.state.fighters.get(action.target or action.args.get("of", ""))

    def enemy(self, action: Action) -> Fighter:
        """Whom a hostile action is aimed at. If they are down, by default the nearest enemy."""
        target = self.named(action)
        if target and target.side != self.fighter.side and is_conscious(target):
            return target
        other = self.round.choose_foe(self.fighter, action.args.get("pick", "nearest"))
        if other and not target and not action.target:
            return other
        if target and target.side != self.fighter.side:
            instead = [replace(action, target=other.id)] if other else []
            raise Hindrance("target_out", *instead, of=target.id)
        if target and target is not self.fighter:
            raise Hindrance("ally", of=target.id)
        raise Hindrance("no_target")

    def held(self, action: Action) -> Fighter:
        """The target of a grappler's option. Without a hold, by default one tries for it."""
        target = self.enemy(action)
        if target.id in self.fighter.body.holds:
            return target
        if self.fighter.body.holds and (holder := self.round.choose_foe(self.fighter, "nearest")):
            raise Hindrance("outside", replace(action, target=holder.id), of=target.id)
        raise Hindrance("no_hold", Action("grapple", target.id), of=target.id)

    def require_free(self, *instead: Action) -> None:
        if self.fighter.body.holds:
            raise Hindrance("grappling", *instead)

    def require_no_pin(self, *instead: Action) -> None:
        """For what a pin forbids to the pinner. The pinned are stopped before any action."""
        if pinned := self.round.pinned(self.fighter):
            raise Hindrance("pinning", *instead, of=pinned.id)
