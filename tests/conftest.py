import gc
import os
import secrets
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# As the command line does: collections that free nothing are a good part of a test's time.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def samples():
    """The folder of real forum pages, which belong to others and stay outside the project."""
    folder = os.environ.get("GREFFIER_SAMPLES")
    if not folder:
        pytest.skip("GREFFIER_SAMPLES does not point at the sample pages")
    return Path(folder)


def absent(reason):
    """Skip a test whose service is missing; in CI, which installs them all, fail it."""
    if os.environ.get("GREFFIER_TEST_EVERYTHING"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture
def postgresql():
    """The address of a new, empty database."""
    server = os.environ.get("GREFFIER_TEST_POSTGRESQL")
    if not server:
        absent("GREFFIER_TEST_POSTGRESQL does not name a PostgreSQL server")
    import psycopg

    name = f"greffier_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
