"""What happened, with every number and its reason. Wording comes later."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from resolver.dice import Die

Fact = str | int | list[str]


@dataclass(slots=True)
class Term:
    """One part of a sum. `reason` is a key of the wording's [term]; `text` is the GM's own."""

    value: int
    reason: str
    die: Die | None = None
    text: str = ""

    @classmethod
    def of(cls, die: Die, sign: int = 1) -> "Term":
        return cls(sign * die.face, "die", die)


def total(terms: Iterable[Term]) -> int:
    result = 0
    for term in terms:  # Twice as fast as `sum` on a few terms.
        result += term.value
    return result


@dataclass(slots=True)
class Figure:
    """A piece of arithmetic, worded by the wording's [figure] entry for `kind`.

    `dice` are those rolled against the sum rather than added to it. `reveals` names the fighters
    whose sheets the sum gives away; left out, it is taken to reveal the actor and the target.
    """

    kind: str
    terms: list[Term] = field(default_factory=list)
    dice: list[Die] = field(default_factory=list)
    facts: dict[str, Fact] = field(default_factory=dict)
    reveals: list[str] | None = None


@dataclass(slots=True)
class Event:
    """`kind` is a key of the wording's [story]. Events of one `beat` make one paragraph."""

    kind: str
    beat: str
    actor: str | None = None
    target: str | None = None
    figures: tuple[Figure, ...] = ()
    facts: dict[str, Fact] = field(default_factory=dict)


@dataclass(slots=True)
class Note:
    """A wording key with its facts: a problem in a declaration, or a fighter's condition."""

    key: str
    facts: dict[str, Fact] = field(default_factory=dict)


@dataclass(slots=True)
class Check:
    """A test's result. The larger `margin` wins an opposed one."""

    success: bool
    margin: int
    figure: Figure
