import io
import re
import shlex
import stat
import subprocess
import tomllib
from pathlib import Path

import pytest

from greffier import config as schema
from greffier.config import RulesConfig, load_config
from greffier.practice import PracticeBoard
from greffier.rulebook import Rulebook
from parser import Fighter, read

ROOT = Path(__file__).parents[3]
PASSWORD = 'mot "de" passe é'


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A fresh config is polite, and would wait seconds between requests.
    monkeypatch.setattr("scraper.pace.Pace.wait", lambda *_: None)
    with PracticeBoard() as board:
        board.add_member("Greffier", PASSWORD)
        board.add_topic(board.add_forum("Combats"), "Duel", "Greffier", "En garde !")
        yield board


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.filterwarnings("ignore::getpass.GetPassWarning")
def test_in_a_terminal_it_asks_checks_the_board_and_keeps_the_password_apart(
    board, greffier, monkeypatch
):
    monkeypatch.setattr("getpass.getpass", lambda *_: PASSWORD)
    typed = ["le forum", board.topic_url(1), 'Maîtresse, Jo "l’Ancien"', "Greffier", "y"]
    monkeypatch.setattr("sys.stdin", Terminal("\n".join(typed) + "\n"))
    Path("forum.password").write_text("another board's")
    printed = greffier("init").out
    assert "Logged in as Greffier" in printed
    assert "given the reply form" in printed
    assert PASSWORD not in printed + Path("greffier.toml").read_text("utf-8")
    (own,) = load_config(Path("greffier.toml")).boards
    assert (own.url, own.gms) == (f"{board.url}/", ("Maîtresse", 'Jo "l’Ancien"'))
    assert own.publish == "post"
    assert stat.S_IMODE(own.password_file.stat().st_mode) == 0o600
    assert Path("forum.password").read_text() == "another board's"


@pytest.mark.filterwarnings("ignore::getpass.GetPassWarning")
def test_after_a_wrong_password_it_says_where_to_mend_it_and_what_to_run(
    board, greffier, monkeypatch
):
    monkeypatch.setattr("getpass.getpass", lambda *_: "faux")
    monkeypatch.setattr("sys.stdin", Terminal(f"{board.topic_url(1)}\nMJ\nGreffier\ny\n"))
    advice = re.search(r"password is in (.+)\), then run: greffier (.+)", greffier("init").out)
    Path(advice[1]).write_text(PASSWORD, "utf-8")
    assert "given the reply form" in greffier(*shlex.split(advice[2])).out


def test_the_doctor_names_a_password_file_that_is_missing_or_open_to_all(board, greffier):
    greffier("init", "--url", board.url, "--gm", "MJ")
    config, secret = Path("greffier.toml"), Path("forum.password")
    config.write_text(
        re.sub(r"# (username|password_file)", r"\1", config.read_text("utf-8")), "utf-8"
    )
    assert "Write the secret alone in it" in greffier("doctor", status=1).err
    secret.write_text(PASSWORD, "utf-8")
    secret.chmod(0o644)
    assert "chmod 600" in greffier("doctor").out
    secret.chmod(0o600)
    assert "chmod 600" not in greffier("doctor").out


def test_without_a_terminal_it_asks_and_fetches_nothing(board, greffier, tmp_path, monkeypatch):
    monkeypatch.setattr("scraper.Forum", None, raising=False)
    assert "Edit it" in greffier("init").out
    assert [each.name for each in tmp_path.iterdir()] == ["greffier.toml"]
    assert load_config(tmp_path / "greffier.toml").boards[0].gms == ("MJ",)
    assert "exists already" in greffier("init", status=1).err


def test_the_cron_line_runs_from_anywhere_in_silence(board, greffier, tmp_path):
    config = Path("l'antre 100%") / "greffier.toml"
    config.parent.mkdir()
    printed = greffier("-c", config, "init", "--url", board.url, "--gm", "MJ").out
    assert "ok   engine" in printed
    line = printed.splitlines()[-1].removeprefix("*/5 * * * * ")
    assert not re.search(r"(?<!\\)%", line)
    command = shlex.split(line.replace("\\%", "%"))
    assert command[-2:] == [str(tmp_path / config), "poll"]
    done = subprocess.run(command, cwd="/", env={}, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def keys():
    tables = (each for each in vars(schema).values() if isinstance(each, type))
    models = [each for each in tables if issubclass(each, schema.Table)]
    return {field.alias or name for each in models for name, field in each.model_fields.items()}


def test_the_example_config_and_the_guide_have_every_key():
    example, guide = (ROOT / "config/greffier.toml", ROOT / "docs/admin.md")
    written = re.findall(r"(?m)^(?:# )?(?:(\w+) = |\[+([\w.]+)\])", example.read_text("utf-8"))
    assert keys() <= {word for pair in written for word in "".join(pair).split(".")}
    quoted = " ".join(re.findall(r"`([^`\n]+)`", guide.read_text("utf-8")))
    assert keys() <= set(re.findall(r"\w+", quoted))


def test_the_example_config_shows_the_defaults_and_its_examples_load():
    text = (ROOT / "config/greffier.toml").read_text("utf-8")
    shown = schema.Config.model_validate(tomllib.loads(text))
    required = {"name": "forum", "url": "https://forum.example/", "gms": ["MJ"]}
    assert shown == schema.Config.model_validate({"board": [required]})
    everything = tomllib.loads(re.sub(r"(?m)^# (?=\w+ = |\[)", "", text))
    assert len(schema.Config.model_validate(everything).boards[0].notify) == 3


@pytest.mark.parametrize(
    "post", ["[action]mandale Gobelin[/action]", "Gunther ratatine le chapardeur."]
)
def test_the_example_patterns_teach_their_words(post):
    rules = {"hammerstadt": RulesConfig(patterns=ROOT / "config/patterns.toml")}
    vocabulary = Rulebook("hammerstadt", schema.Config(rules=rules)).vocabulary
    names = {"Gunther": "Milice", "Gobelin": "Horde", "Troll": "Horde"}
    roster = [Fighter(id=name.lower(), name=name, side=side) for name, side in names.items()]
    (declaration,) = read(post, roster, ["gunther"], vocabulary).declarations
    assert [(each.kind, each.target) for each in declaration.actions] == [("attack", "gobelin")]
