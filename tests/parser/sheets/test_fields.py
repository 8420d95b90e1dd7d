import tomllib
from importlib.resources import files

import pytest

HAND = "arme à une main"
TWO_HANDS = "arme à deux mains"


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Armure : Tête 0, Bras 1, Corps 2, Jambes 0", (0, 1, 2, 0)),
        ("Tête 0 / Bras 1 / Corps 2 / Jambes 0", (0, 1, 2, 0)),
        ("Armure : tête aucune, bras 1, torse 2, jambes : -", (0, 1, 2, 0)),
        ("PA : 0/1/2/0", (0, 1, 2, 0)),
        ("Points d’armure (Tête/Bras/Corps/Jambes) : 0/1/2/0", (0, 1, 2, 0)),
        ("\tTête\tBras\tCorps\tJambes\nArmure\t0\t1\t2\t0", (0, 1, 2, 0)),
        ("Armure\nTête (01-15) : 0\nBras droit (16-35) : 1\nBras gauche : 1", (0, 1, None, None)),
        ("Armure : veste de cuir (corps et bras : 1 PA)", (None, 1, 1, None)),
        ("Armure : veste de cuir (1 PA corps, bras)", (None, 1, 1, None)),
        ("Armure :\n- Calotte (tête) 1\n- Corps : 3 (cuir 1 + mailles 2)", (1, None, 3, None)),
        ("Armure : 1 à la tête, 2 au corps", (1, None, 2, None)),
        ("Armure : cuir complet, 1 partout", (1, 1, 1, 1)),
        ("Armure : 1 partout\nTête : 3", (3, 1, 1, 1)),
        ("Armure : Corps 1 (veste de cuir), Bras 1 (veste de cuir), reste 0", (0, 1, 1, 0)),
        ("Armure : aucune", (0, 0, 0, 0)),
        ("Armure : T 0 / B 1 / C 2 / J 0", (0, 1, 2, 0)),
        ("Équipement : corde, veste de cuir (corps 1, bras 1)", (None, 1, 1, None)),
    ],
)
def test_armour_is_read_by_location(read, text, points):
    armour = read(text).values["armour"]
    assert tuple(map(armour.get, ("head", "arms", "body", "legs"))) == points


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Armes : épée et bouclier", [HAND, "bouclier"]),
        ("Armes : Arme à une main (hache) + rondache", [HAND, "rondache"]),
        ("Armes : arc long, 20 flèches, poignard", ["arc long", "dague"]),
        ("Armes : hache de guerre à deux mains", [TWO_HANDS]),
        ("Armes : épée (2 mains), bâton à deux mains", [TWO_HANDS, "bâton"]),
        ("Armes : 3 couteaux de lancer", ["couteau de lancer"] * 3),
        ("Armes : une paire de pistolets, dague (x2)", ["pistolet", "pistolet", "dague", "dague"]),
        ("Armes : deux pistolets, épée à deux mains", ["pistolet", "pistolet", TWO_HANDS]),
        ("Armes :\n- pistolet\n- pistolet", ["pistolet", "pistolet"]),
        ("Armes :\n1 épée\n2 dague", [HAND, "dague"]),
        ("Armes : dague\nÉquipement : deux dagues, corde", ["dague", "dague"]),
        ("Armes : arc, carquois de flèches 20, boîte de balles", ["arc"]),
        ("Armes : ARBALETE A REPETITION", ["arbalète à répétition"]),
        ("Armes : arc (F 3, portée 24/48, 1/2 A)", ["arc"]),
        ("Équipement : dague, corde\nArme : lance", ["lance", "dague"]),
        ("Armes :\n\nRapière\nFronde\nHistoire\nIl a perdu son arc.", ["rapière", "fronde"]),
        ("Armes :\n- Main droite : épée\n- Fléau : BF+1\nArgent : 3 CO", [HAND, "fléau"]),
        ("Armes\nNom\tDégâts\tPortée\nArc\t3\t24/48\nDague\tBF-3\t-", ["arc", "dague"]),
        ("Armes : épée\nIl rêve d’un arc.", [HAND]),
        ("Armes : aucune", []),
        ("Armes de contact : épée\nArme 2 : dague", [HAND, "dague"]),
        ("Compétences\nEsquive\nArmes de jet\nFronde", ["fronde"]),
        ("Armes :\nArme à deux mains : hache", [TWO_HANDS]),
        ("Main droite : épée\nMain gauche : bouclier", [HAND, "bouclier"]),
        ("Armes : épée\nArmure : veste de cuir, bouclier", [HAND, "bouclier"]),
        ("Armes : j’ai deux pistolets", ["pistolet", "pistolet"]),
        ("Armes : épée ou hache", [HAND]),
        ('[spoiler="Armes"]Hache[/spoiler]', [HAND]),
        ("Armes :\n[spoiler=Cliquez ici]Hache[/spoiler]", [HAND]),
    ],
)
def test_weapons_go_by_their_everyday_names(read, text, weapons):
    reading = read(text)
    assert reading.values["weapons"] == weapons
    assert {problem.code for problem in reading.problems} == {"missing"}


