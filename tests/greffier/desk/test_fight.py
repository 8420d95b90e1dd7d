"""A fight's own pages: map, calendar, history and the saved page."""

import io
from datetime import UTC, datetime

import httpx
import pytest
from sqlalchemy import event

from greffier.fights import deciding
from greffier.store.tables import Row
from resolver.rulings import Reinforce
from tests.greffier.table import fighter


@pytest.fixture
def mapped(lay_table):
    cast = [fighter("Gunther", "Milice", "Camille", at="A1"), fighter("Grunt", "Orques", at="D4")]
    return lay_table().start(cast)


def open_tab(visit, table, tab=""):
    return visit(table).open(f"/combats/{table.fight}{tab}")


def test_wounds_are_drawn_as_bars(lay_table, visit):
    cast = [fighter("Gunther", "Milice", "Camille", wounds=15), fighter("Grunt", "Orques")]
    page = open_tab(visit, lay_table().start(cast))
    assert sorted(page.root.xpath("//*[@class='roster']//rect/@width")) == ["100%", "25.0%"]


def test_reinforcements_are_shown_from_the_reserve_to_the_roster(lay_table, visit):
    late = [fighter("Ogre", "Orques", arrives=2), fighter("Troll", "Orques", arrives=3)]
    cast = [fighter("Gunther", "Milice", "Camille"), fighter("Grunt", "Orques"), *late]
    table = lay_table().start(cast)

    def next_round():
        table.close()
        table.publish()
        return open_tab(visit, table)

    assert open_tab(visit, table).all("#renforts") == []
    page = next_round()
    assert page.all("#renforts strong") == ["Ogre"]
    assert "joueurs : Troll (round 3)." in page.text
    with table.amending() as docket:
        deciding.rule(docket, Reinforce(entry=fighter("Loup", "Orques")))
    assert sorted(open_tab(visit, table).all("#renforts strong")) == ["Loup", "Ogre"]
    page = next_round()
    assert page.all("#renforts strong") == ["Troll"]
    assert sorted(page.all(".roster strong")) == ["Grunt", "Gunther", "Loup", "Ogre", "Troll"]


def test_fighters_and_obstacles_are_placed_from_the_map(mapped, visit):
    page = open_tab(visit, mapped).press("Placer", {"who": "grunt", "square": "c2"})
    page = page.press("Placer", {"who": "#", "square": "B2"})
    state = mapped.gathering.state
    assert (state.fighters["grunt"].at, state.grid.obstacles) == ((3, 2), [(2, 2)])
    page = page.press("Placer", {"square": "B2"})
    assert mapped.gathering.state.grid.obstacles == []
    assert page.press("Placer", {"who": "grunt", "square": "A1"}).status == 422


def test_the_deadline_is_typed_in_the_boards_time_zone(table, visit):
    page = open_tab(visit, table, "/reglages").press("Déplacer", {"until": "2027-01-12T18:30"})
    assert table.standing.deadline == datetime(2027, 1, 12, 17, 30, tzinfo=UTC)
    for typed in ("2020-01-01T10:00", "demain", "9999-12-31T23:59", ""):
        assert page.press("Déplacer", {"until": typed}).status == 422


def test_a_fight_is_paused_and_resumed(table, visit):
    page = open_tab(visit, table, "/reglages").press("Suspendre")
    assert table.standing.fight.status == "paused"
    page.press("Reprendre")
    assert table.standing.fight.status == "open"


def test_an_absence_is_announced_and_ended(table, visit):
    page = open_tab(visit, table, "/reglages")
    page = page.press("Noter", {"who": "elsa", "until": "2027-02-01T12:00"})
    assert table.standing.away == ("Elsa",)
    page.press("De retour")
    assert table.standing.away == ()


def test_settings_can_go_back_to_their_defaults(lay_table, visit):
    table = lay_table().start(deadline_days=9, default_action="parade")
    typed = {"deadline_days": "4", "default_action": "", "absence": "gm"}
    open_tab(visit, table, "/reglages").press("Enregistrer", typed)
    settings = table.standing.fight.settings
    assert [settings[key] for key in typed] == [4, None, "gm"]


def test_abandoning_needs_a_confirmation_and_leads_to_the_archives(table, visit):
    page = open_tab(visit, table, "/reglages")
    assert page.press("Abandonner").status == 422
    archives = page.press("Abandonner", {"sure": True}).follow("Combats terminés")
    assert "Abandonné" in archives.follow("Embuscade").text


def test_an_edit_is_shown_before_and_after(table, visit):
    first, _ = table.declare_all()
    table.board.edit(first, "[action]attaque Gobelin 2[/action]")
    table.poll(reread=True)
    page = open_tab(visit, table, "/historique").follow("Messages modifiés")
    assert (page.all("del"), page.all("ins")) == (["1[/action]"], ["2[/action]"])


def test_a_saved_page_stands_in_for_the_board(table, visit):
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    saved = httpx.get(table.board.topic_url(table.topic), trust_env=False).content
    page = open_tab(visit, table)

    def upload(content):
        return page.press("Lire cette page", {"page": (io.BytesIO(content), "sujet.html")})

    assert upload(b"<p>Bonjour</p>").status == 422
    assert upload(b"").status == 422
    assert "Gunther : attaque Gobelin 1" in upload(saved).text


def test_an_oversized_request_is_refused_with_the_limits(table, visit):
    response = visit(table).client.post("/connexion", data={"name": "x" * 8_000_001})
    assert response.status_code == 413
    assert "8 Mo" in response.text


def test_an_alert_is_shown_until_it_is_filed(table, visit):
    with table.docket() as docket:
        docket.alert("locked")
    page = visit(table).open("/")
    assert "Le sujet est verrouillé" in page.text
    assert "Rien ne vous attend." in page.press("Classer").text


def test_pages_load_no_more_rows_as_the_fight_goes_on(lay_table, visit):
    cast = [fighter("Gunther", "Milice", "Camille", 1000), fighter("Grunt", "Orques", None, 1000)]
    table = lay_table().start(cast)
    gm, own, link = visit(table), f"/combats/{table.fight}", table.standing.fight.link
    paths = [
        "/",
        own,
        f"{own}/round",
        f"{own}/historique",
        f"/joueurs/{link}",
        f"/joueurs/{link}/des",
    ]

    def rows_loaded_after(rounds):
        for _ in range(rounds):
            table.post("Camille", "[action]posture défensive[/action]")
            table.poll()
            table.publish()
        loaded = []

        def count(row, _):
            loaded.append(type(row).__name__)

        event.listen(Row, "load", count, propagate=True)
        assert all(gm.open(path).status == 200 for path in paths)
        event.remove(Row, "load", count)
        return loaded.count("Post"), loaded.count("Draft"), len(loaded)

    early = rows_loaded_after(5)
    assert all(late <= 1.15 * then for late, then in zip(rows_loaded_after(5), early, strict=True))
    history = gm.open(f"{own}/historique").follow("Rounds précédents")
    assert history.all("section h2") == ["Round 7", "Round 6", "Round 5"]
