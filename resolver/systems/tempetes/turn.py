"""One fighter's temps, and what stands in the way of spending it."""

from dataclasses import dataclass, field, replace

from resolver import Action, Hindrance, pick
from resolver.systems.tempetes import crowding
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.rules import Round

DEFEND = Action("parry")


class NeedsFirst(Exception):
    """An action must wait for another, as a shot waits for the reloading."""

    def __init__(self, action: Action) -> None:
        self.action = action


@dataclass(slots=True)
class Turn:
    """An action that is `unfinished` has used the temps, and goes on in the next."""

    round: Round
    fighter: Fighter
    hasty: bool = False
    spent: bool = False
    unfinished: bool = False
    out_of_time: bool = False
    deeds: list[str] = field(default_factory=list)

    def work(self, action: Action, temps: int | None = None) -> bool:
        """Give this temps to an action, and say whether that completes it."""
        round, body = self.round, self.fighter.body
        if temps is None:
            temps = getattr(round.tables.durations, action.kind)
        if self.out_of_time:
            raise Hindrance("no_time")
        if self.hasty and temps > 1:
            raise Hindrance("too_long")
        if body.task and not _is_same_task(body.task, action):
            round.tell("abandoned", self.fighter, deed=deed_of(body.task))
            body.progress = 0
        self.spent, body.progress = True, body.progress + 1
        if body.progress >= temps:
            body.task, body.progress = None, 0
            return True
        body.task, self.unfinished = action, True
        deed = deed_of(action)
        story = deed if f"story.busy.{deed}" in round.scene.system.wording else "other"
        round.tell(f"busy.{story}", self.fighter, deed=deed)
        return False

    def slot(self, deed: str) -> str:
        """The temps; and for a second deed of the same kind within it, `2.2`."""
        self.deeds.append(deed)
        count = self.deeds.count(deed)
        return str(self.round.temps) if count == 1 else f"{self.round.temps}.{count}"

    def need_mobility(self) -> None:
        if crowding.is_overwhelmed(self.round, self.fighter):
            raise Hindrance("overwhelmed")

    def need_hands(self) -> None:
        if self.fighter.body.totem:
            raise Hindrance("totem")

    def named(self, name: str | None) -> Fighter | None:
        """Whom an action names, if anyone; they must still be in the fight."""
        if not name:
            return None
        fighter = self.round.state.fighters.get(name)
        if fighter is None:
            raise Hindrance("no_target")
        if fighter.out:
            raise Hindrance("target_out", of=name)
        return fighter

    def enemy(self, action: Action, melee: bool = False, magic: bool = False) -> Fighter:
        """Whom a hostile action is aimed at. If they cannot be had, by default the next enemy."""
        round, fighter = self.round, self.fighter
        try:
            target = self.named(action.target)
            if target and target.side == fighter.side:
                raise Hindrance("no_target" if target is fighter else "ally", of=target.id)
            if target and not magic and not crowding.is_in_reach(fighter, target):
                raise self._across_the_surface(target)
            if target and melee and not crowding.has_room(round, fighter, target):
                raise Hindrance("no_room", passing=True, of=target.id)
        except Hindrance as hindrance:
            if hindrance.why in ("target_out", "no_room"):
                hindrance.instead = (replace(action, target=None),)
            raise
        return target or self._any_enemy(action, melee, magic)

    def _any_enemy(self, action: Action, melee: bool, magic: bool) -> Fighter:
        round, fighter, how = self.round, self.fighter, action.args.get("pick", "nearest")
        if target := crowding.next_enemy(round, fighter, how, melee):
            return target
        enemies = crowding.foes(round, fighter)
        if any(crowding.is_in_reach(fighter, each) for each in enemies):
            raise Hindrance("all_crowded", passing=True)
        target = pick(round.state, fighter, how, enemies)
        if target is None:
            raise Hindrance("no_target")
        if not magic:
            raise self._across_the_surface(target)
        return target

    def _across_the_surface(self, target: Fighter) -> Exception:
        """An NPC goes after its enemy, short of beaching itself; nobody dives for a player."""
        fighter, must_dive = self.fighter, target.has("underwater")
        if fighter.player or (fighter.body.aquatic and not must_dive):
            return Hindrance("must_dive" if must_dive else "must_emerge", of=target.id)
        self.need_mobility()
        return NeedsFirst(Action("dive" if must_dive else "emerge"))


def deed_of(action: Action) -> str:
    return "free" if action.terms else action.kind


def _is_same_task(task: Action, action: Action) -> bool:
    """A slow blow may change its target on the way; surgery cannot change its patient."""
    return (
        (task.kind, task.terms) == (action.kind, action.terms)
        and task.args.get("spell") == action.args.get("spell")
        and (task.kind != "surgery" or task.target == action.target)
    )
