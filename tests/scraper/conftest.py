import json
from contextlib import ExitStack

import pytest

from greffier.practice import PracticeBoard
from scraper import Forum, ScraperError, Settings

PASSWORD = "mot-de-passe-é"


class Clock:
    """Time that passes only when someone sleeps."""

    def __init__(self):
        self.now = 1_790_000_000.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Table:
    """A practice board with one topic, and as many runs of the scraper as a test wants."""

    def __init__(self, stack, engine, clock, members_only=False, queued=False, **settings):
        self.stack, self.clock = stack, clock
        self.board = stack.enter_context(PracticeBoard(engine, clock=clock, **settings))
        self.board.add_member("Greffier", PASSWORD, queued=queued)
        self.player = self.board.add_member("Éloïse", signature="[action]fuit[/action]")
        self.forum = self.board.add_forum("Arène", members_only=members_only)
        self.topic = self.board.add_topic(self.forum, "Le gué", "Éloïse", "En garde !")
        self.last_run = None

    def run(self, **settings):
        """A new process: it knows only what the run before left in its memory."""
        account = {"username": "Greffier", "password": PASSWORD, "engine": self.board.engine}
        memory = self.last_run and json.loads(json.dumps(self.last_run.memory))
        forum = Forum(
            Settings(self.board.url, **account | settings),
            memory,
            clock=self.clock,
            sleep=self.clock.sleep,
        )
        self.last_run = self.stack.enter_context(forum)
        return self.last_run

    def guest(self, **settings):
        return self.run(username=None, password=None, **settings)

    def post(self, count=1):
        return [self.board.post(self.topic, "Éloïse", f"Coup {n}") for n in range(count)]

    def texts(self):
        return [post.text for post in self.board.posts(self.topic)]

    def posts_sent(self):
        return [path for method, path in self.board.requests if method == "POST"]


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(params=["phpbb", "forumactif"])
def engine(request):
    return request.param


@pytest.fixture
def set_up(engine, clock, monkeypatch):
    # Loading the certificate authorities would take most of each test's time.
    monkeypatch.setattr("ssl.SSLContext.load_verify_locations", lambda *_, **__: None)
    with ExitStack() as stack:
        yield lambda **settings: Table(stack, engine, clock, **settings)


@pytest.fixture
def table(set_up):
    return set_up()


@pytest.fixture
def fails():
    """`fails(call, *arguments)` gives the code of the error that the call must raise."""

    def code_of(call, *arguments, **options):
        with pytest.raises(ScraperError) as error:
            call(*arguments, **options)
        return error.value.code

    return code_of
