import re
from pathlib import Path

import pytest

from parser import Vocabulary, VocabularyError
from parser.conjugation import Tense, conjugate
from parser.words import sound
from tests.parser.fight import DUEL, HAMMERSTADT, declaration, said

OTHER_GAME = """
[actions.hold]
use = ["grapple"]
target = "enemy"

[arguments.mode]
values.gentle = ["doucement, en douceur"]

[arguments.rounds]
number = ["pendant @number rounds"]
"""


def with_admins(text):
    return Vocabulary.load(HAMMERSTADT, ("words.toml", text))


@pytest.mark.parametrize(
    ("verb", "form", "tense"),
    [
        ("charger", "chargea", Tense.NOW),
        ("charger", "chargeant", Tense.GERUND),
        ("tournoyer", "tournoie", Tense.NOW),
        ("bondir", "bondissait", Tense.IMPERFECT),
        ("abattre", "abattit", Tense.NOW),
        ("rejoindre", "rejoignit", Tense.NOW),
        ("tenir", "tiendrai", Tense.FUTURE),
        ("prendre", "pris", Tense.PARTICIPLE),
        ("courir", "courrais", Tense.CONDITIONAL),
    ],
)
def test_verbs_are_conjugated(verb, form, tense):
    assert tense in conjugate(verb)[sound(form)]


def test_the_manuals_example_adds_to_a_games_words():
    manual = (Path(__file__).parents[2] / "docs/reading.md").read_text(encoding="utf-8")
    vocabulary = with_admins(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[0])
    for text in (
        "Il l'estrapada.",
        "[action]mandale[/action]",
        "Et pan dans les dents !",
        "Je frappe.",
    ):
        assert said(text, DUEL, vocabulary=vocabulary) == "attack>grunt"
    assert said("Je sors ma navaja.", DUEL, vocabulary=vocabulary) == "draw"


def test_another_game_gets_its_own_actions_and_arguments():
    vocabulary = Vocabulary.load(("game", OTHER_GAME))
    text = "Je ceinture Grunt en douceur pendant 3 rounds."
    (action,) = declaration(text, vocabulary=vocabulary).actions
    assert (action.kind, action.args) == ("hold", {"mode": "gentle", "rounds": "3"})


def test_a_deed_that_the_game_has_no_action_for_is_a_free_action():
    vocabulary = Vocabulary.load(("game", OTHER_GAME))
    assert said("Je tire sur Grunt.", vocabulary=vocabulary) == "?free_action"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[actions.attack]\n\npatterns = ['(frappe']", "line 3: .*not a regular expression"),
        ("[actions.attack]\npatterns = ['a*']", "line 2: .*every post"),
        ('[actions.attack]\nverbs = [\n"cogner",\n"frappe"]', "line 4: .*not an infinitive"),
        ('[actions.attack]\nverbs = ["lever @lame"]', "line 2: .*no word list “lame”"),
        ('[actions.attack]\nverb = ["cogner"]', "line 2: .*did you mean “verbs”"),
        ('[actions.attack]\nverbs = "cogner"', "line 2: .*must be a list of strings"),
        ('[actions.attack]\nuse = ["strik"]', "line 2: .*did you mean “strike”"),
        ('[actions.attack]\ntarget = "ennemy"', "line 2: .*did you mean “enemy”"),
        ('\n[actions.atack]\ntarget = "enemy"', "line 2: .*did you mean “attack”"),
        ('[words]\nblade = ["@blade"]', "line 2: .*cannot include itself"),
        ("\n[actions.attack", "not valid TOML"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_line(text, message):
    with pytest.raises(VocabularyError, match=rf"^words\.toml.*{message}"):
        with_admins(text)


def test_a_slow_pattern_times_out_into_a_question():
    vocabulary = with_admins("[actions.attack]\npatterns = ['(a|aa)+$']")
    assert said("Il crie " + "a" * 80 + "h", vocabulary=vocabulary) == "?timeout"
