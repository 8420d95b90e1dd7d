"""Small fights with chosen dice. Ana plays first, then Bob, then the others in the order given."""

from greffier.rulebook import Rulebook
from resolver import Action, Square, total
from resolver.dice import Face
from resolver.enlisting import set_up
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.rounds import open_fight, resolve

BOOK = Rulebook("lutte")
SYSTEM = BOOK.system
GRAPPLER = ["science de la lutte"]


class Arena:
    """Everyone has 30 hit points, 10 in each ability, AC 10 and no weapon unless told otherwise."""

    def __init__(self, options=None, grid=None, ready=True, **fighters):
        fighters = {"ana": {}, "bob": {}} | fighters
        tables = [
            {"name": name.title(), "side": "A" if name == "ana" else "B", "player": name, "hp": 30}
            | own
            for name, own in fighters.items()
        ]
        self.state = open_fight(SYSTEM, set_up(SYSTEM, tables, options, grid), "seed").state
        self.state.order = list(fighters)
        for fighter in self.state.fighters.values():
            fighter.body.flat_footed = not ready

    def __getattr__(self, name):
        return self.state.fighters[name]

    def near(self, one, other):
        getattr(self, one).engaged.append(other)
        getattr(self, other).engaged.append(one)
        return self

    def hold(self, one="ana", other="bob", pin=False):
        getattr(self, one).body.holds.append(other)
        getattr(self, other).body.holds.append(one)
        if pin:
            getattr(self, other).body.pinned_by = one
        return self if other in getattr(self, one).engaged else self.near(one, other)

    def read(self, name, tag):
        return (
            BOOK.read_order(tag, self.state, getattr(self, name)) if isinstance(tag, str) else tag
        )

    def play(self, dice=None, rulings=(), **tags):
        """`dice` reads {"ana.hit": [12, 7]}. Whoever has no tag waits."""
        orders = {name: Order((Action("wait"),)) for name in self.state.fighters}
        orders |= {name: self.read(name, tag) for name, tag in tags.items()}
        faces = [
            Face(*key.split("."), face)
            for key, given in (dice or {}).items()
            for face in (given if isinstance(given, list) else [given])
        ]
        self.outcome = resolve(SYSTEM, self.state, orders, "seed", rulings, faces)
        self.state = self.outcome.state
        self.passages = Narrator(SYSTEM, self.state).passages(self.outcome.events)
        return self

    @property
    def told(self):
        kinds = (each.kind for each in self.outcome.events)
        return [kind for kind in kinds if not kind.startswith(("silent", "wait", "exposed"))]

    @property
    def cuts(self):
        return [each.facts["why"] for each in self.outcome.events if "why" in each.facts]

    def totals(self, kind):
        figures = (figure for event in self.outcome.events for figure in event.figures)
        return [total(figure.terms) for figure in figures if figure.kind == kind]

    def problems(self, tag, name="ana"):
        notes = SYSTEM.problems(self.state, getattr(self, name), self.read(name, tag).actions)
        return [note.facts["why"] for note in notes]

    def options(self, name="ana"):
        facts = SYSTEM.advice(self.state, getattr(self, name))[0].facts
        return {*facts["attacks"], *facts["others"]}

    def square(self, name):
        return Square(*getattr(self, name).at).name


def duel(ana, bob):
    """The faces of an opposed check that Ana starts."""
    return {"ana.grapple": ana, "bob.resist": bob}


WIN, LOSE = duel([20] * 4, [1] * 4), duel([1] * 4, [20] * 4)
