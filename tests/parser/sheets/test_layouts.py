import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

FIXTURES = Path(__file__).parents[3] / "fixtures/sheets"
LAYOUTS = tomllib.loads((FIXTURES / "gunther.toml").read_text(encoding="utf-8"))
PROFILE = {"CC": 42, "CT": 30, "F": 35, "E": 33, "Ag": 31, "Int": 28, "FM": 36, "Soc": 29}
PROFILE |= {"A": 1, "B": 12, "M": 4, "Mag": 0}


def from_windows(text):
    return "\ufeff" + text.replace("\n", "\r\n").replace(" :", "\u00a0:")


@pytest.mark.parametrize("paste", [str, from_windows])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_fighter(read, layout, paste):
    reading = read(paste(LAYOUTS[layout]))
    assert reading.problems == []
    assert reading.values["profile"] == PROFILE
    assert (reading.name, reading.values["weapons"]) == ("Gunther", ["arme à une main"])


def test_a_whole_sheet_is_shaped_like_a_fighter_table(read):
    reading = read(
        "Prénom : Elsa\nNom : von Brandt\nRace : Naine - Sexe : F\nGauchère\n"
        "CC CT F E Ag Int FM Soc\n42 30 35 33 31 28 36 29\n"
        "A B BF BE M Mag PF PD\n1 9/12 3 3 4 0 1 2\n"
        "Compétences : Commérage, Esquive (+10 %), Soins, Cuisine\n"
        "Armes : arbalète et 10 carreaux, hache\n"
        "Armure : Tête 0, Bras 1, Corps 1, Jambes 0"
    )
    assert reading.problems == []
    assert reading.values == {
        "name": "Elsa von Brandt",
        "race": "nain",
        "sex": "f",
        "left_handed": True,
        "profile": PROFILE,
        "wounds": 9,
        "insanity": 1,
        "fate": 2,
        "skills": ["esquive", "soins"],
        "weapons": ["arbalète", "arme à une main"],
        "armour": {"head": 0, "arms": 1, "body": 1, "legs": 0},
    }


def test_each_value_keeps_the_words_it_came_from(read):
    understood = read("[b]Agi[/b] : 31 / PV 9/12\nArmes : vieux gourdin").understood
    assert [(item.key, item.value, item.words) for item in understood] == [
        ("profile.Ag", 31, "Agi : 31"),
        ("profile.B", 12, "PV 9/12"),
        ("wounds", 9, "PV 9/12"),
        ("weapons", "arme à une main", "vieux gourdin"),
    ]


@given(
    st.permutations(list(PROFILE.items())),
    st.sampled_from([" ", " : ", "=", "\t", ":", ""]),
    st.sampled_from([" ", "/", " / ", ", ", "\n", " - ", " | ", "\t", " ; ", "\n\n"]),
)
def test_pairs_read_alike_in_any_order_and_punctuation(read, pairs, colon, separator):
    text = separator.join(f"{label}{colon}{value}" for label, value in pairs)
    assert read(text).values["profile"] == PROFILE


PIECES = "CC|F|B|Armes|Armure|Tête|Nom|Sexe|épée|Actuel|7|41|-|/|:|(|)|\t|\n|\n|[table]|[tr]|[td]|…"


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=40))
def test_no_text_yields_a_figure_that_is_not_in_it(read, pieces):
    reading = read(" ".join(pieces))
    figures = {item.value for item in reading.understood if isinstance(item.value, int)}
    assert figures <= {7, 41, 0}  # 0 is what a dash stands for
    assert all(problem.message for problem in reading.problems)
