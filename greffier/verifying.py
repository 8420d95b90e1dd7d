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
_Claim = tuple[Reference, scraper.Post]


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
    authors: set[str] = set()
    for claims in _claims(posts):
        reference, post, text = _genuine(claims, authors, promised)
        authors.add(post.author)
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
    return sorted(verdicts, key=lambda each: each.post)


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


def _claims(posts: Iterable[scraper.Post]) -> list[list[_Claim]]:
    """For each reply, in the order of play, the posts that bear its reference."""
    claims: dict[tuple[str, int, int], list[_Claim]] = {}
    for post in sorted(posts, key=lambda each: each.id):
        for reference in references(parser.own_words(post.text))[-1:]:
            key = (reference.fight, reference.number, reference.correction)
            claims.setdefault(key, []).append((reference, post))
    return [claims[key] for key in sorted(claims, key=lambda each: each[1:])]


def _genuine(
    claims: list[_Claim], authors: set[str], promised: dict[tuple[str, int], str]
) -> tuple[Reference, scraper.Post, str]:
    """The reply with its parts joined, passing over players' copies and imitations.

    It is the first by the author of an earlier reply, or by someone who knew the committed seed.
    """
    promise = promised.get((claims[0][0].fight, claims[0][0].number))
    seeds = ((post, read_ledger(parser.own_words(post.text)).seed) for _, post in claims)
    knowing = [post.author for post, seed in seeds if seed and commitment(seed) == promise]
    credible = authors | set(knowing[:1])
    ranked = sorted(claims, key=lambda each: each[1].author not in credible)
    parts: dict[int, str] = {}
    for reference, post in ranked:
        parts.setdefault(reference.part, post.text)
    return *ranked[0], "\n".join(parts[number] for number in sorted(parts))
