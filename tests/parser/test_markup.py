import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parser import find_blocks, own_words
from tests.parser.fight import BRAWL, question, reading, said, spell_out

TAG = "[action]attaque Grunt[/action]"
PIECES = [
    *(f"[{slash}{name}]" for slash in ("", "/") for name in ("quote", "code", "s", "i", "action")),
    *("[spoiler]", "[/spoiler]", '[quote="[MJ] Bob"]', "[size=85]", "[color=red]", "[hrp]"),
    *'[]{}()«»*#:+,.?\n-"œİ²',
    *("je ", "il ", "le ", "frappe ", "tire ", "Grunt", "gobelin ", "2 ", "sinon ", "si ", "et "),
    *(
        "Action : ",
        "parade ",
        "dès que ",
        "ou ",
        "de ",
        "pour ",
        "son épée ",
        "Elsa : ",
        "l'",
        "x2",
    ),
]
POSTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


@pytest.mark.parametrize(
    "text",
    [
        f'[quote="Elsa"]{TAG}[/quote]',
        f"[quote][quote]Bla[/quote]{TAG}[/quote]",
        f'[QUOTE="[MJ] Bob" post_id=3]{TAG}[/QUOTE]',
        f"[code][quote]{TAG}[/code]",
        f"[strike]{TAG}[/strike]",
        "[s]Je frappe Grunt.[/s]",
        "[quote]Action : attaque Grunt\nCible : Grunt[/quote]",
    ],
)
def test_quotes_code_and_struck_text_declare_nothing(text):
    assert said(text) == ""


def test_an_unclosed_quote_over_a_tag_is_a_question():
    asked = question(f"[quote=Elsa]À toi !\n{TAG}")
    assert (asked.code, spell_out(asked.suggestions[0])) == ("unclosed_quote", "attack>grunt")


def test_an_unclosed_quote_after_a_tag_changes_nothing():
    assert said(f"{TAG}[quote]Je recule.") == "attack>grunt"


def test_a_closing_box_completes_prose_but_is_never_sure():
    (found,) = reading("Je fais feu.\n[quote]Action : tir\nCible : Grunt[/quote]").declarations
    assert (spell_out(found.actions), found.sure) == ("shoot>grunt", False)


def test_a_pasted_reply_declares_nothing():
    reply = (
        "[b]Le pont — round 3[/b]\n\n[b]Gunther[/b] abat son épée sur Grunt.\n"
        "[size=85]CC 42 + 10 (charge) = 52 · d100 [b]27[/b] : touché[/size]"
    )
    assert said(reply) == ""
    assert said(f"{reply}\n[action]parade[/action]") == "parry"


def test_an_enormous_post_is_refused():
    assert said("a" * 200_001) == "?too_long"


def test_own_words_leave_out_markup_and_what_others_wrote():
    assert own_words("[quote]Non.[/quote][b]Oui[/b], [s]hier[/s]demain.") == "Oui, demain."


def test_blocks_are_found_closed_or_not_and_never_in_a_quote():
    text = "[quote][combat]a[/combat][/quote][Combat][b]b[/b][/combat] et [combat]\nc"
    assert find_blocks(text, "combat") == ["b", "c"]


@settings(max_examples=300)
@given(POSTS, st.sampled_from([("gunther",), ("gunther", "elsa"), ()]))
def test_any_post_is_read_with_spans_inside_it(text, commands):
    found = reading(text, commands=commands)
    actions = [action for declaration in found.declarations for action in declaration.actions]
    for item in (*found.declarations, *actions, *found.questions):
        assert 0 <= item.span[0] <= item.span[1] <= len(text)
    assert {action.target for action in actions} <= {None, *(fighter.id for fighter in BRAWL)}
    assert {declaration.fighter for declaration in found.declarations} <= set(commands)


@given(POSTS.filter(lambda text: "quote" not in text and "code" not in text))
def test_nothing_in_a_named_quote_declares(text):
    assert said(f"[quote=Elsa]{text}[/quote]") == ""
