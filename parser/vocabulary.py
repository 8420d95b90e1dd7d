"""A game's actions and the French that declares them, compiled from TOML."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from typing import Any

import regex

from parser.conjugation import Tense, conjugate
from parser.phrases import Phrase, parse_phrase
from parser.vocabulary_file import Entry, Source, choose_from, merge
from parser.words import Lexicon, Word, fold, sound, stems

# Kinds that are no action: an idiom that declares nothing, and a deed the game has no rule for.
NOTHING = "nothing"
FREE = "free"
WAIT = "wait"
YIELD = "yield"

_THEMES = ("grammar", "things", "people", "melee", "ranged", "movement", "deeds")
_BASE = tuple(f"{theme}.toml" for theme in _THEMES)
_TARGETS = ["none", "enemy", "ally", "anyone", "place", "other"]
_BUILT_IN = ("number", "square", "fighter", "pronoun", "title", "blows")
_PATTERN_SECONDS = 0.1


@dataclass(frozen=True)
class Kind:
    """How one of the game's actions takes a target and combines with its neighbours."""

    target: str = "none"
    friendly: tuple[Phrase, ...] = ()
    absorbs: tuple[str, ...] = ()
    refines: tuple[str, ...] = ()
    cues: tuple[Phrase, ...] = ()
    repeated: str | None = None
    last: bool = False
    prepares: bool = False

    @property
    def is_hostile(self) -> bool:
        return self.target in ("enemy", "anyone")

    @property
    def moves(self) -> bool:
        return self.target == "place"

    @property
    def is_stance(self) -> bool:
        """The whole-turn form of an action that harms nobody."""
        return bool(self.refines) and not self.is_hostile


@dataclass(frozen=True)
class Argument:
    """A named detail of some actions: one of listed values, or a number."""

    actions: tuple[str, ...]
    number: tuple[Phrase, ...]
    implies: str | None


@dataclass(frozen=True)
class Rule:
    """A phrase and the kind of action it declares."""

    kind: str
    phrase: Phrase

    @classmethod
    def of_pattern(cls, kind: str, pattern: str) -> "Rule":
        return cls(kind, Phrase(pattern, (), ()))

    @property
    def name(self) -> str:
        return f"{self.kind}: {self.phrase.text}"


