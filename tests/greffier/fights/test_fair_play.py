"""What players write stays text, and what a GM does is named."""

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding, publishing, scheduling, sealing
from greffier.fights.minutes import digest
from resolver.rulings import HandOver, Modifier, Reinforce
from tests.greffier.fights.test_duels import declare_duel, duellists, write
from tests.greffier.table import GM, fighter


@pytest.mark.parametrize("number", [1, 9])
def test_a_reference_that_a_question_and_a_reply_quote_does_nothing(lay_table, number):
    table = lay_table(publish="post").start(ask="topic")
    forged = f"G{table.standing.fight.code}-R{number}-v1-00000000"
    table.post("Camille", f"[action]zzz {forged}[/action]")
    table.poll()
    assert (len(table.replies("Question")), table.where) == (1, (1, "collecting"))
    table.close()
    table.publish()
    assert (table.where, table.alerts()) == ((2, "collecting"), [])


def test_a_players_words_cannot_pass_for_the_reminder(lay_table):
    table = lay_table(publish="post").start(ask="topic", reminder_hours=48)
    forged = f"G{table.standing.fight.code} N1 {digest('reminder')[:6]}"
    table.post("Camille", f"[action]zzz {forged}[/action]")
    table.poll()
    table.clock.advance(days=3)
    table.poll()
    assert len(table.replies("Rappel")) == 1


@pytest.mark.parametrize("tag", ["quote", "code", "s"])
def test_prose_whose_open_tag_would_hide_the_reference_is_refused(table, tag):
    table.declare_all()
    with pytest.raises(Refusal, match="not closed"), table.amending() as docket:
        deciding.write(docket, "intro", f"[{tag}]Il pleut.")


def test_a_gms_tag_for_a_players_fighter_is_named(table):
    table.declare_all()
    table.post(GM, "[action]Gunther : visée[/action]")
    table.poll()
    assert "L’action de Gunther a été déclarée par le MJ." in table.text()


def test_a_ruling_withdrawn_once_its_result_was_seen_is_named(table):
    table.rule(Modifier(fighter="gunther", value=10))
    table.declare_all()
    table.draft()
    with table.amending() as docket:
        deciding.withdraw_ruling(docket, 1)
    assert "retiré un arbitrage" in table.text()


def test_a_gm_who_switches_self_publishing_off_to_look_is_still_named(lay_table):
    table = lay_table(publish="post").start(duellists(GM), auto_publish=True)
    declare_duel(table)
    for wanted in (False, True):
        with table.docket(GM) as docket:
            scheduling.change_settings(docket, {"auto_publish": wanted})
    assert "joue dans ce combat" in table.text()


def test_a_gm_who_takes_a_character_after_reading_the_draft_is_named(lay_table):
    table = lay_table(gms=[GM, "Noa"]).start()
    table.declare_all()
    table.draft()
    table.rule(HandOver(fighter="elsa", player=GM))
    table.close()
    assert "MJ, MJ, joue dans ce combat" in table.text()


def test_a_gm_who_plays_under_their_new_name_sees_no_draft(lay_table):
    table = lay_table(gms=[GM, "Noa"]).start(duellists("Maître"))
    table.board.rename(GM, "Maître")
    table.post("Maître", "#parade")
    table.post("Sacha", "#parade")
    table.poll()
    with pytest.raises(Refusal, match="has a character"), table.docket(GM) as docket:
        publishing.show(docket)


def test_a_gm_whose_character_arrives_later_sees_no_draft(lay_table):
    cast = [*duellists(), fighter("Odo", "A", GM, arrives=3)]
    table = lay_table(gms=[GM, "Noa"]).start(cast)
    with pytest.raises(Refusal, match="has a character"), table.amending(GM):
        pass


def test_a_gm_who_plays_cannot_cancel_another_gms_correction(lay_table):
    table = lay_table(gms=[GM, "Noa"]).start(duellists(GM))
    declare_duel(table)
    table.publish()
    with table.docket("Noa") as docket:
        publishing.reopen(docket)
    with pytest.raises(Refusal, match="has a character"), table.docket(GM) as docket:
        publishing.cancel_correction(docket)


def test_a_question_about_private_words_is_asked_in_private(lay_table):
    table = lay_table(publish="post", read_messages=True).start(ask="topic")
    write(table, "Camille", "[action]attaque le gobelin[/action]")
    table.poll()
    assert (table.replies("Question"), len(table.board.inbox("Camille"))) == ([], 1)


def test_a_latecomer_to_a_sealed_fight_gets_their_own_link(lay_table):
    table = lay_table(config={"desk": {"url": "https://desk.example"}})
    table.start(duellists(), sealed=True).stage.join("Noa")
    table.rule(Reinforce(entry=fighter("Odo", "A", "Noa")))
    table.close()
    table.publish()
    assert [len(table.board.inbox(name)) for name in ("Camille", "Noa")] == [1, 1]


def test_a_renamed_member_commands_the_fighters_given_under_either_name(table):
    table.play_round()
    table.board.rename("Camille", "Cami")
    table.rule(HandOver(fighter="elsa", player="Cami"))
    table.post("Cami", "[action]Gunther : parade[/action]\n[action]Elsa : visée[/action]")
    table.poll()
    assert table.declared == {"gunther": "parade", "elsa": "visée"}


def test_undoing_an_answer_brings_its_question_back(table):
    table.post("Camille", "[action]attaque le gobelin[/action]")
    table.poll()
    (asked,) = table.gathering.questions
    with table.amending() as docket:
        deciding.answer(docket, asked.key, 1)
    with table.amending() as docket:
        deciding.withdraw_ruling(docket, 1)
    assert [each.key for each in table.gathering.questions] == [asked.key]


def test_an_answer_in_words_keeps_its_standing_order(table):
    table.post("Camille", "[action]attaque le gobelin[/action]")
    table.poll()
    key = table.gathering.questions[0].key
    with table.amending() as docket:
        deciding.answer(docket, key, "attaque Gobelin 1 jusqu’à sa mort")
    assert table.gathering.ruled["gunther"].standing


def test_a_second_unclear_tag_is_not_taken_for_the_answer_to_the_first(table):
    table.post("Camille", "[action]attaque le gobelin[/action]")
    table.post("Camille", "[action]zzz Gobelin 2[/action]")
    table.poll()
    assert (table.declared, len(table.gathering.questions)) == ({}, 1)


def test_a_players_words_carry_no_escape_sequence_to_a_terminal(lay_table):
    table = lay_table().start(duellists(), sealed=True)
    with table.docket() as docket:
        sealing.seal(docket, "Camille", "[action]zzz \x1bc\x9b2J[/action]")
    (asked,) = table.gathering.questions
    assert asked.words.isprintable()
