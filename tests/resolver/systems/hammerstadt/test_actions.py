from itertools import product

import pytest

from resolver import Action, ResolverError, rounds
from resolver.enlisting import set_up
from resolver.orders import Order
from resolver.rulings import AddEffect
from resolver.systems.hammerstadt.damage import locate
from tests.resolver.systems.hammerstadt.bout import SWORD, SYSTEM, Bout, actions, faces, table

BOW = {"weapons": ["arc"]}
MAGE = {"Mag": 2, "spells": ["fléchette magique", "foudre"]}


@pytest.mark.parametrize(
    ("face", "location"),
    [
        (51, "head"),
        (61, "right_arm"),
        (5, "left_arm"),
        (27, "body"),
        (9, "right_leg"),
        (100, "left_leg"),
    ],
)
def test_the_location_is_the_reversed_roll(face, location):
    assert locate(SYSTEM.tables, face)[0] == location


@pytest.mark.parametrize("miss", [0, 1])
@pytest.mark.parametrize(
    ("plan", "ada", "bob", "chance"),
    [
        ("attack", {}, {}, 40),
        ("aim attack", {}, {}, 50),
        ("aim shoot", BOW, {}, 50),
        ("shoot", {**BOW, "at": "A1"}, {"at": "N1"}, 20),
        ("charge", {}, {}, 50),
        ("charge", {"at": "A1"}, {"at": "F1"}, 50),
        ("charge", {"at": "A1"}, {"at": "E1"}, 40),
        ("move attack", {"at": "A1"}, {"at": "F1"}, 40),
    ],
)
def test_a_blow_hits_on_its_chance_or_less(plan, ada, bob, chance, miss):
    bout = Bout(ada, bob).play(plan, ada={"hit": chance + miss, "damage": 4})
    assert bout.bob.wounds == (10 if miss else 6)


def test_exactly_zero_wounds_is_no_critical():
    bout = Bout().play("attack", ada={"hit": 1, "damage": 10})
    assert (bout.bob.wounds, bout.last.criticals) == (0, [])


def test_a_charge_that_falls_short_only_moves():
    bout = Bout({"at": "A1"}, {"at": "K1"}).play("charge")
    assert (bout.ada.at.name, bout.last.dice) == ("I1", [])


def test_a_swift_attack_strikes_once_for_each_point_of_a():
    assert (
        Bout({"A": 3}).play("swift_attack", ada={"hit": [1, 99, 2], "damage": [2, 3]}).bob.wounds
        == 5
    )


@pytest.mark.parametrize(
    ("plan", "why"),
    [
        ("attack attack", "second_attack"),
        ("aim attack parry", "no_time"),
        ("parry attack", "not_last"),
        ("swift_attack", "one_attack"),
    ],
)
def test_an_illegal_declaration_is_a_problem_and_is_cut(plan, why):
    bout = Bout()
    notes = SYSTEM.problems(bout.state, bout.ada, actions(plan, "bob"))
    assert [note.facts["why"] for note in notes] == [why]
    assert (bout.play(plan).rolled("ada", "hit"), bout.ada.body.guard_until) == (1, 0)


def test_an_aim_carries_over_to_the_next_turn():
    assert Bout().play("aim").play("attack", ada={"hit": 50, "damage": 1}).bob.wounds == 9


def test_the_defensive_stance_costs_attackers_twenty():
    assert Bout().play("defensive_stance", "attack", bob={"hit": 21}).ada.wounds == 10


@pytest.mark.parametrize(("defence", "parries", "dodges"), [("parry", 2, 1), ("none", 0, 0)])
def test_a_shield_and_a_stance_give_two_parries_and_training_one_dodge(defence, parries, dodges):
    ada = {"weapons": [SWORD, "bouclier"], "skills": ["esquive"], "choices": {"defence": defence}}
    blows = {"hit": [1] * 4, "damage": [1] * 4}
    bout = Bout(ada, {"A": 4}).play(
        "parry", "swift_attack", ada={"parry": [50, 50], "dodge": 50}, bob=blows
    )
    assert (bout.rolled("ada", "parry"), bout.rolled("ada", "dodge")) == (parries, dodges)
    assert bout.ada.wounds == 6 + parries + dodges


@pytest.mark.parametrize(("plan", "wounds"), [("move:direction=away", 7), ("disengage", 10)])
def test_leaving_a_melee_draws_a_free_attack_unless_by_disengaging(plan, wounds):
    bout = Bout({"at": "A1"}, {"at": "B1"}).play(plan, bob={"hit": 1, "damage": 3})
    assert (bout.ada.wounds, bout.ada.at.name, bout.bob.at.name) == (wounds, "A1", "F1")


def test_a_pistol_takes_two_rounds_to_reload():
    bout = Bout({"weapons": ["pistolet"]})
    plans = ("shoot", "reload", "shoot", "shoot")
    assert [bout.play(plan, ada={"hit": 99}).rolled("ada", "hit") for plan in plans] == [1, 0, 0, 1]


def test_changing_weapon_is_half_an_action():
    bout = Bout({"weapons": ["arc", "dague"]}).play("draw attack", ada={"hit": 1, "damage": 8})
    assert bout.bob.wounds == 5


def test_fists_deal_four_less_against_double_armour():
    bout = Bout({"weapons": []}, {"armour": {"head": 1}})
    assert bout.play("attack", ada={"hit": 1, "damage": 9}).bob.wounds == 7


def test_a_rider_moves_at_the_speed_of_the_mount():
    bout = Bout({"at": "A1"}, {"at": "Z1"}, [{"name": "Cheval", "at": "B1", "M": 8}])
    assert bout.play("mount move:square=P1").ada.at.name == "I1"


