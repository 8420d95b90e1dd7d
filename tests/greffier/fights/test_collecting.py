"""From posts to a draft."""

import re

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding
from greffier.store.tables import Row
from tests.greffier.table import GM, ambush, fighter


def everything_stored(table):
    with table.office.database.transaction() as session:
        tables = [
            each for each in Row.metadata.sorted_tables if each.name not in ("boards", "fights")
        ]
        return [sorted(map(repr, session.execute(each.select()))) for each in tables]


def test_a_fight_opens_only_once_its_opening_is_on_the_topic(lay_table):
    table = lay_table().start(opened=False)
    table.poll()
    assert table.where == (0, "drafted")
    assert "Embuscade — début du combat" in table.text()
    table.paste()
    table.poll()
    assert table.where == (1, "collecting")
    assert set(table.standing.awaited) == {"Gunther", "Elsa"}


def test_the_round_is_drafted_when_the_last_player_has_declared(table):
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    table.poll()
    assert (table.where, table.standing.awaited) == ((1, "collecting"), ("Elsa",))
    table.post("Sacha", "#parade")
    table.poll()
    assert table.where == (1, "drafted")
    assert len(table.alerts("draft")) == 1


def test_polling_twice_changes_nothing(table):
    table.play_round()
    table.declare_all()
    before = everything_stored(table)
    table.poll()
    table.poll(reread=True)
    assert everything_stored(table) == before


def test_the_newest_declaration_stands_and_chatter_leaves_it_alone(table):
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    table.post("Camille", "[action]attaque Gobelin 2[/action]")
    table.post("Camille", "(hrp : bon week-end à tous !)")
    table.poll()
    assert table.declared == {"gunther": "attaque Gobelin 2"}


def test_a_post_of_the_round_before_does_not_count_again(table):
    table.play_round()
    assert (table.where, table.declared) == ((2, "collecting"), {})


def test_a_declaration_made_before_the_opening_is_kept_but_unsure(lay_table):
    table = lay_table().start(opened=False)
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    table.publish()
    assert table.gathering.unsure["gunther"].doubt == "early"


def test_a_renamed_member_keeps_their_fighter_and_a_namesake_gets_nothing(table):
    table.play_round()
    table.board.rename("Camille", "Camomille")
    table.board.add_member("Camille")
    table.post("Camomille", "[action]attaque Gobelin 1[/action]")
    table.post("Camille", "[action]posture défensive[/action]")
    table.poll()
    assert table.declared == {"gunther": "attaque Gobelin 1"}
    assert [each.code for each in table.gathering.questions] == ["stranger"]


def test_a_guest_who_types_a_members_name_commands_nothing(table):
    table.post("Camille", "[action]attaque Gobelin 1[/action]", guest=True)
    table.poll()
    assert table.declared == {}
    assert [(each.code, each.fighter) for each in table.gathering.questions] == [
        ("guest", "gunther")
    ]


def test_a_player_cannot_order_an_npc_or_close_the_round(table):
    table.post("Camille", "[action]Gobelin 1 : posture défensive[/action]\n[clore]")
    table.poll()
    assert (table.declared, table.where) == ({}, (1, "collecting"))


def test_a_gm_orders_npcs_and_closes_the_round_with_tags_but_narration_orders_nothing(table):
    table.post(
        GM, "Le Gobelin 2 attaque Elsa en hurlant.\n[action]Gobelin 1 : attaque Elsa[/action]"
    )
    table.poll()
    assert table.declared == {"gobelin-1": "attaque Elsa"}
    table.post(GM, "[action]les gobelins : attaquent Gunther[/action]\n[clore]")
    table.poll()
    assert table.declared == {"gobelin-1": "attaque Gunther", "gobelin-2": "attaque Gunther"}
    assert table.where == (1, "drafted")


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_players_copy_of_a_reply_changes_nothing(lay_table, rounds):
    table = lay_table().start()
    for _ in range(rounds):
        table.play_round()
    table.post("Camille", table.board.posts(table.topic)[-1].text)
    table.poll()
    assert table.where == (rounds + 1, "collecting")
    assert (table.declared, table.gathering.questions, table.alerts()) == ({}, [], [])


def test_a_players_copy_of_a_reference_and_of_dice_changes_no_draft(table):
    table.declare_all()
    before = table.draft()
    opening = re.search(r"G\w+-R0-v1-\w+", table.board.posts(table.topic)[1].text)[0]
    table.post("Camille", f"d100 [b]1[/b]\nDés : gunther/toucher d100=1\nréf. {opening}")
    table.poll()
    assert (table.where, table.draft().parts) == ((1, "drafted"), before.parts)


