from functools import cache, partial

import pytest
from jinja2 import BytecodeCache
from werkzeug.security import generate_password_hash

from greffier.demo.stage import GM
from greffier.desk import create_app, users
from tests.greffier.desk.visitor import Visitor


class Compiled(BytecodeCache):
    """Each test has its own application, and need not compile the templates again."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.code


COMPILED = Compiled()


@pytest.fixture
def setting():
    return "phpbb", {}


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    weak = partial(generate_password_hash, method="pbkdf2:sha256:1")
    monkeypatch.setattr(users, "generate_password_hash", weak)


@pytest.fixture
def visit():
    """A visitor to a table's desk: its GM, another GM, or with `gm=None` a stranger."""

    @cache
    def app_of(office):
        app = create_app(office)
        app.testing, app.jinja_env.bytecode_cache = True, COMPILED
        return app

    return lambda table, gm=GM: Visitor(app_of(table.office), gm)


@pytest.fixture
def review(visit):
    """A table's review page, as a GM who has just logged in finds it."""
    return lambda table, gm=GM: visit(table, gm).open(f"/combats/{table.fight}/round")
