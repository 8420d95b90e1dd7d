"""A small fight driven by tags, with the dice that a test chooses.

Everyone has 3 in every score, so at the default DF of 3 a test needs 6 on the d10.
"""

from greffier.rulebook import Rulebook
from resolver.dice import Face
from resolver.enlisting import set_up
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.rounds import open_fight, resolve

BOOK = Rulebook("arpenteurs")
SYSTEM = BOOK.system
SCORES = ("REFLEXES", "TAILLE", "COMBAT", "TIR", "PSY")
MISS, HIT = 2, 9


def fighter(name, side, **keys):
    profile = {score: keys.pop(score, 3) for score in SCORES}
    table = {"name": name, "side": side, "player": name, "profile": profile, "health": 20}
    return table | {"weapons": ["épée", "pistolet"]} | keys


def ana(**keys):
    return fighter("Ana", "Bleus", **{"sex": "f", **keys})


def bram(**keys):
    return fighter("Bram", "Rouges", **keys)


def cyr(**keys):
    return fighter("Cyr", "Rouges", **keys)


class Arena:
    def __init__(self, *tables, **options):
        self.outcome = open_fight(SYSTEM, set_up(SYSTEM, tables, options), "seed")

    @property
    def state(self):
        return self.outcome.state

    def __getitem__(self, name):
        return self.state.fighters[name]

    def actions(self, name, tag):
        return BOOK.read_order(tag, self.state, self[name]).actions

    def play(self, dice=None, rulings=(), **tags):
        """Players without a tag wait. Attacks miss and other tests fail unless `dice` says so."""
        tags = {each.id: "attend" for each in self.state.present() if each.player} | tags
        orders = {
            name: Order(self.actions(name, tag) if isinstance(tag, str) else tag)
            for name, tag in tags.items()
            if tag
        }
        faces = [
            Face(*key.split("."), face)
            for key, given in (dice or {}).items()
            for face in (given if isinstance(given, list) else [given])
        ]
        faces += [
            Face(name, purpose, MISS)
            for name in self.state.fighters
            for purpose in SYSTEM.purposes
            for _ in range(6)
        ]
        self.outcome = resolve(SYSTEM, self.state, orders, "seed", rulings, faces)
        assert self.text, "whatever happens can be worded"
        return self

    @property
    def text(self):
        narrator = Narrator(SYSTEM, self.state)
        lines = [
            line
            for passage in narrator.passages(self.outcome.events)
            for line in (passage.story, *passage.figures)
        ]
        for each in self.state.fighters.values():
            lines += narrator.conditions(each) + narrator.advice(each)
        return "\n".join(lines).replace("\u00a0", " ").replace("\u202f", " ")

    @property
    def attacks(self):
        """(attacker, phase, target) in the order of the reply."""
        return [
            (event.actor, event.kind.partition(".")[0], event.target)
            for event in self.outcome.events
            if "weapon" in event.facts
        ]

    def told(self, kind):
        return [event.actor for event in self.outcome.events if event.kind == kind]

    def terms(self, name, purpose):
        """For each such test that the fighter rolled, its terms by reason."""
        return [
            {term.reason: term.value for term in figure.terms if not term.die}
            for event in self.outcome.events
            for figure in event.figures
            if (figure.facts.get("roller"), figure.facts.get("purpose")) == (name, purpose)
        ]
