"""A database put back to before the last replies: no repost, and no revealed seed used again."""

import re
import secrets

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding
from greffier.store.tables import Row
from resolver.rulings import SetWounds
from tests.greffier.table import GM

TABLES = Row.metadata.sorted_tables


def saved(table):
    with table.office.database.transaction() as session:
        return [[dict(row) for row in session.execute(each.select()).mappings()] for each in TABLES]


def put_back(table, rows):
    with table.office.database.transaction() as session:
        for each in reversed(TABLES):
            session.execute(each.delete())
        for each, own in zip(TABLES, rows, strict=True):
            if own:
                session.execute(each.insert(), own)
    table.office.seeds = lambda *_: secrets.token_hex(16)


def state(table):
    with table.docket() as docket:
        return docket.round.state


def test_an_approved_reply_that_is_already_on_the_topic_is_not_posted_again(posting):
    posting.declare_all()
    posting.approve()
    backup = saved(posting)
    posting.poll()
    put_back(posting, backup)
    posting.poll()
    assert (len(posting.replies("round 1")), posting.where) == (1, (2, "collecting"))


def test_rounds_played_since_the_backup_are_found_again_with_their_results(posting):
    backup = saved(posting)
    for _ in range(4):
        posting.play_round()
    before = state(posting)
    put_back(posting, backup)
    posting.poll()
    assert (posting.where, state(posting)) == ((5, "collecting"), before)
    assert posting.trouble == ["new_seed"]
    posting.declare_all()
    assert "une autre a été tirée" in posting.text()
    posting.publish()
    seeds = [re.search(r"\b[0-9a-f]{32}\b", each.text)[0] for each in posting.replies()]
    assert len(seeds) == len(set(seeds)) == 6


def test_a_reply_whose_rulings_were_lost_blocks_sending_until_they_are_made_again(posting):
    def wound():
        with posting.amending() as docket:
            deciding.rule(docket, SetWounds(fighter="elsa", wounds=40))

    backup = saved(posting)
    wound()
    posting.play_round()
    before = state(posting)
    put_back(posting, backup)
    posting.poll()
    assert posting.trouble == ["unmatched"]
    with pytest.raises(Refusal, match="already holds a reply"):
        posting.approve()
    wound()
    posting.poll()
    assert (posting.where, state(posting)) == ((2, "collecting"), before)
    assert len(posting.replies("round 1")) == 1


def answered_then_forgotten(table):
    """The topic holds round 1 as a ruling shaped it, and the database has lost both."""
    backup = saved(table)
    table.rule(SetWounds(fighter="elsa", wounds=40))
    table.play_round()
    put_back(table, backup)
    table.poll()
    table.poll()


@pytest.mark.parametrize("publish", ["paste", "post"])
def test_a_draft_of_a_round_already_answered_is_not_announced(lay_table, publish):
    table = lay_table(publish=publish, notify=[{"message_to": GM, "gms_only": True}]).start()
    answered_then_forgotten(table)
    assert "contient déjà une réponse" in table.board.inbox(GM)[-1].text
    assert (table.where, table.alerts("draft")) == ((1, "drafted"), [])
    assert table.standing.holds == ("answered",)


def test_the_draft_is_announced_once_the_other_reply_is_deleted(posting):
    answered_then_forgotten(posting)
    posting.board.delete(posting.replies("round 1")[0].id)
    posting.settle()
    assert (len(posting.alerts("draft")), posting.standing.holds) == (1, ())


def test_a_reminder_already_on_the_topic_is_not_posted_again(lay_table):
    table = lay_table(publish="post").start(reminder_hours=48)
    backup = saved(table)
    table.clock.advance(days=3)
    table.poll()
    put_back(table, backup)
    table.poll()
    assert len(table.replies("Rappel")) == 1


def test_a_forgotten_fights_block_does_not_open_it_again(lay_table):
    table = lay_table(publish="post", watch=[1])
    backup = saved(table)
    table.new_topic(
        "[combat]\nrègles : hammerstadt\nautomatique : oui\nA : orque\nB : loup\n[/combat]", GM
    )
    table.poll()
    put_back(table, backup)
    table.poll()
    assert len(table.replies("début du combat")) == 1
    assert table.trouble == ["known_topic"]
