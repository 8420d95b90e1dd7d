import pytest


def faults(reading):
    return [
        (problem.code, problem.key) for problem in reading.problems if problem.code != "missing"
    ]


def test_what_is_missing_is_named_in_french(read):
    reading = read("CC 42 CT 30 F 35 E 33 Ag 31 Int 28 FM 36 A 1 B 12 M 4 Mag 0\nArmes : épée")
    [problem] = reading.problems
    assert (problem.code, problem.key) == ("missing", "profile.Soc")
    assert problem.message.startswith("Il manque «\u00a0Soc\u00a0»")


@pytest.mark.parametrize(
    ("text", "code", "key"),
    [
        ("CC 42\nCC 45", "contradictory", "profile.CC"),
        ("CC : 420", "out_of_range", "profile.CC"),
        ("CC : 35/40", "ambiguous", "profile.CC"),
        ("CC : 30 (35)", "ambiguous", "profile.CC"),
        ("CC : 2d10+20", "ambiguous", "profile.CC"),
        ("CC : 32 + 5 = 42", "wrong_sum", "profile.CC"),
        ("CC : 32 (base) +5 % = 42 %", "wrong_sum", "profile.CC"),
        ("CC : 32 (+5) = 42", "wrong_sum", "profile.CC"),
        ("CC : 42 (32+5)", "wrong_sum", "profile.CC"),
        ("Compétences : Esquive ou Soins", "undecided", "skills"),
        ("EDIT : +5 en CC", "unread_update", ""),
        ("Bras droit 1, bras gauche 2", "contradictory", "armour.arms"),
        ("CC CT F E\n42 30 35", "misaligned", ""),
        ("Armes : fouet", "unknown", "weapons"),
        ("Armes : hache de jet", "unknown", "weapons"),
        ("Sexe : oui", "unknown", "sex"),
        ("", "empty", ""),
        ("Il était une fois.", "empty", ""),
        ("[img]https://example.org/fiche.png[/img]", "picture", ""),
    ],
)
def test_a_doubtful_value_is_reported_and_left_out(read, text, code, key):
    reading = read(text)
    assert (faults(reading), reading.values) == ([(code, key)], {})
    assert reading.problems[0].message


@pytest.mark.parametrize("text", ["CC : 3O", "CC : 3,5", "CC : ??", "CC :\nCT :", "CC +10"])
def test_an_unreadable_figure_counts_as_missing(read, text):
    reading = read(f"{text}\nF 35")
    assert reading.values == {"profile": {"F": 35}}
    assert ("missing", "profile.CC") in [(p.code, p.key) for p in reading.problems]


def test_a_bonus_is_checked_against_the_tens_of_its_characteristic(read):
    reading = read("F 39 E 40 BF 4 BE 4")
    assert faults(reading) == [("mismatch", "BF")]
    assert reading.problems[0].details["expected"] == 3
    assert reading.values == {"profile": {"F": 39, "E": 40}}


def test_more_wounds_left_than_the_maximum_is_refused(read):
    reading = read("B 14/12")
    assert (faults(reading), "wounds" in reading.values) == ([("above_maximum", "wounds")], False)


def test_advances_are_never_added_to_the_base(read):
    reading = read("CC CT F\nBase 32 30 30\nPlan de carrière +10 - +5")
    assert reading.values["profile"] == {"CC": 32, "CT": 30, "F": 30}
    assert (faults(reading), reading.problems[0].details) == (
        [("no_current", "")],
        {"label": "CC, F"},
    )


def test_two_characters_in_one_table_contradict_each_other(read):
    assert faults(read("CC CT\nGobelin 25 30\nOrque 35 30")) == [("contradictory", "profile.CC")]


@pytest.mark.parametrize("text", ["CC 35 (+10)", "CC 35 +10", "CC\tCT\n35 (+10)\t30"])
def test_an_advance_beside_a_figure_is_reported_as_not_added(read, text):
    reading = read(text)
    assert (reading.values["profile"]["CC"], faults(reading)) == (35, [("no_current", "")])
    assert "ne sont pas ajoutées" in reading.problems[0].message


def test_an_advance_beside_a_current_figure_is_no_problem(read):
    assert faults(read("Profil actuel\nCC 45 (+10)")) == []


def test_an_unknown_weapon_is_not_hidden_by_the_caption_of_its_figures(read):
    assert faults(read("Armes : fouet (dégâts 2), filet portée 4")) == [("unknown", "weapons")] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Armure : jambières de cuir",
        "Armure : veste de cuir et casque",
        "Armure : veste de cuir\nÉquipement : heaume",
        "Il rêve d’une chemise de mailles.",
    ],
)
def test_armour_without_figures_is_not_taken_for_none(read, text):
    reading = read(f"CC 40\n{text}")
    assert (faults(reading), list(reading.values)) == ([("unreadable", "armour")], ["profile"])


@pytest.mark.parametrize(
    "text",
    [
        "Armure : cuir (1), tête nue",
        "Armure : veste de cuir (corps 1, bras 1), casque",
        "Équipement : veste de cuir (corps 1, bras 1), casque",
        "Armure :\nTête : casque\nCorps : 1",
    ],
)
def test_armour_that_is_half_understood_is_reported(read, text):
    assert faults(read(text)) == [("unreadable", "armour")]


def test_a_piece_of_armour_repeated_in_the_equipment_is_no_problem(read):
    assert faults(read("Armure : veste de cuir (corps 1)\nÉquipement : une veste de cuir")) == []


def test_going_without_armour_is_no_problem(read):
    assert faults(read("CC 40\nIl se bat sans armure.")) == []


def test_an_unknown_weapon_leaves_the_others(read):
    reading = read("Armes : épée, fouet")
    assert reading.values["weapons"] == ["arme à une main"]
    assert "«\u00a0fouet\u00a0»" in reading.problems[0].message
