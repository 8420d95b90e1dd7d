"""Greffier's short messages to players: reminders and questions, each queued once."""

from sqlalchemy import select

import parser
from greffier.fights.arrivals import unannounced
from greffier.fights.docket import Docket
from greffier.fights.gathering import Gathering, Question
from greffier.fights.minutes import digest
from greffier.french import moment, say, wording
from greffier.reply.ledger import marked, marks
from greffier.store.tables import Letter, Round
from resolver.names import inert
from resolver.narration import Narrator
from resolver.wording import Markup

# Only the GM can settle these.
_NOT_FOR_PLAYERS = ("free_action", "guest", "stranger", "overruled", "not_yours", "timeout")


def queue(docket: Docket, about: str, text: str, to: str | None = None) -> None:
    """Queue a notice for the topic, or a private message, unless one was already for `about`."""
    round, fight = docket.round, docket.fight
    mark = f"G{fight.code}-N{round.number}-{digest(about)[:6]}"
    if not docket.session.scalar(select(Letter.id).filter_by(fight_id=fight.id, mark=mark)):
        signed = text if to else marked(docket.dialect, text, mark)
        letter = Letter(fight_id=fight.id, round_id=round.id, mark=mark, to=to, text=str(signed))
        # A restored backup has forgotten what it posted; the topic has not.
        letter.status = "sent" if is_on_topic(docket, mark) else "waiting"
        docket.session.add(letter)


def is_on_topic(docket: Docket, mark: str) -> bool:
    posts = filter(docket.is_official, docket.topic_posts(docket.round.after_post))
    return any(mark in marks(parser.own_words(post.text)) for post in posts)


def letters(docket: Docket, *statuses: str, round: Round | None = None) -> list[Letter]:
    query = select(Letter).filter_by(fight_id=docket.fight.id).where(Letter.status.in_(statuses))
    query = query.filter_by(round_id=round.id) if round else query
    return list(docket.session.scalars(query.order_by(Letter.id)))


def sent_parts(docket: Docket) -> list[Letter]:
    """The parts of the round's reply that have left, and so may be on the board."""
    sent = letters(docket, "sending", "sent", "held", "uncertain", round=docket.round)
    return [each for each in sent if each.part]


def private_to(docket: Docket, player: str | None) -> str | None:
    settings = docket.settings
    return player if settings.sealed or settings.ask == "private" else None


def remind(docket: Docket, gathering: Gathering) -> None:
    if gathering.awaited and (deadline := docket.round.deadline):
        names = wording().enumerate([inert(each.name) for each in gathering.awaited])
        when = moment(deadline.astimezone(docket.board.zone))
        queue(docket, "reminder", say("letter.reminder", names=names, when=when))


def ask_author(docket: Docket, gathering: Gathering, question: Question) -> None:
    is_player = docket.players(question.post, gathering.state)
    if docket.settings.ask == "gm" or not is_player or question.code in _NOT_FOR_PLAYERS:
        return
    reads_the_field = question.code == "illegal" or docket.is_gm(question.post)
    if reads_the_field and unannounced(docket.round.state, gathering.state):
        return  # It could name someone whom only the reply is to bring in.
    player = question.post.author
    narrator = Narrator(docket.rulebook.system, gathering.state)
    tags = (
        say("letter.suggestion", actions=narrator.describe(each)) for each in question.suggestions
    )
    text = say(
        "letter.question",
        name=player,
        question=Markup(question.text),
        suggestions=Markup("".join(tags)),
    )
    # By the post and not by its words, so that a player who edits is not asked again and again.
    about = f"question/{question.post.channel}/{question.post.number}"
    to = private_to(docket, player) if question.post.channel == "topic" else player
    queue(docket, about, text, to)
