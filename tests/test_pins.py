"""The manual installs with constraints.txt, on the Python that Debian 12 ships."""

from importlib.metadata import distributions
from pathlib import Path

from packaging.specifiers import SpecifierSet

PINS = (Path(__file__).parent.parent / "constraints.txt").read_text("utf-8").lower().split()
DEBIAN_12 = "3.11.2"


def test_every_pin_accepts_debian_12s_python():
    wanted = {
        each.name: SpecifierSet(each.metadata.get("Requires-Python", ""))
        for each in distributions()
        if f"{each.name}=={each.version}".lower() in PINS
    }
    assert wanted, "Install with `-c constraints.txt`."
    assert [name for name, pythons in wanted.items() if DEBIAN_12 not in pythons] == []
