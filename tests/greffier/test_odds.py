from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
import tomli_w

from greffier.odds import Chance, Odds, simulate
from resolver import load_system
from resolver.enlisting import set_up
from tests.greffier.table import ambush, fighter

# The critical table by d10 and excess, as far as this blow can go: 9 and 10 kill on any location.
DEADLY_ON = {3: {1}, 4: {1, 2, 3}, 5: {1, 2, 3, 4}, 6: {1, 2, 3, 4, 5}, 7: {1, 2, 3, 4, 5, 6}}


def test_one_attack_agrees_with_exact_enumeration():
    striker = fighter("Orque", "B", profile={"CC": 45})
    victim = fighter("Odo", "A", "Noa", wounds=3, surprised=True, profile={"Ag": 90})
    system = load_system("hammerstadt")
    odds = simulate(system, set_up(system, [striker, victim]), 4000, "exact", rounds=1)
    # The orc charges for +10; BF 3 and BE 3 cancel out, so the damage is the d10.
    rolls = product(range(1, 101), range(1, 11), range(1, 11))
    deadly = sum(hit <= 55 and d10 in DEADLY_ON.get(damage - 3, ()) for hit, damage, d10 in rolls)
    exact = Fraction(deadly, 10_000)
    assert exact == Fraction(55 * 19, 10_000)
    low, high = odds.chance(odds.deaths["Odo"]).interval
    assert low < exact < high
    assert odds.wins == {"B": odds.deaths["Odo"], "A": 0}


def test_something_that_never_happened_still_has_a_margin():
    # Wilson's upper bound for 0 of n is z² / (n + z²).
    assert Chance(0, 1000).margin == pytest.approx(3.8416 / 1003.8416)
    assert Chance(500, 1000).margin == pytest.approx(0.031, abs=0.0002)


def test_simulating_leaves_the_fight_as_it_was_and_repeats_with_a_seed():
    system = load_system("hammerstadt")
    state = set_up(system, ambush())
    assert simulate(system, state, 5, "a") == simulate(system, state, 5, "a")
    assert state == set_up(system, ambush())


def test_the_chart_names_sides_characters_and_margins(greffier, tmp_path):
    fighters = [fighter("Odo", "Milice", "Noa", 12), {"bestiary": "orque", "side": "Orques"}]
    path = tmp_path / "fight.toml"
    path.write_text(
        tomli_w.dumps({"rules": "hammerstadt", "seed": 1, "fighter": fighters}), "utf-8"
    )
    lines = greffier("simulate", path, "--runs", 50).out.splitlines()
    assert [line.split()[0] for line in lines[:7]] == [
        "Wins",
        "Milice",
        "Orques",
        "Dies",
        "Odo",
        "Is",
        "Odo",
    ]
    assert all("±" in line for line in lines[:7] if line.startswith(" "))


def test_a_character_who_arrives_later_is_on_the_chart():
    system = load_system("hammerstadt")
    late = fighter("Ida", "C", "Lou", arrives=5)
    state = set_up(system, [fighter("Orque", "B"), fighter("Odo", "A", "Noa"), late])
    odds = simulate(system, state, 1, "a", rounds=0)
    assert (dict(odds.deaths), set(odds.wins)) == ({"Odo": 0, "Ida": 0}, {"A", "B", "C"})


def test_batches_add_up_and_keep_what_never_happened():
    found = Odds()
    found.add(Odds(2, Counter(A=2, B=0), Counter(Odo=0), Counter(Odo=1), Counter({3: 2})))
    found.add(Odds(3, Counter(A=1, B=0), Counter(Odo=2), Counter(Odo=1), Counter({3: 1, 5: 2})))
    assert found == Odds(5, {"A": 3, "B": 0}, {"Odo": 2}, {"Odo": 2}, {3: 3, 5: 2})
