"""The tables read against a fighter: attacks, weapons, speed and whom they can still fight."""

from resolver import pick
from resolver.systems.lutte.body import Fighter, Scene, State, is_active, is_conscious
from resolver.systems.lutte.sheet import COMBAT_REFLEXES, IMPROVED_UNARMED, SIZES
from resolver.systems.lutte.tables import FISTS, IMPROVISED, Tables, Weapon

METRES_A_SQUARE = 1.5


def sizes_above(fighter: Fighter, other: Fighter) -> int:
    return SIZES.index(fighter.sheet.size) - SIZES.index(other.sheet.size)


def speed(fighter: Fighter) -> int:
    """In squares."""
    return round(fighter.sheet.speed / METRES_A_SQUARE)


def gap(fighter: Fighter, other: Fighter) -> int:
    """In squares. Without a map, everyone is within reach."""
    return fighter.at.distance(other.at) if fighter.at and other.at else 1


def has_deadly_hands(fighter: Fighter) -> bool:
    return fighter.sheet.monk or IMPROVED_UNARMED in fighter.sheet.feats


class Rules:
    """It holds no dice, so that tactics and advice can share it with the round."""

    def __init__(self, tables: Tables, state: State) -> None:
        self.tables, self.state, self.options = tables, state, state.options
        self.modifiers, self.limits = tables.modifiers, tables.limits

    def attacks(self, fighter: Fighter) -> int:
        """One more at a base attack bonus of +6, +11 and +16."""
        further = (fighter.sheet.bab - 1) // -self.modifiers.iterative
        return min(self.limits.attacks, 1 + further) if further > 0 else 1

    def weapon(self, name: str) -> Weapon:
        """One that a house has struck from its tables since the fight began is improvised."""
        return self.tables.weapons.get(name) or self.tables.weapons[IMPROVISED]

    def damage_dice(self, owner: Fighter, name: str) -> str:
        sheet = owner.sheet
        if name == FISTS:
            row = self.tables.sizes[sheet.size]
            return sheet.unarmed or (row.monk if sheet.monk else row.unarmed)
        dice, steps = self.weapon(name).damage, SIZES.index(sheet.size) - SIZES.index("medium")
        ladder = self.tables.larger_dice if steps > 0 else self.tables.smaller_dice
        for _ in range(abs(steps)):
            dice = ladder.get(dice, dice)
        return dice

    def carried(self, fighter: Fighter, *kinds: str) -> str | None:
        """A weapon of one of these kinds: the one in hand, or else one not on the ground."""
        body = fighter.body
        kept = [name for name in fighter.sheet.weapons if name not in body.dropped]
        names = [body.weapon, *kept] if body.weapon else kept
        return next((name for name in names if self.weapon(name).kind in kinds), None)

    def melee_weapon(self, fighter: Fighter) -> str:
        """What they strike with, short of drawing something."""
        held = fighter.body.weapon
        if held and self.weapon(held).kind != "missile":
            return held
        return self.carried(fighter, "natural") or FISTS

    def is_armed(self, fighter: Fighter) -> bool:
        return self.melee_weapon(fighter) != FISTS or has_deadly_hands(fighter)

    def can_seize_opportunity(self, fighter: Fighter) -> bool:
        """Once a round, armed, not grappling and not flat-footed; Combat Reflexes loosens that."""
        body, reflexes = fighter.body, COMBAT_REFLEXES in fighter.sheet.feats
        allowed = 1 + max(0, fighter.sheet.modifier("Dex")) if reflexes else 1
        if body.holds or body.stance == "defence" or body.opportunities >= allowed:
            return False
        if body.flat_footed and not reflexes:
            return False
        return is_active(fighter) and self.is_armed(fighter)

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in self.state.enemies(fighter) if is_conscious(each)]

    def holders(self, fighter: Fighter) -> list[Fighter]:
        return [self.state.fighters[name] for name in fighter.body.holds]

    def choose_foe(self, fighter: Fighter, how: str) -> Fighter | None:
        """In a grapple: the pinner, the pinned, or else one of the holders."""
        if fighter.body.pinned_by:
            return self.state.fighters[fighter.body.pinned_by]
        if len(fighter.body.holds) == 1:
            return self.state.fighters[fighter.body.holds[0]]
        if fighter.body.holds:
            return self.pinned(fighter) or pick(self.state, fighter, how, self.holders(fighter))
        if fighter.engaged and (how != "weakest" or self.state.grid):
            near = [self.state.fighters[name] for name in fighter.engaged]
            return pick(self.state, fighter, how, near) if how == "weakest" else near[0]
        return pick(self.state, fighter, how, self.foes(fighter))

    def pinned(self, pinner: Fighter) -> Fighter | None:
        """Whom this fighter is pinning."""
        for name in pinner.body.holds:
            if self.state.fighters[name].body.pinned_by == pinner.id:
                return self.state.fighters[name]
        return None

    def tangle(self, fighter: Fighter) -> list[Fighter]:
        """Everyone in the same grapple, in the order in which they entered the fight."""
        names = [fighter.id]
        for name in names:
            names += [each for each in self.state.fighters[name].body.holds if each not in names]
        return [each for each in self.state.fighters.values() if each.id in names]

    def is_too_large(self, target: Fighter, fighter: Fighter) -> bool:
        return sizes_above(target, fighter) >= self.limits.size_gap

    def has_room(self, target: Fighter, fighter: Fighter) -> bool:
        """Four may hold one target; the smaller count for less, and the larger for more."""
        if not target.body.holds:
            return True
        ranks = (sizes_above(each, target) + 1 for each in (*self.holders(target), fighter))
        weights = (self.limits.holder_weights[min(3, max(0, rank))] for rank in ranks)
        return sum(weights) <= self.limits.holders


class Round(Rules):
    """The rules with a scene to play in. In a rehearsal every attempt works and nobody is hurt."""

    def __init__(self, tables: Tables, scene: Scene, rehearsal: bool = False) -> None:
        super().__init__(tables, scene.state)
        self.scene, self.tell, self.rehearsal = scene, scene.tell, rehearsal

    def named(self, name: str, table: str = "weapon") -> str:
        """Its key in [words.weapon] or [words.item]. A house's own may have none."""
        return name if f"words.{table}.{name}" in self.scene.system.wording else "other"
