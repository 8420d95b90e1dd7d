"""Ordinary combat: initiative, attacks, opportunities, damage and dying."""

import pytest

from resolver import Action, ResolverError, load_system
from resolver.dice import Face
from resolver.enlisting import set_up
from resolver.orders import Consequence, FreeTerms, Order
from resolver.rounds import open_fight
from resolver.rulings import AddEffect, LiftEffect, Place, Remove, SetWounds
from tests.resolver.systems.lutte.arena import SYSTEM, WIN, Arena

SWORD = {"weapons": ["épée longue"]}
BOW = {"weapons": ["arc court"]}
PRONE = [AddEffect(fighter="bob", effect="prone")]


def blow(damage):
    return {"ana.hit": 15, "ana.damage": damage}


def test_initiative_is_d20_plus_dexterity_then_the_modifier_then_a_roll_off():
    sheets = {"a": {}, "b": {}, "c": {"abilities": {"Dex": 14}}}
    sheets["d"] = {"feats": ["science de l'initiative"]}
    tables = [{"name": name, "side": name, "hp": 5} | own for name, own in sheets.items()]
    rolled = zip("abcd", [12, 12, 10, 9], strict=True)
    faces = [Face(name, "initiative", face) for name, face in rolled]
    faces += [Face("a", "tie", 3), Face("b", "tie", 4)]
    assert open_fight(SYSTEM, set_up(SYSTEM, tables), "", faces=faces).state.order == list("dcba")


def test_a_fighter_is_flat_footed_until_their_first_turn():
    fight = Arena(ready=False, ana=SWORD, bob={"ac": 17, "abilities": {"Dex": 16}})
    assert [fight.play(ana="attaque").totals("armour") for _ in range(2)] == [[14], [17]]


@pytest.mark.parametrize(
    ("face", "ac", "story"), [(9, 15, "miss"), (10, 15, "hit"), (1, 2, "miss"), (20, 40, "hit")]
)
def test_an_attack_hits_on_the_armour_class_and_on_20_never_on_1(face, ac, story):
    fight = Arena(ana=SWORD | {"bab": 3, "abilities": {"For": 14}}, bob={"ac": ac})
    assert fight.play({"ana.hit": face}, ana="attaque").told[0] == f"{story}.melee"


@pytest.mark.parametrize(
    ("weapon", "face", "confirm", "dealt"),
    [
        ("épée longue", 18, 20, 3 + 2),
        ("épée longue", 19, 7, 3 + 2),
        ("épée longue", 19, 8, 3 + 4 + 2 * 2),
        ("grande hache", 20, 8, 3 + 4 + 5 + 3 * 3),
    ],
)
def test_a_confirmed_threat_multiplies_dice_and_strength(weapon, face, confirm, dealt):
    fight = Arena(ana={"weapons": [weapon], "abilities": {"For": 14}})
    fight.play({"ana.hit": face, "ana.confirm": confirm, "ana.damage": [3, 4, 5]}, ana="attaque")
    assert fight.bob.wounds == 30 - dealt


def test_a_hit_deals_at_least_1():
    assert (
        Arena(ana=SWORD | {"abilities": {"For": 4}}).play(blow(1), ana="attaque").bob.wounds == 29
    )


@pytest.mark.parametrize(("size", "sides"), [("small", [6]), ("large", [6, 6])])
def test_a_weapons_dice_follow_its_wielders_size(size, sides):
    fight = Arena(ana=SWORD | {"size": size}).play({"ana.hit": 15}, ana="attaque")
    assert [die.sides for die in fight.outcome.dice[1:]] == sides


@pytest.mark.parametrize(
    ("bab", "bonuses"), [(5, [5]), (6, [6, 1]), (11, [11, 6, 1]), (22, [22, 17, 12, 7])]
)
def test_a_full_attack_repeats_at_minus_5(bab, bonuses):
    fight = Arena(ana=SWORD | {"bab": bab}).play({"ana.hit": [1] * 4}, ana="attaque à outrance")
    assert fight.totals("attempt") == [1 + bonus for bonus in bonuses]


