"""Recognising what the GM pasted."""

import re

import pytest

from greffier.errors import Refusal
from greffier.fights import deciding, publishing
from tests.greffier.table import GM


def test_the_version_that_players_see_counts_and_what_it_left_out_is_named(table):
    table.declare_all()
    old = table.draft()
    table.post("Camille", "[action]posture défensive[/action]")
    table.poll()
    table.paste(version=1)
    table.poll()
    with table.docket() as docket:
        assert docket.round.state == old.state
    assert table.trouble == ["left_out"]
    table.declare_all()
    assert (
        "ne tenait pas compte de la dernière déclaration de Gunther (posture défensive)"
        in table.text()
    )


def test_a_reworded_and_reformatted_paste_is_known_by_its_reference(table):
    table.declare_all()
    reference = re.search(r"G\w+-R1-v1-\w+", table.text())[0]
    table.post(GM, f"Tout autre récit.\n[i]{reference[:9]}[/i]{reference[9:].replace('-', '–')}")
    table.poll()
    assert (table.where, table.alerts()) == ((2, "collecting"), [])


def test_a_paste_without_its_small_print_is_known_by_its_words(table):
    table.declare_all()
    story = table.draft().parts[0].rpartition("Dés")[0].rpartition("\n\n")[0]
    table.post(GM, f"La pluie redouble sur le pont.\n\n{story}")
    table.poll()
    assert table.where == (2, "collecting")
    assert table.trouble == ["reworded"]


def test_a_post_that_only_resembles_the_reply_waits_for_the_gms_word(table):
    table.declare_all()
    table.draft()
    post = table.post(GM, "[b]Embuscade — round 1[/b]\nJe raconte tout à ma façon.")
    table.poll()
    assert (table.where, table.trouble) == ((1, "drafted"), ["resembles"])
    with table.docket(GM) as docket:
        publishing.declare_published(docket, post)
    assert table.where == (2, "collecting")


def test_a_quoted_draft_is_not_a_paste(table):
    table.declare_all()
    reference = re.search(r"G\w+-R1-v1-\w+", table.text())[0]
    table.post(GM, f"[quote]{reference}[/quote]Je relis ça ce soir.")
    table.poll()
    assert table.where == (1, "drafted")


def test_a_draft_posted_by_a_player_does_not_count_and_the_gm_is_told(table):
    table.declare_all()
    table.post("Camille", table.draft().parts[0])
    table.poll()
    assert table.standing.round == 1
    assert table.trouble == ["imitation"]
    assert table.draft().version == 1


def test_a_second_paste_is_not_played_again(table):
    table.declare_all()
    table.paste()
    table.paste()
    table.poll()
    assert (table.where, table.declared) == ((2, "collecting"), {})
    assert table.trouble == ["doubled"]


def test_a_reply_edited_into_an_older_post_does_not_replay_the_posts_below_it(table):
    reserved = table.post(GM, "(réponse à venir)")
    table.declare_all()
    table.board.edit(reserved, table.draft().parts[0])
    table.poll()
    assert (table.where, table.declared) == ((2, "collecting"), {})
    table.post("Sacha", "#parade")
    table.poll(reread=True)
    assert (table.declared, table.alerts()) == ({"elsa": "parade"}, [])


def test_a_reply_in_parts_is_frozen_by_its_first_and_published_by_its_last(lay_table):
    table = lay_table(max_length=2000).start()
    table.declare_all()
    with table.amending() as docket:
        deciding.write(docket, "intro", "La pluie tombe. " * 100)
    first, *rest = table.draft().parts
    table.post(GM, first)
    table.post("Camille", "[action]posture défensive[/action]")
    table.poll()
    assert table.where == (1, "sending")
    assert table.trouble == ["parts_missing"]
    for part in rest:
        table.post(GM, part)
    table.poll()
    assert (table.where, table.declared) == ((2, "collecting"), {"gunther": "posture défensive"})


def test_what_a_paste_left_out_is_not_told_again_as_an_edit(table):
    _, sacha = table.declare_all()
    table.post("Camille", "#parade")
    table.poll()
    table.paste(version=1)
    table.poll()
    table.board.edit(sacha, "Il pleut. [action]attaque Gobelin 2[/action]")
    table.poll(reread=True)
    assert table.trouble == ["left_out"]


@pytest.mark.parametrize("setting", [("phpbb", {})])
def test_a_post_that_awaits_a_moderator_cannot_be_declared_the_reply(lay_table):
    table = lay_table(username=GM).start()
    table.declare_all()
    post = table.post(GM, "Je raconte tout à ma façon.", approved=False)
    table.poll(reread=True)
    with pytest.raises(Refusal, match="awaits a moderator"), table.docket(GM) as docket:
        publishing.declare_published(docket, post)
