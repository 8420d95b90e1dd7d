"""The tables applied to one fight, and to one round of it."""

from resolver import Action, pick
from resolver.systems.cthulhu.body import Fighter, Item, Scene, State
from resolver.systems.cthulhu.tables import Tables, Weapon


def is_awake(fighter: Fighter) -> bool:
    return not fighter.out and not fighter.has("unconscious")


def is_able(fighter: Fighter) -> bool:
    return is_awake(fighter) and not fighter.has("stunned")


def hit_points(fighter: Fighter) -> int:
    """Unlike `wounds`, it goes below zero."""
    return fighter.wounds - fighter.body.deficit


class Rules:
    def __init__(self, tables: Tables, state: State) -> None:
        self.tables, self.state, self.options = tables, state, state.options

    def weapon(self, item: Item) -> Weapon:
        return self.tables.weapons[item.name]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in self.state.enemies(fighter) if not each.has("unconscious")]

    def foe(self, fighter: Fighter, action: Action) -> Fighter | None:
        """The conscious enemy whom an action without a name falls on."""
        return pick(self.state, fighter, action.args.get("pick", "nearest"), self.foes(fighter))

    def named(self, name: str | None) -> Fighter | None:
        return self.state.fighters.get(name) if name else None

    def touches(self, one: Fighter, other: Fighter) -> bool:
        if one.at and other.at:
            return one.at.distance(other.at) <= 1
        return one is other or other.id in one.engaged

    def metres(self, one: Fighter, other: Fighter) -> int:
        if self.touches(one, other):
            return 1
        if one.at and other.at:
            return one.at.distance(other.at) * self.options.scale
        return self.options.distance


class Round(Rules):
    def __init__(self, tables: Tables, scene: Scene) -> None:
        super().__init__(tables, scene.state)
        self.scene, self.tell = scene, scene.tell

    def called(self, item: Item) -> str:
        """The weapon's key in [words.weapon], where a house's own may have none."""
        return item.name if f"words.weapon.{item.name}" in self.scene.system.wording else "other"
