"""Fights that a GM starts from the forum, with a [combat] block in a post or a private message."""

from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

import parser
import scraper
from greffier.alerts import in_french, raise_alert
from greffier.config import BoardConfig
from greffier.errors import GreffierError, Refusal
from greffier.fights.block import read_block
from greffier.fights.docket import officials, signed_by
from greffier.fights.minutes import digest
from greffier.fights.starting import start
from greffier.office import Office, board_row
from greffier.polling.sending import deliver
from greffier.polling.topics import LAST_PAGE, last_page, read_topic
from greffier.reply.ledger import references
from greffier.store.database import StoreError
from greffier.store.tables import Fight, Round
from greffier.tomlfile import mistakes_in
from resolver.wording import Markup

RECENT = timedelta(days=7)
"""An older block is history; a younger one with a mistake is reread until it is mended."""
SHORT_TOPIC = 30

Message = scraper.Post | scraper.PrivateMessage


def look_for_fight(
    office: Office, forum: scraper.Forum, board: BoardConfig, entry: scraper.Listed, listed: str
) -> None:
    with office.database.transaction() as session:
        known = board_row(session, board).topics.get(str(entry.topic_id), {})
        after = max(known.get("post", 0), _end_of_fights(session, board, entry.topic_id))
    is_short = (entry.replies or 0) < SHORT_TOPIC
    topic = forum.topic(entry.topic_id, after or (None if is_short else LAST_PAGE))
    engine, fight_id = forum.engine, None
    with office.database.transaction() as session:
        row = board_row(session, board)
        row.engine = engine
        # A block that awaits a moderator counts once it is approved, whatever came after it.
        held = (post.id - 1 for post in topic.posts if post.pending and post.id > after)
        place = {"listed": listed, "post": min(held, default=topic.posts[-1].id)}
        if post := _latest_block(office, session, board, topic, after):
            fight_id = _start(office, session, board, post, topic, post.id)
            place = place if fight_id else {"listed": None, "post": post.id - 1}
        row.topics = {**row.topics, str(entry.topic_id): place}
    _open(office, forum, fight_id)


def _end_of_fights(session: Session, board: BoardConfig, topic_id: int) -> int:
    """The last post that a topic's earlier fights started from or replied with."""
    query = (
        select(func.max(Round.after_post), func.max(Round.reply_post))
        .join(Fight, Fight.id == Round.fight_id)
        .where(Fight.board == board.name, Fight.topic_id == topic_id)
    )
    return max(each or 0 for each in session.execute(query).one())


def start_from_message(
    office: Office, forum: scraper.Forum, board: BoardConfig, message: scraper.PrivateMessage
) -> None:
    """A block sent in private names its topic, and keeps an ambush secret."""
    with office.database.transaction() as session:
        if not _counts(office, session, board, message):
            return
        try:
            with mistakes_in():
                url = read_block(office, session, board, _block_of(message)).topic
            if not url:
                raise Refusal("no_topic")
            if office.config.board_at(url) != board:
                raise Refusal("foreign_address", url=url, known=board.url)
        except GreffierError as error:
            _tell_of_mistake(office, session, board, message, message.subject, error)
            return
    try:
        topic = last_page(office, forum, board, url)
    except scraper.ScraperError as error:
        if error.code not in ("bad_address", "missing_topic", "forbidden", "not_a_topic"):
            raise
        with office.database.transaction() as session:
            _tell_of_mistake(office, session, board, message, message.subject, error)
        return
    with office.database.transaction() as session:
        sent = message.time
        later = [each for each in topic.posts if sent and each.time and each.time >= sent]
        if _is_answered(office, session, board, topic, later):
            return
        fight_id = _start(office, session, board, message, topic, topic.posts[-1].id)
    _open(office, forum, fight_id)


def _open(office: Office, forum: scraper.Forum, fight_id: int | None) -> None:
    if fight_id:
        read_topic(office, forum, fight_id, wide=True)
        deliver(office, forum, fight_id)


def _latest_block(
    office: Office, session: Session, board: BoardConfig, topic: scraper.Topic, after: int
) -> scraper.Post | None:
    for post in reversed(topic.posts):
        if post.id > after and not post.pending and _counts(office, session, board, post):
            later = [each for each in topic.posts if each.id > post.id]
            return None if _is_answered(office, session, board, topic, later) else post
    return None


def _counts(office: Office, session: Session, board: BoardConfig, message: Message) -> bool:
    return (
        bool(parser.find_blocks(message.text, "combat"))
        and signed_by(board_row(session, board), board, message, board.gms)
        and (message.time is None or office.now() - message.time < RECENT)
    )


def _is_answered(
    office: Office,
    session: Session,
    board: BoardConfig,
    topic: scraper.Topic,
    later: list[scraper.Post],
) -> bool:
    """Replies after the block belong to a fight that a restored backup has forgotten."""
    row, names = board_row(session, board), officials(board)
    for post in later:
        if signed_by(row, board, post, names) and references(parser.own_words(post.text)):
            key = str(topic.id)
            raise_alert(
                session, office.now(), board.name, None, "known_topic", key, title=topic.title
            )
            return True
    return False


def _start(
    office: Office,
    session: Session,
    board: BoardConfig,
    message: Message,
    topic: scraper.Topic,
    after_post: int,
) -> int | None:
    try:
        with mistakes_in(), session.begin_nested():
            file = read_block(office, session, board, _block_of(message))
            docket = start(office, session, board, file, topic, after_post)
            docket.alert("started", author=message.author)
            return docket.fight.id
    except StoreError:
        raise
    except GreffierError as error:
        _tell_of_mistake(office, session, board, message, topic.title, error)
        return None


def _block_of(message: Message) -> str:
    return parser.find_blocks(message.text, "combat")[-1]


def _tell_of_mistake(
    office: Office,
    session: Session,
    board: BoardConfig,
    message: Message,
    title: str,
    error: Exception,
) -> None:
    problem = in_french(error)
    raise_alert(
        session,
        office.now(),
        board.name,
        None,
        "bad_block" if isinstance(message, scraper.Post) else "bad_message",
        digest(message.id, str(error)),
        f'The [combat] block of {message.author} in "{title}": {error}',
        author=message.author,
        title=title,
        problem=Markup(problem[:1].upper() + problem[1:]),
    )
