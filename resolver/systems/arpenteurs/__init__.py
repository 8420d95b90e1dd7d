"""Les Arpenteurs de Mondes: its round of five phases, over dice of our own."""

from resolver.systems.arpenteurs.system import Arpenteurs

SYSTEM = Arpenteurs

__all__ = ["SYSTEM"]
