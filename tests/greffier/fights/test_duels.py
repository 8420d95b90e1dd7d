"""Player against player, players asked directly, and a GM who plays."""

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding, impartiality, publishing, sealing
from greffier.fights.refreshing import refresh
from resolver.rulings import EnterDie
from tests.greffier.table import CLERK, GM, fighter


def duellists(first="Camille"):
    return [
        fighter("Isolde", "A", first, sex="f", profile={"Ag": 60}),
        fighter("Renaud", "B", "Sacha"),
    ]


def write(table, author, text, subject="Duel"):
    table.board.send_private(author, CLERK, subject, text)


def test_alternating_turns_take_one_reply_each_in_initiative_order(lay_table):
    table = lay_table().start(duellists(), options={"turns": "alternating"})
    for author, name, heading in [
        ("Camille", "Isolde", "round 1, tour d’Isolde"),
        ("Sacha", "Renaud", "round 1, tour de Renaud"),
        ("Camille", "Isolde", "round 2, tour d’Isolde"),
    ]:
        assert table.standing.awaited == (name,)
        table.post(author, "#attaque")
        table.poll()
        assert heading in table.text()
        table.publish()


def test_sealed_declarations_outrank_the_topic_and_are_revealed_in_the_reply(lay_table):
    table = lay_table().start(duellists(), sealed=True)
    write(table, "Camille", "[action]posture défensive[/action]")
    table.post("Camille", "[action]attaque Renaud[/action]")
    table.post("Sacha", "Je frappe Isolde de toutes mes forces.")
    table.poll()
    assert table.declared == {"isolde": "posture défensive"}
    write(table, "Sacha", "Je frappe Isolde.")
    table.poll()
    assert "Déclaration scellée d’Isolde : posture défensive." in table.text()


def test_a_message_sent_after_the_paste_is_for_the_next_round(lay_table):
    table = lay_table().start(duellists(), sealed=True)
    write(table, "Camille", "#parade")
    write(table, "Sacha", "#parade")
    table.poll()
    table.paste()
    table.clock.advance(minutes=2)
    write(table, "Camille", "#attaque")
    table.poll()
    assert (table.where, list(table.declared), table.alerts()) == (
        (2, "collecting"),
        ["isolde"],
        [],
    )


def test_a_message_from_someone_in_two_fights_must_name_one(lay_table):
    table = lay_table().start(duellists(), sealed=True).start(duellists(), sealed=True)
    write(table, "Camille", "#parade")
    table.poll()
    code = f"G{table.standing.fight.code}"
    assert table.declared == {}
    assert code in table.board.inbox("Camille")[-1].text
    write(table, "Camille", "#parade", subject=code)
    table.poll()
    assert table.declared == {"isolde": "parade"}


def test_a_personal_link_takes_its_own_players_declaration(lay_table):
    table = lay_table(config={"desk": {"url": "https://desk.example"}}).start(
        duellists(), sealed=True
    )
    key = table.board.inbox("Camille")[0].text.rpartition("/")[2]
    with table.docket() as docket:
        assert sealing.holder(docket, "0" * 32) is None
        sealing.seal(docket, sealing.holder(docket, key), "#parade")
        refresh(docket)
    assert table.declared == {"isolde": "parade"}


def test_a_gm_orders_npcs_in_private(lay_table):
    table = lay_table(read_messages=True).start()
    write(table, GM, "[action]les gobelins : posture défensive[/action]")
    table.declare_all()
    assert table.declared["gobelin-2"] == "posture défensive"
    assert "scellée" not in table.text()


@pytest.mark.parametrize("ask", ["topic", "private"])
def test_a_question_goes_to_its_author_once_and_their_edit_settles_it(lay_table, ask):
    table = lay_table(publish="post").start(ask=ask)
    post = table.post("Camille", "[action]attaque le gobelin[/action]")
    table.post("Sacha", "#parade")
    table.poll()
    table.poll(reread=True)
    (asked,) = table.replies("Question") if ask == "topic" else table.board.inbox("Camille")
    assert "[action]attaque Gobelin 2[/action]" in asked.text
    table.board.edit(post, "[action]attaque Gobelin 2[/action]")
    table.poll(reread=True)
    assert table.where == (1, "drafted")


def test_a_player_can_answer_with_just_the_name_that_was_unclear(table):
    table.post("Camille", "[action]visée + attaque le gobelin[/action]")
    table.post("Camille", "Le Gobelin 2, pardon !")
    table.poll()
    assert (table.declared, table.gathering.questions) == (
        {"gunther": "visée + attaque Gobelin 2"},
        [],
    )


def test_the_gm_asks_a_dying_player_whose_answer_changes_the_draft(lay_table):
    doomed = [fighter("Isolde", "A", "Camille", wounds=0, fate=1), fighter("Orque", "B")]
    table = lay_table(publish="post").start(doomed, options={"fate_points": True})
    table.post("Camille", "#visée")
    table.poll()
    with table.amending() as docket:
        for purpose, face in [("hit", 1), ("damage", 9), ("critical", 1)]:
            deciding.rule(docket, EnterDie(fighter="orque", purpose=purpose, face=face))
    assert table.draft().record["deaths"] == []
    assert "offer" in table.standing.holds
    with table.amending() as docket:
        deciding.ask_player(docket, "Isolde")
    table.poll()
    assert len(table.replies("Question pour Camille")) == 1
    table.post("Camille", "[destin : non]")
    table.poll()
    assert table.draft().record["deaths"] == ["isolde"]


def declare_duel(table):
    table.post(GM, "Je frappe Renaud.")
    table.post("Sacha", "#parade")
    table.poll()


def test_a_gm_who_plays_sees_no_draft_when_there_is_another_gm(lay_table):
    table = lay_table(gms=[GM, "Noa"]).start(duellists(GM))
    declare_duel(table)
    for step in (publishing.show, impartiality.peek):
        with pytest.raises(Refusal), table.docket(GM) as docket:
            step(docket)
    with pytest.raises(Refusal, match="has a character"), table.amending(GM):
        pass
    with table.docket("Noa") as docket:
        assert "joue dans ce combat" not in publishing.show(docket).parts[0]


def test_a_lone_gm_who_plays_sees_the_draft_and_the_reply_says_so(lay_table):
    table = lay_table().start(duellists(GM))
    declare_duel(table)
    with table.docket(GM) as docket:
        assert "joue dans ce combat" in publishing.show(docket).parts[0]


def test_a_lone_gm_of_a_fight_that_publishes_itself_sees_only_by_owning_up(lay_table):
    table = lay_table(publish="post").start(duellists(GM), auto_publish=True)
    declare_duel(table)
    with pytest.raises(Refusal, match="has a character"), table.docket(GM) as docket:
        publishing.show(docket)
    assert "joue dans ce combat" not in table.text()
    with table.docket(GM) as docket:
        impartiality.peek(docket)
        refresh(docket)
        assert "joue dans ce combat" in publishing.show(docket).parts[0]
