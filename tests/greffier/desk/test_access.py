"""Accounts, log-in, and what a stranger or another board's GM can reach: nothing."""

import re
import stat
import time
from types import SimpleNamespace

import httpx
import pytest

from greffier.config import BoardConfig
from greffier.demo.stage import GM
from greffier.desk import create_app, serving
from greffier.errors import GreffierError
from greffier.office import Office
from tests.greffier.desk.visitor import Page, Visitor

PASSWORD = "un long mot de passe"
PUBLIC = ("static", "health", "access.", "players.")


@pytest.fixture
def board(lay_table):
    return lay_table()


@pytest.fixture
def invite(board, greffier):
    def add():
        printed = greffier("--config", board.stage.config, "user", "add", GM).out
        return re.search(r"http://127.0.0.1:8080(/invitation/\S+)", printed)[1]

    # The command line runs on the real clock.
    board.clock.time = time.time()
    return add


def set_password(visitor, link, password=PASSWORD):
    return visitor.open(link).press(
        "Enregistrer et entrer", {"password": password, "again": password}
    )


def log_in(visitor, password=PASSWORD, name=GM, path="/"):
    return visitor.open(path).press("Entrer", {"name": name, "password": password})


def test_an_invitation_sets_a_password_once(board, invite, visit):
    link = invite()
    assert "de 10 à 200 caractères" in set_password(visit(board, None), link, "court").text
    assert "Vos combats" in set_password(visit(board, None), link).text
    assert visit(board, None).open(link).status == 410
    assert "Vos combats" in log_in(visit(board, None), name="mj").text
    stored = board.office.database.file.read_bytes()
    assert PASSWORD.encode() not in stored
    assert link.rpartition("/")[2].encode() not in stored


def test_an_invitation_expires_and_never_logs_in_by_itself(board, invite, visit):
    link = invite()
    assert visit(board, None).open(link.replace("invitation", "entree")).status == 410
    board.clock.advance(days=8)
    assert visit(board, None).open(link).status == 410


def test_a_reset_ends_the_password_and_its_sessions(board, invite, visit):
    visitor = visit(board, None)
    set_password(visitor, invite())
    invite()
    assert log_in(visitor).status == 422


def test_a_removed_user_is_logged_out(board, visit, greffier):
    visitor, config = visit(board), ("--config", board.stage.config)
    assert greffier(*config, "user", "list").out == "MJ: practice (no password yet)\n"
    greffier(*config, "user", "remove", GM)
    assert "Le bureau du MJ" in visitor.open("/").text
    assert "No user is called" in greffier(*config, "user", "remove", GM, status=1).err


def test_only_a_configured_gm_is_given_access(board, greffier):
    refused = greffier("--config", board.stage.config, "user", "add", "Camille", status=1)
    assert "`gms`" in refused.err


def test_five_wrong_passwords_close_the_account_for_a_quarter_of_an_hour(board, invite, visit):
    set_password(visit(board, None), invite())
    visitor = visit(board, None)
    for _ in range(5):
        assert "incorrect" in log_in(visitor, "faux").text
    assert "Trop d’essais" in log_in(visitor).text
    board.clock.advance(minutes=15)
    assert "Vos combats" in log_in(visitor).text


def test_one_address_cannot_go_through_many_names(board, visit):
    visitor = visit(board, None)
    answers = [log_in(visitor, name=f"nom {n}").text for n in range(21)]
    assert "incorrect" in answers[19]
    assert "Trop d’essais" in answers[20]


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/archives", "/archives"),
        ("//example.org", "/"),
        ("/\\example.org", "/"),
        ("https://example.org", "/"),
    ],
)
def test_log_in_leads_back_to_the_desk_only(board, invite, visit, wanted, reached):
    set_password(visit(board, None), invite())
    page = log_in(visit(board, None), path=f"/connexion?suite={wanted}")
    assert page.url == f"http://localhost{reached}"


