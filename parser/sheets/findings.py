"""What is noted while reading, before it is weighed."""

from dataclasses import dataclass, field
from typing import Any

from parser.sheets.description import Description
from parser.sheets.french import PROBLEMS
from parser.sheets.tokens import Role

_QUOTED_LENGTH = 120


@dataclass(frozen=True)
class Problem:
    """Something for the GM to settle. `key` is the field concerned, if there is one."""

    code: str
    key: str = ""
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def message(self) -> str:
        return PROBLEMS[self.code].format(**self.details)


@dataclass(frozen=True)
class Finding:
    value: Any
    words: str
    role: Role


@dataclass
class Notes:
    """`worn` holds the items under each section's label, and `carried` those of wider lists."""

    description: Description
    findings: dict[str, list[Finding]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    worn: dict[str, list[str]] = field(default_factory=dict)
    carried: list[str] = field(default_factory=list)
    count: int = 0

    def find(self, key: str, value: Any, words: str, role: Role = "plain") -> None:
        self.findings.setdefault(key, []).append(Finding(value, _shortened(words), role))
        self.count += 1

    def report(self, code: str, key: str = "", **details: Any) -> None:
        if key in self.description.fields:
            details.setdefault("label", self.description.fields[key].labels[0])
        if "words" in details:
            details["words"] = _shortened(details["words"])
        self.problems.append(Problem(code, key, details))
        self.count += 1


def _shortened(words: str) -> str:
    return words if len(words) <= _QUOTED_LENGTH else f"{words[:_QUOTED_LENGTH]}…"
