"""GMs' accounts. Only hashes of passwords and links are stored."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from greffier.config import Config
from greffier.desk.words import mistake
from greffier.errors import GreffierError
from greffier.fights.accounts import account_key
from greffier.office import Office
from greffier.store.tables import User

LINK_LIFE = timedelta(days=7)
MIN_PASSWORD, MAX_PASSWORD = 10, 200
FREE_TRIES = 5
PENALTY = timedelta(minutes=15)

Purpose = Literal["password", "entry"]
"""A link sets a password, once; or, for the demo, logs in without one."""


def invite(
    office: Office, name: str, boards: Sequence[str] = (), purpose: Purpose = "password"
) -> str:
    """Create or reset an account, ending its password and sessions, and return its link's token."""
    run = _boards_run_by(office.config, name)
    named = [office.config.board(each).name for each in boards]
    if not run or set(named) - set(run):
        raise GreffierError(
            f'"{name}" is not among the GMs of {", ".join(named) or "any board"}. '
            "Add their forum account to `gms` under [[board]] first."
        )
    token = secrets.token_urlsafe(24)
    with office.database.transaction() as session:
        user = _named(session, name) or User(name=name, boards=run)
        user.boards = named or boards_of(office.config, user) or run
        user.password_hash, user.session_key = None, secrets.token_hex(16)
        user.invitation_hash = _digest(purpose, token)
        user.invitation_expires = office.now() + LINK_LIFE
        user.failures, user.failed_at = 0, None
        session.add(user)
    return token


def everyone(office: Office) -> list[User]:
    with office.database.transaction() as session:
        return list(session.scalars(select(User).order_by(User.name)))


def remove(office: Office, name: str) -> None:
    with office.database.transaction() as session:
        if not (user := _named(session, name)):
            raise GreffierError(f'No user is called "{name}". `greffier user list` names them.')
        session.delete(user)


def boards_of(config: Config, user: User) -> list[str]:
    """A GM whom a board's config no longer lists loses it at once."""
    return [name for name in _boards_run_by(config, user.name) if name in user.boards]


def invited(office: Office, token: str, purpose: Purpose = "password") -> User | None:
    with office.database.transaction() as session:
        return _invited(office, session, token, purpose)


def set_password(office: Office, token: str, password: str) -> User:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise mistake("password_length", least=MIN_PASSWORD, most=MAX_PASSWORD)
    hashed = generate_password_hash(password)
    with office.database.transaction() as session:
        if not (user := _invited(office, session, token, "password")):
            raise mistake("spent_link")
        user.password_hash, user.invitation_hash, user.invitation_expires = hashed, None, None
        return user


def authenticate(office: Office, name: str, password: str) -> User:
    """Each try is counted before it is checked, so that tries sent together are counted too."""
    with office.database.transaction() as session:
        if user := _named(session, name):
            if not user.failed_at or abs(office.now() - user.failed_at) >= PENALTY:
                user.failures = 0
            if user.failures >= FREE_TRIES:
                raise throttled()
            user.failures, user.failed_at = user.failures + 1, office.now()
    known = user and user.password_hash
    if not (check_password_hash(known or _decoy(), password[:MAX_PASSWORD]) and user and known):
        raise mistake("wrong_password")
    with office.database.transaction() as session:
        session.get_one(User, user.id).failures = 0
    return user


def throttled() -> GreffierError:
    return mistake("throttled", minutes=PENALTY // timedelta(minutes=1))


def _boards_run_by(config: Config, name: str) -> list[str]:
    key = account_key(name)
    return [board.name for board in config.boards if key in map(account_key, board.gms)]


def _named(session: Session, name: str) -> User | None:
    users = session.scalars(select(User).order_by(User.id).with_for_update())
    return next((each for each in users if account_key(each.name) == account_key(name)), None)


def _invited(office: Office, session: Session, token: str, purpose: Purpose) -> User | None:
    query = select(User).filter_by(invitation_hash=_digest(purpose, token))
    return session.scalar(query.where(User.invitation_expires > office.now()).with_for_update())


def _digest(purpose: Purpose, token: str) -> str:
    return hashlib.sha256(f"{purpose}:{token}".encode()).hexdigest()


@cache
def _decoy() -> str:
    """Checked in place of a missing password, so that an unknown name takes as long."""
    return generate_password_hash(secrets.token_hex(16))
