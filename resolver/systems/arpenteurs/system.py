"""What Les Arpenteurs de Mondes declares to the resolver. The rules are in the other modules."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from resolver import Action, ActionSpec, Check, Effect, Note, System, Term, choose
from resolver.systems.arpenteurs import (
    gear,
    movement,
    plans,
    playing,
    rolls,
    tactics,
    triggers,
    wounds,
)
from resolver.systems.arpenteurs.body import Body, Fighter, Scene, State
from resolver.systems.arpenteurs.instants import Round
from resolver.systems.arpenteurs.sheet import Options, Sheet
from resolver.systems.arpenteurs.tables import Tables

_TIMING = ("delayed", "when")
_BLOW = ActionSpec("enemy", ("weapon", *_TIMING))
_BLOWS = ActionSpec("enemy", ("times", "weapon", *_TIMING))
_STAND_INS = ("test_rule", "test_dice", "threshold", "ladder")


class Arpenteurs(System[Sheet, Body, Options]):
    name = "arpenteurs"
    sheet_model, body_type, options_model = Sheet, Body, Options
    tables_model = Tables
    tables: Tables
    actions: ClassVar[Mapping[str, ActionSpec]] = {
        "attack": _BLOW,
        "flurry": _BLOWS,
        "psychic": _BLOW,
        "shoot": _BLOW,
        "volley": _BLOWS,
        "move": ActionSpec(None, ("cover", "direction", "of", *_TIMING)),
        "dodge": ActionSpec(None, ("cover", "of")),
        "ready": ActionSpec(),
        "cancel": ActionSpec(),
    }
    purposes: ClassVar[Mapping[str, str]] = {"hit": "attaque", "dodge": "esquive", "size": "taille"}
    tests = rolls.TESTS
    effects = (
        *rolls.OUTCOMES,
        "triggered",
        "evasion",
        "cover",
        "apart",
        "unaware",
        "unseen",
        "hindered",
    )
    tactics = tactics.TACTICS
    # A round holds any number of actions: this only bounds what one free action may count for.
    budget = 3

    # Sheets

    def vet(self, sheet: Sheet) -> Sheet:
        return gear.vet(self.tables, sheet)

    def sheet_choices(self) -> Mapping[str, Sequence[str]]:
        return {"weapons.name": list(self.tables.weapons)}

    def max_wounds(self, sheet: Sheet) -> int:
        return sheet.health

    def new_body(self, sheet: Sheet, options: Options) -> Body:
        return Body(unhealed=list(sheet.unhealed))

    def sheet_after(self, fighter: Fighter) -> Sheet:
        unhealed = tuple(fighter.body.unhealed)
        return super().sheet_after(fighter).model_copy(update={"unhealed": unhealed})

    def healed(self, sheet: Sheet, wounds: int) -> Sheet:
        after = super().healed(sheet, wounds)
        return after.model_copy(update={"unhealed": ()}) if after.wounds == after.health else after

    # Declarations

    def words(self, fighter: Fighter) -> Mapping[str, Mapping[str, str]]:
        return {"weapon": {each.name: each.name for each in fighter.sheet.weapons}}

    def can_act(self, state: State, fighter: Fighter) -> bool:
        return fighter.body.fired != state.round

    def problems(self, state: State, fighter: Fighter, actions: Sequence[Action]) -> list[Note]:
        return plans.lay_out(self.tables, state, fighter, actions).cuts

    def default_actions(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        if fighter.body.held:
            return (Action("wait"),)
        return tactics.choose(self.tables, state, fighter, "nearest")

    def tactic(self, state: State, fighter: Fighter) -> tuple[Action, ...]:
        return tactics.choose(self.tables, state, fighter, fighter.tactic)

    # The round

    def join(self, scene: Scene, newcomers: Sequence[Fighter]) -> None:
        state, options = scene.state, scene.options
        state.order.sort(key=lambda key: -state.fighters[key].sheet.profile.REFLEXES)
        for fighter in newcomers if options.start_apart else ():
            movement.keep_apart(scene, fighter)
        if len(newcomers) == len(state.fighters):
            self._announce(scene)

    def _announce(self, scene: Scene) -> None:
        """The opening reply says whose the dice and the wounds are: never the game's."""
        options, ours = scene.options, Options()
        is_ours = all(getattr(options, key) == getattr(ours, key) for key in _STAND_INS)
        scene.tell(
            "stand_in",
            whose="ours" if is_ours and not self.house.get("tables") else "house",
            rule=options.test_rule,
            roll=options.test_dice,
            threshold=options.threshold,
            levels=[rung.name for rung in rolls.ladder(self.tables, options)],
        )

    def play(self, scene: Scene, actors: Sequence[Fighter]) -> None:
        playing.play(Round(self.tables, scene), actors)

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
        # Resisting someone else's free action is not one of the fighter's own actions.
        count = 1 if purpose == "opposition" else fighter.body.count
        terms = [Term(-scene.options.base_df, "DF")]
        terms += rolls.action_df(self.tables, scene, fighter, count)
        return rolls.check(scene, fighter, test, [*terms, *modifiers], purpose, slot)

    def harm(
        self, scene: Scene, source: Fighter, victim: Fighter, damage: list[Term], slot: str
    ) -> None:
        wounds.harm(self.tables, scene, source, victim, damage, slot)

    def afflict(self, scene: Scene, fighter: Fighter, effect: Effect) -> None:
        if effect.name in rolls.OUTCOMES and effect.part:
            effect.part = choose("test", effect.part, self.tests, "part")
        if effect.name in (*rolls.OUTCOMES, "evasion"):
            effect.turns = effect.turns or 1
        if effect.name == "apart":
            scene.disengage(fighter)
        fighter.effects.append(effect)

    def set_wounds(self, scene: Scene, fighter: Fighter, wounds: int) -> None:
        super().set_wounds(scene, fighter, wounds)
        if fighter.wounds == fighter.sheet.health:
            fighter.body.unhealed = []
        elif not fighter.wounds and not fighter.out:
            scene.put_out(fighter, "knocked_out")

    # The reply

    def conditions(self, state: State, fighter: Fighter) -> list[Note]:
        ladder = rolls.ladder(self.tables, state.options)
        worst = [rung.name for rung in ladder if rung.name in fighter.body.unhealed][-1:]
        penalty = rolls.wound_penalty(self.tables, state.options, fighter)
        notes = [Note("hampered", {"level": level, "value": penalty}) for level in worst if penalty]
        # A hidden fighter's health is already told in words, which a level would only echo.
        if not (penalty or fighter.hidden):
            notes = [Note("wounded", {"level": level}) for level in worst]
        if state.ended:
            return notes
        for effect in fighter.effects:
            facts = {"turns": effect.turns or 0, "value": effect.value or 1}
            notes.append(Note(effect.name, {**facts, "part": effect.part or "all"}))
        if held := fighter.body.held:
            notes.append(Note("held", triggers.worded(fighter, held)))
        if fighter.engaged and fighter.has("apart"):
            notes = [note for note in notes if note.key != "apart"]
            notes.append(Note("engaged", {"names": list(fighter.engaged)}))
        return notes

    def advice(self, state: State, fighter: Fighter) -> list[Note]:
        notes = [Note("held")] if fighter.body.held else []
        if not any(movement.in_reach(fighter, each) for each in state.enemies(fighter)):
            notes.append(Note("apart"))
        return notes
