"""Starting a fight on a topic."""

import secrets

from sqlalchemy.orm import Session

import scraper
from greffier.config import BoardConfig
from greffier.errors import Refusal
from greffier.fightfile import FightFile, Settings
from greffier.fights.characters import Register, cast_of, warn_of_other_fights
from greffier.fights.docket import Docket, running_on
from greffier.fights.refreshing import refresh
from greffier.office import Office, board_row
from greffier.store.tables import Fight, Round
from resolver import choose, system_names, under
from resolver.state import AnyState


def start(
    office: Office,
    session: Session,
    board: BoardConfig,
    file: FightFile,
    topic: scraper.Topic,
    after_post: int | None,
    gm: str | None = None,
) -> Docket:
    """Store the fight and draft its opening. Posts up to `after_post` are not part of it."""
    if file.seed is not None or file.rounds:
        raise Refusal("offline_keys")
    board_row(session, board, locked=True)
    if other := running_on(session, board.name, topic.id):
        raise Refusal("topic_taken", fight=other)
    rules = choose("system", file.rules, system_names(), "rules")
    state = first_state(Register(office, session, board.name, rules, gm), file)
    fight = Fight(
        code=secrets.token_hex(2),
        board=board.name,
        topic_id=topic.id,
        forum_id=topic.forum_id,
        rules=rules,
        title=file.title or topic.title[:120],
        settings=file.settings.model_dump(),
        created_at=office.now(),
        link=secrets.token_urlsafe(16),
        secret=secrets.token_hex(16),
        last_post=after_post,
    )
    session.add(fight)
    session.flush()
    docket = Docket(office, session, fight, gm)
    vet_settings(docket, file.settings, state)
    opening = Round(
        fight_id=fight.id,
        number=0,
        seed=office.seeds(topic.id, 0),
        next_seed=office.seeds(topic.id, 1),
        state=docket.rulebook.dump(state),
        opened_at=docket.now,
        after_post=after_post,
    )
    session.add(opening)
    session.flush()
    fight.round_id = opening.id
    warn_of_other_fights(docket, cast_of(state).values())
    refresh(docket)
    return docket


def first_state(register: Register, file: FightFile) -> AnyState:
    """The fight before its first die, with the board's characters as they are today."""
    tables = []
    for table in file.fighters:
        with under(f'fighter "{table.get("name") or table.get("character")}"'):
            tables.append(register.enrol(table))
    return file.model_copy(update={"fighters": tables}).state(register.system)


def trial_state(register: Register, file: FightFile) -> AnyState:
    """The same, for a fight that is only being tried: no character is stored or changed."""
    with register.session.begin_nested() as trial:
        state = first_state(register, file)
        trial.rollback()
    return state


def vet_settings(docket: Docket, settings: Settings, state: AnyState) -> None:
    board = docket.board
    posting = {
        "auto_publish": settings.auto_publish,
        "reminder_hours": settings.reminder_hours,
        'ask = "topic"': settings.ask == "topic",
    }
    for setting, wanted in posting.items():
        if wanted and board.publish != "post":
            raise Refusal("needs_posting", setting=setting)
    if settings.ask == "private" and not board.username:
        raise Refusal("needs_account", setting='ask = "private"')
    if settings.sealed and not (board.username or docket.office.config.desk.url):
        raise Refusal("needs_account", setting="sealed, without a [desk] url for personal links,")
    player = next((each for each in state.fighters.values() if each.player), None)
    if settings.default_action and player:
        docket.rulebook.read_order(settings.default_action, state, player)
