"""greffier.toml. Paths in it are relative to the file, so cron's working directory is no matter."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from greffier.errors import GreffierError, Refusal
from greffier.textfile import read_text
from greffier.tomlfile import mistakes_in, read_toml
from scraper import Address, Engine, ScraperError, parse_address

Meaning = Literal["auto", "action", "speech", "thought", "aside"]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _address(url: str) -> Address:
    try:
        return parse_address(url)
    except ScraperError as error:
        raise ValueError(str(error)) from None


def _board_root(url: str) -> str:
    return _address(url).base


def _forum_id(forum: object) -> object:
    if not (isinstance(forum, str) and "/" in forum):
        return forum
    address = _address(forum)
    if address.forum_id is None:
        raise ValueError(f"{forum} is not the address of a sub-forum.")
    return address.forum_id


def _desk_address(url: str) -> str:
    """Links, the cookie's path and whether it is `Secure` all come from it."""
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[A-Za-z0-9._~-]+)*/*", url):
        raise ValueError('write it like "https://greffier.example", with or without a /sub-path.')
    _address(url)
    return url.rstrip("/")


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f'"{name}" is not a time zone such as "Europe/Paris".') from None
    return name


class StyleConfig(Table):
    asterisks: Meaning = "auto"
    italics: Meaning = "auto"
    colours: Meaning = "auto"


class ChannelConfig(Table):
    """One way to reach a board's GMs: an Apprise address, or a private message to a member."""

    url_env: str | None = Field(default=None, pattern=r"^\w+$")
    url_file: Path | None = None
    message_to: str | None = None
    gms_only: bool = False

    @model_validator(mode="before")
    @classmethod
    def _no_address(cls, table: object) -> object:
        if isinstance(table, dict) and ("url" in table or "://" in str(table)):
            raise ValueError("the address is a secret: put it in a file, and name it in url_file.")
        return table

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        if sum(map(bool, (self.url_env, self.url_file, self.message_to))) != 1:
            raise ValueError("give exactly one of url_env, url_file and message_to.")
        return self

    @property
    def name(self) -> str:
        """What its deliveries are recorded under, and what messages call it."""
        if self.message_to:
            return f"messages to {self.message_to}"
        return f"${self.url_env}" if self.url_env else str(self.url_file)


class BoardConfig(Table):
    name: str = Field(min_length=1, max_length=80)
    url: Annotated[str, AfterValidator(_board_root)]
    gms: tuple[str, ...] = Field(min_length=1)
    account_ids: dict[str, int] = Field(default_factory=dict)
    engine: Engine | None = None
    time_zone: Annotated[str, AfterValidator(_zone)] = "Europe/Paris"
    username: str | None = None
    password_env: str | None = None
    password_file: Path | None = None
    publish: Literal["paste", "post"] = "paste"
    watch: tuple[Annotated[int, BeforeValidator(_forum_id)], ...] = ()
    read_messages: bool = False
    spoiler: bool | None = None
    max_length: int | None = Field(default=None, ge=2000)
    delay: float = Field(default=1.0, ge=0)
    form_delay: float = Field(default=2.0, ge=0)
    timeout: float = Field(default=20.0, gt=0)
    contact: str | None = None
    selectors: dict[str, str] = Field(default_factory=dict)
    style: StyleConfig = Field(default_factory=StyleConfig)
    dice_account: str | None = None
    dice_faces: dict[str, int] = Field(default_factory=dict)
    check_clock: bool = True
    notify: tuple[ChannelConfig, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _no_password(cls, table: object) -> object:
        if isinstance(table, dict) and "password" in table:
            raise ValueError("a password is not kept here; use password_env or password_file.")
        return table

    @model_validator(mode="after")
    def _has_its_account(self) -> Self:
        if (self.publish == "post" or self.read_messages) and not self.username:
            key = "read_messages" if self.read_messages else 'publish = "post"'
            raise ValueError(f"{key} needs an account; add username and password_file.")
        if self.username and not (self.password_env or self.password_file):
            raise ValueError("username needs a password; add password_env or password_file.")
        return self

    @model_validator(mode="after")
    def _channels_fit(self) -> Self:
        if len({each.name for each in self.notify}) < len(self.notify):
            raise ValueError("the same notify channel is given twice.")
        gms = [name.casefold() for name in self.gms]
        for each in self.notify:
            if each.message_to and not self.username:
                raise ValueError("message_to needs an account; add username.")
            if each.message_to and each.gms_only and each.message_to.casefold() not in gms:
                raise ValueError(f"{each.message_to} is not in gms, and cannot be sent drafts.")
        return self

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def holds(self, url: str) -> bool:
        """Whether an address is on this board, with or without `www.` and HTTPS."""
        return _site(parse_address(url).base) == _site(self.url)


def _site(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.netloc.lower().removeprefix("www."), parts.path


class RulesConfig(Table):
    house: Path | None = None
    patterns: Path | None = None


class PollConfig(Table):
    time_limit: int = Field(default=240, ge=1)
    reread_hours: float = Field(default=6, gt=0, le=87_600)
    interval: float = Field(default=120, gt=0, le=86_400)
    dormant_interval: float = Field(default=900, gt=0, le=86_400)
    dormant_hours: float = Field(default=24, gt=0, le=87_600)


class DeskConfig(Table):
    url: Annotated[str, AfterValidator(_desk_address)] | None = None
    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=0, le=65535)
    behind_proxy: bool = False


class Config(Table):
    data: Path = Path("data")
    database: str | None = Field(default=None, repr=False)
    database_password_env: str | None = None
    database_password_file: Path | None = None
    boards: tuple[BoardConfig, ...] = Field(default=(), alias="board")
    rules: dict[str, RulesConfig] = Field(default_factory=dict)
    poll: PollConfig = Field(default_factory=PollConfig)
    desk: DeskConfig = Field(default_factory=DeskConfig)
    _folder: Path = Path()

    @model_validator(mode="after")
    def _boards_differ(self) -> Self:
        for key in ("name", "url"):
            values = [getattr(board, key) for board in self.boards]
            if len(set(values)) < len(values):
                raise ValueError(f"two boards have the same {key}.")
        return self

    def path(self, relative: Path) -> Path:
        try:
            return self._folder / relative.expanduser()
        except RuntimeError:
            raise GreffierError(f"{relative}: no such home folder; start with ~/ or /.") from None

    def with_rules(self, name: str, house: Path | None, patterns: Path | None) -> Self:
        """A copy in which these files, named from the working directory, replace the config's."""
        given = {"house": house, "patterns": patterns}
        files = {key: file.absolute() for key, file in given.items() if file}
        own = self.rules.get(name, RulesConfig()).model_copy(update=files)
        return self.model_copy(update={"rules": self.rules | {name: own}})

    def board(self, name: str | None) -> BoardConfig:
        """The board of that name; with no name, the only one."""
        for board in self.boards:
            if board.name == name or (name is None and len(self.boards) == 1):
                return board
        known = ", ".join(board.name for board in self.boards)
        raise Refusal("unknown_board" if name else "which_board", name=name, known=known)

    def board_at(self, url: str) -> BoardConfig:
        try:
            return next(board for board in self.boards if board.holds(url))
        except (StopIteration, ScraperError):
            known = ", ".join(board.url for board in self.boards)
            raise Refusal("foreign_address", url=url, known=known) from None

    def secret(self, variable: str | None, file: Path | None) -> str | None:
        if file:
            path = self.path(file)
            if not os.path.lexists(path):
                raise GreffierError(
                    f"{path}: no such file. Write the secret alone in it, "
                    "and keep it private with `chmod 600`."
                )
            if secret := read_text(path).strip("\n"):
                return secret
            raise GreffierError(f"{path} is empty.")
        if variable and not os.environ.get(variable):
            raise GreffierError(f"The environment variable {variable} is not set.")
        return os.environ[variable] if variable else None


def load_config(path: Path) -> Config:
    if not path.exists():
        raise GreffierError(f"{path}: no such file. Run `greffier init`, or pass --config.")
    table = read_toml(path)
    try:
        config = Config.model_validate(table)
    except ValidationError:
        # The resolver words the mistake, and is too slow to load when there is none.
        from resolver import validate

        with mistakes_in(path):
            config = validate(Config, table)
    if not config.boards:
        raise GreffierError(f"{path}: no [[board]]; add one, or start again with `greffier init`.")
    if config.rules:
        from resolver import choose, system_names

        # Under a misspelt name, house rules would be ignored without a word.
        with mistakes_in(path):
            known = {choose("system", name, system_names(), "rules"): name for name in config.rules}
        config = config.model_copy(update={"rules": {k: config.rules[v] for k, v in known.items()}})
    config._folder = path.absolute().parent
    return config
