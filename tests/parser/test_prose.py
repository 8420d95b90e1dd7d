from dataclasses import replace

import pytest

from parser import Style
from tests.parser.fight import (
    BRAWL,
    DUEL,
    GUNTHER,
    declaration,
    question,
    reading,
    said,
    spell_out,
)


@pytest.mark.parametrize(
    "text",
    [
        "Je frappe l'orque.",
        "Gunther frappa l'orque.",
        "Je frappais l'orque.",
        "Je frapperai l'orque.",
        "J'ai frappé l'orque.",
        "Tu frappes l'orque.",
        "je le frapa",
        "jattak lorque",
        "Il pivota, tentant de lui trancher le bras.",
        "Je n'hésite pas à frapper.",
        "Le nain leva sa hache et l'abattit.",
        "Ma lame cherche sa gorge.",
        "« Meurs ! » hurla-t-il en frappant.",
    ],
)
def test_a_blow_is_read_in_any_person_tense_and_spelling(text):
    assert said(text, DUEL) == "attack>grunt"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gunther tire son épée.", "draw"),
        ("Gunther se tire.", "move"),
        ("Je tire une flèche sur l'orque.", "shoot>grunt"),
        ("Je tire une flèche de mon carquois et l'encoche.", "reload"),
        ("Je charge mon arbalète.", "reload"),
        ("Je reviens à la charge.", "attack>grunt"),
        ("Je vise la tête et je tire.", "shoot>grunt"),
        ("J'épaule, je vise, je tire.", "aim shoot>grunt"),
        ("Je lance mon épée vers sa gorge.", "attack>grunt"),
        ("Je lance ma dague sur l'orque.", "shoot>grunt"),
        ("Je lance un regard noir à l'orque et je dégaine.", "draw"),
        ("Je prends mon épée à deux mains et je frappe.", "attack>grunt"),
        ("Je recule sans baisser ma garde.", "disengage"),
        ("Je prends la fuite.", "move"),
        ("Je me contente de parer.", "defensive_stance"),
        ("Je le frappe deux fois.", "swift_attack>grunt"),
        ("Il traverse la salle et se rue sur l'orque pour l'embrocher.", "charge>grunt"),
        ("Je tente une parade.", "parry"),
        ("Trop loin pour frapper, j'avance.", "move"),
        ("Je recharge et remets l'orque en joue.", "reload aim"),
        ("Je dégaine.\n\n« Viens ! »\n\nPuis je frappe.", "draw attack>grunt"),
        ("Avant de frapper, je dégaine.", "draw attack>grunt"),
        ("Après avoir dégainé, je frappe.", "draw attack>grunt"),
        ("Je lance un sort de guérison sur Elsa.", "cast>elsa"),
        ("Je récite la formule de l'armure aethyrique.", "cast"),
    ],
)
def test_the_words_around_a_verb_decide_its_action(text, expected):
    assert said(text, DUEL) == expected


@pytest.mark.parametrize(
    "distraction",
    [
        "L'orque me charge.",
        "Elsa tire sur l'orque.",
        "« Je vais te frapper ! »",
        "- Je te charge, vermine !\n",
        "Je ne tire pas.",
        "J'aimerais frapper l'orque.",
        "Je viens de frapper l'orque.",
        "J'avais frappé l'orque.",
        "J'ai frappé dans le vide.",
        "Je tirerai au prochain tour.",
        "Je crie à Elsa de tirer.",
        "Dois-je frapper l'orque ?",
        "La peur me frappe.",
        "*Je vais le tuer.*",
        "Au lieu de charger,",
    ],
)
def test_only_the_authors_own_present_deed_declares(distraction):
    assert said(f"{distraction} Je recharge.", DUEL) == "reload"


def test_a_parry_told_before_a_blow_is_a_recap():
    assert said("Gunther pare le coup et riposte.", DUEL) == "attack>grunt"
    assert said("Gunther riposte et se prépare à parer.", DUEL) == "attack>grunt parry"


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Je frappe le second gobelin.", "g2"),
        ("Je frappe le gobelin n°1.", "g1"),
        ("Je frappe le gob 2 de ma hache.", "g2"),
        ("Le gobelin 1 ricane. Je frappe l'autre gobelin.", "g2"),
        ("Le gobelin 2 menace Elsa. Je lui plante ma lance dans le dos.", "g2"),
        ("Je m'approche de l'orque et je le frappe.", "grunt"),
        ("Le gobelin 1 mord Elsa. Le gobelin 2 m'a entaillé. Je le frappe.", "g2"),
    ],
)
def test_a_target_is_found_by_name_number_or_pronoun(text, target):
    assert declaration(text).actions[-1].target == target


