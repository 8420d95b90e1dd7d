import pytest

from resolver import Action
from resolver.orders import FreeTerms
from resolver.rulings import AddEffect
from tests.resolver.systems.arpenteurs.arena import HIT, SYSTEM, Arena, ana, bram, cyr


def test_the_five_phases_keep_their_order_whatever_the_order_declared():
    fight = Arena(ana(), bram())
    deeds = fight.actions("ana", "déplacement + tir Bram + action psychique Bram + attaque Bram")
    fight.play(ana=(Action("free", terms=FreeTerms(words="crie")), *deeds))
    kinds = [event.kind.partition(".")[0] for event in fight.outcome.events if event.actor == "ana"]
    assert kinds == ["melee", "psychic", "ranged", "move", "free", "free"]


def test_a_slow_blow_comes_before_a_quick_shot():
    fight = Arena(ana(REFLEXES=1), bram(REFLEXES=9, health=3))
    fight.play({"ana.hit": HIT}, ana="attaque Bram", bram="tir Ana")
    assert fight.attacks == [("ana", "melee", "bram")]


def test_close_combat_goes_by_descending_reflexes():
    fight = Arena(ana(REFLEXES=2), bram(REFLEXES=1), cyr(REFLEXES=5))
    fight.play(ana="attaque Bram", bram="attaque Ana", cyr="attaque Ana")
    assert [attacker for attacker, _, _ in fight.attacks] == ["cyr", "ana", "bram"]


def test_one_felled_by_a_quicker_blow_never_strikes():
    fight = Arena(ana(REFLEXES=4), bram(health=3), cyr())
    fight.play({"ana.hit": HIT}, ana="attaque Bram", bram="attaque Ana")
    assert fight.attacks == [("ana", "melee", "bram")]


@pytest.mark.parametrize(("tag", "reflexes"), [("attaque", 3), ("tir", 9), ("action psychique", 9)])
def test_simultaneous_attacks_can_fell_both_fighters(tag, reflexes):
    fight = Arena(ana(health=3, REFLEXES=reflexes), bram(health=3))
    fight.play({"ana.hit": HIT, "bram.hit": HIT}, ana=f"{tag} Bram", bram=f"{tag} Ana")
    assert (fight["ana"].out, fight["bram"].out) == ("knocked_out", "knocked_out")
    assert "Plus personne" in fight.text


def test_a_wound_does_not_hamper_a_simultaneous_shot():
    fight = Arena(ana(weapons=["fusil"]), bram())
    fight.play({"ana.hit": HIT}, ana="tir Bram", bram="tir Ana")
    assert fight.terms("bram", "hit") == [{"TIR": 3, "DF": -3}]
    fight.play(bram="tir Ana")
    assert fight.terms("bram", "hit") == [{"TIR": 3, "DF": -3, "wounded": -1}]


def test_a_single_action_bears_no_extra_df():
    fight = Arena(ana(), bram()).play(ana="attaque Bram")
    assert fight.terms("ana", "hit") == [{"COMBAT": 3, "DF": -3}]


@pytest.mark.parametrize(
    ("tag", "penalties"),
    [
        ("attaque Bram + tir Bram", [-1, -1]),
        ("attaque Bram + déplacement + esquive", [-2]),
        ("attaque x3 Bram", [-2, -2, -2]),
        ("tir x5 Bram", [-4] * 5),
    ],
)
def test_each_extra_action_adds_one_df_to_them_all(tag, penalties):
    fight = Arena(ana(), bram()).play(ana=tag)
    assert [terms["extra_actions"] for terms in fight.terms("ana", "hit")] == penalties


def test_an_illegal_action_is_reported_cut_and_adds_no_df():
    fight = Arena(ana(weapons=["épée"]), bram())
    actions = fight.actions("ana", "tir Bram + attaque Bram")
    problems = SYSTEM.problems(fight.state, fight["ana"], actions)
    assert [note.facts["why"] for note in problems] == ["no_launcher"]
    fight.play(ana=actions)
    assert fight.terms("ana", "hit") == [{"COMBAT": 3, "DF": -3}]
    assert "Ana[/b] ne peut pas tirer" in fight.text


