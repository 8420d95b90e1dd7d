"""Getting a notice to people: through Apprise, or as a private message on the forum."""

import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import scraper
from greffier.config import BoardConfig, ChannelConfig, Config
from greffier.errors import GreffierError, Refusal
from greffier.french import say
from greffier.notices import Notice
from greffier.office import Office, board_row
from greffier.reply.dialect import Dialect

ANSWER_SECONDS = 20.0
_FLOOD_TRIES = 4
_MARGIN = 120
"""Kept free in each message, for a piece's heading and for what Apprise adds."""
_KEEP_FILES = ("NotifyDiscord", "NotifyEmail", "NotifyTelegram", "NotifyJSON", "NotifyForm")
"""Others claim to as well, and then drop the file in some of their modes, as Slack does."""
_ALTERED_BY_CHATS = re.compile(r"[@<*`~|\\]|__|(?<!\w)_|^[#>-] ", re.MULTILINE)
_PINGS = re.compile(r"@|<(?=[!#])")


class Postponed(Exception):
    """Nothing is wrong, but the message must wait for the next poll."""


class Unanswered(GreffierError):
    """The service may have taken the message, which must not go again."""


@dataclass(frozen=True)
class Message:
    """`files` are names and texts. `verbatim` says that its BBCode is to be shown, not applied."""

    title: str
    body: str
    files: tuple[tuple[str, str], ...] = ()
    verbatim: bool = False


class Channel(Protocol):
    def messages(self, notice: Notice) -> list[Message]: ...

    def send(self, message: Message) -> bool:
        """Whether it surely arrived. Any error but `Unanswered` makes it worth sending again."""


def open_channel(
    office: Office, board: BoardConfig, channel: ChannelConfig, stop_at: float | None = None
) -> Channel:
    if channel.message_to:
        return _PrivateMessages(office, board, channel.message_to, stop_at)
    return _Apprise(office.config, channel)


class _Apprise:
    def __init__(self, config: Config, channel: ChannelConfig) -> None:
        try:
            import apprise
        except ImportError:
            raise GreffierError(
                "Apprise is not installed: in Greffier's folder, run `pip install '.[notify]'`."
            ) from None
        address = (config.secret(channel.url_env, channel.url_file) or "").strip()
        # Its log can hold the address.
        apprise.logger.disabled = True
        self._apprise: Any = apprise.Apprise(asset=apprise.AppriseAsset(async_mode=False))
        if not (address and self._apprise.add(address) and len(self._apprise) == 1):
            raise GreffierError("It does not hold one address that Apprise knows: correct it.")
        self._service = self._apprise[0]
        # Apprise reports a slow answer as a refusal, and the message would then go again.
        self._service.socket_read_timeout = 2 * ANSWER_SECONDS

    def messages(self, notice: Notice) -> list[Message]:
        service, title = self._service, _silent(notice.title)
        room = max(_MARGIN, service.body_maxlen - len(title) - _MARGIN)
        head = "\n".join(filter(None, [_silent(notice.text), notice.link]))
        whole = "\n\n".join([head, *_headed(notice.draft)])
        fits = len(whole) <= room and not service.body_max_line_count
        takes_files = type(service).__name__ in _KEEP_FILES
        intact = fits and not any(map(_ALTERED_BY_CHATS.search, notice.draft))
        if notice.draft and takes_files and not intact:
            count = len(notice.draft)
            files = tuple(
                (f"{notice.label}{f'-{number}' if count > 1 else ''}.txt", part)
                for number, part in enumerate(notice.draft, 1)
            )
            return [Message(title, f"{head}\n{say('notice.attached')}", files)]
        return [Message(title, body) for body in _bodies(head, notice.draft, room, len)]

    def send(self, message: Message) -> bool:
        from apprise.attachment.memory import AttachMemory

        attach: Any = AttachMemory
        files = [attach(text.encode(), name, "text/plain") for name, text in message.files]
        taken: list[bool] = []

        def notify() -> None:
            keys = {"title": message.title, "body_format": "text", "attach": files or None}
            taken.append(bool(self._apprise.notify(message.body, **keys)))

        # Apprise's time-outs are on each read, so a service that trickles is left behind.
        thread = threading.Thread(target=notify, daemon=True)
        thread.start()
        thread.join(ANSWER_SECONDS)
        if not any(taken):
            raise (Unanswered if thread.is_alive() else GreffierError)(
                f"{self._service.service_name} did not take the message: check the address, and "
                "that the service is up."
            )
        return True


