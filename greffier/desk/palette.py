"""The buttons that spell an order, for the GM's corrections and for players' tags."""

from collections.abc import Iterator
from dataclasses import dataclass

from greffier.desk.words import plain
from resolver import Action
from resolver.narration import Narrator
from resolver.orders import SHARED_ACTIONS
from resolver.state import AnyFighter


@dataclass(frozen=True)
class Palette:
    """`actions` pairs a word with the rows that it opens: `target`, or an argument's name."""

    actions: list[tuple[str, list[str]]]
    rows: list[tuple[str, str, list[str]]]
    targets: list[str]
    otherwise: str


def palette(narrator: Narrator, fighter: AnyFighter) -> Palette:
    system, state = narrator.system, narrator.state
    specs = {**system.actions, **SHARED_ACTIONS}
    actions = [
        (
            narrator.describe([Action(kind)]),
            [*spec.args, *(["target"] if spec.target or "of" in spec.args else [])],
        )
        for kind, spec in specs.items()
    ]
    arguments = dict.fromkeys(argument for spec in specs.values() for argument in spec.args)
    rows = [
        (argument, system.wording.word("argument", argument), spellings)
        for argument in arguments
        if argument != "pick" and (spellings := list(_spellings(narrator, fighter, argument)))
    ]
    others = [each for each in state.present() if each is not fighter]
    others.sort(key=lambda each: each.side == fighter.side)
    targets = [*(each.name for each in others), *_spellings(narrator, fighter, "pick")]
    return Palette(actions, rows, targets, system.wording.template("action.otherwise"))


def _spellings(narrator: Narrator, fighter: AnyFighter, argument: str) -> Iterator[str]:
    fixed = narrator.wording.tables["argument"].get(argument)
    own = narrator.system.words(fighter).get(argument, {}).values()
    bare = narrator.describe([Action("wait")])
    for value in dict.fromkeys(own or (fixed if isinstance(fixed, dict) else ())):
        spelt = narrator.describe([Action("wait", args={argument: value})])
        if words := plain(spelt.removeprefix(bare)).strip():
            yield words
