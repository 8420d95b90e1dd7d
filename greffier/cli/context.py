"""What commands share: which config, who is acting, and the options that many take."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from greffier.config import Config, load_config
from greffier.textfile import MAX_BYTES, decode


def system_named(name: str) -> str:
    """Sheets and house rules are filed under a system's own spelling, however it was typed."""
    from resolver import choose, system_names

    return name and choose("system", name, system_names(), "rules")


BoardOption = Annotated[
    str | None, typer.Option("--board", "-b", help="The board's name, if there are several.")
]
RulesOption = Annotated[str, typer.Option(callback=system_named, help="The rule system.")]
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


def pasted() -> str:
    """Standard input, for an argument given as `-`."""
    return decode(sys.stdin.buffer.read(MAX_BYTES))
