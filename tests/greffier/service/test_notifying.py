import base64
import subprocess
import sys
import threading

import pytest

from greffier import channels
from greffier.cli.poll import print_news
from greffier.config import load_config
from greffier.demo.stage import CLERK
from greffier.errors import GreffierError
from greffier.fights import deciding
from resolver.rulings import Modifier
from tests.greffier.table import GM, fighter

# Apprise's own import.
pytestmark = pytest.mark.filterwarnings("ignore:'imghdr' is deprecated")


@pytest.fixture
def notified(lay_table):
    """An open fight whose opening has been told, on channels that are then emptied."""

    def start(*hooks, fight=None, config=None, **keys):
        table = lay_table(notify=[each.table for each in hooks], config=config, **keys)
        table.start(**fight or {})
        print_news(table.office, routine=False)
        for each in hooks:
            each.received.clear()
        return table

    return start


def carried(message):
    """The draft's text, from the message's files or else from under its heading."""
    files = [base64.b64decode(each["base64"]).decode() for each in message["attachments"]]
    return files or message["message"].split("———\n")[1:]


def declare_unheard(table):
    """Everyone declares, and the poll that drafts the round has a channel fail."""
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    table.post("Sacha", "[action]attaque Gobelin 2[/action]")
    return table.poll(failing=True)


def printed(table, capsys):
    print_news(table.office, routine=False)
    return capsys.readouterr().out


def test_a_draft_is_told_once_and_only_the_gms_channel_carries_it(notified, hook, database, capsys):
    private, public = hook(gms_only=True), hook()
    desk = {"desk": {"url": "https://greffier.example/"}}
    table = notified(private, public, config=desk | database)
    table.declare_all()
    table.poll()
    with table.docket() as docket:
        assert docket.round.seen is not None
    link = f"https://greffier.example/combats/{table.fight}/round"
    assert public.texts == [f"Le brouillon du round 1 est prêt.\n{link}"]
    assert public.received[0]["attachments"] == []
    assert [carried(each) for each in private.received] == [table.draft().parts]
    assert printed(table, capsys) == ""


def test_a_channel_that_failed_is_tried_again_and_the_other_is_not(notified, hook, capsys, caplog):
    flaky, steady = hook(), hook()
    table = notified(flaky, steady)
    flaky.room = 0
    reports = [declare_unheard(table), table.poll(failing=True)]
    told = printed(table, capsys)
    flaky.room = 10
    table.poll()
    table.poll()
    assert flaky.texts == ["Le brouillon du round 1 est prêt."]
    assert [text[:15] for text in steady.texts] == ["Le brouillon du", "Un des canaux d"]
    assert told.count("did not take the message") == 1
    assert "s3cretToken" not in f"{told}{reports}{caplog.text}"
    assert table.alerts() == []


def test_what_no_channel_took_is_printed_once(notified, hook, capsys):
    down = hook()
    table = notified(down)
    down.room = 0
    declare_unheard(table)
    assert "Le brouillon du round 1 est prêt." in printed(table, capsys)
    table.poll(failing=True)
    assert printed(table, capsys) == ""


def test_news_of_a_round_that_was_published_meanwhile_is_dropped(notified, hook):
    down = hook()
    table = notified(down)
    down.room = 0
    declare_unheard(table)
    down.room = 10
    table.publish()
    assert down.received == []


def test_a_gm_is_not_told_of_a_draft_that_they_changed_but_of_one_that_the_admin_did(
    notified, hook
):
    chat = hook()
    table = notified(chat)
    table.declare_all()
    for author, told in [(GM, 1), (None, 2)]:
        with table.amending(author) as docket:
            deciding.rule(docket, Modifier(fighter="gunther", value=10))
        table.poll(reread=True)
        assert chat.texts == told * ["Le brouillon du round 1 est prêt."]


def test_a_lapsed_approval_is_one_message_with_the_new_draft(notified, hook):
    chat = hook(gms_only=True)
    table = notified(chat, publish="post")
    table.declare_all()
    table.approve()
    chat.received.clear()
    table.post("Camille", "#parade")
    table.poll()
    table.poll(reread=True)
    (message,) = chat.received
    assert "a changé depuis votre accord" in message["message"]
    assert carried(message) == table.draft().parts


