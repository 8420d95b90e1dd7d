"""The desk knows no game: each system's own models and wording must be enough."""

import pytest

from greffier.demo.script import Performance, system_demo
from greffier.desk.palette import palette
from greffier.fights.characters import Register
from greffier.store.tables import Character
from resolver import load_system, system_names
from resolver.enlisting import read_sheet
from resolver.narration import Narrator

pytestmark = pytest.mark.parametrize("rules", system_names())


@pytest.fixture
def played(lay_table, rules):
    """The system's demo, with the draft of its first round waiting."""
    table, script = lay_table(publish="post"), system_demo(rules)
    start = script.model_copy(update={"rounds": script.rounds[:1]})
    performance = Performance(table.stage, start, lambda *_: None)
    performance.play(publish_last=False)
    table.fight, table.topic = performance.fight_id, performance.topic_id
    return table


def test_every_page_of_a_round_opens_and_the_round_is_published(played, visit):
    gm = visit(played)
    review = gm.open("/").follow("Relire")
    links = {link for link in review.root.xpath("//a/@href") if link.startswith("/")}
    for link in links:
        assert gm.open(link).status == 200, link
    name = played.gathering.state.present()[0].id
    free = gm.open(f"/combats/{played.fight}/action-libre?qui={name}")
    test = free.root.xpath("//select[@name='test']/option/@value")[1]
    review = free.press("Valider", {"words": "Un grand cri", "test": test})
    assert "Un grand cri" in review.all(".forum")[0]
    death = {"death": True} if review.all(".death") else {}
    assert "La réponse est publiée." in review.press("Publier", death).text
    players = gm.open(f"/combats/{played.fight}").follow("Leur page")
    assert players.follow("Vérifier les dés").all(".badge") == ["Conforme", "Conforme"]


def test_a_sheet_comes_back_from_its_form_unchanged(played, visit, rules):
    gm, system = visit(played), load_system(rules)
    with played.office.database.transaction() as session:
        register = Register(played.office, session, "practice", rules)
        for name, table in system.bestiary.items():
            register.create(f"Copie {name}", table, None)
        before = {each.id: each.sheet for each in session.query(Character)}
    for number in before:
        assert gm.open(f"/fiches/{number}").press("Enregistrer").status == 200
    with played.office.database.transaction() as session:
        after = {each.id: each.sheet for each in session.query(Character)}
    assert {n: read_sheet(system, each) for n, each in after.items()} == {
        n: read_sheet(system, each) for n, each in before.items()
    }


def test_each_creature_of_the_rules_opens_in_a_form_that_keeps_its_sheet(lay_table, visit, rules):
    table, system = lay_table(), load_system(rules)
    gm = visit(table)
    for name, given in system.bestiary.items():
        form = gm.open(f"/forums/practice/{rules}/fiches/nouvelle?modele={name}")
        assert form.press("Enregistrer").status == 200, name
        with table.office.database.transaction() as session:
            saved = Register(table.office, session, "practice", rules).find(name).sheet
        assert read_sheet(system, saved) == read_sheet(system, given), name


def test_a_fight_starts_from_the_form_with_the_systems_own_options(played, visit, rules):
    system, url = load_system(rules), played.board.topic_url(played.new_topic())
    page = visit(played).open("/combats/nouveau").press("Continuer", {"sujet": url, "rules": rules})
    assert not set(page.all("label span, legend, option")) & set(system.options_model.model_fields)
    typed = {
        "character": page.root.xpath("//input[@name='character']/@value"),
        "creatures.0.bestiary": next(iter(system.bestiary)),
    }
    assert "Le combat est créé." in page.press("Rédiger l’ouverture", typed).text
    played.fight += 1
    assert played.gathering.state.options == system.options_model()


def test_each_button_of_the_palette_spells_its_action(played):
    with played.docket() as docket:
        rulebook, state = docket.rulebook, docket.public_state()
    fighter = next(each for each in state.present() if each.player)
    enemy = state.enemies(fighter)[0]
    buttons = palette(Narrator(rulebook.system, state), fighter).actions
    for kind, (word, rows) in zip(rulebook.system.actions, buttons, strict=False):
        ally = rulebook.system.actions[kind].target == "ally"
        line = f"{word} {enemy.name}" if "target" in rows and not ally else word
        assert rulebook.read_order(line, state, fighter).actions[-1].kind == kind, line
