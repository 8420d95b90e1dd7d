"""The enemy that a story points at without naming: by description, or by what it retells."""

from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import Prefix

from parser.clauses import sentences
from parser.declarations import Fighter
from parser.names import known_as
from parser.scene import Deed, Scene
from parser.words import Word, any_has, split

_FEMININE_ENDINGS = (
    "esse",
    "iere",
    "gere",
    "euse",
    "ette",
    "enne",
    "trice",
    "elle",
    "onne",
    "ee",
    "ante",
    "aine",
    "arde",
)
# The weight of an enemy whom the story leaves out: less than one it names, unless that one is busy.
_UNNAMED = 0.9
_FEW_WORDS = 50
_ECHO = 60
_FIRST_PERSON = ("me", "moi", "mon", "ma", "mes", "te", "toi", "ton", "ta", "tes")


def described_by(scene: Scene, words: Sequence[Word], among: Sequence[str]) -> tuple[str, ...]:
    """Those of `among` that « le piquier » or « la vieille » may mean; none if nothing tells."""
    said = [word.stem for at, word in enumerate(words) if _describes(words, at)]
    traits = [found for stem in said if (found := scene.vocabulary.traits.get((stem,)))]
    scores = {
        key: 2 * sum(any(_are_akin(part, stem) for stem in said) for part in _parts(scene, key))
        + sum(not known_as(scene.fighters[key]).isdisjoint(bearers) for bearers in traits)
        for key in among
    }
    if (best := max(scores.values(), default=0)) > min(scores.values(), default=0):
        return tuple(key for key in among if scores[key] == best)
    for article, noun in pairwise(words):
        is_woman = article.raw.lower() in ("la", "cette") and (
            noun.has("woman") or (noun.has("stranger") and noun.text.endswith(_FEMININE_ENDINGS))
        )
        if is_woman or (article.has("preposition") and noun.text == "elle"):
            return tuple(key for key in among if _is_feminine(scene, key))
        if article.text in ("le", "cet", "ce", "du", "au") and noun.has("man"):
            men = tuple(key for key in among if not _is_feminine(scene, key))
            return men if len(men) < len(among) else ()
    return ()


def _describes(words: Sequence[Word], at: int) -> bool:
    """« celui à l’arc » and « le grand » describe; « mon arc » and « un grand coup » do not."""
    word, before = words[at], [earlier.text for earlier in words[max(0, at - 2) : at]]
    if len(word.stem) < 3 or word.has("preposition", "determiner", "adverb"):
        return False
    if word.text == "mort":
        return before[-1:] in (["le"], ["du"], ["au"], ["ce"])
    if word.has("weapon", "missile", "mount"):
        bearer = words[max(0, at - 5) : at]
        is_borne = any_has(bearer, "foe", "person", "vague", "relative")
        return is_borne and not any_has(bearer[-2:], "possessive", "blow")
    if (
        word.has("adjective")
        and at + 1 < len(words)
        and words[at + 1].has("blow", "weapon", "place", "body")
    ):
        return False
    return not before or before[-1] not in ("mon", "ma", "mes")


def _parts(scene: Scene, key: str) -> set[str]:
    fighter = scene.fighters[key]
    words = split(" ".join((fighter.name, *fighter.aliases)))
    return {word.stem for word in words if len(word.stem) > 3}


def _are_akin(first: str, second: str) -> bool:
    """« pique » and « piquier », « tentacules » and « tentaculaire »."""
    shared = Prefix.similarity(first, second)
    is_root = shared >= 4 and shared >= len(second) - 1 and first.endswith(("ier", "iere", "eur"))
    return is_root or shared >= 6 or (shared >= 3 and shared >= len(first) - 1 and len(second) > 3)


def _is_feminine(scene: Scene, key: str) -> bool:
    fighter = scene.fighters[key]
    if fighter.sex:
        return fighter.sex == "f"
    heads = [scene.words(name, terse=False)[:1] for name in (fighter.name, *fighter.aliases)]
    return any(
        word.text == "la" or word.text.endswith(_FEMININE_ENDINGS) or word.has("woman")
        for head in heads
        for word in head
    )


