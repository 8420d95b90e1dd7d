import json
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture
def setting():
    return "phpbb", {}


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """The config's top keys, for tests that must hold on both databases."""
    on_server = request.param == "postgresql"
    return {"database": request.getfixturevalue("postgresql")} if on_server else {}


class Hook:
    """A notification service on the loopback interface. It takes `room` more messages."""

    def __init__(self, stack):
        self.received, self.room = [], 1000
        self.answers = threading.Event()
        self.answers.set()
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                taken = hook.room > 0
                if taken:
                    hook.room -= 1
                    hook.received.append(body)
                hook.answers.wait(30)
                self.send_response(200 if taken else 500)
                self.send_header("Content-Length", "0")
                self.end_headers()

            def log_message(self, *_):
                pass

        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        self.port = server.server_port

    @property
    def texts(self):
        return [each["message"].replace("\u00a0", " ") for each in self.received]


@pytest.fixture
def hook(tmp_path):
    """Make a service and its [[board.notify]] table. `json` takes files, and `gotify` does not."""
    with ExitStack() as stack:

        def make(scheme="json", **keys):
            made = Hook(stack)
            file = tmp_path / f"{made.port}.url"
            file.write_text(f"{scheme}://127.0.0.1:{made.port}/s3cretToken\n")
            made.table = {"url_file": file.name, **keys}
            return made

        yield make
