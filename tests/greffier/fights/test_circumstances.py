"""What holds for one fight must not follow a stored character into the next."""

import pytest

from greffier.fights import deciding
from greffier.fights.characters import Register
from resolver.rulings import EndFight

ANNE = {"name": "Anne", "side": "A", "player": "Camille", "PV": 30, "spells": ["branchies"]}
AGAIN = {"character": "Anne", "side": "A"}
PIRATE = {"bestiary": "pirate", "side": "B"}
CIRCUMSTANCES = {"starts": ["mounted"], "cast_before": ["branchies"]}


def effects_in_a_fight(table, anne, **options):
    table.start([anne, PIRATE], rules="tempetes", options=options)
    effects = [each.name for each in table.gathering.state.fighters["anne"].effects]
    with table.amending() as docket:
        deciding.rule(docket, EndFight())
    table.publish()
    return effects


@pytest.mark.parametrize("lasting_harm", [True, False])
def test_a_fight_files_circumstances_hold_for_that_fight_alone(lay_table, lasting_harm):
    table = lay_table()
    first = effects_in_a_fight(table, ANNE | CIRCUMSTANCES, lasting_harm=lasting_harm)
    assert (first, effects_in_a_fight(table, AGAIN)) == (["mounted", "gills"], [])


def test_circumstances_written_on_a_stored_sheet_serve_once(lay_table):
    table = lay_table()
    effects_in_a_fight(table, ANNE)
    with table.docket() as docket:
        register = Register.of(docket)
        anne = register.find("Anne")
        register.edit(anne, anne.sheet | CIRCUMSTANCES)
    assert effects_in_a_fight(table, AGAIN) == ["mounted", "gills"]
    assert effects_in_a_fight(table, AGAIN) == []
