"""(state, declarations, dice) -> (state, events). Pure, and the same for every game.

What is named here is what a rule system is written against.
"""

from resolver.dice import DiceText, Die, expression
from resolver.events import Check, Fact, Figure, Note, Term, total
from resolver.field import Field
from resolver.grid import Square
from resolver.hindrance import Hindrance
from resolver.initiative import rank_newcomers
from resolver.mistakes import ResolverError, choose, under, validate
from resolver.names import slug
from resolver.orders import Action, ActionSpec, Record
from resolver.registry import load_system, system_names
from resolver.scene import Scene
from resolver.shared_actions import is_shared, perform_shared
from resolver.state import Effect, Fighter, Options, Sheet, State
from resolver.system import System
from resolver.tactics import pick

__all__ = [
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
    "Record",
    "ResolverError",
    "Scene",
    "Sheet",
    "Square",
    "State",
    "System",
    "Term",
    "choose",
    "expression",
    "is_shared",
    "load_system",
    "perform_shared",
    "pick",
    "rank_newcomers",
    "slug",
    "system_names",
    "total",
    "under",
    "validate",
]
