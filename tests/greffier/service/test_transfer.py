import json
import stat
from contextlib import ExitStack

import pytest

from greffier.chronicle import chronicle
from greffier.config import load_config
from greffier.demo.stage import CLERK
from greffier.fights import deciding, publishing
from greffier.fights.characters import Register
from greffier.fights.gathering import gather
from greffier.office import Office
from greffier.practice import PRACTICE_PASSWORD
from greffier.transfer.inbound import import_fight, read_export
from greffier.transfer.outbound import export
from resolver.rulings import EndFight, SetWounds
from tests.greffier.table import GM, fighter


@pytest.fixture
def file(tmp_path):
    return tmp_path / "combat.json"


@pytest.fixture
def move(tmp_path, file):
    """Export the table's fight, and have the table go on in a new installation."""
    with ExitStack() as stack:

        def run(table, with_secrets, database=None, meanwhile=lambda: None):
            with table.docket() as docket:
                file.write_text(export(docket, with_secrets), "utf-8")
            meanwhile()
            config = load_config(table.stage.config)
            config = config.model_copy(update={"data": tmp_path / "new", **(database or {})})
            table.office = stack.enter_context(Office(config, table.clock))
            table.fight = import_fight(table.office, read_export(file))
            table.clock.advance(minutes=5)

        yield run


def test_a_plain_export_holds_nothing_unrevealed(lay_table):
    duel = [fighter("Isolde", "A", "Camille"), fighter("Renaud", "B", "Sacha")]
    desk = {"desk": {"url": "https://greffier.example"}}
    table = lay_table(config=desk).start(duel, sealed=True)
    table.board.send_private("Camille", CLERK, "Duel", "Ruse. [action]attaque Renaud[/action]")
    table.board.send_private("Sacha", CLERK, "Duel", "[action]attaque Isolde[/action]")
    table.poll()
    with table.amending() as docket:
        deciding.write(docket, "intro", "Le tonnerre gronde.")
    code = table.draft().code
    with table.docket() as docket:
        plain, whole = export(docket), export(docket, with_secrets=True)
        round, fight, revealed = docket.round, docket.fight, docket.published(0).seed
    for secret in (round.seed, round.next_seed, fight.link, fight.secret, code, "Ruse", "tonnerre"):
        assert secret in whole
        assert secret not in plain
    assert revealed in plain
    assert PRACTICE_PASSWORD not in whole
    assert "cookie" not in whole


def test_with_its_secrets_a_fight_keeps_its_draft_and_loses_its_approval(posting, move, database):
    posting.play_round()
    posting.declare_all()
    posting.post(GM, "[action]zorglub[/action]")
    posting.poll()
    with posting.amending() as docket:
        deciding.settle(docket, gather(docket, docket.round).questions[0].key)
    posting.approve()
    before = posting.draft().parts
    move(posting, True, database)
    posting.poll()
    assert (posting.where, posting.draft().parts) == ((2, "drafted"), before)
    posting.publish()
    assert posting.where == (3, "collecting")
    assert len(posting.replies()) == 3


def test_without_them_a_new_seed_is_drawn_and_the_next_reply_says_so(table, move):
    table.play_round()
    table.declare_all()
    with table.docket() as docket:
        seed = docket.round.seed
    move(table, False)
    table.poll()
    assert seed not in table.text()
    assert "une autre a été tirée" in table.text()
    table.publish()
    table.declare_all()
    assert table.where == (3, "drafted")
    assert "une autre a été tirée" not in table.text()


def test_a_reply_published_after_the_export_is_found_with_its_own_seed(posting, move):
    posting.declare_all()
    move(posting, False, meanwhile=posting.publish)
    posting.poll()
    assert posting.where == (2, "collecting")
    assert len(posting.replies()) == 2


def test_a_reply_in_doubt_is_not_sent_again_after_a_move(posting, move):
    posting.declare_all()
    posting.approve()
    posting.board.inject("store_late")
    posting.poll()
    move(posting, False)
    posting.poll()
    assert posting.where == (1, "uncertain")
    posting.board.release()
    posting.poll()
    assert (posting.where, len(posting.replies())) == ((2, "collecting"), 2)


