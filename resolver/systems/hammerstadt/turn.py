"""A turn's two half actions, and what stands in the way of spending them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from resolver import Action, Hindrance, pick
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.rules import Round, Rules

HALF, FULL = 1, 2


@dataclass(slots=True)
class Turn:
    """`plan` is the whole declaration, from which an action may borrow its target.

    A `lenient` turn may spend time on what the plan needs and does not say: drawing, reloading,
    closing in. Any other is played to the letter, and only ever cut.
    """

    round: Round
    fighter: Fighter
    left: int
    plan: Sequence[Action] = ()
    lenient: bool = False
    spent: int = 0
    attacks: int = 0
    spells: int = 0
    guarding: bool = False
    worked: bool = False
    harried_by: list[str] = field(default_factory=list)
    slots: list[str] = field(default_factory=list)

    def afford(self, cost: int, *instead: Action) -> None:
        if cost > self.left:
            raise Hindrance("no_time", *(instead if self.left else ()))

    def unasked(self, *actions: Action) -> tuple[Action, ...]:
        return actions if self.lenient else ()

    def may_approach(self, target: Fighter) -> bool:
        """Whoever leaves the choice of a target to the clerk leaves it the way there too."""
        return self.lenient or not _names(self.plan, target.id)

    def approach(self, target: Fighter) -> tuple[Action, ...]:
        """Nobody is walked out of a melee, and into free attacks, without having said so."""
        free = self.may_approach(target) and not self.fighter.engaged
        return (Action("move", target.id),) if free else ()

    def spend(self, cost: int) -> None:
        """Any action ends an aim, and spoils a parry stance taken before it."""
        if cost > self.left:
            raise Hindrance("no_time")
        if not cost:
            return
        self.left, self.spent = self.left - cost, self.spent + cost
        self.fighter.body.aiming = False
        if self.guarding:
            self.guarding = False
            self.report("parry", Hindrance("not_last"))

    def work(self, task: Action, time: int) -> bool:
        """Give what is left of the turn to a task that may outlast it; say whether it is done."""
        body = self.fighter.body
        needed = max(0, time - (body.progress if body.task == task else 0))
        self.afford(min(needed, HALF))
        given = min(needed, self.left)
        self.spend(given)
        if body.task and body.task != task:
            self.round.tell("abandoned", self.fighter)
        done = given == needed
        body.task, body.progress = (None, 0) if done else (task, time - needed + given)
        self.worked = True
        return done

    def slot(self, deed: str) -> str:
        """Nothing for the turn's first deed of a kind, then 2, 3..."""
        self.slots.append(deed)
        return str(count) if (count := self.slots.count(deed)) > 1 else ""

    def report(self, kind: str, hindrance: Hindrance) -> None:
        story = "delayed" if hindrance.passing else "cut"
        if hindrance.why == "target_out":
            story += "_target"
        self.round.tell(story, self.fighter, deed=kind, why=hindrance.why, of=hindrance.of)

    def named(self, name: str | None) -> Fighter | None:
        return self.round.state.fighters.get(name) if name else None

    def enemy(self, action: Action) -> Fighter:
        """Whom a hostile action is aimed at. If they are gone, by default the nearest enemy."""
        name = action.target
        if not name and "pick" not in action.args:
            name = next((each.target for each in self.plan if each.kind == "aim"), None)
        target = self.named(name)
        if target and not target.out and target.side != self.fighter.side:
            return target
        other = choose_enemy(self.round, self.fighter, action.args.get("pick", "nearest"))
        if other and not action.target:
            return other
        instead = [replace(action, target=other.id)] if other else []
        if target and target.out:
            raise Hindrance("target_out", *instead, of=target.id)
        if target and target is not self.fighter:
            raise Hindrance("ally", of=target.id)
        raise Hindrance("no_target")


def _names(plan: Sequence[Action], name: str) -> bool:
    return any(
        name in (each.target, each.args.get("of")) or _names(each.fallback, name) for each in plan
    )


def choose_enemy(rules: Rules, fighter: Fighter, how: str) -> Fighter | None:
    """The helpless are left for last. On a map, nobody leaves a melee to find a weaker enemy."""
    state = rules.state
    if fighter.engaged and (how != "weakest" or state.grid):
        able = []
        for name in fighter.engaged:
            if not rules.is_helpless(enemy := state.fighters[name]):
                if how != "weakest":
                    return enemy
                able.append(enemy)
        if able:
            return pick(state, fighter, how, able)
    first = pick(state, fighter, how)
    if first is None or not rules.is_helpless(first):
        return first
    able = [each for each in state.enemies(fighter) if not rules.is_helpless(each)]
    return pick(state, fighter, how, able) or first
