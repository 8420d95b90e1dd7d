"""Posts that change, vanish or appear late."""

from sqlalchemy import select

from greffier.store.tables import Edit
from tests.greffier.table import GM


def faces(draft):
    return {die["label"]: die["face"] for die in draft.record["dice"]}


def test_a_silent_edit_before_publishing_changes_the_draft_and_no_die(table):
    camille, _ = table.declare_all()
    first = table.draft()
    table.board.edit(camille, "[action]visée + attaque Gobelin 2[/action]")
    table.poll()
    second = table.draft()
    assert (first.version, second.version) == (1, 2)
    shared = faces(first).keys() & faces(second).keys()
    assert {"gunther/toucher", "elsa/toucher"} <= shared
    assert all(faces(first)[label] == faces(second)[label] for label in shared)
    assert "La déclaration de Gunther a changé après la lecture" in table.text()
    assert table.draft(1).parts == first.parts


def test_a_change_before_anyone_saw_the_draft_is_not_named(table):
    camille, _ = table.declare_all()
    table.board.edit(camille, "[action]attaque Gobelin 2[/action]")
    table.poll()
    assert "a changé" not in table.text()


def test_an_edit_of_the_prose_alone_makes_no_new_version(table):
    camille, _ = table.declare_all()
    table.board.edit(camille, "Il pleut.\n[action]attaque Gobelin 1[/action]")
    table.poll()
    assert table.draft().version == 1


def test_a_reserved_post_filled_in_later_is_found_though_the_listing_did_not_move(table):
    reserved = table.post("Camille", "(je réserve)")
    table.poll()
    table.board.edit(reserved, "#parade")
    table.poll()
    assert table.declared == {"gunther": "parade"}


def test_a_changed_action_after_publishing_is_shown_to_the_gm_and_the_round_stands(table):
    camille, _ = table.play_round()
    with table.docket() as docket:
        state = docket.round.state
    table.board.edit(camille, "[action]posture défensive[/action]")
    table.poll()
    assert table.alerts() == []
    table.clock.advance(hours=6)
    table.poll()
    (alert,) = table.alerts()
    assert "attaque Gobelin 1" in alert.text
    assert "posture défensive" in alert.text
    with table.docket() as docket:
        edit = docket.session.scalars(select(Edit)).one()
        assert (edit.before, edit.after) == (
            "[action]attaque Gobelin 1[/action]",
            "[action]posture défensive[/action]",
        )
        assert docket.round.state == state


def test_a_new_signature_raises_no_alert(table):
    table.play_round()
    table.board.member("Camille").signature = "[action]attaque Elsa[/action]"
    table.poll(reread=True)
    assert table.alerts() == []
    with table.docket() as docket:
        assert docket.session.scalar(select(Edit)) is None


def test_deleting_a_declaration_withdraws_the_draft(table):
    camille, _ = table.declare_all()
    table.board.delete(camille)
    table.poll()
    assert (table.where, table.standing.awaited) == ((1, "collecting"), ("Gunther",))


def test_a_post_approved_late_is_found_among_those_already_seen(table):
    held = table.post("Camille", "[action]attaque Gobelin 1[/action]", approved=False)
    table.post("Sacha", "#parade")
    table.poll()
    assert table.standing.awaited == ("Gunther",)
    table.board.approve(held)
    table.poll()
    assert table.where == (1, "drafted")


def test_a_post_approved_after_its_round_was_published_is_told_to_the_gm(table):
    held = table.post("Camille", "[action]posture défensive[/action]", approved=False)
    table.post("Sacha", "#parade")
    table.post(GM, "[clore]")
    table.poll()
    table.publish()
    table.poll()
    table.board.approve(held)
    table.poll()
    assert table.trouble == ["edited"]
    assert table.declared == {}


def test_a_deleted_reply_is_told_and_its_round_stands(table):
    table.play_round()
    table.board.delete(table.board.posts(table.topic)[-1].id)
    table.poll()
    assert table.trouble == ["reply_gone"]
    assert table.where == (2, "collecting")