class Vocabulary:
    """The base French, a game's words and an admin's, ready for reading. Make one with `load`."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.lexicon = Lexicon()
        self.kinds: dict[str, Kind] = {FREE: Kind()}
        self.names: list[Rule] = []
        self.idioms: list[Rule] = []
        self._evocations: list[Rule] = []
        self.verbs: dict[str, list[Rule]] = {}
        self.forms: dict[str, dict[str, set[Tense]]] = {}
        self.patterns: list[tuple[str, regex.Pattern[str]]] = []
        self.shapes = {name: _compile(text, regex.VERBOSE) for name, text in data["shapes"].items()}
        self.epithets = _bearers(data["epithets"])
        self.traits = _bearers(data["epithets"], data["traits"])
        self.directives = {
            stems(text): kind for kind, texts in data["directives"].items() for text in texts
        }
        self.choices: dict[str, list[str]] = {}
        self.has_triggers = bool(data["words"]["awaits"])
        self._data = data
        self._classes = {*data["words"], *data["arguments"], *_BUILT_IN}
        self._load_words()
        self.arguments = {
            str(name): self._argument(name, table) for name, table in data["arguments"].items()
        }
        self._load_actions()
        steps = [step for rule in self.names for step in rule.phrase.tail]
        self.name_words = {stem for step in steps for entry in step.entries for stem in entry}
        self._names_by_start: dict[str, list[Rule]] = {}
        for rule in self.names:
            first = rule.phrase.tail[0]
            for start in {entry[0] for entry in first.entries} | {f"@{c}" for c in first.classes}:
                self._names_by_start.setdefault(start, []).append(rule)

    @classmethod
    def load(cls, *sources: tuple[str, str]) -> "Vocabulary":
        """Compile (name, TOML text) sources on top of the base French; each adds to those before.

        Raises VocabularyError.
        """
        return _load(sources)

    def tenses(self, word: Word, *, clipped: bool = False) -> Mapping[str, set[Tense]]:
        """The verbs of which this word may be a form; with `clipped`, even short of its ending."""
        found = self.forms.get(sound(word.text), {})
        return found if clipped else {v: t for v, t in found.items() if t != {Tense.CLIPPED}}

    def names_starting(self, word: Word) -> list[Rule]:
        """The actions' names that may start on this word."""
        starts = (word.stem, *(f"@{name}" for name in word.classes))
        return [rule for start in starts for rule in self._names_by_start.get(start, ())]

    def verb_is(self, word: Word, list_name: str) -> bool:
        """Whether the word is a form of a verb in one of the grammar's `…_verb` lists."""
        return not self._verb_lists[list_name].isdisjoint(self.tenses(word, clipped=True))

    def evoked_by(self, words: Sequence[Word]) -> Rule | None:
        """The action that these words bring to mind, whatever their grammar."""
        ruled = (rule for rule in self._evocations if rule.kind != FREE)
        return next((rule for rule in ruled if rule.phrase.find(words, words) is not None), None)

    def search(self, text: str) -> Iterator[tuple[str, regex.Match[str]]]:
        """The regular expressions that a folded text matches. Raises TimeoutError."""
        for kind, pattern in self.patterns:
            if match := pattern.search(text, timeout=_PATTERN_SECONDS):
                yield kind, match

    def _load_words(self) -> None:
        self._verb_lists: dict[str, set[str]] = {}
        for name, entries in self._data["words"].items():
            if name.endswith("_verb"):
                self._verb_lists[name] = {v for e in entries for v in self._phrase(e, True).verbs}
                continue
            for text in self._expand(entries, (name,)):
                self.lexicon.add(text, name)
        for name, table in self._data["choices"].items():
            self.choices[str(name)] = list(table.get("values", {}))
            for text in table.get("names", []):
                self.lexicon.add(text, f"choice {name}")
            for value, entries in table.get("values", {}).items():
                for text in self._expand(entries, ()):
                    self.lexicon.add(text, f"choice {name}={value}")

    def _expand(self, entries: list[Entry], within: tuple[str, ...]) -> Iterator[str]:
        """A list's entries, with those of the lists that it includes as `@name`."""
        lists = self._data["words"]
        for entry in entries:
            name = entry[1:]
            if not entry.startswith("@"):
                yield entry
            elif name not in lists:
                raise entry.error(f"no such word list; {choose_from(name, list(lists))}")
            elif name in within:
                raise entry.error("a word list cannot include itself")
            else:
                yield from self._expand(lists[name], (*within, name))

    def _argument(self, name: str, table: Mapping[str, Any]) -> Argument:
        for value, entries in table.get("values", {}).items():
            for text in self._expand(entries, ()):
                self.lexicon.add(text, name, f"{name}={value}")
        implies = self._kinds([table["implies"]])[0] if "implies" in table else None
        return Argument(self._kinds(table.get("actions", [])), self._cues(table, "number"), implies)

    def _load_actions(self) -> None:
        groups = self._data["groups"]
        unused = dict(groups)
        for kind, table in self._data["actions"].items():
            for name in table.get("use", []):
                if name not in groups:
                    raise name.error(f"no such group; {choose_from(name, list(groups))}")
                unused.pop(name, None)
            tables = [table, *(groups[name] for name in table.get("use", []))]
            if not any(t.get(key) for t in tables for key in ("names", "verbs")):
                remedy = choose_from(kind, [k for k in self._data["actions"] if k != kind])
                raise kind.error(f"a new action needs `names`, `verbs` or `use`; else {remedy}")
            self.kinds[str(kind)] = self._kind(table, tables)
            for sayings in tables:
                self._learn(str(kind), sayings)
        for name, table in unused.items():
            self._learn(NOTHING if name == NOTHING else FREE, table)
        # Among equals, a game's or an admin's own phrase beats the base French.
        for rules in (self.names, self.idioms, self._evocations, *self.verbs.values()):
            rules.sort(key=lambda rule: (-rule.phrase.weight, rule.kind == FREE, _is_base(rule)))

    def _kind(self, table: Mapping[str, Any], tables: list[Mapping[str, Any]]) -> Kind:
        target = table.get("target", "none")
        if target not in _TARGETS:
            raise target.error(choose_from(target, _TARGETS))
        return Kind(
            target=str(target),
            friendly=self._cues(table, "friendly"),
            absorbs=self._kinds(table.get("absorbs", [])),
            refines=self._kinds(table.get("refines", [])),
            cues=tuple(cue for sayings in tables for cue in self._cues(sayings, "cues")),
            repeated=self._kinds([table["repeated"]])[0] if "repeated" in table else None,
            last=table.get("last", False),
            prepares=table.get("prepares", False),
        )

    def _learn(self, kind: str, table: Mapping[str, Any]) -> None:
        self.names += [Rule(kind, phrase) for phrase in self._cues(table, "names")]
        self.idioms += [Rule(kind, phrase) for phrase in self._cues(table, "idioms")]
        self._evocations += [Rule(kind, phrase) for phrase in self._cues(table, "evokes")]
        self.patterns += [(kind, _compile(text)) for text in table.get("patterns", [])]
        for entry in table.get("verbs", []):
            rule = Rule(kind, self._phrase(entry, True))
            for verb in rule.phrase.verbs:
                self.verbs.setdefault(verb, []).append(rule)

    def _cues(self, table: Mapping[str, Any], key: str) -> tuple[Phrase, ...]:
        return tuple(self._phrase(entry, False) for entry in table.get(key, []))

    def _phrase(self, entry: Entry, verbal: bool) -> Phrase:
        try:
            phrase = parse_phrase(entry, self._classes, verbal=verbal)
        except ValueError as error:
            raise entry.error(str(error)) from error
        for verb in phrase.verbs:
            if verb not in self.forms.get(sound(verb), {}):
                for form, tenses in conjugate(verb).items():
                    self.forms.setdefault(form, {})[verb] = tenses
        return phrase

    def _kinds(self, entries: list[Entry]) -> tuple[str, ...]:
        known = list(self._data["actions"])
        for entry in entries:
            if entry not in known:
                raise entry.error(f"no such action; {choose_from(entry, known)}")
        return tuple(map(str, entries))


