import pytest


def texts(board):
    return [post.text for post in board.posts(1)[1:]]


def test_phpbb_redirects_to_the_stored_post(start, visit):
    board = start("phpbb")
    player = visit(board, "Gunther").reply_form().submit(message="A\r\nB\x07")
    assert player.response.history[0].headers["Location"] == f"{board.url}/viewtopic.php?p=2#p2"
    assert texts(board) == ["A\nB"]


def test_forumactif_confirms_with_a_link_to_the_post(start, visit):
    player = visit(start("forumactif"), "Gunther").open("t1-").submit(message="Vite")
    assert "enregistré avec succès" in player.text
    assert player.page.select_one(".panel a")["href"] == "/viewtopic?t=1&topic_name#2"
    assert player.click("Continuer").post_ids == [1, 2]


def test_a_windows_1252_board_in_a_folder_works_both_ways(start, visit, engine):
    board = start(engine, charset="windows-1252", folder="/jdr/")
    player = visit(board, "Éloïse").reply_form().submit(message="Cœur d’été −3")
    assert texts(board) == ["Cœur d’été −3"]
    assert b"C\x9cur d\x92\xe9t\xe9 &#8722;3" in player.open(board.topic_url(1)).response.content
    assert player.open("/index.php").response.status_code == 404


def test_a_multipart_form_is_read_in_the_boards_charset(start, visit):
    board = start("forumactif", charset="windows-1252")
    fields = {"mode": b"reply", "t": b"1", "post": b"1", "message": b"\xe9p\xe9e"}
    parts = {name: (None, value) for name, value in fields.items()}
    visit(board, "Gunther").client.post(f"{board.url}/post", files=parts)
    assert texts(board) == ["épée"]


def test_a_preview_stores_nothing(start, visit, engine):
    board = start(engine)
    player = visit(board, "Gunther").reply_form().submit(message="[b]Gras[/b]", preview="1")
    assert (player.texts("#preview strong"), texts(board)) == (["Gras"], [])


@pytest.mark.parametrize(("wait", "stored"), [(0.5, 0), (1, 1)])
def test_a_form_sent_too_fast_is_refused(start, visit, engine, clock, wait, stored):
    board = start(engine)
    player = visit(board, "Gunther").reply_form()
    board.settings.token_delay = 1
    clock.now += wait
    player.submit(message="Vite")
    assert len(texts(board)) == stored


def test_forumactif_needs_both_auth_fields(start, visit):
    board = start("forumactif")
    player = visit(board, "Gunther").reply_form()
    last = player.page.select("[name='auth[]']")[1]["value"]
    assert player.submit(message="Un", **{"auth[]": last}).texts("p.error")
    assert texts(board) == []


def test_flood_control_holds_for_its_interval(start, visit, engine, clock):
    board = start(engine, flood=15)
    player = visit(board, "Gunther").reply_form().submit(message="Un")
    clock.now += 14
    assert player.reply_form().submit(message="Deux").texts("p.error")
    clock.now += 1
    player.submit()
    assert texts(board) == ["Un", "Deux"]


def test_a_post_made_meanwhile_sends_the_form_back_without_an_error(start, visit, engine):
    board = start(engine)
    player = visit(board, "Gunther").reply_form()
    board.post(1, "Éloïse", "Attendez")
    player.submit(message="J’attaque")
    assert (texts(board), player.texts(".error")) == (["Attendez"], [])
    assert "Attendez" in player.text
    player.submit()
    assert texts(board) == ["Attendez", "J’attaque"]


@pytest.mark.parametrize(("queued", "copies"), [(False, 1), (True, 2)])
def test_a_replay_is_stored_again_only_if_the_first_was_held(start, visit, queued, copies):
    board = start("phpbb")
    board.add_member("Neuf", queued=queued)
    player = visit(board, "Neuf").reply_form()
    filled = player.fill(message="Bis")
    player.send(filled).send(filled)
    assert [post.approved for post in board.posts(1)[1:]] == [not queued] * copies


