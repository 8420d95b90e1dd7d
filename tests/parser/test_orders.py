from dataclasses import replace

import pytest

from parser import read_order
from tests.parser.fight import (
    BRAWL,
    DUEL,
    GRUNT,
    GUNTHER,
    VOCABULARY,
    declaration,
    question,
    reading,
    said,
    spell_out,
)

HORDE = ("grunt", "g1", "g2")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[action]attaque Grunt[/action]", "attack>grunt"),
        ("[Charge : Grunt]", "charge>grunt"),
        ("[action]mouvement vers le pont · tir sur Grunt[/action]", "move shoot>grunt"),
        ("Action : visée • attaque Grunt", "aim attack>grunt"),
        ("[action]attaque Grunt (sinon Gobelin 2) + parade[/action]", "attack>grunt parry"),
        ("[action]tir sur Grunt (s'il tombe, gob 1), puis recharge[/action]", "shoot>grunt reload"),
        ("{Tir: gob 2} {Mouvement: 2 cases}", "shoot>g2 move"),
        ("Action : visée + tir sur l’orque", "aim shoot>grunt"),
        ("Action - attaque basique - Gobelin 1", "attack>g1"),
        ("Action : tir\nCible : Grunt", "shoot>grunt"),
        ("#parade", "parry"),
        ("#posturedefensive", "defensive_stance"),
        ("[ACTION]DEGAINER[/ACTION] [ACTION]Att. rapide grunt", "draw swift_attack>grunt"),
        ("[acton]ataque grunt", "attack>grunt"),
        ("[Chrage : Grunt]", "charge>grunt"),
        ("[action]attaque [b]Gr[/b]unt[/action]", "attack>grunt"),
        ("[action]attaque\xa0Grunt[action]", "attack>grunt"),
        ("[Attaque] [Cible\xa0:Grunt]", "attack>grunt"),
        ("[action]attaque Grunt à l’arc[/action]", "shoot>grunt"),
        ("[action]mouvement x2[/action]", "move move"),
        ("[action]2 attaques sur Grunt[/action]", "swift_attack>grunt"),
        ("[action]Je me relève et j'attaque l'orque[/action]", "stand attack>grunt"),
        ("[action]attaque Elsa[/action]", "attack>elsa"),
        ("[action]passe son tour[/action]", "wait"),
        ("[action]se rend[/action]", "yield"),
        ("[action]quitte le combat[/action]", "flee"),
    ],
)
def test_a_tag_is_read_as_typed_and_is_sure(text, expected):
    found = declaration(text)
    assert (spell_out(found.actions), found.tier, found.sure) == (expected, "tag", True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[spoiler]Attaque (1/2) + Parade (1/2)\nCC 42, B 9/12[/spoiler]", "attack>grunt parry"),
        ("((mvt 3 cases puis att))", "move attack>grunt"),
        ("HRP : je dégaine et je charge", "draw charge>grunt"),
        ("Action 1 : se lever\nAction 2 : visée", "stand aim"),
        ("[size=85]Tir, portée courte[/size]", "shoot>grunt"),
        ("[hrp]Pas une charge. Attaque rapide, 2 attaques.[/hrp]", "swift_attack>grunt"),
        ("[hrp]Attaque au prochain tour, là je recharge[/hrp]", "reload"),
        ("(attaque)\nEDIT : finalement je recule", "move"),
        ("Visée + tir sur Grunt", "aim shoot>grunt"),
    ],
)
def test_a_summary_is_read(text, expected):
    found = declaration(f"La pluie redouble.\n{text}", DUEL)
    assert (spell_out(found.actions), found.tier) == (expected, "summary")


@pytest.mark.parametrize(
    "text",
    [
        "[hrp]Est-ce qu'on peut viser et tirer ?[/hrp]",
        "(mon attaque a raté, dommage)",
        "[spoiler]Mouvement : 4\nAttaques : 1[/spoiler]",
    ],
)
def test_chat_about_actions_declares_nothing(text):
    assert said(text, DUEL) == ""


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[action]danse la gigue[/action]", "unknown_action"),
        ("[action]attaque Grunt + pirouette[/action]", "unknown_action"),
        ("[action]attaque au prochain tour[/action]", "unknown_action"),
        ("[action]attaque Bob[/action]", "unknown_target"),
        ("[action]attaque Gobelin 3[/action]", "unknown_target"),
        ("[action]attaque gobelin[/action]", "ambiguous_target"),
        ("[action]attaque Grunt ou parade[/action]", "undecided"),
        ("[action]Elsa : tir sur Grunt[/action]", "not_yours"),
        ("[action]libre : je coupe la corde du lustre[/action]", "free_action"),
        ("Je frappe Grunt.\n[action]tir sur gobelin 1[/action]", "contradiction"),
        ("[action]parade[/action]" * 13, "too_long"),
    ],
)
def test_an_order_that_cannot_be_followed_is_a_question(text, code):
    assert said(text) == f"?{code}"


def test_a_misspelt_name_is_only_suggested():
    asked = question("[action]visée + tir sur Grnt[/action]")
    assert asked.name == "Grnt"
    assert [spell_out(actions) for actions in asked.suggestions] == ["aim shoot>grunt"]


def test_an_exact_name_beats_a_longer_one():
    roster = [GUNTHER, replace(GRUNT, id="daniel", name="Daniel"), replace(GRUNT, name="Dan")]
    assert said("[action]attaque Dan[/action]", roster) == "attack>grunt"


def test_a_tag_outranks_a_summary_and_the_prose():
    assert said("Je frappe Grunt. (parade) [action]charge Grunt[/action]") == "charge>grunt"


