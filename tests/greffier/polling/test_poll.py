"""What a poll costs, and what it does when things fail."""

import httpx
import pytest

from greffier.errors import Refusal
from greffier.polling.topics import read_saved_page
from tests.greffier.table import GM, fighter


def test_quiet_fights_in_one_sub_forum_cost_one_request(lay_table):
    table = lay_table()
    for _ in range(4):
        table.start()
    table.poll()
    assert table.poll().requests == 1


def test_a_new_post_in_a_long_topic_costs_at_most_three_requests(lay_table):
    table = lay_table().start(opened=False)
    for _ in range(120):
        table.post("Sacha", "…")
    table.publish()
    table.play_round()
    table.poll()
    table.post("Camille", "#parade")
    assert table.poll().requests <= 3
    assert table.declared == {"gunther": "parade"}


def test_one_failing_topic_does_not_stop_the_others_and_is_told_once(table):
    lost = table.topic
    table.start()
    topic = table.board.topics.pop(lost)
    table.post("Camille", "#parade")
    table.poll(failing=True)
    table.poll(failing=True)
    assert table.declared == {"gunther": "parade"}
    assert [alert.kind for alert in table.alerts("fight_failing")] == ["fight_failing"]
    table.board.topics[lost] = topic
    table.poll()
    assert (len(table.alerts("fight_back")), table.alerts("fight_failing")[0].dismissed) == (
        1,
        True,
    )


@pytest.mark.parametrize("fault", ["503", "maintenance", "drop"])
def test_a_board_that_is_down_is_told_once_and_once_when_it_is_back(table, fault):
    table.post("Camille", "#parade")
    table.poll()
    table.board.inject(fault, times=1000)
    for _ in range(3):
        table.clock.advance(hours=2)
        table.poll(failing=True)
    table.board.mend()
    for _ in range(2):
        table.clock.advance(hours=2)
        table.poll()
    assert [each.kind for each in table.alerts("board_failing", "board_back", "fight_failing")] == [
        "board_failing",
        "board_back",
    ]
    assert table.declared == {"gunther": "parade"}


def test_a_wrong_password_is_tried_once(lay_table):
    table = lay_table().start()
    table.board.lapse_sessions()
    (table.stage.config.parent / "practice.password").write_text("faux")
    table.board.requests.clear()
    for _ in range(3):
        table.clock.advance(hours=7)
        table.poll(failing=True)
    assert [method for method, _ in table.board.requests].count("POST") == 1
    assert table.trouble == ["board_failing"]


def test_a_poll_leaves_a_board_to_the_one_that_holds_it(table):
    table.post("Camille", "#parade")
    with table.office.database.board_lock("practice"):
        assert table.poll().busy == ["practice"]
    assert table.declared == {}


def test_a_saved_page_stands_in_for_a_fetch(table):
    table.post("Camille", "#parade")
    table.post("Sacha", "#parade")
    page = httpx.get(table.board.topic_url(table.topic), follow_redirects=True).content
    table.board.requests.clear()
    assert read_saved_page(table.office, page, "page.html") == table.fight
    assert (table.where, table.board.requests) == ((1, "drafted"), [])


def test_a_saved_page_of_another_topic_is_refused(table):
    page = httpx.get(table.board.topic_url(table.new_topic()), follow_redirects=True).content
    with pytest.raises(Refusal, match="not of this fight"):
        read_saved_page(table.office, page, "page.html", table.fight)


class TestDiscovery:
    BLOCK = """Les buissons s’écartent.
[combat]
[b]Règles[/b] : Hammerstadt
délai : 2 jours
mortel : non
arrêt : premier sang
Milice : Gunther, Elsa (Noa)
Peaux-Vertes : 3 × gobelins, Grunt = orque
[/combat]"""

    @pytest.fixture
    def table(self, lay_table):
        table = lay_table(watch=[1]).start(
            [fighter("Gunther", "A", "Camille"), fighter("Elsa", "B", "Sacha")]
        )
        table.fight += 1
        return table

    def test_a_gms_block_starts_a_fight(self, table):
        table.new_topic(self.BLOCK)
        table.poll()
        state = table.gathering.state
        assert [(each.name, each.player) for each in state.fighters.values()] == [
            ("Gunther", "Camille"),
            ("Elsa", "Noa"),
            ("Gobelin 1", None),
            ("Gobelin 2", None),
            ("Gobelin 3", None),
            ("Grunt", None),
        ]
        assert (state.options.lethal, state.options.stop_at) == (False, "first_blood")
        assert table.standing.fight.settings["deadline_days"] == 2

    @pytest.mark.parametrize(
        ("author", "text"), [("Camille", BLOCK), (GM, f"[code]{BLOCK}[/code]")]
    )
    def test_a_players_block_or_an_example_starts_nothing(self, table, author, text):
        table.new_topic(text, author)
        table.poll()
        assert table.alerts("started", "bad_block") == []
        assert table.poll().requests == 1

    @pytest.mark.parametrize(
        ("right", "wrong", "message"),
        [
            ("gobelins", "goblins", "Vouliez-vous dire « gobelin » ?"),
            ("mortel", "mortell", "Vouliez-vous dire « mortel » ?"),
            ("2 jours", "bientôt", "Délai : « bientôt » n’est pas un nombre entier."),
            ("Milice :", "Milice", "n’est ni un réglage"),
        ],
    )
    def test_a_mistake_is_told_once_and_the_mended_post_is_read_again(
        self, table, right, wrong, message
    ):
        table.new_topic(self.BLOCK.replace(right, wrong))
        table.poll()
        table.poll()
        (alert,) = table.alerts("bad_block")
        assert message in alert.text.replace("\u00a0", " ")
        table.board.edit(table.board.posts(table.topic)[0].id, self.BLOCK)
        table.poll()
        assert table.where == (0, "drafted")

    def test_a_block_in_a_private_message_keeps_the_ambush_secret(self, lay_table):
        table = lay_table(read_messages=True)
        url = table.board.topic_url(table.new_topic())
        block = f"[combat]\nrègles : hammerstadt\nsujet : {url}\nA : orque\nB : 2 loups\n[/combat]"
        table.board.send_private(GM, "Greffier", "Embuscade", block)
        table.poll()
        table.fight = 1
        assert table.where == (0, "drafted")
