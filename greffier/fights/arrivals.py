"""A round's reinforcements, whom no reply has shown yet."""

from collections.abc import Mapping
from typing import Any

from resolver.state import AnyState


def unannounced(stored: Mapping[str, Any], state: AnyState) -> set[str]:
    """Those of `state` who were in reserve when it was `stored`, and whom players do not know."""
    return {each["id"] for each in stored["reserve"]} & state.fighters.keys()
