"""(state, declarations, dice) -> (state, events). Pure, and the same for every game.

What is named here is what a rule system is written against.
"""

from resolver.dice import DiceText, Die, expression
from resolver.enlisting import MAX_FIGHTERS, enlist
from resolver.events import Check, Fact, Figure, Note, Term, total
from resolver.field import Field
from resolver.grid import MAX_SIDE, Square
from resolver.hindrance import Hindrance
from resolver.initiative import rank_newcomers
from resolver.mistakes import ResolverError, choose, under, unknown, validate
from resolver.names import slug
from resolver.orders import Action, ActionSpec, Record
from resolver.placing import nearest_free
from resolver.registry import load_system, system_names
from resolver.scene import Scene
from resolver.shared_actions import is_shared, perform_shared
from resolver.state import Effect, Fighter, Options, Piece, Sheet, State
from resolver.system import System
from resolver.tactics import pick
from resolver.wording import Wording

__all__ = [
    "MAX_FIGHTERS",
    "MAX_SIDE",
    "Action",
    "ActionSpec",
    "Check",
    "DiceText",
    "Die",
    "Effect",
    "Fact",
    "Field",
    "Fighter",
    "Figure",
    "Hindrance",
    "Note",
    "Options",
    "Piece",
    "Record",
    "ResolverError",
    "Scene",
    "Sheet",
    "Square",
    "State",
    "System",
    "Term",
    "Wording",
    "choose",
    "enlist",
    "expression",
    "is_shared",
    "load_system",
    "nearest_free",
    "perform_shared",
    "pick",
    "rank_newcomers",
    "slug",
    "system_names",
    "total",
    "under",
    "unknown",
    "validate",
]
