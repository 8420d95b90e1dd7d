"""Getting a fight's topic into the database: from the board, or from a saved page."""

import sys
from collections.abc import Mapping

import scraper
from greffier.config import BoardConfig
from greffier.errors import Refusal
from greffier.fightfile import FightFile
from greffier.fights.absorbing import absorb_page, absorb_topic
from greffier.fights.docket import open_docket, running_on
from greffier.fights.starting import start
from greffier.office import Office, board_row
from greffier.store.tables import RUNNING

LAST_PAGE = sys.maxsize
"""No post has this id, so reading from it gives a topic's last page."""


def read_topic(office: Office, forum: scraper.Forum, fight_id: int, wide: bool = False) -> bool:
    """Reread the open round's posts, and if `wide` the last round's; say if anything changed."""
    with open_docket(office, fight_id) as docket:
        round, topic_id = docket.round, docket.fight.topic_id
        previous = docket.published(round.number - 1) if wide else None
        since = (previous if previous and previous.number else round).after_post
    topic = forum.topic(topic_id, since)
    engine = forum.engine
    with open_docket(office, fight_id) as docket:
        if not (docket.fight.status in RUNNING or docket.fight.wake_at):
            return False
        if wide:
            docket.fight.reread_at = docket.now
        return absorb_topic(docket, topic, since, engine)


def read_saved_page(office: Office, raw: bytes, source: str, fight_id: int | None = None) -> int:
    """Let a page saved from a browser stand in for a fetch, and return its fight's id."""
    return read_saved_pages(office, {source: raw}, fight_id)[0]


def read_saved_pages(
    office: Office, pages: Mapping[str, bytes], fight_id: int | None = None
) -> list[int]:
    """The same for several pages, by their source, taken in the topic's order."""
    placed = [_placed(office, raw, source, fight_id) for source, raw in pages.items()]
    for own, page in sorted(placed, key=lambda each: each[1].posts[0].id):
        with open_docket(office, own) as docket:
            if docket.fight.status in RUNNING:
                absorb_page(docket, page)
    return [own for own, _ in placed]


def _placed(
    office: Office, raw: bytes, source: str, fight_id: int | None
) -> tuple[int, scraper.Page]:
    if fight_id is None:
        fight_id = _fight_of(office, raw, source)
    with open_docket(office, fight_id) as docket:
        board, fight = docket.board, docket.fight
    page = _page(office, board, raw, source)
    if page.topic_id not in (None, fight.topic_id):
        raise Refusal("wrong_topic", source=source, found=page.topic_id)
    if fight.status not in RUNNING:
        raise Refusal("fight_closed")
    return fight_id, page


def _page(office: Office, board: BoardConfig, raw: bytes, source: str) -> scraper.Page:
    try:
        return scraper.read_page(raw, selectors=board.selectors, zone=board.zone, now=office.now())
    except scraper.ScraperError as error:
        raise scraper.ScraperError(error.code, f"{source}: {error}") from error


def _fight_of(office: Office, raw: bytes, source: str) -> int:
    found: list[int] = []
    for board in office.config.boards:
        topic_id = _page(office, board, raw, source).topic_id
        with office.database.transaction() as session:
            found += filter(None, [running_on(session, board.name, topic_id)])
    if len(found) != 1:
        raise Refusal("no_fight_on_page", source=source)
    return found[0]


def look_at(office: Office, url: str) -> tuple[BoardConfig, scraper.Topic]:
    """The last page of the topic at an address, which must be on a configured board."""
    board = office.config.board_at(url)
    with office.forum(board) as forum:
        return board, last_page(office, forum, board, url)


def last_page(office: Office, forum: scraper.Forum, board: BoardConfig, url: str) -> scraper.Topic:
    topic = forum.topic(forum.locate(url)[0], LAST_PAGE)
    engine = forum.engine
    with office.database.transaction() as session:
        board_row(session, board).engine = engine
    return topic


def add_fight(office: Office, file: FightFile, gm: str | None = None, unread: bool = False) -> int:
    """Start the fight of a file. With `unread`, a board that blocks us is not asked first."""
    if not file.topic:
        raise Refusal("no_topic")
    if unread:
        board, address = office.config.board_at(file.topic), scraper.parse_address(file.topic)
        if address.topic_id is None:
            raise Refusal("not_a_topic", url=file.topic)
        topic = scraper.Topic(address.topic_id, address.forum_id, "", (), locked=False)
    else:
        board, topic = look_at(office, file.topic)
    with office.database.transaction() as session:
        row = board_row(session, board)
        row.engine = row.engine or scraper.parse_address(file.topic).engine
        last = max((post.id for post in topic.posts), default=None)
        return start(office, session, board, file, topic, last, gm).fight.id
