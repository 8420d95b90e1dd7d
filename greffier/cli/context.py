"""The options that come before any command: which config, and who is acting."""

from pathlib import Path
from typing import Annotated

import typer

from greffier.config import Config, load_config

BoardOption = Annotated[
    str | None, typer.Option("--board", "-b", help="The board's name, if there are several.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def config_path(context: typer.Context) -> Path:
    return Path(context.obj["config"] or "greffier.toml")


def config_of(context: typer.Context) -> Config:
    return load_config(config_path(context))


def named_config(context: typer.Context) -> Config | None:
    """For the commands that need no config, and use one only when it is named."""
    return config_of(context) if context.obj["config"] else None


def gm_of(context: typer.Context) -> str | None:
    gm: str | None = context.obj["gm"]
    return gm
