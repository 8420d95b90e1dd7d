"""A declaration laid out over the five phases, before anyone acts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from resolver import Action, Note
from resolver.systems.arpenteurs import gear
from resolver.systems.arpenteurs.body import Fighter, State
from resolver.systems.arpenteurs.gear import Wielded
from resolver.systems.arpenteurs.tables import Tables

PHASES = ("melee", "psychic", "ranged", "movement", "other")
ATTACKS = {"attack": "melee", "psychic": "psychic", "shoot": "ranged"}
SCORES = {"melee": "COMBAT", "psychic": "PSY", "ranged": "TIR"}
REPEATS = {"flurry": "attack", "volley": "shoot"}
MOST_REPEATS = 12
_IDLE = ("wait", "ready", "cancel")
_KINDS = (*ATTACKS, *REPEATS, *_IDLE, "move", "dodge")


@dataclass(slots=True)
class Step:
    """One action. A `late` one comes just after `phase`; a `triggered` one was conditional."""

    fighter: Fighter
    action: Action
    phase: str
    slot: str = ""
    late: bool = False
    weapon: Wielded | None = None
    target: Fighter | None = None
    count: int = 0
    triggered: bool = False


@dataclass(slots=True)
class Plan:
    """`ahead` is how many of `steps` were declared before the conditional action in `held`."""

    steps: list[Step] = field(default_factory=list)
    held: list[Action] = field(default_factory=list)
    ahead: int = 0
    dodge: Action | None = None
    idle: list[str] = field(default_factory=list)
    cuts: list[Note] = field(default_factory=list)
    count: int = 0


def lay_out(tables: Tables, state: State, fighter: Fighter, actions: Sequence[Action]) -> Plan:
    """What is illegal gives way to its fallback, or is left out and adds no DF."""
    plan = Plan()
    waiting = list(actions)
    while waiting:
        action = waiting.pop(0)
        if why := _obstacle(tables, state, fighter, action, plan):
            plan.cuts.append(cut(action, why))
            waiting[:0] = action.fallback
        else:
            _add(tables, fighter, action, plan)
    if len(plan.steps) > 1:
        number(plan.steps)
    return plan


def cut(action: Action, why: str, of: str = "") -> Note:
    return Note("cut", {"deed": action.deed(_KINDS), "why": why, "of": of})


def number(steps: list[Step], prefix: str = "") -> None:
    """A die's slot is its action's rank among its fighter's attacks, or their free actions."""
    seen: list[str] = []
    for step in steps:
        group = "free" if step.action.terms else "hit" if step.weapon else ""
        seen.append(group)
        rank = seen.count(group)
        step.slot = prefix + (str(rank) if rank > 1 else "")


def _obstacle(tables: Tables, state: State, fighter: Fighter, action: Action, plan: Plan) -> str:
    kind = REPEATS.get(action.kind, action.kind)
    if not action.is_shared and kind not in _KINDS:
        return "unknown"
    if kind == "dodge" and not action.terms:
        return "one_dodge" if plan.dodge else ""
    if _is_held(action) and plan.held and plan.held[0].args.get("when") != action.args.get("when"):
        return "one_condition"
    if action.terms or kind not in ATTACKS:
        return ""
    if not _weapon(tables, fighter, action, ATTACKS[kind]):
        return "no_power" if kind == "psychic" else "no_launcher"
    target = state.fighters.get(action.target or "")
    if action.target and (target is None or target is fighter):
        return "no_target"
    return "ally" if target and target.side == fighter.side else ""


def _is_held(action: Action) -> bool:
    return ("when" in action.args or "conditional" in action.args) and action.kind not in _IDLE


def _add(tables: Tables, fighter: Fighter, action: Action, plan: Plan) -> None:
    if action.kind in _IDLE and not action.terms:
        plan.idle.append(action.kind)
        return
    if action.kind == "dodge" and not action.terms:
        plan.dodge, plan.count = action, plan.count + 1
        return
    steps = steps_of(tables, fighter, action)
    weapon, wanted = steps[0].weapon, action.args.get("weapon")
    if weapon and wanted and weapon.name != wanted:
        plan.cuts.append(Note("other_weapon", {"wanted": wanted[:80], "name": weapon.name}))
    plan.count += cost(steps)
    if _is_held(action):
        plan.ahead = plan.ahead if plan.held else len(plan.steps)
        plan.held.append(action)
    else:
        plan.steps += steps


def cost(steps: Sequence[Step]) -> int:
    """How many actions these are. Giving up is none, and the GM prices a free action."""
    return sum(s.action.terms.cost if s.action.terms else s.action.kind != "yield" for s in steps)


def steps_of(tables: Tables, fighter: Fighter, action: Action) -> list[Step]:
    times, weapon = 1, None
    if action.terms:
        phase = next((key for key, test in SCORES.items() if test == action.terms.test), "other")
    else:
        if action.kind in REPEATS:
            times, action = _times(action), replace(action, kind=REPEATS[action.kind])
        if action.kind in ATTACKS:
            phase = ATTACKS[action.kind]
            weapon = _weapon(tables, fighter, action, phase)
        else:
            phase = "movement" if action.kind in ("move", "flee") else "other"
    if delay := action.args.get("delayed"):
        # Nothing is brought forward: a delay to an earlier phase ends after the action's own.
        phase = max(phase, delay if delay in PHASES else PHASES[-1], key=PHASES.index)
    return [Step(fighter, action, phase, late=bool(delay), weapon=weapon) for _ in range(times)]


def _times(action: Action) -> int:
    counts = {str(each): each for each in range(1, MOST_REPEATS + 1)}
    return counts.get(action.args.get("times", ""), 2)


def _weapon(tables: Tables, fighter: Fighter, action: Action, use: str) -> Wielded | None:
    wanted = action.args.get("weapon")
    found = gear.named(tables, fighter.sheet, use, wanted) if wanted else None
    return found or gear.usual(tables, fighter.sheet, use)