def _bearers(*tables: Mapping[str, list[Entry]]) -> dict[tuple[str, ...], set[str]]:
    """For each epithet, the words of the names that it suits."""
    bearers: dict[tuple[str, ...], set[str]] = {}
    for epithets, names in (item for table in tables for item in table.items()):
        suited = {stem for name in names for stem in stems(name)}
        for epithet in epithets.split(","):
            bearers.setdefault(stems(epithet), set()).update(suited)
    return bearers


def _is_base(rule: Rule) -> bool:
    text = rule.phrase.text
    return isinstance(text, Entry) and text.source.name in _BASE


def _compile(entry: Entry, flags: int = 0) -> regex.Pattern[str]:
    unaccented = "".join(letter if letter.isascii() else fold(letter) for letter in entry)
    try:
        pattern = regex.compile(unaccented, regex.IGNORECASE | regex.MULTILINE | flags)
    except regex.error as error:
        raise entry.error(f"not a regular expression: {error}") from error
    if pattern.search(""):
        raise entry.error("it matches an empty text, and so every post")
    return pattern


@lru_cache(maxsize=16)
def _load(sources: tuple[tuple[str, str], ...]) -> Vocabulary:
    french = files("parser") / "french"
    base = [(name, (french / name).read_text(encoding="utf-8")) for name in _BASE]
    data: dict[str, Any] = {"choices": {}}
    for name, text in (*base, *sources):
        merge(Source(name, text), data)
    return Vocabulary(data)
