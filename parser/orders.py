"""Tags and mechanical summaries: « visée + tir sur le chef »."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from parser.clauses import has_tense, is_asked, sentences
from parser.conjugation import Tense
from parser.declarations import Action
from parser.heads import (
    Head,
    find_buried_head,
    find_equated_head,
    find_head,
    mend,
    next_head,
    preparation_in,
    similar_kinds,
    unexplained,
)
from parser.scene import Deed, Findings, Rank, Scene
from parser.segments import (
    Segment,
    actor_prefix,
    before_question,
    count_repeats,
    find_choice,
    goes_on,
    is_addressed,
    is_chat,
    is_dated,
    is_given_up,
    is_label,
    is_listing,
    is_second_order,
    named_in,
    offers_another,
    spends_both_halves,
    split_segments,
    tells_earlier,
    without_asked_notes,
    without_speech,
)
from parser.sequence import combine
from parser.subjects import analyse
from parser.telling import Finder
from parser.vocabulary import FREE, NOTHING
from parser.words import Word, any_has

_MOST_REPEATS = 4
_LONGEST_NOTE = 40


@dataclass(frozen=True)
class Passage:
    """A tag, where all must be understood (`strict`), or an aside, which may be mere chat.

    `lead` is the text just before it, which may say who acts.
    """

    text: str
    start: int
    strict: bool
    lead: str = ""


def read_orders(scene: Scene, passages: Sequence[Passage]) -> Findings:
    reader = _Reader(scene)
    for passage in passages:
        reader.read(passage)
    findings = reader.findings
    if findings.unexplained and not any(passage.strict for passage in passages):
        words = findings.words[-_LONGEST_NOTE:]
        is_advice = any_has(words, "advice")
        if not is_advice and (rule := scene.vocabulary.evoked_by(words)):
            findings.deeds = [Deed(rule.kind, rule.name, words, rank=Rank.HINT, sure=False)]
    findings.deeds = combine(scene, findings.deeds, narrated=False)
    return findings


class _Reader:
    """Reads the passages of one tier in turn: a « Cible : » line completes the line before."""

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
        self.narrated: dict[Word, list[Deed]] = {}

    def read(self, passage: Passage) -> None:
        scene = self.scene
        text = passage.text if passage.strict else without_speech(scene, passage.text)
        words = scene.words(text, passage.start, terse=True)
        if tuple(word.stem for word in words) in scene.vocabulary.directives:
            return
        words = mend(scene, words) if passage.strict else words
        self.findings.words += words
        self.strict = passage.strict
        self.narrated = {}
        finder = Finder(scene)
        for deed in (deed for told in analyse(scene, words) for deed in finder.deeds(told)):
            if deed.rank > Rank.HINT or self.strict:
                self.narrated.setdefault(deed.words[deed.head], []).append(deed)
        self._follow_lead(passage.lead)
        for sentence, mark in sentences(without_asked_notes(words)):
            is_question = is_asked(sentence, mark)
            if self.strict or not (is_question or is_listing(scene, sentence)):
                self._sentence(sentence)
            elif is_question and (order := before_question(scene, sentence)):
                self._sentence(order, doubtful=True)
        if self.strict and words:
            # Whatever a tag holds, it is never passed over in silence.
            self.findings.loose_ends.append(words)
        elif not self.findings.deeds and any_has(words, "delegation", "habit"):
            self.findings.loose_ends.append(words)

    def _follow_lead(self, lead: str) -> None:
        """« Elsa : [action]… » or « Elsa bondit. [action]… », for an author of several."""
        if len(self.scene.commands) > 1:
            names, _ = actor_prefix(self.scene.words(lead, terse=False))
            named = [key for word in names if word.mention for key in word.mention.ids]
            if named and set(named) <= set(self.scene.commands):
                self.actors = tuple(named)
        if self.actors is None:
            self.actors = ()

    def _sentence(self, words: list[Word], *, doubtful: bool = False) -> None:
        self.conditional, self.doubtful, self.trigger, self.free = False, doubtful, [], None
        # A dash that opens a line is a bullet, and joins nothing.
        segments = list(split_segments(words[any(w.text == "—" for w in words[:1]) :]))
        count = len(self.findings.deeds)
        if self.findings.deeds and not self.strict and is_addressed(self.scene, segments):
            return
        for number, segment in enumerate(segments):
            if self.free and goes_on(self.scene, segment):
                self.free.words += [*segment.words, *segment.notes]
                continue
            self.free = None
            if is_dated(segment.words):
                if not find_head(self.scene, segment.words):
                    return
                continue
            if number and count and self._is_remark(segments[0], count):
                return
            if segment.link == "or" and not any(s.link in ("if", "else") for s in segments):
                if len(self.findings.deeds) > count and offers_another(self.scene, segment):
                    del self.findings.deeds[count:]
                    self._ask("undecided", words)
                    return
            elif segment.link in ("else", "or"):
                self.conditional = True
            if segment.link in ("if", "when"):
                segment = self._condition(segment, next(iter(segments[number + 1 :]), None), count)
            if segment.words:
                self._segment(segment, is_first=not number)
                self.conditional &= not segments[number].closes

    def _is_remark(self, opening: Segment, count: int) -> bool:
        """After the order, « j’ai hésité avec visée + tir » is a remark to its end."""
        is_told = any_has(opening.words[:3], "auxiliary") and any_has(opening.words[:1], "subject")
        return is_told and not (self.strict or opening.link) and len(self.findings.deeds) == count

    def _condition(self, segment: Segment, following: Segment | None, count: int) -> Segment:
        """Set a condition aside; what follows it without a comma is still an order."""
        words = segment.words
        starts = (
            at
            for at in range(2, len(words))
            if words[at].text in ("je", ":", "alors", "ce")
            or (words[at - 1].has("fallen") and words[at].text != "a")
        )
        end = next(starts, len(words))
        if segment.link == "when":
            self.trigger = words[:end]
            for deed in self.findings.deeds[count:][-1:]:
                deed.trigger, self.trigger = self.trigger, []
        elif not any_has(words[:end], "granted"):
            self.conditional = True
            is_last = end == len(words) and following is None
            if is_last or not any_has(words[:end], "feasible"):
                # Only the GM can tell whether « s’il bouge » comes true.
                self.doubtful = True
                for deed in self.findings.deeds[count:]:
                    deed.sure = False
        return Segment("", words[end:], segment.notes)

    def _segment(self, segment: Segment, is_first: bool) -> None:
        words = self._take_actors(segment.words, is_first)
        if self.actors is None or not words:
            return
        if choice := find_choice(self.scene, words):
            self.findings.choices.append((self.actors, *choice, words))
            return
        earlier = len(self.findings.deeds)
        head = find_head(self.scene, words)
        colon = next((at for at, word in enumerate(words) if word.text == ":"), 0)
        if not head and colon and is_label(words[:colon]) and not any_has(words[:2], "field"):
            head = find_head(self.scene, words[colon + 1 :])
            words = words[colon + 1 :] if head else words
        told = [deed for word in words for deed in self.narrated.get(word, ())]
        if (head or told) and any_has(words[:3], "correction") and not self.strict:
            self.findings.deeds = []
        is_narrated = head is None or head.rule.phrase.weak
        is_narrated |= head is not None and not head.is_name and any_has(words[:2], "subject")
        if head and not (told and is_narrated):
            self._order(replace(segment, words=words), head)
        elif told:
            for deed in told:
                if deed.rank < Rank.FIRM and not (self.strict or segment.link) and earlier:
                    continue
                deed.words = [word for word in deed.words if word in words] + segment.notes
                self._add(replace(deed, head=0, is_manner=False, is_guess=segment.link == ","))
        elif buried := self._buried_head(segment.link, words):
            self.doubtful = True
            self._order(replace(segment, words=words), buried)
        else:
            self._detail(replace(segment, words=words))
        if tells_earlier(segment) and 0 < earlier < len(self.findings.deeds):
            self.findings.deeds[-1].sure = False
            self.findings.deeds.append(self.findings.deeds.pop(earlier - 1))

    def _buried_head(self, link: str, words: list[Word]) -> Head | None:
        is_expected = link in ("+", "and") or not (self.findings.deeds or link)
        is_remark = any_has(words, "subject", "negation", "chat", "auxiliary", "field", "outcome")
        is_remark |= not link and words[0].has("adjective", "fighter")
        if is_expected and not is_remark:
            return find_buried_head(self.scene, words)
        return None if self.findings.deeds else find_equated_head(self.scene, words)

    def _take_actors(self, words: list[Word], is_first: bool) -> list[Word]:
        names, at = actor_prefix(words)
        if not names or not (words[at - 1].text == ":" or self._acts(words[at:], is_first)):
            return words
        named = named_in(self.scene, names, words[:at])
        own = tuple(key for key in named if key in self.scene.commands)
        is_shared = any(
            w.mention and len(w.mention.ids) > 1 and not w.mention.plural for w in names
        )
        self.actors = own or None
        if is_shared and len(own) > 1 and len(names) == 1:
            self.actors = None
            self.findings.questions.append(self.scene.question("which_fighter", None, words))
        elif not own and self.strict:
            code = "not_yours" if named else "which_fighter"
            fighter = named[0] if len(named) == 1 else None
            self.findings.questions.append(self.scene.question(code, fighter, words))
        elif not own and words[at - 1].text == ":" and find_head(self.scene, words[at:]):
            self.findings.loose_ends.append(words)
        return words[at:]

    def _acts(self, words: list[Word], is_first: bool) -> bool:
        return is_first and find_head(self.scene, words) is not None

    def _order(self, segment: Segment, head: Head) -> None:
        words = segment.words
        rest = words[head.end :]
        if head.rule.kind == NOTHING or any(word.text == "pas" for word in rest[:1]):
            return
        if not self.strict and (is_chat(words, head) or is_given_up(self.scene, words, head)):
            return
        last = self.findings.deeds[-1] if self.findings.deeds else None
        is_measure = head.rule.phrase.weak and head.is_name and not rest
        if is_measure and last and segment.link not in ("+", "and"):
            last.words += words
            return
        is_later = has_tense(self.scene, words[head.start], {Tense.FUTURE})
        if is_later and last and not (self.strict or self.conditional):
            last.sure &= segment.link == ""
            return
        if head.is_implied and last and last.kind == head.rule.kind and segment.link != "+":
            last.words += words
            return
        if preparation := preparation_in(self.scene, head, rest):
            self._add(Deed(preparation.kind, preparation.name, words, sure=False, is_terse=True))
        following = None if preparation else next_head(self.scene, rest, head)
        own = words if following is None else words[: head.end + following]
        deed = Deed(head.rule.kind, head.rule.name, [*own, *segment.notes], head=head.start)
        deed.sure = len(unexplained(self.scene, own[head.end :])) < 4 and not head.rule.phrase.weak
        deed.sure &= self.strict or not head.is_disputed
        target = self.scene.vocabulary.kinds[deed.kind].target
        deed.is_manner = segment.link in ("and", ",") and target in ("enemy", "place")
        deed.is_terse = True
        deed.is_guess = segment.link in (",", "—") and (head.start > 0 or not head.is_name)
        deed.is_guess |= head.rule.phrase.weak and segment.link != "+"
        is_echo = last is not None and last.kind == deed.kind and segment.link == ","
        is_echo &= not any_has(deed.words, "fighter", "cost", "square")
        repeats = count_repeats(deed.words, head)
        if target == "place" and repeats == 1 and spends_both_halves(deed.words):
            repeats = 1 + self.scene.vocabulary.kinds[deed.kind].prepares
        if is_echo and repeats > 1:
            # « je cours, deux déplacements »
            self.findings.deeds.pop()
        deed.is_guess = repeats == 1 if is_echo else deed.is_guess
        if label := deed.kind == FREE and words[head.start].classes.get("free_label"):
            told = [word for word in deed.words[head.start + label :] if word.text != ":"]
            deed.words, deed.head, self.free = told or deed.words, 0, deed
            self._add(deed)
            return
        self._repeat(deed, repeats)
        if following is not None:
            self._segment(Segment("and", rest[following:]), is_first=False)

    def _repeat(self, deed: Deed, repeats: int) -> None:
        vocabulary = self.scene.vocabulary
        repeated = vocabulary.kinds[deed.kind].repeated
        is_counted = any(w.has(*vocabulary.arguments) and w.has("number") for w in deed.words)
        deed.sure &= repeats <= _MOST_REPEATS or is_counted
        is_series = any(kind.repeated == deed.kind for kind in vocabulary.kinds.values())
        if repeats > 1 and (repeated or is_series):
            deed.kind, repeats = repeated or deed.kind, 1
        for _ in range(min(repeats, _MOST_REPEATS)):
            self._add(replace(deed, fallback=[], words=list(deed.words)))

    def _add(self, deed: Deed) -> None:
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

    def _detail(self, segment: Segment) -> None:
        """Words without an action: a target or an argument of the last one, or else unknown."""
        words = segment.words
        last = self.findings.deeds[-1] if self.findings.deeds else None
        strange = unexplained(self.scene, words)
        if self.conditional and last and any_has(words, "fighter", "pick") and len(strange) < 3:
            self._add(replace(last, words=words, head=0, fallback=[]))
        elif any_has(words[:2], "field") or not strange:
            if last and last.actors == self.actors:
                is_detail = any_has(words, "fighter", "number", *self.scene.vocabulary.arguments)
                last.sure &= is_detail or segment.link not in ("+", "and", "/", "&")
                last.words += words[: max(0, 200 - len(last.words))]
            else:
                self.pending = words
                self.doubtful |= not any_has(words, "field", "fighter", "label", "aside", "filler")
                if any_has(words, "fighter") and not self.strict:
                    self.findings.loose_ends.append(words)
        elif self.strict and (last is None or segment.link == "+" or is_second_order(segment)):
            self._ask("unknown_action", words)
        elif self.strict and last:
            last.sure = False
        elif not any_has(words, "chat", "auxiliary", "negation"):
            if last and (segment.link in ("+", "and") or any_has(words, "cost")):
                last.sure = False
            elif any_has(words, "cost", "fighter"):
                self.findings.loose_ends.append(words)
            self.doubtful = last is None and not any_has(words, "aside", "absence")

    def _ask(self, code: str, words: list[Word]) -> None:
        scene = self.scene
        actor = self.actors[0] if self.actors else scene.author
        named = next((word.mention.ids for word in words if word.mention), ())
        suggestions = [
            (Action(kind, named[0] if len(named) == 1 and aimed else None),)
            for kind, aimed in (similar_kinds(scene, words) if code == "unknown_action" else [])
        ]
        self.findings.questions.append(scene.question(code, actor, words, suggestions))
