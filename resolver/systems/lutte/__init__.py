"""d20 3.5: enough ordinary combat to stand alone, and the whole grapple."""

from resolver.systems.lutte.system import Lutte

SYSTEM = Lutte

__all__ = ["SYSTEM"]