def test_a_message_that_a_service_took_without_answering_is_printed_and_not_resent(
    notified, hook, monkeypatch, capsys
):
    chat = hook()
    table = notified(chat)
    chat.answers.clear()
    with monkeypatch.context() as patch:
        patch.setattr("greffier.channels.ANSWER_SECONDS", 1)
        declare_unheard(table)
    chat.answers.set()
    table.poll()
    assert chat.texts == ["Le brouillon du round 1 est prêt."]
    assert "Le brouillon du round 1 est prêt." in printed(table, capsys)


def test_a_poll_cut_short_between_sending_and_recording_does_not_send_again(
    notified, hook, monkeypatch, capsys
):
    def send_and_die(channel, message):
        send(channel, message)
        raise KeyboardInterrupt

    chat, send = hook(), channels._Apprise.send
    table = notified(chat)
    with monkeypatch.context() as patch:
        patch.setattr(channels._Apprise, "send", send_and_die)
        with pytest.raises(KeyboardInterrupt):
            table.declare_all()
    table.poll()
    assert chat.texts == ["Le brouillon du round 1 est prêt."]
    assert "Le brouillon du round 1 est prêt." in printed(table, capsys)


def test_a_players_words_ping_nobody(notified, hook):
    chat = hook(gms_only=True)
    table = notified(chat, fight={"title": "@here <!channel>"})
    table.post("Camille", "[action]zorglub @everyone <@&1234>[/action]")
    table.poll()
    (message,) = chat.received
    assert "zorglub" in message["message"]
    for ping in ("@everyone", "@here", "<@&", "<!channel"):
        assert ping not in message["title"] + message["message"]


def test_a_long_draft_arrives_as_a_file_for_each_post(notified, hook, monkeypatch):
    monkeypatch.setattr("apprise.plugins.custom_json.NotifyJSON.body_maxlen", 2000)
    chat = hook(gms_only=True)
    table = notified(chat, max_length=2000)
    with table.amending() as docket:
        deciding.write(docket, "intro", "La pluie tombe sur @tous. " * 100)
    table.declare_all()
    (message,) = chat.received
    assert len(table.draft().parts) > 1
    assert carried(message) == table.draft().parts
    assert len(message["message"]) < 200


def test_without_files_the_pieces_resume_after_a_failure_and_can_be_pasted(
    notified, hook, monkeypatch
):
    monkeypatch.setattr("apprise.plugins.gotify.NotifyGotify.body_maxlen", 500)
    chat = hook("gotify", gms_only=True)
    table = notified(chat)
    chat.room = 2
    declare_unheard(table)
    chat.room = 100
    table.poll()
    _, *pieces = [each["message"] for each in chat.received]
    assert len(pieces) > 2
    assert max(map(len, pieces)) <= 500
    assert "\n".join(pieces).split() == table.draft().parts[0].split()
    table.post(GM, "\n".join(pieces))
    table.poll()
    assert table.where == (2, "collecting")


def test_a_gm_who_plays_in_the_fight_keeps_the_draft_off_the_channel(notified, hook):
    chat = hook(gms_only=True)
    table = notified(chat, gms=[GM, "Camille"])
    table.declare_all()
    (text,) = chat.texts
    assert text.startswith("Le brouillon du round 1 est prêt. Il n’est pas joint")
    assert chat.received[0]["attachments"] == []
    with table.docket() as docket:
        assert docket.round.seen is None


def test_why_a_draft_waits_is_for_the_gms_alone(notified, hook):
    private, public = hook(gms_only=True), hook()
    fight = {"auto_publish": True}
    table = notified(private, public, publish="post", fight=fight)
    table.clock.advance(days=5)
    table.poll()
    assert "attend votre décision" in private.texts[0]
    assert public.texts == ["Le brouillon du round 1 est prêt."]


def test_sealed_words_are_in_neither_a_question_nor_a_draft(notified, hook):
    chat = hook(gms_only=True)
    duel = [fighter("Isolde", "A", "Camille"), fighter("Renaud", "B", "Sacha")]
    table = notified(chat, fight={"fighters": duel, "sealed": True})
    table.board.send_private("Camille", CLERK, "Duel", "[action]zorglub Renaud[/action]")
    table.poll()
    table.clock.advance(days=5)
    table.poll()
    assert "zorglub" in table.text()
    assert chat.texts[0] == "Une déclaration privée demande la décision d’un MJ."
    assert "Il n’est pas joint" in chat.texts[1]
    assert [each["attachments"] for each in chat.received] == [[], []]
    assert "zorglub" not in str(chat.received)


