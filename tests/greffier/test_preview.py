import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from greffier.preview import to_html


@pytest.mark.parametrize(
    ("engine", "bbcode", "html"),
    [
        ("phpbb", "[B]a[/b]\nb", '<strong class="text-strong">a</strong><br>\nb'),
        ("phpbb", "[u]a", "<u>a</u>"),
        ("forumactif", "[u]a", "[u]a"),
        ("phpbb", "[strike]a[/strike][hr]", "[strike]a[/strike][hr]"),
        ("forumactif", "[strike]a[/strike][hr]", "<strike>a</strike><hr />"),
        ("phpbb", "[action]<b>[/action]", "[action]&lt;b&gt;[/action]"),
        ("phpbb", "[size=85]a[/size]", "<small>a</small>"),
        ("forumactif", "[size=18]a[/size]", "<big>a</big>"),
        ("phpbb", "[size=201]a[/size]", "[size=201]a[/size]"),
        ("phpbb", "[color=red;x]a[/color]", "[color=red;x]a[/color]"),
        ("phpbb", "[url=javascript:x()]a[/url]", "[url=javascript:x()]a[/url]"),
        ("phpbb", "[img]data:x[/img]", "[img]data:x[/img]"),
        ("phpbb", "[list]\n[*]a[*]b[/list]", "<ul><li>a</li><li>b</li></ul>"),
        ("forumactif", "[table][tr][td]a[/td][/tr][/table]", "<table><tr><td>a</td></tr></table>"),
        ("forumactif", "[td]a[/td]", "[td]a[/td]"),
        ("forumactif", "[b][i]a[/b]", "<strong><i>a</i></strong>"),
    ],
)
def test_an_engine_renders_its_own_tags_and_no_other(engine, bbcode, html):
    assert to_html(bbcode, engine) == html


def parsed(bbcode, engine="phpbb", **options):
    return BeautifulSoup(f"<div>{to_html(bbcode, engine, **options)}</div>", "lxml").div


def test_code_keeps_tags_as_text():
    assert parsed("[code][b]a[/b]\n :)[/code]", smilies="/s").code.string == "[b]a[/b]\n :)"


@pytest.mark.parametrize("opening", ['="Le [MJ]"', '="Le [MJ]" post_id=3 time=9'])
def test_a_quote_names_its_author(opening):
    assert parsed(f"[quote{opening}]a[/quote]").cite.string.startswith("Le [MJ] a écrit")


def test_phpbb_deletes_quotes_deeper_than_three():
    assert parsed("[quote]1[quote]2[quote]3[quote]4[/quote]5").get_text() == "1235"


def test_a_long_bare_address_is_shortened_in_the_text_only():
    address = "https://example.org/" + "a" * 60
    link = parsed(f"Voir {address}.").a
    assert (link["href"], " ... " in link.string) == (address, True)


def test_inline_styles_are_those_the_engine_serves():
    assert parsed("[color=red]a[/color]", inline_styles=True).span["style"] == "color:red"


def test_nesting_is_bounded():
    assert to_html("[u]" * 20_000, "phpbb").count("<u>") == 40


def test_an_unknown_engine_is_named():
    with pytest.raises(ValueError, match="vbulletin"):
        to_html("", "vbulletin")


PIECES = """[b] [/b] [url= [url] [/url] [img] [/img] [quote= [/quote] [color= [/color] [font= ] [
[/font] [spoiler= [/spoiler] [code] [/code] [size=9] " ' < > {} … <script> javascript:x
http://a.fr/ onclick=x""".split()  # noqa: SIM905


@given(st.lists(st.sampled_from([*PIECES, " "])), st.sampled_from(["phpbb", "forumactif"]))
def test_no_text_yields_a_script_a_style_or_a_foreign_link(pieces, engine):
    for element in parsed("".join(pieces), engine).find_all():
        assert element.name != "script"
        assert set(element.attrs) <= {"class", "href", "rel", "src", "alt", "color", "face"}
        assert element.get("href", element.get("src", "#")).startswith(("http://", "#"))
