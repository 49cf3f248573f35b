from math import log2

import numpy as np
import pytest
from scipy.stats import entropy

from triaje.mdl import best_split, bits, cuts_by_column, mdl_cuts, price


def learned(x, y, **options):
    return mdl_cuts(x, y, **options).tolist()


def cuts(labels):
    return learned(np.arange(len(labels)) + 1.0, np.array(list(map(int, labels))))


def test_bits_and_price_by_hand():
    whole, left, right = np.array([[4, 4], [4, 0], [0, 4]])
    assert bits(whole) == pytest.approx(8)
    assert bits(left) == 0
    assert price(whole, left, right) == pytest.approx(log2(7) + log2(3**2 - 2) - 2)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("00001111", [4.5]),
        ("0101", []),  # the best cut saves 1.25 bits and costs 4.23
        ("0011", [2.5]),  # saves 4 and costs 2.39
        ("0000", []),
        ("0", []),
        ("000011112222", [4.5, 8.5]),
        ("1" * 20 + "0" * 20 + "1" * 20, [20.5, 40.5]),
    ],
)
def test_small_cases(labels, expected):
    assert cuts(labels) == expected


def test_the_best_split_of_a_table_and_what_it_saves():
    counts = np.array([[2, 2, 0], [0, 0, 4]])
    below = np.pad(counts.cumsum(1), [(0, 0), (1, 0)])
    [split], [saved] = best_split(below, np.array([0]), np.array([counts.shape[1]]))
    assert (split, saved) == (2, pytest.approx(8 - (log2(7) + log2(3**2 - 2) - 2)))


def test_equal_values_are_never_parted():
    assert learned(np.ones(8), np.repeat([0, 1], 4)) == []


def by_the_definition(x, y):
    """The rule row by row, with gains per row instead of total bits."""

    def ent(labels):
        return entropy(np.bincount(labels), base=2)

    def rest(cut):
        return sum(side.mean() * ent(y[side]) for side in (x < cut, x > cut))

    distinct = np.unique(x)
    if len(distinct) == 1:
        return []
    cut = min((distinct[1:] + distinct[:-1]) / 2, key=rest)
    k, sides = len(set(y)), (x < cut, x > cut)
    delta = log2(3**k - 2) - k * ent(y) + sum(len(set(y[s])) * ent(y[s]) for s in sides)
    if ent(y) - rest(cut) <= (log2(len(y) - 1) + delta) / len(y):
        return []
    below, above = (by_the_definition(x[side], y[side]) for side in sides)
    return [*below, cut, *above]


@pytest.mark.parametrize("seed", range(6))
def test_random_samples_agree_with_the_definition(seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(4, size=200)
    x = rng.normal(3 * y, 2.5).round()
    assert learned(x, y) == by_the_definition(x, y) != []


def test_looking_ahead_finds_a_small_class_inside_a_large_one():
    x, y = np.arange(1000.0), np.repeat([0, 1, 0], [500, 5, 495])
    assert learned(x, y) == []
    assert learned(x, y, look_ahead=True) == [499.5, 504.5]


def test_among_many_values_a_tiny_pure_class_keeps_its_exact_edge():
    y = np.append(np.random.default_rng(0).integers(2, size=50_000), [2] * 7)
    assert learned(np.arange(50_007.0), y) == [49_999.5]


@pytest.mark.parametrize("look_ahead", [False, True])
def test_columns_searched_together_get_the_cuts_that_each_gets_alone(look_ahead):
    rng = np.random.default_rng(0)
    samples = {"flat": (np.ones(9), np.arange(9) % 2, None)}
    for rows, classes in [(1, 1), (40, 2), (300, 5), (2000, 3), (900, 4)]:
        y = rng.integers(classes, size=rows)
        samples[rows] = rng.normal(2 * y), y, None
    together = cuts_by_column(samples, look_ahead)
    alone = {name: learned(x, y, look_ahead=look_ahead) for name, (x, y, _) in samples.items()}
    assert {name: found.tolist() for name, found in together.items()} == alone
    assert len(alone[300]) >= 4
