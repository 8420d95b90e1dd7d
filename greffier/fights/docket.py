"""A fight held under lock for one transaction, with what every step asks of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from greffier.alerts import is_raised, raise_alert
from greffier.config import BoardConfig
from greffier.errors import GreffierError, Refusal
from greffier.fightfile import Settings
from greffier.fights.accounts import Accounts, Signed
from greffier.fights.minutes import ENTRIES, MINUTES, Entry, Minutes
from greffier.office import Office, board_row
from greffier.reply.dialect import Dialect
from greffier.rulebook import Rulebook
from greffier.store.tables import ROUND_FORMAT, RUNNING, Alert, Board, Draft, Fight, Post, Round
from greffier.tomlfile import mistakes_in
from resolver.rounds import prepare
from resolver.state import AnyState

_STORABLE = range(2**31)
"""A database refuses even to look for a number outside these."""
_CONTROLS = dict.fromkeys({*range(32), *range(127, 160)} - {ord("\t"), ord("\n")})


class Docket:
    """`gm` is the account of the GM who is acting; None is the admin, or Greffier itself."""

    def __init__(self, office: Office, session: Session, fight: Fight, gm: str | None = None):
        self.office, self.session, self.fight, self.gm = office, session, fight, gm
        self.now = office.now()
        self.attended = False
        """Whether a person is making this change, and so needs no alert about its result."""
        self.board: BoardConfig = office.config.board(fight.board)

    @cached_property
    def rulebook(self) -> Rulebook:
        return self.office.rulebook(self.session, self.fight.board, self.fight.rules)

    @cached_property
    def _board_row(self) -> Board:
        return board_row(self.session, self.board)

    @property
    def settings(self) -> Settings:
        return Settings.model_validate(self.fight.settings)

    @property
    def dialect(self) -> Dialect:
        return Dialect.of(self.board, self._board_row.engine)

    def require_running(self) -> None:
        if self.fight.status not in RUNNING:
            raise Refusal("fight_closed")

    # Rounds

    @property
    def round(self) -> Round:
        # Kept, since the session forgets a row that nothing holds and would fetch it again.
        round = self._round = self.session.get_one(Round, self.fight.round_id)
        if round.format > ROUND_FORMAT:
            raise GreffierError(f"Fight {self.fight.id} was stored by a newer Greffier.")
        return round

    def published(self, number: int) -> Round | None:
        """The round of that number as players last saw it, corrections included."""
        return self.session.scalar(
            select(Round)
            .filter_by(fight_id=self.fight.id, number=number, status="published")
            .order_by(Round.correction.desc())
            .limit(1)
        )

    def following(self, round: Round) -> Round | None:
        query = select(Round).filter_by(fight_id=self.fight.id, number=round.number + 1)
        return self.session.scalar(query.filter_by(correction=0))

    @property
    def open_number(self) -> int:
        """The round for which players are declaring."""
        round = self.round
        return round.number + 1 if round.correction or not round.number else round.number

    def is_reply(self, post: Post) -> bool:
        """Whether a published reply begins with this post of the topic, even one since replaced."""
        query = select(Round.id).filter_by(fight_id=self.fight.id, reply_post=post.number)
        return self.session.scalar(query.filter_by(status="published").limit(1)) is not None

    def entries(self, round: Round) -> list[Entry]:
        return ENTRIES.validate_python(round.rulings)

    def state(self, round: Round) -> AnyState:
        """The fight as the round finds it, with its arrivals and the GM's changes."""
        state, rulings = self.rulebook.load(round.state), self.entries(round)
        prepare(self.rulebook.system, state, round.seed, [each.ruling for each in rulings])
        return state

    def public_state(self) -> AnyState:
        """The fight as the last published reply left it."""
        last = self.published(self.round.number) or self.published(self.round.number - 1)
        draft = last and self.draft(last)
        return self.rulebook.load(draft.state if draft else self.round.state)

    def round_label(self, round: Round) -> int:
        """The round's number in the game, which is not the reply's when turns alternate."""
        return int(round.state["round"]) if round.number else 0

    # Drafts

    def draft(self, round: Round) -> Draft | None:
        return self.session.get(Draft, round.draft_id) if round.draft_id else None

    def versions(self, round: Round) -> list[Draft]:
        query = select(Draft).filter_by(round_id=round.id).order_by(Draft.version)
        return list(self.session.scalars(query))

    def version(self, round: Round, version: int) -> Draft:
        query = select(Draft).filter_by(round_id=round.id, version=version)
        draft = self.session.scalar(query) if version in _STORABLE else None
        if draft is None:
            raise Refusal("unknown_version", version=version)
        return draft

    def minutes(self, draft: Draft) -> Minutes:
        return MINUTES.validate_python(draft.record)

    # Posts

    def topic_posts(self, since: int | None) -> list[Post]:
        query = select(Post).filter_by(fight_id=self.fight.id, channel="topic", deleted=False)
        return list(
            self.session.scalars(query.where(Post.number >= (since or 0)).order_by(Post.number))
        )

    def topic_post(self, number: int) -> Post | None:
        query = select(Post).filter_by(fight_id=self.fight.id, channel="topic", number=number)
        return self.session.scalar(query) if number in _STORABLE else None

    def private_posts(self, number: int) -> list[Post]:
        query = select(Post).filter_by(fight_id=self.fight.id, round=number)
        return list(self.session.scalars(query.order_by(Post.id)))

    def add_private(
        self, channel: str, signed: Signed, text: str, number: int | None = None
    ) -> Post:
        """Keep words that did not come through the topic, for the round that players are in."""
        own = select(Post).filter_by(fight_id=self.fight.id, channel=channel)
        if number is None:
            number = 1 + (self.session.scalar(own.with_only_columns(func.max(Post.number))) or 0)
        post = self.session.scalar(own.filter_by(number=number)) or Post(
            fight_id=self.fight.id,
            channel=channel,
            number=number,
            round=self.open_number,
            author=without_controls(signed.author),
            author_id=signed.author_id,
            time=getattr(signed, "time", self.now),
            seen_at=self.now,
            text=without_controls(text),
        )
        self.session.add(post)
        return post

    # Authors

    def is_gm(self, post: Signed) -> bool:
        return signed_by(self._board_row, self.board, post, self.board.gms)

    def is_official(self, post: Signed) -> bool:
        """Whether a GM or Greffier's own account wrote it."""
        return signed_by(self._board_row, self.board, post, officials(self.board))

    def players(self, post: Signed, state: AnyState) -> list[str]:
        """The names under which the post's author plays in the fight."""
        accounts = Accounts(self.fight.accounts, self.board.account_ids)
        names = accounts.signers(post, filter(None, (f.player for f in state.fighters.values())))
        self.fight.accounts = accounts.learnt
        return names

    # Alerts

    def alert(self, kind: str, key: object = "", /, **facts: object) -> Alert | None:
        """Tell the GMs of something in the current round, once for each `key`; None if not new."""
        return self._alert(self.round, kind, f"{self.round.id}/{key}", facts)

    def alert_about(self, played: Round, kind: str, key: object, /, **facts: object) -> None:
        """The same for a published round, whichever rounds and corrections come after it."""
        self._alert(played, kind, _about(played, key), facts)

    def has_alerted_about(self, played: Round, kind: str, key: object) -> bool:
        return is_raised(self.session, self.fight.board, self.fight.id, kind, _about(played, key))

    def _alert(self, round: Round, kind: str, key: str, facts: dict[str, object]) -> Alert | None:
        fight, label = self.fight, self.round_label(round)
        return raise_alert(
            self.session, self.now, fight.board, fight.id, kind, key, n=label, **facts
        )