@pytest.mark.parametrize("setting", [("phpbb", {}), ("forumactif", {})])
def test_a_private_message_carries_the_draft_as_typed(lay_table):
    table = lay_table(notify=[{"message_to": GM, "gms_only": True}]).start()
    table.declare_all()
    table.poll()
    (message,) = table.board.inbox(GM)
    pasted = message.text.split("———")[-1].strip()
    assert pasted.split() == table.draft().parts[0].split()
    table.post(GM, pasted)
    table.poll()
    assert table.where == (2, "collecting")


def test_flood_control_is_waited_out_between_private_messages(lay_table):
    table = lay_table(notify=[{"message_to": GM}]).start()
    table.board.settings.flood = 3
    table.office.stopping.wait = lambda seconds: table.clock.advance(minutes=seconds / 60)
    table.post("Camille", "[action]attaque Zorglub[/action]")
    table.post("Sacha", "[action]attaque Zébulon[/action]")
    table.poll()
    assert ["Zorglub" in each.text for each in table.board.inbox(GM)[-2:]] == [True, False]
    assert "Zébulon" in table.board.inbox(GM)[-1].text


def test_a_private_message_that_may_have_arrived_is_printed_and_not_resent(lay_table, capsys):
    table = lay_table(notify=[{"message_to": GM}]).start(opened=False)
    table.board.inject("slow", method="POST", path="compose", delay=0)
    table.board.inject("drop_after_storing")
    table.poll()
    table.poll()
    assert len(table.board.inbox(GM)) == 1
    assert "Le message d’ouverture est prêt." in printed(table, capsys)


def test_a_service_that_never_answers_does_not_hold_the_poll(lay_table, hook, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr("greffier.channels.ANSWER_SECONDS", 0.05)
    monkeypatch.setattr("apprise.Apprise.notify", lambda *_, **__: release.wait(30))
    table = lay_table(notify=[hook().table]).start(opened=False)
    assert "did not take" in table.poll(failing=True).failures[0]
    release.set()


def test_a_poll_with_nothing_to_tell_loads_none_of_this(notified, hook):
    table = notified(hook())
    script = "import sys, greffier.cli as cli; cli.run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "-c", table.stage.config, "poll"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "greffier.polling.poll" in loaded
    assert not loaded & {"apprise", "greffier.notifying", "greffier.channels"}


def test_a_missing_extra_is_named_with_its_remedy(lay_table, hook, monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    table = lay_table(notify=[hook().table]).start(opened=False)
    assert "pip install '.[notify]'" in table.poll(failing=True).failures[0]


@pytest.mark.parametrize(
    ("address", "message"), [("", "CHAT is not set"), ("nonsense://s3cret", "Apprise knows")]
)
def test_a_bad_address_is_named_by_its_variable(lay_table, monkeypatch, address, message):
    monkeypatch.setenv("CHAT", address)
    table = lay_table(notify=[{"url_env": "CHAT"}]).start(opened=False)
    (failure,) = table.poll(failing=True).failures
    assert "$CHAT" in failure
    assert message in failure
    assert "s3cret" not in failure


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('url = "discord://s3cret"', "name it in url_file"),
        ('url_env = "discord://s3cret"', "name it in url_file"),
        ("gms_only = true", "exactly one of"),
        ('message_to = "Sacha"\ngms_only = true', "Sacha is not in gms"),
    ],
)
def test_a_faulty_channel_is_refused_without_showing_its_address(tmp_path, keys, message):
    path = tmp_path / "greffier.toml"
    board = (
        'name = "f"\nurl = "http://127.0.0.1/"\ngms = ["MJ"]\nusername = "G"\npassword_env = "P"'
    )
    path.write_text(f"[[board]]\n{board}\n[[board.notify]]\n{keys}\n")
    with pytest.raises(GreffierError, match=message) as refusal:
        load_config(path)
    assert "s3cret" not in str(refusal.value)


def test_the_doctor_sends_a_test_message_only_when_asked(lay_table, hook, greffier):
    chat = hook()
    table = lay_table(notify=[chat.table])
    greffier("-c", table.stage.config, "doctor")
    assert chat.received == []
    greffier("-c", table.stage.config, "doctor", "--notify")
    assert [text[:17] for text in chat.texts] == ["Ceci est un essai"]
    chat.room = 0
    assert "FAIL notify" in greffier("-c", table.stage.config, "doctor", "--notify", status=1).out
