import re
import secrets
import sqlite3
import stat
from contextlib import closing

import pytest

from greffier.config import load_config
from greffier.errors import Refusal
from greffier.fights import deciding, publishing
from greffier.fights.characters import Register
from greffier.office import Office
from greffier.restoring import restore
from greffier.store.copying import save
from greffier.store.tables import Board, Row
from resolver.rulings import EndFight, Remove
from tests.greffier.table import GM, fighter


def rows(database, *left_out):
    with database.transaction() as session:
        return {
            each.name: session.execute(each.select().order_by(*each.primary_key)).all()
            for each in Row.metadata.sorted_tables
            if each.name not in left_out
        }


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "saved copy.sqlite3"


@pytest.fixture
def put_back(backup):
    def run(table):
        table.office.database.close()
        table.office.seeds = lambda *_: secrets.token_hex(16)
        kept, _ = restore(table.office.config, backup, table.office.now())
        table.clock.advance(minutes=5)
        return kept

    return run


def logins(table):
    return [path for method, path in table.board.requests if method == "POST" and "login" in path]


def test_a_backup_is_private_and_holds_no_cookie(lay_table, database, backup, greffier):
    table = lay_table(config=database).start()
    greffier("-c", table.stage.config, "backup", backup)
    with table.office.database.transaction() as session:
        cookies = session.get_one(Board, "practice").memory["cookies"]
    values = [each["value"].encode() for each in cookies if len(each["value"]) > 12]
    assert values
    assert not any(value in backup.read_bytes() for value in values)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_fight_moves_to_postgresql_and_back_and_is_played_on(
    table, postgresql, backup, tmp_path, greffier
):
    table.play_round()
    config, sqlite = table.stage.config, table.office
    other = tmp_path / "server.toml"
    other.write_text(f'database = "{postgresql}"\n{config.read_text()}')
    greffier("-c", config, "backup", backup)
    greffier("-c", other, "restore", backup)
    changed = ("boards", "fights", "alerts")
    with Office(load_config(other), table.clock) as table.office:
        assert rows(table.office.database, *changed) == rows(sqlite.database, *changed)
        table.play_round()
        greffier("-c", other, "backup", backup, "--force")
        greffier("-c", config, "restore", backup)
        assert rows(table.office.database, *changed) == rows(sqlite.database, *changed)
    table.office = sqlite
    table.play_round()
    assert table.where == (4, "collecting")


def test_an_approval_in_the_backup_does_not_fire(lay_table, database, backup, put_back):
    table = lay_table(publish="post", config=database).start()
    table.declare_all()
    table.approve()
    save(table.office.database, backup)
    put_back(table)
    table.poll()
    assert table.where == (1, "drafted")
    assert table.trouble == ["restored"]
    assert len(table.replies()) == 1
    table.publish()
    assert len(table.replies()) == 2


def test_replies_made_since_the_backup_are_found_and_not_posted_again(posting, backup, put_back):
    save(posting.office.database, backup)
    posting.play_round()
    posting.play_round()
    put_back(posting)
    posting.poll()
    assert posting.where == (3, "collecting")
    assert len(posting.replies()) == 3


def test_sealed_declarations_read_again_go_to_the_rounds_that_they_were_for(
    lay_table, backup, put_back
):
    duel = [fighter("Isolde", "A", "Camille"), fighter("Renaud", "B", "Sacha")]
    table = lay_table(publish="post").start(duel, sealed=True)
    save(table.office.database, backup)
    for order in ("attaque Renaud", "posture défensive"):
        table.board.send_private("Camille", "Greffier", "Duel", f"[action]{order}[/action]")
        table.board.send_private("Sacha", "Greffier", "Duel", "[action]attaque Isolde[/action]")
        table.poll()
        table.publish()
        table.clock.advance(hours=1)
    put_back(table)
    table.poll()
    assert (table.where, table.declared) == ((3, "collecting"), {})


def test_a_round_opened_before_the_restore_does_not_publish_itself(lay_table, backup, put_back):
    table = lay_table(publish="post").start(auto_publish=True, grace_minutes=0)
    save(table.office.database, backup)
    table.declare_all()
    assert table.where == (2, "collecting")
    table.clock.advance(hours=1)
    put_back(table)
    table.declare_all()
    assert (table.where, table.standing.holds) == ((2, "drafted"), ("restored",))
    table.publish()
    table.clock.advance(hours=1)
    table.declare_all()
    assert table.where == (4, "collecting")


@pytest.mark.parametrize("damaged", [False, True])
def test_a_password_rejected_since_the_backup_is_not_tried_again(table, backup, put_back, damaged):
    save(table.office.database, backup)
    table.board.member("Greffier").password = "another"
    table.board.lapse_sessions()
    table.board.requests.clear()
    table.poll(failing=True)
    if damaged:
        with closing(sqlite3.connect(table.office.database.file)) as connection, connection:
            connection.execute("UPDATE rounds SET state = '{'")
    assert put_back(table).name.startswith("damaged" if damaged else "before-restore")
    table.poll(failing=True)
    assert len(logins(table)) == 1


def test_what_a_restore_replaces_can_be_put_back(table, backup, put_back):
    save(table.office.database, backup)
    table.play_round()
    kept = put_back(table)
    assert table.where == (1, "collecting")
    restore(table.office.config, kept, table.office.now())
    assert table.where == (2, "collecting")


