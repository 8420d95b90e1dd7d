"""A practice board with a topic, and a Greffier installed in a folder to follow it."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from greffier.config import load_config
from greffier.office import Office
from greffier.offline import round_seed
from greffier.practice import PRACTICE_PASSWORD, PracticeBoard

GM, CLERK = "MJ", "Greffier"


@dataclass
class Stage:
    board: PracticeBoard
    forum_id: int
    config: Path
    office: Office

    def join(self, *names: str) -> None:
        for name in names:
            if not self.board.find_member(name):
                self.board.add_member(name)


def write_config(
    folder: Path, board: PracticeBoard, keys: Mapping[str, Any], top: Mapping[str, Any]
) -> Path:
    """A config for the practice board, which needs no politeness; `keys` go in its [[board]]."""
    (folder / "practice.password").write_text(PRACTICE_PASSWORD, "utf-8")
    own = {
        "name": "practice",
        "url": f"{board.url}/",
        "engine": board.engine,
        "gms": [GM],
        "username": CLERK,
        "password_file": "practice.password",
        "delay": 0,
        "form_delay": 0,
    }
    table = {key: value for key, value in (own | dict(keys)).items() if value is not None}
    path = folder / "greffier.toml"
    path.write_text(tomli_w.dumps({**top, "board": [table]}), "utf-8")
    return path


@contextmanager
def staged(
    folder: Path,
    board: PracticeBoard,
    seed: object,
    keys: Mapping[str, Any] | None = None,
    top: Mapping[str, Any] | None = None,
    clock: Callable[[], float] = time.time,
) -> Iterator[Stage]:
    """Its dice come from `seed`, so that a script always plays out the same way."""
    with board:
        board.add_member(GM)
        board.add_member(CLERK)
        forum_id = board.add_forum("Combats")
        config = write_config(folder, board, keys or {}, top or {})
        with Office(load_config(config), clock, lambda _, n: round_seed(seed, n)) as office:
            yield Stage(board, forum_id, config, office)
