"""Whatever players, GMs and the board do, in whatever order, the invariants hold."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from sqlalchemy import select

import scraper
from greffier.errors import Refusal
from greffier.fights import deciding, publishing, scheduling
from greffier.reply.ledger import references
from greffier.store.tables import Draft, Round
from greffier.verifying import verify
from resolver.rulings import EnterDie, Modifier, SetWounds
from tests.greffier.table import CLERK, GM, ambush, fighter

STEPS = 45
SEEDS = (3,)
FIGHTERS = {"Camille": "gunther", "Sacha": "elsa"}
ACTIONS = ("attaque Gobelin 1", "attaque Gobelin 2", "parade", "posture défensive")
TAGS = {f"[action]{each}[/action]": each for each in ACTIONS}
NOISE = ("(hrp : vivement la suite)", "[quote][action]visée[/action][/quote]")
FAULTS = ("drop", "drop_after_storing", "store_late", "truncated", "503")
TABLES = {
    "pasted": ({}, {}),
    "posted in parts": ({"publish": "post", "max_length": 2000}, {}),
    "by itself": ({"publish": "post"}, {"auto_publish": True, "ask": "topic"}),
    "in turns, as the GM": (
        {"publish": "post", "username": GM},
        {"options": {"turns": "alternating"}},
    ),
}


@pytest.fixture
def setting():
    return "phpbb", {}


class Evening:
    """Each move is one thing that someone does. The board itself is the model's memory."""

    def __init__(self, table, chance):
        self.table, self.board, self.chance = table, table.board, chance
        self.config = table.office.config.boards[0]
        self.written = {}

    def play(self):
        moves = {
            self.declare: 6,
            self.chat: 1,
            self.imitate: 1,
            self.edit: 2,
            self.delete: 1,
            self.rule: 2,
            self.write: 1,
            self.close: 2,
            self.publish: 5,
            self.reopen: 1,
            self.wait: 1,
            self.pause: 1,
            self.break_down: 1,
            self.poll: 5,
            self.check: 2,
        }
        for move in self.chance.choices(list(moves), list(moves.values()), k=STEPS):
            with suppress(Refusal):
                move()

    def declare(self):
        author = self.chance.choice(list(FIGHTERS))
        self.written[self.table.post(author, self.chance.choice(list(TAGS)))] = author

    def chat(self):
        self.table.post(self.chance.choice(list(FIGHTERS)), self.chance.choice(NOISE))

    def imitate(self):
        self.table.post("Camille", "[action]visée[/action]", guest=True)
        self.table.post("Noa", self.replies()[-1][1].text)

    def edit(self):
        if self.written:
            post = self.chance.choice(list(self.written)[-3:])
            self.board.edit(post, self.chance.choice([*TAGS, *NOISE]))

    def delete(self):
        if self.written:
            self.board.delete(self.written.popitem()[0])

    def rule(self):
        name = self.chance.choice(list(FIGHTERS.values()))
        rulings = [
            Modifier(fighter=name, value=10),
            EnterDie(fighter=name, purpose="hit", face=50),
            SetWounds(fighter=name, wounds=55, when="after"),
        ]
        with self.table.amending() as docket:
            deciding.rule(docket, self.chance.choice(rulings))

    def write(self):
        with self.table.amending() as docket:
            deciding.write(docket, "intro", "La pluie tombe. " * self.chance.choice([1, 150]))

    def close(self):
        with self.table.amending() as docket:
            deciding.close(docket)

    def publish(self):
        if self.config.publish == "post":
            self.table.approve()
        else:
            self.table.paste(self.chance.choice([None, None, 1]))
        self.poll()

    def reopen(self):
        with self.table.docket(GM) as docket:
            (publishing.cancel_correction if docket.round.correction else publishing.reopen)(docket)

    def wait(self):
        self.table.clock.advance(days=self.chance.choice([1, 5]))

    def pause(self):
        with self.table.docket(GM) as docket:
            scheduling.pause(docket)
        self.poll()
        with self.table.docket(GM) as docket:
            scheduling.resume(docket)

    def break_down(self):
        self.board.inject(self.chance.choice(FAULTS), method="POST")

    def poll(self):
        self.table.clock.advance(minutes=40)
        self.table.poll(failing=None)

    def calm_down(self):
        self.board.mend()
        self.board.release()
        self.table.clock.advance(hours=3)
        self.table.poll(reread=True)

    def replies(self):
        official = {self.board.member(name).id for name in (GM, CLERK)}
        posts = [each for each in self.board.posts(self.table.topic) if each.author_id in official]
        return [(reference, post) for post in posts for reference in references(post.text)]

    def check(self):
        self.calm_down()
        self.check_replies()
        self.check_declarations()
        self.check_dice_and_secrets()

    def check_replies(self):
        """None went twice, and the fight stands where the last whole one left it."""
        shown = [reference for reference, _ in self.replies()]
        if self.config.publish == "post":
            assert set(Counter((r.number, r.correction, r.part) for r in shown).values()) == {1}
        with self.table.docket() as docket:
            last = max(each.number for each in shown if each.part == each.parts)
            assert docket.open_number == last + 1
            if not docket.round.correction:
                assert docket.round.state == docket.draft(docket.published(last)).state

    def check_declarations(self):
        """Each fighter's is their own player's newest since the last reply."""
        with self.table.docket() as docket:
            if docket.round.correction:
                return
            last = docket.round.number - 1
        since = min(post.id for reference, post in self.replies() if reference.number == last)
        assert self.table.declared == {
            FIGHTERS[self.written[post.id]]: TAGS[post.text]
            for post in self.board.posts(self.table.topic)
            if post.id > since and post.id in self.written and post.text in TAGS
        }

    def check_dice_and_secrets(self):
        public = " ".join(each.text for each in self.board.posts(self.table.topic))
        public += " ".join(each.text for each in self.table.alerts())
        faces = {}
        with self.table.docket() as docket:
            for number, record in docket.session.execute(
                select(Round.number, Draft.record).join(Draft, Draft.round_id == Round.id)
            ):
                for die in (each for each in record["dice"] if not each["entered"]):
                    assert faces.setdefault((number, die["label"]), die["face"]) == die["face"]
            latest = docket.following(docket.round) or docket.round
            assert latest.next_seed not in public
            assert latest.seed not in public
        assert "Ogre" not in public

    def finish(self):
        """However it went, the GM can get one more reply out, and anyone can check the dice."""
        self.check()
        count = len(self.replies())
        with suppress(Refusal), self.table.docket(GM) as docket:
            publishing.resend(docket)
        # A reply resent after its posts have changed goes back to the GM first.
        self.calm_down()
        with suppress(Refusal):
            self.close()
        with suppress(Refusal):
            self.table.publish()
        self.check()
        assert len(self.replies()) > count, self.table.standing
        with scraper.Forum(scraper.Settings(f"{self.board.url}/", delay=0)) as forum:
            verdicts = verify(forum.topic(self.table.topic).posts)
        assert [each.faults for each in verdicts if each.faults] == []
        assert "Noa" not in {each.author for each in verdicts}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", TABLES)
def test_the_invariants_hold_through_a_random_evening(lay_table, name, seed):
    board, settings = TABLES[name]
    cast = [*ambush(), fighter("Ogre", "Peaux-Vertes", arrives=99)]
    table = lay_table(**board).start(cast, **settings)
    table.stage.join("Noa")
    evening = Evening(table, random.Random(f"{name}/{seed}"))
    evening.play()
    evening.finish()
