"""The review when a round does not simply go out."""

import pytest

from greffier.demo.stage import GM
from tests.greffier.polling.test_restored import answered_then_forgotten
from tests.greffier.table import fighter


def test_an_unsure_reading_is_flagged_until_it_is_confirmed(lay_table, review):
    table = lay_table().start(opened=False)
    table.declare_all()
    table.publish()
    page = review(table)
    assert page.all(".doubt")[0] == "Posté avant l’ouverture du combat"
    page = page.press("Confirmer").press("Confirmer")
    assert "à confirmer" not in page.text
    assert not table.gathering.unsure


def test_a_held_reply_can_be_changed_by_nobody_and_resent_by_the_gm(posting, review):
    posting.declare_all()
    with posting.docket() as docket:
        docket.round.status = "held"
    page = review(posting)
    assert "La réponse attend un modérateur" in page.text
    assert "Corriger" not in page.text
    page.press("Renvoyer la réponse")
    assert len(posting.replies("round 1")) == 1


def test_a_reply_in_the_gms_own_words_is_declared_published(table, review):
    table.declare_all()
    post = table.post(GM, "Les coups pleuvent, et chacun tient bon.")
    table.poll()
    page = review(table)
    assert page.root.xpath("//select[@name='post']/option/@value") == ["", str(post)]
    page.press("Déclarer le round publié", {"post": str(post)})
    assert table.where == (2, "collecting")


@pytest.mark.parametrize("publish", ["paste", "post"])
def test_nothing_is_offered_for_a_round_that_the_topic_has_answered(lay_table, review, publish):
    table = lay_table(publish=publish).start()
    answered_then_forgotten(table)
    page = review(table)
    assert "il n’y a rien à publier" in page.text
    assert not any(word in page.text for word in ("Publier", "Copier", "BBCode de", "prêt"))
    page.press("Déclarer le round publié", {"post": str(table.board.posts(table.topic)[-1].id)})
    assert table.where == (2, "collecting")


def test_a_round_that_would_publish_itself_is_held_back(lay_table, review):
    table = lay_table(publish="post").start(auto_publish=True)
    table.declare_all()
    review(table).press("Le retenir")
    table.clock.advance(hours=2)
    table.poll()
    assert not table.replies("round 1")


def test_a_player_is_asked_whether_to_spend_a_fate_point(lay_table, review):
    cast = [
        fighter("Gunther", "Milice", "Camille", wounds=0, fate=1),
        fighter("Ogre", "Ogres", profile={"CC": 100, "F": 200}),
    ]
    table = lay_table(publish="post").start(cast, options={"fate_points": True})
    table.post("Camille", "[action]visée[/action]")
    table.poll()
    page = review(table)
    for purpose, face in (("hit", "10"), ("critical", "5")):
        typed = {"fighter": "ogre", "purpose": purpose, "face": face}
        page = page.follow("Dé saisi").press("Valider", typed)
    page = page.press("Demander à Camille")
    assert "Greffier pose la question" in page.text
    assert len(table.replies("point de destin")) == 1


def test_the_only_gm_may_look_at_their_own_fight_and_the_reply_says_so(lay_table, review):
    cast = [fighter("Gunther", "Milice", GM), fighter("Grunt", "Orques")]
    table = lay_table(publish="post").start(cast, auto_publish=True)
    table.post(GM, "[action]attaque Grunt[/action]")
    table.poll()
    assert GM not in table.text()
    page = review(table).press("Lire ce round quand même")
    assert page.all(".forum")
    assert GM in table.text()


def test_a_correction_is_given_up(table, visit):
    table.play_round()
    page = visit(table).open(f"/combats/{table.fight}").press("Rouvrir")
    assert "rectificatif" not in page.press("Renoncer").text
    assert table.where == (2, "collecting")


def test_a_stranger_who_declares_can_be_brought_in(table, review):
    table.stage.join("Dominique")
    table.post("Dominique", "[action]attaque Gobelin 1[/action]")
    table.poll()
    page = review(table).follow("Faire entrer son personnage")
    page = page.press("Valider", {"member": "garde", "side": "Milice"})
    assert "Garde : attaque Gobelin 1" in page.text
