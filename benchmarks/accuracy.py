"""Score the parser on labelled posts, against its targets.

python -m benchmarks.accuracy [--rules NAME] [--misses] [POSTS.jsonl ...]

Without files it scores the game's fixtures, which the rules were written from: only a batch
that nobody has looked at measures how the parser does on new posts.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from greffier.cli.parse import BatchPost, verdict
from greffier.textfile import read_text
from parser import Vocabulary
from resolver import load_system

FIXTURES = Path(__file__).parent.parent / "fixtures" / "posts"
# Kinds of post, and the share of them that must be read exactly.
_EXACT = {
    "tags": (("tagged",), 1.0),
    "summaries": (("summary", "long_summary"), 0.95),
    "short prose and traps": (("prose", "trap"), 0.85),
    "long prose": (("long_prose",), 0.75),
}


class LabelledPost(BatchPost):
    kind: str
    expect: list[dict[str, Any]]
    ask: bool

    @property
    def deeds(self) -> list[dict[str, Any]]:
        """The actions expected of a batch, which leaves waiting out."""
        return [action for action in self.expect if action["action"] != "wait"]


@dataclass(frozen=True)
class Outcome:
    post: LabelledPost
    verdict: dict[str, Any]

    @property
    def is_exact(self) -> bool:
        expected = [{"action": a["action"], "target": a.get("target")} for a in self.post.deeds]
        return bool(self.verdict["actions"] == expected and self.verdict["ask"] == self.post.ask)


@dataclass(frozen=True)
class Measure:
    name: str
    count: int
    total: int
    least: float = 0.0
    most: float = 1.0

    @property
    def is_met(self) -> bool:
        return self.least * self.total <= self.count <= self.most * self.total

    def __str__(self) -> str:
        figure = f"{self.name:<34}{self.count:>5}/{self.total:<5}{self.count / self.total:>7.1%}"
        if (self.least, self.most) == (0, 1):
            return figure
        target = f"at least {self.least:.0%}" if self.least else f"at most {self.most:.0%}"
        return f"{figure}  {target:<14}{'met' if self.is_met else 'MISSED'}"


def read_all(rules: str, paths: Iterable[Path]) -> list[Outcome]:
    vocabulary = Vocabulary.load((rules, load_system(rules).vocabulary))
    lines = [line for path in paths for line in read_text(path).split("\n") if line.strip()]
    posts = [LabelledPost.model_validate_json(line) for line in lines]
    return [Outcome(post, verdict(post.read(vocabulary))) for post in posts]


def measure(outcomes: Sequence[Outcome]) -> list[Measure]:
    return [found for found in _measures(outcomes) if found.total]


def _measures(outcomes: Sequence[Outcome]) -> Iterator[Measure]:
    def exact(name: str, kinds: Sequence[str], least: float = 0.0) -> Measure:
        chosen = [outcome for outcome in outcomes if outcome.post.kind in kinds]
        return Measure(f"exact: {name}", sum(o.is_exact for o in chosen), len(chosen), least)

    for name, (kinds, least) in _EXACT.items():
        yield exact(name, kinds, least)
    yield exact("ambiguous, asked", ["ambiguous"])
    yield exact("nothing declared", ["none"])
    yield Measure("exact: all posts", sum(o.is_exact for o in outcomes), len(outcomes))
    sure = [outcome for outcome in outcomes if outcome.verdict["sure"]]
    yield Measure("sure", len(sure), len(outcomes), least=0.5)
    yield Measure("wrong and sure", sum(not o.is_exact for o in sure), len(outcomes), most=0.01)
    declaring = [outcome.verdict for outcome in outcomes if outcome.post.deeds]
    silent = sum(not (found["actions"] or found["ask"]) for found in declaring)
    yield Measure("declared, read as nothing", silent, len(declaring), most=0.03)


def main() -> int:
    options = argparse.ArgumentParser(description="Score the parser on labelled posts.")
    options.add_argument("files", nargs="*", type=Path)
    options.add_argument("--rules", default="hammerstadt")
    options.add_argument("--misses", action="store_true", help="print the posts read wrongly")
    arguments = options.parse_args()
    paths = arguments.files or sorted(FIXTURES.glob(f"{arguments.rules}*.jsonl"))
    outcomes = read_all(arguments.rules, paths)
    if not outcomes:
        options.error(f"no labelled posts for {arguments.rules}")
    for outcome in outcomes:
        if arguments.misses and not outcome.is_exact:
            post = outcome.post
            print(f"{post.id} {post.text!r}\n  label: {post.expect}\n  read: {outcome.verdict}")
    measures = measure(outcomes)
    print(*measures, sep="\n")
    return 0 if all(found.is_met for found in measures) else 1


if __name__ == "__main__":
    sys.exit(main())