def test_an_example_tag_copied_from_the_opening_is_a_declaration(table):
    example = re.search(r"\[action\].*?\[/action\]", table.board.posts(table.topic)[1].text)[0]
    table.post("Camille", example)
    table.poll()
    assert "gunther" in table.declared


def test_an_unclear_post_holds_the_draft_until_the_gm_picks_a_choice(table):
    table.post("Camille", "[action]attaque le gobelin[/action]")
    table.post("Sacha", "#parade")
    table.poll()
    (question,) = table.gathering.questions
    assert table.where == (1, "collecting")
    assert [each[0].target for each in question.suggestions] == ["gobelin-1", "gobelin-2"]
    with table.amending() as docket:
        deciding.answer(docket, question.key, 2)
    assert table.where == (1, "drafted")
    assert "action de Gunther fixée par le MJ" in table.text()


def test_a_nickname_that_the_gm_resolved_is_remembered(table):
    table.post("Camille", "[action]attaque Tartempion[/action]")
    table.post("Sacha", "#parade")
    table.poll()
    key = table.gathering.questions[0].key
    with table.amending() as docket:
        deciding.answer(docket, key, "attaque Gobelin 2")
    table.publish()
    table.post("Sacha", "[action]attaque Tartempion[/action]")
    table.poll()
    assert table.declared == {"elsa": "attaque Gobelin 2"}


def test_an_over_budget_declaration_is_a_question_and_is_cut_if_nobody_answers(table):
    table.post("Camille", "[action]visée + attaque Gobelin 1 + parade[/action]")
    table.post("Sacha", "#parade")
    table.poll()
    (question,) = table.gathering.questions
    assert (question.code, table.where) == ("illegal", (1, "collecting"))
    assert [each.kind for each in question.suggestions[0]] == ["aim", "attack"]
    table.clock.advance(days=5)
    table.poll()
    kinds = [each["kind"] for each in table.draft().record["events"] if each["beat"] == "gunther"]
    assert "gunther/toucher" in table.text()
    assert any(kind.startswith("cut") for kind in kinds), kinds


def test_a_post_that_nobody_explained_is_named_in_the_reply(table):
    table.post("Camille", "[action]attaque le dragon[/action]")
    table.post("Sacha", "#parade")
    table.clock.advance(days=5)
    table.poll()
    assert "Le message de Gunther n’a pas pu être compris" in table.text()


def test_a_players_new_declaration_outranks_the_gms_earlier_word_and_the_gm_is_told(table):
    table.declare_all()
    with table.amending() as docket:
        deciding.order(docket, "Gunther", "posture défensive")
    assert "gunther/toucher" not in table.text()
    table.post("Camille", "[action]attaque Gobelin 2[/action]")
    table.poll()
    assert "gunther/toucher" in table.text()
    assert [each.code for each in table.gathering.questions] == ["overruled"]


def test_a_post_just_after_a_reply_from_someone_who_missed_it_is_unsure(table):
    table.post("Camille", "#parade")
    table.clock.advance(days=5)
    table.poll()
    table.publish()
    table.clock.advance(minutes=3)
    table.declare_all()
    assert {name: each.doubt for name, each in table.gathering.unsure.items()} == {"elsa": "late"}
    key = table.gathering.unsure["elsa"].key
    with table.amending() as docket:
        deciding.settle(docket, key)
    assert table.gathering.unsure == {}


def test_each_character_of_one_account_is_awaited_and_je_is_the_one_left(lay_table):
    table = lay_table().start([fighter("Pia", "Milice", "Camille"), *ambush()])
    table.post("Camille", "J’attaque le Gobelin 1.")
    table.poll()
    assert [each.code for each in table.gathering.questions] == ["which_fighter"]
    table.post("Camille", "[action]Pia : attaque Gobelin 2[/action]")
    table.poll()
    assert set(table.standing.awaited) == {"Gunther", "Elsa"}
    table.post("Camille", "J’attaque le Gobelin 1.")
    table.poll()
    assert table.declared == {"pia": "attaque Gobelin 2", "gunther": "attaque Gobelin 1"}


def test_a_standing_order_holds_until_it_is_changed(table):
    table.post("Camille", "[action]attaque Gobelin 1 jusqu’à sa mort[/action]")
    table.post("Sacha", "#parade")
    table.poll()
    assert "Gunther garde sa consigne : attaque Gobelin 1." in table.text()
    table.publish()
    assert table.standing.awaited == ("Elsa",)
    table.play_round()
    assert set(table.standing.awaited) == {"Gunther", "Elsa"}


def test_there_is_no_draft_to_show_while_collecting(table):
    with pytest.raises(Refusal, match="no draft yet"):
        table.draft()
