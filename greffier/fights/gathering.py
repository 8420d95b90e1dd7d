"""What a round's posts amount to: who has declared what, what is unclear, who is awaited."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import parser
from greffier.fights.arrivals import unannounced
from greffier.fights.docket import Docket
from greffier.fights.minutes import Entry, digest, essence
from greffier.fights.reading import ReadPost, RoundReader
from greffier.french import say, wording
from greffier.rulebook import actions_of, order_of
from greffier.store.tables import Post, Round
from resolver import Action
from resolver.names import slug
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.rounds import awaited, next_actors
from resolver.rulings import Declare, EndFight
from resolver.state import AnyFighter, AnyState
from resolver.wording import Markup

LATE = timedelta(minutes=15)
"""A post this soon after a reply may have been written before it."""
SHORT_ANSWER = 6
"""The most words in a post that only answers a question."""


@dataclass(frozen=True)
class Declared:
    """`doubt` is a key of the wording's [doubt], until the GM confirms the reading by `key`."""

    order: Order
    post: Post
    key: str
    doubt: str | None = None


@dataclass(frozen=True)
class Question:
    """One that `blocks` keeps the round from being drafted before its deadline."""

    key: str
    code: str
    text: str
    post: Post
    fighter: str | None
    words: str
    suggestions: tuple[tuple[Action, ...], ...] = ()
    nickname: str | None = None
    blocks: bool = True


@dataclass
class Gathering:
    """`entries` are the rulings in force; `basis` sums up what each fighter's player last said."""

    state: AnyState
    posts: list[ReadPost] = field(default_factory=list)
    declared: dict[str, Declared] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    basis: dict[str, str] = field(default_factory=dict)
    awaited: list[AnyFighter] = field(default_factory=list)
    away: list[AnyFighter] = field(default_factory=list)
    closed: bool = False

    @property
    def orders(self) -> dict[str, Order]:
        return {name: each.order for name, each in self.declared.items()}

    @property
    def ruled(self) -> dict[str, Declare]:
        rulings = (entry.ruling for entry in self.entries)
        return {each.fighter: each for each in rulings if isinstance(each, Declare)}

    @property
    def unsure(self) -> dict[str, Declared]:
        ruled = self.ruled
        return {
            name: each for name, each in self.declared.items() if each.doubt and name not in ruled
        }

    @property
    def ready(self) -> bool:
        if self.closed:
            return True
        if self.away and not (self.declared or self.ruled):
            return False
        return not self.awaited and not any(each.blocks for each in self.questions)


def gather(docket: Docket, round: Round) -> Gathering:
    return _Gatherer(docket, round).run()


