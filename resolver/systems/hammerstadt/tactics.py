"""What a fighter does with no declaration. Nothing here can see a die."""

from functools import lru_cache

from resolver import Action, total
from resolver.systems.hammerstadt.actions.weapons import drawing
from resolver.systems.hammerstadt.blows import melee_weapon
from resolver.systems.hammerstadt.body import Fighter, Item
from resolver.systems.hammerstadt.rolls import own_terms
from resolver.systems.hammerstadt.rules import FISTS, Rules, arms
from resolver.systems.hammerstadt.turn import FULL, choose_enemy

_AIM = Action("aim")


def absent(rules: Rules, fighter: Fighter) -> tuple[Action, ...]:
    """Strike back at an enemy in contact and keep a guard up; otherwise only defend."""
    item, target = melee_weapon(rules, fighter), choose_enemy(rules, fighter, "nearest")
    halves = rules.halves(fighter) - rules.must_stand(fighter)
    if item and target and target.id in fighter.engaged and not rules.is_helpless(target):
        args = {} if item in fighter.body.gear else {"weapon": FISTS}
        return (Action("attack", target.id, args), Action("parry"))[: max(1, halves)]
    return (Action("defensive_stance" if halves == FULL else "parry"),)


def npc(rules: Rules, fighter: Fighter) -> tuple[Action, ...]:
    target = choose_enemy(rules, fighter, fighter.tactic)
    if target is None:
        return (Action("wait"),)
    halves = rules.halves(fighter) - rules.must_stand(fighter)
    if halves < 1:
        return (Action("stand"),)
    plan = _spell(rules, fighter, target) or _missile(rules, fighter, target, halves)
    return (plan or _melee(rules, fighter, target, halves))[:halves]


def _spell(rules: Rules, fighter: Fighter, target: Fighter) -> tuple[Action, ...]:
    """Out of melee, the first harmful spell in range that the caster's dice reach on average."""
    if fighter.engaged:
        return ()
    for name in fighter.sheet.spells:
        spell = rules.tables.spells.get(name)
        if spell and spell.damage and spell.casting_number <= 6 * fighter.sheet.profile.Mag:
            return (Action("cast", target.id, {"spell": name}),)
    return ()


def _missile(rules: Rules, fighter: Fighter, target: Fighter, halves: int) -> tuple[Action, ...]:
    missiles = [each for each in rules.wielded(fighter) if rules.weapon(each).range]
    keeps_away = fighter.tactic == "distance"
    if not missiles:
        spare = rules.spare(fighter, missile=True) if keeps_away and not fighter.engaged else None
        return (drawing(spare),) if spare else ()
    item = missiles[0]
    if _is_hopeless(rules, fighter, "CT", item):
        return ()
    shot = Action("shoot", target.id)
    if fighter.engaged:
        if rules.weapon(item).in_melee and item.shots:
            return (shot,)
        cornered = rules.spare(fighter, missile=False) or not rules.speed(fighter)
        return (Action("disengage"),) if keeps_away and halves == FULL and not cornered else ()
    if not item.shots:
        quick = rules.reload_time(fighter, item) < halves
        return (shot,) if quick else (Action("reload"),)
    gap = _gap(fighter, target)
    if halves < FULL or gap > (rules.weapon(item).range or (0, 0))[1]:
        return (shot,)
    if keeps_away and 0 < gap <= rules.speed(target) + 1:
        return (shot, Action("move", args={"direction": "away", "of": target.id}))
    return (_AIM, shot)


def _melee(rules: Rules, fighter: Fighter, target: Fighter, halves: int) -> tuple[Action, ...]:
    item, blow = melee_weapon(rules, fighter), _attack(target.id)
    if item is None or item not in fighter.body.gear:
        if spare := rules.spare(fighter, missile=False):
            return (drawing(spare), blow)
        sound = [arm for arm in arms(fighter.sheet) if rules.is_sound(fighter, arm)]
        if not sound:
            return (Action("parry" if fighter.has("numb_arm") else "flee"),)
        item, blow = Item(FISTS, sound[0]), Action("attack", target.id, {"weapon": FISTS})
    if _is_hopeless(rules, fighter, "CC", item):
        return (Action("flee"),)
    if target.id not in fighter.engaged and ((gap := _gap(fighter, target)) or not fighter.engaged):
        speed = rules.speed(fighter)
        if halves == FULL and gap <= 2 * speed + 1:
            return (Action("charge", target.id, blow.args),)
        return (Action("move", target.id),) * halves if gap > speed + 1 else (blow,)
    if halves < FULL:
        return (blow,)
    if fighter.sheet.profile.A > 1:
        return (Action("swift_attack", target.id, blow.args),)
    return (_AIM, blow)


def _is_hopeless(rules: Rules, fighter: Fighter, test: str, item: Item) -> bool:
    """Whether lasting wounds leave no roll that would hit."""
    if not fighter.effects:
        return False
    passing = {each.name for each in fighter.effects if each.turns}
    chance = total(term for term in own_terms(rules, fighter, test) if term.reason not in passing)
    awkward = item.place != arms(fighter.sheet)[0]
    return chance + awkward * rules.modifiers.off_hand <= 0


@lru_cache(maxsize=512)
def _attack(target: str) -> Action:
    """Most turns of a simulation are this one, and a frozen record is slow to build."""
    return Action("attack", target)


def _gap(fighter: Fighter, target: Fighter) -> int:
    return fighter.at.distance(target.at) if fighter.at and target.at else 0