@pytest.mark.parametrize(
    "text",
    [
        "B 9/12",
        "PV : 9 / 12",
        "Blessures : 9 sur 12",
        "B : 9 (12)",
        "B : 9 (max 12)",
        "B : 12 (reste 9)",
        "B 12, B actuelles : 9",
        "B | 10 | +2 | 9/12",
    ],
)
def test_wounds_left_come_before_the_maximum(read, text):
    assert read(text).values == {"profile": {"B": 12}, "wounds": 9}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Sexe : M 25 ans", {"sex": "m"}),
        ("Race\tElfe sylvain\tSexe\tF", {"race": "elfe", "sex": "f"}),
        ("Sexe : ♀", {"sex": "f"}),
        ("Race : Ogre", {"race": "Ogre"}),
        ("Gunther, humain, soldat", {"name": "Gunther", "race": "humain"}),
        (
            "Nom : Jean-Luc d’Ombre (dit le Borgne)\nRace :\nNain",
            {"name": "Jean-Luc d’Ombre", "race": "nain"},
        ),
        ("Nom : ** Fritz « la Fouine » **", {"name": "Fritz « la Fouine »"}),
        ('Nom : "Fritz"', {"name": "Fritz"}),
        ("[b]Nom[/b] Anton\n[b]Race[/b] Nain", {"name": "Anton", "race": "nain"}),
        ("Ma fiche", {}),
        ("Compétences raciales : Perception", {"skills": ["perception"]}),
        ("Magie mineure : Sommeil", {"spells": ["sommeil"]}),
        ("Main directrice : gauche", {"left_handed": True}),
        ("Signes particuliers : borgne, gaucher", {"left_handed": True}),
        ("Ennemis : elfes, nain", {}),
        ("Talents : Rechargement rapide", {"skills": ["rechargement rapide"]}),
        ("Compétences : soins, premiers soins", {"skills": ["soins"]}),
        ("Sorts : Éclair, lumière", {"spells": ["foudre", "lumière"]}),
        ("Compétences : soins des animaux, esquive", {"skills": ["esquive"]}),
    ],
)
def test_words_are_read_where_they_describe_the_character(read, text, values):
    assert read(f"{text}\nCC 40").values == {**values, "profile": {"CC": 40}}


@pytest.mark.parametrize("key", ["weapons", "skills", "spells"])
def test_every_choice_is_in_the_rules_tables_and_is_read_as_itself(read, hammerstadt, key):
    path = files("resolver").joinpath("systems/hammerstadt/tables.toml")
    field = hammerstadt["fields"][key]
    names = list(field["choices"])
    assert set(names) <= set(tomllib.loads(path.read_text(encoding="utf-8"))[key])
    assert read(f"{field['labels'][0]} : {', '.join(names)}").values[key] == names


