import httpx
import pytest
from bs4 import BeautifulSoup

from greffier.practice import PracticeBoard


def fill(board, count):
    for number in range(count):
        board.post(1, "Gunther", f"Message {number}")


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("t=1", [1, 2, 3]),
        ("t=1&start=3", [4, 5, 6]),
        ("t=1&start=2", [3, 4, 5]),
        ("t=1&start=900", [7]),
        ("t=1&start=abc", [1, 2, 3]),
        ("t=99&p=5", [4, 5, 6]),
        ("t=1&sk=t&sd=d", [7, 6, 5]),
    ],
)
def test_phpbb_pages_by_offset_or_by_post(start, visit, query, ids):
    board = start("phpbb", page_size=3)
    fill(board, 6)
    assert visit(board).open(f"viewtopic.php?{query}").post_ids == ids


@pytest.mark.parametrize("path", ["t1p3-x", "t1p90-", "viewtopic?p=4", "vieux-t1-3.htm"])
def test_forumactif_addresses_reach_the_last_page(start, visit, path):
    board = start("forumactif", page_size=3, adverts=False)
    fill(board, 4)
    assert visit(board).open(path).post_ids == [4, 5]


def test_phpbb_links_carry_the_sid_until_the_cookie_returns(start, visit):
    guest = visit(start("phpbb"))
    assert "sid=" in guest.open("viewtopic.php?t=1").page.select_one("h2 a")["href"]
    assert "sid=" not in guest.open("viewtopic.php?t=1").page.select_one("h2 a")["href"]


@pytest.mark.parametrize("skin", ["phpbb3", "modernbb"])
def test_forumactif_shows_adverts_to_guests_only(start, visit, skin):
    board = start("forumactif", skin=skin)
    fill(board, 2)
    assert visit(board).open("t1-").post_ids == [1, 2, 0, 3, 0]
    assert visit(board, "Gunther").open("t1-").post_ids == [1, 2, 3]


def test_a_late_approval_appears_before_later_posts(start, visit, engine):
    board = start(engine, adverts=False)
    held = board.post(1, "Éloïse", "J’attends", approved=False)
    board.post(1, "Gunther", "Moi non")
    guest = visit(board)
    assert guest.open(board.topic_url(1)).post_ids == [1, 3]
    board.approve(held)
    assert guest.open(board.topic_url(1)).post_ids == [1, 2, 3]


def test_only_a_phpbb_moderator_still_sees_a_deleted_post(start, visit):
    board = start("phpbb")
    board.delete(board.post(1, "Gunther", "Oups"))
    assert visit(board, "Gunther").open("viewtopic.php?p=2").post_ids == [1]
    assert visit(board, "MJ").open("viewtopic.php?p=2").texts(".deleted .content") == ["Oups"]
    assert [post.id for post in board.posts(1)] == [1]


def test_a_rename_reaches_old_posts_but_not_a_guest_of_that_name(start, visit):
    board = start("phpbb")
    board.post(1, "Gunther", "Moi")
    board.post(1, "Gunther", "Un autre", guest=True)
    board.rename("Gunther", "Sire Gunther")
    guest = visit(board).open(board.topic_url(1))
    assert guest.texts("p.author a.username") == ["Sire Gunther"]
    assert guest.texts("p.author span.username") == ["Gunther"]


def test_a_signature_stands_outside_the_body(start, visit, engine):
    board = start(engine)
    board.post(1, "Éloïse", "Bonjour")
    guest = visit(board).open(board.topic_url(1))
    assert guest.texts("#p2 .content") == ["Bonjour"]
    assert guest.texts("#sig2")[0].endswith("[action]fuit[/action]")


def test_a_listing_puts_the_topic_that_moved_first_and_links_its_last_post(start, visit, engine):
    board = start(engine, topics_per_page=2)
    for title in ("Deux", "Trois"):
        board.add_topic(1, title, "MJ", "…")
    board.post(1, "Gunther", "Me voilà")
    guest = visit(board).open(board.forum_url(1))
    assert guest.texts("a.topictitle") == ["Embuscade à l’aube", "Trois"]
    assert guest.page.select_one("dd.lastpost a")["href"].endswith(("#p4", "#4"))
    assert guest.click("2").texts("a.topictitle") == ["Deux"]


def test_dates_are_spelt_as_each_engine_does(start, visit, clock):
    phpbb = visit(start("phpbb")).open("viewtopic.php?t=1")
    assert phpbb.page.time["datetime"] == "2026-08-20T10:00:00+00:00"
    assert phpbb.texts("time") == ["20 août 2026, 12:00"]
    guest = visit(start("forumactif", skin="modernbb", adverts=False))
    for shown in ("Aujourd'hui à 12:00", "Hier à 12:00", "Jeu 20 Aoû 2026 - 12:00"):
        assert guest.open("t1-").texts(".topic-date") == [shown]
        clock.now += 86400


def test_missing_and_forbidden_topics_have_their_statuses(start, visit, engine):
    board = start(engine)
    secret = board.add_topic(board.add_forum("Coulisses", moderators_only=True), "Plan", "MJ", "…")
    player = visit(board, "Gunther")
    assert player.open(board.topic_url(99)).response.status_code == 404
    assert player.open(board.topic_url(secret)).response.status_code == 403


def test_inline_dice_keep_their_faces_and_stay_text_in_code(start, visit):
    board = start("forumactif")
    board.post(1, "Gunther", '[rand]7,7[/rand][roll="d100"]3[/roll][code][rand]6[/rand][/code]')
    shown = visit(board).open("t1-").texts("#p2 dl.codebox dd")
    assert (shown[0], shown[2]) == ("Nombre aléatoire (7,7) : 7", "[rand]6[/rand]")
    assert len(shown[1].split(", ")) == 3
    assert visit(board).open("t1-").texts("#p2 dl.codebox dd") == shown


def test_a_smiley_is_an_image_that_the_board_serves(start, visit, engine):
    board = start(engine, folder="forum")
    board.post(1, "Gunther", "[Cible :x]")
    guest = visit(board).open(board.topic_url(1))
    image = guest.page.select_one("#p2 .content img")
    assert image["alt"] == {"phpbb": ":x", "forumactif": "Mad"}[engine]
    assert "😠" in guest.client.get(guest.response.url.join(image["src"])).text


def test_the_port_is_closed_after_the_block():
    with PracticeBoard("phpbb") as board, pytest.raises(OSError, match="in use"):
        PracticeBoard("phpbb", port=board.port).__enter__()
    with pytest.raises(httpx.ConnectError):
        httpx.get(board.url, trust_env=False)


def test_mistakes_name_their_remedy(start):
    board = start("phpbb")
    with pytest.raises(LookupError, match="add_member"):
        board.post(1, "Personne", "…")
    with pytest.raises(ValueError, match="already named"):
        board.add_member("gunther")
    with pytest.raises(ValueError, match="phpbb or forumactif"):
        PracticeBoard("vbulletin")


def test_the_phpbb_reply_form_has_only_fields_of_the_real_one(start, visit, samples):
    def names(page):
        return {field.get("name") for field in page.select("#postform :is(input, textarea)")}

    real = (samples / "phpbb/en_reply_form_locked_moderator.html").read_text(encoding="utf-8")
    ours = names(visit(start("phpbb"), "MJ").reply_form().page)
    assert {"lock_topic", "form_token"} < ours <= names(BeautifulSoup(real, "lxml"))
