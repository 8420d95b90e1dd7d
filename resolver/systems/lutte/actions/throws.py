"""Taking a foe down, their counter, and throwing a pinned foe."""

from resolver import Action, Figure, Hindrance, Term, total
from resolver.systems.lutte import ground, holds, rolls
from resolver.systems.lutte.actions.wrestling import oppose, pinned_target
from resolver.systems.lutte.blows import provoke
from resolver.systems.lutte.body import Fighter, is_active
from resolver.systems.lutte.health import knock_down
from resolver.systems.lutte.rules import METRES_A_SQUARE, Round
from resolver.systems.lutte.turn import Turn


def takedown(turn: Turn, action: Action) -> None:
    """It replaces an attack. If it fails, the defender may try one back, as no action."""
    round, fighter = turn.round, turn.fighter
    turn.afford_attack()
    target = turn.held(action)
    turn.require_no_pin(Action("damage", target.id))
    standing = action.args.get("stance") == "standing"
    if target.body.pinned_by:
        raise Hindrance("already_pinned", Action("damage", target.id), of=target.id)
    if target.has("prone"):
        raise Hindrance("already_prone", Action("damage", target.id), of=target.id)
    if standing and fighter.has("prone"):
        raise Hindrance("prone", Action("takedown", target.id))
    rank, slot = turn.spend_attack()
    if not _topple(round, fighter, target, standing, rank, slot):
        _counter(round, target, fighter, f"contre-{fighter.id}{slot and '.'}{slot}")


def _topple(
    round: Round, fighter: Fighter, target: Fighter, standing: bool, rank: int, slot: str
) -> bool:
    """Both fall and grapple on; or, at −4, the foe falls alone and out of the grapple."""
    terms = rolls.grapple_terms(round, fighter, rank)
    if standing:
        terms.append(Term(round.modifiers.stay_standing, "stay_standing"))
    result = rolls.contest(round, fighter, [target], "takedown", slot, terms)
    story = "lost" if not result.won else "standing" if standing else "won"
    round.tell(f"takedown.{story}", fighter, target, *result.figures)
    if result.won:
        knock_down(target)
        if standing:
            holds.break_free(round, target)
        else:
            knock_down(fighter)
    return result.won


def _counter(round: Round, defender: Fighter, attacker: Fighter, slot: str) -> None:
    """A failed counter is not countered in its turn."""
    answer = defender.choices.get("counter", "ground")
    able = is_active(defender) and not round.pinned(defender) and not attacker.has("prone")
    if able and answer != "no" and round.options.counter_takedown:
        round.tell("takedown.counter", defender, attacker)
        _topple(round, defender, attacker, answer == "standing", 0, slot)


def throw(turn: Turn, action: Action) -> None:
    """The foe must be pinned. They provoke from third parties, and land prone but unhurt."""
    round, fighter, target = turn.round, turn.fighter, pinned_target(turn, action)
    won, _, slot = oppose(turn, target, "throw")
    if not won:
        return
    table = round.tables.throw
    die = round.scene.roll(fighter, "throw", 20, slot)
    terms = [Term.of(die), *rolls.terms_of(round, fighter, "For")]
    further = max(0, total(terms) - table.beyond) // table.points_per_square
    squares = min(table.most_squares, 1 + further)
    figure = Figure("throw", terms, facts={"metres": _metres(squares)}, reveals=[fighter.id])
    round.tell("silent", fighter, target, figure)
    # Those who were holding the target threaten nothing until the grapple is over.
    provoke(round, target, f"lancer-{fighter.id}{slot}")
    holds.break_free(round, target)
    knock_down(target)
    flown = ground.hurl(round, fighter, target, squares)
    story = "lands" if flown == squares else "stopped"
    round.tell(f"throw.{story}", target, metres=_metres(flown))


def _metres(squares: int) -> str:
    return f"{squares * METRES_A_SQUARE:g}".replace(".", ",")
