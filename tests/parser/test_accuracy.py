"""The rules were written from these posts: the scores guard against losses, and prove no more."""

from benchmarks.accuracy import FIXTURES, measure, read_all


def missed(paths):
    measures = measure(read_all("hammerstadt", paths))
    assert len(measures) == 10
    return [str(found) for found in measures if not found.is_met]


def test_the_fixtures_keep_their_score():
    assert missed(sorted(FIXTURES.glob("hammerstadt-*.jsonl"))) == []


def test_the_samples_keep_their_score(samples):
    assert missed([samples / "posts/hammerstadt.jsonl"]) == []
