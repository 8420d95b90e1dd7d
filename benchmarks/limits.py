"""Input far beyond the stated limits must be refused by name, quickly and in little memory."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MEMORY_CAP = 500 * 2**20
FIGHT = """rules = "{rules}"
{top}
[[fighter]]
bestiary = "{creature}"
side = "A"
{first}
[[fighter]]
bestiary = "{creature}"
side = "B"
"""


def fight(
    top: str = "", first: str = "", rules: str = "hammerstadt", creature: str = "loup"
) -> str:
    return FIGHT.format(top=top, first=first, rules=rules, creature=creature)


def post(text: str) -> str:
    roster = [{"name": "Odo", "side": "A"}, {"name": "Loup", "side": "B"}]
    return json.dumps({"id": 1, "author": "Odo", "roster": roster, "text": text})


READ, RESOLVE = ["read"], ["resolve"]
PARSE = ["parse", "--rules", "hammerstadt", "--json", "--batch"]
PAGE = '<a href="./viewtopic.php?t=1"></a><div id="p1" class="post"><div class="content">{}'

# What is tried, the command, the file, and words that its answer must hold.
CASES = [
    ("ordinary fight", RESOLVE, fight(), "sound"),
    ("page of 200 MB", READ, "<p>x</p>" * 25_000_000, "MB"),
    ("page nested 100,000 deep", READ, PAGE.format("<b>" * 100_000), "nest"),
    ("post of 5 million characters", PARSE, post("je frappe " * 500_000), '"ask": true'),
    (
        "post of 20,000 nested quotes",
        PARSE,
        post("[quote]" * 20_000 + "[action]attaque"),
        '"ask": true',
    ),
    ("file of 200 MB", RESOLVE, "#" * 200_000_000, "limit"),
    ("file nested 100,000 deep", RESOLVE, "a = " + "[" * 100_000, "nested"),
    ("a billion fighters", RESOLVE, fight(first="count = 1000000000"), "the most is 500"),
    ("map of a million columns", RESOLVE, fight("map.columns = 1000000"), "the most is 50"),
    (
        "a billion dice",
        [*RESOLVE, "fight.toml", "--house"],
        'tables.spells.x = { casting_number = 1, damage = "1000000000d6" }',
        "dice expression",
    ),
]


def capped() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def main() -> None:
    print(f"Under a cap of {MEMORY_CAP // 2**20} MB; times are against the first line's.")
    missed, ordinary = False, 0.0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "fight.toml").write_text(fight(), "utf-8")
        for what, words, content, expected in CASES:
            Path(folder, "input").write_text(content, "utf-8")
            command = [sys.executable, "-m", "greffier", *words, "input"]
            start = time.perf_counter()
            done = subprocess.run(
                command, capture_output=True, text=True, cwd=folder, preexec_fn=capped, timeout=60
            )
            seconds = time.perf_counter() - start
            ordinary = ordinary or seconds
            answer = (done.stdout + done.stderr).strip()
            clear = expected in answer and "Traceback" not in answer
            missed = missed or not clear
            print(f"{what}: {seconds / ordinary:.1f} ×{'' if clear else '  MISSED'}")
            print(f"    {answer[-200:]}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
