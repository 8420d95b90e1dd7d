"""A small fight to test rules on: Anne against Bart, each with 100 PV and a sabre of 10 damage."""

from greffier.rulebook import Rulebook
from resolver.dice import Face
from resolver.enlisting import set_up
from resolver.narration import Narrator
from resolver.rounds import open_fight, resolve

BOOK = Rulebook("tempetes")
SYSTEM = BOOK.system
SABRE = {"name": "sabre", "damage": "10"}
# Unless a test says otherwise, no d4 gives a secret move or a perfect parry, and everyone swims.
PLAIN = {"attack": 1, "parry": 1, "swim": 1}


def sailor(name, side, **sheet):
    return {"name": name, "side": side, "player": name, "PV": 100, "weapons": [SABRE], **sheet}


def monsters(count, **sheet):
    return {**sailor("Rat", "B", count=count, **sheet), "player": None}


def _faces(dice):
    return [
        Face(roller, purpose, face)
        for roller, given in dice.items()
        for purpose, faces in given.items()
        for face in (faces if isinstance(faces, list) else [faces])
    ]


class Deck:
    """Anne's side has the initiative. A reply is one temps long, unless `temps` is given."""

    def __init__(self, anne=None, bart=None, others=(), dice=None, **options):
        tables = [sailor("Anne", "A", **(anne or {}))]
        tables += [] if bart is False else [sailor("Bart", "B", **(bart or {}))]
        tables = [{k: v for k, v in t.items() if v is not None} for t in (*tables, *others)]
        state = set_up(SYSTEM, tables, {"temps": 1, **options})
        faces = _faces(dice or {"anne": {"initiative": 20}, "bart": {"initiative": 1}})
        self._keep(open_fight(SYSTEM, state, "opening", faces=faces))

    def __getitem__(self, name):
        return self.state.fighters[name]

    def order(self, name, line):
        return BOOK.read_order(line, self.state, self[name])

    def play(self, anne="attend", bart="attend", dice=None, rulings=(), **others):
        lines = {"anne": anne, "bart": bart, **others}
        orders = {
            n: self.order(n, line) for n, line in lines.items() if line and n in self.state.fighters
        }
        plain = {name: {k: [v] * 6 for k, v in PLAIN.items()} for name in self.state.fighters}
        faces = [*_faces(dice or {}), *_faces(plain)]
        self._keep(resolve(SYSTEM, self.state, orders, "seed", rulings, faces))
        return self

    def _keep(self, outcome):
        self.outcome, self.state = outcome, outcome.state
        passages = Narrator(SYSTEM, self.state).passages(outcome.events)
        self.text = "\n".join(line for each in passages for line in (each.story, *each.figures))

    def lost(self, name):
        return SYSTEM.max_wounds(self[name].sheet) - self[name].wounds

    def rolled(self, name, purpose):
        return [d.sides for d in self.outcome.dice if (d.roller, d.purpose) == (name, purpose)]

    def problems(self, line, name="anne"):
        notes = SYSTEM.problems(self.state, self[name], self.order(name, line).actions)
        return [note.facts["why"] for note in notes]
