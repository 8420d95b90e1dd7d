"""The orders of one tier as they are read, each completed by the words that follow it."""

from dataclasses import replace

from parser.chatter import orders_nothing
from parser.clauses import has_tense
from parser.conjugation import Tense
from parser.declarations import Action
from parser.heads import (
    Head,
    next_head,
    preparation_in,
    similar_kinds,
    unexplained,
)
from parser.scene import Deed, Findings, Scene
from parser.segments import (
    Segment,
    count_repeats,
    is_aimed,
    is_second_order,
    names_spell,
    spends_both_halves,
)
from parser.vocabulary import FREE
from parser.words import Word, any_has

_MOST_REPEATS = 4


class OrderBook:
    """Its attributes say where the reading stands, and go to the next order entered.

    `actors` is None while the words are about a fighter that the author does not command, `free`
    is a free action still being told, and `pending` holds details that came before their order.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.findings = Findings()
        self.actors: tuple[str, ...] | None = ()
        self.strict = False
        self.conditional = False
        self.doubtful = False
        self.trigger: list[Word] = []
        self.free: Deed | None = None
        self.pending: list[Word] = []

    def order(self, segment: Segment, head: Head) -> Segment | None:
        """Enter the order that a segment opens with. What is left may be another one."""
        words = segment.words
        rest = words[head.end :]
        if orders_nothing(self.scene, words, head, strict=self.strict):
            return None
        last = self.findings.deeds[-1] if self.findings.deeds else None
        if last and self._glosses(last, segment, head):
            return None
        if last and segment.link == ">" and self._is_heading(last):
            # In « MVT > me relever », the first word only sorts the second.
            self.findings.deeds.pop()
            last = None
        if preparation := preparation_in(self.scene, head, rest):
            self.add(Deed(preparation.kind, preparation.name, words, sure=False, is_terse=True))
        following = None if preparation else next_head(self.scene, rest, head)
        own = words if following is None else words[: head.end + following]
        deed = Deed(head.rule.kind, head.rule.name, [*own, *segment.notes], head=head.start)
        deed.sure = len(unexplained(self.scene, own[head.end :])) < 4 and not head.rule.phrase.weak
        deed.sure &= self.strict or not head.is_disputed
        target = self.scene.vocabulary.kinds[deed.kind].target
        deed.is_manner = segment.link in ("and", ",") and target in ("enemy", "place")
        deed.is_terse, deed.is_aim = True, words[0].has("purpose")
        deed.is_guess = segment.link in (",", "—") and (head.start > 0 or not head.is_name)
        deed.is_guess |= head.rule.phrase.weak and segment.link != "+"
        deed.is_guess |= segment.link == "therefore" and last is not None
        is_echo = last is not None and last.kind == deed.kind and segment.link == ","
        repeats = count_repeats(self.scene, deed.words, head.start)
        # « je lui fonce dessus, charge sur le chef » only says on whom.
        was_vague = last is not None and not any_has(last.words, "fighter", "cost")
        is_bare = not any_has(deed.words, "fighter", "cost", "square")
        is_echo &= repeats > 1 or is_bare or (was_vague and target == "enemy")
        if is_echo and repeats > 1:
            # « je cours, deux déplacements »
            self.findings.deeds.pop()
        deed.is_guess = repeats == 1 if is_echo else deed.is_guess
        if label := deed.kind == FREE and words[head.start].classes.get("free_label"):
            told = [word for word in deed.words[head.start + label :] if word.text != ":"]
            deed.words, deed.head, self.free = told or deed.words, 0, deed
            self.add(deed)
            return None
        self.repeat(deed, repeats)
        return None if following is None else Segment("and", rest[following:])

    def _is_heading(self, deed: Deed) -> bool:
        return len(deed.words) == 1 and not has_tense(self.scene, deed.words[0], {Tense.INFINITIVE})

    def _glosses(self, last: Deed, segment: Segment, head: Head) -> bool:
        """Whether a segment measures or ends the last order, names its spell or looks ahead."""
        words = segment.words
        is_measure = head.rule.phrase.weak and head.is_name and head.end >= len(words)
        if is_measure and segment.link not in ("+", "and"):
            last.words += words
            return True
        is_later = has_tense(self.scene, words[head.start], {Tense.FUTURE})
        is_later |= any(word.text.endswith("rais") for word in words[: head.start])
        if is_later and not (self.strict or self.conditional):
            last.sure &= segment.link == ""
            return True
        is_restated = head.is_implied and last.kind == head.rule.kind
        goes_on = any(word.text in ("suite", "fin") for word in words[: head.start])
        goes_on &= last.kind == head.rule.kind
        if goes_on and not self.scene.vocabulary.kinds[last.kind].moves:
            return True
        if segment.link != "+" and (is_restated or names_spell(self.scene, last, segment)):
            last.words += words
            return True
        return False

    def repeat(self, deed: Deed, repeats: int) -> None:
        vocabulary = self.scene.vocabulary
        kind = vocabulary.kinds[deed.kind]
        if kind.moves and kind.prepares and spends_both_halves(deed.words):
            repeats = max(repeats, 2)
        repeated = kind.repeated
        is_counted = any(w.has(*vocabulary.arguments) and w.has("number") for w in deed.words)
        deed.sure &= repeats <= _MOST_REPEATS or is_counted
        is_series = any(other.repeated == deed.kind for other in vocabulary.kinds.values())
        if repeats > 1 and (repeated or is_series):
            deed.kind, repeats = repeated or deed.kind, 1
        for _ in range(min(repeats, _MOST_REPEATS)):
            self.add(replace(deed, fallback=[], words=list(deed.words)))

    def add(self, deed: Deed) -> None:
        deed.actors, deed.is_fallback = self.actors or (), self.conditional
        deed.trigger, self.trigger = self.trigger or deed.trigger, []
        deed.nearby, self.pending = self.pending, []
        # After a mere comma, a verb may only comment on the order before it.
        deed.sure &= not self.doubtful and not (deed.is_guess and not self._is_plain(deed))
        self.findings.deeds.append(deed)

    def _is_plain(self, deed: Deed) -> bool:
        if self.strict or any_has(deed.words, "fighter", "cost") or not self.findings.deeds:
            return True
        kinds = self.scene.vocabulary.kinds
        is_bare = len(deed.words) <= deed.head + 1
        return is_bare and kinds[self.findings.deeds[-1].kind].prepares

    def detail(self, segment: Segment) -> None:
        """Words without an action: a target or an argument of the last one, or else unknown."""
        words = segment.words
        last = self.findings.deeds[-1] if self.findings.deeds else None
        strange = unexplained(self.scene, words)
        if self.conditional and last and any_has(words, "fighter", "pick") and len(strange) < 3:
            self.add(replace(last, words=words, head=0, fallback=[]))
        elif any_has(words[:2], "field") or not strange:
            if last and last.actors == self.actors:
                is_detail = any_has(words, "fighter", "number", *self.scene.vocabulary.arguments)
                last.sure &= is_detail or segment.link not in ("+", "and", "/", "&")
                if _is_about_another(last, words):
                    return
                last.words += words[: max(0, 200 - len(last.words))]
            else:
                self.pending = words
                self.doubtful |= not any_has(words, "field", "fighter", "label", "aside", "filler")
                if is_aimed(words) and not self.strict:
                    self.findings.loose_ends.append(words)
        elif last and self._completes(last, segment):
            last.words, last.sure = [*last.words, *words, *segment.notes], False
        elif self.strict and (last is None or segment.link == "+" or is_second_order(segment)):
            self.ask("unknown_action", words)
        elif self.strict and last:
            last.sure = False
        elif not any_has(words, "chat", "auxiliary", "negation"):
            if last and (segment.link in ("+", "and") or any_has(words, "cost")):
                last.sure = False
            elif any_has(words, "cost") or is_aimed(words):
                self.findings.loose_ends.append(words)
            self.doubtful = last is None and not any_has(words, "aside", "absence")
        # « … (demi-action) » spends part of the round on something that was not understood.
        self.doubtful |= any_has(segment.notes, "cost")

    def _completes(self, deed: Deed, segment: Segment) -> bool:
        """Whether unknown words give a spell the name or the target that it lacks."""
        is_open = self.scene.vocabulary.kinds[deed.kind].target == "anyone"
        is_open &= not any_has(deed.words, "fighter", "oneself")
        return (is_open and is_aimed(segment.words)) or names_spell(self.scene, deed, segment)

    def ask(self, code: str, words: list[Word]) -> None:
        scene = self.scene
        actor = self.actors[0] if self.actors else scene.author
        named = next((word.mention.ids for word in words if word.mention), ())
        suggestions = [
            (Action(kind, named[0] if len(named) == 1 and aimed else None),)
            for kind, aimed in (similar_kinds(scene, words) if code == "unknown_action" else [])
        ]
        self.findings.questions.append(scene.question(code, actor, words, suggestions))


def _is_about_another(deed: Deed, words: list[Word]) -> bool:
    """Once an order names somebody, « tant pis pour le chef » gives it no other target."""
    is_remark = any_has(words, "outcome", "negation", "chat") and not any_has(words, "field")
    return is_remark and any_has(words, "fighter") and any_has(deed.words, "fighter")
