"""Starting a grapple, or joining one: opportunity, touch, hold, and entering the space."""

from resolver import Action, Figure, Hindrance, Term
from resolver.systems.lutte import blows, holds, rolls
from resolver.systems.lutte.actions.movement import close_in
from resolver.systems.lutte.body import Fighter, is_active, is_conscious
from resolver.systems.lutte.rules import Round
from resolver.systems.lutte.sheet import IMPROVED_GRAPPLE
from resolver.systems.lutte.tables import FISTS
from resolver.systems.lutte.turn import Turn, lethality


def grapple(turn: Turn, action: Action) -> None:
    """It replaces an attack. One who is already grappling is grabbed with no roll and no risk."""
    round, fighter = turn.round, turn.fighter
    turn.afford_attack()
    target = turn.enemy(action)
    crush = Action("damage", target.id, action.args)
    if target.id in fighter.body.holds:
        raise Hindrance("already_held", crush, of=target.id, passing=True)
    turn.require_free(Action("damage"))
    if round.is_too_large(target, fighter):
        raise Hindrance("too_large", of=target.id)
    if not round.has_room(target, fighter):
        raise Hindrance("no_room", Action("attack", target.id), of=target.id)
    if not close_in(turn, target):
        return
    rank, slot = turn.spend_attack()
    round.scene.engage(fighter, target)
    round.tell("grab.joins" if target.body.holds else "grab.tries", fighter, target)
    if not target.body.holds and not _touch(round, fighter, target, rank, slot):
        return
    if wring(turn, target, action, "hold", rank, slot) and is_conscious(target):
        _enter(round, fighter, target, slot)


def _touch(round: Round, fighter: Fighter, target: Fighter, rank: int, slot: str) -> bool:
    """The target strikes first, and any damage ends the attempt."""
    if excuse := _why_no_opportunity(round, fighter, target):
        figure = Figure("no_opportunity", facts={"excuse": excuse}, reveals=[])
        round.tell("silent", fighter, target, figure)
    elif blows.provoke(round, fighter, f"saisie{slot}", [target]):
        if is_active(fighter):
            round.tell("grab.foiled", fighter, target)
        return False
    terms = blows.melee_terms(round, fighter, rank, FISTS)
    armour = blows.armour_class(round, target, fighter, touch=True)
    hits, face, attempt = blows.roll_to_hit(round, fighter, "touch", slot, terms, armour)
    figures = attempt, blows.armour_figure(target, armour, hits, face)
    round.tell("grab.touches" if hits else "grab.misses", fighter, target, *figures)
    return hits


def _why_no_opportunity(round: Round, fighter: Fighter, target: Fighter) -> str | None:
    """A key of [words.excuse], so that the reply accounts for the missing step."""
    if IMPROVED_GRAPPLE in fighter.sheet.feats:
        return "feat"
    if round.can_seize_opportunity(target):
        return None
    if not round.is_armed(target):
        return "unarmed"
    if not is_active(target):
        return "stunned"
    if target.body.opportunities:
        return "spent"
    return "defence" if target.body.stance == "defence" else "unready"


def wring(turn: Turn, target: Fighter, action: Action, step: str, rank: int, slot: str) -> bool:
    """An opposed check for unarmed damage: nonlethal, or lethal at −4. A monk chooses freely."""
    round, fighter, monk = turn.round, turn.fighter, turn.fighter.sheet.monk
    wanted = lethality(action)
    lethal = monk if wanted is None else wanted
    terms = rolls.grapple_terms(round, fighter, rank)
    if lethal and not monk:
        terms.append(Term(round.modifiers.other_damage, "lethal"))
    result = rolls.contest(round, fighter, [target], step, slot, terms)
    round.tell(f"{step}.{'won' if result.won else 'lost'}", fighter, target, *result.figures)
    if result.won:
        blows.squeeze(round, fighter, target, lethal, slot)
    return result.won


def _enter(round: Round, fighter: Fighter, target: Fighter, slot: str) -> None:
    """Moving in provokes from everyone but the target."""
    others = [round.state.fighters[name] for name in fighter.engaged if name != target.id]
    blows.provoke(round, fighter, f"entree{slot}", others)
    if is_active(fighter):
        holds.link(round, fighter, target)
        round.tell("grab.enters", fighter, target)