@pytest.mark.parametrize(("focus", "wounds"), [(30, 5), (31, 10)])
def test_channelling_adds_mag_to_the_casting_roll(focus, wounds):
    dice = {"channel": focus, "casting": [1, 3], "damage": 5}
    bout = Bout(MAGE).play("cast:spell=fléchette_magique:channel=yes", ada=dice)
    assert bout.bob.wounds == wounds


def test_a_long_spell_carries_over():
    bout = Bout(MAGE).play("cast:spell=foudre")
    assert bout.last.dice == []
    assert bout.play("", ada={"casting": [6, 8], "damage": [1, 2]}).bob.wounds == 7


def test_healing_gives_wounds_back_and_ends_what_waited_for_it():
    ruled = [AddEffect(fighter="ada", effect="ribs")]
    bout = Bout({"skills": ["soins"], "wounds": 4})
    bout.play("skill:skill=soins", rulings=ruled, ada={"skill": 30, "healing": 3})
    assert (bout.ada.wounds, bout.ada.effects) == (7, [])


@pytest.mark.parametrize(("options", "wounds"), [({}, 20), ({"whole_book": True}, 7)])
def test_fury_adds_dice_only_by_option(options, wounds):
    dice = {"hit": 1, "fury": 40, "damage": [10, 10, 3]}
    assert Bout(bob={"B": 30}, **options).play("attack", ada=dice).bob.wounds == wounds


def test_initiative_ties_go_to_agility_then_race():
    races = {"nain": 30, "orque": 30, "skaven": 30, "elfe": 30, "ogre": 31}
    tables = [table(race, agility, {"race": race}) for race, agility in races.items()]
    dice = faces({race: {"initiative": 35 - agility} for race, agility in races.items()})
    state = rounds.open_fight(SYSTEM, set_up(SYSTEM, tables), "", faces=dice).state
    assert state.order == ["ogre", "elfe", "skaven", "orque", "nain"]


@pytest.mark.parametrize(("given", "totals"), [({2: 7}, [35, 35]), ({1: 1, 2: 7}, [29, 29])])
def test_identical_npcs_share_one_die_however_many_are_given(given, totals):
    tables = [{"bestiary": "gobelin", "count": 2, "side": "B"}, table("Ada", 50, {})]
    dice = faces({f"gobelin-{n}": {"initiative": face} for n, face in given.items()})
    state = rounds.open_fight(SYSTEM, set_up(SYSTEM, tables), "", faces=dice).state
    assert [state.fighters[f"gobelin-{n}"].body.initiative for n in (1, 2)] == totals


@pytest.mark.parametrize(
    ("given", "totals"), [({"bob": 7}, [37, 37]), ({"bob": 7, "cid": 1}, [37, 31])]
)
def test_named_npcs_with_one_sheet_share_a_die_unless_each_is_given_one(given, totals):
    twins = [table(name, 30, {"side": "B"}) for name in ("Bob", "Cid")]
    dice = faces({name: {"initiative": face} for name, face in given.items()})
    state = rounds.open_fight(
        SYSTEM, set_up(SYSTEM, [table("Ada", 50, {}), *twins]), "", faces=dice
    ).state
    assert [state.fighters[name].body.initiative for name in ("bob", "cid")] == totals


def test_an_everyday_weapon_name_is_refused_with_the_right_one():
    with pytest.raises(ResolverError, match='Did you mean "arme à une main"'):
        Bout({"weapons": ["épée"]})


def test_no_declaration_gets_more_than_two_half_actions():
    halves = {"aim": 1, "draw": 1, "defensive_stance": 2, "blow": 1}
    kinds = ("aim", "draw", "attack", "defensive_stance", "swift_attack", "charge")
    for plan in product(kinds, repeat=3):
        bout = Bout({"weapons": [SWORD, "dague"]}, {"B": 99}, two_attacks=True).play(" ".join(plan))
        assert 0 < sum(halves.get(each.kind.split(".")[0], 0) for each in bout.last.events) <= 2


@pytest.mark.parametrize("miss", [0, 1])
@pytest.mark.parametrize(
    ("option", "bob", "chance"),
    [("unaware_modifier", {"surprised": True}, 70), ("prone_modifiers", {}, 50)],
)
def test_a_house_modifier_holds_on_a_charge(option, bob, chance, miss):
    ruled = [AddEffect(fighter="bob", effect="prone")]
    bout = Bout(bob=bob, **{option: True})
    assert (
        bout.play("charge", rulings=ruled, ada={"hit": chance + 10 + miss}).rolled("ada", "damage")
        == 1 - miss
    )


def test_an_impact_weapon_keeps_the_better_of_two_dice():
    bout = Bout({"weapons": ["arme à deux mains"]}, weapon_qualities=True)
    assert bout.play("attack", ada={"hit": 1, "damage": [2, 7]}).bob.wounds == 3


@pytest.mark.parametrize(("fallback", "victim"), [((), "cid"), ((Action("attack", "dan"),), "dan")])
def test_a_blow_at_the_fallen_follows_the_fallback_or_finds_another(fallback, victim):
    enemies = [
        table(name, 20 - rank, {"side": "B"}) for rank, name in enumerate(("Bob", "Cid", "Dan"))
    ]
    state = rounds.open_fight(SYSTEM, set_up(SYSTEM, [table("Ada", 50, {}), *enemies]), "").state
    state.fighters["bob"].out = "dead"
    orders = {"ada": Order((Action("attack", "bob", fallback=fallback),))}
    outcome = rounds.resolve(
        SYSTEM, state, orders, "", faces=faces({"ada": {"hit": 1, "damage": 4}})
    )
    assert outcome.state.fighters[victim].wounds == 6
