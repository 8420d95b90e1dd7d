"""Ada (quicker) against Bob: CC and CT 40, BF and BE 3, 10 wounds, so a sword deals its d10."""

from resolver import Action, load_system, rounds, total
from resolver.dice import Face
from resolver.enlisting import set_up
from resolver.narration import Narrator
from resolver.orders import Order

SYSTEM = load_system("hammerstadt")
SWORD = "arme à une main"


def table(name, agility, keys):
    profile = {"CC": 40, "CT": 40, "F": 30, "E": 30, "Ag": agility, "B": 10}
    profile |= {key: keys.pop(key) for key in list(keys) if key[0].isupper()}
    return {"name": name, "side": name, "profile": profile, "weapons": [SWORD], **keys}


def faces(dice):
    return [
        Face(roller, purpose, face)
        for roller, own in dice.items()
        for purpose, given in own.items()
        for face in (given if isinstance(given, list) else [given])
    ]


class Bout:
    def __init__(self, ada=(), bob=(), pieces=(), others=(), **options):
        tables = [table("Ada", 50, dict(ada)), table("Bob", 30, dict(bob)), *others]
        self.state = rounds.open_fight(
            SYSTEM, set_up(SYSTEM, tables, options, None, pieces), ""
        ).state
        self.ada, self.bob = list(self.state.fighters.values())[:2]

    def play(self, a="wait", b="wait", rulings=(), **dice):
        """An empty plan leaves a fighter to their tactic. The others wait."""
        orders = dict.fromkeys(self.state.fighters, Order((Action("wait"),)))
        orders |= {"ada": Order(actions(a, "bob")), "bob": Order(actions(b, "ada"))}
        seed = str(self.state.round)
        self.last = rounds.play_in_place(SYSTEM, self.state, orders, seed, rulings, faces(dice))
        self.passages = Narrator(SYSTEM, self.state).passages(self.last.events)
        return self

    @property
    def story(self):
        return " ".join(each.story for each in self.passages).replace("\u00a0", " ")

    def chances(self, roller, purpose="hit"):
        """What each of those dice was rolled against."""
        return [
            total(figure.terms)
            for event in self.last.events
            for figure in event.figures
            if any((die.roller, die.purpose) == (roller, purpose) for die in figure.dice)
        ]

    def rolled(self, roller, purpose):
        return sum((die.roller, die.purpose) == (roller, purpose) for die in self.last.dice)


def actions(plan, enemy):
    """`aim attack`, or `move:square=C4`."""
    steps = [step.split(":") for step in plan.split()]
    return tuple(
        Action(
            kind,
            None if kind == "skill" else enemy,
            dict(a.replace("_", " ").split("=") for a in args),
        )
        for kind, *args in steps
    )
