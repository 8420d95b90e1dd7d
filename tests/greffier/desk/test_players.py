"""The players' page: what it helps with, and what it must never show."""

import re

import pytest

from greffier.demo.stage import GM
from greffier.fights import deciding, sealing
from resolver.rulings import Reinforce, SetWounds
from tests.greffier.table import ambush, fighter


def address(table, player=None):
    with table.docket() as docket:
        key = f"/{sealing.personal_key(docket, player)}" if player else ""
        return f"/joueurs/{docket.fight.link}{key}"


@pytest.fixture
def duel(lay_table):
    cast = [fighter("Gunther", "Nord", "Camille"), fighter("Elsa", "Sud", "Sacha")]
    return lay_table().start(cast, sealed=True)


def test_a_player_sees_how_their_post_was_read(table, visit):
    table.post("Camille", "Assez parlé. [action]attaque Gobelin 1[/action]")
    table.poll()
    page = visit(table, None).open(address(table))
    assert page.all(".reading") == ["Gunther : attaque Gobelin 1"]
    assert "On attend Elsa" in page.text


def test_a_post_is_tried_without_being_declared(table, visit):
    page = visit(table, None).open(f"{address(table)}?qui=elsa")
    assert page.press("Voir sa lecture", {"text": "J’attaque le Gobelin 2."}).all(".reading") == [
        "Elsa : attaque Gobelin 2"
    ]
    unclear = page.press("Voir sa lecture", {"text": "[action]attaque le gobelin[/action]"})
    assert "[action]attaque Gobelin 2[/action]" in unclear.all(".question")[0]
    assert page.press("Voir sa lecture", {"text": "x" * 20_001}).status == 422
    assert table.declared == {}


def test_nothing_shows_before_the_opening(lay_table, visit):
    table = lay_table().start(opened=False)
    for path in (address(table), f"{address(table)}/des"):
        assert not re.search("Embuscade|Gobelin", visit(table, None).open(path).html)


def test_a_wrong_link_or_key_finds_nothing(table, visit):
    for path in (
        "/joueurs/inconnu",
        "/joueurs/%00",
        f"{address(table)}/{'0' * 32}",
        f"{address(table)}/é",
    ):
        page = visit(table, None).open(path)
        assert page.status == 404
        assert "redemandez-le à votre MJ" in page.text


def test_drafts_seeds_rulings_orders_and_reserves_change_nothing_on_the_page(lay_table, visit):
    cast = [*ambush(), fighter("Troll", "Peaux-Vertes", arrives=3)]
    table = lay_table().start(cast)
    table.declare_all()
    player = visit(table, None)

    def pages():
        page = player.open(address(table))
        tried = page.press("Voir sa lecture", {"text": "[action]attaque Orque[/action]"})
        found = "".join(each.html for each in (page, tried, page.follow("Vérifier les dés")))
        return re.sub(r'name="csrf_token" value="[^"]*"', "", found)

    before = pages()
    table.board.send_private(GM, "Greffier", "Embuscade", "[action]Gobelin 2 : visée[/action]")
    with table.amending() as docket:
        deciding.order(docket, "Gobelin 1", "charge Elsa")
        deciding.order(docket, "Elsa", "posture défensive")
        deciding.rule(docket, SetWounds(fighter="elsa", wounds=1))
        deciding.rule(docket, Reinforce(entry={"bestiary": "orque", "side": "Peaux-Vertes"}))
        deciding.write(docket, "intro", "Un secret.")
        seeds = docket.round.seed, docket.round.next_seed
    assert pages() == before
    assert not any(secret in before for secret in (*seeds, "Troll", table.draft().code))


def test_hidden_wounds_have_neither_figure_nor_bar(lay_table, visit):
    cast = [
        fighter("Gunther", "Milice", "Camille"),
        fighter("Grunt", "Orques", None, 77, wounds=53),
    ]
    table = lay_table().start(cast, options={"hide_npcs": True})
    page = visit(table, None).open(address(table))
    assert sorted(page.all(".roster .figures")) == ["60/60", "légèrement blessé"]
    assert len(page.all(".roster .bar")) == 1
    assert "53/77" in visit(table).open(f"/combats/{table.fight}").text


def test_a_sealed_declaration_shows_to_its_author_alone(duel, visit):
    own = visit(duel, None).open(address(duel, "Camille"))
    own = own.press("Sceller", {"text": "Feinte secrète. [action]charge Elsa[/action]"})
    assert own.all(".reading") == ["Gunther : charge Elsa"]
    assert duel.declared == {"gunther": "charge Elsa"}
    for path in (address(duel), address(duel, "Sacha"), f"{address(duel, 'Sacha')}?qui=gunther"):
        page = visit(duel, None).open(path)
        assert "secrète" not in page.html
        assert not page.all(".reading")


def test_the_gm_has_personal_links_to_give_though_the_config_names_no_address(duel, visit):
    page = visit(duel).open(f"/combats/{duel.fight}")
    assert page.root.xpath("//input[starts-with(@id, 'personal-')]/@value") == [
        f"http://localhost{address(duel, name)}" for name in ("Camille", "Sacha")
    ]


def test_a_page_from_an_earlier_round_seals_nothing(duel, visit):
    pages = [visit(duel, None).open(address(duel, name)) for name in ("Camille", "Sacha")]
    for page in pages:
        page.press("Sceller", {"text": "[action]posture défensive[/action]"})
    duel.publish()
    late = pages[0].press("Sceller", {"text": "[action]charge Elsa[/action]"})
    assert "rien n’a été scellé" in late.text
    assert duel.declared == {}


def test_the_dice_check_finds_a_digit_changed_on_the_forum(table, visit):
    table.declare_all()
    (reply,), text = table.paste(), table.draft().parts[0]
    table.poll()
    check = f"{address(table)}/des"
    page = visit(table, None).open(check)
    assert page.all(".badge") == ["Conforme", "Conforme"]
    assert "La graine est bien celle qui était annoncée." in page.text
    forged = re.sub(r"d100=(\d+)", lambda die: f"d100={int(die[1]) % 100 + 1}", text, count=1)
    table.board.edit(reply, forged)
    table.poll(reread=True)
    assert visit(table, None).open(check).all(".badge") == ["Non conforme", "Conforme"]
