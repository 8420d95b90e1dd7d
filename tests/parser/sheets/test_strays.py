"""What stands on a sheet without being the character's."""

import pytest

HAND = "arme à une main"


def faults(reading):
    return [problem.code for problem in reading.problems if problem.code != "missing"]


@pytest.mark.parametrize(
    "purse",
    [
        "CO : 3\nPA : 5\nSC : 2",
        "Bourse : CO 3, PA 5",
        "Argent : 5 PA",
        "corde, 3 couronnes et 5 pa",
    ],
)
def test_silver_is_not_armour(read, purse):
    reading = read(f"CC 40\n{purse}")
    assert (reading.values, faults(reading)) == ({"profile": {"CC": 40}}, [])


@pytest.mark.parametrize(
    "text", ["Jambes : 1 PA\n3 CO", "PA : 1\nCO : 3", "Équipement : corde, 3 CO\nPA : 0/0/0/1"]
)
def test_armour_beside_a_purse_is_still_armour(read, text):
    assert read(text).values["armour"]["legs"] == 1


@pytest.mark.parametrize(
    "companion",
    [
        "Monture : poney\nCC 25, B 9, M 6",
        "Monture : CC 25, M 6",
        "[b]Familier[/b]\n\nCC CT\n10 0\n\nProfil secondaire\nA B\n1 4",
    ],
)
def test_a_companions_profile_is_not_its_masters(read, companion):
    reading = read(f"CC 40, B 12\n{companion}\n\nArmes : épée")
    assert reading.values == {"profile": {"CC": 40, "B": 12}, "weapons": [HAND]}
    assert faults(reading) == []


@pytest.mark.parametrize("lines", ["CC 25\nArmes : crocs", "CC 25\nCorps 2", "M 6, B 9"])
def test_what_could_be_the_masters_or_the_companions_is_asked_about(read, lines):
    reading = read(f"CC 40\nChien : Rex\n{lines}")
    assert (reading.values, faults(reading)) == ({"profile": {"CC": 40}}, ["whose"])
    assert "Chien : Rex" in reading.problems[0].message


@pytest.mark.parametrize(
    "text",
    [
        "Familier : chat\nCC 40\nPD 2",
        "CC 40\nMonture : cheval\nPD 2",
        "PD 2\nMonture : aucune\nCC 40",
    ],
)
def test_a_companion_without_a_profile_hides_nothing(read, text):
    assert read(text).values == {"profile": {"CC": 40}, "fate": 2}


@pytest.mark.parametrize(
    ("text", "key", "had"),
    [
        ("Armes : épée (perdue), dague", "weapons", ["dague"]),
        ("Armes : dague\nArme de prédilection : hache", "weapons", ["dague"]),
        ("Équipement : dague. Il déteste les épées.", "weapons", ["dague"]),
        ("Équipement : dague, lance-flammes", "weapons", ["dague"]),
        ("Compétences : Esquive (non acquise), Soins", "skills", ["soins"]),
        ("Compétences :\n[ ] Esquive\n[x] Soins", "skills", ["soins"]),
        ("Compétences acquises : Soins\nCompétences à acquérir : Esquive", "skills", ["soins"]),
    ],
)
def test_what_is_only_mentioned_is_not_had(read, text, key, had):
    assert read(text).values[key] == had


def test_a_blank_form_quoted_above_the_sheet_contradicts_nothing(read):
    reading = read("[quote]CC : 00 / CT : 00[/quote]CC : 26 / CT : 29")
    assert (reading.values, faults(reading)) == ({"profile": {"CC": 26, "CT": 29}}, [])


def test_one_figure_in_the_story_is_not_the_profile(read):
    assert read("CC 40\nSon maître avait 65 en CC, et 3 en magie.").values["profile"] == {"CC": 40}