class _PrivateMessages:
    def __init__(self, office: Office, board: BoardConfig, to: str, stop_at: float | None) -> None:
        self._office, self._board, self._to, self._stop_at = office, board, to, stop_at

    def messages(self, notice: Notice) -> list[Message]:
        board, title = self._board, _silent(notice.title)[:60]
        link = notice.link if notice.draft else notice.link and f"[url]{notice.link}[/url]"
        head = "\n".join(filter(None, [_silent(notice.text), link]))
        with self._office.database.transaction() as session:
            dialect = Dialect.of(board, board_row(session, board).engine)
        # Outside [code], which cannot hold a map's own, a browser would merge a map's spaces.
        draft = tuple(
            re.sub(r"(?m)^ +| {2,}", lambda run: "\u00a0" * len(run[0]), part)
            for part in notice.draft
        )
        bodies = _bodies(head, draft, dialect.limit - _MARGIN, dialect.length)
        return [Message(title, body, verbatim=bool(draft)) for body in bodies]

    def send(self, message: Message) -> bool:
        try:
            with self._office.forum(self._board, self._stop_at) as forum:
                # Each refusal teaches the scraper to wait longer before the next try.
                for _ in range(_FLOOD_TRIES):
                    sent = forum.send_private(
                        self._to, message.title, message.body, verbatim=message.verbatim
                    )
                    if sent.outcome != "flood" or sent.code == "rate_limited":
                        break
        except (Refusal, scraper.ScraperError) as error:
            if error.code in ("board_busy", "out_of_time"):
                raise Postponed from error
            raise
        if sent.outcome == "flood":
            raise Postponed
        if sent.outcome not in ("posted", "held", "unknown"):
            raise GreffierError(f"The board refused the message: {sent.message}")
        return sent.outcome != "unknown"


def _silent(text: str) -> str:
    """The same to the eye, and a mention to no chat or forum."""
    return _PINGS.sub("\\g<0>\u2060", text)


def _headed(draft: tuple[str, ...]) -> Iterator[str]:
    for number, part in enumerate(draft, 1):
        key = "notice.post" if len(draft) > 1 else "notice.draft"
        yield f"{say(key, number=number, count=len(draft))}\n{_silent(part)}"


def _bodies(
    head: str, draft: tuple[str, ...], room: int, length: Callable[[str], int]
) -> list[str]:
    """One message if it fits. If not, pieces that hold nothing but the draft, to put end to end."""
    whole = "\n\n".join([head, *_headed(draft)])
    if length(whole) <= room:
        return [whole]
    posts = [list(_cut(_silent(part), room, length)) for part in draft]
    guide = [
        say("notice.pieces", number=number, count=len(posts), pieces=len(pieces))
        for number, pieces in enumerate(posts, 1)
    ]
    first = _cut("\n".join([head, *guide]), room, length)
    return [*first, *(piece for pieces in posts for piece in pieces)]


def _cut(text: str, room: int, length: Callable[[str], int]) -> Iterator[str]:
    """At the last line end that fits, or else at a space, so that no tag or reference is split."""
    while length(text) > room:
        end = room
        while length(text[:end]) > room:
            end = end * 9 // 10
        gaps = (text.rfind(gap, 1, end) for gap in ("\n", " "))
        cut = next((at + 1 for at in gaps if at > 0), end)
        if text[:cut].strip():
            yield text[:cut]
        text = text[cut:]
    if text.strip():
        yield text
