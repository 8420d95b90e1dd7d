"""`greffier backup` and `greffier restore`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from greffier import restoring
from greffier.cli.context import config_of
from greffier.errors import GreffierError
from greffier.office import Office
from greffier.store.copying import save


def backup(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="By default, a new file in the data folder's backups/.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Save the database to a file, while Greffier runs. It holds seeds: keep it from players."""
    with Office(config_of(context)) as office:
        target = file or restoring.new_file(office.config, "greffier", office.now())
        live = office.database.file
        if target.is_dir() or (live and target.resolve() == live.resolve()):
            raise GreffierError(f"{target} is a folder or the database itself: name another file.")
        if target.exists() and not force:
            raise GreffierError(f"{target} exists already: name another file, or add --force.")
        save(office.database, target)
    print(f"Saved {target}.")


def restore(context: typer.Context, file: Path) -> None:
    """Put a backup in the database's place. What it replaces is kept."""
    kept, unknown = restoring.restore(config_of(context), file, datetime.now(UTC))
    print(f"Restored {file}. The database that it replaces is kept as {kept}.")
    print("The next poll reads every topic before anything is sent. Approvals must be given again.")
    for name in unknown:
        print(f'Its fights on board "{name}" are not followed: the config has no such board.')
