"""What a narrator describes, the parser reads back as the same actions, in every system."""

from dataclasses import replace
from functools import cache

import pytest

from greffier.rulebook import Rulebook
from resolver import Action, rounds, system_names
from resolver.enlisting import set_up
from resolver.narration import Narrator
from resolver.orders import SHARED_ACTIONS

each_system = pytest.mark.parametrize("name", system_names())
TARGETS = {"enemy": "gobelin-2", "anyone": "gobelin-2", "ally": "elsa", None: None}


@cache
def table(name):
    rulebook = Rulebook(name)
    creature = next(iter(rulebook.system.bestiary))
    sides = {"Gunther": "A", "Elsa": "A", "Gobelin 1": "B", "Gobelin 2": "B"}
    tables = [{"bestiary": creature, "name": who, "side": side} for who, side in sides.items()]
    return rulebook, rounds.open_fight(rulebook.system, set_up(rulebook.system, tables), "").state


def misread(name, plans):
    rulebook, state = table(name)
    narrator = Narrator(rulebook.system, state)
    lines = {narrator.describe(plan): plan for plan in plans}
    assert len(lines) == len(plans) > 0
    read = {line: rulebook.read_order(line, state, state.fighters["gunther"]) for line in lines}
    return {line: order.actions for line, order in read.items() if order.actions != lines[line]}


def plain(name):
    specs = {**table(name)[0].system.actions, **SHARED_ACTIONS}
    return [(Action(kind, TARGETS[spec.target]), spec) for kind, spec in specs.items()]


def settings(name, spec):
    """Each value of each argument that the system's own data names."""
    rulebook, state = table(name)
    words = rulebook.system.words(state.fighters["gunther"])
    for arg in spec.args:
        phrased = rulebook.wording.tables["argument"].get(arg)
        if arg == "direction":
            yield from ({arg: each, "of": "gobelin-1"} for each in phrased)
        elif arg in words or isinstance(phrased, dict):
            values = words[arg].values() if arg in words else phrased
            yield from ({arg: each} for each in dict.fromkeys(values))
        elif arg == "square":
            yield {arg: "C4"}


@each_system
def test_each_action_is_read_back(name):
    assert misread(name, [(action,) for action, _ in plain(name)]) == {}


@each_system
def test_each_argument_is_read_back(name):
    plans = [(replace(a, args=args),) for a, spec in plain(name) for args in settings(name, spec)]
    assert misread(name, plans) == {}


@each_system
def test_a_sequence_a_fallback_and_an_open_target_are_read_back(name):
    blow, wait = Action("attack", "gobelin-2"), Action("wait")
    plans = [(action, blow) for action, _ in plain(name) if action not in (blow, wait)]
    plans += [
        (replace(blow, fallback=(other,)),) for other in (Action("attack", "gobelin-1"), wait)
    ]
    plans += [(Action("attack", args={"pick": how}),) for how in ("nearest", "weakest")]
    assert misread(name, plans) == {}


def test_a_trigger_follows_the_target_and_names_whom_to_watch():
    args = {"when": "Gobelin 1 attaque", "watch": "gobelin-1"}
    plan = (Action("shoot", "gobelin-2", args),)
    rulebook, state = table("arpenteurs")
    line = Narrator(rulebook.system, state).describe(plan)
    assert line.endswith("Gobelin 2 dès que Gobelin 1 attaque")
    assert misread("arpenteurs", [plan]) == {}
