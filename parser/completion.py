"""The faintly told half of a round: what a firm deed shows a hint next to it to have meant."""

from collections.abc import Sequence

from parser.scene import Deed, Rank, Scene
from parser.sequence import takes_in_others
from parser.telling import Candidate
from parser.vocabulary import Kind
from parser.words import any_has

_SHORT_SENTENCE = 20
_NEAR = 4
_AIMING = ("a", "au", "sur", "vers", "dans", "pour")


class Completion:
    """`main` holds all that one fighter is told to do, and `closing` its last paragraph's part."""

    def __init__(self, scene: Scene, main: Sequence[Candidate], closing: Sequence[Deed]) -> None:
        self.kinds = scene.vocabulary.kinds
        self.home = {deed: sentence for sentence, deed in main}
        self.closing = closing

    def around(self, deeds: list[Deed]) -> list[Deed]:
        """The firmest deeds of the closing paragraph, with those that complete them."""
        is_faint = deeds[0].rank <= Rank.HINT
        if is_faint:
            deeds = [*self._leading_up(deeds[0]), *deeds]
        elif all(self._kind(deed).prepares for deed in deeds):
            deeds += self._blow_after(deeds[-1])
        elif all(self._kind(deed).last for deed in deeds):
            deeds += self._blow_before(deeds[0])
        if self._kind(deeds[0]).target == "enemy":
            deeds[:0] = self._preparation(deeds[0])
        if len(deeds) == 1:
            deeds += ([] if is_faint else self._step(deeds[0])) or self._guard(deeds[0])
        return (self._opening() or self._set_apart(deeds)) + deeds

    def _kind(self, deed: Deed) -> Kind:
        return self.kinds[deed.kind]

    def _hints(self) -> list[Deed]:
        return [deed for deed in self.closing if deed.rank is Rank.HINT]

    def _leading_up(self, last: Deed) -> list[Deed]:
        """The preparations that the sentence of a faintly told deed holds before it."""
        return [
            deed
            for deed in self.closing
            if self.home[deed] is self.home[last] and deed.start < last.start
            if self._kind(deed).prepares and deed.rank >= last.rank and not deed.is_guess
        ]

    def _blow_after(self, preparation: Deed) -> list[Deed]:
        """« Il dégaine, et sa lame cherche la gorge »."""
        return [
            deed
            for deed in self.closing
            if self._kind(deed).is_hostile and deed.start > preparation.start
            if len(deed.words) < (5 if deed.has_verb and deed.rank is Rank.HINT else 3)
            or any_has(deed.words, "foe", "body")
        ][-1:]

    def _blow_before(self, parry: Deed) -> list[Deed]:
        """« Un coup à l’orque, et je remonte mon bouclier »."""
        return [
            deed
            for deed in self._hints()
            if self._kind(deed).is_hostile and deed.start < parry.start
            if parry.is_sequel or _is_dealt(deed)
        ][-1:]

    def _preparation(self, blow: Deed) -> list[Deed]:
        """« Je prends mon temps. Je tire. »"""
        return [
            deed
            for deed in self.closing
            if deed.rank is Rank.HINT or (deed.rank is Rank.OTHER_TENSE and deed.is_aim)
            if self._kind(deed).prepares and not self._kind(deed).moves and deed.start < blow.start
        ][-1:]

    def _step(self, other: Deed) -> list[Deed]:
        """A move in the same sentence, which is faintly told but goes somewhere."""
        if self._kind(other).moves or takes_in_others(self.kinds, other):
            return []
        return [
            deed
            for deed in self._hints()
            if self._kind(deed).moves and self.home[deed] is self.home[other]
            if deed.has_verb and any_has(deed.words, "place", "determiner")
        ][:1]

    def _guard(self, blow: Deed) -> list[Deed]:
        """« …, et son bouclier remonte »."""
        return [
            deed
            for deed in self.closing
            if self._kind(blow).is_hostile and self._kind(deed).last
            if deed.rank >= Rank.HINT and deed.start > blow.start
        ][:1]

    def _earlier(self) -> list[Deed]:
        paragraph = self.home[self.closing[0]].paragraph
        return [deed for deed, sentence in self.home.items() if sentence.paragraph < paragraph]

    def _opening(self) -> list[Deed]:
        """In a short post, « Je dégaine. » counts though a line of speech follows it."""
        paragraph = self.home[self.closing[0]].paragraph
        return [
            deed
            for deed in self._earlier()
            if deed.rank is Rank.FIRM and self._kind(deed).prepares and not deed.is_guess
            if len(self.home[deed].words) < _SHORT_SENTENCE and not any_has(deed.words, "away")
            if self.home[deed].number < _NEAR and paragraph - self.home[deed].paragraph < _NEAR
        ]

    def _set_apart(self, deeds: Sequence[Deed]) -> list[Deed]:
        """« Puis je tire. », set apart for effect, follows the paragraph that prepares it."""
        home = self.home[deeds[0]]
        if (
            len(deeds) > 1
            or not self._kind(deeds[0]).is_hostile
            or len(home.words) > _SHORT_SENTENCE
        ):
            return []
        return [
            deed
            for deed in [deed for deed in self._earlier() if deed.rank >= Rank.HINT][-1:]
            if self._kind(deed).prepares and home.number - self.home[deed].number <= _NEAR
            if deed.rank is Rank.FIRM or (deed.rank is Rank.HINT and not self._kind(deed).moves)
            if deed.has_verb and not (deed.is_manner or deed.is_posture)
            if not any_has(deed.words, "away")
        ]


def _is_dealt(blow: Deed) -> bool:
    """« un coup à l’orque », unlike « un coup de l’orque »."""
    is_aimed = any(word.text in _AIMING for word in blow.words)
    is_listed = blow.words[0].text in ("un", "une") and any_has(blow.nearby, "body")
    return is_listed or (is_aimed and any_has(blow.words, "foe", "body"))
