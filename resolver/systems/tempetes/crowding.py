"""Outnumbering: the ring of attackers around a fighter, and sharing monsters out by die."""

from collections.abc import Sequence
from typing import cast

from resolver import Figure, pick
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.rules import Round, Rules, is_structure
from resolver.systems.tempetes.tables import Size

# Shares such as thirds do not add up to exactly one in floating point.
_WHOLE_RING = 1 + 1e-9


def ring(rules: Rules, target: Fighter) -> list[Fighter]:
    """Those who are attacking the target hand to hand, in the order they came."""
    fighters = rules.state.fighters
    return [each for name in target.engaged if (each := fighters[name]).body.foe == target.id]


def _ring_size(rules: Rules, attacker: Fighter) -> int:
    return rules.tables.sizes[cast(Size, attacker.body.size)].ring


def _applies(rules: Rules, target: Fighter) -> bool:
    return not rules.options.cramped and not is_structure(target)


def has_room(rules: Rules, attacker: Fighter, target: Fighter) -> bool:
    """Each attacker takes their size's share of the ring: an eighth, a sixth, a third or half."""
    if not target.engaged or attacker.body.foe == target.id or not _applies(rules, target):
        return True
    attackers = (*ring(rules, target), attacker)
    return sum([1 / _ring_size(rules, each) for each in attackers]) <= _WHOLE_RING


def _beyond_the_fourth(rules: Rules, target: Fighter) -> list[Fighter]:
    most = rules.figures.overwhelmed_above
    if len(target.engaged) <= most or not _applies(rules, target):
        return []
    return ring(rules, target)[most:]


def is_overwhelmed(rules: Rules, target: Fighter) -> bool:
    return bool(_beyond_the_fourth(rules, target))


def finds_gap(rules: Rules, attacker: Fighter, target: Fighter) -> bool:
    """Whether the attacker's blows pass the target's armour, unless they are parried."""
    return any(each is attacker for each in _beyond_the_fourth(rules, target))


def take_place(round: Round, attacker: Fighter, target: Fighter) -> None:
    if attacker.body.foe == target.id and target.id in attacker.engaged:
        return
    leave_place(round, attacker)
    attacker.body.foe = target.id
    round.scene.engage(attacker, target)
    target.engaged.remove(attacker.id)
    target.engaged.append(attacker.id)


def leave_place(round: Round, attacker: Fighter) -> None:
    name, attacker.body.foe = attacker.body.foe, None
    if name and name in attacker.engaged:
        foe = round.state.fighters[name]
        if foe.body.foe != attacker.id:
            attacker.engaged.remove(name)
            foe.engaged.remove(attacker.id)


def break_away(round: Round, fighter: Fighter) -> None:
    round.scene.disengage(fighter)
    forget_lost_places(round)


def forget_lost_places(rules: Rules) -> None:
    for fighter in rules.state.fighters.values():
        if fighter.body.foe not in fighter.engaged:
            fighter.body.foe = None


def is_in_reach(attacker: Fighter, target: Fighter) -> bool:
    """No weapon crosses the surface; but a hull is on both sides of it."""
    return attacker.has("underwater") == target.has("underwater") or is_structure(target)


def next_enemy(rules: Rules, fighter: Fighter, how: str, melee: bool) -> Fighter | None:
    """The enemy they are on, or the next one on them, or another that they can get at."""
    state = rules.state

    def is_open(enemy: Fighter) -> bool:
        return is_in_reach(fighter, enemy) and (not melee or has_room(rules, fighter, enemy))

    if how != "weakest":
        for name in (fighter.body.foe, *fighter.engaged):
            if name and name in fighter.engaged and is_open(state.fighters[name]):
                return state.fighters[name]
    return pick(state, fighter, how, [each for each in foes(rules, fighter) if is_open(each)])


def foes(rules: Rules, fighter: Fighter) -> list[Fighter]:
    """Nobody attacks a structure unbidden while a creature is left to fight."""
    enemies = rules.state.enemies(fighter)
    return [each for each in enemies if not is_structure(each)] or enemies


def share_out(round: Round, monsters: Sequence[Fighter]) -> None:
    """Deal out the monsters who are on nobody, one pack of a side and a size at a time."""
    packs: dict[tuple[str, str, bool], list[Fighter]] = {}
    for each in monsters:
        packs.setdefault((each.side, each.body.size, each.has("underwater")), []).append(each)
    for members in packs.values():
        if pack := [each for each in members if not _is_beset(round, each)]:
            _share_pack(round, pack)


def _is_beset(rules: Rules, monster: Fighter) -> bool:
    return any(has_room(rules, monster, rules.state.fighters[name]) for name in monster.engaged)


def _share_pack(round: Round, pack: list[Fighter]) -> None:
    leader = pack[0]
    targets = [
        each
        for each in foes(round, leader)
        if is_in_reach(leader, each) and has_room(round, leader, each)
    ]
    if len(targets) < 2:
        return
    first = round.scene.roll(leader, "first_target", len(targets), str(round.temps))
    round.tell("silent", targets[first.face - 1], None, Figure("first", dice=[first], reveals=[]))
    targets = targets[first.face - 1 :] + targets[: first.face - 1]
    shares: dict[str, list[str]] = {}
    lap = 1
    while pack and (targets := [each for each in targets if has_room(round, pack[0], each)]):
        for target in targets:
            if pack:
                slot = f"{round.temps}-{leader.id}-{lap}"
                shares.setdefault(target.id, []).extend(_deal(round, pack, target, slot))
        lap += 1
    for name, names in shares.items():
        round.tell("beset", None, round.state.fighters[name], names=names, count=len(names))


def _deal(round: Round, pack: list[Fighter], target: Fighter, slot: str) -> list[str]:
    """The size die says how many go, as far as the pack and the room allow."""
    wanted = 1
    if len(pack) > 1:
        die = round.scene.roll(target, "share", _ring_size(round, pack[0]), slot)
        round.tell("silent", target, None, Figure("share", dice=[die], reveals=[]))
        wanted = die.face
    dealt: list[str] = []
    while pack and len(dealt) < wanted and has_room(round, pack[0], target):
        take_place(round, pack[0], target)
        dealt.append(pack.pop(0).id)
    return dealt
