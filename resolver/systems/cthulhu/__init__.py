"""Call of Cthulhu, 5th and 6th editions, with a page of optional combat rules."""

from resolver.systems.cthulhu.system import Cthulhu

SYSTEM = Cthulhu

__all__ = ["SYSTEM"]
