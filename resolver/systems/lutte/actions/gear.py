"""Bringing a weapon, an item or a spell's component to hand."""

from collections.abc import Iterable

from resolver import Action, Hindrance, slug
from resolver.systems.lutte import rolls
from resolver.systems.lutte.blows import provoke
from resolver.systems.lutte.body import is_active
from resolver.systems.lutte.tables import FISTS, IMPROVISED
from resolver.systems.lutte.turn import FULL, MOVE, Turn

COMPONENT = "composante"


def among(wanted: str, names: Iterable[str]) -> str | None:
    """The name that was meant: itself, or one with a word in common, as « épée » has."""
    names, words = list(names), slug(wanted).split("-")
    if wanted in names:
        return wanted
    return next((name for name in names if words[0] in slug(name).split("-")), None)


def own_weapon(turn: Turn, wanted: str, *instead: Action) -> str:
    """Anyone has bare hands, and can find something to hit with."""
    if wanted in (FISTS, IMPROVISED):
        return wanted
    if name := among(wanted, turn.fighter.sheet.weapons):
        return name
    raise Hindrance("no_weapon", *instead)


def draw(turn: Turn, action: Action) -> None:
    round, fighter, body = turn.round, turn.fighter, turn.fighter.body
    if "weapon" in action.args:
        name = own_weapon(turn, action.args["weapon"])
    else:
        kinds = ("light",) if body.holds else ("light", "one_handed", "two_handed", "missile")
        spare = [each for each in fighter.sheet.weapons if round.weapon(each).kind in kinds]
        spare.sort(
            key=lambda each: (each == body.weapon, bool(body.holds) and each in body.dropped)
        )
        if not spare:
            raise Hindrance("no_light_weapon" if body.holds else "no_weapon")
        name = spare[0]
    if round.weapon(name).kind == "natural":
        body.weapon = None
        round.tell("sheathe", fighter)
    elif name == body.weapon:
        round.tell("already_drawn", fighter, weapon=round.named(name))
    else:
        bring_to_hand(turn, name)


def bring_to_hand(turn: Turn, name: str) -> bool:
    """A move action. In a grapple: a light weapon only, and an opposed check."""
    round, fighter, body = turn.round, turn.fighter, turn.fighter.body
    turn.require_no_pin()
    if body.holds and round.weapon(name).kind != "light":
        raise Hindrance("not_light")
    turn.spend(MOVE)
    slot, weapon = turn.slot("degainer"), round.named(name)
    fallen = name in body.dropped or name not in fighter.sheet.weapons
    if body.holds:
        if not _despite_holders(turn, "draw", slot, weapon=weapon):
            return False
    else:
        if fallen:
            provoke(round, fighter, slot)
        if not is_active(fighter):
            return False
        round.tell("pick_up" if fallen else "draw.free", fighter, weapon=weapon)
    body.weapon, body.dropped = name, [each for each in body.dropped if each != name]
    return True


def own_item(turn: Turn, action: Action) -> str:
    """With none named: the one in hand, or the only kind that is carried."""
    body = turn.fighter.body
    if "item" in action.args:
        name = among(action.args["item"], body.items)
    elif len(set(body.items)) > 1 and not body.item:
        raise Hindrance("which_item")
    else:
        name = body.item or next(iter(body.items), None)
    if name is None or name not in turn.round.tables.items:
        raise Hindrance("no_item")
    return name


def fetch(turn: Turn, action: Action) -> None:
    """A component takes the whole round, and no check."""
    round, fighter = turn.round, turn.fighter
    if action.args.get("item") == COMPONENT:
        turn.require_no_pin()
        turn.spend(FULL if fighter.body.holds else 0)
        fighter.body.component = True
        round.tell("component", fighter)
    elif (name := own_item(turn, action)) == fighter.body.item:
        round.tell("already_fetched", fighter, item=round.named(name, "item"), name=name)
    else:
        take_out(turn, name)


def take_out(turn: Turn, name: str) -> bool:
    """A move action that provokes. In a grapple it needs an opposed check."""
    round, fighter = turn.round, turn.fighter
    turn.require_no_pin()
    turn.spend(MOVE)
    slot = turn.slot("objet")
    provoke(round, fighter, slot)
    if not is_active(fighter):
        return False
    item = round.named(name, "item")
    if not fighter.body.holds:
        round.tell("fetch.free", fighter, item=item, name=name)
    elif not _despite_holders(turn, "fetch", slot, item=item, name=name):
        return False
    fighter.body.item = name
    return True


def _despite_holders(turn: Turn, step: str, slot: str, **facts: str) -> bool:
    round, fighter = turn.round, turn.fighter
    foes, terms = round.holders(fighter), rolls.grapple_terms(round, fighter)
    result = rolls.contest(round, fighter, foes, step, slot, terms)
    story = f"{step}.{'won' if result.won else 'lost'}"
    round.tell(story, fighter, foes[0], *result.figures, **facts)
    return result.won
