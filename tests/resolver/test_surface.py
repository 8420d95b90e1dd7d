"""What other packages' systems are written against: a name added here is there for good."""

import re
from pathlib import Path

import resolver

MANUAL = Path(__file__).parents[2] / "docs" / "writing-a-system.md"


def test_the_manual_lists_exactly_what_is_exported():
    section = MANUAL.read_text("utf-8").partition("## The interface")[2].partition("\n## ")[0]
    rows = [line.split("|")[2] for line in section.splitlines() if line.startswith("|")]
    assert sorted(re.findall(r"`(\w+)`", "".join(rows))) == sorted(resolver.__all__)
