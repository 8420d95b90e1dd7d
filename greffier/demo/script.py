"""Playing a script: players post, the GM gives commands, Greffier polls and the reply goes out."""

import shlex
import tomllib
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from pydantic import Field

from greffier import cli
from greffier.demo.stage import CLERK, GM, Stage
from greffier.errors import GreffierError
from greffier.fightfile import FightFile
from greffier.fights import publishing
from greffier.fights.characters import Register
from greffier.fights.docket import open_docket
from greffier.polling.poll import poll
from greffier.polling.topics import add_fight
from greffier.store.tables import RUNNING
from resolver import Record, choose, load_system, validate

_FOLDER = files("greffier.demo")


class Step(Record):
    """`author` posts, edits their last post or sends a message; or the GM runs a command."""

    author: str = GM
    post: str | None = None
    edit: str | None = None
    message: str | None = None
    command: str | None = None


class Script(Record):
    """`board` holds keys for the config's [[board]]; `rounds` are the steps before each reply."""

    introduction: str
    fight: FightFile
    board: dict[str, Any] = Field(default_factory=dict)
    characters: list[dict[str, Any]] = Field(default_factory=list)
    rounds: list[list[Step]]


def scenario(name: str) -> Script:
    names = [each.name.removesuffix(".toml") for each in (_FOLDER / "scenarios").iterdir()]
    path = _FOLDER / "scenarios" / f"{choose('scenario', name, sorted(names))}.toml"
    return validate(Script, tomllib.loads(path.read_text("utf-8")))


def system_demo(rules: str | None) -> Script:
    """A rule system's demo.toml: a fight file whose rounds are posts by fighter."""
    defaults = tomllib.loads((_FOLDER / "defaults.toml").read_text("utf-8"))
    fight = validate(
        FightFile, tomllib.loads(load_system(rules or defaults["rules"]).text("demo.toml"))
    )
    players = {each.get("name"): each.get("player") for each in fight.fighters}
    rounds = [
        [Step(author=players.get(name) or GM, post=text) for name, text in each.posts.items()]
        for each in fight.rounds
    ]
    return Script(introduction=defaults["introduction"], fight=fight, rounds=rounds)


class Performance:
    """`tell` is handed a heading and a text for everything that happens on the forum."""

    def __init__(self, stage: Stage, script: Script, tell: Callable[[str, str], None]) -> None:
        self.stage, self.script, self.tell = stage, script, tell
        self._last_posts: dict[str, int] = {}
        file, office = script.fight, stage.office
        stage.join(*(step.author for steps in script.rounds for step in steps))
        self.topic_id = stage.board.add_topic(stage.forum_id, file.title, GM, script.introduction)
        with office.database.transaction() as session:
            for table in script.characters:
                Register(office, session, office.config.boards[0].name, file.rules).save(table)
        live = {"topic": stage.board.topic_url(self.topic_id), "seed": None, "rounds": ()}
        self.fight_id = add_fight(office, file.model_copy(update=live))

    def play(self, publish_last: bool = True) -> None:
        self.publish()
        for number, steps in enumerate(self.script.rounds, 1):
            with open_docket(self.stage.office, self.fight_id) as docket:
                if docket.fight.status not in RUNNING:
                    return
            for step in steps:
                self._take(step)
                self._poll()
            if publish_last or number < len(self.script.rounds):
                self.publish()

    def publish(self) -> None:
        """The GM pastes the draft, or approves it where Greffier has leave to post."""
        with open_docket(self.stage.office, self.fight_id) as docket:
            is_drafted = docket.round.draft_id is not None
        if not is_drafted:
            self._take(Step(command=f"round close --fight {self.fight_id}"))
        with open_docket(self.stage.office, self.fight_id) as docket:
            parts, pasted = publishing.show(docket).parts, docket.board.publish == "paste"
            if not pasted:
                publishing.approve(docket, None, confirm_death=True)
        for part in parts:
            if pasted:
                self.stage.board.post(self.topic_id, GM, part)
            self.tell(f"{GM} pastes Greffier's draft" if pasted else f"{CLERK} posts", part)
        self._poll()

    def _take(self, step: Step) -> None:
        board, author = self.stage.board, step.author
        if step.post:
            self._last_posts[author] = board.post(self.topic_id, author, step.post)
            self.tell(f"{author} posts", step.post)
        if step.edit:
            board.edit(self._last_posts[author], step.edit)
            self.tell(f"{author} edits their post", step.edit)
        if step.message:
            board.send_private(author, CLERK, self.script.fight.title, step.message)
            self.tell(f"{author} writes to {CLERK} in private", step.message)
        if step.command:
            self.tell(f"{GM} runs", f"greffier {step.command}")
            if cli.run(["--config", str(self.stage.config), *shlex.split(step.command)]):
                raise GreffierError(f"The script's command failed: {step.command}")

    def _poll(self) -> None:
        if failures := poll(self.stage.office).failures:
            raise GreffierError(failures[0])
