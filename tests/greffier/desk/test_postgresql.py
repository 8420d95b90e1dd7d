"""The desk's own queries, from a first password to a deleted sheet, on the other database."""

import pytest

from greffier.demo.stage import GM
from greffier.desk import users
from tests.greffier.desk.test_access import log_in, set_password


@pytest.fixture
def setting(postgresql):
    return "phpbb", {"database": postgresql}


def test_a_fight_is_run_from_the_desk(posting, visit):
    set_password(visit(posting, None), f"/invitation/{users.invite(posting.office, GM)}")
    gm = visit(posting, None)
    posting.declare_all()
    page = log_in(gm).follow("Relire").follow("Corriger").press("Valider", {"line": "visée"})
    page = page.press("Enregistrer le texte", {"text.intro": "Il pleut.\0"}).press("Publier")
    assert "Il pleut." in posting.replies("round 1")[0].text
    assert page.follow("Historique").all("section h2") == ["Round 1", "Ouverture"]

    players = gm.open(f"/combats/{posting.fight}").follow("Leur page")
    assert players.follow("Vérifier les dés").all(".badge") == ["Conforme", "Conforme"]
    assert gm.open("/joueurs/%00").status == gm.open(f"/combats/{2**40}").status == 404

    page.follow("Réglages").press("Abandonner", {"sure": True})
    assert "Embuscade" in gm.open("/archives").text
    sheet = gm.open("/fiches").follow("Elsa").press("Renommer", {"name": "Ilse"})
    assert sheet.press("Supprimer", {"sure": True}).all(".item h3") == ["Gunther Camille"]
