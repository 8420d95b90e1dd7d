import pytest
from hypothesis import given
from hypothesis import strategies as st

from scraper import Roll, ScraperError, read_page
from scraper.document import parse
from scraper.page import read_tree
from scraper.reading import Reading
from tests.scraper.pages import FIRST_TEXT, GUESTS_TEXT, page_with, text_read


@pytest.mark.parametrize(
    ("served", "typed"),
    [
        ("[action]attaque <strong>Gr</strong>unt", "[action]attaque [b]Gr[/b]unt"),
        ("<strike>fuit</strike>", "[strike]fuit[/strike]"),
        ('<span style="text-decoration: line-through">a</span>', "[strike]a[/strike]"),
        ('<font color="#f00">a</font>', "[color=#f00]a[/color]"),
        ('<span style="font-size: 12px; background-color: red">a</span>', "[size=12]a[/size]"),
        ('<div align="center">a</div>', "[center]a[/center]"),
        ('[Cible <img src="/i/a.png" alt="Mad" longdesc="9" />]', "[Cible :x]"),
        ('<img src="/i/twemoji/16x16/1f525.png" alt="Le gué 1f525" />', "🔥"),
        ('<img src="/carte.png" alt="Le gué attaque" />', "[img]/carte.png[/img]"),
        ("<a class='mentiontag' data-id='7' href='/u7'>@Aldric</a>", "@Aldric"),
        ("scr&#105;pt $&#40;", "script $("),
        ("<fiche>a<y>b</y></fiche><style>p{}</style>", "ab"),
        ("<div>a</div><div>b</div>c<br /><p>d</p>", "a\nb\nc\nd"),
        ("<blockquote><div>a</div></blockquote>", "[quote]a[/quote]"),
        (
            "<blockquote><div><cite>[A] b a écrit:</cite>c</div></blockquote>",
            '[quote="(A) b"]c[/quote]',
        ),
        (
            '<dl class="codebox spoiler"><dt class="spoiler_title">Plan:</dt>'
            '<dd><div class="spoiler_content" hidden="until-found">a</div></dd></dl>',
            "[spoiler=Plan]a[/spoiler]",
        ),
        (
            '<dl class="codebox"><dt>Spoiler:</dt><dd class="spoiler_closed"></dd>'
            '<dd><div class="spoiler_content hidden">a</div></dd></dl>',
            "[spoiler]a[/spoiler]",
        ),
        ('<dl class="codebox hidecode"><dd>a</dd></dl>', "[hide]a[/hide]"),
        (
            '<dl class="codebox"><dt>Code:</dt><dd><code>&#91;b&#93;<br />a</code></dd></dl>',
            "[code][b]\na[/code]",
        ),
        ("<table><tr><td>a</td></tr></table>", "[table][tr][td]a[/td][/tr][/table]"),
        ('<ol type="1"><li>a</li></ol><hr />', "[list=1][*]a[/list][hr]"),
        ('a<dl class="attachbox"><dd>Vu 3 fois</dd></dl>', "a"),
    ],
)
def test_forumactif_markup_turns_back_into_bbcode(served, typed):
    assert text_read("forumactif_modernbb", served) == typed


def test_a_session_id_or_a_view_counter_does_not_change_the_text():
    body = (
        '<a class="postlink-local" href="./faq.php?a=1&amp;sid={0}">aide</a>'
        '<div class="inline-attachment">Vu {0} fois</div>'
    )
    texts = {text_read("phpbb_prosilver_3.3", body.format(digit * 32)) for digit in "12"}
    assert texts == {"[url=./faq.php?a=1]aide[/url]"}


def test_text_nested_beyond_the_limit_is_kept_as_a_quote():
    text = text_read("phpbb_prosilver_3.3", "<b>" * 400 + "fuit" + "</b>" * 400)
    assert text == "[b]" * 100 + "[quote]fuit[/quote]" + "[/b]" * 100


def test_nesting_without_end_is_refused_rather_than_cut():
    with pytest.raises(ScraperError) as error:
        text_read("phpbb_prosilver_3.3", "<b>" * 5000)
    assert error.value.code == "too_large"


FRAGMENTS = [
    "<div>", "</div>", "<dl class='codebox'>", "<dd>", "<dt>", "<table>", "<tr>", "<td>", "<a>",
    "<blockquote>", "<cite>", "<code>", "<br>", "<img>", "<?x?>", "<!-- -->", "é", "\n", "&#0;",
    "<img src='/twemoji/d800-fffff.png'>", "<div class='post--5'>", "<div class='quotecontent'>",
    "&#1;", "\x0c",
]  # fmt: skip


@given(
    st.sampled_from(["forumactif_custom", "forumactif_punbb", "phpbb_prosilver_3.3"]),
    st.lists(st.sampled_from(FRAGMENTS), max_size=12),
)
def test_broken_markup_leaves_earlier_posts_whole(name, fragments):
    posts = read_page(page_with(name, (GUESTS_TEXT, "".join(fragments)))).posts
    assert posts[0].text.endswith(FIRST_TEXT)


RESULT = (
    "Le membre '<strong>Maëlle d'Ys</strong>' a effectué l'action suivante : Lancer de dés<hr />"
    "<strong>#1</strong> 'Dé d'attaque' : <strong>3, 5</strong><br />----------------<br />"
    "<strong>#2</strong> 'd6' : <br /><img src=\"https://images.invalid/12/six.png\" />"
)


def rolls_of(body, **settings):
    raw = page_with("forumactif_modernbb", ("Aldric tire <strong>son épée</strong>.", body))
    return read_tree(parse(raw), Reading(**settings)).posts[0].rolls


def test_the_dice_accounts_result_post_is_attributed_to_the_player_it_names():
    assert rolls_of(RESULT, dice_account="aldric", dice_faces={"six.png": 6}) == (
        Roll("Maëlle d'Ys", "Dé d'attaque", (3, 5), separate=True),
        Roll("Maëlle d'Ys", "d6", (6,), separate=True),
    )


def test_an_unlisted_face_image_gives_a_roll_without_faces():
    assert rolls_of(RESULT, dice_account="Aldric")[1].faces == ()


@pytest.mark.parametrize("account", [None, "Fondateur"])
def test_a_player_typing_the_sentence_rolls_nothing(account):
    assert rolls_of(RESULT, dice_account=account) == ()


def test_inline_rolls_belong_to_the_posts_author_unless_quoted():
    rolled = (
        "<strong>Aldric a effectué 2 lancé(s) d'un d10 : </strong>"
        '<dl class="codebox"><dd>4 , 9</dd></dl>'
        '<dl class="codebox"><dd><strong>Nombre aléatoire (1,20) : </strong>7</dd></dl>'
    )
    assert rolls_of(f"{rolled}<blockquote><div>{rolled}</div></blockquote>") == (
        Roll("Aldric", "d10", (4, 9), separate=False),
        Roll("Aldric", "rand(1,20)", (7,), separate=False),
    )
