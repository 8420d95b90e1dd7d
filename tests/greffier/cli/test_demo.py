"""The scripted fights, played over real HTTP."""

import re

import pytest

from resolver import system_names


@pytest.mark.parametrize("rules", system_names())
def test_each_systems_demo_is_understood_and_played_to_its_end(greffier, rules):
    out = greffier("demo", "--rules", rules).out
    assert "Le combat est terminé" in out
    assert "round close" not in out


@pytest.mark.parametrize("engine", ["phpbb", "forumactif"])
def test_the_tavern_brawl(greffier, engine):
    out = greffier("demo", "--scenario", "brawl", "--engine", engine).out.replace("\u00a0", " ")
    rounds = re.split(r"\[b\]Rixe au Poney Noyé — round \d\[/b\]", out)
    assert len(rounds) == 1 + 6
    assert "Pia et Gunther, à vous" in rounds[0]
    assert "+ 10 (visée) = 58" in rounds[2]
    assert "Gunther[/b] tente sa chance : « je renverse la table sur les deux marins »" in rounds[3]
    assert "odo/toucher" in rounds[4]
    assert "Bilan du combat" in rounds[6]
    assert not re.search(r"\bmort|meurt|critique", out)


@pytest.mark.parametrize("engine", ["phpbb", "forumactif"])
def test_the_sealed_duel(greffier, engine):
    out = greffier("demo", "--scenario", "duel", "--engine", engine).out.replace("\u00a0", " ")
    assert "Déclaration scellée d’Isolde : posture défensive." in out
    assert "Le premier sang a coulé" in out
    assert "Le combat est terminé" in out
