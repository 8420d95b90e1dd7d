"""Record what this release stores, for every later one to open: `python -m tests.releases.record`.

Run it once for a new version. A recording that was released is never made again.
"""

import json
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import update

from greffier.demo.script import Performance, system_demo
from greffier.demo.stage import staged
from greffier.fights import deciding
from greffier.fights.docket import open_docket
from greffier.fights.gathering import gather
from greffier.offline import round_seed
from greffier.practice import PracticeBoard
from greffier.store.copying import save
from greffier.store.tables import Board
from greffier.transfer.outbound import export
from resolver import system_names
from resolver.rulings import Declare, Modifier, SetWounds
from tests.greffier.table import Clock

RELEASES = Path(__file__).parents[2] / "fixtures/releases"


def open_fight(stage, rules):
    """The system's demo, with round 1 published and round 2 drafted, ruled on and written in."""
    script = system_demo(rules)
    stage.office.seeds = lambda _, number: round_seed(script.fight.seed, number)
    performance = Performance(
        stage, script.model_copy(update={"rounds": script.rounds[:2]}), lambda *_: None
    )
    performance.play(publish_last=False)
    with deciding.amending(stage.office, performance.fight_id) as docket:
        hero = next(each for each in docket.state(docket.round).present() if each.player)
        deciding.rule(docket, Modifier(fighter=hero.id, value=1, reason="en hauteur"))
        deciding.rule(docket, SetWounds(fighter=hero.id, wounds=hero.wounds))
        name, order = next(iter(gather(docket, docket.round).orders.items()))
        deciding.rule(docket, Declare(fighter=name, actions=order.actions))
        deciding.write(docket, "intro", "La pluie se met à tomber.")
        deciding.close(docket)
    return performance.fight_id


def record(folder):
    clock = Clock()
    board = PracticeBoard("phpbb", clock=clock)
    with (
        tempfile.TemporaryDirectory() as data,
        staged(Path(data), board, "release", clock=clock) as stage,
    ):
        fights = [open_fight(stage, rules) for rules in system_names()]
        with stage.office.database.transaction() as session:
            session.execute(update(Board).values(memory={}))
        folder.mkdir(parents=True)
        save(stage.office.database, folder / "greffier.db")
        with open_docket(stage.office, fights[0]) as docket:
            (folder / "export.json").write_text(export(docket, with_secrets=True), "utf-8")
        forum = {
            "members": [each.name for each in board.members.values()],
            "posts": [[each.topic_id, each.author, each.text] for each in board.all_posts.values()],
        }
        (folder / "forum.json").write_text(json.dumps(forum, ensure_ascii=False, indent=1), "utf-8")


if __name__ == "__main__":
    target = RELEASES / version("greffier")
    if target.exists():
        sys.exit(f"{target} exists, and may have been released.")
    record(target)
