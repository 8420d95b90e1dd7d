"""What Hammerstadt declares to the resolver. The rules themselves are in the other modules."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from resolver import Action, ActionSpec, Check, Effect, Note, System, Term, choose
from resolver.systems.hammerstadt import (
    aftermath,
    effects,
    gear,
    initiative,
    playing,
    rolls,
    status,
    tactics,
)
from resolver.systems.hammerstadt.actions import movement
from resolver.systems.hammerstadt.body import Body, Fighter, Scene, State
from resolver.systems.hammerstadt.damage import harm
from resolver.systems.hammerstadt.rules import FULL_TURN, Round, Rules, arms
from resolver.systems.hammerstadt.sheet import ArmourDamage, Options, Sheet
from resolver.systems.hammerstadt.tables import EFFECTS, TESTS, Tables

_BLOW = ActionSpec("enemy", ("weapon",))
_WALK = ActionSpec(None, ("square", "direction", "of"))


class Hammerstadt(System[Sheet, Body, Options]):
    name = "hammerstadt"
    sheet_model, body_type, options_model = Sheet, Body, Options
    tables_model = Tables
    tables: Tables
    actions: ClassVar[Mapping[str, ActionSpec]] = {
        "attack": _BLOW,
        "shoot": _BLOW,
        "swift_attack": _BLOW,
        "charge": _BLOW,
        "aim": ActionSpec(),
        "parry": ActionSpec(),
        "defensive_stance": ActionSpec(),
        "move": _WALK,
        "disengage": _WALK,
        "draw": ActionSpec(None, ("weapon",)),
        "reload": ActionSpec(),
        "stand": ActionSpec(),
        "mount": ActionSpec(None, ("mount",)),
        "cast": ActionSpec("anyone", ("spell", "channel", "dice")),
        "skill": ActionSpec(None, ("skill", "of")),
    }
    purposes: ClassVar[Mapping[str, str]] = {
        "initiative": "initiative",
        "tie": "departage",
        "hit": "toucher",
        "damage": "degats",
        "critical": "critique",
        "parry": "parade",
        "dodge": "esquive",
        "bleed": "hemorragie",
        "duration": "duree",
        "fury": "fureur",
        "channel": "focalisation",
        "casting": "incantation",
        "skill": "competence",
        "healing": "soins",
        "toughness": "endurance",
        "sanity": "folie",
    }
    tests = TESTS
    effects = EFFECTS
    choices: ClassVar[Mapping[str, Sequence[str]]] = {
        "defence": ("parry", "dodge", "none"),
        "fate": ("yes", "no"),
    }
    tactics = ("nearest", "weakest", "distance")
    budget = FULL_TURN
    uses_map = True

    # Sheets

    def vet(self, sheet: Sheet) -> Sheet:
        return gear.vet(self.tables, sheet)

    def sheet_choices(self) -> Mapping[str, Sequence[str]]:
        tables = self.tables
        return {
            "weapons": list(tables.weapons),
            "off_hand": [name for name, each in tables.weapons.items() if not each.two_handed],
            "suit": list(tables.suits),
            "skills": list(tables.skills),
            "spells": list(tables.spells),
            "untreated": [name for name, each in tables.injuries.items() if not each.risk],
        }

    def max_wounds(self, sheet: Sheet) -> int:
        return sheet.profile.B

    def new_body(self, sheet: Sheet, options: Options) -> Body:
        return gear.new_body(self.tables, sheet)

    def sheet_after(self, fighter: Fighter) -> Sheet:
        return aftermath.sheet_after(self.tables, fighter)

    def rested(self, sheet: Sheet, days: int) -> Sheet:
        return aftermath.rested(self.tables, sheet, days)

    def healed(self, sheet: Sheet, wounds: int) -> Sheet:
        return super().healed(sheet, wounds).model_copy(update={"untreated": ()})

    def repaired(self, sheet: Sheet) -> Sheet:
        return sheet.model_copy(update={"armour_damage": ArmourDamage()})

    # Declarations

    def words(self, fighter: Fighter) -> Mapping[str, Mapping[str, str]]:
        return gear.words(self.tables, fighter.sheet)

    def can_act(self, state: State, fighter: Fighter) -> bool:
        return Rules(self.tables, state).halves(fighter) > 0

    def problems(self, state: State, fighter: Fighter, actions: Sequence[Action]) -> list[Note]:
        if fighter.out or not self.can_act(state, fighter):
            return []
        scene = Scene.rehearsal(self, state)
        rehearsal = Round(self.tables, scene, rehearsal=True)
        playing.act(rehearsal, scene.state.fighters[fighter.id], actions, declared=True)
        cuts = [each.facts for each in scene.events if each.kind.startswith("cut")]
        remedies = self.wording.tables["problem"]
        return [Note(str(cut["why"]) if cut["why"] in remedies else "cut", cut) for cut in cuts]

    def default_actions(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return tactics.absent(Rules(self.tables, state), fighter)

    def tactic(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return tactics.npc(Rules(self.tables, state), fighter)

    # The round

    def join(self, scene: Scene, newcomers: Sequence[Fighter]) -> None:
        round = Round(self.tables, scene)
        initiative.roll(round, newcomers)
        for fighter in newcomers:
            aftermath.carry_in(round, fighter)
        movement.settle(round)

    def play(self, scene: Scene, actors: Sequence[Fighter]) -> None:
        playing.play(Round(self.tables, scene), actors)

    def end_round(self, scene: Scene) -> None:
        aftermath.call_off(Round(self.tables, scene))

    def aftermath(self, scene: Scene) -> None:
        aftermath.conclude(Round(self.tables, scene))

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
        return rolls.check(Round(self.tables, scene), fighter, test, purpose, slot, modifiers)

    def harm(
        self, scene: Scene, source: Fighter, victim: Fighter, damage: list[Term], slot: str
    ) -> None:
        harm(Round(self.tables, scene), source, victim, damage, slot, "CC")

    def afflict(self, scene: Scene, fighter: Fighter, effect: Effect) -> None:
        round = Round(self.tables, scene)
        if effect.part and effect.name == "modifier":
            effect.part = choose("test", effect.part, TESTS, "part")
        elif effect.part and round.effects[effect.name].disables_arm:
            effect.part = choose("choice", effect.part, arms(fighter.sheet), "part")
        effects.afflict(round, fighter, effect)

    def settle(self, scene: Scene) -> None:
        movement.settle(Round(self.tables, scene))

    # The reply

    def conditions(self, state: State, fighter: Fighter) -> list[Note]:
        return status.conditions(Rules(self.tables, state), fighter)

    def advice(self, state: State, fighter: Fighter) -> list[Note]:
        return status.advice(Rules(self.tables, state), fighter)
