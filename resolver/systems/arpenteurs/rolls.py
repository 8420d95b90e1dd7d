"""The test: a score against a DF. The game does not publish its dice, so the options give them."""

from collections.abc import Sequence

from resolver import Check, Fact, Figure, Term, expression, total
from resolver.systems.arpenteurs.body import Fighter, Scene
from resolver.systems.arpenteurs.sheet import Options, Rung
from resolver.systems.arpenteurs.tables import Tables

TESTS = ("COMBAT", "PSY", "TIR", "REFLEXES", "TAILLE")
OUTCOMES = ("success", "failure")
"""The effects by which a GM enters a test's outcome; `part` names the test, or none for all."""


def ladder(tables: Tables, options: Options) -> Sequence[Rung]:
    return options.ladder or tables.ladder


def wound_penalty(tables: Tables, options: Options, fighter: Fighter) -> int:
    """Only the worst wound counts."""
    if not (unhealed := fighter.body.unhealed):
        return 0
    return max((r.penalty for r in ladder(tables, options) if r.name in unhealed), default=0)


def action_df(tables: Tables, scene: Scene, fighter: Fighter, count: int) -> list[Term]:
    """What weighs on every action of a fighter who attempts `count` of them in the round."""
    penalties = {
        "extra_actions": max(0, count - 1) * tables.extra_action_df,
        "wounded": wound_penalty(tables, scene.options, fighter),
        "hindered": strength(fighter, "hindered", 1),
    }
    return [Term(-value, reason) for reason, value in penalties.items() if value]


def strength(fighter: Fighter, effect: str, default: int) -> int:
    """An effect's DF: the GM's figure, or `default` if they gave none; 0 without the effect."""
    if not fighter.effects:
        return 0
    values = [each.value or default for each in fighter.effects if each.name == effect]
    return values[-1] if values else 0


def check(
    scene: Scene, fighter: Fighter, test: str, terms: Sequence[Term], purpose: str, slot: str
) -> Check:
    """`terms` count for the fighter, so each DF among them is negative."""
    options = scene.options
    facts: dict[str, Fact] = {"purpose": purpose, "roller": fighter.id}
    if outcome := _entered(fighter, test):
        figure = Figure("ruled", facts={**facts, "verdict": outcome}, reveals=[])
        return Check(outcome == "success", 0, figure)
    score = [Term(getattr(fighter.sheet.profile, test), test), *terms]
    score += scene.modifiers(fighter, test)
    thrown = scene.roll_sum(fighter, purpose, options.test_dice, slot)
    rolled = total(thrown)
    if options.test_rule == "over":
        margin = rolled + total(score) - options.threshold
        figure = Figure("over", [*thrown, *score], [], facts, [fighter.id])
    else:
        margin = options.threshold + total(score) - rolled
        dice = [term.die for term in thrown if term.die]
        figure = Figure(
            "under", [Term(options.threshold, "flat"), *score], dice, facts, [fighter.id]
        )
    success = margin >= 0
    verdict = "success" if success else "failure"
    if options.extremes and _extreme(options, rolled) is (not success):
        success = not success
        margin, verdict = (0, "best_roll") if success else (-1, "worst_roll")
    facts |= {"verdict": verdict, "plain": "success" if success else "failure"}
    facts |= {"threshold": options.threshold, "rolled": rolled}
    return Check(success, margin, figure)


def _entered(fighter: Fighter, test: str) -> str | None:
    """An outcome entered for this very test outranks one entered for all."""
    if not fighter.effects:
        return None
    entered = {each.part: each.name for each in fighter.effects if each.name in OUTCOMES}
    return entered.get(test) or entered.get("")


def _extreme(options: Options, rolled: int) -> bool | None:
    """True for the best roll that the dice allow, False for the worst."""
    dice = expression(options.test_dice)
    lowest = dice.constant + sum(1 if sides > 0 else sides for sides in dice.dice)
    if lowest == dice.maximum or lowest < rolled < dice.maximum:
        return None
    return (rolled == dice.maximum) == (options.test_rule == "over")
