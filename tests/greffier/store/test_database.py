import shutil
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.resources import files
from threading import Barrier

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import make_url, select, text

from greffier.config import Config
from greffier.office import open_database
from greffier.store import upgrade
from greffier.store.copying import opened, save
from greffier.store.database import HEAD, Database, StoreError, revision
from greffier.store.tables import Board, Row


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    return request.getfixturevalue("postgresql") if request.param == "postgresql" else None


@pytest.fixture
def database(tmp_path, url):
    with closing(Database(tmp_path / "data?100%", url)) as database:
        yield database


def other_process(folder, url, code):
    """It prints `ready`, waits for a line, opens the database and runs `code`."""
    script = (
        "import sys, pathlib, greffier.store.upgrade\n"
        "from greffier.store.database import Database\n"
        "print('ready', flush=True); input()\n"
        f"database = Database(pathlib.Path(sys.argv[1]), sys.argv[2] or None)\n{code}"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    return subprocess.Popen([sys.executable, "-c", script, folder, url or ""], **pipes)


def test_the_migrations_build_the_tables_of_the_models(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []
        assert revision(connection) == HEAD
    assert ScriptDirectory.from_config(upgrade.alembic_config()).get_heads() == [HEAD]


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it to install a migration that runs these statements."""

    def install(*statements):
        scripts = shutil.copytree(files("greffier.store") / "migrations", tmp_path / "migrations")
        body = "".join(f"    op.execute({each!r})\n" for each in statements)
        header = f"from alembic import op\nrevision, down_revision = 'next', {HEAD!r}\n"
        (scripts / "versions/next.py").write_text(f"{header}def upgrade():\n{body}")
        ours = upgrade.alembic_config

        def config(connection=None):
            made = ours(connection)
            made.set_main_option("script_location", str(scripts))
            return made

        monkeypatch.setattr(upgrade, "alembic_config", config)
        monkeypatch.setattr("greffier.store.database.HEAD", "next")

    return install


def add_board(database):
    with database.transaction() as session:
        session.add(Board(name="old"))


def board_names(database):
    with database.transaction() as session:
        return list(session.scalars(select(Board.name)))


def test_an_upgrade_runs_by_itself_after_a_backup_on_sqlite(database, url, next_release):
    add_board(database)
    next_release("UPDATE boards SET name = 'new'")
    Database(database.folder, url).close()
    assert board_names(database) == ["new"]
    if not url:
        kept = database.folder / f"before-upgrade-{HEAD}.sqlite3"
        with closing(sqlite3.connect(kept)) as connection:
            assert connection.execute("SELECT name FROM boards").fetchall() == [("old",)]
        assert stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_an_upgrade_that_fails_changes_nothing(database, url, next_release):
    add_board(database)
    next_release("ALTER TABLE boards RENAME TO forums", "SELECT nonsense")
    with pytest.raises(StoreError, match="Nothing was changed"):
        Database(database.folder, url)
    assert board_names(database) == ["old"]


def test_an_older_backup_is_upgraded_as_a_copy(database, tmp_path, next_release):
    add_board(database)
    save(database, backup := tmp_path / "backup")
    before = backup.read_bytes()
    next_release("UPDATE boards SET name = 'new'")
    with opened(backup, tmp_path) as copy:
        assert board_names(copy) == ["new"]
    assert backup.read_bytes() == before


def test_a_newer_database_is_refused_untouched(database, url):
    with database.transaction() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = {each: each.read_bytes() for each in database.folder.iterdir()}
    with pytest.raises(StoreError, match=r"newer Greffier \(schema 9999\)"):
        Database(database.folder, url)
    assert {each: each.read_bytes() for each in database.folder.iterdir()} == before
    with database.engine.connect() as connection:
        assert revision(connection) == "9999"


def test_files_are_private_to_their_owner(database):
    with database.board_lock("forum"):
        modes = {stat.S_IMODE(each.stat().st_mode) for each in database.folder.iterdir()}
    assert modes == ({0o600} if database.file else set())
    assert stat.S_IMODE(database.folder.stat().st_mode) == 0o700


def test_of_threads_that_want_a_board_at_once_exactly_one_gets_it(database):
    together = Barrier(4)

    def want(_):
        together.wait()
        with database.board_lock("forum") as ours:
            together.wait()
            return ours

    with ThreadPoolExecutor(4) as threads:
        for _ in range(10):
            assert sum(threads.map(want, range(4))) == 1


def test_a_board_is_another_processs_until_that_one_dies(database, url):
    holding = "with database.board_lock('forum') as ours: print(ours, flush=True); input()"
    with other_process(database.folder, url, holding) as holder:
        holder.stdin.write("\n")
        assert [holder.stdout.readline(), holder.stdout.readline()] == ["ready\n", "True\n"]
        with database.board_lock("forum") as forum, database.board_lock("other") as other:
            assert (forum, other) == (False, True)
        holder.kill()

    def is_free():
        with database.board_lock("forum") as ours:
            return ours

    # A server takes a moment to see that its client has gone.
    assert any(is_free() for _ in range(5000))


def test_two_processes_can_create_the_database_at_once(tmp_path, url):
    folder = tmp_path / "data"
    with other_process(folder, url, "") as one, other_process(folder, url, "") as two:
        assert [one.stdout.readline(), two.stdout.readline()] == ["ready\n"] * 2
        for each in (one, two):
            each.stdin.write("\n")
        assert [one.wait(60), two.wait(60)] == [0, 0]
    assert list(folder.glob("before-upgrade*")) == []


def test_a_row_that_another_program_holds_is_given_up_on(tmp_path, url, monkeypatch):
    monkeypatch.setattr("greffier.store.database.BUSY_SECONDS", 0.05)
    with closing(Database(tmp_path, url)) as database:
        add_board(database)
        with database.transaction() as holder:
            holder.get(Board, "old", with_for_update=True)
            with pytest.raises(StoreError, match="Another program"), database.transaction() as own:
                own.get(Board, "old", with_for_update=True)


@pytest.mark.parametrize("source", ["database_password_env", "database_password_file"])
def test_the_postgresql_password_comes_from_a_variable_or_a_file(
    tmp_path, postgresql, monkeypatch, source
):
    address = make_url(postgresql)
    password = address.password or "s3cret @/:é"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SECRET", password)
    (tmp_path / "SECRET").write_text(f"{password}\r\n", "utf-8")
    bare = address._replace(password=None).render_as_string()
    config = Config.model_validate({"database": bare, source: "SECRET"})
    with closing(open_database(config)) as database, database.engine.connect() as connection:
        assert connection.connection.driver_connection.info.password == password


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://greffier@/greffier?host={nowhere}",
        "postgresql://greffier:s3cret@/greffier?host={nowhere}",
        "postgresql://greffier@/greffier?host={nowhere}&password=s3cret",
        "postgresql://greffier:a@s3cret@127.0.0.1/greffier?host={nowhere}",
        "postgresql://greffier:s3cret@:port/greffier?host={nowhere}",
        "mysql://greffier:s3cret@/greffier",
    ],
)
def test_the_postgresql_password_is_in_no_message(tmp_path, address):
    pytest.importorskip("psycopg")
    with pytest.raises(StoreError, match="address") as refusal:
        Database(tmp_path, address.format(nowhere=tmp_path), "s3cret")
    assert "s3cret" not in str(refusal.value)
    assert refusal.value.__cause__ is None
