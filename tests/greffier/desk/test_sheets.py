"""Characters, the bestiary and starting a fight."""

import json

import pytest

from greffier import odds
from greffier.store.tables import Character, Fight
from tests.greffier.desk.visitor import spaced

SHEETS = "/forums/practice/hammerstadt/fiches"
PROFILE = {
    f"sheet.profile.{key}": "35" for key in ("CC", "CT", "F", "E", "Ag", "Int", "FM", "Soc")
} | {"sheet.profile.B": "12", "sheet.profile.A": "1", "sheet.profile.M": "4"}
POSTED = "Nom : Odo\nCC 39 CT 25 F 44 E 40 Ag 27 Int 30 FM 30 Soc 30\nA 1 B 13 M 4\nArmes : dague"


@pytest.fixture
def board(lay_table):
    return lay_table()


def rows(table, kind):
    with table.office.database.transaction() as session:
        return session.query(kind).all()


def create(gm, name="Gunther", **typed):
    page = gm.open(f"{SHEETS}/nouvelle")
    return page.press("Enregistrer", {"name": name, "player": "Camille", **PROFILE, **typed})


def test_a_character_is_created_duplicated_and_edited(board, visit):
    page = create(visit(board), **{"sheet.weapons": "arc\ndague"})
    page = page.follow("Dupliquer").press("Enregistrer", {"name": "Odo"})
    page = page.press("Enregistrer", {"sheet.profile.CC": "50"})
    found = {each.name: each.sheet for each in rows(board, Character)}
    assert [found[name]["profile"]["CC"] for name in ("Gunther", "Odo")] == [35, 50]
    assert found["Odo"]["weapons"] == ["arc", "dague"]
    assert "CC : 35 → 50" in page.text


def test_a_mistake_keeps_the_form_and_offers_the_nearest_name(board, visit):
    page = create(visit(board), **{"sheet.weapons": "dage"})
    assert page.status == 422
    assert "dague" in page.all(".notice.bad")[0]
    assert (page.value("name"), page.value("sheet.weapons")) == ("Gunther", "dage")


def test_healing_is_recorded_once_and_a_stale_sheet_cannot_undo_it(board, visit):
    page = create(visit(board), **{"sheet.wounds": "4"})
    assert "7/12" in page.press("Appliquer", {"healed": "3"}).text
    assert page.press("Appliquer", {"healed": "3"}).status == 422
    clash = page.press("Enregistrer", {"sheet.profile.CC": "50"})
    assert "a changé entre-temps" in clash.text
    assert clash.value("sheet.wounds") == "7"


def test_a_sheet_is_imported_from_its_post(board, visit):
    url = board.board.topic_url(board.new_topic(POSTED, "Sacha"))
    page = visit(board).open(SHEETS).follow("Importer").press("Lire la fiche", {"url": url})
    assert not rows(board, Character)
    page.press("Enregistrer")
    (odo,) = rows(board, Character)
    assert (odo.name, odo.player, odo.sheet["profile"]["F"]) == ("Odo", "Sacha", 44)


def test_only_configured_boards_are_fetched(board, visit):
    gm, elsewhere = visit(board), f"{board.board.url}/ailleurs/viewtopic.php?t=1"
    refusals = (
        gm.open(f"{SHEETS}/import").press("Lire la fiche", {"url": elsewhere}),
        gm.open("/combats/nouveau").press("Continuer", {"sujet": elsewhere}),
    )
    assert all("aucun des forums suivis" in page.text for page in refusals)
    assert not board.board.requests


@pytest.fixture
def casting(board, visit):
    gm = visit(board)
    create(gm)
    create(gm, "Pia", player="Dominique")
    board.new_topic()
    board.post("Camille", "Présent !")
    board.post("Sacha", "Moi aussi.")
    typed = {"sujet": board.board.topic_url(board.topic), "rules": "hammerstadt"}
    return gm.open("/").follow("Nouveau combat").press("Continuer", typed)


def test_those_who_posted_are_offered(casting):
    assert casting.root.xpath("//input[@name='character'][@checked]/@value") == ["Gunther"]
    assert "Sacha a posté, mais n’a pas de fiche." in casting.text


def test_a_new_fight_gives_its_opening_with_everyone_on_the_map(board, casting):
    typed = {"creatures.0.bestiary": "gobelin", "creatures.0.count": "3", "mapped": True}
    page = casting.press(
        "Rédiger l’ouverture", {**typed, "options.lethal": None, "deadline_days": "7"}
    )
    assert "Gobelin 3" in page.all(".forum")[0]
    board.fight = rows(board, Fight)[0].id
    state = board.gathering.state
    assert not state.options.lethal
    assert board.standing.fight.settings["deadline_days"] == 7
    assert len({each.at for each in state.fighters.values()}) == 4
    assert state.fighters["gunther"].at.column < state.fighters["gobelin-1"].at.column


def test_a_fight_with_one_side_is_refused_and_the_form_kept(board, casting):
    page = casting.press("Rédiger l’ouverture", {"titre": "Seul"})
    assert "au moins deux camps" in page.text
    assert page.value("titre") == "Seul"
    assert not rows(board, Fight)


def test_the_odds_come_with_progress_and_store_nothing(board, casting, monkeypatch):
    monkeypatch.setattr(odds, "RUNS", 60)
    data = dict(casting.root.forms[-1].form_values()) | {"creatures.0.bestiary": "gobelin"}
    with casting.client.post("/forums/practice/hammerstadt/chances", data=data) as response:
        *progress, result = map(json.loads, response.text.splitlines())
    assert [each["done"] for each in progress] == [20, 40, 60]
    assert all(words in spaced(result["html"]) for words in ("Adversaires", "Risque de mort", "±"))
    assert not rows(board, Fight)
