"""Hammerstadt: the forum's combat rules, which descend from Warhammer's second edition."""

from resolver.systems.hammerstadt.system import Hammerstadt

SYSTEM = Hammerstadt

__all__ = ["SYSTEM"]
