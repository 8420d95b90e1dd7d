import tomllib

import pytest

from parser.sheets import DescriptionError, read_sheet

OTHER_GAME = tomllib.loads("""
sections.hits.labels = ["Localisations"]
sections.armour.labels = ["Armure"]

[fields]
"stats.FOR" = { labels = ["FOR", "force"], range = [3, 30] }
"stats.CON" = { labels = ["CON"], range = [3, 30] }
"stats.TAI" = { labels = ["TAI"], range = [3, 30] }
hp.labels = ["PV"]
hp.current = "wounds"
hp.derived = { of = ["stats.CON", "stats.TAI"], divide = 2, round = "up" }
wounds.labels = ["PV restants"]
initiative = { labels = ["Init"], range = [-10, 20] }
bonus = { labels = ["bonus aux dégâts"], kind = "dice", dash = 0 }
"skills.dodge" = { labels = ["Esquiver"], range = [0, 99] }
"hits.head" = { labels = ["Tête"], section = "hits" }
"armour.head" = { labels = ["Tête"], section = "armour" }

[fields.weapons]
kind = "list"
labels = ["Armes"]
unknown = "keep"
entry = { number = "skill", dice = "damage" }
also_under = ["Équipement", "Potions"]
choices."revolver .38" = ["revolver"]

[fields.potions]
kind = "list"
labels = ["Potions"]
also_under = ["Équipement"]
choices.antidote = []
""")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("FOR 14 (+2), CON 9 -1", {"stats": {"FOR": 14, "CON": 9}}),
        ("FOR\tCON\n14 (+2)\t9 (-1)", {"stats": {"FOR": 14, "CON": 9}}),
        ("FOR 9 / CON  / PV 60/60", {"stats": {"FOR": 9}, "hp": 60, "wounds": 60}),
        ("Init : −1", {"initiative": -1}),
        ("Init +3", {"initiative": 3}),
        ("Bonus aux dégâts : +1D6 + 2", {"bonus": "1d6+2"}),
        ("Bonus aux dégâts : -1d4", {"bonus": "-1d4"}),
        ("Bonus aux dégâts : aucun", {"bonus": "0"}),
        ("Compétences : Nager 30 %, Esquiver 45 %", {"skills": {"dodge": 45}}),
        ("Armure\nTête 1\nLocalisations\nTête 4", {"hits": {"head": 4}, "armour": {"head": 1}}),
        ("Esquiver 65 % 1D3+1D4", {"skills": {"dodge": 65}}),
        ("Esquiver 1D3 65%", {"skills": {"dodge": 65}}),
        ("FOR 9\nSAN 70 CON 17", {"stats": {"FOR": 9, "CON": 17}}),
        ("\x1b[32mFOR 9\x1b[0m", {"stats": {"FOR": 9}}),
        ("PV 9\nNager 30 % Esquiver 45 % Écouter 25 %", {"hp": 9, "skills": {"dodge": 45}}),
        ("FOR 9\nIl a 12 PV 3 fois.", {"stats": {"FOR": 9}}),
        ("TAI 13\nTAI : 175 cm\nTAI : 1 m 75", {"stats": {"TAI": 13}}),
        (
            "Équipement :\n- antidote\n- corde\n- revolver",
            {"weapons": [{"name": "revolver .38"}], "potions": ["antidote"]},
        ),
        ("Potions : antidote", {"potions": ["antidote"]}),
        ("Armes : 2 revolvers", {"weapons": [{"name": "revolver .38"}] * 2}),
        ("CON 11 TAI 12 PV 12", {"stats": {"CON": 11, "TAI": 12}, "hp": 12}),
        (
            "Armes : Revolver .38, 45 %, 1D10 ; Canne (30 %, 1d6+2)",
            {
                "weapons": [
                    {"name": "revolver .38", "skill": 45, "damage": "1d10"},
                    {"name": "Canne", "skill": 30, "damage": "1d6+2"},
                ]
            },
        ),
    ],
)
def test_another_game_needs_only_its_description(text, values):
    reading = read_sheet(text, OTHER_GAME)
    assert (reading.values, reading.problems) == (values, [])


def test_a_mean_is_rounded_as_the_description_says():
    [problem] = read_sheet("CON 11 TAI 12 PV 11", OTHER_GAME).problems
    assert (problem.code, problem.details["expected"]) == ("mismatch", 12)


@pytest.mark.parametrize(
    ("field", "named"),
    [
        ({"labels": ["PV"], "requierd": True}, "fields.hp.requierd"),
        ({"labels": []}, "fields.hp.labels"),
        ({"labels": ["PV"], "current": "left"}, "left is referred to"),
        ({"labels": ["PV"], "section": "body"}, "sections.body"),
    ],
)
def test_a_faulty_description_names_the_key(field, named):
    with pytest.raises(DescriptionError, match=named):
        read_sheet("PV 3", {"fields": {"hp": field}})
