"""The tables read against one fighter: what their effects and their hands allow."""

from collections.abc import Mapping
from typing import cast

from resolver import Piece, Terrain
from resolver.systems.hammerstadt.body import Fighter, Item, Scene, State
from resolver.systems.hammerstadt.sheet import Sheet
from resolver.systems.hammerstadt.tables import EffectRule, Tables, Weapon

FULL_TURN = 2
FISTS, IMPROVISED = "poings", "arme improvisée"


def arms(sheet: Sheet) -> tuple[str, str]:
    """The weapon arm, then the other."""
    return ("left_arm", "right_arm") if sheet.left_handed else ("right_arm", "left_arm")


class Rules:
    """It holds no dice, so that tactics and advice can share it with the round."""

    def __init__(self, tables: Tables, state: State) -> None:
        self.tables, self.state, self.options = tables, state, state.options
        self.modifiers = tables.modifiers
        self.effects = cast("Mapping[str, EffectRule]", tables.effects)

    # Effects

    def is_helpless(self, fighter: Fighter) -> bool:
        for effect in fighter.effects:  # noqa: SIM110 (asked several times a blow)
            if self.effects[effect.name].helpless:
                return True
        return False

    def is_active(self, fighter: Fighter) -> bool:
        """Whether they are in any state to do something."""
        for effect in fighter.effects:
            rule = self.effects[effect.name]
            if rule.inert or (rule.helpless and not self.options.helpless_can_act):
                return False
        return not fighter.out

    def threatens(self, fighter: Fighter) -> bool:
        """Whether they would strike at someone who walks away."""
        return not fighter.surprised and self.is_active(fighter)

    def can_react(self, fighter: Fighter) -> bool:
        return self.threatens(fighter) and not self.is_helpless(fighter)

    def halves(self, fighter: Fighter) -> int:
        """How many half actions their coming turn holds."""
        if not fighter.effects:
            return FULL_TURN
        if not self.is_active(fighter):
            return 0
        return min(self.effects[each.name].halves for each in fighter.effects)

    def must_stand(self, fighter: Fighter) -> bool:
        return fighter.has("prone") and not self.is_helpless(fighter)

    def speed(self, fighter: Fighter) -> int:
        speed = fighter.sheet.profile.M
        if mount := self.mount_of(fighter):
            return min(mount.figures.get("M", speed), 50)
        for effect in fighter.effects:
            speed -= self.effects[effect.name].slows_by
        for effect in fighter.effects:
            rule = self.effects[effect.name]
            if rule.slows_to is not None:
                speed = min(speed, rule.slows_to)
            elif rule.helpless or (rule.slows_by and self.options.numb_leg_crawls):
                speed = min(speed, 1)
        return max(0, speed)

    def mount_of(self, fighter: Fighter) -> Piece | None:
        for piece in self.state.pieces:
            if piece.rider == fighter.id:
                return piece
        return None

    # Hands

    def weapon(self, item: Item) -> Weapon:
        """One that a house has struck from its tables since the fight began is improvised."""
        return self.tables.weapons.get(item.name) or self.tables.weapons[IMPROVISED]

    def is_sound(self, fighter: Fighter, arm: str) -> bool:
        for effect in fighter.effects:
            if effect.part == arm and self.effects[effect.name].disables_arm:
                return False
        return True

    def held(self, fighter: Fighter, arm: str) -> Item | None:
        for item in fighter.body.gear:
            if item.place == arm:
                return item
        return None

    def wielded(self, fighter: Fighter) -> list[Item]:
        """What they hold and can use, the weapon arm's first."""
        main, off = arms(fighter.sheet)
        items: list[Item] = []
        for item in fighter.body.gear:
            if item.place == main:
                items.insert(0, item)
            elif item.place == off:
                items.append(item)
        if len(items) < 2 and not fighter.effects:
            return items
        if items and items[0].place == main and self.weapon(items[0]).two_handed:
            return items[:1] if self.is_sound(fighter, main) and self.is_sound(fighter, off) else []
        return [each for each in items if self.is_sound(fighter, each.place) or self.is_fangs(each)]

    def is_fangs(self, item: Item) -> bool:
        """A creature's own weapon, which needs no arm and cannot be dropped."""
        return self.weapon(item).natural and item.name != FISTS

    def can_draw(self, fighter: Fighter, item: Item) -> bool:
        if item.at and fighter.at and item.at.distance(fighter.at) > 1:
            return False
        main, off = (self.is_sound(fighter, arm) for arm in arms(fighter.sheet))
        weapon = self.weapon(item)
        return off if weapon.shield else (main and off) if weapon.two_handed else (main or off)

    def spare(self, fighter: Fighter, missile: bool) -> Item | None:
        """The first weapon of that kind that half an action would bring to hand."""
        wielded = self.wielded(fighter)
        for item in fighter.body.gear:
            weapon = self.weapon(item)
            suits = bool(weapon.range) == missile and not weapon.shield
            if suits and item not in wielded and self.can_draw(fighter, item):
                return item
        return None

    def reload_time(self, fighter: Fighter, item: Item) -> int:
        quick = "rechargement rapide" in fighter.sheet.skills
        return max(0, self.weapon(item).reload - quick)

    def has_quality(self, weapon: Weapon, quality: str) -> bool:
        return self.options.weapon_qualities and quality in weapon.qualities


class Round(Rules):
    """The rules with a scene to play in. A rehearsal spends time and moves, but rolls nothing."""

    def __init__(self, tables: Tables, scene: Scene, rehearsal: bool = False) -> None:
        super().__init__(tables, scene.state)
        self.scene, self.tell, self.rehearsal = scene, scene.tell, rehearsal
        self._terrain: Terrain | None = None

    @property
    def terrain(self) -> Terrain | None:
        if self._terrain is None and self.state.grid:
            self._terrain = Terrain(self.state, self.state.grid)
        return self._terrain

    def forget_terrain(self) -> None:
        """Someone was moved behind its back."""
        self._terrain = None

    def named(self, item: Item) -> str:
        """The weapon's key in [words.weapon]. A house's own may have none."""
        return item.name if f"words.weapon.{item.name}" in self.scene.system.wording else "other"
