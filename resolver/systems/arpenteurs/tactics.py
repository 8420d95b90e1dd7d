"""What a fighter does without orders: attack with their best score."""

from resolver import Action, pick
from resolver.systems.arpenteurs import gear, movement
from resolver.systems.arpenteurs.body import Fighter, State
from resolver.systems.arpenteurs.plans import ATTACKS, SCORES
from resolver.systems.arpenteurs.tables import Tables

TACTICS = ("nearest", "weakest", "cautious", "furious")


def choose(tables: Tables, state: State, fighter: Fighter, tactic: str) -> tuple[Action, ...]:
    how = "weakest" if tactic == "weakest" else "nearest"
    enemies = state.enemies(fighter)
    can_strike = any(movement.in_reach(fighter, each) for each in enemies)
    kinds = [
        kind
        for kind, use in ATTACKS.items()
        if (can_strike if kind == "attack" else gear.usual(tables, fighter.sheet, use))
    ]
    if not kinds:
        goal = pick(state, fighter, how, enemies)
        towards = Action("move", args={"direction": "towards", "of": goal.id}) if goal else None
        return (towards or Action("wait"),)
    kind = max(kinds, key=lambda each: getattr(fighter.sheet.profile, SCORES[ATTACKS[each]]))
    attack = Action(kind, args={"pick": how})
    if tactic == "cautious":
        # One who has acted cannot dodge: a blow waits until the shots have been fired.
        delay = {} if kind == "shoot" else {"delayed": "ranged"}
        return Action(kind, args={"pick": how, **delay}), Action("dodge")
    return (attack, attack) if tactic == "furious" else (attack,)
