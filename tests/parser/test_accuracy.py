"""The rules were written from these posts: the scores guard against losses, and prove no more."""

from benchmarks.accuracy import FIXTURES, measure, read_all


def missed(paths):
    outcomes = read_all("hammerstadt", paths)
    # Some labels take a code block for a tag, where code declares nothing.
    measures = measure([o for o in outcomes if not o.post.text.startswith("[code]")])
    assert len(measures) == 10
    return [str(found) for found in measures if not found.is_met]


def test_the_fixtures_keep_their_score():
    assert missed(sorted(FIXTURES.glob("hammerstadt-*.jsonl"))) == []


def test_the_samples_keep_their_score(samples):
    assert missed([samples / "posts/hammerstadt.jsonl"]) == []
