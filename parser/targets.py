"""Whom a deed is aimed at."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from parser.declarations import Fighter
from parser.descriptions import described_by
from parser.focus import LONG_STORY, foremost
from parser.scene import Deed, Scene
from parser.words import Word, any_has

_LOOK_BACK = 200
_LOOK_AHEAD = 40
_PRONOUNS = ("le", "la", "lui")


@dataclass(frozen=True)
class Aim:
    """A target; or, with a question's `code`, the fighters it might be."""

    target: str | None = None
    sure: bool = True
    code: str = ""
    candidates: tuple[str, ...] = ()
    name: str | None = None


class Targets:
    """Resolves the targets of one fighter's deeds against all that the post says."""

    def __init__(self, scene: Scene, actor: Fighter, story: Sequence[Word]) -> None:
        self.scene = scene
        self.actor = actor
        self.story = story
        others = [fighter for fighter in scene.fighters.values() if fighter.id != actor.id]
        self.others = tuple(fighter.id for fighter in others)
        self.opponents = tuple(fighter.id for fighter in others if fighter.side != actor.side)
        self.allies = tuple(key for key in self.others if key not in self.opponents)
        standing = {fighter.id for fighter in others if fighter.active and not fighter.down}
        self.enemies = tuple(key for key in self.opponents if key in standing)
        self.engaged = tuple(key for key in actor.engaged if key in self.enemies)

    def named(self, deed: Deed, among: Sequence[str] | None = None) -> Aim | None:
        """The fighter that the deed's own words name."""
        words = deed.words[deed.head :] + deed.words[: deed.head] * deed.is_terse
        among = self.others if among is None else among
        found = [
            (at, word)
            for at, word in enumerate(words)
            if word.mention and (not word.mention.ids or set(word.mention.ids) & set(among))
        ]
        if not found:
            return None
        found.sort(key=lambda pair: (not self._is_enemy(pair[1]), _is_bystander(words, pair[0])))
        aim = self._resolve(found[0][1], among, deed)
        rivals = {word.mention.ids for _, word in found if word.mention and self._is_enemy(word)}
        precise = {ids[0] for ids in rivals if len(ids) == 1}
        if aim.code == "ambiguous_target" and len(precise & set(aim.candidates)) == 1:
            return Aim((precise & set(aim.candidates)).pop(), deed.is_terse)
        return Aim(aim.target, False) if aim.target and len(precise) > 1 else aim

    def enemy(self, deed: Deed, implied: str | None) -> Aim:
        """The target of a blow: named, or else clear from the post or from the fight."""
        aim = self.named(deed, self.others if deed.is_terse else self.opponents)
        if aim is None and (ally := self._struck_ally(deed)):
            return ally
        # « celui qu’Elsa voudra » is not Elsa.
        if aim is None or (aim.target in self.allies and any_has(deed.words, "vague")):
            return self._unnamed(deed, implied)
        precise = [
            w for w in deed.nearby if w.mention and not w.mention.loose and w.start > deed.start
        ]
        is_loose = all(word.mention.loose for word in deed.words if word.mention)
        is_generic = all(
            "foe" in self.scene.vocabulary.lexicon.classes_of(w) for w in deed.words if w.mention
        )
        is_doubted = any(self._is_enemy(word) for word in precise[:1])
        is_doubted |= is_generic and len(self.story) > LONG_STORY
        if is_loose and not aim.sure and is_doubted:
            return self._from_context(deed, ())
        if aim.code == "ambiguous_target" and implied in aim.candidates:
            return Aim(implied, False)
        return aim

    def _unnamed(self, deed: Deed, implied: str | None) -> Aim:
        if (stranger := self._stranger(deed)) is not None:
            return stranger
        if len(self.enemies) == 1:
            return Aim(self.enemies[0])
        described = described_by(self.scene, deed.words[deed.head + 1 :], self.enemies)
        is_named_next = any(self._is_enemy(w) and w.start > deed.start for w in deed.nearby)
        if len(self.story) > LONG_STORY and not deed.is_terse:
            described = ()
        if len(described) == 1 and not is_named_next:
            return Aim(described[0], False)
        if other := self._the_other(deed):
            return Aim(other, False)
        is_anyone = any(w.has("vague") and w.text == "en" for w in deed.nearby)
        if is_anyone or any(word.has("vague") and not word.has("foe") for word in deed.words):
            return Aim(code="ambiguous_target", candidates=self.enemies)
        if implied is not None:
            refers_back = any(word.text in _PRONOUNS for word in deed.words[: deed.head])
            is_only = not (any_has(deed.words, "foe", "person") or any_has(deed.nearby, "weapon"))
            is_sole = not any_has(deed.words, "foe", "person") and self._names_only(implied)
            return Aim(implied, deed.is_terse or is_sole or (refers_back and is_only))
        return self._from_context(deed, described)

    def is_aimed_next(self, deed: Deed) -> bool:
        """« Il prie. Le gel s’abat sur la créature »: the story goes on to aim the spell."""
        at = bisect_left(self.story, deed.end, key=lambda word: word.start)
        words = [word for word in self.story[at : at + _LOOK_AHEAD] if not word.has("determiner")]
        return any(a.text in ("sur", "vers") and b.has("foe") for a, b in pairwise(words))

    def last_ally(self, deed: Deed) -> Aim | None:
        """The ally that a cure is for: the one just named, or else the one the story is about."""
        at = bisect_left(self.story, deed.start, key=lambda word: word.start)
        window = self.story[max(0, at - _LOOK_BACK) : at]
        named = [key for w in window if w.mention for key in w.mention.ids if key in self.allies]
        if not named:
            return Aim(self.allies[0], False) if len(self.allies) == 1 else None
        return Aim(named[-1] if len(self.story) < _LOOK_AHEAD else mode(named), False)

    def _from_context(self, deed: Deed, described: tuple[str, ...]) -> Aim:
        """With no name in the deed itself: the sentence, the fight, then the story."""
        nearby = [
            word
            for at, word in enumerate(deed.nearby)
            if self._is_enemy(word)
            if word.start < deed.start or not any_has(deed.nearby[max(0, at - 3) : at], "blow")
        ]
        if nearby:
            aim = self._resolve(nearby[0], self.opponents, deed)
            if aim.target or not self.engaged:
                is_clear = len({word.mention.ids for word in nearby if word.mention}) == 1
                refers_back = any_has(deed.words[: deed.head], "clitic")
                is_clear &= refers_back or nearby[0].start > deed.start
                is_clear &= not any_has(deed.words, "foe", "person")
                return aim if is_clear or aim.code else Aim(aim.target, False)
        if len(self.story) <= LONG_STORY:
            described = described or described_by(self.scene, deed.nearby, self.enemies)
        candidates = described or self.enemies
        recalled = self._recalled(deed, candidates)
        if len(self.engaged) == 1 and self.engaged[0] in candidates:
            return Aim(self.engaged[0], recalled in (None, self.engaged[0]))
        if len(candidates) == 1 or recalled:
            return Aim(recalled or candidates[0], False)
        epithet = self._epithet(deed)
        code = "unknown_target" if epithet else "ambiguous_target"
        return Aim(code=code, candidates=self.engaged or candidates, name=epithet)

    def _names_only(self, key: str) -> bool:
        """Whether a short post speaks of no enemy but this one, and by its name."""
        if len(self.story) > _LOOK_AHEAD:
            return False
        named = [word.mention for word in self.story if word.has("foe")]
        return all(found and found.ids == (key,) and not found.loose for found in named)

    def _the_other(self, deed: Deed) -> str | None:
        """« La harpie 1 pique. Je descends l’autre. »"""
        if not any(word.text == "autre" for word in deed.words[deed.head :]):
            return None
        at = bisect_left(self.story, deed.start, key=lambda word: word.start)
        for word in reversed(self.story[max(0, at - _LOOK_AHEAD) : at]):
            if word.mention and len(word.mention.ids) == 1 and self._is_enemy(word):
                last = self.scene.fighters[word.mention.ids[0]]
                others = [key for key in self.enemies if key != last.id]
                kind = last.name.split()[:1]
                alike = [key for key in others if self.scene.fighters[key].name.split()[:1] == kind]
                return (alike or others)[0] if len(alike or others) == 1 else None
        return None

    def _recalled(self, deed: Deed, candidates: Sequence[str]) -> str | None:
        at = bisect_left(self.story, deed.start, key=lambda word: word.start)
        window = self.story[max(0, at - _LOOK_BACK) : at + _LOOK_AHEAD]
        return foremost(self.scene, self.actor, window, deed, candidates) if candidates else None

    def _is_enemy(self, word: Word) -> bool:
        return word.mention is not None and not set(word.mention.ids).isdisjoint(self.opponents)

    def _resolve(self, word: Word, among: Sequence[str], deed: Deed) -> Aim:
        mention = word.mention
        ids = tuple(key for key in (mention.ids if mention else ()) if key in among)
        if mention is None or not ids:
            name = self.scene.excerpt(
                [w for w in deed.words if w.in_name and w.start >= word.start]
            )
            return Aim(code="unknown_target", candidates=self.enemies, name=name)
        for narrower in (self.opponents, self.enemies):
            ids = tuple(key for key in ids if key in narrower) or ids
        if len(ids) == 1:
            is_clear = not mention.loose or deed.is_terse or len(self.enemies) == 1
            return Aim(ids[0], is_clear and not word.is_misspelt)
        if len(engaged := [key for key in ids if key in self.engaged]) == 1:
            return Aim(engaged[0], False)
        following = [other for other in deed.nearby if other.start > word.start]
        for other in following[:2]:
            # « le gros orque, le chef »
            if other.mention and len(other.mention.ids) == 1 and self._is_enemy(other):
                return Aim(other.mention.ids[0], False)
        at = bisect_left(self.story, word.start, key=lambda other: other.start)
        is_other = at > 0 and self.story[at - 1].text == "autre"
        if is_other or not any_has(deed.words, "vague"):
            window = self.story[max(0, at - _LOOK_BACK) : at + _LOOK_AHEAD]
            singled = {w.mention.ids for w in window if w.mention and len(w.mention.ids) == 1}
            fits = described_by(self.scene, [*deed.words[deed.head + 1 :], *following], ids)
            fits = fits or tuple(key for key in ids if ((key,) in singled) != is_other)
            if len(fits) == 1:
                return Aim(fits[0], False)
            if mention.loose and (recalled := self._recalled(deed, ids)):
                return Aim(recalled, False)
        return Aim(code="ambiguous_target", candidates=ids)

    def _object(self, deed: Deed) -> tuple[Word, bool] | None:
        """The unknown word that stands where a target would, and whether it is pointed at."""
        words = deed.words[deed.head :]
        for at, word in enumerate(words[1:], 1):
            if (
                (word.classes and not word.has("title", "stranger"))
                or word.is_mark
                or word.in_entry
                or word.in_name
            ):
                continue
            if word.stem in self.scene.vocabulary.name_words or len(word.text) < 3:
                continue
            before = [earlier for earlier in words[1:at] if not earlier.has("adjective")]
            bare = [earlier for earlier in before if not earlier.has("determiner")]
            pointed = bool(before) and before[-1].text in ("le", "la", "sur", "contre", "cible")
            if not bare or bare[-1].text in ("sur", "contre", ":", "cible", ">"):
                return word, pointed
            if (
                bare[-1].stem in self.scene.vocabulary.name_words
                and deed.is_terse
                and not bare[-1].in_entry
            ):
                return word, pointed
        return None

    def _stranger(self, deed: Deed) -> Aim | None:
        """A name that is not on the roster is never taken for somebody else's."""
        found = self._object(deed)
        is_generic = any(w.has("foe", "pick") and not w.has("stranger") for w in deed.words)
        if found is None or is_generic:
            return None
        word, pointed = found
        alike = tuple(key for key in self.scene.names.resembling(word.raw) if key in self.others)
        is_name = word.raw[0].isupper() and not deed.words[deed.head].raw.isupper()
        if self.scene.vocabulary.kinds[deed.kind].target != "enemy" and not (pointed or alike):
            return None
        if not is_name and described_by(self.scene, [word], self.enemies) and not alike:
            return None
        if is_name or (deed.is_terse and (alike or pointed)):
            return Aim(code="unknown_target", candidates=alike or self.enemies, name=word.raw)
        return Aim(self.enemies[0], False) if deed.is_terse and len(self.enemies) == 1 else None

    def _epithet(self, deed: Deed) -> str | None:
        found = self._object(deed)
        return found[0].raw if found and found[1] else None

    def _struck_ally(self, deed: Deed) -> Aim | None:
        """« Je frappe Elsa » may be meant, but is worth a look."""
        following = deed.words[deed.head + 1 : deed.head + 3]
        for before, word in zip(deed.words[deed.head :], following, strict=False):
            ids = word.mention.ids if word.mention else ()
            is_object = before is deed.words[deed.head] or before.text == "sur"
            if is_object and len(ids) == 1 and ids[0] in self.others:
                return Aim(ids[0], False)
        return None


def _is_bystander(words: Sequence[Word], at: int) -> bool:
    """« derrière le gobelin » places a blow without aiming it."""
    return any_has(words[max(0, at - 3) : at], "beside")
