"""The GMs' desk and the players' page: server-rendered, in French, over the service's functions."""

from greffier.desk.application import create_app
from greffier.desk.server import serving

__all__ = ["create_app", "serving"]