def test_a_move_action_leaves_one_attack():
    fight = Arena(ana={"bab": 6, "weapons": ["dague", "lance"]})
    assert fight.problems("dégaine lance + attaque Bob + attaque Bob") == ["no_attack"]


def test_attacks_pass_to_the_next_enemy_or_to_the_fallback():
    def fight():
        return Arena(ana=SWORD | {"bab": 6}, bob={"wounds": 1}, cid={}, dan={})

    plain = fight().play(blow(5), ana="attaque à outrance Bob")
    chosen = fight().play(blow(5), ana="attaque à outrance Bob sinon attaque Dan")
    assert (plain.ana.engaged, chosen.ana.engaged) == (["cid"], ["dan"])


@pytest.mark.parametrize(
    ("own", "tag", "attack", "harm"),
    [
        (SWORD, "attaque non létale", 11, (30, 2)),
        ({}, "attaque", 15, (30, 2)),
        ({}, "attaque létale", 11, (28, 0)),
        ({"feats": ["science du combat à mains nues"]}, "attaque létale", 15, (28, 0)),
        ({}, "attaque avec un tabouret", 11, (28, 0)),
        ({"feats": ["attaque en finesse"], "abilities": {"Dex": 16}}, "attaque", 18, (30, 2)),
    ],
)
def test_the_kind_of_blow_sets_its_bonus_and_its_harm(own, tag, attack, harm):
    fight = Arena(ana=own).play(blow(2), ana=tag)
    assert fight.totals("attempt") == [attack]
    assert (fight.bob.wounds, fight.bob.body.nonlethal) == harm


@pytest.mark.parametrize(("feats", "count"), [([], 1), (["attaques réflexes"], 2)])
def test_punches_provoke_once_a_round_or_more_with_combat_reflexes(feats, count):
    fight = Arena(ana={"bab": 11}, bob=SWORD | {"feats": feats, "abilities": {"Dex": 12}})
    fight.play({"bob.hit": [1] * 3}, ana="attaque à outrance")
    assert fight.told.count("miss.opportunity") == count


@pytest.mark.parametrize(("tag", "provokes"), [("mouvement", True), ("retraite", False)])
def test_leaving_a_melee_provokes_unless_one_withdraws(tag, provokes):
    fight = Arena(bob=SWORD).near("ana", "bob").play({"bob.hit": 1}, ana=tag)
    assert ("miss.opportunity" in fight.told, fight.ana.engaged) == (provokes, [])


def test_the_prone_are_easier_to_strike_harder_to_shoot_and_strike_worse():
    fight = Arena(ana=BOW, bob=SWORD, cid=SWORD | {"side": "A"})
    fight.play({"bob.hit": 10}, PRONE, ana="tir Bob", bob="attaque Ana", cid="attaque Bob")
    assert (fight.totals("armour"), fight.totals("attempt")[1]) == ([14, 10, 6], 6)


def test_standing_up_provokes():
    fight = Arena(ana=SWORD).near("ana", "bob").play({"ana.hit": 1}, PRONE, bob="se relève")
    assert (fight.told[-2:], fight.bob.has("prone")) == (["miss.opportunity", "stand"], False)


def test_a_charge_runs_double_for_plus_2_and_minus_2_armour_class():
    fight = Arena(ana=SWORD | {"at": "A1"}, bob=SWORD | {"at": "N1"})
    fight.play({"ana.hit": 5}, ana="charge Bob", bob="attaque Ana")
    assert (fight.square("ana"), fight.totals("attempt")[0]) == ("M1", 7)
    assert fight.totals("armour") == [10, 8]


@pytest.mark.parametrize(("square", "attacks"), [("C1", 2), ("H1", 1), ("I1", 0)])
def test_an_attack_closes_in_by_a_free_step_or_a_move_action(square, attacks):
    fight = Arena(ana=SWORD | {"at": "A1", "bab": 6}, bob={"at": square})
    assert len(fight.play(ana="attaque à outrance").totals("armour")) == attacks


