"""Checking a topic's dice from its replies alone, with no database and no rule system."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import parser
import scraper
from greffier.reply.ledger import Entry, Reference, read_ledger, references
from resolver.dice import commitment, face_of

_SHOWN = re.compile(r"\bd(\d{1,4})\s*\[b\]\s*(\d{1,4})\s*\[/b\]", re.IGNORECASE)


@dataclass(frozen=True)
class Fault:
    """`code`: no_seed, wrong_seed, wrong_die, unlisted_die, twice_listed or other_seed."""

    code: str
    label: str = ""
    sides: int = 0
    shown: int = 0
    expected: int = 0


@dataclass
class Verdict:
    """`committed` is false where no earlier reply's commitment was there to check the seed by."""

    reference: Reference
    post: int
    author: str
    dice: int = 0
    committed: bool = False
    entered: list[Entry] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


def verify(posts: Iterable[scraper.Post]) -> list[Verdict]:
    """One verdict for each reply, in the topic's order."""
    promised: dict[tuple[str, int], str] = {}
    revealed: dict[tuple[str, int], str] = {}
    verdicts = []
    for reference, post, text in _replies(posts):
        ledger = read_ledger(parser.own_words(text))
        verdict = Verdict(reference, post.id, post.author, len(ledger.entries))
        verdict.entered = [each for each in ledger.entries if each.entered]
        verdicts.append(verdict)
        if ledger.commitment:
            promised.setdefault((reference.fight, reference.number + 1), ledger.commitment)
        if ledger.seed is None:
            verdict.faults.append(Fault("no_seed"))
            continue
        round = (reference.fight, reference.number)
        verdict.committed = round in promised
        if verdict.committed and commitment(ledger.seed) != promised[round]:
            verdict.faults.append(Fault("wrong_seed"))
        elif revealed.setdefault(round, ledger.seed) != ledger.seed:
            verdict.faults.append(Fault("other_seed"))
        verdict.faults += _faults(ledger.seed, ledger.entries, text)
    return verdicts


def _faults(seed: str, entries: tuple[Entry, ...], text: str) -> Iterator[Fault]:
    for entry in entries:
        expected = face_of(seed, entry.label, entry.sides) if entry.sides else 0
        if not entry.entered and expected != entry.face:
            yield Fault("wrong_die", entry.label, entry.sides, entry.face, expected)
    for label, times in Counter(each.label for each in entries).items():
        if times > 1:
            yield Fault("twice_listed", label)
    # The story's own dice must be among those listed, or a digit could be changed there alone.
    shown = Counter((int(sides), int(face)) for sides, face in _SHOWN.findall(text))
    for sides, face in shown - Counter((each.sides, each.face) for each in entries):
        yield Fault("unlisted_die", sides=sides, shown=face)


def _replies(posts: Iterable[scraper.Post]) -> Iterator[tuple[Reference, scraper.Post, str]]:
    """Each reply with its parts joined. A later copy of one, a player's say, is passed over."""
    replies: dict[tuple[str, int, int], tuple[Reference, scraper.Post, dict[int, str]]] = {}
    for post in sorted(posts, key=lambda each: each.id):
        for reference in references(parser.own_words(post.text))[-1:]:
            key = (reference.fight, reference.number, reference.correction)
            replies.setdefault(key, (reference, post, {}))[2].setdefault(reference.part, post.text)
    for reference, post, parts in replies.values():
        yield reference, post, "\n".join(parts[number] for number in sorted(parts))
