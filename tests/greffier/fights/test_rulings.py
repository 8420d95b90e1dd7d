"""The GM stays in charge, and the reply says so."""

import pytest

from greffier.errors import GreffierError, Refusal
from greffier.fights import deciding, publishing
from greffier.fights.characters import Register
from greffier.fights.refreshing import stale_prose
from resolver.orders import Consequence, FreeTerms
from resolver.rulings import EndFight, EnterDie, Modifier, Reinforce, Remove, SetWounds
from tests.greffier.table import GM, fighter


def wounds(table, name):
    return table.draft().state["fighters"][name]["wounds"]


def test_entered_dice_are_played_and_named(table):
    table.declare_all()
    table.rule(
        EnterDie(fighter="gunther", purpose="hit", face=27),
        EnterDie(fighter="gunther", purpose="damage", face=9),
    )
    # 9 + BF 3 − BE 3, with no armour.
    assert wounds(table, "gobelin-1") == 51
    assert "gunther/toucher d100=27*" in table.text()


def test_a_ruling_says_its_reason_and_whether_a_draft_had_been_seen(table):
    table.declare_all()
    table.rule(Modifier(fighter="gunther", value=10, reason="en hauteur"))
    assert "après lecture" not in table.text()
    table.rule(Modifier(fighter="elsa", value=-10, reason="boue"))
    assert "(en hauteur) ; −10 pour Elsa, à tous ses tests (boue), après lecture" in table.text()


def test_a_ruling_withdrawn_gives_back_the_same_result(table):
    table.declare_all()
    before = table.draft()
    table.rule(SetWounds(fighter="gunther", wounds=30))
    with table.amending() as docket:
        deciding.withdraw_ruling(docket, 1)
    assert (table.draft().state, table.draft().code) == (before.state, before.code)


@pytest.mark.parametrize(
    ("ruling", "message"),
    [
        (EnterDie(fighter="gunther", purpose="hit", face=101), "not a face of the d100"),
        (SetWounds(fighter="guntr", wounds=1), 'Did you mean "Gunther"'),
    ],
)
def test_a_bad_ruling_is_refused_and_leaves_no_trace(table, ruling, message):
    table.declare_all()
    with pytest.raises(GreffierError, match=message):
        table.rule(ruling)
    assert (table.gathering.entries, table.draft().version) == ([], 1)


def test_two_gms_never_overwrite_each_other(table):
    with table.docket() as docket:
        seen = deciding.edition_of(docket)
    with table.amending(edition=seen) as docket:
        deciding.write(docket, "intro", "Premier texte.")
    with pytest.raises(Refusal, match="has changed"), table.amending(edition=seen) as docket:
        deciding.write(docket, "intro", "Second texte.")


def test_the_gms_prose_survives_redrafting_with_a_warning_where_its_outcome_changed(table):
    table.declare_all()
    table.rule(EnterDie(fighter="gunther", purpose="hit", face=1, slot=""))
    with table.amending() as docket:
        deciding.write(docket, "intro", "Le tonnerre gronde.")
        deciding.write(docket, "Gunther", "Gunther frappe juste.")
    table.rule(EnterDie(fighter="gunther", purpose="hit", face=100, slot=""))
    assert "Le tonnerre gronde.\n\n" in table.text()
    assert "Gunther frappe juste.\n" in table.text()
    with table.docket() as docket:
        assert stale_prose(docket, docket.draft(docket.round)) == ["gunther"]


def test_a_free_action_is_rolled_only_once_its_terms_are_set_and_can_be_saved(table):
    table.post("Camille", "Je renverse la table sur les deux gobelins.")
    table.post("Sacha", "#parade")
    table.poll()
    assert [each.code for each in table.gathering.questions] == ["free_action"]
    assert table.where == (1, "collecting")
    with table.amending() as docket:
        words = deciding.free_words(docket, "Gunther")
        success = Consequence(damage="10")
        terms = FreeTerms(
            words=words, test="F", modifier=70, targets=("gobelin-1",), success=success
        )
        deciding.free_action(docket, "Gunther", terms, save_as="table")
    assert "renverse la table" in table.text()
    assert "gunther/libre" in table.text()
    assert wounds(table, "gobelin-1") == 60 - (10 - 3)
    with table.docket() as docket:
        assert deciding.saved_actions(docket)["table"].modifier == 70


def test_a_latecomers_post_counts_once_they_are_brought_in(table):
    table.stage.join("Noa")
    table.post("Noa", "[action]attaque Gobelin 1[/action]")
    table.poll()
    assert table.declared == {}
    table.rule(Reinforce(entry=fighter("Odo", "Milice", "Noa")))
    assert (table.declared, table.gathering.questions) == ({"odo": "attaque Gobelin 1"}, [])


def test_reinforcements_stay_out_of_every_reply_until_their_round(table):
    table.rule(Reinforce(entry=fighter("Ogre", "Peaux-Vertes", arrives=2)))
    table.declare_all()
    assert "ogre" not in table.text().lower()
    table.publish()
    table.declare_all()
    assert "L’Ogre entre dans la mêlée." in table.text()


def test_a_reopened_round_keeps_its_dice_its_commitment_and_the_next_declarations(table):
    table.declare_all()
    original = table.draft()
    table.publish()
    table.post("Sacha", "[action]posture défensive[/action]")
    table.poll()
    table.reopen()
    table.rule(SetWounds(fighter="gunther", wounds=5, when="after", reason="oubli"))
    assert "round 1 (rectificatif)" in table.text()
    assert table.draft().record["dice"] == original.record["dice"]
    assert table.draft().parts[0].split("\n")[-3] == original.parts[0].split("\n")[-3]
    table.publish()
    assert (table.where, table.declared) == ((2, "collecting"), {"elsa": "posture défensive"})
    assert (table.gathering.state.fighters["gunther"].wounds, table.alerts()) == (5, [])


def test_a_round_played_again_counts_no_bonus_twice_and_keeps_a_chosen_defence(table):
    table.post("Camille", "[action]visée + attaque Gobelin 1[/action]\n[défense : aucune]")
    table.post("Sacha", "[action]posture défensive[/action]")
    table.poll()
    table.rule(Modifier(fighter="gunther", value=10))
    original = table.draft()
    table.publish()
    table.reopen()
    again = table.draft()
    assert (again.record["events"], again.state) == (original.record["events"], original.state)
    assert again.state["fighters"]["gunther"]["choices"] == {"defence": "none"}


def test_a_correction_can_be_given_up(table):
    table.play_round()
    table.reopen()
    with table.docket(GM) as docket:
        publishing.cancel_correction(docket)
    table.play_round()
    assert table.where == (3, "collecting")


def test_the_opening_cannot_be_reopened(table):
    with pytest.raises(Refusal, match="No played round"):
        table.reopen()


def test_correcting_the_last_round_brings_back_a_character_and_the_fight(table):
    table.rule(Remove(fighter="gunther", why="dead"), EndFight())
    assert "Bilan du combat" in table.text()
    table.publish()
    with table.docket() as docket:
        assert (docket.fight.status, Register.of(docket).find("Gunther").dead) == ("ended", True)
    table.reopen()
    with table.amending() as docket:
        deciding.withdraw_ruling(docket, 1)
        deciding.withdraw_ruling(docket, 2)
    table.publish()
    with table.docket() as docket:
        assert not Register.of(docket).find("Gunther").dead
    assert table.where == (2, "collecting")
