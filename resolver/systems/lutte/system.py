"""What the d20 grapple declares to the resolver. The rules themselves are in the other modules."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from resolver import Action, ActionSpec, Check, Effect, Note, System, Term, choose
from resolver.systems.lutte import (
    afflictions,
    blows,
    health,
    holds,
    initiative,
    playing,
    rolls,
    status,
    tactics,
)
from resolver.systems.lutte.body import (
    Body,
    Fighter,
    Scene,
    State,
    is_active,
    is_conscious,
    is_dying,
)
from resolver.systems.lutte.rules import Round, Rules
from resolver.systems.lutte.sheet import FEATS, Options, Sheet
from resolver.systems.lutte.tables import EFFECTS, TESTS, Tables
from resolver.systems.lutte.turn import FULL

_BLOW = ActionSpec("enemy", ("weapon", "harm"))
_HOLD = ActionSpec("enemy", ("harm",))
_WALK = ActionSpec(None, ("square", "direction", "of"))
_KINDS = {"weapons": "weapon", "feats": "feat", "items": "item", "spells": "spell"}


class Lutte(System[Sheet, Body, Options]):
    name = "lutte"
    sheet_model, body_type, options_model = Sheet, Body, Options
    tables_model = Tables
    tables: Tables
    actions: ClassVar[Mapping[str, ActionSpec]] = {
        "attack": _BLOW,
        "full_attack": _BLOW,
        "charge": _BLOW,
        "shoot": ActionSpec("enemy", ("weapon",)),
        "defend": ActionSpec(),
        "grapple": _HOLD,
        "damage": _HOLD,
        "pin": ActionSpec("enemy", ("gag",)),
        "escape": ActionSpec(None, ("square",)),
        "escape_artist": ActionSpec(None, ("square",)),
        "release": ActionSpec(),
        "turn_weapon": ActionSpec("enemy"),
        "disarm": ActionSpec("enemy"),
        "free_ally": ActionSpec("ally"),
        "takedown": ActionSpec("enemy", ("stance",)),
        "throw": ActionSpec("enemy"),
        "move": _WALK,
        "withdraw": _WALK,
        "drag": _WALK,
        "stand": ActionSpec(),
        "draw": ActionSpec(None, ("weapon",)),
        "fetch": ActionSpec(None, ("item",)),
        "use_item": ActionSpec(None, ("item", "of")),
        "cast": ActionSpec("anyone", ("spell",)),
        "first_aid": ActionSpec(None, ("of",)),
    }
    purposes: ClassVar[Mapping[str, str]] = {
        "initiative": "initiative",
        "tie": "departage",
        "hit": "attaque",
        "confirm": "confirmation",
        "damage": "degats",
        "touch": "contact",
        "grapple": "lutte",
        "resist": "resistance",
        "escape_artist": "evasion",
        "throw": "lancer",
        "stray": "cible",
        "concentration": "concentration",
        "cure": "soins",
        "heal": "secours",
        "stabilise": "stabilisation",
        "fortitude": "vigueur",
    }
    tests = TESTS
    effects = EFFECTS
    choices: ClassVar[Mapping[str, Sequence[str]]] = {"counter": ("ground", "standing", "no")}
    tactics = ("nearest", "weakest", "wrestler")
    budget = FULL
    uses_map = True

    # Sheets

    def vet(self, sheet: Sheet) -> Sheet:
        spelt: dict[str, object] = {
            key: tuple(choose(_KINDS[key], name, known, key) for name in names)
            for key, known in self.sheet_choices().items()
            if (names := getattr(sheet, key))
        }
        usable = [*self.tables.spells, *self.tables.items]
        spelt["spent"] = {choose("item", n, usable, "spent"): k for n, k in sheet.spent.items()}
        return sheet.model_copy(update=spelt)

    def sheet_choices(self) -> Mapping[str, Sequence[str]]:
        tables = self.tables
        return {
            "weapons": list(tables.weapons),
            "feats": FEATS,
            "items": list(tables.items),
            "spells": list(tables.spells),
        }

    def max_wounds(self, sheet: Sheet) -> int:
        return sheet.hp

    def new_body(self, sheet: Sheet, options: Options) -> Body:
        first = sheet.weapons[0] if sheet.weapons else None
        held = first if first and self.tables.weapons[first].kind != "natural" else None
        return Body(weapon=held, items=_left(sheet.items, sheet), spells=_left(sheet.spells, sheet))

    def sheet_after(self, fighter: Fighter) -> Sheet:
        """Nonlethal damage fades within hours, and is not kept."""
        sheet, body = fighter.sheet, fighter.body
        spent = Counter(sheet.items + sheet.spells) - Counter(body.items + body.spells)
        return super().sheet_after(fighter).model_copy(update={"spent": sheet.spent | spent})

    def rested(self, sheet: Sheet, days: int) -> Sheet:
        """A night gives back a hit point a level, and every spell."""
        spent = {name: n for name, n in sheet.spent.items() if name in sheet.items or not days}
        return self.healed(sheet, days * sheet.level).model_copy(update={"spent": spent})

    # Declarations

    def words(self, fighter: Fighter) -> Mapping[str, Mapping[str, str]]:
        sheet = fighter.sheet
        own = {"weapon": sheet.weapons, "item": sheet.items, "spell": sheet.spells}
        return {argument: {name: name for name in names} for argument, names in own.items()}

    def opponents(self, state: State, fighter: Fighter) -> Sequence[str]:
        """A grappler can attack nobody outside their hold, and in a pin has one foe in mind."""
        body, pinned = fighter.body, Rules(self.tables, state).pinned(fighter)
        locked = body.pinned_by or (pinned.id if pinned else None)
        return [locked] if locked else body.holds or fighter.engaged

    def can_act(self, state: State, fighter: Fighter) -> bool:
        return is_active(fighter)

    def problems(self, state: State, fighter: Fighter, actions: Sequence[Action]) -> list[Note]:
        return self._rehearse(state, fighter, actions).cuts()

    def _rehearse(self, state: State, fighter: Fighter, actions: Sequence[Action]) -> Scene:
        """Tell what would stand in the way of these actions, if each attempt succeeded."""
        scene = Scene.rehearsal(self, state)
        rehearsal = Round(self.tables, scene, rehearsal=True)
        playing.act(rehearsal, scene.state.fighters[fighter.id], actions)
        return scene

    def default_actions(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return tactics.absent(Rules(self.tables, state), fighter)

    def tactic(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return tactics.npc(Rules(self.tables, state), fighter)

    # The round

    def join(self, scene: Scene, newcomers: Sequence[Fighter]) -> None:
        initiative.roll(Round(self.tables, scene), newcomers)
        self.settle(scene)

    def play(self, scene: Scene, actors: Sequence[Fighter]) -> None:
        playing.play(Round(self.tables, scene), actors)

    def is_fighting(self, fighter: Fighter) -> bool:
        return is_conscious(fighter)

    def aftermath(self, scene: Scene) -> None:
        for fighter in scene.state.fighters.values():
            holds.break_free(Round(self.tables, scene), fighter)
            if is_dying(fighter) and fighter.is_character:
                scene.tell("needs_care", fighter)

    # Free actions and rulings

    def check(
        self,
        scene: Scene,
        fighter: Fighter,
        test: str,
        modifiers: Sequence[Term],
        purpose: str,
        slot: str,
    ) -> Check:
        round, dc = Round(self.tables, scene), scene.options.difficulty
        return rolls.check(round, fighter, test, dc, slot, purpose, modifiers)

    def beats(self, attempt: Check, opposition: Check) -> bool:
        return attempt.margin > opposition.margin

    def harm(
        self, scene: Scene, source: Fighter, victim: Fighter, damage: list[Term], slot: str
    ) -> None:
        blows.deal(Round(self.tables, scene), source, victim, damage, True, slot)

    def afflict(self, scene: Scene, fighter: Fighter, effect: Effect) -> None:
        afflictions.afflict(Round(self.tables, scene), fighter, effect)

    def relieve(self, scene: Scene, fighter: Fighter, effect: str) -> None:
        afflictions.relieve(Round(self.tables, scene), fighter, effect)

    def set_wounds(self, scene: Scene, fighter: Fighter, wounds: int) -> None:
        """A ruling can leave someone dying, but not dead: removing them does that."""
        lowest = self.tables.limits.dead_at + 1 if scene.options.lethal else 0
        fighter.wounds = max(lowest, wounds)
        if not is_conscious(fighter):
            health.collapse(Round(self.tables, scene), fighter)

    def settle(self, scene: Scene) -> None:
        holds.settle(Round(self.tables, scene))

    # The reply

    def conditions(self, state: State, fighter: Fighter) -> list[Note]:
        return status.conditions(Rules(self.tables, state), fighter)

    def advice(self, state: State, fighter: Fighter) -> list[Note]:
        def is_legal(action: Action) -> bool:
            events = self._rehearse(state, fighter, [action]).events
            return not any(event.kind in ("cut", "delayed") for event in events)

        return status.advice(Rules(self.tables, state), fighter, is_legal)


def _left(names: Iterable[str], sheet: Sheet) -> list[str]:
    return list((Counter(names) - Counter(sheet.spent)).elements())
