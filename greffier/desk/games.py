"""The rule systems on offer, and the one that a GM most likely wants."""

from collections.abc import Collection
from functools import cache

from sqlalchemy import select

from greffier.desk.visit import office
from greffier.store.tables import Character, Fight
from resolver import load_system, system_names


@cache
def games() -> dict[str, str]:
    return {name: load_system(name).wording.template("title") for name in system_names()}


def usual_rules(boards: Collection[str]) -> str | None:
    """Those of the boards' latest fight, or else of their latest sheet, if they have either."""
    with office().database.transaction() as session:
        for table in (Fight, Character):
            query = select(table.rules).where(table.board.in_(boards), table.rules.in_(games()))
            if rules := session.scalar(query.order_by(table.id.desc()).limit(1)):
                return rules
    return None