def test_a_tag_without_a_target_takes_the_one_in_the_prose():
    assert said("Je fonce sur le second gobelin. [action]charge[/action]") == "charge>g2"


@pytest.mark.parametrize(
    ("order", "args"),
    [
        ("mouvement en C4", {"square": "C4"}),
        ("recule loin de Grunt", {"of": "grunt", "direction": "away"}),
        ("mouvement vers gob 2", {"of": "g2", "direction": "towards"}),
        ("attaque Grunt à la dague", {"weapon": "dague"}),
        ("dégaine son épée à deux mains", {"weapon": "arme à deux mains"}),
        ("changement d'arme (arc > hache)", {"weapon": "arme à une main"}),
        ("attaque le plus faible", {"pick": "weakest"}),
        ("soins sur Elsa", {"skill": "soins", "of": "elsa"}),
        (
            "focalisation + éclair sur Grunt, 2 dés",
            {"spell": "foudre", "channel": "yes", "dice": "2"},
        ),
        ("tir dès que Grunt bouge", {"when": "Grunt bouge", "watch": "grunt"}),
    ],
)
def test_an_order_carries_its_arguments(order, args):
    (found,) = read_order(order, BRAWL, "gunther", VOCABULARY).declarations
    assert [action.args for action in found.actions] == [args]


def test_a_fighters_own_words_come_before_the_vocabulary():
    words = {"weapon": {"épée": "rapière"}, "spell": {"toucher glacial": "toucher glacial"}}
    roster = [replace(GUNTHER, words=words), GRUNT]
    found = declaration("[action]attaque à l'épée + toucher glacial sur Grunt[/action]", roster)
    assert [a.args for a in found.actions] == [{"weapon": "rapière"}, {"spell": "toucher glacial"}]


@pytest.mark.parametrize(
    ("text", "fallback"),
    [
        ("[action]attaque gob 1, sinon gob 2[/action]", "attack>g2"),
        ("[action]attaque gob 1. Si gob 1 tombe, charge Grunt[/action]", "charge>grunt"),
        ("J'attaque le gobelin 1. S'il tombe, je recule.", "move"),
        ("J'attaque le gobelin 1, sinon l'orque.", "attack>grunt"),
    ],
)
def test_a_fallback_hangs_on_the_action_it_replaces(text, fallback):
    (action,) = declaration(text).actions
    assert (action.target, spell_out(action.fallback)) == ("g1", fallback)


def test_an_order_until_death_stands():
    assert declaration("J'attaque Grunt jusqu'à sa mort.").standing
    assert not declaration("J'attaque Grunt.").standing


def test_standing_answers_may_come_without_an_action():
    found = declaration("[défense : esquive] [Destin : non]")
    assert (found.actions, found.choices) == ((), {"defence": "dodge", "fate": "no"})


def test_prefixes_and_groups_say_who_acts():
    text = "[action]les gobelins : attaquent Elsa\nGrunt : visée + attaque Gunther[/action]"
    found = reading(text, commands=HORDE).declarations
    assert {d.fighter: spell_out(d.actions) for d in found} == {
        "g1": "attack>elsa",
        "g2": "attack>elsa",
        "grunt": "aim attack>gunther",
    }


def test_an_order_for_one_of_several_fighters_must_name_it():
    assert said("[action]attaque Elsa[/action]", commands=HORDE) == "?which_fighter"


def test_only_tags_count_in_a_narration():
    found = reading(
        "Grunt frappe Elsa. (Grunt : parade) [Fin du round]", commands=HORDE, tags_only=True
    )
    assert (found.declarations, found.questions) == ((), ())
    assert [directive.kind for directive in found.directives] == ["close"]


def test_an_empty_typed_order_is_a_question():
    assert [q.code for q in read_order(" ", BRAWL, "gunther", VOCABULARY).questions] == [
        "unknown_action"
    ]


@pytest.mark.parametrize("order", ["tir sur le Tireur", "tire sur le tireur"])
def test_an_actions_name_is_not_the_start_of_a_fighters(order):
    roster = [*BRAWL, replace(GRUNT, id="sniper", name="Tireur", aliases=())]
    assert said(f"[action]{order}[/action]", roster) == "shoot>sniper"


@pytest.mark.parametrize("count", ["20 fois", "vingt fois", "x20"])
def test_an_unlikely_number_of_blows_is_not_sure(count):
    found = declaration(f"[action]attaque {count} Grunt[/action]")
    assert (spell_out(found.actions), found.sure) == ("swift_attack>grunt", False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[action]Gunther : libre : je renverse la table[/action]", "je renverse la table"),
        ("[action]action libre : je crie, et je saute[/action]", "je crie, et je saute"),
        ("[action]libre : je [b]siffle[/b] + parade[/action]", "je siffle"),
        ("[quote=Elsa]Vite ! [action]attaque [b]Grunt[/b][/action]", "Vite ! attaque Grunt"),
        ("Je frappe le gobelin qui ricane.", "Je frappe le gobelin qui ricane"),
    ],
)
def test_a_question_quotes_the_deed_without_labels_or_markup(text, words):
    assert question(text).words == words


@pytest.mark.parametrize("form", ["[action]{}[/action]", "Il pleut.\n(({}))"])
@pytest.mark.parametrize("order", ["fuite", "fuit", "s'enfuit", "fuit le combat"])
def test_running_away_is_a_move(form, order):
    (action,) = declaration(form.format(order)).actions
    assert (action.kind, action.args) == ("move", {"direction": "away"})
