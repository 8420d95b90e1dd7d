"""Playing a fight file with no forum and no database."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import parser
from greffier.fightfile import FightFile, ScriptedRound
from greffier.french import say
from greffier.reply.compose import Frame, Reply
from greffier.reply.dialect import Dialect
from greffier.rulebook import Rulebook, fighter_named, order_of
from resolver import ResolverError, choose, under
from resolver.copying import copied
from resolver.dice import Face
from resolver.names import slug
from resolver.orders import Order
from resolver.rounds import Outcome, open_fight, prepare, resolve
from resolver.scene import SHARED_PURPOSES
from resolver.state import AnyState


@dataclass(frozen=True)
class Played:
    outcome: Outcome
    reply: str

    def report(self) -> dict[str, Any]:
        """One entry of the `rounds` that `greffier resolve --json` prints."""
        fighters = self.outcome.state.fighters
        return {
            "order": [fighters[name].name for name in self.outcome.actors],
            "criticals": [
                {**each, "target": fighters[str(each["target"])].name}
                for each in self.outcome.criticals
            ],
            "fighters": {
                each.name: {"wounds": each.wounds, "dead": each.out == "dead"}
                for each in fighters.values()
            },
            "ended": self.outcome.state.ended,
            "reply": self.reply,
        }


def round_seed(seed: object, number: int) -> str:
    """One round's seed from a file's, in the shape of a live one."""
    return hashlib.sha256(f"{seed}/{number}".encode()).hexdigest()[:32]


def play(rulebook: Rulebook, file: FightFile, dialect: Dialect) -> Iterator[Played]:
    """Each [[round]] in turn, until they run out or the fight ends."""
    system = rulebook.system
    seed = secrets.token_hex(16) if file.seed is None else file.seed
    state = file.state(system)
    with under("round 1"):
        first = _faces(rulebook, state, file.rounds[0]) if file.rounds else []
        state = open_fight(system, state, round_seed(seed, 0), faces=first).state
    for number, script in enumerate(file.rounds, 1):
        if state.ended:
            return
        with under(f"round {number}"):
            orders, notes = _orders(rulebook, state, script.posts, round_seed(seed, number))
            faces = _faces(rulebook, state, script)
            outcome = resolve(system, state, orders, round_seed(seed, number), faces=faces)
        frame = Frame(file.title, file.settings, dialect, notes=notes)
        reply = Reply(system, state, outcome, frame, round_seed(seed, number))
        yield Played(outcome, "\n\n".join(reply.blocks()))
        state = outcome.state


def _orders(
    rulebook: Rulebook, state: AnyState, posts: Mapping[str, str], seed: str
) -> tuple[dict[str, Order], list[str]]:
    """As on a forum, only those who arrive in this round know of each other."""
    field = copied(state)
    prepare(rulebook.system, field, seed)
    known, whole = rulebook.roster(state), rulebook.roster(field)
    orders: dict[str, Order] = {}
    notes: list[str] = []
    for name, text in posts.items():
        if any(each.id == slug(name) for each in field.reserve):
            continue
        with under("posts"):
            fighter = fighter_named(field, name)
        roster = known if fighter.id in state.fighters else whole
        reading = parser.read(text, roster, [fighter.id], rulebook.vocabulary)
        orders |= {each.fighter: order_of(each) for each in reading.declarations}
        who = rulebook.wording.name(fighter)
        notes += [say("reply.note.unread", who=who, words=q.words) for q in reading.questions]
    return orders, notes


def _faces(rulebook: Rulebook, state: AnyState, script: ScriptedRound) -> list[Face]:
    purposes = [*rulebook.system.purposes, *SHARED_PURPOSES]
    later = {each.id for each in state.reserve}
    faces = []
    for name, given in script.dice.items():
        with under("dice"):
            roller = slug(name) if slug(name) in later else fighter_named(state, name).id
        for key, rolls in given.items():
            purpose = choose("purpose", key, purposes, f"dice.{name}")
            for face in rolls if isinstance(rolls, list) else [rolls]:
                if type(face) is not int:
                    raise ResolverError("int_type", f"dice.{name}.{key}", value=face)
                faces.append(Face(roller, purpose, face))
    return faces
