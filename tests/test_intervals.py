import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from triaje.intervals import interval_of, midpoints, sextiles

FLOATS = st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20)


def test_a_repeated_sextile_is_kept_once():
    assert sextiles(np.array([9, 1, 2, 2, 2, 3, 4])).tolist() == [2, 3, 4]


def test_a_value_on_a_cut_goes_above_it():
    values = np.array([-5, 71.9, 72, 77, 78, 500])
    assert interval_of(values, np.array([72, 78])).tolist() == [0, 0, 1, 1, 2, 2]


@settings(derandomize=True)
@given(FLOATS)
def test_midpoints_part_any_floats_even_neighbours(values):
    distinct = np.unique([*values, *np.nextafter(values, 0)])
    assert interval_of(distinct, midpoints(distinct)).tolist() == list(range(len(distinct)))
