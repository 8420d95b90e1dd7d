import tomllib
from importlib.resources import files

import pytest

from parser.sheets import read_sheet


@pytest.fixture(scope="session")
def hammerstadt():
    text = files("resolver").joinpath("systems/hammerstadt/sheet.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


@pytest.fixture(scope="session")
def read(hammerstadt):
    return lambda text: read_sheet(text, hammerstadt)
