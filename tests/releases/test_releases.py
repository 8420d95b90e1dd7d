"""What any release stored opens, whole, and its fights play on."""

import json
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

import scraper
from greffier.config import load_config
from greffier.demo.stage import GM, Stage, write_config
from greffier.fights import deciding
from greffier.fights.characters import Register
from greffier.fights.drafting import starts_from
from greffier.fights.minutes import ENTRIES, MINUTES
from greffier.office import Office
from greffier.overview import fight_ids
from greffier.practice import PracticeBoard
from greffier.restoring import restore
from greffier.store.database import SQLITE_FILE
from greffier.store.tables import Character, Round
from greffier.transfer.inbound import import_fight, read_export
from greffier.verifying import verify
from tests.greffier.table import Clock, Table
from tests.releases.record import RELEASES

pytestmark = pytest.mark.parametrize(
    "release", sorted(RELEASES.iterdir()), ids=lambda path: path.name
)


@contextmanager
def reopened(release, folder, put_in_place, top=None):
    """The forum as that release left it, and today's Greffier on what it stored."""
    forum, clock = json.loads((release / "forum.json").read_text("utf-8")), Clock()
    with PracticeBoard("phpbb", clock=clock) as board:
        forum_id = board.add_forum("Combats")
        for name in forum["members"]:
            board.find_member(name) or board.add_member(name)
        for topic, author, text in forum["posts"]:
            if topic in board.topics:
                board.post(topic, author, text)
            else:
                board.add_topic(forum_id, "Combat", author, text)
        path = write_config(folder, board, {}, top or {})
        put_in_place(load_config(path))
        with Office(load_config(path), clock) as office:
            yield Table(Stage(board, forum_id, path, office), clock)


def copy_of(release):
    def put_in_place(config):
        config.path(config.data).mkdir()
        shutil.copy(release / "greffier.db", config.path(config.data) / SQLITE_FILE)

    return put_in_place


def kept(stored, loaded):
    """Whether all that was stored is still there. A later release may add keys."""
    if isinstance(stored, dict):
        return all(key in loaded and kept(value, loaded[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(loaded) and all(map(kept, stored, loaded))
    return stored == loaded


def play_on(table, fight):
    table.fight = fight
    with table.docket() as docket:
        table.topic = docket.fight.topic_id
    assert table.where == (2, "drafted")
    assert "La pluie se met à tomber." in table.text()
    assert "(en hauteur)" in table.text()
    # A stored digest ties the GM's order to the declaration that it replaced.
    assert len(table.gathering.ruled) == 1
    table.publish()
    with table.amending(GM) as docket:
        deciding.close(docket)
    table.publish()
    with scraper.Forum(
        scraper.Settings(table.board.url + "/", delay=0, check_clock=False)
    ) as forum:
        verdicts = verify(forum.topic(table.topic).posts)
    assert [(each.reference.number, each.faults) for each in verdicts] == [
        (n, []) for n in range(4)
    ]
    assert all(each.committed for each in verdicts[1:])


def test_every_stored_state_draft_ruling_and_sheet_loads_whole(release, tmp_path):
    with reopened(release, tmp_path, copy_of(release)) as table:
        for fight in fight_ids(table.office, ["practice"]):
            table.fight = fight
            with table.docket() as docket:
                rulebook, register = docket.rulebook, Register.of(docket)
                rounds = docket.session.scalars(select(Round).filter_by(fight_id=table.fight)).all()
                assert len(rounds) == 3
                for round in rounds:
                    assert kept(
                        round.rulings, ENTRIES.dump_python(docket.entries(round), mode="json")
                    )
                    for draft in docket.versions(round):
                        assert starts_from(round, draft, docket.minutes(draft))
                        assert kept(draft.state, rulebook.dump(rulebook.load(draft.state)))
                        assert kept(
                            draft.record, MINUTES.dump_python(docket.minutes(draft), mode="json")
                        )
                for each in docket.session.scalars(
                    select(Character).filter_by(rules=register.rules)
                ):
                    assert kept(
                        each.sheet, register.sheet(each).model_dump(mode="json", by_alias=True)
                    )


def test_each_systems_open_fight_plays_on(release, tmp_path):
    with reopened(release, tmp_path, copy_of(release)) as table:
        table.poll()
        fights = fight_ids(table.office, ["practice"])
        assert len(fights) >= 5
        for fight in fights:
            play_on(table, fight)


def test_its_backup_is_restored_into_postgresql(release, tmp_path, postgresql):
    def put_in_place(config):
        restore(config, release / "greffier.db", datetime.now(UTC))

    with reopened(release, tmp_path, put_in_place, {"database": postgresql}) as table:
        table.poll()
        play_on(table, 1)


def test_its_exported_fight_is_imported(release, tmp_path):
    with reopened(release, tmp_path, lambda _: None) as table:
        fight = import_fight(table.office, read_export(release / "export.json"), "practice")
        table.poll()
        play_on(table, fight)
