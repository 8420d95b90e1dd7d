"""The enemy that a story is about, when the blow that ends it names nobody.

Players retell the round before they act: they account for the other enemies, turn to their own,
and then call it « lui ». Each such clue is worth points, fitted on the labelled posts.
"""

from collections.abc import Sequence

from parser.declarations import Fighter
from parser.descriptions import described_by, kind_of
from parser.retelling import Remark, follow, is_stranger
from parser.scene import Deed, Scene
from parser.words import Word, any_has

# A clue that starts with "lastly" comes from the last thing said of the enemy, and adds to its own.
POINTS = {
    "singled out": 16,
    "perhaps the stranger": 7,
    "twice": 7,
    "latest": 7,
    "near": 6,
    "lastly faces him": 5,
    "dwelt on": 5,
    "turned to": 4,
    "only one left": 4,
    "lastly dwelt on": 4,
    "lastly faces me": 4,
    "previous": 4,
    "fits the blow": 3,
    "faces me": 2,
    "lastly near": 1,
    "done with": -3,
    "lastly with an ally": -3,
    "lastly done with": -3,
    "then a stranger": -4,
    "only in a group": -5,
    "lastly under an ally": -6,
    "under an ally": -8,
    "with an ally": -8,
    "out of reach": -8,
    "unmentioned": -10,
    "unmentioned twin": -10,
}

LONG_STORY = 50
_LONG_REMARK = 18
_FIRST_PERSON = ("me", "moi", "mon", "ma", "mes", "te", "toi", "ton", "ta", "tes")


def foremost(
    scene: Scene, actor: Fighter, story: Sequence[Word], deed: Deed, among: Sequence[str]
) -> str | None:
    """The enemy with the most points; in a short post, only one that it speaks of."""
    found = clues(scene, actor, story, deed, among)
    points = {key: sum(POINTS.get(clue, 0) for clue in found[key]) for key in among}
    first, *others = sorted(among, key=lambda key: -points[key])
    if others and points[first] == points[others[0]]:
        return None
    return first if len(story) >= LONG_STORY or "unmentioned" not in found[first] else None


def clues(
    scene: Scene, actor: Fighter, story: Sequence[Word], deed: Deed, among: Sequence[str]
) -> dict[str, set[str]]:
    """What the story says for or against each of these enemies."""
    remarks = follow(scene, story, among)
    if len(story) >= LONG_STORY:
        remarks = [remark for remark in remarks if remark.words[0].start < deed.end]
    recent = list(dict.fromkeys(key for r in reversed(remarks) for key in sorted(r.enemies)))
    grouped = {key for remark in remarks for key in remark.group}
    strangers = [r.words[0].start for r in remarks if not r.enemies and is_stranger(r.words)]
    strangers = [start for start in strangers if start < deed.start]
    described = described_by(scene, [*deed.words[deed.head + 1 :], *deed.nearby], among)
    kinds = [kind_of(scene, key) for key in among]
    found = {}
    for key in among:
        own = [remark for remark in remarks if key in remark.enemies]
        is_twin = kinds.count(kind_of(scene, key)) > 1
        tests = {
            "fits the blow": key in described,
            "out of reach": _is_close(scene, deed) and _keeps_away(scene, key),
            "singled out": bool(own) and is_twin,
            "twice": len(own) > 1,
            "latest": key in recent[:1],
            "previous": key in recent[1:2],
            "then a stranger": any(
                start > r.words[0].start for r in own[-1:] for start in strangers
            ),
            "unmentioned": not own,
            "unmentioned twin": not own and is_twin,
            "only in a group": not own and key in grouped,
            "only one left": not own and set(among) - {key} <= {*recent, *grouped},
            "perhaps the stranger": not own and bool(strangers),
        }
        told = [_told(scene, actor, remark, key) for remark in own]
        found[key] = {clue for clue, holds in tests.items() if holds}.union(*told)
        found[key] |= {f"lastly {clue}" for last in told[-1:] for clue in last}
    return found


def _told(scene: Scene, actor: Fighter, remark: Remark, key: str) -> set[str]:
    words = remark.words
    named = [word.mention.ids if word.mention else () for word in words]
    at = next((place for place, ids in enumerate(named) if key in ids), 0)
    friends = {other.id for other in scene.fighters.values() if other.side == actor.side}
    allies = [place for place, ids in enumerate(named) if friends.intersection(ids) - {actor.id}]
    tests = {
        "faces me": (actor.id,) in named or any(word.text in _FIRST_PERSON for word in words),
        "faces him": any(word.text in ("lui", "elle", "ses", "sa") for word in words[at + 1 :]),
        "with an ally": bool(allies),
        "under an ally": any(place < at for place in allies),
        "done with": any_has(words, "fallen", "leaving"),
        "near": any_has(words, "nearing"),
        "turned to": any_has(words[:4], "turning"),
        "dwelt on": len(words) > _LONG_REMARK,
    }
    return {clue for clue, holds in tests.items() if holds}


def _is_close(scene: Scene, deed: Deed) -> bool:
    """A blow that can be repeated, or is: neither a shot nor a charge."""
    kinds = scene.vocabulary.kinds
    return bool(kinds[deed.kind].repeated) or any(k.repeated == deed.kind for k in kinds.values())


def _keeps_away(scene: Scene, key: str) -> bool:
    """Casters and archers are seldom the ones within a sword's reach."""
    fighter = scene.fighters[key]
    names = scene.words(" ".join((fighter.name, *fighter.aliases)), terse=False)
    return any_has(names, "distant", "launcher")