def test_total_defence_gives_4_armour_class():
    fight = Arena(bob=SWORD).play(ana="défense totale", bob="attaque")
    assert fight.totals("armour") == [14]


def test_a_shot_into_a_grapple_finds_a_random_grappler_at_minus_4():
    fight = Arena(ana=BOW, cid={"side": "A"}).hold("cid", "bob")
    fight.play({"ana.stray": 2} | blow(4), ana="tir Bob")
    assert (fight.totals("attempt"), fight.bob.wounds, fight.cid.wounds) == ([11], 30, 26)


def test_each_range_increment_costs_2():
    fight = Arena(ana=BOW | {"at": "A1"}, bob={"at": "Z1"}).play(blow(1), ana="tir")
    assert fight.totals("attempt") == [15 - 2 * 2]


def test_a_wound_while_casting_calls_for_concentration_10_plus_damage_and_level():
    fight = Arena(ana={"spells": ["mot de douleur"]}, bob=SWORD).near("ana", "bob")
    fight.play({"bob.hit": 15, "bob.damage": 4, "ana.concentration": 14}, ana="incantation Bob")
    assert fight.told[-1] == "cast.lost"


@pytest.mark.parametrize(("damage", "last"), [(1, "hit.melee"), (2, "staggered"), (3, "victory")])
def test_nonlethal_damage_staggers_at_the_hit_points_and_fells_above(damage, last):
    fight = Arena(bob={"wounds": 2}).play(blow(damage), ana="attaque")
    assert (fight.told[-1], fight.bob.wounds) == (last, 2)


def test_the_staggered_have_one_action():
    fight = Arena(ana={"weapons": ["dague", "lance"]})
    fight.ana.body.nonlethal = 30
    assert fight.problems("dégaine lance + attaque") == ["no_time"]


@pytest.mark.parametrize(("tag", "wounds"), [("mouvement", 0), ("attaque", -1)])
def test_the_disabled_lose_a_point_by_a_strenuous_action(tag, wounds):
    assert Arena(ana=SWORD | {"wounds": 0}).play(ana=tag).ana.wounds == wounds


@pytest.mark.parametrize(("bonus", "out", "wound"), [(2, None, "dying"), (3, "dead", "dead")])
def test_minus_9_is_dying_and_minus_10_dead(bonus, out, wound):
    fight = Arena(ana=SWORD | {"damage_bonus": bonus}, bob={"wounds": 1})
    fight.play(blow(8), ana="attaque")
    assert (fight.bob.out, fight.outcome.criticals) == (out, [{"target": "bob", "wound": wound}])


def dying(wounds, **fighters):
    fight = Arena(**{"cid": {}} | fighters)
    return fight.play({"bob.stabilise": 100}, [SetWounds(fighter="bob", wounds=wounds + 1)])


@pytest.mark.parametrize(("face", "wounds", "out"), [(10, -9, None), (11, -10, "dead")])
def test_the_dying_stabilise_on_10_percent_or_lose_a_point(face, wounds, out):
    fight = dying(-9).play({"bob.stabilise": face}).play()
    assert (fight.bob.wounds, fight.bob.out, fight.outcome.dice) == (wounds, out, [])


@pytest.mark.parametrize(("face", "stable"), [(10, False), (11, True)])
def test_first_aid_stabilises_at_dc_15(face, stable):
    fight = dying(-3, cid={"heal": 4})
    fight.play({"cid.heal": face, "bob.stabilise": 99}, cid="premiers secours")
    assert fight.bob.body.stable == stable


@pytest.mark.parametrize(("face", "wounds", "awake"), [(1, -2, False), (8, 5, True)])
def test_any_healing_stabilises_and_enough_wakes(face, wounds, awake):
    fight = dying(-3, cid={"spells": ["soins légers"]})
    fight.play({"cid.cure": face, "bob.stabilise": 99}, cid="soins légers sur Bob")
    assert (fight.bob.wounds, SYSTEM.can_act(fight.state, fight.bob)) == (wounds, awake)
    assert fight.play().outcome.dice == []


