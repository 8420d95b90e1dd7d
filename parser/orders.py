"""Tags and mechanical summaries: « visée + tir sur le chef »."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from parser.chatter import (
    before_question,
    is_addressed,
    is_afterthought,
    is_dated,
    is_listing,
    is_small_talk,
    without_asked_notes,
    without_speech,
)
from parser.clauses import is_asked, sentences
from parser.heads import (
    Head,
    find_buried_head,
    find_equated_head,
    find_head,
    mend,
    unknown_spell,
)
from parser.openings import is_label
from parser.order_book import OrderBook
from parser.scene import Deed, Findings, Rank, Scene
from parser.segments import (
    Segment,
    actor_prefix,
    count_repeats,
    find_choice,
    goes_on,
    named_in,
    offers_another,
    split_segments,
    tells_earlier,
)
from parser.sequence import combine
from parser.subjects import analyse
from parser.telling import Finder
from parser.words import Word, any_has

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
        self.book = OrderBook(scene)
        self.findings = self.book.findings
        self.narrated: dict[Word, list[Deed]] = {}

    def read(self, passage: Passage) -> None:
        scene = self.scene
        text = passage.text if passage.strict else without_speech(scene, passage.text)
        words = scene.words(text, passage.start, terse=True)
        if tuple(word.stem for word in words) in scene.vocabulary.directives:
            return
        words = mend(scene, words) if passage.strict else words
        self.findings.words += words
        self.book.strict = passage.strict
        self.narrated = {}
        finder = Finder(scene)
        told = analyse(scene, words, is_story=False)
        for deed in (deed for sentence in told for deed in finder.deeds(sentence)):
            is_stated = deed.has_verb and scene.vocabulary.kinds[deed.kind].prepares
            if deed.rank > Rank.HINT or (is_stated and deed.rank is Rank.HINT) or self.book.strict:
                self.narrated.setdefault(deed.words[deed.head], []).append(deed)
        self._follow_lead(passage.lead)
        for sentence, mark in sentences(without_asked_notes(words)):
            is_question = is_asked(sentence, mark)
            if self.book.strict or not (is_question or is_listing(scene, sentence)):
                self._sentence(sentence)
            elif is_question and (order := before_question(scene, sentence)):
                self._sentence(order, doubtful=True)
        wavers = any_has(words, "hesitation") and all(d.is_fallback for d in self.findings.deeds)
        if wavers or (any_has(words, "delegation") and any_has(words, "or")):
            self.findings.deeds = []
            self.book.ask("undecided", words)
        elif self.book.strict and words:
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
                self.book.actors = tuple(named)
        if self.book.actors is None:
            self.book.actors = ()

    def _sentence(self, words: list[Word], *, doubtful: bool = False) -> None:
        book = self.book
        book.conditional, book.doubtful, book.trigger, book.free = False, doubtful, [], None
        # A dash that opens a line is a bullet, and joins nothing.
        segments = list(split_segments(words[any(w.text == "—" for w in words[:1]) :]))
        count = len(self.findings.deeds)
        is_chat = is_small_talk(self.scene, words) or (count and is_addressed(self.scene, segments))
        is_chat = is_chat or is_afterthought(self.scene, self.findings.deeds, words)
        if is_chat and not book.strict:
            return
        for number, segment in enumerate(segments):
            if self.book.free and goes_on(self.scene, segment):
                self.book.free.words += [*segment.words, *segment.notes]
                continue
            self.book.free = None
            if is_dated(segment.words):
                is_heading = any(word.text == ":" for word in segment.words[1:4])
                is_past = any_has(segment.words[:3], "auxiliary")
                if is_heading or not (is_past or find_head(self.scene, segment.words)):
                    return
                continue
            if number and count and self._is_remark(segments[0], count):
                return
            if segment.link == "or" and not any(s.link in ("if", "else") for s in segments):
                if len(self.findings.deeds) > count and offers_another(self.scene, segment):
                    del self.findings.deeds[count:]
                    self.book.ask("undecided", words)
                    return
            elif segment.link in ("else", "or"):
                self.book.conditional = True
            if segment.link in ("if", "when"):
                segment = self._condition(segment, next(iter(segments[number + 1 :]), None), count)
            if segment.words:
                self._segment(segment, is_first=not number)
                self.book.conditional &= not segments[number].closes

    def _order(self, segment: Segment, head: Head) -> None:
        if another := self.book.order(segment, head):
            self._segment(another, is_first=False)

    def _is_remark(self, opening: Segment, count: int) -> bool:
        """After the order, « j’ai hésité avec visée + tir » is a remark to its end."""
        is_told = any_has(opening.words[:3], "auxiliary") and any_has(opening.words[:1], "subject")
        return (
            is_told and not (self.book.strict or opening.link) and len(self.findings.deeds) == count
        )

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
            self.book.trigger = words[:end]
            for deed in self.findings.deeds[count:][-1:]:
                deed.trigger, self.book.trigger = self.book.trigger, []
        elif not any_has(words[:end], "granted"):
            self.book.conditional = True
            is_last = end == len(words) and following is None
            if is_last or not any_has(words[:end], "feasible"):
                # Only the GM can tell whether « s’il bouge » comes true.
                self.book.doubtful = True
                for deed in self.findings.deeds[count:]:
                    deed.sure = False
        return Segment("", words[end:], segment.notes)

    def _segment(self, segment: Segment, is_first: bool) -> None:
        words = self._take_actors(segment.words, is_first)
        if self.book.actors is None or not words or self._is_chat(words):
            return
        if choice := find_choice(self.scene, words):
            self.findings.choices.append((self.book.actors, *choice, words))
            return
        earlier = len(self.findings.deeds)
        head = find_head(self.scene, words)
        colon = next((at for at, word in enumerate(words) if word.text == ":"), 0)
        is_introduced = is_label(words[:colon]) or any_has(words[colon : colon + 4], "foe")
        is_introduced |= any(word.text == "pas" for word in words[:1])
        if not head and colon and is_introduced and not any_has(words[:2], "field"):
            head = find_head(self.scene, words[colon + 1 :])
            words = words[colon + 1 :] if head else words
        is_thing = len(words) == 1 and words[0].has("weapon")
        told = [deed for word in words if not is_thing for deed in self.narrated.get(word, ())]
        if (head or told) and any_has(words[:3], "correction") and not self.book.strict:
            self.findings.deeds = []
        is_narrated = head is None or head.rule.phrase.weak
        is_narrated |= head is not None and not head.is_name and any_has(words[:2], "subject")
        if head and not (told and is_narrated):
            self._order(replace(segment, words=words), head)
        elif told:
            for deed in told:
                if deed.rank < Rank.FIRM and not (self.book.strict or segment.link) and earlier:
                    continue
                deed.words = [word for word in deed.words if word in words] + segment.notes
                deed.is_aim |= words[0].has("purpose")
                repeats = count_repeats(self.scene, deed.words, 0)
                # « je cours me cacher » is one move.
                is_guess = (segment.link == "," or deed is not told[0]) and repeats == 1
                self.book.repeat(replace(deed, head=0, is_manner=False, is_guess=is_guess), repeats)
        elif spell := unknown_spell(self.scene, [*words, *segment.notes]):
            self.book.add(
                Deed(spell.kind, spell.name, [*words, *segment.notes], sure=False, is_terse=True)
            )
        elif buried := self._buried_head(segment.link, words):
            self.book.doubtful = True
            self._order(replace(segment, words=words), buried)
        else:
            self.book.detail(replace(segment, words=words))
        if tells_earlier(segment) and 0 < earlier < len(self.findings.deeds):
            self.findings.deeds[-1].sure = False
            self.findings.deeds.append(self.findings.deeds.pop(earlier - 1))

    def _is_chat(self, words: list[Word]) -> bool:
        """Advice and small talk, which a tag never holds."""
        if self.book.strict:
            return False
        return any_has(words, "counsel") or is_small_talk(self.scene, words)

    def _buried_head(self, link: str, words: list[Word]) -> Head | None:
        is_expected = link in ("+", "and") or not (self.findings.deeds or link)
        is_remark = any_has(words, "subject", "negation", "chat", "auxiliary", "field", "outcome")
        is_remark |= any_has(words, "relative")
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
        self.book.actors = own or None
        if is_shared and len(own) > 1 and len(names) == 1:
            self.book.actors = None
            self.findings.questions.append(self.scene.question("which_fighter", None, words))
        elif not own and self.book.strict:
            code = "not_yours" if named else "which_fighter"
            fighter = named[0] if len(named) == 1 else None
            self.findings.questions.append(self.scene.question(code, fighter, words))
        elif not own and words[at - 1].text == ":" and find_head(self.scene, words[at:]):
            self.findings.loose_ends.append(words)
        return words[at:]

    def _acts(self, words: list[Word], is_first: bool) -> bool:
        return is_first and find_head(self.scene, words) is not None
