"""Corrections, together with whatever else happens on a topic."""

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding, publishing
from resolver.rulings import Reinforce, SetWounds
from tests.greffier.polling.test_restored import put_back, saved, state
from tests.greffier.table import GM, fighter

WOUND = SetWounds(fighter="gunther", wounds=5, when="after")


def test_a_correction_pasted_without_its_reference_is_not_taken_for_the_next_one(table):
    table.play_round()
    table.reopen()
    table.post(GM, table.draft().parts[0].rpartition("\n")[0])
    table.poll()
    table.reopen()
    table.rule(WOUND)
    table.poll(reread=True)
    assert table.where == (1, "drafted")


def test_a_correction_in_the_gms_own_words_declares_nothing_for_their_character(lay_table):
    table = lay_table().start([fighter("Gunther", "A", GM), fighter("Orque", "B")])
    table.post(GM, "#parade")
    table.poll()
    table.publish()
    table.reopen()
    post = table.post(GM, "Erratum. Gunther attaque l’orque.")
    table.poll()
    with table.docket(GM) as docket:
        publishing.declare_published(docket, post)
    assert table.declared == {}


def test_the_last_rounds_reply_cannot_be_declared_this_rounds(table):
    table.play_round()
    last = table.board.posts(table.topic)[-1].id
    table.declare_all()
    with pytest.raises(Refusal, match="not among"), table.docket(GM) as docket:
        publishing.declare_published(docket, last)


def test_players_get_the_time_that_a_correction_gives_them(table):
    table.play_round()
    table.clock.advance(days=5)
    table.poll()
    assert table.where == (2, "drafted")
    table.reopen()
    table.publish()
    assert table.where == (2, "collecting")


def test_an_edit_made_while_its_round_is_reopened_is_shown_to_the_gm(table):
    camille, _ = table.play_round()
    table.reopen()
    table.board.edit(camille, "#parade")
    table.poll(reread=True)
    assert table.trouble == ["edited"]


def test_a_reply_drafted_before_a_correction_and_pasted_after_it_is_owned_up_to(table):
    table.play_round()
    table.declare_all()
    (stale,) = table.draft().parts
    table.reopen()
    table.rule(WOUND)
    table.publish()
    table.post(GM, stale)
    table.poll()
    assert table.trouble == ["left_out_correction"]
    table.declare_all()
    assert "ne tenait pas compte du rectificatif" in table.text()


def test_an_order_for_someone_whom_a_correction_takes_away_is_dropped_and_told(table):
    table.rule(Reinforce(entry=fighter("Ogre", "Peaux-Vertes")))
    table.play_round()
    with table.amending() as docket:
        deciding.order(docket, "Ogre", "attaque Elsa")
    table.reopen()
    with table.amending() as docket:
        deciding.withdraw_ruling(docket, 1)
    table.publish()
    assert (table.gathering.ruled, table.trouble) == ({}, ["ruling_dropped"])


def test_a_correction_names_a_ruling_that_it_takes_back(table):
    table.declare_all()
    table.draft()
    table.rule(WOUND)
    table.publish()
    table.reopen()
    with table.amending() as docket:
        deciding.withdraw_ruling(docket, 1)
    assert "retiré un arbitrage" in table.text()


def test_a_correction_edited_into_the_reply_after_another_raises_no_alert(table):
    table.play_round()
    reply = table.board.posts(table.topic)[-1].id
    table.reopen()
    table.publish()
    table.reopen()
    table.rule(WOUND)
    table.board.edit(reply, table.draft().parts[0])
    table.poll(reread=True)
    assert (table.where, table.trouble) == ((2, "collecting"), [])


def test_another_version_edited_into_a_published_reply_is_told(table):
    table.declare_all()
    table.rule(WOUND)
    (second,) = table.draft().parts
    (reply,) = table.paste(version=1)
    table.poll()
    table.board.edit(reply, second)
    table.poll(reread=True)
    assert table.trouble == ["left_out_rulings", "reply_replaced"]


def test_a_pasted_version_that_plays_a_withdrawn_ruling_is_told(table):
    table.rule(WOUND)
    table.declare_all()
    with table.amending() as docket:
        deciding.withdraw_ruling(docket, 1)
    table.paste(version=1)
    table.poll()
    assert table.trouble == ["left_out_rulings"]


def test_a_correction_that_a_backup_has_forgotten_is_made_again_before_the_next_round(posting):
    posting.play_round()
    backup = saved(posting)
    posting.reopen()
    posting.rule(WOUND)
    posting.publish()
    posting.play_round()
    before = state(posting)
    put_back(posting, backup)
    posting.poll()
    assert (posting.where, posting.trouble) == ((1, "drafted"), ["unmatched"])
    posting.rule(WOUND)
    posting.poll()
    assert (posting.where, state(posting)) == ((3, "collecting"), before)


def test_a_lost_seed_is_owned_up_to_after_a_reply_declared_published(posting):
    backup = saved(posting)
    posting.play_round()
    posting.rule(WOUND)
    posting.play_round()
    put_back(posting, backup)
    posting.poll()
    with posting.docket(GM) as docket:
        publishing.declare_published(docket, posting.replies("round 2")[0].id)
    posting.declare_all()
    assert "une autre a été tirée" in posting.text()


def test_a_correction_of_the_prose_alone_is_posted(posting):
    posting.play_round()
    posting.reopen()
    with posting.amending() as docket:
        deciding.write(docket, "intro", "Il pleuvait.")
    posting.publish()
    assert (len(posting.replies("rectificatif")), posting.where) == (1, (2, "collecting"))


def test_a_second_paste_and_an_edit_are_not_told_again_when_a_round_is_reopened(table):
    table.declare_all()
    table.paste()
    table.paste()
    table.poll()
    table.play_round()
    table.reopen()
    table.poll(reread=True)
    assert len(table.alerts("doubled")) == 1
    table.publish()
    camille, sacha = table.play_round()
    table.board.edit(camille, "#parade")
    table.poll(reread=True)
    table.reopen()
    table.board.edit(sacha, "Il pleut. [action]attaque Gobelin 2[/action]")
    table.poll(reread=True)
    assert len(table.alerts("edited")) == 1