def test_a_held_post_is_shown_to_its_author_alone(start, visit):
    board = start("phpbb")
    board.add_member("Neuf", queued=True)
    author = visit(board, "Neuf").reply_form().submit(message="Bonjour")
    assert "approuvé" in author.texts("#message p")[0]
    assert author.open(board.topic_url(1)).texts("#p2 p.unapproved")
    assert visit(board, "Gunther").open(board.topic_url(1)).post_ids == [1]


def test_a_locked_topic_refuses_players(start, visit, engine):
    board = start(engine)
    player = visit(board, "Gunther").reply_form()
    board.lock(1)
    assert "verrouillé" in player.submit(message="Trop tard").text
    assert texts(board) == []


@pytest.mark.parametrize(("changes", "locked"), [({}, True), ({"lock_topic": None}, False)])
def test_a_moderator_who_drops_the_lock_box_unlocks(start, visit, changes, locked):
    board = start("phpbb")
    board.lock(1)
    visit(board, "MJ").open("posting.php?mode=reply&t=1").submit(message="Fin", **changes)
    assert (texts(board), board.locked(1)) == (["Fin"], locked)


def test_phpbb_counts_length_after_escaping(start, visit):
    player = visit(start("phpbb", max_length=11), "Gunther").reply_form().submit(message='é&"')
    assert "contient 12 caractères" in player.texts("p.error")[0]


def test_a_lost_session_stores_nothing_and_shows_the_login_form(start, visit, engine):
    board = start(engine)
    player = visit(board, "Gunther").reply_form()
    board.lapse_sessions()
    assert player.submit(message="Perdu").page.select("input[name=password]")
    assert texts(board) == []


def test_an_edit_leaves_a_notice_only_once_someone_has_answered(start, visit, engine):
    board = start(engine)
    board.post(1, "Gunther", "Un")
    player = visit(board, "Gunther")
    label = {"phpbb": "Modifier", "forumactif": "Éditer"}[engine]
    player.open(board.topic_url(1)).click(label).submit(message="Deux")
    assert "Dernière" not in player.open(board.topic_url(1)).text
    board.post(1, "MJ", "Vu")
    player.click(label).submit(message="Trois")
    assert "1 fois" in player.open(board.topic_url(1)).text
    assert texts(board) == ["Trois", "Vu"]


def test_nobody_edits_another_players_post(start, visit):
    player = visit(start("phpbb"), "Gunther").open("posting.php?mode=edit&p=1")
    assert player.response.status_code == 403


def test_a_guest_starts_a_topic_where_guests_may_post(start, visit, engine):
    board = start(engine)
    forum = board.add_forum("Taverne", guests_post=True)
    guest = visit(board).open(board.forum_url(forum)).click("Nouveau sujet")
    guest.submit(username="Passant", subject="Holà", message="À boire")
    [post] = board.posts(2)
    assert (post.author, post.author_id, post.subject) == ("Passant", None, "Holà")


def test_forumactif_dice_come_in_a_post_by_the_founder(start, visit):
    board = start("forumactif")
    visit(board, "Gunther").reply_form().submit(message="Je lance", post_dice_0="100")
    assert board.posts(1)[-1].author == "Fondateur"
    assert visit(board).open("t1-").texts("#p3 .content")[0].startswith("Le membre 'Gunther' a")


def test_phpbb_adds_a_typed_recipient_before_it_sends(start, visit):
    board = start("phpbb")
    player = visit(board, "Gunther").open("ucp.php?i=pm&mode=compose")
    player.submit(username_list="MJ", subject="Duel", message="Je pare")
    assert board.inbox("MJ") == []
    player.submit()
    assert [(m.sender, m.text) for m in board.inbox("MJ")] == [("Gunther", "Je pare")]


def test_a_private_message_is_read_by_its_recipient_alone_and_answered(start, visit, engine):
    board = start(engine)
    board.send_private("Gunther", "MJ", "Duel", "Je pare")
    reader = visit(board, "MJ").click("Messages privés").click("Duel")
    assert reader.texts(".content") == ["Je pare"]
    assert "Je pare" not in visit(board, "Éloïse").open(str(reader.response.url)).text
    reader.click("Répondre").submit(subject="Vu", message="Noté")
    assert [message.text for message in board.inbox("Gunther")] == ["Noté"]
