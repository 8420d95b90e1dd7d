"""Deadlines, pauses and players who do not post."""

from datetime import datetime, timedelta

import pytest

from greffier.fights import scheduling


def miss_a_round(table):
    table.post("Camille", "#parade")
    table.clock.advance(days=5)
    table.poll()
    text = table.text()
    table.publish()
    return text


def test_the_deadline_is_stated_in_the_boards_time_zone(table):
    assert "avant vendredi 8 janvier à 21\u00a0h" in table.board.posts(table.topic)[
        -1
    ].text.replace("21 h", "21\u00a0h")
    assert table.standing.deadline.isoformat() == "2027-01-08T21:00:00+01:00"


def test_the_round_is_drafted_at_its_deadline_and_not_before(table):
    table.post("Camille", "#parade")
    table.clock.time = table.standing.deadline.timestamp() - 60
    table.poll()
    assert table.where == (1, "collecting")
    table.clock.advance(minutes=1)
    table.poll()
    assert "Faute de déclaration, [b]Elsa[/b]" in table.text()


def test_no_deadline_passes_while_the_topic_cannot_be_read(table):
    table.clock.advance(days=5)
    table.board.inject("503", times=100)
    table.poll(failing=True)
    with table.amending():
        pass
    assert table.where == (1, "collecting")


def test_a_reply_pasted_late_still_leaves_players_their_time(table):
    table.declare_all()
    parts = table.draft().parts
    table.clock.advance(days=3)
    table.post("MJ", parts[0])
    table.poll()
    assert table.standing.deadline.day == 11


def test_extending_the_deadline_takes_back_a_draft_made_for_want_of_time(table):
    table.clock.advance(days=5)
    table.poll()
    with table.docket() as docket:
        scheduling.extend(docket, docket.now + timedelta(days=2))
    assert table.where == (1, "collecting")


def test_a_pause_stops_the_clock_and_gives_its_days_back(table):
    with table.docket() as docket:
        scheduling.pause(docket, docket.now + timedelta(days=10))
    table.clock.advance(days=9)
    table.poll()
    assert (table.where, table.standing.fight.status) == ((1, "collecting"), "paused")
    table.clock.advance(days=1)
    table.poll()
    assert (table.where, table.standing.fight.status) == ((1, "collecting"), "open")
    assert table.standing.deadline.replace(tzinfo=None) == datetime.fromisoformat(
        "2027-01-18 21:00"
    )


def test_someone_away_is_not_awaited_nor_held_absent(lay_table):
    table = lay_table().start(absence="withdraw", absence_limit=1)
    with table.docket() as docket:
        scheduling.set_away(docket, "Elsa", docket.now + timedelta(days=2))
    table.post("Camille", "#parade")
    table.poll()
    table.publish()
    assert (table.standing.awaited, table.standing.away) == (("Gunther",), ("Elsa",))
    table.clock.advance(days=2)
    assert table.standing.away == ()


@pytest.mark.parametrize(
    ("policy", "words"),
    [("gm", "Elsa est désormais jouée par le MJ"), ("withdraw", "Elsa quitte le combat")],
)
def test_repeated_absence_does_what_the_fight_chose(lay_table, policy, words):
    table = lay_table().start(absence=policy, absence_limit=2)
    assert words not in miss_a_round(table)
    assert words in miss_a_round(table)
    assert table.standing.awaited == ("Gunther",)


def test_a_declaration_clears_earlier_absences(lay_table):
    table = lay_table().start(absence="withdraw", absence_limit=2)
    miss_a_round(table)
    table.play_round()
    assert "quitte le combat" not in miss_a_round(table)


def test_the_fight_chooses_the_default_action(lay_table):
    table = lay_table().start(default_action="attaque le plus proche")
    assert "elsa/toucher" in miss_a_round(table)


def test_those_awaited_get_a_single_reminder(lay_table):
    table = lay_table(publish="post").start(reminder_hours=24)
    table.post("Camille", "#parade")
    table.clock.advance(days=3)
    table.poll()
    assert table.replies("Rappel") == []
    for _ in range(3):
        table.clock.advance(hours=11)
        table.poll()
    (reminder,) = table.replies("Rappel")
    assert "Elsa" in reminder.text
    assert "Gunther" not in reminder.text
