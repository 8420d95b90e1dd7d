"""What the reply tells of a round, and what it advises for the next."""

from tests.resolver.systems.cthulhu.cellar import (
    CHEST,
    RIGHT_ARM,
    RIGHT_LEG,
    SABRE,
    Fight,
    ada,
    bob,
    cyd,
    hit,
)


def test_a_shot_with_a_dropped_gun_picks_it_up():
    fight = Fight(ada(weapons=SABRE), bob(weapons=["revolver 38"]), locations=True)
    hit(fight, 3, RIGHT_ARM)
    assert fight.problems("bob", "tir Ada") == ["ground"]
    assert fight.play(bob="tir Ada").told("pick_up")


def test_a_rifle_in_one_hand_is_blamed_on_the_wound():
    fight = Fight(ada(weapons=SABRE), bob(weapons=["carabine"]), locations=True)
    assert hit(fight, 3, RIGHT_ARM).problems("bob", "tir Ada") == ["no_limb"]


def test_the_dead_are_not_first_told_that_they_are_lame():
    fight = Fight(
        ada(weapons=SABRE), bob(player=None, wounds=5), locations=True, npc_sudden_death=True
    )
    hit(fight, 5, RIGHT_LEG, parry=99)
    assert (fight.told("killed"), fight.told("disabled.right_leg")) == (True, False)


def test_medicine_lasts_while_the_chest_still_bleeds():
    fight = Fight(ada(weapons=SABRE), bob(), cyd(), locations=True, low_mortality=True)
    hit(fight, 13, CHEST)  # 12 - 13, then a point for the chest
    for _ in range(2):
        fight.play({"cyd": {"medicine": 5, "first_aid": 99}}, cyd="médecine Bob")
        assert not fight.rolled("bleed")
    assert fight["bob"].body.deficit == 4


def test_the_second_shot_is_offered_when_the_option_is_on():
    fight = Fight(ada(weapons=["pistolet 45"]), bob(), second_shot=True)
    assert "ou 2 au prix de la moitié de son initiative" in fight.advice("ada")


def test_a_hidden_fighter_who_hurries_shows_no_initiative():
    gunman = bob(player=None, hidden=True, weapons=["pistolet 45"])
    fight = Fight(ada(), gunman, second_shot=True)
    fight.play({"bob": {"hit": [99, 99]}}, bob="tir 2 balles Ada")
    [hurry] = [each for each in fight.passages() if "seconde balle" in each.story]
    assert hurry.figures == []


def test_the_dying_are_given_the_right_round_when_turns_alternate():
    fight = hit(Fight(ada(weapons=SABRE), bob(), cyd(), turns="alternating"), 12)
    assert "à la fin du prochain round" in fight.advice("bob")
    assert "à la fin de ce round" in fight.play().advice("bob")