@pytest.mark.parametrize("spared", [0, 3 * 4096])
def test_a_corrupt_database_is_named_then_replaced_and_kept(table, backup, greffier, spared):
    config, file = table.stage.config, table.office.database.file
    greffier("-c", config, "backup", backup)
    good = backup.read_bytes()
    table.office.database.close()
    ruined = file.read_bytes()[:spared].ljust(file.stat().st_size, b"\x07")
    file.write_bytes(ruined)
    assert "greffier restore" in greffier("-c", config, "poll", status=1).err
    greffier("-c", config, "backup", backup, "--force", status=1)
    assert backup.read_bytes() == good
    greffier("-c", config, "restore", backup)
    assert [each.read_bytes() for each in (file.parent / "backups").iterdir()] == [ruined]
    table.play_round()
    assert table.where == (2, "collecting")


def spoil(statement):
    def run(backup):
        with closing(sqlite3.connect(backup)) as connection, connection:
            connection.execute(statement)

    return run


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (spoil("UPDATE alembic_version SET version_num = '9999'"), "newer Greffier"),
        (spoil("UPDATE rounds SET format = 99"), "newer Greffier"),
        (spoil("UPDATE drafts SET record = '{'"), "damaged"),
        (lambda backup: backup.write_bytes(b""), "not a file made by"),
        (lambda backup: backup.write_text("Bonjour"), "not a file made by"),
        (lambda backup: backup.write_bytes(backup.read_bytes()[:30_000]), "damaged"),
        (lambda backup: backup.unlink(), "cannot be read"),
    ],
)
def test_a_backup_that_cannot_be_used_changes_nothing(table, backup, greffier, change, message):
    save(table.office.database, backup)
    change(backup)
    table.post(GM, "La nuit tombe.")
    table.poll()
    before = rows(table.office.database)
    error = greffier("-c", table.stage.config, "restore", backup, status=1).err
    assert message in error
    assert str(backup) in error
    assert rows(table.office.database) == before


def test_a_restore_waits_for_no_poll(table, backup, greffier):
    save(table.office.database, backup)
    with table.office.database.board_lock("practice"):
        assert "practice" in greffier("-c", table.stage.config, "restore", backup, status=1).err


def test_a_backup_replaces_nothing_unasked_and_never_the_database(table, backup, greffier):
    words = ("-c", table.stage.config, "backup")
    backup.write_text("mine")
    assert "--force" in greffier(*words, backup, status=1).err
    assert backup.read_text() == "mine"
    greffier(*words, table.office.database.file, "--force", status=1)
    assert "cannot be written" in greffier(*words, backup / "nowhere", status=1).err
    assert greffier(*words).out != greffier(*words).out


def kill_gunther(table):
    table.rule(Remove(fighter="gunther", why="dead"), EndFight())
    table.publish()


def spare_gunther(table):
    with table.amending() as docket:
        deciding.withdraw_ruling(docket, 1)


def is_dead(table):
    with table.docket() as docket:
        return Register.of(docket).find("Gunther").dead


@pytest.mark.parametrize("saved_once_ended", [False, True])
def test_a_correction_of_a_fights_end_is_found_again(
    lay_table, database, backup, put_back, saved_once_ended
):
    table = lay_table(publish="post", config=database).start()
    table.rule(Remove(fighter="gunther", why="dead"), EndFight())
    if saved_once_ended:
        table.publish()
    save(table.office.database, backup)
    if not saved_once_ended:
        table.publish()
    table.reopen()
    spare_gunther(table)
    table.publish()
    put_back(table)
    table.poll()
    assert (table.where, table.trouble) == ((1, "drafted"), ["unmatched"])
    with pytest.raises(Refusal, match="already holds a reply"):
        table.approve()
    spare_gunther(table)
    table.poll()
    assert (table.where, is_dead(table)) == ((1, "ended"), False)
    assert len(table.replies("rectificatif")) == 1


def test_a_correction_that_replaced_the_one_in_the_backup_is_found(posting, backup, put_back):
    kill_gunther(posting)
    posting.reopen()
    save(posting.office.database, backup)
    with posting.docket(GM) as docket:
        publishing.cancel_correction(docket)
    posting.reopen()
    posting.publish()
    put_back(posting)
    posting.poll()
    assert (posting.where, len(posting.replies("rectificatif"))) == ((1, "ended"), 1)


@pytest.mark.parametrize("is_gone", [False, True])
def test_an_ended_fights_topic_is_looked_at_once_after_a_restore(table, backup, put_back, is_gone):
    kill_gunther(table)
    save(table.office.database, backup)
    put_back(table)
    if is_gone:
        del table.board.topics[table.topic]
    assert table.poll().requests > 0
    assert (table.poll().requests, table.where, table.trouble) == (0, (1, "ended"), [])


@pytest.mark.parametrize("last_kept", ["Graine", "à vous"])
def test_a_forgotten_paste_without_its_reference_is_not_played_with_the_next_rounds_posts(
    table, backup, put_back, last_kept
):
    save(table.office.database, backup)
    table.declare_all()
    played = table.draft()
    reply = table.post(GM, re.match(rf"(?s).*{last_kept}[^\n]*", played.parts[0])[0])
    table.post("Camille", "[action]attaque Gobelin 2[/action]")
    table.clock.advance(hours=1)
    put_back(table)
    table.poll()
    table.poll()
    assert (table.where, table.trouble) == ((1, "drafted"), ["unmatched"])
    assert table.draft().state == played.state
    with table.docket(GM) as docket:
        publishing.declare_published(docket, reply)
    assert table.declared == {"gunther": "attaque Gobelin 2"}
