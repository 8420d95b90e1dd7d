from functools import partial

import pytest
from werkzeug.security import generate_password_hash

from greffier.config import Config
from greffier.demo.stage import GM
from greffier.desk import create_app, users
from greffier.office import Office
from tests.greffier.desk.visitor import Visitor


@pytest.fixture
def setting():
    return "phpbb", {}


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    weak = partial(generate_password_hash, method="pbkdf2:sha256:1")
    monkeypatch.setattr(users, "generate_password_hash", weak)


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """One application serves each test's office in turn, to compile its routes and pages once."""
    with Office(Config(data=tmp_path_factory.mktemp("desk"))) as office:
        made = create_app(office)
    made.testing = True
    return made


@pytest.fixture
def visit(app):
    """A visitor to a table's desk: its GM, another GM, or with `gm=None` a stranger."""
    app.extensions.pop("tries", None)

    def arrive(table, gm=GM):
        app.config["OFFICE"] = table.office
        return Visitor(app, gm)

    return arrive


@pytest.fixture
def review(visit):
    """A table's review page, as a GM who has just logged in finds it."""
    return lambda table, gm=GM: visit(table, gm).open(f"/combats/{table.fight}/round")
