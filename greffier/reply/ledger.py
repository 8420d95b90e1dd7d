"""The small print that makes a reply checkable and recognisable: written and read back here.

Reading goes by shape and not by the French around it, so that old replies stay readable.
"""

import hmac
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from greffier.french import say
from greffier.reply.dialect import Dialect
from resolver.dice import Die, commitment
from resolver.wording import Markup

DICE_A_LINE = 30

_DASH = "[-‐‑‒–—−]"
"""Rich-text editors swap hyphens for dashes."""
_REFERENCE = re.compile(
    rf"\bG([0-9a-f]{{4}}){_DASH}R(\d{{1,5}})(?:c(\d{{1,3}}))?{_DASH}v(\d{{1,5}})"
    rf"{_DASH}([0-9a-f]{{8}})(?:{_DASH}(\d{{1,3}})/(\d{{1,3}}))?"
)
_NOTICE = re.compile(r"\bG[0-9a-f]{4}-N\d{1,5}-[0-9a-f]{6}")
_MARK_START = re.compile(rf"(G[0-9a-f]{{4}}){_DASH}(?=[RN]\d)")
_ENTRY = r"(?<!\S)([^\s/]+/\S+) +d(\d{1,4}) *= *(\d{1,4})(\*?)"
_DICE_LINE = re.compile(rf"^[^:\n«]{{0,20}}:\s*((?:{_ENTRY}[ ·]*)+)$", re.MULTILINE)
_PASTED_ENTRY = re.compile(r"(?<![\w/-])[\w-]{1,100}(?:/[\w-]{1,100}){1,5} d\d{1,4}=\d{1,4}\*?")
"""Stricter than `_ENTRY`, since it meets markup, of which it must take none."""
_SEED = re.compile(r"\b[0-9a-f]{32}\b")
_COMMITMENT = re.compile(r"\b[0-9a-f]{64}\b")


@dataclass(frozen=True)
class Reference:
    """`code` ties the reply to its inputs, and cannot be guessed before the seed is revealed."""

    fight: str
    number: int
    correction: int
    version: int
    code: str
    part: int = 1
    parts: int = 1

    def __str__(self) -> str:
        correction = f"c{self.correction}" if self.correction else ""
        part = f"-{self.part}/{self.parts}" if self.parts > 1 else ""
        return f"G{self.fight}-R{self.number}{correction}-v{self.version}-{self.code}{part}"


def code_of(seed: str, fingerprint: str) -> str:
    return hmac.digest(seed.encode(), f"reference:{fingerprint}".encode(), "sha256").hex()[:8]


def references(words: str) -> list[Reference]:
    found = _REFERENCE.findall(words)
    return [
        Reference(fight, int(n), int(c or 0), int(v), code, int(part or 1), int(parts or 1))
        for fight, n, c, v, code, part, parts in found
    ]


def marks(words: str) -> set[str]:
    """The references of the replies and of the notices in a post."""
    return {*map(str, references(words)), *_NOTICE.findall(words)}


def _defused(text: str) -> str:
    """Greffier quotes players under a trusted name, so no reference in their words may stay one."""
    return _MARK_START.sub(r"\1 ", text)


def small_print(
    dialect: Dialect, dice: Sequence[Die], seed: str, next_seed: str | None
) -> list[str]:
    entries = [f"{d.label} d{d.sides}={d.face}{'*' if d.entered else ''}" for d in dice]
    lines = [
        say("reply.ledger.dice", dice=Markup(" · ".join(entries[start : start + DICE_A_LINE])))
        for start in range(0, len(entries), DICE_A_LINE)
    ]
    proof = [say("reply.ledger.entered")] if any(die.entered for die in dice) else []
    proof.append(say("reply.ledger.seed", seed=seed))
    if next_seed:
        proof.append(say("reply.ledger.commitment", commitment=commitment(next_seed)))
    blocks = [*lines[:-1], "\n".join([*lines[-1:], *proof])]
    return [dialect.folded(say("reply.ledger.title"), block) for block in blocks]


def signed(dialect: Dialect, bodies: Sequence[str], reference: Reference) -> list[str]:
    """Each part of a reply, closed by its own reference."""
    return [
        marked(dialect, body, str(replace(reference, part=number, parts=len(bodies))))
        for number, body in enumerate(bodies, 1)
    ]


def marked(dialect: Dialect, body: str, mark: str) -> str:
    """A post whose only reference is on its last line."""
    return f"{_defused(body)}\n{dialect.small(say('reply.ledger.reference', reference=mark))}"


@dataclass(frozen=True)
class Entry:
    label: str
    sides: int
    face: int
    entered: bool


@dataclass(frozen=True)
class Ledger:
    entries: tuple[Entry, ...]
    seed: str | None
    commitment: str | None


def read_ledger(words: str) -> Ledger:
    """`words` is a reply without markup. The ledger ends it, so the last seed is the real one."""
    spaced = re.sub(r"[^\S\n]+", " ", words)
    entries = [
        Entry(label, int(sides), int(face), bool(star))
        for line in _DICE_LINE.finditer(spaced)
        for label, sides, face, star in re.findall(_ENTRY, line[1])
    ]
    seeds, commitments = _SEED.findall(words), _COMMITMENT.findall(words)
    return Ledger(tuple(entries), (seeds or [None])[-1], (commitments or [None])[-1])


def dice_blanked(text: str) -> str:
    """A die's label, such as `elsa/parade`, would read as a deed. Every offset is kept."""
    return _PASTED_ENTRY.sub(lambda found: " " * len(found[0]), text)


def without_ledger(words: str) -> str:
    signs = (_REFERENCE, _SEED, _COMMITMENT, re.compile(_ENTRY))
    return "\n".join(line for line in words.split("\n") if not any(s.search(line) for s in signs))
