"""What the parser is given about a fight, and what it makes of a post."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Span = tuple[int, int]
Tier = Literal["tag", "summary", "prose"]
Meaning = Literal["auto", "action", "speech", "thought", "aside"]


@dataclass(frozen=True)
class Style:
    """What a board's writers mean by their typography."""

    asterisks: Meaning = "auto"
    italics: Meaning = "auto"
    colours: Meaning = "auto"


@dataclass(frozen=True)
class Fighter:
    """Someone a post may name.

    `group` is the bestiary name that identical NPCs share. `words` maps an argument's name to
    what may be typed for this fighter and its canonical value; they outrank the vocabulary's.
    One who is `down` can still be named, but is never taken for an unnamed target.
    """

    id: str
    name: str
    side: str
    aliases: tuple[str, ...] = ()
    sex: str | None = None
    active: bool = True
    engaged: tuple[str, ...] = ()
    group: str | None = None
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    down: bool = False


@dataclass(frozen=True)
class Action:
    """One thing a fighter does, with the span of the post and the rule it was read from."""

    kind: str
    target: str | None = None
    args: Mapping[str, str] = field(default_factory=dict)
    fallback: tuple["Action", ...] = ()
    span: Span = (0, 0)
    rule: str = ""


@dataclass(frozen=True)
class Declaration:
    """All that a post declares for one fighter. It is `sure` if a GM could skip checking it."""

    fighter: str
    actions: tuple[Action, ...]
    tier: Tier
    sure: bool
    span: Span
    standing: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Question:
    """Words that look like a declaration and cannot be read as one.

    Each suggestion is a whole likely declaration; `name` is a nickname that matched nobody.
    """

    code: str
    fighter: str | None
    span: Span
    words: str
    suggestions: tuple[tuple[Action, ...], ...] = ()
    name: str | None = None


@dataclass(frozen=True)
class Directive:
    """An instruction about the round itself, which only counts from a GM."""

    kind: str
    span: Span = (0, 0)


@dataclass(frozen=True)
class Reading:
    """What a post says. `story_only` is a story, or talk of the fight, with no deed found."""

    declarations: tuple[Declaration, ...] = ()
    questions: tuple[Question, ...] = ()
    directives: tuple[Directive, ...] = ()
    story_only: bool = False
