"""Whole fight files, and declarations that make no sense."""

import random
import tomllib
from pathlib import Path

import pytest

from greffier.fightfile import FightFile, load_fight_file
from greffier.offline import play
from greffier.reply.dialect import Dialect
from resolver import Action, ResolverError, load_system
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.rounds import open_fight, resolve
from tests.resolver.systems.tempetes.deck import BOOK, SYSTEM, Deck

ROOT = Path(__file__).parents[4]
EXAMPLE = ROOT / "config/fights/tempetes.toml"


def test_the_golden_fight_follows_its_hand_calculation():
    played = list(play(BOOK, load_fight_file(ROOT / "fixtures/fights/tempetes.toml"), Dialect()))
    reports = [each.report() for each in played]
    assert all(die.entered for each in played for die in each.outcome.dice)
    assert [[f["wounds"] for f in r["fighters"].values()] for r in reports] == [[22, 25], [24, 0]]
    assert [report["ended"] for report in reports] == [False, True]


def test_the_demo_is_understood_and_ends_in_its_last_round():
    file = FightFile(**tomllib.loads(SYSTEM.text("demo.toml")))
    played = list(play(BOOK, file, Dialect()))
    kinds = {event.kind for each in played for event in each.outcome.events}
    assert (len(played), played[-1].outcome.state.ended) == (len(file.rounds), True)
    assert {"beset", "summoned", "coat", "drink.hasty"} <= kinds
    assert kinds.isdisjoint({"absent", "cut"})


def test_the_commented_example_states_the_default_options():
    assert load_fight_file(EXAMPLE).state(SYSTEM).options == SYSTEM.options_model()


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ({"PV": None}, "missing"),
        ({"PS": 4}, "invalid"),
        ({"weapons": ["sabbre"]}, "unknown_weapon"),
        ({"weapons": [{"name": "sabre", "element": "ice"}]}, "missing"),
        ({"spells": ["tornade"]}, "unknown_spell"),
        ({"spells": [{"name": "appel", "summon": "licorne"}]}, "unknown_creature"),
        ({"cast_before": ["branchies"]}, "unknown_spell"),
        ({"skills": {"nager": 96}}, "less_than_equal"),
        ({"belt": {"rhum": 1}}, "unknown_item"),
    ],
)
def test_a_faulty_sheet_is_refused_by_name(sheet, code):
    with pytest.raises(ResolverError) as raised:
        Deck(sheet)
    assert raised.value.code == code


def test_a_mistake_in_a_house_table_is_named():
    with pytest.raises(ResolverError, match=r"tables\.durations\.attack"):
        load_system("tempetes", {"tables": {"durations": {"attack": 0}}})


ARGUMENTS = {
    "haste": ["yes"],
    "weapon": ["sabre", "pistolet", "bâton", "poings", "bouclier", "fusil"],
    "spell": ["grande ourse", "Grain blanc", "?"],
    "item": ["poison", "potion de feu", "potion de soin"],
    "skill": ["porter", "?"],
}


def _anything(rng, state, depth=0):
    args = {key: rng.choice(values) for key, values in ARGUMENTS.items() if rng.random() < 0.25}
    fallback = (_anything(rng, state, 1),) if not depth and rng.random() < 0.3 else ()
    target = rng.choice([None, None, "nobody", *state.fighters])
    return Action(rng.choice([*SYSTEM.actions, "wait", "jig"]), target, args, fallback)


@pytest.mark.parametrize("seed", range(20))
def test_any_declaration_is_played_and_told(seed):
    rng = random.Random(seed)
    state = open_fight(SYSTEM, load_fight_file(EXAMPLE).state(SYSTEM), str(seed)).state
    while not state.ended and state.round < 6:
        orders = {
            name: Order(tuple(_anything(rng, state) for _ in range(rng.randint(1, 5))))
            for name in state.fighters
        }
        for name, order in orders.items():
            for note in SYSTEM.problems(state, state.fighters[name], order.actions):
                assert Narrator(SYSTEM, state).note("problem", state.fighters[name], note)
        outcome = resolve(SYSTEM, state, orders, f"{seed}/{state.round}")
        state, narrator = outcome.state, Narrator(SYSTEM, outcome.state)
        shown = "".join(line for each in narrator.passages(outcome.events) for line in each.figures)
        assert shown.count("[b]") == len(outcome.dice)
        for each in state.present():
            assert "{" not in "".join([*narrator.conditions(each), *narrator.advice(each)])