class _Gatherer:
    def __init__(self, docket: Docket, round: Round) -> None:
        self.docket, self.round = docket, round
        self.state = docket.state(round)
        docket.rulebook.vet(self.state)
        self.narrator = Narrator(docket.rulebook.system, self.state)
        self.result = Gathering(self.state, closed=round.closed)
        self._suggested: dict[str, tuple[tuple[parser.Action, ...], ...]] = {}

    def run(self) -> Gathering:
        result, round = self.result, self.round
        if not round.number:
            result.entries = self.docket.entries(round)
            return result
        for read in RoundReader(self.docket, round, self.state).posts():
            result.posts.append(read)
            if read.role in ("guest", "stranger"):
                self._ask_about_outsider(read)
            else:
                self._take(read)
        self._apply_rulings()
        self._check_legality()
        self._call_the_roll()
        answered = (key for entry in self.docket.entries(round) for key in entry.answers)
        settled = {*round.settled, *answered}
        result.questions = [each for each in result.questions if each.key not in settled]
        if round.correction:
            # Its declarations are those that were played; only rulings change it.
            result.questions, result.awaited, result.away = [], [], []
            result.declared = {name: replace(d, doubt=None) for name, d in result.declared.items()}
        return result

    def _take(self, read: ReadPost) -> None:
        result = self.result
        if answer := self._short_answer(read):
            read = replace(read, reading=parser.Reading((answer,)))
        for declaration in read.reading.declarations:
            self._declare(read, declaration)
        for question in read.reading.questions:
            self._ask(read, question)
        if any(each.kind == "close" for each in read.reading.directives):
            result.closed = True

    def _short_answer(self, read: ReadPost) -> parser.Declaration | None:
        """« Le Gobelin 2, pardon » answers its author's open question about a target."""
        asked = [each for each in self.result.questions if each.fighter in read.fighters]
        says_more = read.reading.declarations or read.reading.questions or read.reading.directives
        if len(asked) != 1 or says_more or not asked[0].fighter:
            return None
        words = slug(parser.own_words(read.post.text)).split("-")
        if len(words) > SHORT_ANSWER or set(words) & set(say("question.negations").split()):
            return None
        named = [
            actions
            for actions in self._suggested.get(asked[0].key, ())
            if any(f"-{each.target}-" in f"-{'-'.join(words)}-" for each in actions)
        ]
        if len(named) != 1:
            return None
        span = (0, len(read.post.text))
        return parser.Declaration(asked[0].fighter, named[0], "summary", True, span)

    def _declare(self, read: ReadPost, declaration: parser.Declaration) -> None:
        result, name, order = self.result, declaration.fighter, order_of(declaration)
        if earlier := result.declared.get(name):
            choices = earlier.order.choices | order.choices
            if not order.actions:
                result.declared[name] = replace(
                    earlier, order=replace(earlier.order, choices=choices)
                )
                return
            order = replace(order, choices=choices)
        said = essence({name: Order(order.actions)})
        key = digest("reading", read.post.channel, read.post.number, said)[:6]
        doubt = self._doubt(read.post, declaration) if key not in self.round.settled else None
        result.declared[name] = Declared(order, read.post, key, doubt)
        if order.actions:
            result.basis[name] = digest(said)
            result.questions = [
                each
                for each in result.questions
                if each.post is read.post or not self._is_answered(each, name, read.post)
            ]

    def _is_answered(self, question: Question, fighter: str, by: Post) -> bool:
        same_author = question.post.author == by.author and not question.post.guest
        return question.fighter == fighter or (question.fighter is None and same_author)

    def _doubt(self, post: Post, declaration: parser.Declaration) -> str | None:
        if not declaration.sure:
            return "unsure"
        previous = self.docket.published(self.round.number - 1)
        draft = previous and self.docket.draft(previous)
        if not (previous and draft):
            return None
        if not previous.number:
            early = post.channel == "topic" and post.number < (previous.reply_post or 0)
            return "early" if early else None
        missed = declaration.fighter in draft.record["absent"]
        soon = (post.time or post.seen_at) - self.round.opened_at < LATE
        return "late" if missed and soon else None

    def _ask(self, read: ReadPost, question: parser.Question) -> None:
        result = self.result
        fighter = question.fighter or (read.fighters[0] if len(read.fighters) == 1 else None)
        foreign = question.code == "not_yours"
        if fighter and not foreign:
            result.basis[fighter] = digest(question.code, question.words)
            # A newer attempt replaces an older one, understood or not.
            result.questions = [
                each
                for each in result.questions
                if each.post is read.post or each.fighter != fighter
            ]
        suggestions = tuple(map(actions_of, question.suggestions))
        asked = self._question(
            question.code, read.post, None if foreign else fighter, question.words
        )
        self._suggested[asked.key] = question.suggestions
        result.questions.append(
            replace(asked, suggestions=suggestions, nickname=question.name, blocks=not foreign)
        )

    def _ask_about_outsider(self, read: ReadPost) -> None:
        """Their words command nothing, and are not dropped in silence either."""
        spans = [each.span for each in read.reading.declarations]
        spans += [each.span for each in read.reading.questions]
        if not spans:
            return
        start, end = spans[0]
        declaration = next(iter(read.reading.declarations), None)
        fighter = declaration.fighter if declaration else None
        question = self._question(read.role, read.post, fighter, read.post.text[start:end])
        suggestions = (actions_of(declaration.actions),) if declaration else ()
        self.result.questions.append(replace(question, suggestions=suggestions, blocks=False))

    def _question(
        self, code: str, post: Post, fighter: str | None, words: str, **facts: object
    ) -> Question:
        words = words if len(words) <= 300 else f"{words[:300]}…"
        entry = f"question.{code}" if f"question.{code}" in wording() else "question.other"
        text = say(entry, words=words, author=post.author, **facts)
        key = digest(code, post.channel, post.number, fighter, words)[:6]
        return Question(key, code, text, post, fighter, words)

    def _apply_rulings(self) -> None:
        """The GM's word on a declaration holds until the player says something else."""
        result = self.result
        for entry in self.docket.entries(self.round):
            ruling = entry.ruling
            if isinstance(ruling, Declare) and not self.round.correction:
                name = ruling.fighter
                if name in result.basis and result.basis[name] != entry.basis:
                    self._tell_overruled(ruling)
                    continue
                result.questions = [each for each in result.questions if each.fighter != name]
            if isinstance(ruling, EndFight) and ruling.when == "before":
                result.closed = True
            result.entries.append(entry)

    def _tell_overruled(self, ruling: Declare) -> None:
        if declared := self.result.declared.get(ruling.fighter):
            words = self.narrator.describe(declared.order.actions)
            question = self._question("overruled", declared.post, ruling.fighter, words)
            self.result.questions.append(
                replace(question, suggestions=(ruling.actions,), blocks=False)
            )

    def _check_legality(self) -> None:
        system, ruled = self.docket.rulebook.system, self.result.ruled
        for fighter in next_actors(system, self.state):
            declared = self.result.declared.get(fighter.id)
            if not declared or fighter.id in ruled or not system.can_act(self.state, fighter):
                continue
            actions = declared.order.actions
            if actions and (problems := system.problems(self.state, fighter, actions)):
                problem = Markup(self.narrator.note("problem", fighter, problems[0]))
                words = self.narrator.describe(actions)
                question = self._question(
                    "illegal", declared.post, fighter.id, words, problem=problem
                )
                legal = [
                    each
                    for each in _shortened(actions)
                    if not system.problems(self.state, fighter, each)
                ]
                self.result.questions.append(replace(question, suggestions=tuple(legal[:4])))

    def _call_the_roll(self) -> None:
        result = self.result
        done = {name for name, each in result.declared.items() if each.order.actions}
        done |= result.ruled.keys() | unannounced(self.round.state, self.state)
        for fighter in awaited(self.docket.rulebook.system, self.state):
            if fighter.id not in done:
                back = self.docket.fight.away.get(fighter.id)
                is_away = back and datetime.fromisoformat(back) > self.docket.now
                (result.away if is_away else result.awaited).append(fighter)


def _shortened(actions: tuple[Action, ...]) -> list[tuple[Action, ...]]:
    """Each way to leave one action out, then each action alone."""
    ways: list[tuple[Action, ...]] = []
    dropped = (actions[:index] + actions[index + 1 :] for index in reversed(range(len(actions))))
    for way in (*dropped, *((each,) for each in actions)):
        if way and way != actions and way not in ways:
            ways.append(way)
    return ways
