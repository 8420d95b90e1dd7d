"""`greffier verify`."""

from pathlib import Path
from typing import Annotated

import typer

import scraper
from greffier import verifying
from greffier.cli.context import named_config
from greffier.cli.read import saved_page
from greffier.config import Config
from greffier.errors import GreffierError
from greffier.office import forum_settings

_FAULTS = {
    "no_seed": "it reveals no seed, so its dice cannot be checked",
    "wrong_seed": "its seed is not the one that the previous reply committed to",
    "other_seed": "its seed is not the one that this round first revealed",
    "wrong_die": "{label}: the reply gives d{sides} = {shown}, but the seed gives {expected}",
    "twice_listed": "{label} is listed twice",
    "unlisted_die": "its text shows d{sides} = {shown}, which is not among the dice listed",
}


def verify(
    context: typer.Context,
    sources: Annotated[list[str], typer.Argument(help="A topic's address, or saved pages.")],
) -> None:
    """Check each revealed seed against its commitment, and recompute every die.

    Needs no database. With --config, a members-only topic is read with the board's account.
    The exit status is 1 if anything is wrong.
    """
    posts = {post.id: post for each in sources for post in _posts(each, named_config(context))}
    verdicts = verifying.verify(posts.values())
    if not verdicts:
        raise GreffierError("No reply of Greffier's was found there.")
    for verdict in verdicts:
        seed = "seed as committed" if verdict.committed else "no earlier commitment seen"
        result = (
            "WRONG"
            if verdict.faults
            else f"{verdict.dice - len(verdict.entered)} dice right, {seed}"
        )
        print(f"{verdict.reference} (post {verdict.post}, {verdict.author}): {result}")
        for fault in verdict.faults:
            print(f"    {_FAULTS[fault.code].format(**vars(fault))}")
        for entry in verdict.entered:
            print(f"    entered by the GM: {entry.label} d{entry.sides} = {entry.face}")
    if wrong := sum(bool(verdict.faults) for verdict in verdicts):
        raise GreffierError(f"{wrong} of {len(verdicts)} replies cannot be trusted.")


def _posts(source: str, config: Config | None) -> tuple[scraper.Post, ...]:
    if "://" not in source:
        with saved_page(Path(source)) as raw:
            return scraper.read_page(raw).posts
    address = scraper.parse_address(source)
    settings = scraper.Settings(address.base, address.engine)
    if config and any(board.holds(source) for board in config.boards):
        settings = forum_settings(config, config.board_at(source))
    with scraper.Forum(settings) as forum:
        return forum.topic(forum.locate(source)[0]).posts
