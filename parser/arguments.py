"""An action's details: weapon, spell, square, direction and the like."""

from collections.abc import Sequence

from parser.names import NUMBERS
from parser.scene import Deed, Scene
from parser.vocabulary import Argument
from parser.words import Word


def read_arguments(scene: Scene, actor: str, deed: Deed) -> dict[str, str]:
    found = {}
    for name, argument in scene.vocabulary.arguments.items():
        if argument.actions and deed.kind not in argument.actions:
            continue
        # Only what the whole action is about, such as its spell, is sought beyond its clause.
        words = [*deed.words, *deed.nearby] if argument.implies else deed.words
        value = _number(argument, words) or _value(words, actor, name)
        if value is not None:
            found[name] = value
    squares = [word for word in deed.words[deed.head :] if word.has("square") and not word.in_name]
    if squares:
        found["square"] = squares[-1].text.upper()
    if deed.trigger:
        found["when"] = scene.excerpt(deed.trigger)
        watched = next((word.mention.ids for word in deed.trigger if word.mention), ())
        if len(watched) == 1:
            found["watch"] = watched[0]
    return found


def direction(deed: Deed) -> str | None:
    """Whether a move goes towards the fighter it names or away."""
    for word in deed.words:
        if word.has("away"):
            return "away"
    return "towards" if any(word.has("towards", "fighter") for word in deed.words) else None


def _number(argument: Argument, words: Sequence[Word]) -> str | None:
    for phrase in argument.number:
        if (at := phrase.find(words, words)) is not None:
            for word in words[at : phrase.match_at(words, at, words)]:
                if word.text.isdecimal() or word.text in NUMBERS:
                    return str(NUMBERS.get(word.text, word.text))
    return None


def _value(words: Sequence[Word], actor: str, name: str) -> str | None:
    """The value named; of two, the one changed to, as in « range l’arc pour l’épée »."""
    values: list[str] = []
    reached = -1
    for at, word in enumerate(words):
        if at < reached or not word.has(name) or _is_verb_or_name(words, at):
            continue
        fits = [
            (length, key.startswith(f"{actor} "), key.rpartition(f"{name}=")[2])
            for key, length in word.classes.items()
            if key.startswith((f"{name}=", f"{actor} {name}="))
        ]
        if not fits:
            continue
        length, _, value = max(fits)
        reached = at + length
        before = words[max(0, at - 3) : at]
        if any(earlier.text == "sans" or earlier.text == "pas" for earlier in before[-2:]):
            continue
        is_change = any(earlier.text in (">", "pour", "contre") for earlier in before)
        values = [value] if is_change or not values else values
    return values[0] if values else None


def _is_verb_or_name(words: Sequence[Word], at: int) -> bool:
    """« je lance ma dague » holds no lance."""
    following = words[at + 1] if at + 1 < len(words) else None
    takes_object = following is not None and following.has("determiner")
    return words[at].in_name or (words[at].text == "lance" and takes_object)
