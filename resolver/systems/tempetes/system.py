"""What Tempêtes et Jambes de bois declares to the resolver. The rules are in the other modules."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from resolver import Action, ActionSpec, Check, Effect, Note, System, Term
from resolver.systems.tempetes import (
    crowding,
    gear,
    initiative,
    playing,
    rolls,
    rules,
    status,
    tactics,
    wounds,
)
from resolver.systems.tempetes.body import Body, Fighter, Scene, State
from resolver.systems.tempetes.rules import Round, Rules
from resolver.systems.tempetes.sheet import TEMPS_PER_ROUND, Options, Sheet
from resolver.systems.tempetes.tables import EFFECTS, SKILLS, TESTS, Tables

_BLOW = ActionSpec("enemy", ("weapon", "secret_move", "haste"))
_MAY_BE_HASTY = ActionSpec(None, ("haste",))


class Tempetes(System[Sheet, Body, Options]):
    name = "tempetes"
    sheet_model, body_type, options_model = Sheet, Body, Options
    tables_model = Tables
    tables: Tables
    actions: ClassVar[Mapping[str, ActionSpec]] = {
        "attack": _BLOW,
        "parry": _MAY_BE_HASTY,
        "shoot": _BLOW,
        "throw": _BLOW,
        "charge": _BLOW,
        "cast": ActionSpec("anyone", ("spell",)),
        "drink": ActionSpec(None, ("item", "haste")),
        "coat": ActionSpec(None, ("item", "weapon")),
        "draw": ActionSpec(None, ("weapon",)),
        "stow": ActionSpec(),
        "reload": ActionSpec(None, ("weapon",)),
        "fetch": ActionSpec(None, ("item", "weapon")),
        "surgery": ActionSpec("ally"),
        "rescue": ActionSpec("ally"),
        "mount": _MAY_BE_HASTY,
        "move": _MAY_BE_HASTY,
        "jump": _MAY_BE_HASTY,
        "climb": _MAY_BE_HASTY,
        "swim": _MAY_BE_HASTY,
        "dive": ActionSpec(),
        "emerge": ActionSpec(),
        "transform": ActionSpec(),
        "revert": ActionSpec(),
        "skill": ActionSpec(None, ("skill", "haste")),
    }
    purposes: ClassVar[Mapping[str, str]] = {
        "initiative": "initiative",
        "tie": "departage",
        "attack": "attaque",
        "damage": "degats",
        "element": "element",
        "rune": "rune",
        "secret_move": "botte",
        "kill": "tuer-net",
        "parry": "parade",
        "dodge": "esquive",
        "shield": "bouclier",
        "save": "protection",
        "swim": "nage",
        "first_aid": "soigner",
        "healing": "soins",
        "skill": "competence",
        "first_target": "premier",
        "share": "repartition",
    }
    tests = TESTS
    effects = EFFECTS
    budget = TEMPS_PER_ROUND

    # Sheets

    def vet(self, sheet: Sheet) -> Sheet:
        return gear.vet(self.tables, self.bestiary, sheet)

    def sheet_choices(self) -> Mapping[str, Sequence[str]]:
        items, spells = list(self.tables.items), list(self.tables.spells)
        return {
            "skills": SKILLS,
            "belt": items,
            "bag": items,
            "starts": EFFECTS,
            "cast_before": spells,
        }

    def max_wounds(self, sheet: Sheet) -> int:
        return gear.full_wounds(self.tables, sheet)

    def new_body(self, sheet: Sheet, options: Options) -> Body:
        return gear.new_body(self.tables, sheet)

    def sheet_after(self, fighter: Fighter) -> Sheet:
        body = fighter.body
        shield = fighter.sheet.shield.model_copy(update={"wear": body.shield_wear})
        lasting = {"belt": dict(body.belt), "bag": dict(body.bag), "shield": shield}
        spent = dict.fromkeys(Sheet.for_one_fight, ())
        return super().sheet_after(fighter).model_copy(update={**lasting, **spent})

    def rested(self, sheet: Sheet, days: int) -> Sheet:
        """The rules give no rate of recovery. A hull does not mend by itself."""
        if sheet.PV is None:
            return sheet
        return self.healed(sheet, days * -(-sheet.PV * self.tables.rest.daily // 100))

    def repaired(self, sheet: Sheet) -> Sheet:
        whole = sheet if sheet.PV else self.healed(sheet, self.max_wounds(sheet))
        return whole.model_copy(update={"shield": sheet.shield.model_copy(update={"wear": 0})})

    # Declarations

    def words(self, fighter: Fighter) -> Mapping[str, Mapping[str, str]]:
        return gear.words(fighter.sheet)

    def opponents(self, state: State, fighter: Fighter) -> Sequence[str]:
        foe = fighter.body.foe
        return [foe] if foe and foe in fighter.engaged else fighter.engaged

    def can_act(self, state: State, fighter: Fighter) -> bool:
        """Not if they are sure to be senseless for the whole reply."""
        return not rules.is_structure(fighter) and not any(
            each.name in rules.INERT and (each.turns is None or each.turns >= state.options.temps)
            for each in fighter.effects
        )

    def problems(self, state: State, fighter: Fighter, actions: Sequence[Action]) -> list[Note]:
        if fighter.out or not self.can_act(state, fighter):
            return []
        scene = Scene.rehearsal(self, state)
        rehearsal = Round(self.tables, scene, rehearsal=True)
        playing.rehearse(rehearsal, scene.state.fighters[fighter.id], actions)
        return scene.cuts()

    def default_actions(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return tactics.absent(Rules(self.tables, state), fighter)

    def tactic(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return tactics.npc(Rules(self.tables, state), fighter)

    # The round

    def join(self, scene: Scene, newcomers: Sequence[Fighter]) -> None:
        playing.join(Round(self.tables, scene), newcomers)

    def play(self, scene: Scene, actors: Sequence[Fighter]) -> None:
        playing.play(Round(self.tables, scene), actors)

    def aftermath(self, scene: Scene) -> None:
        for fighter in scene.state.present():
            if fighter.has("drowning"):
                scene.tell("drowning.at_the_end", fighter)

    def is_fighting(self, fighter: Fighter) -> bool:
        return rules.is_fighting(fighter)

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
        wounds.harm(Round(self.tables, scene), source, victim, damage)

    def afflict(self, scene: Scene, fighter: Fighter, effect: Effect) -> None:
        rules.afflict(fighter, effect)

    def set_wounds(self, scene: Scene, fighter: Fighter, wounds: int) -> None:
        super().set_wounds(scene, fighter, wounds)
        if not fighter.wounds and not fighter.out:
            scene.put_out(fighter, "beaten")

    def settle(self, scene: Scene) -> None:
        standing = Rules(self.tables, scene.state)
        crowding.forget_lost_places(standing)
        initiative.regroup(standing)

    # The reply

    def conditions(self, state: State, fighter: Fighter) -> list[Note]:
        return status.conditions(Rules(self.tables, state), fighter)

    def advice(self, state: State, fighter: Fighter) -> list[Note]:
        return status.advice(Rules(self.tables, state), fighter)
