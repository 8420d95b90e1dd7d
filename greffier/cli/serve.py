"""`greffier serve`."""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated

import typer

from greffier.cli.context import config_of
from greffier.cli.poll import print_news
from greffier.daemon import poll_until_stopped, serving_health
from greffier.office import Office


def serve(
    context: typer.Context,
    no_desk: Annotated[bool, typer.Option("--no-desk", help="Only poll.")] = False,
    no_poll: Annotated[bool, typer.Option("--no-poll", help="Leave polling to cron.")] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="In place of the one under [desk].")
    ] = None,
) -> None:
    """Run the GMs' desk and poll on a schedule, until Ctrl-C or SIGTERM."""
    if no_desk and no_poll:
        raise typer.BadParameter("--no-desk with --no-poll leaves nothing to run.")
    logging.basicConfig(format="%(message)s")
    with (
        Office(config_of(context)) as office,
        _stopped_by_signals(office),
        _server(office, port, no_desk) as address,
    ):
        health = f"Health: {address}/health"
        print(health if no_desk else f"Desk: {address}\n{health}", flush=True)
        if no_poll:
            while not office.stopping.wait(1):
                pass
        else:
            poll_until_stopped(office, lambda: print_news(office, routine=True))
        office.stop()


def _server(office: Office, port: int | None, no_desk: bool) -> AbstractContextManager[str]:
    if no_desk:
        return serving_health(office, port)
    from greffier.desk import serving

    return serving(office, port)


@contextmanager
def _stopped_by_signals(office: Office) -> Iterator[None]:
    def stop(*_: object) -> None:
        # From a thread, since the signal may have come while this one held the event's lock.
        threading.Thread(target=office.stopping.set).start()

    earlier = {each: signal.signal(each, stop) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for each, handler in earlier.items():
            signal.signal(each, handler)
