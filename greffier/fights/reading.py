"""Reading a round's posts, each with the authority that its author has and no more."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import parser
from greffier.fights.accounts import account_key
from greffier.fights.arrivals import unannounced
from greffier.fights.docket import Docket
from greffier.reply.ledger import dice_blanked, references
from greffier.store.tables import Post, Round
from resolver.names import slug
from resolver.state import AnyState

Role = Literal["player", "gm", "guest", "stranger", "dice"]

# A shorter line could be the same as a reply's by chance.
_COPIED_FROM = 25


@dataclass(frozen=True)
class ReadPost:
    """`fighters` are the author's own, or for a guest those of the name that they signed."""

    post: Post
    role: Role
    fighters: tuple[str, ...]
    reading: parser.Reading


class RoundReader:
    def __init__(self, docket: Docket, round: Round, state: AnyState) -> None:
        self._docket, self._round, self._state = docket, round, state
        self._lines: dict[int, set[str]] = {}

    def posts(self) -> Iterator[ReadPost]:
        """In the order in which they count. In a sealed fight, private words come last."""
        docket, round = self._docket, self._round
        public = [
            post
            for post in docket.topic_posts(round.after_post)
            if post.number != round.after_post
            and not post.pending
            and (round.until_post is None or post.number < round.until_post)
        ]
        posts = _interleaved(public, docket.private_posts(round.number), docket.settings.sealed)
        declared: set[str] = set()
        for post in posts:
            if read := self._read(post, declared):
                declared |= {each.fighter for each in read.reading.declarations if each.actions}
                yield read

    def read_as(
        self, text: str, fighters: Sequence[str], declared: set[str], tags_only: bool = False
    ) -> parser.Reading:
        # An ambusher must not make a player's target unclear, nor be suggested to them.
        unknown = unannounced(self._round.state, self._state) - set(fighters)
        return parser.read(
            text,
            [each for each in self._roster if each.id not in unknown],
            fighters,
            self._docket.rulebook.vocabulary,
            style=parser.Style(**self._docket.board.style.model_dump()),
            awaited=[name for name in fighters if name not in declared],
            tags_only=tags_only,
        )

    def _read(self, post: Post, declared: set[str]) -> ReadPost | None:
        docket = self._docket
        if any(roll["separate"] for roll in post.rolls):
            return ReadPost(post, "dice", (), parser.Reading())
        is_gm = post.channel != "link" and docket.is_gm(post)
        is_official = post.channel == "topic" and docket.is_official(post)
        if is_official and (not is_gm or self._is_ours(post)):
            return None
        players = [post.author] if post.guest else docket.players(post, self._state)
        own = self._commanded_by(players)
        text = self._without_copies(post.text)
        everyone = [each.id for each in self._state.present()]
        if is_gm:
            return ReadPost(post, "gm", own, self._read_gm(text, own, declared))
        if own:
            # Prose in the topic of a sealed fight is for show: it may well be a feint.
            for_show = docket.settings.sealed and post.channel == "topic"
            reading = replace(self.read_as(text, own, declared, for_show), directives=())
            return ReadPost(post, "guest" if post.guest else "player", own, reading)
        if players and not post.guest:
            return ReadPost(post, "player", (), parser.Reading())
        return ReadPost(post, "stranger", (), self.read_as(text, everyone, set(), tags_only=True))

    def _read_gm(self, text: str, own: tuple[str, ...], declared: set[str]) -> parser.Reading:
        """A GM's prose is narration, but for their own characters. Their tags command anyone."""
        present = self._state.present()
        unnamed = set(own) or {each.id for each in present if not each.player}
        others = {each.id for each in present} - unnamed
        tags = self.read_as(text, [each.id for each in present], others, tags_only=True)
        if not own:
            return tags
        mine = self.read_as(text, own, declared, self._docket.settings.sealed)
        questions = [each for each in mine.questions if each.code != "not_yours"]
        spans = {each.span for each in questions} | {each.span for each in mine.declarations}
        return parser.Reading(
            (*mine.declarations, *(each for each in tags.declarations if each.fighter not in own)),
            (*questions, *(each for each in tags.questions if each.span not in spans)),
            tags.directives,
        )

    def _commanded_by(self, players: list[str]) -> tuple[str, ...]:
        keys = set(map(account_key, players))
        played = (each for each in self._state.present() if each.player)
        return tuple(each.id for each in played if account_key(each.player or "") in keys)

    def _is_ours(self, post: Post) -> bool:
        """Whether an official post is one of this fight's replies or notices."""
        words = slug(parser.own_words(post.text))
        is_marked = re.search(rf"\bg{self._docket.fight.code}-[rn]\d", words)
        return bool(is_marked) or self._docket.is_reply(post)

    def _without_copies(self, text: str) -> str:
        """Blank the lines pasted from a reply, whose story and examples would read as deeds."""
        numbers = {0, self._round.number - 1, *(each.number for each in references(text)[:3])}
        copied = set().union(*map(self._lines_of, numbers))
        lines = (" " * len(line) if _bare(line) in copied else line for line in text.split("\n"))
        return dice_blanked("\n".join(lines))

    def _lines_of(self, number: int) -> set[str]:
        if number not in self._lines:
            round = self._docket.published(number) or (
                self._round if number == self._round.number else None
            )
            drafts = self._docket.versions(round) if round else []
            texts = {text for draft in drafts for text in draft.parts}
            lines = map(_bare, "\n".join(texts).split("\n"))
            self._lines[number] = {line for line in lines if len(line) >= _COPIED_FROM}
        return self._lines[number]

    @cached_property
    def _roster(self) -> list[parser.Fighter]:
        return self._docket.rulebook.roster(self._state, self._docket.fight.nicknames)


def _interleaved(public: list[Post], private: list[Post], sealed: bool) -> list[Post]:
    posts = list(public)
    for post in private:
        sent = post.time or post.seen_at
        later = (i for i, each in enumerate(posts) if (each.time or each.seen_at) > sent)
        posts.insert(len(posts) if sealed else next(later, len(posts)), post)
    return posts


def _bare(line: str) -> str:
    return slug(re.sub(r"\[/?(?:b|i|u|size|color|spoiler)\b[^\[\]]*\]", "", line))
