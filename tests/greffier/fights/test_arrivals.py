"""Reinforcements in the round in which they arrive."""

from contextlib import nullcontext

import pytest

from greffier.errors import Refusal
from greffier.fightfile import FightFile
from greffier.fights import deciding
from greffier.offline import play
from greffier.reply.dialect import Dialect
from greffier.rulebook import Rulebook
from resolver.rulings import EnterDie, Reinforce
from tests.greffier.table import GM, fighter

HEROES = [fighter("Gunther", "Milice", "Camille"), fighter("Elsa", "Milice", "Sacha", sex="f")]


def eve_of(table, *late, **settings):
    """Round 2 is open, and `late` arrive in it."""
    table.start([*HEROES, fighter("Gobelin 1", "Peaux-Vertes"), *late], **settings)
    table.post("Camille", "#parade")
    table.post("Sacha", "#parade")
    table.poll()
    table.publish()
    table.clock.advance(hours=1)
    return table


def target_of(table, actor):
    return next(
        each["target"] for each in table.draft().record["passages"] if each["beat"] == actor
    )


@pytest.mark.parametrize("target", ["Gunther", "Elsa"])
@pytest.mark.parametrize("way", ["ruling", "tag"])
def test_the_gm_orders_them(lay_table, way, target):
    table = eve_of(lay_table(), fighter("Ogre", "Peaux-Vertes", arrives=2))
    if way == "tag":
        table.post(GM, f"[action]Ogre : attaque {target}[/action]")
        table.poll()
    else:
        with table.amending() as docket:
            deciding.order(docket, "Ogre", f"attaque {target}")
    table.close()
    assert target_of(table, "ogre") == target.lower()


def test_they_neither_cloud_a_players_target_nor_show_in_a_question(lay_table):
    late = fighter("Gobelin 2", "Peaux-Vertes", arrives=2)
    table = eve_of(lay_table(publish="post"), late, ask="topic")
    table.post("Camille", "[action]attaque le gobelin[/action]")
    table.post("Sacha", "[action]attaque le dragon[/action]")
    table.poll()
    assert table.declared == {"gunther": "attaque Gobelin 1"}
    (question,) = table.replies("Question")
    assert "Gobelin 2" not in question.text


def test_a_player_among_them_is_not_awaited_and_may_declare(lay_table):
    table = lay_table()
    table.stage.join("Noa")
    eve_of(table, fighter("Odo", "Milice", "Noa", arrives=2))
    assert set(table.standing.awaited) == {"Gunther", "Elsa"}
    table.post("Noa", "[action]posture défensive[/action]")
    table.poll()
    assert table.declared == {"odo": "posture défensive"}


@pytest.mark.parametrize(("face", "acts"), [(10, True), (1, False)])
def test_when_turns_alternate_their_own_initiative_says_in_which_reply_they_act(
    lay_table, face, acts
):
    table = lay_table().start(
        [*HEROES, fighter("Loup", "Bêtes")], False, options={"turns": "alternating"}
    )
    with table.amending() as docket:
        for name, rolled in [("gunther", 8), ("elsa", 5), ("loup", 3)]:
            deciding.rule(docket, EnterDie(fighter=name, purpose="initiative", face=rolled))
    table.publish()
    with table.amending() as docket:
        deciding.rule(docket, Reinforce(entry=fighter("Ogre", "Bêtes")))
        deciding.rule(docket, EnterDie(fighter="ogre", purpose="initiative", face=face))
    with nullcontext() if acts else pytest.raises(Refusal), table.amending() as docket:
        deciding.order(docket, "Ogre", "attaque Elsa")
    table.close()
    assert ("ogre/toucher" in table.text()) == acts


def test_a_character_in_reserve_is_known_to_be_in_two_fights(table):
    late = {"character": "Gunther", "side": "Bêtes", "arrives": 3}
    table.start([fighter("Loup", "Bêtes"), fighter("Ours", "Forêt"), late])
    assert table.trouble == ["two_fights"]


@pytest.mark.parametrize("target", ["Gunther", "Elsa"])
def test_a_fight_file_orders_them_too(target):
    cast = [*HEROES, fighter("Loup", "Bêtes"), fighter("Ogre", "Bêtes", arrives=2)]
    rounds = [{}, {"posts": {"Ogre": f"[action]attaque {target}[/action]"}}]
    table = {
        "rules": "hammerstadt",
        "seed": 1,
        "style": "figures",
        "fighter": cast,
        "round": rounds,
    }
    _, played = play(Rulebook("hammerstadt"), FightFile.model_validate(table), Dialect())
    assert f"[b]Ogre[/b] → {target}" in played.reply
