"""The TAILLE test, and the test rule and ladder that stand in for the unpublished ones."""

import pytest

from resolver import Action, ResolverError, load_system
from resolver.enlisting import read_sheet
from resolver.orders import Consequence, FreeTerms
from resolver.rulings import AddEffect, Modifier, SetWounds
from tests.resolver.systems.arpenteurs.arena import HIT, SYSTEM, Arena, ana, bram


def blow(dice, attacker=None, victim=None, rulings=(), tag="attaque Bram", **options):
    return Arena(attacker or ana(), victim or bram(), **options).play(dice, rulings, ana=tag)


@pytest.mark.parametrize(("face", "level", "left"), [(7, "légère", 19), (6, "sérieuse", 17)])
def test_taille_against_the_weapons_nd_lowers_the_wound_one_level(face, level, left):
    # A sword has ND 4: 7 + 3 − 4 = 6 reaches the threshold.
    fight = blow({"ana.hit": HIT, "bram.size": face})
    assert (fight["bram"].body.unhealed, fight["bram"].wounds) == ([level], left)


def test_however_good_the_taille_test_it_lowers_only_one_level():
    fight = blow({"ana.hit": HIT, "bram.size": 10}, victim=bram(TAILLE=30))
    assert fight["bram"].wounds == 19


def test_lowering_the_lightest_wound_leaves_none_and_draws_no_blood():
    fight = blow({"ana.hit": HIT, "bram.size": 9}, ana(weapons=[]), stop_at="first_blood")
    assert (fight["bram"].wounds, fight["bram"].out) == (20, None)


def test_a_miss_calls_for_no_taille_test():
    assert blow({"ana.hit": 5}).terms("bram", "size") == []


def test_the_taille_test_bears_no_df_for_extra_actions():
    fight = Arena(ana(), bram()).play({"ana.hit": HIT}, ana="attaque Bram", bram="tir x3 Ana")
    assert fight.terms("bram", "size") == [{"TAILLE": 3, "ND": -4}]


@pytest.mark.parametrize(("tag", "armour"), [("tir Bram", 2), ("action psychique Bram", None)])
def test_armour_helps_the_taille_test_but_not_against_the_mind(tag, armour):
    fight = blow({"ana.hit": HIT}, victim=bram(armour=2), tag=tag)
    assert fight.terms("bram", "size")[0].get("armour") == armour


@pytest.mark.parametrize(("face", "left"), [(8, 17), (9, 15)])
def test_a_margin_of_five_worsens_the_wound(face, left):
    # 9 + 5 − 3 = 11 is five over the threshold.
    assert blow({"ana.hit": face}, ana(COMBAT=5))["bram"].wounds == left


@pytest.mark.parametrize(
    ("options", "faces", "hits"),
    [
        ({}, [6], True),
        ({}, [5], False),
        ({"base_df": 5}, [7], False),
        ({"test_dice": "2d6", "threshold": 8}, [4, 4], True),
        ({"test_dice": "2d6", "threshold": 8}, [4, 3], False),
        ({"test_rule": "under", "test_dice": "1d20", "threshold": 10}, [10], True),
        ({"test_rule": "under", "test_dice": "1d20", "threshold": 10}, [11], False),
        ({"base_df": 50}, [10], True),
        ({"base_df": 50, "extremes": False}, [10], False),
        ({"threshold": -50}, [1], False),
        ({"test_rule": "under", "base_df": 50}, [1], True),
    ],
)
def test_the_test_rule_is_an_option(options, faces, hits):
    assert (blow({"ana.hit": faces}, **options).told("melee.miss") == []) is hits


def test_the_ladder_is_an_option_and_its_top_is_a_ceiling():
    ladder = [{"name": "bénigne", "loss": 2}, {"name": "affreuse", "loss": 7}]
    fight = blow(
        {"ana.hit": HIT, "bram.size": 9}, ana(weapons=["fusil"]), tag="tir Bram", ladder=ladder
    )
    assert (fight["bram"].wounds, fight["bram"].body.unhealed) == (18, ["bénigne"])


def test_the_opening_says_whose_the_dice_are():
    assert "convention de Greffier, et non la règle du jeu" in Arena(ana(), bram()).text
    text = Arena(ana(), bram(), test_dice="2d6").text
    assert "réglages du MJ" in text
    assert "2d6 + score − DF atteint 6" in text


