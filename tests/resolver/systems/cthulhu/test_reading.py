"""Tags and prose."""

import json
from pathlib import Path

import pytest

from greffier.cli.parse import BatchPost, verdict
from resolver import Action
from resolver.narration import Narrator
from tests.resolver.systems.cthulhu.cellar import BOOK, SYSTEM, Fight, ada, bob, cyd, fighter

POSTS = Path(__file__).parents[4] / "fixtures" / "posts" / "cthulhu.jsonl"


def scene(weapons):
    return Fight(ada(weapons=weapons), bob(), cyd(), fighter("Dan", "A", 5))


def test_the_labelled_posts_keep_their_score_and_no_misreading_is_sure():
    posts = [json.loads(line) for line in POSTS.read_text("utf-8").splitlines()]
    read = [(post, verdict(BatchPost(**post).read(BOOK.vocabulary))) for post in posts]
    wrong = [
        got for post, got in read if (got["actions"], got["ask"]) != (post["expect"], post["ask"])
    ]
    assert len(wrong) <= 2
    assert not any(got["sure"] for got in wrong)


@pytest.mark.parametrize(
    ("line", "kind", "args"),
    [
        ("tire deux fois sur Bob", "shoot", {"shots": "2"}),
        ("tir x3 Bob", "shoot", {"shots": "3"}),
        ("2 tirs sur Bob", "shoot", {"shots": "2"}),
        ("double tir sur Bob", "shoot", {"shots": "2"}),
        ("tire sur Bob avec son revolver", "shoot", {"weapon": "pistolet 45"}),
        ("tire sur Bob avec son fusil", "shoot", {"weapon": "carabine"}),
        ("attaque Bob au pistolet", "shoot", {"weapon": "pistolet 45"}),
        ("coup de crosse à Bob", "attack", {"weapon": "arme improvisée"}),
        ("coup de pied à Bob", "attack", {"weapon": "coup de pied"}),
    ],
)
def test_everyday_words_name_the_fighter_s_own_weapon(line, kind, args):
    assert scene(["pistolet 45", "carabine"]).order("ada", line).actions == (
        Action(kind, "bob", args),
    )


DESCRIBED = [
    *(
        Action(kind)
        for kind in ("dodge", "parry", "escape", "first_aid", "reload", "free_weapon", "stand")
    ),
    *(Action(kind, "bob") for kind in ("attack", "shoot", "parry", "grapple")),
    *(Action(kind, "dan") for kind in ("first_aid", "medicine")),
    *(Action("shoot", "bob", {"shots": shots}) for shots in ("1", "2", "3", "all")),
    *(
        Action("attack" if each.is_melee else "shoot", "bob", {"weapon": name})
        for name, each in SYSTEM.tables.weapons.items()
    ),
    Action("shoot", "cyd", {"weapon": "revolver 38", "shots": "2"}, (Action("reload"),)),
    Action("shoot", None, {"pick": "weakest"}),
    Action("draw", None, {"weapon": "pistolet 22"}),
    Action("move", None, {"direction": "away", "of": "bob"}),
    Action("move", None, {"square": "C4"}),
]


@pytest.mark.parametrize(
    "action", DESCRIBED, ids=lambda each: "-".join([each.kind, *each.args.values()])
)
def test_a_described_action_is_read_back(action):
    fight = scene([name for name, each in SYSTEM.tables.weapons.items() if not each.anyone])
    assert fight.order("ada", Narrator(SYSTEM, fight.state).describe([action])).actions == (action,)


def test_a_blow_that_names_nobody_goes_to_the_only_enemy_still_conscious():
    fight = Fight(ada(), bob(wounds=1), cyd())
    assert [each.target for each in fight.order("ada", "attaque").actions] == ["cyd"]
