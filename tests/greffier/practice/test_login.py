import pytest


def logged_in(visitor):
    return bool(visitor.open("").texts("#username_logged_in, #logout"))


def test_a_members_only_topic_asks_to_log_in_then_opens(start, visit, engine):
    board = start(engine)
    topic = board.add_topic(board.add_forum("Privé", members_only=True), "Duel", "MJ", "Chut")
    visitor = visit(board).open(board.topic_url(topic))
    assert (visitor.response.status_code, visitor.post_ids) == (200, [])
    visitor.click("Gunther").submit("login")
    assert visitor.texts(".content") == ["Chut"]


def test_the_login_page_offers_practice_accounts_and_no_other(start, visit, engine):
    board = start(engine)
    board.add_member("Greffier", "secret")
    visitor = visit(board).open("").click("Connexion")
    assert visitor.texts("#practice-accounts a") == ["Éloïse", "Gunther", "MJ"]
    assert logged_in(visitor.click("Éloïse").submit("login"))
    assert not logged_in(visitor.click("Déconnexion"))


def test_three_wrong_passwords_bring_a_captcha_even_with_the_right_one(start, visit):
    board = start("phpbb")
    for _ in range(3):
        assert "mot de passe" in visit(board).log_in("Gunther", "faux").texts("div.error")[0]
    visitor = visit(board, "Gunther")
    assert visitor.page.select("input[name=confirm_code]")
    picture = visitor.client.get(f"{board.url}/ucp.php?mode=confirm").text
    code = picture.partition("</text>")[0].rpartition(">")[2]
    visitor.submit("login", username="Gunther", password="entrainement", confirm_code=code)
    assert logged_in(visitor)


@pytest.mark.parametrize(("attempts", "admitted"), [(9, True), (10, False)])
def test_forumactif_locks_after_ten_wrong_passwords(start, visit, attempts, admitted):
    visitor = visit(start("forumactif"))
    for _ in range(attempts):
        visitor.log_in("Gunther", "faux")
    assert logged_in(visitor.log_in("Gunther")) is admitted


def test_phpbb_refuses_a_login_sent_too_fast(start, visit, clock):
    visitor = visit(start("phpbb", token_delay=1), "Gunther")
    assert "formulaire" in visitor.texts("div.error")[0]
    clock.now += 1
    assert logged_in(visitor.submit("login", username="Gunther", password="entrainement"))


def test_a_session_lapses_on_demand_or_with_another_browser(start, visit, engine):
    board = start(engine)
    first, second = (visit(board).log_in("Gunther", autologin=None) for _ in range(2))
    first.client.headers["User-Agent"] = "Autre"
    assert (logged_in(first), logged_in(second)) == (False, True)
    board.lapse_sessions()
    assert not logged_in(second)


def test_only_a_remembered_login_outlives_an_idle_hour(start, visit, engine, clock):
    board = start(engine)
    remembered, forgotten = (visit(board).log_in("MJ", autologin=box) for box in ("on", None))
    clock.now += 3601
    assert (logged_in(remembered), logged_in(forgotten)) == (True, False)
