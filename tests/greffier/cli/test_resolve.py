"""`greffier resolve`, whose JSON other programs rely on, and mistakes in the files people write."""

import json

import pytest

FIGHT = """
rules = "hammerstadt"
title = "Épreuve"
seed = "any text"

[[fighter]]
name = "Gunther"
side = "Milice"
player = "Gunther42"
profile = { CC = 42, CT = 30, F = 35, E = 33, Ag = 31, Int = 28, FM = 30, Soc = 29, A = 1, B = 12, M = 4, Mag = 0 }
wounds = 9
weapons = ["arme à une main"]

[[fighter]]
name = "Grunt"
side = "Peaux-Vertes"
profile = { CC = 25, CT = 30, F = 30, E = 30, Ag = 25, Int = 25, FM = 30, Soc = 20, A = 1, B = 8, M = 4, Mag = 0 }
wounds = 5
armour = { head = 0, arms = 1, body = 1, legs = 0 }
weapons = ["arme à une main"]

[[round]]
posts = { Gunther = "[action]attaque Grunt[/action]", Grunt = "[action]visée[/action]" }
dice = { Gunther = { initiative = 7, hit = 27, damage = 9, critical = 8 }, Grunt = { initiative = 2 } }
"""  # noqa: E501


@pytest.fixture
def resolve(tmp_path, monkeypatch, greffier):
    monkeypatch.chdir(tmp_path)

    def run(content, *words, status=0):
        (tmp_path / "pont.toml").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return greffier("resolve", "pont.toml", "--json", *words, status=status)

    return run


def test_a_round_with_given_dice(resolve, tmp_path):
    (line,) = resolve(FIGHT).out.splitlines()
    found = json.loads(line)
    assert found["rounds"][0].pop("reply").startswith("[b]Épreuve — round 1[/b]")
    # 9 + BF 3 − BE 3 − armour 1 = 8 against 5 wounds: +3, and a d10 of 8 gives effect 5.
    assert found == {
        "file": "pont.toml",
        "rounds": [
            {
                "order": ["Gunther", "Grunt"],
                "criticals": [{"target": "Grunt", "location": "body", "excess": 3, "effect": 5}],
                "fighters": {
                    "Gunther": {"wounds": 9, "dead": False},
                    "Grunt": {"wounds": 0, "dead": False},
                },
                "ended": False,
            }
        ],
    }
    assert [each.name for each in tmp_path.iterdir()] == ["pont.toml"]


def test_rounds_after_the_end_are_not_played(resolve):
    deadly = FIGHT.replace("critical = 8", "critical = 1") + "[[round]]\n"
    assert [each["ended"] for each in json.loads(resolve(deadly).out)["rounds"]] == [True]


def test_a_seed_makes_the_other_dice_repeatable(resolve):
    longer = FIGHT + "[[round]]\n" * 3
    assert resolve(longer).out == resolve(longer).out != resolve(longer.replace("any", "other")).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "windows-1252", "utf-16"])
def test_a_file_saved_on_windows_gives_the_same_result(resolve, encoding):
    assert resolve(FIGHT.replace("\n", "\r\n").encode(encoding)).out == resolve(FIGHT).out


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("CC = 42, ", "", 'fighter "Gunther".profile.CC: missing'),
        ("arme à une main", "épée", 'unknown weapon "épée". Did you mean "arme à une main"?'),
        ("wounds = 9", "wound = 9", 'unknown key "wound". Did you mean "wounds"?'),
        ("wounds = 9", "wounds = 19", "19 is more than the maximum of 12"),
        ("Grunt = { init", "Grunte = { init", 'round 1.dice: no fighter is called "Grunte"'),
        ("hit = 27", "hit = 127", "127 is not a face of the d100"),
        ("hit = 27", "hits = 27", 'Did you mean "hit"?'),
        ("hit = 27", 'hit = "x"', 'dice.Gunther.hit: "x" is not a whole number'),
        ('"Milice"', "Milice", 'Text needs "quotes"'),
        ('"Milice"', "“Milice”", "Use straight quotes"),
        ('"Peaux-Vertes"', '"milice"', "at least two sides"),
        ('name = "Grunt"', 'name = "gunther"', "two fighters are called"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(resolve, right, wrong, message):
    out, err = resolve(FIGHT.replace(right, wrong), status=1)
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith("pont.toml: ")
    assert message in err


def test_a_bad_file_does_not_stop_the_others(resolve):
    out, err = resolve(FIGHT, "absent.toml", "pont.toml", status=1)
    assert len(out.splitlines()) == 2
    assert err.startswith("absent.toml: cannot be read")


def test_house_rules_replace_a_description_and_add_a_creature(resolve, tmp_path):
    house = """
    wording.story.absent = "{actor} bâille."
    bestiary.blaireau.profile = { CC = 20, F = 20, E = 20, Ag = 20, B = 5 }
    """
    (tmp_path / "house.toml").write_text(house, "utf-8")
    fight = FIGHT + '[[round]]\n[[fighter]]\nbestiary = "blaireau"\nside = "Milice"\n'
    last = json.loads(resolve(fight, "--house", "house.toml").out)["rounds"][-1]
    assert "bâille" in last["reply"]
    assert "Blaireau" in last["fighters"]


def test_a_wrong_call_gives_status_2(greffier):
    assert "Missing argument" in greffier("resolve", status=2).err