@pytest.mark.parametrize(
    ("text", "suit"),
    [
        ("Armure : veste de cuir", "veste de cuir"),
        ("Armure :\n- Une veste en cuir", "veste de cuir"),
        ("Armure : armure de cuir complète", "cuir"),
        ("Équipement : corde, bourse de cuir, chemise de mailles", "chemise de mailles"),
        ("Armure : veste de cuir (corps 2)", None),
        ("Équipement : cuir, corde", None),
    ],
)
def test_armour_named_without_figures_is_a_suit_of_the_tables(read, text, suit):
    reading = read(f"CC 40\n{text}")
    assert reading.values.get("suit") == suit
    assert {problem.code for problem in reading.problems} == {"missing"}


@pytest.mark.parametrize("key", ["skills", "spells"])
def test_no_skill_or_spell_of_the_tables_is_passed_over(hammerstadt, key):
    path = files("resolver").joinpath("systems/hammerstadt/tables.toml")
    known = tomllib.loads(path.read_text(encoding="utf-8"))[key]
    assert set(known) <= set(hammerstadt["fields"][key]["choices"])


def test_every_suit_is_in_the_rules_tables(hammerstadt):
    path = files("resolver").joinpath("systems/hammerstadt/tables.toml")
    suits = tomllib.loads(path.read_text(encoding="utf-8"))["suits"]
    assert set(hammerstadt["fields"]["suit"]["choices"]) <= set(suits)


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Armes : dagues (2), arc", ["dague", "dague", "arc"]),
        ("Équipement : couteaux de lancer (3), flèches (20)", ["couteau de lancer"] * 3),
        ("Armes : dague (2)", ["dague"]),
        ("Armes : griffes (3)", ["griffes"]),
        ("Armes : dagues (BF-3)", ["dague"]),
    ],
)
def test_a_figure_in_brackets_counts_what_was_put_in_the_plural(read, text, weapons):
    assert read(f"CC 40\n{text}").values["weapons"] == weapons


@pytest.mark.parametrize(
    ("item", "weapons"),
    [
        ("broche marteau", []),
        ("un pendentif (marteau de Sigmar)", []),
        ("marteau en pendentif", []),
        ("vieux marteau", [HAND]),
        ("marteau (symbole de Sigmar)", [HAND]),
    ],
)
def test_a_trinket_in_a_weapons_shape_is_no_weapon(read, item, weapons):
    assert read(f"CC 40\nÉquipement : dague, {item}").values["weapons"] == ["dague", *weapons]


@pytest.mark.parametrize(
    "text",
    [
        "Magie : Sommeil, lumière",
        "Magie :\n- Sommeil\n- Lumière",
        "[b]Magie[/b]\nSommeil (6)\nLumière (3)",
        "[spoiler=Magie]Sommeil, lumière[/spoiler]",
    ],
)
def test_spells_are_read_under_the_label_of_the_magic_figure(read, text):
    values = read(f"CC 40\nMagie : 1\n{text}\nArmes : dague").values
    assert (values["spells"], values["profile"]["Mag"]) == (["sommeil", "lumière"], 1)


def test_an_unknown_spell_under_that_label_is_reported(read):
    problems = read("CC 40\nMagie : Dard de givre").problems
    assert [each.key for each in problems if each.code == "unknown"] == ["spells"]


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("Magie : 2", 2),
        ("Magie :\n2", 2),
        ("Magie : aucune", 0),
        ("Magie : -", 0),
        ("Magie : non", None),
    ],
)
def test_the_magic_figure_is_no_list_of_spells(read, text, figure):
    reading = read(f"CC 40\n{text}")
    assert (reading.values["profile"].get("Mag"), reading.values.get("spells")) == (figure, None)
    assert {problem.code for problem in reading.problems} == {"missing"}
