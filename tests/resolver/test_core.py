"""The shared machinery, played with Hammerstadt's fighters."""

import hmac
from collections import Counter

import pytest

from resolver import (
    Action,
    Hindrance,
    ResolverError,
    Square,
    Terrain,
    carry_out,
    load_system,
    rounds,
)
from resolver.copying import copied
from resolver.dice import face_of
from resolver.enlisting import set_up
from resolver.narration import Narrator
from resolver.orders import Consequence, FreeTerms, Order
from resolver.rulings import AddEffect, Declare, Modifier, Remove
from tests.resolver.systems.hammerstadt.bout import SYSTEM, Bout, table


@pytest.mark.parametrize("seed", ["graine", "", "a" * 64, "a" * 65, "é" * 40])
def test_a_face_is_the_hmac_of_its_label(seed):
    for label in ("ada/toucher", "éloïse/toucher/2" * 9):
        digest = hmac.new(seed.encode(), f"{label}:d1000:0".encode(), "sha256").hexdigest()
        assert face_of(seed, label, 1000) == int(digest, 16) % 1000 + 1


def test_dice_are_uniform():
    counts = Counter(face_of("graine", str(label), 10) for label in range(20_000))
    # Nine degrees of freedom exceed 27.88 once in a thousand.
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 11)) < 27.88


def test_a_path_goes_round_a_wall():
    tables = [table("Ada", 50, {"at": "A1"}), table("Bob", 30, {"at": "E1"})]
    state = set_up(SYSTEM, tables, {}, {"rows": 4, "obstacles": ["C1", "C2", "C3"]})
    end, steps = Terrain(state, state.grid).approach(Square(1, 1), Square(5, 1), 20)
    assert (end.distance(Square(5, 1)), steps) == (1, 5)


@pytest.mark.parametrize(
    ("bob", "message"),
    [
        ({"side": "ada"}, "two sides"),
        ({"name": "ADA"}, "two fighters"),
        ({"wounds": 11}, "maximum of 10"),
        ({"armor": {}}, '"armour"'),
    ],
)
def test_a_mistake_in_a_fighter_is_named(bob, message):
    with pytest.raises(ResolverError, match=message):
        Bout(bob=bob)


def test_a_modifier_reaches_the_roll_and_a_removal_ends_the_fight():
    ruled = [Modifier(fighter="ada", value=15), Remove(fighter="bob", when="after")]
    bout = Bout().play("attack", rulings=ruled, ada={"hit": 55, "damage": 2})
    assert (bout.bob.wounds, bout.state.ended) == (8, True)


def test_a_free_action_is_rolled_on_its_terms():
    terms = FreeTerms(words="hop", test="F", targets=("bob",), success=Consequence(damage="1d10+3"))
    ruled = [Declare(fighter="ada", actions=(Action("free", terms=terms),))]
    assert Bout().play(rulings=ruled, ada={"free": 30, "free_damage": 4}).bob.wounds == 6


def test_alternating_turns_play_one_player_at_a_time():
    bout = Bout({"player": "a"}, {"player": "b"}, turns="alternating")
    assert [bout.play().last.actors for _ in range(3)] == [["ada"], ["bob"], ["ada"]]


def test_a_standing_order_is_not_awaited_again():
    orders = {"ada": Order((Action("aim"),), standing=True)}
    state = rounds.resolve(SYSTEM, Bout({"player": "a"}).state, orders, "").state
    assert rounds.awaited(SYSTEM, state) == []


def test_the_reserve_comes_in_on_its_round():
    late = {"bestiary": "loup", "side": "Bob", "arrives": 2}
    state = set_up(SYSTEM, [table("Ada", 50, {"B": 99}), table("Bob", 30, {"B": 99}), late])
    state = rounds.resolve(SYSTEM, rounds.open_fight(SYSTEM, state, "").state, {}, "1").state
    assert "loup" not in state.fighters
    assert "loup" in rounds.resolve(SYSTEM, state, {}, "2").actors


def test_first_blood_puts_a_fighter_out():
    assert (
        Bout(stop_at="first_blood").play("attack", ada={"hit": 1, "damage": 1}).bob.out == "beaten"
    )


@pytest.mark.parametrize(
    ("name", "said"), [("Orque", "de l’Orque"), ("Gobelin 2", "du Gobelin 2"), ("Elsa", "d’Elsa")]
)
def test_names_take_their_article_and_elide(name, said):
    bout = Bout(bob={"name": name})
    facts = {"actor": Narrator(SYSTEM, bout.state).cast[bout.bob.id]}
    assert SYSTEM.wording.fill("{actor:de}", facts) == said


