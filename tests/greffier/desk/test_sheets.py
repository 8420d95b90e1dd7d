"""Characters, the bestiary and starting a fight."""

import json

import pytest

from greffier import odds
from greffier.fights import deciding, publishing
from greffier.store.tables import Character, Fight, SheetChange
from resolver.rulings import EndFight, Reinforce, SetWounds
from tests.greffier.desk.visitor import spaced
from tests.greffier.table import ambush, fighter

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


def test_the_game_is_asked_until_the_board_has_a_sheet(board, visit):
    gm = visit(board)
    assert gm.open("/combats/nouveau").value("rules") == ""
    assert "Hammerstadt" in gm.open("/fiches").follow("Hammerstadt").follow("Importer").text
    create(gm)
    assert gm.open("/combats/nouveau").value("rules") == "hammerstadt"
    assert gm.open("/fiches").url.endswith(SHEETS)


def test_a_death_is_undone_and_the_character_can_fight_again(board, visit):
    gm, casting = visit(board), "/forums/practice/hammerstadt/combat"
    page = create(gm).press("Enregistrer", {"dead": True, "sheet.wounds": "0"})
    assert "restants : 12 → 0" in page.text
    assert "Ce personnage est mort" in page.all(".notice.bad")[0]
    assert "Gunther" not in gm.open(casting).text
    assert not page.press("Enregistrer", {"dead": None}).all(".notice.bad")
    assert "Gunther" in gm.open(casting).text


def test_the_history_tells_of_a_death_its_undoing_and_a_new_player(board, visit):
    page = create(visit(board)).press("Enregistrer", {"dead": True})
    page = page.press("Enregistrer", {"dead": None}).press("Enregistrer", {"player": "Noa"})
    assert page.press("Enregistrer").all(".list strong") == [
        "Changement de joueur",
        "Mort annulée",
        "Mort hors combat",
        "Fiche enregistrée",
    ]
    assert "Compte du joueur : Camille → Noa" in page.text


def test_a_fight_that_gives_a_character_to_another_player_says_so_in_the_history(board, visit):
    create(visit(board))
    board.start([fighter("Gunther", "Milice", "Sacha"), fighter("Grunt", "Orques")])
    assert "Compte du joueur : Camille → Sacha" in visit(board).open("/fiches/1").text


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


def test_a_character_is_renamed_but_never_to_anothers_name(board, visit):
    gm = visit(board)
    create(gm, "Odo")
    page = create(gm).press("Renommer", {"name": "odo"})
    assert "existe déjà" in page.text
    page = page.press("Renommer", {"name": "GUNTHER"}).press("Renommer", {"name": "Günther II"})
    assert "Nom : GUNTHER → Günther II" in page.text
    assert {each.slug for each in rows(board, Character)} == {"odo", "gunther-ii"}


def test_a_sheet_is_deleted_only_on_confirmation_and_as_it_was_seen(board, visit):
    page = create(visit(board))
    assert page.press("Supprimer").status == 422
    renamed = page.press("Renommer", {"name": "Odo"})
    assert "a changé entre-temps" in page.press("Supprimer", {"sure": True}).text
    assert "La fiche « Odo » est supprimée." in renamed.press("Supprimer", {"sure": True}).text
    assert rows(board, Character) == rows(board, SheetChange) == []


@pytest.mark.parametrize("place", ["field", "reserve", "ruling"])
@pytest.mark.parametrize("key", ["character", "bestiary"])
def test_a_sheet_that_a_running_fight_needs_is_neither_renamed_nor_deleted(
    board, visit, key, place
):
    page = create(visit(board), "Odo", creature=key == "bestiary" or None)
    entry = {key: "Odo", "side": "Milice", "arrives": 3 if place == "reserve" else 0}
    board.start(ambush() if place == "ruling" else [*ambush(), entry])
    if place == "ruling":
        with board.amending() as docket:
            deciding.rule(docket, Reinforce(entry=entry))
    for label, typed in (("Renommer", {"name": "Pia"}), ("Supprimer", {"sure": True})):
        assert "figure dans le combat « Embuscade »" in page.press(label, typed).text


def test_a_correction_reaches_a_character_renamed_since_the_fight_ended(board, visit):
    def end_with(wounds):
        with board.amending() as docket:
            deciding.rule(docket, SetWounds(fighter="gunther", wounds=wounds, when="after"))
            deciding.rule(docket, EndFight(when="after"))
            deciding.close(docket)
        board.publish()

    board.start([fighter("Gunther", "Milice", "Camille"), fighter("Grunt", "Orques")])
    end_with(20)
    gm = visit(board)
    gm.open("/fiches/1").press("Renommer", {"name": "Odo"})
    create(gm, "Gunther", **{"sheet.wounds": "12"})
    with board.docket() as docket:
        publishing.reopen(docket)
    end_with(15)
    wounds = {each.name: each.sheet["wounds"] for each in rows(board, Character)}
    assert wounds == {"Odo": 15, "Gunther": 12}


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


def test_a_mount_has_the_figures_typed_and_an_unknown_one_is_refused(board, casting):
    typed = {"creatures.0.bestiary": "gobelin", "pieces.0.name": "Cheval", "pieces.0.at": "A1"}
    page = casting.press("Rédiger l’ouverture", {**typed, "pieces.0.figures": "galop : 8"})
    assert "« galop » n’est pas une caractéristique" in page.text
    page.press("Rédiger l’ouverture", {"pieces.0.figures": "m : 8"})
    board.fight = rows(board, Fight)[0].id
    state = board.gathering.state
    assert [(each.name, each.figures) for each in state.pieces] == [("Cheval", {"M": 8})]
    assert state.grid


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
