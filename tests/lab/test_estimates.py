"""Known values come from printed tables, from Newcombe (1998), or from arithmetic shown here."""

import math
import random

import pytest
from pytest import approx

from zasady.lab.distributions import binomial_tails, normal_bound, student_bound
from zasady.lab.estimates import PairedSums, Sums, difference, mean, rate
from zasady.lab.summary import advantage


def sums_of(readings):
    sums = Sums()
    for reading in readings:
        sums.add(reading if isinstance(reading, tuple) else (reading, 1))
    return sums


def differ(pairs, alpha=0.05):
    sums = PairedSums()
    for pair in pairs:
        sums.add(*(side if isinstance(side, tuple) else (side, 1) for side in pair))
    return difference(sums, len(pairs), alpha)


@pytest.mark.parametrize(
    ("alpha", "freedom", "t"),
    [(0.05, 1, 12.706), (0.05, 2, 4.303), (0.05, 9, 2.262), (0.05, 120, 1.980), (0.01, 5, 4.032), (0.05, 10**8, 1.960)],
)
def test_student_matches_the_table(alpha, freedom, t):
    assert student_bound(alpha, freedom) == approx(t, abs=5e-4)


def test_normal_matches_the_table():
    assert [normal_bound(0.05), normal_bound(0.001)] == approx([1.960, 3.291], abs=5e-4)


@pytest.mark.parametrize(("trials", "chance"), [(1, 0.5), (10, 0.5), (31, 1 / 3), (200, 0.25)])
def test_the_binomial_test_sums_its_tail(trials, chance):
    odds = [math.comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)]
    for hits in range(trials + 1):
        wanted = min(1, 2 * sum(odds[: hits + 1]), 2 * sum(odds[hits:]))
        assert binomial_tails(hits, trials, chance) == approx(wanted, rel=1e-8)


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_wilson_matches_newcombes_examples(hits, trials, low, high):
    found = rate(sums_of([1] * hits + [0] * (trials - hits)))
    assert (found.value, found.low, found.high) == approx((hits / trials, low, high), abs=5e-5)


def test_a_mean_has_students_interval():
    # The squares about the mean 5 add up to 32, and t is 2.365 for 7 degrees of freedom.
    found, half = mean(sums_of([2, 4, 4, 4, 5, 5, 7, 9])), 2.365 * math.sqrt(32 / 7 / 8)
    assert (found.value, found.low, found.high) == approx((5, 5 - half, 5 + half), abs=1e-3)


def test_huge_scores_lose_no_precision():
    small, huge = mean(sums_of([1, 2, 3])), mean(sums_of([10**12 + 1, 10**12 + 2, 10**12 + 3]))
    assert huge.high - huge.value == approx(small.high - small.value, abs=1e-3)


def test_one_game_has_no_interval_and_none_no_figure():
    assert (mean(sums_of([7])).low, mean(Sums()), rate(Sums())) == (None, None, None)


def test_owners_who_share_their_fate_count_as_one_trial():
    alone, in_fours = rate(sums_of([1] * 30 + [0] * 70)), rate(sums_of([(4, 4)] * 30 + [(0, 4)] * 70))
    assert (in_fours.low, in_fours.high) == approx((alone.low, alone.high), abs=1e-3)


def test_intervals_of_ratios_cover_the_truth():
    luck, points, wins = random.Random(1), 0, 0
    for _ in range(300):
        owners = [luck.randint(1, 3) for _ in range(60)]
        # All copies in one game score alike, at 5 on average. Of four players, each owner wins one game in four.
        scored = mean(sums_of([(count * luck.randint(0, 10), count) for count in owners]))
        won = rate(sums_of([(luck.randrange(4) < count, count) for count in owners]))
        points += scored.low < 5 < scored.high
        wins += won.low < 0.25 < won.high
    assert 0.92 < points / 300 < 0.98
    assert wins / 300 > 0.92


def test_rates_are_compared_by_mcnemars_test():
    # Chi-squared is (121 - 59)² / (121 + 59) = 21.356, which has p = 3.8e-6.
    found = differ([(1, 1)] * 101 + [(1, 0)] * 121 + [(0, 1)] * 59 + [(0, 0)] * 33)
    assert (found.change, found.p, found.clear) == (approx(-62 / 314), approx(3.8e-6, rel=0.01), True)


def test_the_ends_of_a_range_are_just_significant():
    changes = [3, -1, 4, 1, -5, 9, 2, 6, 5, 3]
    found = differ([(10, 10 + change) for change in changes])
    for end in (found.low, found.high):
        z = sum(it - end for it in changes) / math.sqrt(sum((it - end) ** 2 for it in changes))
        assert abs(z) == approx(1.960, abs=5e-4)


def test_ratios_on_separate_games_are_compared_as_two_proportions():
    # 30 of 100 against 100 of 200; pooled 130/300. Each residual is squared about the pooled rate.
    none, pooled = (0, 0), 130 / 300
    pairs = [((1, 1), none)] * 30 + [((0, 1), none)] * 70 + [(none, (1, 1))] * 100 + [(none, (0, 1))] * 100
    variance = sum((p * (1 - p) + (p - pooled) ** 2) / n for p, n in ((0.3, 100), (0.5, 200)))
    found = differ(pairs)
    assert (found.change, found.p) == approx((0.2, math.erfc(0.2 / math.sqrt(2 * variance))))


def test_three_pairs_that_agree_prove_nothing():
    found = differ([(0, 1)] * 3)
    assert (found.clear, found.low, found.games_needed) == (False, None, 4)


def test_equal_pairs_are_called_identical():
    found = differ([(value, value) for value in range(50)])
    assert (found.identical, found.clear, found.games_needed) == (True, False, None)


def test_the_games_needed_show_the_change_four_times_in_five():
    seen = [(0, 1)] * 6 + [(1, 0)] * 3 + [(0, 0)] * 3
    needed, luck = differ(seen).games_needed, random.Random(2)
    # The textbook figure is (1.96 + 0.8416)² · (0.75 - 0.25²) / 0.25² = 86.3; the score test adds 1.96².
    assert needed == 91
    assert 0.75 < sum(differ(luck.choices(seen, k=needed)).clear for _ in range(400)) / 400 < 0.88


def test_a_seats_advantage_allows_for_the_number_of_seats():
    # 61 of 100 is the least that the exact test accepts for a coin.
    assert [advantage(wins).clear for wins in ([60, 40], [61, 39])] == [False, True]
    assert advantage([39, 61]).seat == 1
    assert binomial_tails(35, 100, 0.25) < 0.05
    assert not advantage([35, 22, 22, 21]).clear
    assert advantage([0, 0]) is None
