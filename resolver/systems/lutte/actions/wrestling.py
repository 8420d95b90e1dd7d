"""A grappler's options: damage, pin, escape, the foe's weapon, and helping an ally."""

from collections.abc import Sequence

from resolver import Action, Hindrance, Square, Term
from resolver.systems.lutte import ground, holds, rolls
from resolver.systems.lutte.actions.grab import wring
from resolver.systems.lutte.blows import Blow, strike
from resolver.systems.lutte.body import Fighter
from resolver.systems.lutte.turn import STANDARD, Turn, lethality


def oppose(
    turn: Turn,
    target: Fighter,
    step: str,
    own: Sequence[Term] = (),
    theirs: Sequence[Term] = (),
    **facts: str,
) -> tuple[bool, int, str]:
    """Give up an attack for an opposed check, and tell it. Also gives its rank and slot."""
    round, fighter = turn.round, turn.fighter
    rank, slot = turn.spend_attack()
    terms = [*rolls.grapple_terms(round, fighter, rank), *own]
    result = rolls.contest(round, fighter, [target], step, slot, terms, theirs)
    story = f"{step}.{'won' if result.won else 'lost'}"
    round.tell(story, fighter, target, *result.figures, **facts)
    return result.won, rank, slot


def pinned_target(turn: Turn, action: Action) -> Fighter:
    """For what needs a pin. Without one, by default the attack tries for it."""
    turn.afford_attack()
    target = turn.held(action)
    if target.body.pinned_by != turn.fighter.id:
        raise Hindrance("not_pinned", Action("pin", target.id), of=target.id)
    return target


def damage(turn: Turn, action: Action) -> None:
    turn.afford_attack()
    target = turn.held(action)
    wring(turn, target, action, "damage", *turn.spend_attack())


def pin(turn: Turn, action: Action) -> None:
    """It lasts through the pinner's next turn, and may silence the pinned."""
    round, fighter = turn.round, turn.fighter
    turn.afford_attack()
    target = turn.held(action)
    renewed = target.body.pinned_by == fighter.id
    if not renewed:
        turn.require_no_pin()
        if target.body.pinned_by:
            raise Hindrance("already_pinned", Action("damage", target.id), of=target.id)
    if oppose(turn, target, "pin_again" if renewed else "pin")[0]:
        if freed := round.pinned(target):
            holds.unpin(freed)
            round.tell("pin.ends", target, freed)
        target.body.pinned_by, turn.pinned_anew = fighter.id, True
        target.body.gagged = action.args.get("gag") == "yes"
        if target.body.gagged:
            round.tell("pin.gags", fighter, target)


def escape(turn: Turn, action: Action) -> None:
    """It replaces an attack."""
    foes = _to_escape(turn)
    rank, slot = turn.spend_attack()
    _slip(turn, foes, "grapple", slot, rolls.grapple_terms(turn.round, turn.fighter, rank))
    _step_aside(turn, foes, action)


def escape_artist(turn: Turn, action: Action) -> None:
    """A standard action, with the skill in place of a grapple check."""
    foes = _to_escape(turn)
    turn.spend(STANDARD)
    terms = rolls.terms_of(turn.round, turn.fighter, "escape_artist")
    _slip(turn, foes, "escape_artist", "", terms)
    _step_aside(turn, foes, action)


def _to_escape(turn: Turn) -> list[Fighter]:
    """The pinner, or else every holder."""
    round, body = turn.round, turn.fighter.body
    if not body.holds:
        raise Hindrance("not_grappling")
    turn.require_no_pin(*([Action("release")] if len(body.holds) == 1 else []))
    return [round.state.fighters[body.pinned_by]] if body.pinned_by else round.holders(turn.fighter)


def _slip(turn: Turn, foes: list[Fighter], purpose: str, slot: str, terms: list[Term]) -> None:
    """Escaping a pin leaves the grapple standing."""
    round, fighter = turn.round, turn.fighter
    deed = "unpin" if fighter.body.pinned_by else "escape"
    step = deed if purpose == "grapple" else purpose
    result = rolls.contest(round, fighter, foes, step, slot, terms, purpose=purpose)
    story = f"{deed}.{'won' if result.won else 'lost'}"
    round.tell(story, fighter, foes[0], *result.figures, names=[each.id for each in foes])
    if result.won and fighter.body.pinned_by:
        holds.unpin(fighter)
    elif result.won:
        holds.break_free(round, fighter)


def _step_aside(turn: Turn, foes: list[Fighter], action: Action) -> None:
    """Whoever has broken free may end on any free square next to a holder, without provoking."""
    round, fighter = turn.round, turn.fighter
    square = Square.read(action.args.get("square", ""))
    if fighter.body.holds or not fighter.at or square is None:
        return
    is_adjacent = any(foe.at and foe.at.distance(square) == 1 for foe in foes)
    if is_adjacent and ground.is_open(round, square, [fighter]):
        ground.go(round, fighter, square)
        round.tell("move.arrives", fighter, square=square.name)
    else:
        round.tell("escape.stays", fighter, square=square.name)


def release(turn: Turn, action: Action) -> None:
    """Free, and it ends the grapple. Only a pinner has that much control."""
    if not turn.fighter.body.holds:
        raise Hindrance("not_grappling")
    pinned = turn.round.pinned(turn.fighter)
    if not pinned:
        raise Hindrance("held_too", Action("escape"))
    holds.unlink(turn.fighter, pinned)
    turn.round.tell("release", turn.fighter, pinned)


def turn_weapon(turn: Turn, action: Action) -> None:
    """An opposed check, then an attack at −4 with the foe's light weapon, which they keep."""
    round = turn.round
    turn.afford_attack()
    target = turn.held(action)
    weapon = target.body.weapon
    if not weapon or round.weapon(weapon).kind != "light":
        raise Hindrance("foe_not_light", Action("damage", target.id), of=target.id)
    won, rank, slot = oppose(turn, target, "turn_weapon")
    if won:
        awkward = [Term(round.modifiers.turned_weapon, "in_grapple")]
        blow = Blow(weapon, slot, "turned", rank, lethality(action), awkward)
        strike(round, turn.fighter, target, blow)


def disarm(turn: Turn, action: Action) -> None:
    """The foe must be pinned, and has +4. Their weapon falls to the ground."""
    round, target = turn.round, pinned_target(turn, action)
    weapon = target.body.weapon
    if not weapon:
        raise Hindrance("foe_unarmed", Action("damage", target.id), of=target.id)
    grip = [Term(round.modifiers.disarm_defender, "grip")]
    if oppose(turn, target, "disarm", theirs=grip, weapon=round.named(weapon))[0]:
        target.body.weapon = None
        target.body.dropped.append(weapon)


def free_ally(turn: Turn, action: Action) -> None:
    """From within the same grapple, against the pinner. The ally is still grappling."""
    round, fighter, named = turn.round, turn.fighter, turn.named(action)
    turn.afford_attack()
    turn.require_no_pin()
    allies = [each for each in round.state.present() if each.side == fighter.side]
    pins = [(each, each.body.pinned_by) for each in allies if each.body.pinned_by]
    pins = [(ally, by) for ally, by in pins if not named or named.id in (ally.id, by)]
    if not pins:
        raise Hindrance("nobody_pinned")
    party = round.tangle(fighter)
    ally, pinner = next((pair for pair in pins if pair[0] in party), pins[0])
    if ally not in party:
        raise Hindrance("other_grapple", Action("grapple", pinner), of=ally.id)
    if oppose(turn, round.state.fighters[pinner], "free_ally", ally=ally.id)[0]:
        holds.unpin(ally)