def test_the_gm_may_enter_outcomes_and_then_no_die_is_rolled():
    rulings = [
        AddEffect(fighter="ana", effect="success", part="combat"),
        AddEffect(fighter="bram", effect="failure"),
    ]
    fight = blow({}, rulings=rulings)
    assert (fight["bram"].wounds, fight.outcome.dice) == (17, [])
    assert "sur décision du MJ" in fight.text
    assert fight.play(ana="attaque Bram")["bram"].wounds == 17


def test_an_outcome_for_an_unknown_test_is_refused():
    with pytest.raises(ResolverError, match='unknown test "FORCE"'):
        blow({}, rulings=[AddEffect(fighter="ana", effect="success", part="FORCE")])


def test_the_gms_modifiers_reach_attack_dodge_and_taille():
    fight = Arena(ana(), bram())
    rulings = [Modifier(fighter=name, value=1) for name in ("ana", "bram")]
    fight.play({"ana.hit": HIT}, rulings, ana="attaque Bram", bram="esquive")
    tests = [("ana", "hit"), ("bram", "dodge"), ("bram", "size")]
    assert [fight.terms(*each)[0]["gm"] for each in tests] == [1, 1, 1]


@pytest.mark.parametrize(
    ("weapon", "options", "out", "criticals"),
    [
        ("épée", {}, "knocked_out", 0),
        ("arme à deux mains", {}, "dead", 1),
        ("arme à deux mains", {"lethal": False}, "knocked_out", 0),
        ("arme à deux mains", {"stop_at": "zero_wounds"}, "beaten", 1),
    ],
)
def test_at_zero_health_only_a_grave_wound_kills(weapon, options, out, criticals):
    fight = blow({"ana.hit": HIT}, ana(weapons=[weapon]), bram(health=3), **options)
    assert (fight["bram"].out, len(fight.outcome.criticals)) == (out, criticals)


def test_first_blood_ends_a_duel():
    fight = blow({"ana.hit": HIT}, stop_at="first_blood")
    assert (fight["bram"].out, fight.state.ended) == ("beaten", True)


def test_a_free_action_counts_for_its_cost_and_wounds_by_its_damage():
    terms = FreeTerms(
        words="renverse la table",
        cost=2,
        test="TAILLE",
        targets=("bram",),
        success=Consequence(damage="1d6"),
    )
    fight = blow({"ana.free": 9, "ana.free_damage": 4}, tag=(Action("free", terms=terms),))
    assert fight.terms("ana", "free") == [{"TAILLE": 3, "DF": -3, "extra_actions": -1}]
    assert fight["bram"].body.unhealed == ["sérieuse"]


def test_a_grave_wound_hampers_the_next_fight_until_it_is_healed():
    fight = blow({"ana.hit": HIT}, ana(weapons=["arme à deux mains"]))
    sheet = SYSTEM.sheet_after(fight["bram"])
    assert (sheet.wounds, sheet.unhealed) == (15, ("grave",))
    again = Arena(ana(), bram(**sheet.model_dump())).play(bram="attaque Ana")
    assert again.terms("bram", "hit")[0]["wounded"] == -1
    assert SYSTEM.rested(sheet, 4).unhealed == ("grave",)
    assert SYSTEM.rested(sheet, 5).unhealed == ()


def test_setting_health_to_zero_knocks_out():
    assert blow({}, rulings=[SetWounds(fighter="bram", wounds=0)])["bram"].out == "knocked_out"


def test_a_weapon_of_ones_own_needs_only_its_nd():
    own = [{"name": "Lame de phase", "ND": 7, "level": 3}]
    fight = blow({"ana.hit": HIT}, ana(weapons=own))
    assert (fight.terms("bram", "size")[0]["ND"], fight["bram"].wounds) == (-7, 15)
    with pytest.raises(ResolverError, match='unknown weapon "Lame de phase"'):
        read_sheet(SYSTEM, ana(weapons=["Lame de phase"]))


@pytest.mark.parametrize(
    ("tables", "key"),
    [({"ladder": []}, "tables.ladder"), ({"at_hand": {"mind": "x"}}, "tables.at_hand.mind")],
)
def test_a_houses_mistake_is_named(tables, key):
    with pytest.raises(ResolverError, match=key):
        load_system("arpenteurs", {"tables": tables})
