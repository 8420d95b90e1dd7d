"""A reply's paragraphs: the story, the arithmetic beneath it, the state, and who must play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby

from greffier.fightfile import Settings
from greffier.french import moment, say, wording
from greffier.reply.dialect import Dialect
from greffier.reply.plan import text_map
from resolver.names import inert
from resolver.narration import Narrator, Passage, sentences
from resolver.rounds import Outcome, awaited, next_actors
from resolver.state import AnyFighter, AnyState
from resolver.system import AnySystem
from resolver.wording import Markup

CROWD = 8
"""From this many NPCs acting, their blows are grouped by target."""
INTRO, ENDING = "intro", "ending"


@dataclass(frozen=True)
class Frame:
    """What a reply says besides the outcome. `prose` is the GM's, by beat, INTRO or ENDING."""

    title: str
    settings: Settings = field(default_factory=Settings)
    dialect: Dialect = field(default_factory=Dialect)
    opening: bool = False
    correction: bool = False
    prose: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    deadline: datetime | None = None


class Reply:
    def __init__(
        self, system: AnySystem, before: AnyState, outcome: Outcome, frame: Frame, salt: str
    ) -> None:
        self._system, self._before, self._outcome, self._frame = system, before, outcome, frame
        self._state = outcome.state
        self._narrator = Narrator(system, outcome.state, salt)
        self.passages = self._narrator.passages(outcome.events)

    def blocks(self) -> list[str]:
        frame = self._frame
        blocks = [self.heading(), frame.prose.get(INTRO, ""), *self._story(), self._remarks()]
        blocks += [frame.prose.get(ENDING, ""), self._standing()]
        if not self._state.ended:
            if self._state.grid:
                blocks.append(text_map(self._state, self._state.grid))
            blocks.append("\n".join(self._call()))
        return [block for block in blocks if block.strip()]

    def heading(self) -> str:
        frame, before = self._frame, self._before
        players = [self._state.fighters[name] for name in self._outcome.actors]
        players = [each for each in players if each.player]
        if frame.opening:
            moment = say("reply.heading.opening")
        elif before.options.turns == "alternating" and players:
            moment = say(
                "reply.heading.turn", n=before.round, who=self._narrator.cast[players[0].id]
            )
        else:
            moment = say("reply.heading.round", n=before.round)
        key = "reply.heading.corrected" if frame.correction else "reply.heading.plain"
        return say(key, title=frame.title or say("reply.heading.untitled"), moment=moment)

    # What happened

    def _story(self) -> Iterator[str]:
        crowded = sum(map(self._is_extra, self.passages)) >= CROWD
        runs = groupby(self.passages, key=lambda each: crowded and self._is_extra(each))
        for in_crowd, run in runs:
            if in_crowd:
                yield from self._crowd(list(run))
            else:
                yield from map(self._paragraph, run)

    def _is_extra(self, passage: Passage) -> bool:
        actor = self._state.fighters.get(passage.actor or "")
        return bool(actor and not actor.is_character and passage.beat not in self._frame.prose)

    def _paragraph(self, passage: Passage) -> str:
        figures = "\n".join(passage.figures)
        lines = [self._told(passage), self._frame.dialect.small(figures) if figures else ""]
        return "\n".join(filter(None, lines))

    def _told(self, passage: Passage) -> str:
        if passage.beat in self._frame.prose:
            return self._frame.prose[passage.beat]
        if self._frame.settings.style == "story" or not (passage.actor and passage.figures):
            return passage.story
        # What a story puts on lines of its own, criticals and deaths, no sum would tell.
        return "\n".join([self._label(passage), *passage.story.split("\n")[1:]])

    def _label(self, passage: Passage) -> str:
        cast = self._narrator.cast
        names = [cast[name].bare for name in (passage.actor, passage.target) if name]
        return " → ".join([f"[b]{names[0]}[/b]", *names[1:]])

    def _crowd(self, passages: list[Passage]) -> Iterator[str]:
        by_target: dict[str | None, list[Passage]] = {}
        for passage in passages:
            by_target.setdefault(passage.target, []).append(passage)
        for target, group in by_target.items():
            if len(group) == 1:
                yield self._paragraph(group[0])
                continue
            lines: list[str] = (
                [say("reply.against", who=self._narrator.cast[target])] if target else []
            )
            lines.append(" ".join(map(self._told, group)))
            sums = [f"{self._label(each)} · {line}" for each in group for line in each.figures]
            if sums:
                lines.append(self._frame.dialect.folded(say("reply.sums"), "\n".join(sums)))
            yield "\n".join(lines)

    def _remarks(self) -> str:
        rulings = self._narrator.rulings(self._outcome.events)
        lines = (
            [say("reply.rulings", rulings=_joined(rulings, "reply.separator"))] if rulings else []
        )
        lines += map(Markup, self._frame.notes)
        return self._frame.dialect.small("\n".join(lines)) if lines else ""

    # Where things stand

    def _standing(self) -> str:
        state = self._state
        # Whoever left in an earlier round is old news, until the closing summary.
        listed = [
            each
            for each in state.fighters.values()
            if state.ended or not each.out or not self._was_out(each)
        ]
        lines = [say("reply.summary" if state.ended else "reply.state")]
        for side in dict.fromkeys(each.side for each in listed):
            members = [self._condition(each) for each in listed if each.side == side]
            lines.append(say("reply.side", side=side, members=Markup(" · ".join(members))))
        if not state.ended and (self._frame.opening or state.order != self._before.order):
            order = ", ".join(inert(each.name) for each in state.present())
            lines.append(say("reply.initiative", order=Markup(order)))
        return "\n".join(lines)

    def _was_out(self, fighter: AnyFighter) -> bool:
        before = self._before.fighters.get(fighter.id)
        return bool(before and before.out)

    def _condition(self, fighter: AnyFighter) -> str:
        facts = self._narrator.conditions(fighter)
        if fighter.out != "dead":
            facts.insert(0, self._narrator.wounds(fighter))
        if self._state.ended and fighter.out != "dead" and self._state.options.lasting_harm:
            facts += map(inert, self._system.sheet_after(fighter).injuries)
        return f"{inert(fighter.name)} {', '.join(dict.fromkeys(facts))}"

    def _call(self) -> Iterator[str]:
        state, frame = self._state, self._frame
        called = awaited(self._system, state)
        names = wording().enumerate([inert(each.name) for each in called])
        if not called:
            yield say("reply.call.nobody", n=state.round)
        elif frame.deadline:
            yield say("reply.call.by", n=state.round, names=names, when=moment(frame.deadline))
        else:
            yield say("reply.call.open", n=state.round, names=names)
        for fighter in next_actors(self._system, state):
            if fighter.player and fighter.standing:
                actions = self._narrator.describe(fighter.standing)
                yield sentences(say("reply.call.standing", who=fighter.name, actions=actions))
            if fighter.player:
                yield from self._narrator.advice(fighter)
        if frame.settings.sealed:
            yield say("reply.call.sealed")
        if frame.opening and called and (enemies := state.enemies(called[0])):
            how = self._system.wording.say("how_to_declare", {"target": enemies[0].name})
            yield frame.dialect.small(how)


def _joined(items: Sequence[str], separator: str) -> Markup:
    return Markup(say(separator).join(items))
