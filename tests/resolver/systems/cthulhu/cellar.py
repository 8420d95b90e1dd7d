"""A small fight whose dice a test chooses."""

from greffier.rulebook import Rulebook
from resolver.dice import Face
from resolver.enlisting import set_up
from resolver.narration import Narrator
from resolver.orders import Action, Order
from resolver.rounds import open_fight, resolve

BOOK = Rulebook("cthulhu")
SYSTEM = BOOK.system
RIGHT_LEG, ABDOMEN, CHEST, RIGHT_ARM, LEFT_ARM, HEAD = 1, 7, 11, 16, 18, 20


def fighter(name, side, dex, *, profile=None, **keys):
    """12 hit points, 12 END and no damage bonus."""
    scores = {"FOR": 12, "CON": 12, "TAI": 12, "DEX": dex} | (profile or {})
    return {"name": name, "side": side, "player": name, "profile": scores} | keys


def ada(**keys):
    return fighter("Ada", "A", 15, **keys)


def bob(**keys):
    return fighter("Bob", "B", 12, **keys)


def cyd(**keys):
    """On Bob's side, and slowest: the fight goes on when Bob falls."""
    return fighter("Cyd", "B", 9, **keys)


class Fight:
    def __init__(self, *fighters, grid=None, dice=None, **options):
        state = set_up(SYSTEM, fighters, options, grid)
        self.outcome = open_fight(SYSTEM, state, "0", faces=_faces(dice))

    @property
    def state(self):
        return self.outcome.state

    def __getitem__(self, name):
        return self.state.fighters[name]

    def order(self, name, line):
        if isinstance(line, str):
            return BOOK.read_order(line, self.state, self[name])
        return Order(tuple(line))

    def play(self, dice=None, rulings=(), **lines):
        """A player without a line waits, and does not parry."""
        idle = Order((Action("wait"),), choices={"defence": "none"})
        orders = {name: idle for name, each in self.state.fighters.items() if each.player}
        orders |= {name: self.order(name, line) for name, line in lines.items() if line is not None}
        orders = {name: order for name, order in orders.items() if lines.get(name, "") is not None}
        seed = str(self.state.round)
        self.outcome = resolve(SYSTEM, self.state, orders, seed, rulings, _faces(dice))
        self.story = " ".join(each.story for each in self.passages())
        return self

    def passages(self):
        return Narrator(SYSTEM, self.state).passages(self.outcome.events)

    def problems(self, name, line):
        actions = self.order(name, line).actions
        return [note.facts["why"] for note in SYSTEM.problems(self.state, self[name], actions)]

    def told(self, kind):
        return any(event.kind == kind for event in self.outcome.events)

    def rolled(self, purpose):
        """Who rolled such dice, in order."""
        return [die.roller for die in self.outcome.dice if die.purpose == purpose]

    def chances(self, purpose):
        return [
            sum(term.value for term in figure.terms)
            for event in self.outcome.events
            for figure in event.figures
            if figure.dice and figure.dice[0].purpose == purpose
        ]

    def advice(self, name):
        return " ".join(Narrator(SYSTEM, self.state).advice(self[name]))

    def conditions(self, name):
        return Narrator(SYSTEM, self.state).conditions(self[name])


def _faces(dice):
    return [
        Face(roller, purpose, face)
        for roller, given in (dice or {}).items()
        for purpose, faces in given.items()
        for face in (faces if isinstance(faces, list) else [faces])
    ]


# Their d30 lets a test choose any damage.
CLUB = [{"name": "gourdin", "skill": 50, "damage": "1d30"}]
SABRE = [{"name": "sabre", "skill": 50, "damage": "1d30"}]


def hit(fight, damage, location=None, **victim):
    """Ada strikes Bob, who rolls as `victim` says and otherwise passes his tests."""
    own = {"hit": 20, "damage": damage} | ({"location": location} if location else {})
    passes = {"shock": 1, "knock_out": 1, "bleed": 1}
    return fight.play({"ada": own, "bob": passes | victim}, ada="attaque Bob")
