import json

from greffier.cli.parse import explain, parse_batch
from tests.parser.fight import VOCABULARY

ROSTER = [{"name": "Zoé", "side": "A"}, {"name": "Loup", "side": "B", "aliases": ["bête"]}]


def batch(tmp_path, *lines):
    path = tmp_path / "posts.jsonl"
    path.write_text("\r\n".join(lines), encoding="utf-8-sig")
    return path


def line(text, author="Zoé"):
    return json.dumps({"id": "p1", "author": author, "roster": ROSTER, "text": text, "kind": "x"})


def test_a_batch_gives_one_object_a_post(tmp_path, capsys):
    path = batch(tmp_path, line("J'avance et je frappe la bête."), "", line("[action]valse"))
    assert parse_batch(VOCABULARY, path, True) == 0
    actions = [{"action": "move", "target": None}, {"action": "attack", "target": "Loup"}]
    assert [json.loads(row) for row in capsys.readouterr().out.splitlines()] == [
        {"id": "p1", "actions": actions, "ask": False, "sure": True},
        {"id": "p1", "actions": [], "ask": True, "sure": False},
    ]


def test_bad_lines_are_named_and_the_others_still_read(tmp_path, capsys):
    path = batch(tmp_path, "{", '{"id": 1}', line("#parade", author="Bob"), line("#parade"))
    assert parse_batch(VOCABULARY, path, False) == 1
    printed = capsys.readouterr()
    assert printed.out == "p1: parry\n"
    assert "line 1: Invalid JSON" in printed.err
    assert "line 2: author: Field required" in printed.err
    assert "line 3: the author “Bob” is not in the roster" in printed.err


def test_a_missing_batch_file_is_named(tmp_path, capsys):
    assert parse_batch(VOCABULARY, tmp_path / "absent.jsonl", True) == 1
    assert "absent.jsonl" in capsys.readouterr().err


def test_one_text_explains_itself(capsys):
    assert explain(VOCABULARY, "Ouf. Je tire ma dague.", "Zoé", ["Loup"], False) == 0
    rows = capsys.readouterr().out.splitlines()
    assert rows[:3] == [
        "Zoé (prose, sure)",
        "  draw (weapon: dague)",
        "    words 5-21: Je tire ma dague",
    ]
    assert rows[3].startswith("    rule: draw: tirer")


def test_waiting_is_no_action_in_a_batch(tmp_path, capsys):
    parse_batch(VOCABULARY, batch(tmp_path, line("[action]attend[/action]")), True)
    printed = json.loads(capsys.readouterr().out)
    assert printed == {"id": "p1", "actions": [], "ask": False, "sure": True}
