"""(state, declarations, dice) -> (state, events). Pure, and the same for every game.

What is named here is what a rule system is written against, and stays stable. The modules that
play and word a round are the service's, and internal.
"""

from resolver.dice import DiceText, Die, expression
from resolver.enlisting import MAX_FIGHTERS, enlist
from resolver.events import Check, Fact, Figure, Note, Term, total
from resolver.grid import MAX_SIDE, Square
from resolver.hindrance import Hindrance, carry_out
from resolver.initiative import rank_newcomers
from resolver.mistakes import ResolverError, choose, under, unknown, validate
from resolver.names import slug
from resolver.orders import Action, ActionSpec, Record
from resolver.placing import nearest_free
from resolver.registry import load_system, system_names
from resolver.scene import Scene
from resolver.shared_actions import perform_shared
from resolver.state import Effect, Fighter, Options, Piece, Sheet, State
from resolver.system import System
from resolver.tactics import pick
from resolver.terrain import Terrain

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
    "Terrain",
    "carry_out",
    "choose",
    "enlist",
    "expression",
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
