from pathlib import Path

import pytest

from greffier.config import load_config
from greffier.errors import GreffierError

CONFIG = """
[[board]]
name = "forum"
url = "https://www.forum.example/jeu/viewtopic.php?t=3"
gms = ["Maîtresse"]
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "greffier.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "greffier.toml")

    return load


def test_any_address_of_the_board_gives_its_root_and_paths_follow_the_file(load, tmp_path):
    config = load(CONFIG + 'watch = [3, "https://forum.example/jeu/viewforum.php?f=7"]')
    (board,) = config.boards
    assert (board.url, board.watch) == ("https://www.forum.example/jeu/", (3, 7))
    assert config.board_at("http://forum.example/jeu/viewtopic.php?p=9#p9") is board
    assert config.path(config.data) == tmp_path / "data"


def test_a_file_given_to_a_command_replaces_only_its_own_kind(load, tmp_path):
    config = load(CONFIG + '[rules.Hammerstadt]\nhouse = "h.toml"\npatterns = "p.toml"')
    config = config.with_rules("hammerstadt", Path("trial.toml"), None)
    own = config.rules["hammerstadt"]
    assert config.path(own.house) == Path.cwd() / "trial.toml"
    assert config.path(own.patterns) == tmp_path / "p.toml"


@pytest.mark.parametrize(
    ("file", "message"), [("vide", "vide is empty"), ("~personne-de-ce-nom/x", "no such home")]
)
def test_a_secrets_file_that_cannot_serve_is_named(load, tmp_path, file, message):
    (tmp_path / "vide").write_text("\n", "utf-8")
    with pytest.raises(GreffierError, match=message):
        load(CONFIG).secret(None, Path(file))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "windows-1252", "utf-16"])
def test_a_config_saved_on_windows_loads(load, encoding):
    assert load(CONFIG.replace("\n", "\r\n"), encoding).boards[0].gms == ("Maîtresse",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONFIG + 'timezone = "UTC"', 'board.1: unknown key "timezone". Did you mean "time_zone"?'),
        (CONFIG + 'time_zone = "Paris"', 'board.1.time_zone: "Paris" is not a time zone'),
        (CONFIG + 'publish = "auto"', "should be 'paste' or 'post'"),
        (CONFIG + 'publish = "post"', "add username"),
        (CONFIG + 'password = "hunter2"', "use password_env or password_file"),
        (CONFIG.replace('["Maîtresse"]', '"MJ"'), 'board.1.gms: "MJ" should be a list'),
        (CONFIG.replace("[[board]]", "[board]"), "should be a list"),
        ("", "no [[board]]"),
        (f"```toml{CONFIG}```", "Remove the ``` lines"),
        (CONFIG + 'watch = ["https://forum.example/t3-x"]', "not the address of a sub-forum"),
        (CONFIG + '[desk]\nurl = "greffier.example"', 'desk.url: write it like "https://'),
        (CONFIG + '[desk]\nurl = "https://greffier.example/?a=1"', "desk.url: write it like"),
        (CONFIG + '[rules.hamerstadt]\nhouse = "h.toml"', 'Did you mean "hammerstadt"?'),
        (CONFIG * 2, "two boards have the same name"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(load, text, message):
    with pytest.raises(GreffierError, match=r"greffier\.toml: ") as caught:
        load(text)
    assert message in str(caught.value)
    assert "hunter2" not in str(caught.value)
