"""In a terminal, the demo hands its desk over."""

import os
import pty
import re
import select
import signal
import subprocess
import sys

import httpx

PATIENCE = 120


def read_until(terminal, words):
    shown = b""
    while words not in shown:
        assert select.select([terminal], [], [], PATIENCE)[0], shown
        shown += os.read(terminal, 65536)
    return shown.decode()


def test_the_link_opens_on_a_waiting_draft_and_ctrl_c_leaves_nothing(tmp_path):
    terminal, its_end = pty.openpty()
    with (
        os.fdopen(terminal, "rb"),
        subprocess.Popen(
            [sys.executable, "-m", "greffier", "demo"],
            stdin=its_end,
            stdout=its_end,
            stderr=its_end,
            env=os.environ | {"TMPDIR": str(tmp_path)},
            # A shell starts its background jobs with Ctrl-C ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as demo,
    ):
        os.close(its_end)
        try:
            shown = read_until(terminal, b"Press Ctrl-C")
            desk, topic = (re.search(rf"{name}: +(\S+)", shown)[1] for name in ("Desk", "Topic"))
            with httpx.Client(follow_redirects=True, trust_env=False) as browser:
                assert "Brouillon prêt" in browser.get(desk).text
                assert browser.get(topic).status_code == 200
            demo.send_signal(signal.SIGINT)
            assert demo.wait(PATIENCE) == 0
        finally:
            demo.kill()
    assert not list(tmp_path.iterdir())
