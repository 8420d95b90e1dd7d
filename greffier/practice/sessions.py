"""Who is visiting: sessions, "remember me" keys and form tokens."""

import hmac
import secrets
from dataclasses import dataclass, field

from greffier.practice.records import Member, Settings

_IDLE_LIMIT = 3600
_TOKEN_LIFE = 7200
_STAMP_DIGITS = 12


@dataclass
class Session:
    agent: str
    seen: float
    member: Member | None = None
    key: str = ""
    captcha: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(16))


class Sessions:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._secret = secrets.token_bytes(16)
        self._open: dict[str, Session] = {}
        self._remembered: dict[str, Member] = {}

    def resume(self, session_id: str, key: str, agent: str) -> Session:
        """The visitor's session, or a fresh one if it lapsed or belongs to another browser."""
        now = self._settings.clock()
        session = self._open.get(session_id)
        if session and session.agent == agent and now - session.seen <= _IDLE_LIMIT:
            session.seen = now
            return session
        member = self._remembered.get(key)
        return self._add(Session(agent, now, member, key if member else ""))

    def log_in(self, guest: Session, member: Member, remember: bool) -> Session:
        self.end(guest)
        key = secrets.token_hex(8) if remember else ""
        if key:
            self._remembered[key] = member
        return self._add(Session(guest.agent, guest.seen, member, key))

    def end(self, session: Session) -> None:
        self._open.pop(session.id, None)
        self._remembered.pop(session.key, None)

    def lapse(self, keep_remembered: bool) -> None:
        self._open.clear()
        if not keep_remembered:
            self._remembered.clear()

    def token(self, session: Session, form: str, digits: int) -> str:
        """A form's proof of origin. It carries its own time, and can be used more than once."""
        return self._sign(session, form, int(self._settings.clock() * 1000))[:digits]

    def accepts(self, session: Session, form: str, token: str, digits: int) -> bool:
        try:
            issued = int(token[:_STAMP_DIGITS], 16)
        except ValueError:
            return False
        age = (int(self._settings.clock() * 1000) - issued) / 1000
        genuine = token == self._sign(session, form, issued)[:digits]
        return genuine and self._settings.token_delay <= age <= _TOKEN_LIFE

    def _sign(self, session: Session, form: str, milliseconds: int) -> str:
        stamp = f"{milliseconds:0{_STAMP_DIGITS}x}"
        signed = f"{stamp} {form} {session.id}".encode()
        return stamp + hmac.new(self._secret, signed, "sha256").hexdigest()

    def _add(self, session: Session) -> Session:
        oldest = next(iter(self._open.values()), None)
        if oldest and session.seen - oldest.seen > _IDLE_LIMIT:
            del self._open[oldest.id]
        self._open[session.id] = session
        return session
