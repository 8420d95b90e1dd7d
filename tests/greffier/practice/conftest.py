from contextlib import ExitStack
from urllib.parse import urlencode

import httpx
import pytest
from bs4 import BeautifulSoup

from greffier.practice import PRACTICE_PASSWORD, PracticeBoard

NOON = 1_787_220_000.0  # Thursday 20 August 2026, 12:00 in Paris


class Clock:
    now = NOON

    def __call__(self):
        return self.now


class Visitor:
    """A browser without a screen: it follows links and submits forms with all their fields."""

    def __init__(self, board, client):
        self.board, self.client = board, client

    def _load(self, response):
        self.response = response
        self.page = BeautifulSoup(response.text, "lxml")
        return self

    def open(self, address):
        return self._load(self.client.get(httpx.URL(self.board.url + "/").join(address)))

    def click(self, label):
        link = next(a for a in self.page.select("a") if a.get_text().strip() == label)
        return self.open(str(self.response.url.join(link["href"])))

    def fill(self, button="post", **changes):
        """The page's form as a request to send; a field set to None is left out."""
        form = self.page.select_one("form")
        fields = [
            (field["name"], field.get("value", field.get_text()))
            for field in form.select("input, textarea")
            if field.get("type") != "submit"
            and (field.get("type") != "checkbox" or field.has_attr("checked"))
            and field["name"] not in changes
        ]
        fields += [(k, v) for k, v in {**changes, button: "1"}.items() if v is not None]
        body = urlencode(fields, encoding=self.response.encoding, errors="xmlcharrefreplace")
        return self.response.url.join(form["action"]), body

    def send(self, filled):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._load(self.client.post(filled[0], content=filled[1], headers=headers))

    def submit(self, button="post", **changes):
        return self.send(self.fill(button, **changes))

    def log_in(self, name, password=PRACTICE_PASSWORD, **changes):
        self.open("").click("Connexion")
        return self.submit("login", username=name, password=password, **changes)

    def reply_form(self):
        return self.open(self.board.topic_url(1)).click("Répondre")

    def texts(self, selector):
        return [" ".join(found.get_text().split()) for found in self.page.select(selector)]

    @property
    def text(self):
        return self.texts("body")[0]

    @property
    def post_ids(self):
        return [int(post["id"][1:]) for post in self.page.select("div.post[id^=p]")]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(params=["phpbb", "forumactif"])
def engine(request):
    return request.param


@pytest.fixture
def start(stack, clock):
    """Start a board with two players, a moderator and one topic of one post."""

    def start(engine, **settings):
        board = stack.enter_context(PracticeBoard(engine, clock=clock, **settings))
        board.add_member("Éloïse", signature="[action]fuit[/action]")
        board.add_member("Gunther")
        board.add_member("MJ", moderator=True)
        board.add_topic(board.add_forum("Arène"), "Embuscade à l’aube", "MJ", "En garde !")
        return board

    return start


@pytest.fixture
def visit(stack):
    def visit(board, name=None):
        client = httpx.Client(follow_redirects=True, trust_env=False, verify=False)
        visitor = Visitor(board, stack.enter_context(client))
        return visitor.log_in(name) if name else visitor

    return visit
