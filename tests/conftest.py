import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def samples():
    """The folder of real forum pages, which belong to others and stay outside the project."""
    folder = os.environ.get("GREFFIER_SAMPLES")
    if not folder:
        pytest.skip("GREFFIER_SAMPLES does not point at the sample pages")
    return Path(folder)
