import time

import httpx
import pytest


@pytest.mark.parametrize(
    ("fault", "at_once", "in_the_end"),
    [("drop", 1, 1), ("drop_after_storing", 2, 2), ("store_late", 1, 2)],
)
def test_a_dropped_reply_is_stored_or_not(start, visit, engine, fault, at_once, in_the_end):
    board = start(engine)
    player = visit(board, "Gunther").reply_form()
    board.inject(fault)
    with pytest.raises(httpx.TransportError):
        player.submit(message="Une fois")
    assert len(board.posts(1)) == at_once
    board.release()
    assert len(board.posts(1)) == in_the_end


def test_a_storing_fault_spares_the_login_and_stores_after_its_delay(start, visit, engine):
    board = start(engine)
    board.inject("store_late", delay=0.01)
    player = visit(board, "Gunther").reply_form()
    with pytest.raises(httpx.TransportError):
        player.submit(message="Tard")
    deadline = time.monotonic() + 5
    while len(board.posts(1)) < 2 and time.monotonic() < deadline:
        time.sleep(0.005)
    assert board.posts(1)[-1].text == "Tard"


def test_a_status_fault_strikes_the_chosen_requests_only(start, visit):
    board = start("phpbb")
    board.inject("429", times=2, path="viewtopic", retry_after=30)
    board.inject("503", method="POST")
    guest = visit(board)
    paths = ["index.php", *["viewtopic.php?t=1"] * 3]
    answers = [guest.open(path).response for path in paths]
    assert [answer.status_code for answer in answers] == [200, 429, 429, 200]
    assert answers[1].headers["Retry-After"] == "30"
    assert board.requests == [("GET", f"/{path}") for path in paths]


@pytest.mark.parametrize(
    ("fault", "error", "timeout"),
    [("truncated", httpx.RemoteProtocolError, 5), ("slow", httpx.ReadTimeout, 0.05)],
)
def test_a_page_can_be_cut_short_or_late(start, visit, fault, error, timeout):
    board = start("phpbb")
    board.inject(fault)
    with pytest.raises(error):
        visit(board).client.get(board.topic_url(1), timeout=timeout)


@pytest.mark.parametrize("fault", ["maintenance", "rate_limit", "captcha"])
def test_a_page_fault_has_status_200_and_no_posts(start, visit, engine, fault):
    board = start(engine)
    board.inject(fault)
    guest = visit(board).open(board.topic_url(1))
    assert (guest.response.status_code, guest.post_ids) == (200, [])
    assert bool(guest.page.select("#confirm_code, #funcaptcha")) is (fault == "captcha")


def test_random_faults_repeat_with_their_seed(start, visit):
    board = start("phpbb")
    guest = visit(board)

    def outcome():
        try:
            return guest.open("index.php").response.status_code
        except httpx.TransportError:
            return None

    runs = []
    for _ in range(2):
        board.fail_randomly(0.5, seed=7)
        runs.append([outcome() for _ in range(20)])
    assert runs[0] == runs[1]
    assert {200, None} <= set(runs[0])


def test_an_unknown_fault_lists_the_known_ones(start):
    with pytest.raises(ValueError, match="drop_after_storing"):
        start("phpbb").inject("flood")