def test_a_psychic_action_needs_a_score():
    fight = Arena(ana(PSY=0), bram()).play(ana="action psychique Bram sinon attaque Bram")
    assert fight.attacks == [("ana", "melee", "bram")]


def test_a_weapon_that_is_not_carried_gives_way_to_the_usual_one():
    fight = Arena(ana(), bram()).play({"ana.hit": HIT}, ana="attaque Bram à la hache")
    assert fight.terms("bram", "size") == [{"TAILLE": 3, "ND": -4}]
    assert fight.told("other_weapon") == ["ana"]


def test_a_blow_whose_target_has_fallen_goes_to_the_nearest_enemy():
    fight = Arena(ana(), bram(health=3), cyr()).play({"ana.hit": HIT}, ana="attaque x2 Bram")
    assert [target for _, _, target in fight.attacks] == ["bram", "cyr"]
    assert "Bram n’est plus à combattre" in fight.text


def test_a_fallback_waits_for_its_own_phase():
    fight = Arena(ana(), bram(health=3), cyr())
    tag = "attaque Bram + attaque Bram sinon tir Cyr"
    fight.play({"ana.hit": HIT}, ana=tag, cyr="action psychique Ana")
    assert fight.attacks[1:] == [("cyr", "psychic", "ana"), ("ana", "ranged", "cyr")]


def test_cover_taken_this_round_only_hinders_later_shots():
    fight = Arena(ana(), bram()).play(ana="déplacement à couvert", bram="tir Ana")
    assert fight.terms("bram", "hit") == [{"TIR": 3, "DF": -3}]
    fight.play(bram="tir Ana")
    assert fight.terms("bram", "hit") == [{"TIR": 3, "DF": -3, "cover": -2}]


def test_striking_leaves_cover():
    fight = Arena(ana(), bram()).play(ana="déplacement à couvert")
    assert not fight.play(ana="attaque Bram")["ana"].has("cover")


def test_a_blow_at_someone_out_of_reach_becomes_a_move_towards_them():
    fight = Arena(ana(), bram(), start_apart=True).play(ana="attaque x2 Bram")
    assert (fight.attacks, fight.told("move.towards")) == ([], ["ana"])
    assert fight.play(ana="attaque Bram").attacks == [("ana", "melee", "bram")]


@pytest.mark.parametrize("reflexes", [1, 9])
def test_nobody_gets_away_from_one_who_follows(reflexes):
    fight = Arena(ana(REFLEXES=reflexes), bram(), cyr())
    fight.play(ana="déplacement loin de Bram", bram="déplacement vers Ana")
    fight.play(bram="attaque Ana", cyr="attaque Ana")
    assert fight.attacks == [("bram", "melee", "ana")]


def test_one_who_flees_is_shot_at_first():
    fight = Arena(ana(), bram()).play(ana="quitte le combat", bram="tir Ana")
    assert (fight.attacks, fight["ana"].out) == ([("bram", "ranged", "ana")], "fled")


def test_one_who_yields_is_spared():
    fight = Arena(ana(), bram(REFLEXES=9)).play(ana="se rend", bram="attaque Ana")
    assert (fight.attacks, fight["ana"].out) == ([], "yielded")


def test_a_timed_effect_lasts_through_every_phase_of_its_round():
    fight = Arena(ana(), bram())
    hindrance = AddEffect(fighter="ana", effect="hindered", turns=1, value=2)
    fight.play(rulings=[hindrance], ana="attaque Bram + tir Bram")
    assert [terms["hindered"] for terms in fight.terms("ana", "hit")] == [-2, -2]
    assert not fight["ana"].effects


@pytest.mark.parametrize(
    ("table", "kinds"),
    [
        ({"bestiary": "pillard"}, ["attack"]),
        ({"bestiary": "mercenaire"}, ["shoot", "dodge"]),
        ({"bestiary": "télépathe"}, ["psychic"]),
        ({"bestiary": "duelliste"}, ["attack", "attack"]),
    ],
)
def test_npcs_attack_with_their_best_score(table, kinds):
    state = Arena(ana(), {"name": "Bram", "side": "Rouges", **table}).state
    assert [action.kind for action in SYSTEM.tactic(state, state.fighters["bram"])] == kinds
