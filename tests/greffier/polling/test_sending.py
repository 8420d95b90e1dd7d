"""A reply is never posted twice, nor lost in silence."""

import pytest

import scraper
from greffier.errors import Refusal
from greffier.fights import deciding, publishing
from resolver.rulings import EndFight, EnterDie, Remove, SetWounds
from tests.greffier.table import CLERK, GM


def approved(table):
    table.declare_all()
    table.approve()
    return table


def resend(table):
    with table.docket(GM) as docket:
        publishing.resend(docket)


def test_nothing_is_posted_without_approval_and_one_reply_with_it(posting):
    posting.declare_all()
    posting.settle()
    assert posting.replies("round 1") == []
    posting.approve()
    posting.settle()
    assert (len(posting.replies("round 1")), posting.where) == (1, (2, "collecting"))


def test_a_board_where_the_gm_pastes_refuses_approval(table):
    table.declare_all()
    with pytest.raises(Refusal, match="paste"):
        table.approve()


def test_approving_a_version_that_has_changed_is_refused(posting):
    posting.declare_all()
    posting.post("Camille", "#parade")
    posting.poll()
    with pytest.raises(Refusal, match="replaced by version 2"), posting.docket(GM) as docket:
        publishing.approve(docket, 1)


def test_a_characters_death_needs_a_confirmation(posting):
    posting.declare_all()
    with posting.amending() as docket:
        deciding.rule(docket, Remove(fighter="elsa", why="dead"))
    with pytest.raises(Refusal, match="Elsa dies"), posting.docket(GM) as docket:
        publishing.approve(docket, None)


@pytest.mark.parametrize("fault", ["drop_after_storing", "truncated"])
def test_a_reply_stored_before_the_connection_broke_is_found_and_not_resent(posting, fault):
    approved(posting).board.inject(fault, method="POST")
    posting.poll(failing=None)
    posting.settle()
    assert (len(posting.replies("round 1")), posting.where) == (1, (2, "collecting"))
    assert posting.trouble == []


def test_a_reply_stored_only_after_we_looked_is_still_one_reply(posting):
    approved(posting).board.inject("store_late", method="POST")
    posting.poll(failing=None)
    posting.clock.advance(minutes=30)
    posting.poll()
    assert (posting.where, posting.trouble) == ((1, "uncertain"), ["uncertain"])
    posting.board.release()
    posting.settle()
    assert (len(posting.replies("round 1")), posting.where) == (1, (2, "collecting"))
    assert posting.trouble == []


def test_a_lost_reply_is_sent_again_only_on_the_gms_word(posting):
    approved(posting).board.inject("drop", method="POST")
    posting.poll(failing=None)
    posting.settle()
    assert (posting.replies("round 1"), posting.trouble) == ([], ["uncertain"])
    with pytest.raises(Refusal, match="has been sent"), posting.amending():
        pass
    resend(posting)
    posting.settle()
    assert (len(posting.replies("round 1")), posting.where) == (1, (2, "collecting"))


def test_a_resend_is_dropped_if_the_first_turns_up_meanwhile(posting):
    approved(posting).board.inject("store_late", method="POST")
    posting.poll(failing=None)
    posting.clock.advance(minutes=30)
    posting.poll()
    resend(posting)
    posting.board.release()
    assert len(posting.replies("round 1")) == 1
    posting.settle()
    assert len(posting.replies("round 1")) == 1


def test_a_held_reply_is_not_resent_and_the_round_waits_until_players_see_it(posting):
    posting.board.member(CLERK).queued = True
    approved(posting)
    posting.settle()
    (reply,) = posting.replies("round 1")
    assert (posting.where, posting.trouble) == ((1, "held"), ["held"])
    posting.board.approve(reply.id)
    posting.poll()
    assert (len(posting.replies("round 1")), posting.where) == (1, (2, "collecting"))


def test_a_changed_declaration_after_approval_goes_back_to_the_gm(posting):
    approved(posting).post("Camille", "#parade")
    posting.settle()
    assert (posting.replies("round 1"), posting.where) == ([], (1, "drafted"))
    assert posting.trouble == ["lapsed"]


@pytest.mark.parametrize("step", ["reply_form", "send"])
@pytest.mark.parametrize(("text", "replies"), [("#parade", 0), ("(hrp : vivement la suite)", 1)])
def test_a_post_that_slips_in_while_sending_is_read_first(
    posting, monkeypatch, step, text, replies
):
    original, slipped = getattr(scraper.Forum, step), []

    def slip_in(*arguments, **keys):
        slipped[:] = slipped or [posting.post("Camille", text)]
        return original(*arguments, **keys)

    monkeypatch.setattr(scraper.Forum, step, slip_in)
    approved(posting).poll()
    assert len(posting.replies("round 1")) == replies


def test_flood_control_delays_a_reply_and_does_not_lose_it(posting):
    posting.board.settings.flood = 2 * 3600
    approved(posting).poll()
    assert (posting.replies("round 1"), posting.where) == ([], (1, "approved"))
    posting.settle()
    assert len(posting.replies("round 1")) == 1


