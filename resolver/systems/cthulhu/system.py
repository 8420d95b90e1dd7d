"""What Call of Cthulhu declares to the resolver. The rules themselves are in the other modules."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from resolver import Action, ActionSpec, Check, Effect, Note, System, Term, choose
from resolver.systems.cthulhu import (
    aftermath,
    gear,
    health,
    initiative,
    playing,
    rolls,
    status,
    tactics,
)
from resolver.systems.cthulhu.actions import movement
from resolver.systems.cthulhu.body import Body, Fighter, Scene, State
from resolver.systems.cthulhu.damage import Hit, inflict
from resolver.systems.cthulhu.rules import Round, Rules, is_able
from resolver.systems.cthulhu.sheet import Options, Sheet
from resolver.systems.cthulhu.tables import ARMS, CHARACTERISTICS, EFFECTS, LEGS, SKILLS, Tables


class Cthulhu(System[Sheet, Body, Options]):
    name = "cthulhu"
    sheet_model, body_type, options_model = Sheet, Body, Options
    tables_model = Tables
    tables: Tables
    actions: ClassVar[Mapping[str, ActionSpec]] = {
        "attack": ActionSpec("enemy", ("weapon",)),
        "shoot": ActionSpec("enemy", ("weapon", "shots")),
        "dodge": ActionSpec(),
        "parry": ActionSpec("enemy"),
        "grapple": ActionSpec("enemy"),
        "escape": ActionSpec(),
        "first_aid": ActionSpec("ally"),
        "medicine": ActionSpec("ally"),
        "draw": ActionSpec(None, ("weapon",)),
        "reload": ActionSpec(None, ("weapon",)),
        "free_weapon": ActionSpec(),
        "move": ActionSpec(None, ("square", "direction", "of")),
        "stand": ActionSpec(),
    }
    purposes: ClassVar[Mapping[str, str]] = {
        "initiative": "initiative",
        "tie": "departage",
        "hit": "toucher",
        "damage": "degats",
        "bonus": "bonus",
        "location": "localisation",
        "dodge": "esquive",
        "parry": "parade",
        "shock": "choc",
        "knock_out": "ko",
        "bleed": "hemorragie",
        "first_aid": "premiers-soins",
        "medicine": "medecine",
        "healing": "soins",
        "pull": "retrait",
        "grapple": "lutte",
        "escape": "evasion",
    }
    tests = (*SKILLS, *CHARACTERISTICS)
    effects = EFFECTS
    choices: ClassVar[Mapping[str, Sequence[str]]] = {"defence": ("parry", "none")}
    tactics = ("nearest", "weakest", "medic")
    uses_map = True

    # Sheets

    def vet(self, sheet: Sheet) -> Sheet:
        return gear.vet(self.tables, sheet)

    def sheet_choices(self) -> Mapping[str, Sequence[str]]:
        weapons = list(self.tables.weapons)
        return {
            "weapons.name": weapons,
            "broken": weapons,
            "severed": ARMS + LEGS,
        }

    def max_wounds(self, sheet: Sheet) -> int:
        return sheet.profile.hit_points

    def new_body(self, sheet: Sheet, options: Options) -> Body:
        return aftermath.new_body(self.tables, sheet, options)

    def sheet_after(self, fighter: Fighter) -> Sheet:
        return aftermath.sheet_after(fighter, lambda limb: self.wording.word("severed", limb))

    def rested(self, sheet: Sheet, days: int) -> Sheet:
        return aftermath.rested(self.tables, sheet, days)

    def healed(self, sheet: Sheet, wounds: int) -> Sheet:
        return aftermath.healed(sheet, wounds)

    def repaired(self, sheet: Sheet) -> Sheet:
        return sheet.model_copy(update={"broken": ()})

    # Declarations

    def words(self, fighter: Fighter) -> Mapping[str, Mapping[str, str]]:
        return {"weapon": gear.words(self.tables, fighter.sheet)}

    def can_act(self, state: State, fighter: Fighter) -> bool:
        return is_able(fighter)

    def problems(self, state: State, fighter: Fighter, actions: Sequence[Action]) -> list[Note]:
        scene = Scene.rehearsal(self, state)
        playing.rehearse(Round(self.tables, scene), scene.state.fighters[fighter.id], actions)
        return scene.cuts()

    def default_actions(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return (tactics.absent(Rules(self.tables, state), fighter),)

    def tactic(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return (tactics.npc(Rules(self.tables, state), fighter),)

    # The round

    def join(self, scene: Scene, newcomers: Sequence[Fighter]) -> None:
        round = Round(self.tables, scene)
        for fighter in newcomers:
            aftermath.carry_in(round, fighter)
        initiative.join(round, newcomers)

    def start_round(self, scene: Scene) -> None:
        initiative.start_round(Round(self.tables, scene))

    def play(self, scene: Scene, actors: Sequence[Fighter]) -> None:
        playing.play(Round(self.tables, scene), actors)

    def end_round(self, scene: Scene) -> None:
        round = Round(self.tables, scene)
        health.end_round(round)
        movement.loosen(round)
        initiative.end_round(round)

    def aftermath(self, scene: Scene) -> None:
        aftermath.conclude(Round(self.tables, scene))

    def is_fighting(self, fighter: Fighter) -> bool:
        return not fighter.has("unconscious")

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
        round = Round(self.tables, scene)
        terms = [*rolls.chance(round, fighter, test), *modifiers]
        return rolls.roll(round, fighter, test, terms, purpose, slot)

    def harm(
        self, scene: Scene, source: Fighter, victim: Fighter, damage: list[Term], slot: str
    ) -> None:
        hit = Hit(source, victim, damage, slot, blunt=not scene.options.lethal)
        inflict(Round(self.tables, scene), hit)

    def afflict(self, scene: Scene, fighter: Fighter, effect: Effect) -> None:
        if effect.part and effect.name == "modifier":
            effect.part = choose("test", effect.part, self.tests, "part")
        if effect.name == "unconscious":
            health.faint(Round(self.tables, scene), fighter, "gm", effect.turns)
        else:
            fighter.effects.append(effect)

    def relieve(self, scene: Scene, fighter: Fighter, effect: str) -> None:
        fighter.lift(effect)
        if effect == "unconscious":
            fighter.body.dying_since = 0

    def set_wounds(self, scene: Scene, fighter: Fighter, wounds: int) -> None:
        health.overrule(Round(self.tables, scene), fighter, wounds)

    def settle(self, scene: Scene) -> None:
        movement.settle(Round(self.tables, scene))

    # The reply

    def conditions(self, state: State, fighter: Fighter) -> list[Note]:
        return status.conditions(Rules(self.tables, state), fighter)

    def advice(self, state: State, fighter: Fighter) -> list[Note]:
        return status.advice(Rules(self.tables, state), fighter)
