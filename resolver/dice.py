"""Dice that do not move: each face derives from the round's seed and the die's own label."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from resolver.mistakes import ResolverError

MAX_DICE = 100
MAX_SIDES = 1000
_DIGESTS = 2**256
_BLOCK = 64
_INNER_PAD = bytes(byte ^ 0x36 for byte in range(256))
_OUTER_PAD = bytes(byte ^ 0x5C for byte in range(256))


class _Seed:
    """HMAC-SHA256 (RFC 2104) with the key hashed once: a third of the time of `hmac.digest`."""

    def __init__(self, seed: str) -> None:
        key = seed.encode()
        key = (hashlib.sha256(key).digest() if len(key) > _BLOCK else key).ljust(_BLOCK, b"\0")
        self._inner = hashlib.sha256(key.translate(_INNER_PAD))
        self._outer = hashlib.sha256(key.translate(_OUTER_PAD))

    def face(self, label: str, sides: int) -> int:
        attempt = 0
        while True:
            inner, outer = self._inner.copy(), self._outer.copy()
            inner.update(f"{label}:d{sides}:{attempt}".encode())
            outer.update(inner.digest())
            number = int.from_bytes(outer.digest())
            if number < _fair(sides):
                return number % sides + 1
            attempt += 1


def face_of(seed: str, label: str, sides: int) -> int:
    return _Seed(seed).face(label, sides)


@lru_cache(maxsize=MAX_SIDES)
def _fair(sides: int) -> int:
    """The few digests above the last whole multiple of `sides` would favour the low faces."""
    return _DIGESTS - _DIGESTS % sides


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(slots=True)
class Die:
    roller: str
    purpose: str
    slot: str
    label: str
    sides: int
    face: int
    entered: bool = False


@dataclass(frozen=True, slots=True)
class Face:
    """A face rolled elsewhere. Without a slot it serves the roller's next die of that purpose."""

    roller: str
    purpose: str
    face: int
    slot: str | None = None


class Dice:
    """One round's dice."""

    def __init__(self, seed: str, entered: Iterable[Face] = ()) -> None:
        self._seed = _Seed(seed)
        self._entered = list(entered)
        self.rolled: dict[str, Die] = {}

    def has_entered(self, roller: str, purpose: str) -> bool:
        return any((face.roller, face.purpose) == (roller, purpose) for face in self._entered)

    def roll(self, roller: str, purpose: str, word: str, sides: int, slot: str = "") -> Die:
        """Roll the die labelled `roller/word/slot`, where `word` is the purpose's public name."""
        label = f"{roller}/{word}/{slot}" if slot else f"{roller}/{word}"
        if label in self.rolled:
            raise ValueError(f"two dice share the label {label}; give each its own slot")
        given = self._take(roller, purpose, slot) if self._entered else None
        if given is not None and not 1 <= given <= sides:
            raise ResolverError("bad_face", value=given, sides=sides, label=label)
        face = self._seed.face(label, sides) if given is None else given
        die = self.rolled[label] = Die(roller, purpose, slot, label, sides, face, given is not None)
        return die

    def _take(self, roller: str, purpose: str, slot: str) -> int | None:
        for wanted in (slot, None):
            for face in self._entered:
                if (face.roller, face.purpose, face.slot) == (roller, purpose, wanted):
                    self._entered.remove(face)
                    return face.face
        return None


@dataclass(frozen=True, slots=True)
class Expression:
    """`2d6+1`, as the sides of each die (negative when it is subtracted) and a constant."""

    dice: tuple[int, ...]
    constant: int

    @property
    def maximum(self) -> int:
        return self.constant + sum(sides if sides > 0 else -1 for sides in self.dice)


_PART = re.compile(r"([+-])(?:(\d{0,3})d(\d{1,4})|(\d{1,5}))")


@lru_cache(maxsize=512)
def expression(text: str) -> Expression:
    mistake = ResolverError("bad_dice", value=text[:40], dice=MAX_DICE, sides=MAX_SIDES)
    compact = "".join(text.lower().replace("−", "-").split())
    signed = compact if compact.startswith(("+", "-")) else f"+{compact}"
    if len(signed) > 100 or _PART.sub("", signed):
        raise mistake
    dice: list[int] = []
    constant = 0
    for sign, number, sides, flat in _PART.findall(signed):
        if flat:
            constant += int(sign + flat)
        else:
            dice += [int(sign + sides)] * int(number or 1)
    if len(dice) > MAX_DICE or not all(1 <= abs(sides) <= MAX_SIDES for sides in dice):
        raise mistake
    return Expression(tuple(dice), constant)


def _vetted(text: str) -> str:
    expression(text)
    return text


DiceText = Annotated[str, AfterValidator(_vetted)]
"""A field of a sheet or a table that holds a dice expression."""
