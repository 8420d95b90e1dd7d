"""Whole fights in Chromium. Any console error, a CSP violation included, fails the test."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from greffier import odds
from greffier.demo.stage import GM
from greffier.desk import serving, users
from greffier.fights.characters import Register
from greffier.store.tables import Fight
from tests.conftest import absent
from tests.greffier.table import fighter

SIZES = {"phone": {"width": 360, "height": 740}, "laptop": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        absent("chromium is not on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        yield launched
        launched.close()


class Screen:
    """Counts taps, and checks after each that the page does not scroll sideways."""

    def __init__(self, page, address):
        self.page, self.address, self.taps = page, address, 0

    def open(self, path):
        self.page.goto(self.address + path)
        self.taps = 0

    def tap(self, label, nth=0):
        self.page.locator("a, button, summary, .button").get_by_text(label, exact=True).locator(
            "visible=true"
        ).nth(nth).click()
        self.page.wait_for_load_state()
        self.taps += 1
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), label

    def shows(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_visible()


@pytest.fixture
def size():
    return "phone"


@pytest.fixture
def sit(browser, lay_table, size):
    """Serve a table's desk, and log its GM in."""
    errors = []
    with ExitStack() as stack:

        def at(table):
            address = stack.enter_context(serving(table.office, port=0))
            context = browser.new_context(
                viewport=SIZES[size], permissions=["clipboard-read", "clipboard-write"]
            )
            page = stack.enter_context(context).new_page()
            page.on("console", lambda said: said.type == "error" and errors.append(said.text))
            page.on("pageerror", errors.append)
            screen = Screen(page, address)
            screen.open(f"/entree/{users.invite(table.office, GM, purpose='entry')}")
            return screen

        yield at
    assert errors == []


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_fight_is_played_from_the_desk(lay_table, sit, monkeypatch):
    monkeypatch.setattr(odds, "RUNS", 40)
    table = lay_table(publish="post")
    with table.office.database.transaction() as session:
        gunther = fighter("Gunther", "Milice", "Camille", profile={"CC": 100, "F": 100})
        Register(table.office, session, "practice", "hammerstadt").save(gunther)
    table.new_topic()
    table.post("Camille", "Gunther s’avance sur le pont.")
    screen = sit(table)
    page = screen.page

    def declare(text):
        table.clock.advance(hours=1)
        table.post("Camille", text)
        table.poll()
        screen.open("/")

    screen.tap("Nouveau combat")
    page.get_by_label("Adresse du sujet").fill(table.board.topic_url(table.topic))
    screen.tap("Continuer")
    page.locator("[name='creatures.0.bestiary']").select_option("gobelin")
    screen.tap("Ajouter une ligne")
    page.locator("[name='creatures.1.bestiary']").select_option("orque")
    screen.tap("Estimer")
    screen.shows("Risque de mort")
    screen.tap("Rédiger l’ouverture")
    screen.tap("Publier")
    with table.office.database.transaction() as session:
        table.fight = session.query(Fight).one().id

    declare("[action]posture défensive[/action]")
    screen.tap("Relire")
    screen.tap("Publier")
    screen.shows("La réponse est publiée.")
    assert (screen.taps, table.where) == (2, (2, "collecting"))

    declare("[action]charge Orque[/action]")
    for label in ("Relire", "Corriger", "attaque", "Valider"):
        screen.tap(label)
    screen.shows("Ce qui a changé")
    assert [(a.kind, a.target) for a in table.gathering.ruled["gunther"].actions] == [
        ("attack", "orque")
    ]
    screen.tap("Publier")
    assert (screen.taps, table.where) == (5, (3, "collecting"))

    while table.standing.stage != "ended":
        assert table.where[0] < 15
        declare("[action]attaque le plus faible[/action]")
        screen.tap("Relire")
        screen.tap("Publier")
    screen.shows("Terminé")
    assert "Victoire du camp" in table.replies()[-1].text


def test_the_bbcode_is_copied_in_two_taps_but_never_without_unsaved_prose(table, sit):
    table.declare_all()
    screen = sit(table)
    screen.tap("Relire")
    screen.tap("Copier le BBCode")
    screen.shows("Collez-le")
    assert screen.page.evaluate("navigator.clipboard.readText()") == table.draft().parts[0]
    screen.tap("Introduction")
    screen.page.get_by_label("Introduction").fill("Il pleut.")
    screen.tap("Relire le sujet")
    screen.shows("Enregistrez d’abord votre texte.")
    screen.page.keyboard.press("Enter")
    expect(screen.page.locator(".forum")).to_contain_text("Il pleut.")


def test_a_token_is_moved_by_two_taps_and_a_player_builds_a_tag(lay_table, sit):
    cast = [fighter("Gunther", "Milice", "Camille", at="A1"), fighter("Grunt", "Orques", at="D4")]
    table = lay_table().start(cast)
    screen = sit(table)
    page = screen.page
    screen.open(f"/combats/{table.fight}")
    page.locator("[data-fighter=grunt]").click()
    # With its margin the map has five squares a side, so that its centre is C3.
    page.locator(".plan .ground").click(force=True)
    expect(page.locator("[data-fighter=grunt] title")).to_have_text("Grunt (C3)")

    screen.open(f"/joueurs/{table.standing.fight.link}")
    for label in ("visée", "+ Autre action", "attaque", "Grunt"):
        screen.tap(label)
    expect(page.locator("#tag")).to_have_value("[action]visée + attaque Grunt[/action]")
    page.locator("[data-step='0']").click()
    screen.tap("dégaine")
    expect(page.locator("#tag")).to_have_value("[action]dégaine + attaque Grunt[/action]")