def test_a_locked_topic_stays_locked_even_to_a_moderators_account(posting):
    posting.board.member(CLERK).moderator = True
    posting.board.lock(posting.topic)
    approved(posting)
    posting.settle()
    assert (posting.replies("round 1"), posting.trouble) == ([], ["locked"])
    assert posting.board.locked(posting.topic)
    posting.board.lock(posting.topic, False)
    posting.poll()
    assert len(posting.replies("round 1")) == 1


def test_a_lapsed_log_in_is_renewed(posting):
    approved(posting).board.lapse_sessions()
    posting.poll()
    assert len(posting.replies("round 1")) == 1


def test_a_long_reply_goes_in_parts_each_once_whatever_breaks(lay_table):
    table = lay_table(forum={"max_length": 2000}, publish="post", max_length=2000).start()
    table.declare_all()
    with table.amending() as docket:
        deciding.write(docket, "intro", "La pluie & le vent. " * 150)
    parts = table.draft().parts
    before = len(table.replies())
    table.approve()
    table.board.inject("drop_after_storing", times=2, method="POST")
    for _ in range(3):
        table.clock.advance(hours=2)
        table.poll(failing=None)
    assert len(parts) >= 3
    assert [each.text for each in table.replies()[before:]] == parts
    assert table.where == (2, "collecting")


def test_a_reply_that_the_board_finds_too_long_goes_back_to_the_gm(posting):
    posting.board.settings.max_length = 300
    approved(posting)
    posting.settle()
    assert (posting.where, posting.trouble) == ((1, "drafted"), ["too_long"])


def test_a_windows_1252_board_shows_the_reply_as_written(lay_table):
    table = lay_table(forum={"charset": "windows-1252"}, publish="post").start()
    table.post("Camille", "[action]visée + attaque Gobelin 1[/action]")
    table.post("Sacha", "[action]posture défensive[/action]")
    table.poll()
    table.publish()
    assert (table.where, table.trouble) == ((2, "collecting"), [])


def test_a_gm_whose_account_is_greffiers_can_approve(lay_table):
    table = lay_table(publish="post", gms=[CLERK]).start(opened=False)
    with table.docket(CLERK) as docket:
        publishing.approve(docket, None)
    table.poll()
    assert table.where == (1, "collecting")


def test_a_control_character_in_the_gms_prose_does_not_stop_the_reply(posting):
    posting.declare_all()
    with posting.amending() as docket:
        deciding.write(docket, "intro", "Il\0 pleut.\r\nFort.")
    posting.publish()
    assert len(posting.replies("Il pleut.\nFort.")) == 1


class TestPublishingByItself:
    @pytest.fixture
    def table(self, lay_table):
        table = lay_table(publish="post").start(opened=False, auto_publish=True, grace_minutes=30)
        table.poll()
        return table

    def test_the_grace_period_starts_again_after_an_edit(self, table):
        camille, _ = table.declare_all()
        table.clock.advance(minutes=29)
        table.board.edit(camille, "#parade")
        table.clock.advance(minutes=1)
        table.poll()
        assert table.replies("round 1") == []
        table.clock.advance(minutes=30)
        table.poll()
        assert len(table.replies("round 1")) == 1

    def test_it_waits_for_the_gm_on_a_question(self, table):
        table.declare_all()
        table.post("Camille", "#parade", guest=True)
        table.settle()
        assert (table.replies("round 1"), table.standing.holds) == ([], ("question",))

    def test_it_waits_for_the_gm_on_a_characters_critical(self, table):
        table.declare_all()
        with table.amending() as docket:
            deciding.order(docket, "Gobelin 1", "attaque Elsa")
            deciding.order(docket, "Gobelin 2", "posture défensive")
            deciding.rule(docket, SetWounds(fighter="elsa", wounds=0))
            for purpose, face in [("hit", 1), ("damage", 1), ("critical", 10)]:
                deciding.rule(docket, EnterDie(fighter="gobelin-1", purpose=purpose, face=face))
        table.settle()
        assert (table.replies("round 1"), table.standing.holds) == ([], ("critical",))
        assert len(table.alerts("waits")) == 1

    def test_it_does_not_play_on_when_nobody_declares(self, table):
        table.clock.advance(days=5)
        table.settle()
        assert (table.replies("round 1"), table.standing.holds) == ([], ("silence",))

    def test_standing_orders_alone_carry_it_for_five_rounds_and_no_more(self, table):
        for player in ("Camille", "Sacha"):
            table.post(player, "[action]posture défensive à chaque tour[/action]")
        for _ in range(9):
            table.poll()
            table.clock.advance(minutes=30)
        assert (table.where, table.standing.holds) == ((1 + 5 + 1, "drafted"), ("silence",))

    def test_a_gm_can_hold_it_back(self, table):
        table.declare_all()
        with table.docket(GM) as docket:
            publishing.withdraw(docket)
        table.settle()
        assert table.replies("round 1") == []

    def test_a_closing_reply_that_is_out_cannot_be_held_back(self, table):
        with table.amending() as docket:
            deciding.rule(docket, EndFight())
        table.publish()
        with pytest.raises(Refusal, match="is over"), table.docket(GM) as docket:
            publishing.withdraw(docket)