def test_hidden_figures_show_faces_and_no_sums():
    bout = Bout({"player": "a"}, hide_npcs=True).play(b="attack", bob={"hit": 6, "damage": 2})
    line = bout.passages[-1].figures[0]
    assert "d100 [b]6[/b]" in line
    assert not any(word in line for word in ("CC", "BF", "="))


def test_a_copied_state_is_equal_and_shares_nothing_that_a_round_changes():
    state = Bout({"at": "A1"}, {"at": "B1"}).state
    copy = copied(state)
    assert copy == state
    copy.fighters["ada"].body.gear[0].place = "ground"
    copy.fighters["ada"].body.armour["head"] = 3
    copy.fighters["ada"].engaged.clear()
    ada = state.fighters["ada"]
    assert (ada.body.gear[0].place, ada.body.armour["head"], ada.engaged) == (
        "right_arm",
        0,
        ["bob"],
    )


def test_a_side_in_reserve_is_the_same_side_whatever_its_case():
    late = {"bestiary": "loup", "side": "bob", "arrives": 2}
    state = set_up(SYSTEM, [late, table("Ada", 50, {}), table("Bob", 30, {})])
    assert state.reserve[0].side == state.fighters["bob"].side


def tried(action, default):
    """The kinds attempted, in a game where only `last` can be done."""

    def perform(kinds, action):
        kinds.append(action.kind)
        if action.kind != "last":
            raise Hindrance("no", default)

    kinds = []
    carry_out(kinds, action, perform, lambda *_: None)
    return kinds


def test_every_fallback_is_followed_however_many_there_are():
    action = Action("last")
    for _ in range(9):
        action = Action("first", fallback=(action,))
    assert tried(action, Action("default")) == ["first"] * 9 + ["last"]


def test_defaults_that_lead_back_to_each_other_run_out():
    assert tried(Action("first"), Action("again")) == ["first"] + ["again"] * 5


def test_someone_who_fell_beyond_the_edge_is_drawn_on_the_map():
    bout = Bout({"at": "B1"}, {"at": "C1"})
    bout.ada.at, bout.ada.out = Square(-1, 0), "dead"
    assert Terrain(bout.state, bout.state.grid).reframe() == (0, 0)
    assert bout.ada.at == Square(1, 1)


@pytest.mark.parametrize(("part", "chance"), [("cc", 50), ("all", 50), ("CT", 40)])
def test_a_lasting_modifier_applies_to_the_test_that_it_names(part, chance):
    ruled = [AddEffect(fighter="ada", effect="modifier", value=10, part=part)]
    assert Bout().play("attack", rulings=ruled).chances("ada") == [chance]


@pytest.mark.parametrize(("effect", "part"), [("modifier", "CCC"), ("numb_arm", "left_leg")])
def test_an_effect_on_a_part_that_it_cannot_have_is_refused(effect, part):
    with pytest.raises(ResolverError, match=f'part: unknown .* "{part}"'):
        Bout().play(rulings=[AddEffect(fighter="ada", effect=effect, part=part)])


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ({"tables": 3}, 'tables: "3" should be a table'),
        ({"tables": {"modifier": {}}}, 'Did you mean "modifiers"'),
        ({"bestiary": {"troll": "grand"}}, 'bestiary.troll: "grand" should be a table'),
        ({"wording": {"story": {"free": "Hop."}}}, "wording.story.free.attempt: this sentence"),
        ({"wording": {"story": {"wait": {"a": "Hop."}}}}, "wording.story.wait: this sentence"),
    ],
)
def test_a_house_file_of_the_wrong_shape_is_named(house, message):
    with pytest.raises(ResolverError, match=message):
        load_system("hammerstadt", house).wording.template("title")


@pytest.mark.parametrize("field", ["{acteur}", "{actor:du}", "{n:z}"])
def test_a_field_that_a_sentence_cannot_fill_is_named(field):
    facts = {"actor": Narrator(SYSTEM, Bout().state).cast["ada"], "n": 2}
    with pytest.raises(ResolverError) as caught:
        SYSTEM.wording.fill(f"Voici {field}.", facts)
    assert str(caught.value).endswith(f"wording: {field}.")
