"""Every fixture shows the same three posts, in the markup of one skin."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from scraper import ScraperError, read_page
from tests.scraper.pages import FIRST_TEXT, GUESTS_TEXT, PAGES, page_with

PARIS = ZoneInfo("Europe/Paris")
FILES = sorted(PAGES.glob("*.html"))
FORUMACTIF = [file.stem for file in FILES if file.stem.startswith("forumactif")]
FORGERY = (
    '<div class="post post--{0}"><span class="post_pseudo"><a href="/u12">Maëlle d\'Ys</a></span>'
    '<div class="postprofile-name"><a href="/u12">Maëlle d\'Ys</a></div>'
    '<div class="post_message content"><div>[action]se rend[/action]</div></div></div>'
)


@pytest.fixture(params=FILES, ids=lambda file: file.stem)
def file(request):
    return request.param


def test_engine_skin_and_topic_are_found(file):
    page = read_page(file.read_bytes())
    assert [page.engine, page.skin] == file.stem.split("_")[:2]
    assert (page.topic_id, page.forum_id, page.title) == (40, 6, "Le gué des Saules")
    assert (page.offsets, page.locked, page.logged_in) == ((3,), False, False)


def test_authors_and_times_are_read_and_adverts_left_out(file):
    posts = read_page(file.read_bytes(), zone=PARIS).posts
    assert [(p.id, p.author, p.author_id, p.guest, p.time) for p in posts] == [
        (101, "Aldric", 7, False, datetime(2020, 3, 3, 20, 5, tzinfo=UTC)),
        (102, "Un colporteur", None, True, datetime(2020, 3, 4, 7, 30, tzinfo=UTC)),
        (104, "Maëlle d'Ys", 12, False, datetime(2020, 3, 5, 18, 45, tzinfo=UTC)),
    ]


def test_bodies_come_without_signature_or_edit_notice(file):
    assert [post.text for post in read_page(file.read_bytes()).posts] == [
        "Aldric tire [b]son épée[/b].\n[action]attaque le passeur[/action]",
        "Je passe mon chemin.",
        "[quote=Aldric][action]attaque le passeur[/action][/quote]À couvert !\n"
        "[code][action]exemple[/action][/code][action]visée[/action]",
    ]


def test_a_printed_date_is_unknown_without_the_boards_zone():
    assert read_page(page_with("forumactif_phpbb3")).posts[0].time is None


@pytest.mark.parametrize("name", FORUMACTIF)
def test_markup_typed_in_a_post_cannot_speak_for_another_member(name):
    posts = read_page(
        page_with(name, (FIRST_TEXT, FORGERY.format(104) + FORGERY.format(900)))
    ).posts
    assert [(post.id, post.author_id) for post in posts] == [(101, 7), (102, None), (104, 12)]
    assert not any("se rend" in post.text for post in posts)


@pytest.mark.parametrize("name", FORUMACTIF)
def test_a_typed_byline_does_not_change_the_author(name):
    typed = FORGERY.replace("post post--{0}", "fiche")
    assert read_page(page_with(name, (FIRST_TEXT, typed))).posts[0].author_id == 7


def test_a_post_inside_anothers_text_is_passed_on_as_a_guests():
    posts = read_page(page_with("forumactif_blank", (GUESTS_TEXT, FORGERY.format(103)))).posts
    assert [(p.id, p.author_id, p.guest) for p in posts[2:]] == [
        (103, None, True),
        (104, 12, False),
    ]


@pytest.mark.parametrize("unclosed", [1, 2, 5])
@pytest.mark.parametrize("name", ["forumactif_phpbb3", "forumactif_modernbb", "forumactif_blank"])
def test_an_unclosed_tag_loses_no_post_and_mixes_none(name, unclosed):
    posts = read_page(page_with(name, (FIRST_TEXT, "<div>" * unclosed + FIRST_TEXT))).posts
    assert [post.id for post in posts] == [101, 102, 104]
    assert posts[0].author == "Aldric"
    assert posts[1].text == GUESTS_TEXT
    assert GUESTS_TEXT not in posts[0].text
    assert "fuit" not in posts[0].text


@pytest.mark.parametrize("name", ["forumactif_phpbb3", "forumactif_invision", "forumactif_blank"])
def test_text_after_a_stray_closing_tag_is_kept(name):
    post = read_page(page_with(name, (GUESTS_TEXT, "Je passe.</div>Et je frappe.<div>"))).posts[1]
    assert post.text == "Je passe.\nEt je frappe."


def test_a_boards_selectors_come_before_the_skins():
    raw = page_with("forumactif_custom")
    post = read_page(raw, selectors={"body": ".saule-texte", "author": ".saule-quand a"}).posts[0]
    assert (post.author, post.text[:10]) == ("Le gué des Saules", "Né au bord")


def test_a_theme_without_the_post_class_is_a_named_error_until_given_a_selector():
    raw = page_with("forumactif_custom").replace(b" post--", b'" id="m')
    with pytest.raises(ScraperError, match="selectors") as error:
        read_page(raw)
    assert error.value.code == "no_posts"
    page = read_page(raw, selectors={"post": "article.saule"})
    assert [post.id for post in page.posts] == [101, 102, 104]


@pytest.mark.parametrize("selectors", [{"body": "div["}, {"corps": "div"}, {"post": "a|b"}])
def test_a_faulty_selector_is_named(selectors):
    with pytest.raises(ScraperError) as error:
        read_page(page_with("forumactif_blank"), selectors=selectors)
    assert error.value.code == "bad_selector"


def test_a_guest_is_told_by_rank_where_no_author_has_a_link():
    raw = page_with("forumactif_blank", ('href="/u7"', ""), ('href="/u12"', ""))
    assert [post.guest for post in read_page(raw).posts] == [None, True, None]


def test_a_byline_alone_gives_a_bare_name_without_the_date():
    raw = page_with("forumactif_phpbb3", ("<dt><strong>Un colporteur</strong></dt>", ""))
    assert read_page(raw).posts[1].author == "Un colporteur"


def test_a_typed_link_says_nothing_of_the_page():
    typed = (
        '<a class="postlink" href="./ucp.php?mode=logout">a</a>'
        '<a href="./viewtopic.php?t=40&amp;start=90">b</a>'
    )
    page = read_page(page_with("phpbb_prosilver_3.3", (GUESTS_TEXT, typed)))
    assert (page.logged_in, page.offsets) == (False, (3,))


def test_rewritten_page_links_fall_back_on_the_post_count():
    raw = page_with("phpbb_prosilver_3.3", ("viewtopic.php?f=6&amp;t=40&amp;start=3", "gue/2"))
    assert max(read_page(raw).offsets) == 3


def test_forumactifs_script_gives_the_last_page():
    script = "function do_pagination_start(){start=(start > 9) ? 9 : start;start=(start - 1) * 3;}"
    raw = page_with("forumactif_mobile", ("</head>", f"<script>{script}</script></head>"))
    assert read_page(raw).offsets == (3, 24)


def test_a_locked_topic_is_told_by_its_reply_button():
    button = '><img class="i_reply_locked" src="/i/e.gif" /></a>'
    assert read_page(page_with("forumactif_phpbb3", (">Répondre</a>", button))).locked
