"""Show that reading a post takes time linear in its length.

python -m benchmarks.parsing
"""

import gc
import sys
import time

from parser import Fighter, Vocabulary, read
from resolver import load_system

_SHORT, _LONG, _MOST = 6_000, 60_000, 15
_ROSTER = [
    Fighter("gunther", "Gunther", "Milice"),
    Fighter("g1", "Gobelin 1", "Horde"),
    Fighter("g2", "Gobelin 2", "Horde"),
]
# Each post is its first text repeated, then its second repeated as often.
_POSTS = {
    "prose": ("Le gobelin 1 ricane. « Viens ! » Je dégaine, puis je le frappe au bras.\n", ""),
    "no punctuation": ("je frappe le gobelin 1 et je recule vers la porte ", ""),
    "one word": ("a", ""),
    "tags": ("[action]visée + attaque gobelin 2[/action]", ""),
    "unclosed action tags": ("[action]attaque ", ""),
    "action lines": ("Action : parade\n", ""),
    "nested quotes": ("[quote]je frappe ", "[/quote]"),
    "unclosed quotes": ("[quote=Elsa]je frappe ", ""),
    "nested styles": ("[i][color=red][spoiler]tir ", "[/spoiler][/color][/i]"),
    "unclosed styles": ("[b][i][size=85]charge ", ""),
    "open brackets": ("[(«{*#", ""),
    "asides": ("(attaque gobelin 1) ", ""),
    "blank lines": ("\n ", ""),
}


def _seconds(parts: tuple[str, str], length: int, vocabulary: Vocabulary) -> float:
    times = length // len("".join(parts))
    text = parts[0] * times + parts[1] * times
    best = float("inf")
    for _ in range(3):
        gc.collect()
        start = time.process_time()
        read(text, _ROSTER, ["gunther"], vocabulary)
        best = min(best, time.process_time() - start)
    return best


def main() -> int:
    vocabulary = Vocabulary.load(("hammerstadt", load_system("hammerstadt").vocabulary))
    print(f"{'post':<22}{_SHORT:>10,}{_LONG:>11,}  ratio")
    worst = 0.0
    for name, parts in _POSTS.items():
        short, long = (_seconds(parts, length, vocabulary) for length in (_SHORT, _LONG))
        worst = max(worst, long / short)
        print(f"{name:<22}{short * 1000:>7.1f} ms{long * 1000:>8.1f} ms{long / short:>7.1f}")
    print(f"Worst ratio {worst:.1f}; the target is at most {_MOST}.")
    return 0 if worst <= _MOST else 1


if __name__ == "__main__":
    sys.exit(main())
