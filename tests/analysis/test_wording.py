import pytest

from fairfight.analysis import wording
from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates.intervals import share
from fairfight.analysis.wording import number, percent, points


@pytest.mark.parametrize(
    ("count", "n", "words"),
    [
        (0, 15_000, "under 0.025%"),
        (15_000, 15_000, "over 99.975%"),
        (74, 200, "37% ±7"),
        (1, 200, "0.5% (0.0 to 2.8)"),
        (3_688, 10_000, "36.9% ±1.0"),
        (368_801, 1_000_000, "36.88% ±0.09"),
        (0, 1, "under 98%"),
    ],
)
def test_a_rate_has_no_more_digits_than_its_interval_supports(count, n, words):
    """Pitfall 4."""
    assert percent(share(count, n)) == words


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0.368801, "36.8801%"),
        (0.5, "50%"),
        (0, "0%"),
        (1, "100%"),
        (1e-9, "under 0.0001%"),
        (1 - 1e-9, "over 99.9999%"),
    ],
)
def test_an_exact_chance_is_never_rounded_to_certainty(chance, words):
    assert percent(Estimate.exactly(chance)) == words


def test_numbers_and_differences():
    assert number(Estimate(1234.567, 1231.5, 1237.6)) == "1,235 ±3"
    assert number(100.0) == "100"
    assert points(Estimate(-0.0412, -0.0442, -0.0382)) == "-4.1 ±0.3"


def test_a_small_worth_does_not_pass_for_none_and_a_bound_is_never_rounded_down():
    assert [wording.head_count(Estimate.exactly(count)) for count in (0.012, 0.26, 0)] == ["0.012", "0.3", "0"]
    assert [wording.at_most(bound) for bound in (0.01234, 0.013, 0.101)] == ["1.3 points", "1.3 points", "11 points"]
