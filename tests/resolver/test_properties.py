"""What every rule system promises, tried on random fights built from what it declares."""

import random
import re
from functools import cache
from itertools import takewhile
from typing import Literal, get_args, get_origin

import pytest

from resolver import Action, load_system, rounds, rulings, system_names
from resolver.enlisting import set_up
from resolver.narration import Narrator
from resolver.orders import SHARED_ACTIONS, Consequence, FreeTerms, Order

pytestmark = pytest.mark.parametrize("name", system_names())
system_of = cache(load_system)
SILLY = ["", "zut", "-3", "2", "ZZ99", "C4", "yes", "away", "towards", "weakest"]


def options_for(system, chance):
    options = {}
    for key, field in system.options_model.model_fields.items():
        if field.annotation is bool and chance.random() < 0.25:
            options[key] = not field.default
        elif get_origin(field.annotation) is Literal and chance.random() < 0.25:
            options[key] = chance.choice(get_args(field.annotation))
    return options


def opened(system, chance, players):
    on_map, tables = system.uses_map and chance.random() < 0.6, []
    for number in range(chance.randint(2, 6)):
        table = {"bestiary": chance.choice(list(system.bestiary)), "name": f"Ombre {number}"}
        table |= {"side": "ABABCA"[number], "surprised": chance.random() < 0.1}
        table |= {"at": f"{chance.choice('ABCDH')}{number + 1}"} if on_map else {}
        tables.append(table | ({"player": "joueur"} if players and number % 3 == 0 else {}))
    return rounds.open_fight(system, set_up(system, tables, options_for(system, chance)), "début")


def any_action(system, state, fighter, chance):
    names = list(state.fighters)
    kind = chance.choice([*system.actions, *system.actions, "wait", "flee", "free", "inconnue"])
    if kind == "free":
        harm = Consequence(damage="1d10", effect=chance.choice([*system.effects, None]))
        test = chance.choice(system.tests)
        aimed = (chance.choice(names),)
        terms = FreeTerms(words="hop", test=test, opposition=test, targets=aimed, success=harm)
        return Action(kind, terms=terms)
    words, spec = system.words(fighter), system.actions.get(kind)
    args = {
        arg: chance.choice([*SILLY, *names, *words.get(arg, {}).values()])
        for arg in (spec.args if spec else ())
        if chance.random() < 0.4
    }
    fallback = (any_action(system, state, fighter, chance),) if chance.random() < 0.15 else ()
    return Action(kind, chance.choice([*names, None, "personne"]), args, fallback)


@cache
def history(name):
    """Each round of many unruly fights, as its inputs and its outcome."""
    system, played = system_of(name), []
    for seed in range(25):
        chance = random.Random(seed)
        state = opened(system, chance, players=True).state
        while not state.ended and state.round < 8:
            orders, ruled = {}, []
            for fighter in state.present():
                if chance.random() < 0.6:
                    count = range(chance.randint(1, 3))
                    actions = tuple(any_action(system, state, fighter, chance) for _ in count)
                    orders[fighter.id] = Order(actions)
                if system.effects and chance.random() < 0.08:
                    effect = chance.choice(system.effects)
                    ruled.append(rulings.AddEffect(fighter=fighter.id, effect=effect, turns=2))
            inputs = (state, orders, f"{seed}/{len(played)}", ruled)
            played.append((inputs, outcome := rounds.resolve(system, *inputs)))
            state = outcome.state
    return played


def test_a_stored_and_reloaded_state_plays_the_same_round(name):
    system = system_of(name)
    for (state, *rest), outcome in history(name):
        loaded = system.states.validate_json(system.states.dump_json(state))
        again = rounds.resolve(system, loaded, *rest)
        assert again.events == outcome.events
        assert system.states.dump_json(again.state) == system.states.dump_json(outcome.state)


def test_every_die_is_shown_exactly_once(name):
    for _, outcome in history(name):
        figures = [figure for event in outcome.events for figure in event.figures]
        shown = [term.die for figure in figures for term in figure.terms if term.die]
        shown += [die for figure in figures for die in figure.dice]
        assert sorted(die.label for die in shown) == sorted(die.label for die in outcome.dice)


def test_wounds_stay_in_range_and_no_square_is_shared(name):
    system = system_of(name)
    for _, outcome in history(name):
        for fighter in outcome.state.fighters.values():
            assert fighter.wounds <= system.max_wounds(fighter.sheet)
            assert 0 <= system.sheet_after(fighter).wounds <= system.max_wounds(fighter.sheet)
        squares = [each.at for each in outcome.state.present() if each.at]
        assert len(squares) == len(set(squares))
        assert all(1 <= min(square) <= max(square) <= 50 for square in squares)


def test_the_dead_never_act(name):
    for (state, *_), outcome in history(name):
        dead = {each.id for each in state.fighters.values() if each.out == "dead"}
        assert dead.isdisjoint(die.roller for die in outcome.dice)
        assert all(outcome.state.fighters[each].out == "dead" for each in dead)


