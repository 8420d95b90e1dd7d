import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from resolver import load_system
from resolver.enlisting import set_up

ROOT = Path(__file__).parents[4]


def played(path):
    command = [sys.executable, "-m", "greffier", "resolve", str(ROOT / path), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["rounds"]


def test_the_golden_fight_goes_as_worked_out_in_its_file():
    first, second = played("fixtures/fights/hammerstadt.toml")
    assert first["criticals"] == [{"target": "Grunt", "location": "body", "excess": 3, "effect": 5}]
    assert (second["fighters"]["Gunther"]["wounds"], second["ended"]) == (12, True)


def test_the_demo_shows_a_parry_and_a_critical_and_ends_in_its_last_round():
    rounds = played("resolver/systems/hammerstadt/demo.toml")
    assert [each["ended"] for each in rounds] == [False, False, False, True]
    replies = " ".join(each["reply"] for each in rounds)
    assert "paré" in replies
    assert "Coup critique" in replies
    assert not re.search("ne peut pas|changer ses plans|sans défense", replies)


def test_the_example_fight_loads_under_the_example_house_rules():
    house, fight = (
        tomllib.loads((ROOT / "config" / name).read_text("utf-8"))
        for name in ("house-rules.toml", "fights/hammerstadt.toml")
    )
    system = load_system("hammerstadt", house)
    tables = [*fight["fighter"], {"bestiary": "troll", "side": "Peaux-Vertes", "at": "J1"}]
    state = set_up(system, tables, fight["options"], fight["map"], fight["piece"])
    assert (len(state.fighters), len(state.reserve), system.tables.modifiers.aim) == (5, 1, 20)
