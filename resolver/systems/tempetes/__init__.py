"""Tempêtes et Jambes de bois: pirates, a d4 for every blow, and three temps to a round."""

from resolver.systems.tempetes.system import Tempetes

SYSTEM = Tempetes

__all__ = ["SYSTEM"]