@pytest.mark.parametrize(
    ("damage", "save", "on", "out"),
    [(2, 14, True, "dead"), (2, 15, True, None), (1, 1, True, None), (2, 1, False, None)],
)
def test_50_damage_kills_short_of_fortitude_15(damage, save, on, out):
    fight = Arena({"massive_damage": on}, ana=SWORD | {"damage_bonus": 48}, bob={"hp": 99})
    assert fight.play(blow(damage) | {"bob.fortitude": save}, ana="attaque").bob.out == out


@pytest.mark.parametrize(
    ("options", "out"),
    [
        ({"lethal": False}, "knocked_out"),
        ({"stop_at": "first_blood"}, "beaten"),
        ({"stop_at": "zero_wounds"}, "beaten"),
    ],
)
def test_a_fight_that_does_not_kill_stops_at_zero(options, out):
    fight = Arena(options, ana=SWORD | {"damage_bonus": 60}).play(blow(8), ana="attaque")
    assert (fight.bob.out, fight.bob.wounds, fight.outcome.criticals) == (out, 0, [])


@pytest.mark.parametrize(
    "ruling",
    [
        Remove(fighter="bob"),
        Place(fighter="bob", square="F1"),
        LiftEffect(fighter="bob", effect="grappled"),
        AddEffect(fighter="bob", effect="unconscious", turns=2),
    ],
)
def test_a_ruling_can_end_a_grapple(ruling):
    fight = Arena(ana={"at": "A1"}, bob={"at": "B1"}, cid={"at": "A9"}).hold("bob", "ana", pin=True)
    fight.play(rulings=[ruling])
    assert (fight.ana.body.holds, fight.ana.body.pinned_by) == ([], None)


def test_a_free_action_opposes_totals_and_can_seize_its_target():
    seize = Consequence(effect="grappled")
    terms = FreeTerms(words="…", test="For", opposition="Dex", targets=("cid",), success=seize)
    fight = Arena(cid={})
    fight.play({"ana.free": 4, "cid.opposition": 3}, ana=Order((Action("free", terms=terms),)))
    assert fight.ana.body.holds == ["cid"]


def test_an_absent_player_struggles_free_and_spends_nothing():
    fight = Arena(ana={"items": ["potion de soins"]}).hold().play(WIN, ana=Order(absent=True))
    assert fight.told == ["absent", "escape.won"]


def test_a_wrestler_pins_and_disarms_an_armed_foe():
    fight = Arena(ana={"player": None, "tactic": "wrestler", "bab": 11}, bob=SWORD).hold()
    assert fight.play(WIN, ana=Order()).told == ["pin.won", "disarm.won", "damage.won"]


def test_hidden_figures_show_faces_and_outcomes_only():
    fight = Arena(bob={"hidden": True, "bab": 17, "touch_ac": 13})
    fight.play({"ana.touch": 19, "ana.damage": 2} | WIN, ana="saisie Bob")
    figures = " ".join(fight.passages[0].figures)
    assert ("d20 [b]1[/b]" in figures, "17" in figures, "13" in figures) == (True, False, False)


def test_a_houses_mistake_is_named():
    with pytest.raises(ResolverError, match=r"tables\.throw\.points_per_square"):
        load_system("lutte", {"tables": {"throw": {"points_per_square": 0}}})


def test_the_fallen_do_not_block_a_corridor():
    walls = {"obstacles": ["A2", "B2", "C2", "D2"]}
    fight = Arena(grid=walls, ana={"at": "A1"}, bob={"at": "C1"}, cid={"at": "D1"})
    fight.play(rulings=[AddEffect(fighter="bob", effect="unconscious")], ana="attaque Cid")
    assert (fight.square("ana"), fight.ana.engaged) == ("C1", ["cid"])
    assert fight.square("bob") != "C1"


def test_the_story_says_what_gave_an_opportunity():
    fight = Arena(ana=SWORD).near("ana", "bob").play({"ana.hit": 1}, PRONE, bob="se relève")
    assert fight.passages[1].story.startswith("[b]Bob[/b] se découvre")
