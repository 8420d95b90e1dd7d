"""Events and states in French. The one place where hidden figures are kept hidden."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from resolver.changes import RULINGS_BEAT
from resolver.dice import Die
from resolver.events import Event, Figure, Note, Term, total
from resolver.orders import Action
from resolver.state import AnyFighter, AnyState
from resolver.system import AnySystem
from resolver.wording import Markup

_SENTENCE_START = re.compile(r"(^|\n|[.!?](?:\[/\w+\])* )((?:\[[^\]]*\])*)([^\W\d])")


@dataclass(slots=True)
class Passage:
    """One paragraph of the reply. `gist` changes when its outcome does, and not its phrasing."""

    beat: str
    actor: str | None
    target: str | None
    story: str
    figures: list[str]
    gist: str


class Narrator:
    """Words a state and the events that led to it. `salt` varies the phrasing."""

    def __init__(self, system: AnySystem, state: AnyState, salt: str = "") -> None:
        self.system, self.state, self.wording = system, state, system.wording
        self._salt = salt
        self._chained = self.wording.template("grammar.chained").split()
        self.cast = {key: self.wording.name(each) for key, each in state.fighters.items()}

    # Events

    def passages(self, events: Iterable[Event]) -> list[Passage]:
        told = (event for event in events if event.beat != RULINGS_BEAT)
        runs = groupby(told, key=lambda event: event.beat)
        return [self._passage(beat, list(run)) for beat, run in runs]

    def rulings(self, events: Iterable[Event]) -> list[str]:
        lines = []
        for event in events:
            if event.beat == RULINGS_BEAT:
                facts = self._facts(event.actor, event.target, event.facts)
                keys = [event.kind, *(f"ruling.with_{k}" for k in ("reason", "late") if facts[k])]
                lines.append("".join(self.wording.say(f"story.{key}", facts) for key in keys))
        return lines

    def _passage(self, beat: str, events: list[Event]) -> Passage:
        owner = beat.partition("/")[0]
        story, introduced = "", False
        subject, can_chain = None, False
        for index, event in enumerate(events):
            salt = f"{self._salt}/{beat}/{index}"
            template = self.wording.template(f"story.{event.kind}", salt)
            if not template:
                continue
            facts = self._facts(event.actor, event.target, event.facts)
            leads = template.startswith("{actor}")
            is_chained = event.kind.partition(".")[0] in self._chained
            if leads and event.actor == subject and can_chain and is_chained:
                story, is_chained = story.removesuffix(".") + ",", False
                template = self.wording.template("grammar.then") + template.removeprefix("{actor}")
            elif leads and event.actor == subject:
                template = "{actor:il}" + template.removeprefix("{actor}")
            elif event.actor == owner and not introduced and "{actor}" in template:
                facts["lead"] = replace(self.cast[owner], bold=True)
                template, introduced = template.replace("{actor}", "{lead}", 1), True
            # A pronoun is safe only while the last sentence spoke of nobody else.
            subject = event.actor if leads and not self._names_another(event) else None
            can_chain = is_chained
            story += " " + self.wording.fill(template, facts, salt)
        return Passage(
            beat,
            owner if owner in self.cast else None,
            next((each.target for each in events if each.target not in (None, owner)), None),
            sentences(story.replace(" \n", "\n").strip()),
            [line for event in events if (line := self._arithmetic(event))],
            " ".join(f"{each.kind}:{each.actor}:{each.target}" for each in events),
        )

    def _names_another(self, event: Event) -> bool:
        named = (each for each in event.facts.values() if isinstance(each, str))
        return bool(event.target) or any(each in self.cast for each in named)

    def _arithmetic(self, event: Event) -> str:
        return " · ".join(filter(None, (self._figure(event, each) for each in event.figures)))

    def _figure(self, event: Event, figure: Figure) -> str:
        reveals = [event.actor, event.target] if figure.reveals is None else figure.reveals
        facts = self._facts(event.actor, event.target, {**event.facts, **figure.facts})
        added = [term.die for term in figure.terms if term.die]
        if any(name and self.state.fighters[name].hidden for name in reveals):
            key = f"hidden_figure.{figure.kind}"
            facts["dice"] = self._dice([*added, *figure.dice])
            return self.wording.say(key, facts) if key in self.wording else str(facts["dice"])
        facts |= {
            "dice": self._dice(figure.dice),
            "terms": self._terms(figure.terms),
            "sum": self._sum(figure.terms),
            "total": total(figure.terms),
        }
        return self.wording.say(f"figure.{figure.kind}", facts)

    def _dice(self, dice: Sequence[Die]) -> Markup:
        return Markup(", ".join(f"d{die.sides} [b]{die.face}[/b]" for die in dice))

    def _terms(self, terms: Sequence[Term]) -> Markup:
        text = ""
        for term in terms:
            amount = self._dice([term.die]) if term.die else abs(term.value)
            worded = self.wording.say(f"term.{term.reason}", {"n": amount, "text": term.text})
            sign = "−" if term.value < 0 else "+"
            text += f" {sign} {worded}" if text else sign.strip("+") + worded
        return Markup(text)

    def _sum(self, terms: Sequence[Term]) -> Markup:
        result = self.wording.fill(" = {n}", {"n": total(terms)}) if len(terms) > 1 else ""
        return Markup(self._terms(terms) + result)

    def _facts(
        self, actor: str | None, target: str | None, facts: Mapping[str, object]
    ) -> dict[str, object]:
        roles = {"actor": actor, "target": target}
        named = {role: self.cast[name] for role, name in roles.items() if name}
        return {**facts, **named, "cast": self.cast}

    # States and declarations

    def note(self, table: str, fighter: AnyFighter, note: Note) -> str:
        return self.wording.say(f"{table}.{note.key}", self._facts(fighter.id, None, note.facts))

    def wounds(self, fighter: AnyFighter) -> str:
        full = self.system.max_wounds(fighter.sheet)
        if not fighter.hidden:
            facts = {"left": fighter.wounds, "full": full}
            return self.wording.say("wounds.shown", self._facts(fighter.id, None, facts))
        share = fighter.wounds / full
        level = "unhurt" if share >= 1 else "light" if share > 0.5 else "heavy"
        return self.note("wounds", fighter, Note("spent" if share <= 0 else level))

    def conditions(self, fighter: AnyFighter) -> list[str]:
        if fighter.out:
            return [self.note("words.out", fighter, Note(fighter.out))]
        notes = self.system.conditions(self.state, fighter)
        notes += [Note("surprised")] if fighter.surprised else []
        return list(dict.fromkeys(filter(None, (self._condition(fighter, n) for n in notes))))

    def _condition(self, fighter: AnyFighter, note: Note) -> str:
        text = self.note("condition", fighter, note)
        if text and note.facts.get("turns"):
            return text + self.wording.say("condition.lasting", note.facts)
        return text

    def advice(self, fighter: AnyFighter) -> list[str]:
        notes = self.system.advice(self.state, fighter)
        return [sentences(self.note("advice", fighter, note)) for note in notes]

    def describe(self, actions: Sequence[Action]) -> str:
        """Actions as a player would tag them, in plain text: the parser reads this back."""
        return " + ".join(map(self._action, actions))

    def _action(self, action: Action) -> str:
        if action.terms:
            return self.wording.template("action.free") + action.terms.words
        words = [self.wording.template(f"action.{action.kind}")]
        for argument, value in action.args.items():
            # The parser finds whom to `watch` in the words of the `when`, which close the action.
            is_name = argument == "of" and value in self.state.fighters
            if not is_name and argument not in ("when", "watch"):
                words.append(self._argument(argument, value))
        for name in (action.args.get("of"), action.target):
            if name in self.state.fighters:
                words.append(self.state.fighters[name].name)
        if "when" in action.args:
            words.append(self._argument("when", action.args["when"]).rstrip(","))
        if action.fallback:
            words += [self.wording.template("action.otherwise"), self.describe(action.fallback)]
        return " ".join(filter(None, words))

    def _argument(self, argument: str, value: str) -> str:
        for key in (f"argument.{argument}.{value}", f"argument.{argument}"):
            if key in self.wording:
                return self.wording.fill(self.wording.template(key), {"value": Markup(value)})
        return value


def sentences(text: str) -> str:
    """Capitalise each sentence, whatever tags it opens with."""
    return _SENTENCE_START.sub(lambda found: found[1] + found[2] + found[3].upper(), text)