def test_everything_has_its_wording_and_every_face_is_printed(name):
    system = system_of(name)
    for (state, orders, seed, _), outcome in history(name):
        narrator = Narrator(system, outcome.state, seed)
        lines = narrator.rulings(outcome.events)
        lines += [line for p in narrator.passages(outcome.events) for line in (p.story, *p.figures)]
        for fighter in outcome.state.present():
            lines += narrator.conditions(fighter) + narrator.advice(fighter)
        for key, order in orders.items():
            notes = system.problems(state, state.fighters[key], order.actions)
            lines += [narrator.note("problem", state.fighters[key], note) for note in notes]
        text = "\n".join(lines)
        assert "{" not in text
        assert all(f"d{die.sides} [b]{die.face}[/b]" in text for die in outcome.dice)


def variants(table):
    """The table with one of its figures raised by one, for each of them."""
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        inner = variants(value) if isinstance(value, dict | list) else ()
        for changed in [value + 1] if type(value) is int else inner:
            copy = table.copy()
            copy[key] = changed
            yield copy


def seen_by_players(system, creature):
    """Each round against a hidden creature: what happened, and the numbers printed about it."""
    rival = {"bestiary": next(iter(system.bestiary)), "name": "Ada", "side": "A", "hidden": False}
    tables = [rival, {**creature, "name": "Ombre", "side": "B"}]
    outcome = rounds.open_fight(system, set_up(system, tables, {"hide_npcs": True}), "début")
    while True:
        narrator, shadow = Narrator(system, outcome.state), outcome.state.fighters["ombre"]
        lines = [line for p in narrator.passages(outcome.events) for line in (p.story, *p.figures)]
        lines += [narrator.wounds(shadow), *narrator.conditions(shadow), *narrator.advice(shadow)]
        # All that players may learn: the outcomes, the faces, and their own side's wounds.
        course = [(e.kind, e.actor, [each.kind for each in e.figures]) for e in outcome.events]
        known = (course, outcome.dice, outcome.state.fighters["ada"].wounds, outcome.criticals)
        yield (known, re.sub(r"\d+", "", "".join(lines))), re.findall(r"\d+", " ".join(lines))
        if outcome.state.ended or outcome.state.round > 4:
            return
        outcome = rounds.resolve(system, outcome.state, {}, str(outcome.state.round))


def test_changing_a_hidden_figure_changes_no_printed_number(name):
    system, compared = system_of(name), 0
    for creature in list(system.bestiary.values())[:5]:
        original = list(seen_by_players(system, creature))
        for variant in variants(creature):
            pairs = zip(original, seen_by_players(system, variant), strict=False)
            for before, after in takewhile(lambda pair: pair[0][0] == pair[1][0], pairs):
                assert before[1] == after[1], variant
                compared += 1
    assert compared > 40


def test_looking_for_problems_changes_nothing(name):
    system = system_of(name)
    for (state, orders, *_), _ in history(name)[:60]:
        before = system.states.dump_json(state)
        for key, order in orders.items():
            system.problems(state, state.fighters[key], order.actions)
        assert system.states.dump_json(state) == before


def test_a_timed_effect_ends(name):
    system = system_of(name)
    for effect in system.effects:
        creature = next(iter(system.bestiary))
        tables = [{"bestiary": creature, "name": side, "side": side} for side in "AB"]
        state = rounds.open_fight(system, set_up(system, tables), "début").state
        orders = dict.fromkeys("ab", Order((Action("wait"),)))
        ruled = [rulings.AddEffect(fighter="a", effect=effect, turns=2)]
        while not state.ended and state.round < 4:
            state = rounds.resolve(system, state, orders, str(state.round), ruled).state
            ruled = []
        assert state.ended or not any(each.turns for each in state.fighters["a"].effects)


def test_a_fight_between_tactics_ends(name):
    system = system_of(name)
    for seed in range(25):
        state = opened(system, random.Random(seed), players=False).state
        while not state.ended and state.round < 300:
            rounds.play_in_place(system, state, {}, f"{seed}/{state.round}")
        assert state.ended, seed


def test_forms_have_a_word_for_all_that_is_declared(name):
    system = system_of(name)
    fields = (*system.sheet_model.model_fields, *system.options_model.model_fields)
    keys = [f"words.label.{each}" for each in (*fields, *system.tests)]
    keys += [f"words.effect.{each}" for each in system.effects]
    keys += [f"words.test.{each}" for each in system.tests]
    keys += [f"words.tactic.{each}" for each in system.tactics]
    keys += [f"words.cost.{each}" for each in range(system.budget + 1)]
    keys += [f"action.{each}" for each in (*system.actions, *SHARED_ACTIONS)]
    keys += [f"words.argument.{arg}" for spec in system.actions.values() for arg in spec.args]
    keys += [f"words.choice.{key}.{v}" for key, values in system.choices.items() for v in values]
    assert [key for key in (*keys, "title", "how_to_declare") if key not in system.wording] == []