def test_an_unnamed_target_is_the_enemy_one_is_engaged_with():
    roster = [replace(GUNTHER, engaged=("g2",)), *BRAWL[1:]]
    assert said("Je frappe mon adversaire.", roster) == "attack>g2"


def test_an_unnamed_target_is_the_only_enemy_left():
    roster = [replace(fighter, active=fighter.id not in ("g1", "grunt")) for fighter in BRAWL]
    assert said("Je frappe le gobelin.", roster) == "attack>g2"


def test_a_name_that_fits_two_fighters_asks_and_offers_both():
    asked = question("Je dégaine et je frappe le gobelin.")
    assert asked.code == "ambiguous_target"
    assert [spell_out(a) for a in asked.suggestions] == ["draw attack>g1", "draw attack>g2"]


def test_an_unknown_nickname_asks_until_it_is_remembered():
    text = "Je frappe le balafré."
    assert question(text).name == "balafré"
    assert said(text, [*BRAWL[:4], replace(BRAWL[4], aliases=("balafré",))]) == "attack>g2"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Je renverse la table sur les deux gobelins.", "free_action"),
        ("Soit je charge l'orque, soit je recule.", "undecided"),
        ("Gunther emberlificote tout le monde.", "unread"),
    ],
)
def test_a_deed_that_cannot_be_read_is_a_question(text, code):
    assert said(text) == f"?{code}"


def test_a_story_without_a_deed_is_marked_as_such():
    assert reading("La neige tombait. Gunther avait froid.").story_only
    assert not reading("[hrp]Absent ce week-end.[/hrp]").story_only


def test_only_plain_short_prose_is_sure():
    assert declaration("Je dégaine et je frappe l'orque.").sure
    assert not declaration("Gunther écrapoutit son poing sur le nez de l'orque.").sure
    assert not declaration("Il pleut sur la ville. " * 12 + "Je frappe l'orque.").sure


def test_an_action_keeps_its_words_and_its_rule():
    text = "[quote]Bla[/quote]Il pleut, [b]je frappe l’orque[/b] !"
    (action,) = declaration(text).actions
    assert text[slice(*action.span)] == "je frappe l’orque"
    assert "frapper" in action.rule


@pytest.mark.parametrize(
    ("meaning", "expected"),
    [("auto", "move"), ("action", "draw move"), ("thought", "move"), ("aside", "draw")],
)
def test_a_boards_style_says_what_italics_are(meaning, expected):
    assert said("[i]Je dégaine ma dague.[/i] Je recule.", style=Style(italics=meaning)) == expected


def test_asterisks_declare_by_default_when_nothing_else_does():
    assert said("*dégaine sa dague*") == "draw"
    assert said("*dégaine sa dague*", style=Style(asterisks="thought")) == ""


def test_names_say_which_of_an_accounts_characters_acts():
    found = reading("Gunther frappe l'orque. Elle recharge.", commands=("gunther", "elsa"))
    assert [(d.fighter, spell_out(d.actions)) for d in found.declarations] == [
        ("gunther", "attack>grunt"),
        ("elsa", "reload"),
    ]


def test_a_bare_je_goes_to_the_only_character_awaited_or_asks():
    both = ("gunther", "elsa")
    assert declaration("Je recharge.", commands=both, awaited=["elsa"]).fighter == "elsa"
    assert said("Je recharge.", commands=both, awaited=both) == "?which_fighter"


@pytest.mark.parametrize(
    "text", ["Je ne fais rien ce tour-ci.", "Gunther n'agit pas.", "Je passe mon tour."]
)
def test_prose_that_passes_the_turn_is_an_unsure_wait(text):
    found = declaration(text)
    assert (spell_out(found.actions), found.sure) == ("wait", False)


def test_another_fighters_idleness_passes_no_turn():
    assert said("Elsa ne fait rien.") == ""


def test_running_away_is_a_move():
    (action,) = declaration("Gunther s'enfuit.").actions
    assert (action.kind, action.args) == ("move", {"direction": "away"})
