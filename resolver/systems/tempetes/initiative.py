"""One d20 a side for the whole fight; those who tie roll again."""

from collections.abc import Sequence

from resolver import Figure
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.rules import Round, Rules, is_structure


def roll(round: Round, newcomers: Sequence[Fighter]) -> None:
    """A newcomer takes the score of their side, if it has one."""
    regroup(round)
    leaders: dict[str, Fighter] = {}
    for fighter in round.state.fighters.values():
        if not is_structure(fighter):
            leaders.setdefault(fighter.body.camp, fighter)
    is_late = any(each.body.initiative for each in leaders.values())
    while tied := [each for each in leaders.values() if _is_unranked(each, leaders)]:
        for leader in tied:
            _roll_for(round, leader, newcomers[0].id if is_late else "")
    for fighter in round.state.fighters.values():
        if leader_of := leaders.get(fighter.body.camp):
            fighter.body.initiative = list(leader_of.body.initiative)
    regroup(round)


def _is_unranked(leader: Fighter, leaders: dict[str, Fighter]) -> bool:
    own = leader.body.initiative
    rivals = (each.body.initiative for each in leaders.values() if each is not leader)
    return not own or any(theirs[: len(own)] == own for theirs in rivals)


def _roll_for(round: Round, leader: Fighter, arrival: str) -> None:
    scores = leader.body.initiative
    purpose = "tie" if scores else "initiative"
    die = round.scene.roll(leader, purpose, 20, f"{len(scores)}{arrival}" if scores else "")
    scores.append(die.face)
    figure = Figure(f"{purpose}_{round.options.initiative}", dice=[die], reveals=[])
    round.tell("silent", leader, None, figure, side=leader.side)


def regroup(rules: Rules) -> None:
    """Put everyone with their side, which a ruling may have changed, and sort the order."""
    state = rules.state
    scores = {
        each.body.camp: each.body.initiative
        for each in state.fighters.values()
        if each.body.initiative and each.body.camp == _camp(rules, each)
    }
    for fighter in state.fighters.values():
        body, camp = fighter.body, _camp(rules, fighter)
        if body.camp != camp:
            body.camp, body.initiative = camp, list(scores.get(camp, body.initiative))
    state.order.sort(key=lambda name: state.fighters[name].body.initiative, reverse=True)


def _camp(rules: Rules, fighter: Fighter) -> str:
    if rules.options.initiative == "by_side":
        return fighter.side
    return fighter.body.summoner or fighter.id
