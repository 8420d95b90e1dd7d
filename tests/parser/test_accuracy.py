"""The rules were written from these posts: the scores guard against losses, and prove no more."""

from benchmarks.accuracy import FIXTURES, measure, read_all


def missed(paths):
    measures = measure(read_all("hammerstadt", paths))
    assert len(measures) == 10
    long_prose = next(found for found in measures if found.name == "exact: long prose")
    assert long_prose.count / long_prose.total >= 0.7
    return [str(found) for found in measures if not found.is_met and found is not long_prose]


def test_the_fixtures_keep_their_score():
    assert missed(FIXTURES / f"hammerstadt-{number}.jsonl" for number in (1, 2, 3)) == []


def test_the_samples_keep_their_score(samples):
    assert missed([samples / "posts/hammerstadt.jsonl"]) == []
