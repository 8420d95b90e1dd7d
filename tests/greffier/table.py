"""A gaming table for tests: a practice board, a Greffier that follows it, and a clock to turn."""

from contextlib import contextmanager
from datetime import UTC, datetime

from sqlalchemy import select

from greffier.demo.stage import CLERK, GM
from greffier.fightfile import FightFile
from greffier.fights import deciding, publishing
from greffier.fights.docket import open_docket
from greffier.fights.gathering import gather
from greffier.overview import standing
from greffier.polling.poll import poll
from greffier.polling.topics import add_fight
from greffier.store.tables import Alert
from resolver.narration import Narrator

PROFILE = {"CC": 45, "CT": 40, "F": 30, "E": 30, "Ag": 30, "Int": 30, "FM": 30, "Soc": 30}


def fighter(name, side, player=None, wounds_max=60, **keys):
    """Sturdy enough that no round of a test kills them by chance."""
    table = {"name": name, "side": side, "weapons": ["arme à une main"], **keys}
    table["profile"] = {**PROFILE, "A": 1, "B": wounds_max, "M": 4, **keys.get("profile", {})}
    return table | ({"player": player} if player else {})


def ambush():
    return [
        fighter("Gunther", "Milice", "Camille"),
        fighter("Elsa", "Milice", "Sacha", sex="f"),
        fighter("Gobelin 1", "Peaux-Vertes"),
        fighter("Gobelin 2", "Peaux-Vertes"),
    ]


class Clock:
    """Starts on Monday 4 January 2027, at 10:00 in Paris."""

    def __init__(self):
        self.time = datetime(2027, 1, 4, 9, tzinfo=UTC).timestamp()

    def __call__(self):
        return self.time

    def advance(self, days=0, hours=0, minutes=0):
        self.time += ((days * 24 + hours) * 60 + minutes) * 60


class Table:
    """Its methods are about the fight that `start` last started."""

    def __init__(self, stage, clock):
        self.stage, self.clock = stage, clock
        self.board, self.office = stage.board, stage.office
        stage.join("Camille", "Sacha")

    def new_topic(self, text="Le pont est gardé.", author=GM):
        self.topic = self.board.add_topic(self.stage.forum_id, "Embuscade", author, text)
        return self.topic

    def start(self, fighters=None, opened=True, **keys):
        url = self.board.topic_url(self.new_topic())
        table = {"rules": "hammerstadt", "topic": url, "fighter": fighters or ambush(), **keys}
        self.fight = add_fight(self.office, FightFile.model_validate(table))
        if opened:
            self.publish()
            self.clock.advance(hours=1)
        return self

    def post(self, author, text, **keys):
        return self.board.post(self.topic, author, text, **keys)

    def declare_all(self):
        posts = [
            self.post("Camille", "[action]attaque Gobelin 1[/action]"),
            self.post("Sacha", "[action]attaque Gobelin 2[/action]"),
        ]
        self.poll()
        return posts

    def poll(self, failing=False, **keys):
        report = poll(self.office, **keys)
        assert failing in (None, bool(report.failures)), report.failures
        return report

    def settle(self):
        """Poll until any back-off is over."""
        for _ in range(3):
            self.clock.advance(hours=2)
            self.poll()

    def docket(self, gm=None):
        return open_docket(self.office, self.fight, gm)

    @contextmanager
    def amending(self, gm=GM, edition=None):
        with deciding.amending(self.office, self.fight, gm, edition) as docket:
            yield docket

    def rule(self, *rulings):
        with self.amending() as docket:
            for ruling in rulings:
                deciding.rule(docket, ruling)

    def close(self):
        with self.amending() as docket:
            deciding.close(docket)

    def reopen(self):
        with self.docket(GM) as docket:
            publishing.reopen(docket)

    def draft(self, version=None):
        with self.docket() as docket:
            return publishing.show(docket, version)

    def text(self, version=None):
        """The draft, with ordinary spaces so that tests can quote it."""
        return "\n".join(self.draft(version).parts).replace("\u00a0", " ").replace("\u202f", " ")

    def paste(self, version=None):
        return [self.post(GM, part) for part in self.draft(version).parts]

    def approve(self):
        with self.docket(GM) as docket:
            publishing.approve(docket, None, confirm_death=True)

    def publish(self):
        pasted = self.office.config.boards[0].publish == "paste"
        self.paste() if pasted else self.approve()
        self.poll()

    def play_round(self):
        posts = self.declare_all()
        self.publish()
        self.clock.advance(hours=1)
        return posts

    @property
    def standing(self):
        with self.docket() as docket:
            return standing(docket)

    @property
    def where(self):
        found = self.standing
        return found.round, found.stage

    @property
    def gathering(self):
        with self.docket() as docket:
            return gather(docket, docket.round)

    @property
    def declared(self):
        """Each fighter's declaration, as a tag would spell it."""
        with self.docket() as docket:
            gathering = gather(docket, docket.round)
            narrator = Narrator(docket.rulebook.system, gathering.state)
        return {name: narrator.describe(each.actions) for name, each in gathering.orders.items()}

    def alerts(self, *kinds):
        """The alerts of these kinds; with none given, all that need attention."""
        query = select(Alert).order_by(Alert.id)
        query = query.where(Alert.kind.in_(kinds)) if kinds else query.filter_by(dismissed=False)
        with self.office.database.transaction() as session:
            return list(session.scalars(query))

    @property
    def trouble(self):
        """The kinds of the alerts that need attention."""
        return [alert.kind for alert in self.alerts()]

    def replies(self, heading=""):
        """What Greffier's own account has posted on the topic."""
        clerk = self.board.member(CLERK).id
        posts = self.board.posts(self.topic)
        return [post for post in posts if post.author_id == clerk and heading in post.text]