def _about(played: Round, key: object) -> str:
    return f"R{played.number}/{key}"


def without_controls(text: str) -> str:
    """PostgreSQL stores no NUL, and an escape sequence would reach the admin's terminal."""
    return text.translate(_CONTROLS)


def officials(board: BoardConfig) -> tuple[str, ...]:
    """The accounts whose replies count: the GMs' and Greffier's own."""
    return (*board.gms, *filter(None, [board.username]))


def signed_by(row: Board, board: BoardConfig, post: Signed, names: tuple[str, ...]) -> bool:
    accounts = Accounts(row.accounts, board.account_ids)
    signers = accounts.signers(post, names)
    row.accounts = accounts.learnt
    return bool(signers)


def running_on(session: Session, board: str, topic_id: int | None) -> int | None:
    """The fight that is under way on a topic. There is at most one."""
    query = select(Fight.id).filter_by(board=board, topic_id=topic_id)
    return session.scalar(query.where(Fight.status.in_(RUNNING)))


@contextmanager
def open_docket(office: Office, fight_id: int, gm: str | None = None) -> Iterator[Docket]:
    with mistakes_in(), office.database.transaction() as session:
        is_storable = fight_id in _STORABLE
        fight = session.get(Fight, fight_id, with_for_update=True) if is_storable else None
        if fight is None:
            raise Refusal("unknown_fight", fight=fight_id)
        yield Docket(office, session, fight, gm)