def test_an_old_message_in_the_inbox_is_no_declaration_for_the_open_round(lay_table, move):
    duel = [fighter("Isolde", "A", "Camille"), fighter("Renaud", "B", "Sacha")]
    table = lay_table().start(duel, sealed=True)
    table.post("Camille", "[action]attaque Renaud[/action]")
    table.post("Sacha", "[action]attaque Isolde[/action]")
    table.poll()
    table.publish()
    # As if another fight, which does not move, had taken it.
    table.clock.advance(minutes=-30)
    table.board.send_private("Camille", CLERK, "Autre duel", "[action]posture défensive[/action]")
    table.clock.advance(hours=1)
    move(table, True)
    table.poll()
    assert (table.where, table.declared) == ((2, "collecting"), {})


def test_harm_moves_with_an_ended_fight_and_a_correction_does_not_double_it(table, move):
    with table.amending() as docket:
        deciding.rule(docket, SetWounds(fighter="gunther", wounds=50))
        deciding.rule(docket, EndFight(when="before"))
    table.publish()
    move(table, False)
    with table.docket() as docket:
        assert docket.fight.status == "ended"
        publishing.reopen(docket)
    table.publish()
    with table.docket() as docket:
        assert (docket.fight.status, docket.round.correction) == ("ended", 1)
        assert Register.of(docket).find("Gunther").sheet["wounds"] == 50


def test_the_chronicle_tells_published_rounds_in_order_without_markup_or_secrets(table):
    table.post("Camille", "[b]Pour l’Empire ![/b]")
    table.play_round()
    table.post("Sacha", "Pas encore joué.")
    table.declare_all()
    with table.docket() as docket:
        text = chronicle(docket).replace("\u00a0", " ")
    marks = ["Embuscade\n=====", "Ouverture\n", "Round 1\n", "Camille écrit :\n> Pour l’Empire !"]
    places = [text.index(each) for each in (*marks, "Le combat se poursuit.")]
    assert places == sorted(places)
    for absent in ("[b]", "[size", "Graine", "réf.", "Pas encore joué", "Round 2\n"):
        assert absent not in text


def test_the_commands_write_a_private_file_and_refuse_a_second_copy(table, greffier, file):
    words = ("-c", table.stage.config, "fight")
    greffier(*words, "export", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert json.loads(greffier(*words, "export").out) == json.loads(file.read_text("utf-8"))
    assert "exists already" in greffier(*words, "export", file, status=1).err
    assert greffier(*words, "export", "--chronicle").out.startswith("Embuscade\n")
    greffier(*words, "import", file, status=1)
    greffier(*words, "abandon")
    assert "a new seed is drawn" in greffier(*words, "import", file).out


def test_a_gm_who_may_not_see_the_draft_cannot_export_it(lay_table, greffier):
    table = lay_table(gms=[GM, "Camille"]).start()
    table.declare_all()
    words = ("-c", table.stage.config, "--as", "Camille", "fight", "export")
    assert greffier(*words, "--with-secrets", status=1).out == ""


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table.update(version=2), "newer Greffier"),
        (lambda table: table.update(format="other"), "not a whole file"),
        (lambda table: table.update(board="http://127.0.0.1:1/"), "127.0.0.1:1"),
        (lambda table: table["fight"].update(topic_id="x"), "fight.topic_id"),
        (lambda table: table["fight"].update(rules="belote"), "belote"),
        (lambda table: table["rounds"][1].update(state={}), "do not fit"),
        (lambda table: table.update(drafts=[]), "do not fit"),
        (lambda table: table["posts"].append({**table["posts"][0], "id": 99}), "do not fit"),
    ],
)
def test_a_faulty_file_is_refused_and_nothing_is_stored(table, greffier, file, change, message):
    words = ("-c", table.stage.config)
    exported = json.loads(greffier(*words, "fight", "export").out)
    greffier(*words, "fight", "abandon")
    change(exported)
    file.write_text(json.dumps(exported), "utf-16")
    assert message in greffier(*words, "fight", "import", file, status=1).err
    assert greffier(*words, "status", "--all").out.count("Embuscade") == 1