def foremost(
    scene: Scene, actor: Fighter, story: Sequence[Word], deed: Deed, among: Sequence[str]
) -> str | None:
    """The enemy that the story most sets against this fighter, rather than against an ally."""
    scores: dict[str, float] = {}
    grouped = False
    fallen: set[str] = set()
    latest: set[str] = set()
    # « Le deuxième, c’est le meunier. (…) Je commence par le meunier. »
    close = [word for word in story if deed.start - _ECHO <= word.start < deed.end]
    epithets = {word.stem for word in close if word.has("stranger")}
    for sentence, _ in sentences(story):
        for stretch in _stretches(sentence):
            grouped |= any(
                w.mention and (w.mention.plural or w.mention.length > 1) for w in stretch
            )
            singles = _named_in(scene, stretch, grouped)
            described = described_by(scene, stretch, among)
            if len(described) == 1 and singles.isdisjoint(among):
                singles.update(described)
            singles = singles or _referred_to(scene, stretch, latest, among)
            latest = singles.intersection(among) or latest
            fallen |= singles if any_has(stretch, "fallen") else set()
            nearness = 1 / (1 + abs(deed.start - stretch[0].start) / 100)
            weight = 1 + nearness + _involvement(scene, actor, stretch, singles)
            if stretch[-1].end < deed.start - _ECHO and any(w.stem in epithets for w in stretch):
                weight += 2
            for key in singles.intersection(among):
                scores[key] = max(scores.get(key, weight), weight) + 0.2 * (key in scores)
    kinds = scene.vocabulary.kinds
    crosses = any(kinds[part].target == "place" for part in kinds[deed.kind].absorbs)
    is_close = any_has(deed.words, "melee", "fist") and not crosses
    ranking = {
        key: scores.get(key, _UNNAMED) - (is_close and _keeps_away(scene, key)) for key in among
    }
    first, *others = sorted(ranking, key=lambda key: -ranking[key])
    is_ahead = not others or ranking[first] > ranking[others[0]]
    if scores and is_ahead and ranking[first] > 0:
        return first
    # Where one enemy only is named and left standing, the story is about it, whoever it fights.
    standing = [key for key in scores if key not in fallen]
    is_sole = len(standing) == 1 and (len(story) < _FEW_WORDS or not is_ahead)
    if is_sole:
        return standing[0]
    return _likeliest(scene, ranking, standing, fallen) if len(story) >= _FEW_WORDS else None


def _named_in(scene: Scene, stretch: Sequence[Word], grouped: bool) -> set[str]:
    """Those singled out. Until a group has been named, « la seconde » may count anything."""
    opening = 2 + (stretch[0].is_mark or stretch[0].has("and"))
    named = set()
    for at, word in enumerate(stretch):
        if word.mention is None or len(word.mention.ids) != 1:
            continue
        key, article = word.mention.ids[0], stretch[at - 1].raw.lower() if at else ""
        is_rank = word.mention.loose and word.has("adjective", "number")
        counts = grouped or at < opening or article == "le"
        if not is_rank or (counts and (article != "la" or _is_feminine(scene, key))):
            named.add(key)
    return named


def _referred_to(
    scene: Scene, stretch: Sequence[Word], latest: set[str], among: Sequence[str]
) -> set[str]:
    """« Il me vise » is the enemy last named, and « son congénère » the other of that kind."""
    if any_has(stretch[:4], "sibling"):
        kinds = {_kind(scene, key) for key in latest}
        others = {key for key in among if key not in latest and _kind(scene, key) in kinds}
        if len(others) == 1:
            return others
    is_pronoun = any(word.text in ("il", "elle") for word in stretch[:2])
    faces_me = any(word.text in ("me", "moi", "mon", "ma") for word in stretch)
    return set(latest) if is_pronoun and faces_me else set()


def _kind(scene: Scene, key: str) -> str:
    return scene.fighters[key].name.partition(" ")[0]


def _likeliest(
    scene: Scene, ranking: dict[str, float], standing: Sequence[str], fallen: set[str]
) -> str | None:
    """A long story has one enemy in mind: one it leaves standing, or the only one of its kind."""
    kinds = [_kind(scene, key) for key in ranking]
    left = [key for key in ranking if key not in fallen]
    unique = [key for key in left if kinds.count(_kind(scene, key)) == 1]
    pool = standing or unique or left
    best = [key for key in pool if ranking[key] == max(ranking[other] for other in pool)]
    return best[0] if len(best) == 1 else None


def _involvement(scene: Scene, actor: Fighter, words: Sequence[Word], named: set[str]) -> int:
    faces_me = actor.id in named or any(word.text in _FIRST_PERSON for word in words)
    faces_ally = any(key != actor.id and scene.fighters[key].side == actor.side for key in named)
    # « son squelette » is the one that somebody else is fighting.
    faces_ally |= not faces_me and any(a.text == "son" and b.in_name for a, b in pairwise(words))
    faces_me |= any(word.text.startswith("rest") for word in words[:2])
    return (
        any_has(words, "nearing")
        + 2 * faces_me
        - 2 * (faces_ally or any_has(words, "fallen", "leaving"))
    )


def _keeps_away(scene: Scene, key: str) -> bool:
    """Casters and archers are seldom the ones within a sword's reach."""
    return any_has(scene.words(scene.fighters[key].name, terse=False), "distant", "launcher")


def _stretches(sentence: Sequence[Word]) -> list[list[Word]]:
    """A sentence cut where a pause or « et » is followed by a new subject."""
    stretches: list[list[Word]] = [[]]
    for at, word in enumerate(sentence):
        if word.text in (",", ";", "et", "mais") or word.has("circumstance"):
            following = sentence[at + 1 : at + 4]
            if any(later.mention for later in following) and len(stretches[-1]) > 2:
                stretches.append([])
        stretches[-1].append(word)
    return [stretch for stretch in stretches if stretch]
