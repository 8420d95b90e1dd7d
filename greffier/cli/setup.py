"""`greffier init` and `greffier doctor`."""

import os
import shlex
import stat
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Annotated

import tomli_w
import typer

import scraper
from greffier.cli.context import BoardOption, config_of, config_path
from greffier.config import BoardConfig, ChannelConfig, Config
from greffier.errors import GreffierError
from greffier.office import Office
from greffier.textfile import write_new


@dataclass(frozen=True)
class _Account:
    name: str
    password_file: Path
    posts: bool


def init(
    context: typer.Context,
    url: Annotated[str | None, typer.Option(help="Any address on the forum.")] = None,
    gm: Annotated[list[str] | None, typer.Option(help="A GM's forum account; repeatable.")] = None,
) -> None:
    """Write a commented config, check the board and print the cron line.

    In a terminal it asks for what it needs. Elsewhere it checks the board only if given --url.
    """
    path = config_path(context)
    if path.exists():
        raise GreffierError(f"{path} exists already, and is left as it is.")
    address, account = scraper.parse_address(url) if url else None, None
    if sys.stdin and sys.stdin.isatty():
        url = url or _ask_address()
        address, gm, account = scraper.parse_address(url), gm or _ask_gms(), _ask_account(path)
    write_new(path, _config_text(address.base if address else None, gm or (), account))
    print(f"Wrote {path}.")
    topic = url if address and (address.topic_id or address.post_id) else None
    healthy = False
    if address:
        with Office(config_of(context)) as office:
            healthy = _examine(office, office.config.boards[0], topic)
    if not (healthy and gm):
        also = f" (the password is in {account.password_file})" if account else ""
        again = shlex.join(["greffier", "doctor", *([topic] if topic else [])])
        print(f"Edit it{also}, then run: {again}")
    print(f"To poll every five minutes, add this line with `crontab -e`:\n{_cron_line(path)}")


def _ask_address() -> str:
    while True:
        url: str = typer.prompt("The forum's address (best: that of a topic)").strip()
        try:
            scraper.parse_address(url)
        except scraper.ScraperError as error:
            print(error)
        else:
            return url


def _ask_gms() -> list[str]:
    while True:
        typed = typer.prompt("The GMs' forum accounts, separated by commas")
        if names := [name.strip() for name in typed.split(",") if name.strip()]:
            return names


def _ask_account(config: Path) -> _Account | None:
    question = "Greffier's own forum account (Enter for none: it then reads as a guest)"
    if not (name := typer.prompt(question, default="", show_default=False).strip()):
        return None
    password = typer.prompt("Its password (not shown)", hide_input=True)
    posts = typer.confirm("May it post the replies that a GM approves?", default=True)
    names = (config.with_name(f"forum{f'-{n}' if n > 1 else ''}.password") for n in count(1))
    file = next(each for each in names if not each.exists())
    write_new(file, f"{password}\n")
    return _Account(name, file, posts)


def _config_text(url: str | None, gms: Sequence[str], account: _Account | None) -> str:
    """The commented template, with the line of each key that was answered replaced."""
    answers: dict[str, object] = {"url": url, "gms": list(gms)}
    if account:
        answers |= {"username": account.name, "password_file": account.password_file.name}
        answers["publish"] = "post" if account.posts else "paste"
    lines = []
    for line in (files("greffier") / "greffier.toml").read_text("utf-8").splitlines(keepends=True):
        key = line.removeprefix("# ").partition(" = ")[0]
        answer = answers.pop(key, None)
        lines.append(tomli_w.dumps({key: answer}) if answer else line)
    return "".join(lines)


def _cron_line(config: Path) -> str:
    script = Path(sys.executable).with_name("greffier")
    program = [str(script)] if os.access(script, os.X_OK) else [sys.executable, "-m", "greffier"]
    command = shlex.join([*program, "--config", str(config.absolute()), "poll"])
    # To cron, a bare % ends the command.
    return "*/5 * * * * " + command.replace("%", "\\%")


def doctor(
    context: typer.Context,
    url: Annotated[
        str | None, typer.Argument(help="A topic to try; by default, the index.")
    ] = None,
    board: BoardOption = None,
    save: Annotated[
        Path | None, typer.Option(help="Save the page here without its secrets, for a bug report.")
    ] = None,
    notify: Annotated[
        bool, typer.Option("--notify", help="Send a test message on each channel.")
    ] = False,
) -> None:
    """Check without posting: engine, posts, log-in, the right to reply, channels, house rules."""
    with Office(config_of(context)) as office:
        boards = office.config.boards
        if url or board or save:
            boards = (office.config.board_at(url) if url else office.config.board(board),)
        healthy = [_examine(office, each, url, notify) for each in boards]
        if save:
            with office.forum(boards[0]) as forum:
                page = forum.snapshot(url or boards[0].url)
            try:
                save.write_bytes(page)
            except OSError as error:
                raise GreffierError(f"{save}: cannot be written: {error.strerror}.") from error
            print(f"  Saved {save}. It still holds the members' names and posts.")
        healthy += [_examine_rules(office.config, name) for name in office.config.rules]
    raise typer.Exit(0 if all(healthy) else 1)


def _examine(office: Office, board: BoardConfig, url: str | None, notify: bool = False) -> bool:
    print(f"{board.name} ({board.url})")
    with office.forum(board) as forum:
        findings = forum.examine(url)
    healthy = _report([*findings, *_channels(office, board, notify)])
    for file in _open_secrets(office.config, board):
        print(f"  Other users of this machine can read {file}: run `chmod 600` on it.")
    if healthy and not url:
        print("  To check reading and replying too, give `greffier doctor` a topic's address.")
    return healthy


def _open_secrets(config: Config, board: BoardConfig) -> list[Path]:
    named = (board.password_file, *(channel.url_file for channel in board.notify))
    paths = [config.path(file) for file in named if file and os.name == "posix"]
    return [path for path in paths if path.is_file() and path.stat().st_mode & stat.S_IROTH]


def _examine_rules(config: Config, name: str) -> bool:
    """Otherwise a slip in these files would first show when a round is due."""
    from greffier.rulebook import Rulebook

    print(f"[rules.{name}]")
    try:
        _ = Rulebook(name, config).vocabulary
    except GreffierError as error:
        return _report([scraper.Finding("files", False, str(error))])
    return _report([scraper.Finding("files", True, "They load.")])


def _report(findings: Sequence[scraper.Finding]) -> bool:
    for finding in findings:
        print(f"  {'ok  ' if finding.ok else 'FAIL'} {finding.check}: {finding.detail}")
        if finding.remedy:
            print(f"       {finding.remedy}")
    return all(finding.ok for finding in findings)


def _channels(office: Office, board: BoardConfig, send: bool) -> Iterator[scraper.Finding]:
    for channel in board.notify:
        check = f"notify {channel.name}"
        try:
            yield scraper.Finding(check, True, _try_channel(office, board, channel, send))
        except (GreffierError, scraper.ScraperError) as error:
            yield scraper.Finding(check, False, str(error))


def _try_channel(office: Office, board: BoardConfig, config: ChannelConfig, send: bool) -> str:
    from greffier.channels import Postponed, open_channel
    from greffier.french import say
    from greffier.notices import Notice

    channel = open_channel(office, board, config)
    if not send:
        return "Set up. Add --notify to send a test message."
    try:
        for message in channel.messages(
            Notice(say("notice.title", about=board.name), say("notice.test"))
        ):
            channel.send(message)
    except Postponed:
        raise GreffierError("The board cannot take a message just now: try again.") from None
    return "A test message was sent."