@pytest.fixture
def two_boards(table):
    """The same database, under a config that adds a board run by someone else."""
    other = BoardConfig(name="autre", url=f"{table.board.url}/autre/", gms=("Dominique",))
    config = table.office.config
    with Office(
        config.model_copy(update={"boards": (*config.boards, other)}), table.clock
    ) as office:
        yield SimpleNamespace(office=office)


def private_routes(visitor):
    """Each GM's route, aimed at the first fight, character and alert of the practice board."""
    values = {"fight_id": 1, "character_id": 1, "alert_id": 1}
    values |= {"board": "practice", "rules": "hammerstadt", "kind": "die"}
    for rule in visitor.client.application.url_map.iter_rules():
        if not rule.endpoint.startswith(PUBLIC):
            path = rule.build({name: values[name] for name in rule.arguments})[1]
            yield from ((method, path, rule) for method in rule.methods & {"GET", "POST"})


def test_every_route_sends_a_stranger_to_log_in(table, visit):
    stranger = visit(table, None)
    token = stranger.open("/connexion").value("csrf_token")
    routes = list(private_routes(stranger))
    assert len(routes) > 40
    for method, path, _ in routes:
        response = stranger.client.open(path, method=method, data={"csrf_token": token})
        assert (response.status_code, response.location[:10]) == (302, "/connexion"), path


def test_every_route_hides_a_board_from_another_boards_gm(table, two_boards, visit):
    table.declare_all()
    outsider = visit(two_boards, "Dominique")
    data = {"csrf_token": outsider.open("/").value("csrf_token")}
    data |= {"sujet": table.board.topic_url(table.topic), "rules": "hammerstadt"}
    table.board.requests.clear()
    for method, path, rule in private_routes(outsider):
        response = outsider.client.open(path, method=method, data=data, follow_redirects=True)
        assert response.status_code in ((404,) if rule.arguments else (200, 422)), path
        assert not re.search("Embuscade|Gunther", response.text), path
    assert not table.board.requests


def test_every_form_needs_its_token(table, visit):
    gm = visit(table)
    for method, path, _ in private_routes(gm):
        if method == "POST":
            assert "Cette page a expiré" in gm.client.post(path).text, path


def test_every_route_answers_an_empty_request_without_crashing(table, visit):
    gm = visit(table)
    data = {"csrf_token": gm.open("/").value("csrf_token")}
    for method, path, _ in private_routes(gm):
        assert gm.client.open(path, method=method, data=data).status_code < 500, path


def test_pages_carry_a_strict_policy_and_are_not_cached(board, visit):
    headers = visit(board).open("/").response.headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_the_cookie_secret_is_private_and_outlives_a_restart(board):
    assert create_app(board.office).secret_key == create_app(board.office).secret_key
    assert stat.S_IMODE((board.office.database.folder / "desk.secret").stat().st_mode) == 0o600


@pytest.mark.parametrize("passed_on", ["/greffier", ""])
def test_the_desk_lives_under_a_sub_path_behind_a_proxy(lay_table, passed_on):
    desk = {"url": "https://example.org/greffier/", "behind_proxy": True}
    client = Visitor(create_app(lay_table(config={"desk": desk}).office)).client
    assert client.get(f"{passed_on}/archives").location == "/greffier/connexion?suite=/archives"
    page = Page(client, client.get(f"{passed_on}/connexion"))
    assert all(link.startswith(("/greffier/", "#")) for _, _, link, _ in page.root.iterlinks())
    cookie = page.response.headers["Set-Cookie"]
    assert cookie.endswith("; Secure; HttpOnly; Path=/greffier; SameSite=Lax")


def test_serving_answers_health_without_log_in_and_frees_its_port(board):
    board.poll()
    with serving(board.office, port=0) as address:
        port = int(address.rpartition(":")[2])
        assert address.startswith("http://127.0.0.1:")
        assert httpx.get(f"{address}/health", trust_env=False).status_code == 200
        with pytest.raises(GreffierError, match="cannot listen"), serving(board.office, port):
            pass
    with serving(board.office, port) as again:
        assert again == address
