import math
import pickle
import statistics
import subprocess
import sys
import tracemalloc
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from triaje.augmented import AugmentedNaiveBayes
from triaje.bells import log_bell
from triaje.intervals import count
from triaje.models import all_counts, all_gaussian, book_recipe, recommended, with_parents
from triaje.naive_bayes import BATCH, NaiveBayes, laplace, to_probabilities
from triaje.patients import BOOK_SEED, generate_patients, split
from triaje.schema import CATEGORIES, MEASURES

# Quinlan's weather table.
WEATHER = pd.DataFrame(
    [
        ("sunny", "hot", "high", "weak", "no"),
        ("sunny", "hot", "high", "strong", "no"),
        ("overcast", "hot", "high", "weak", "yes"),
        ("rain", "mild", "high", "weak", "yes"),
        ("rain", "cool", "normal", "weak", "yes"),
        ("rain", "cool", "normal", "strong", "no"),
        ("overcast", "cool", "normal", "strong", "yes"),
        ("sunny", "mild", "high", "weak", "no"),
        ("sunny", "cool", "normal", "weak", "yes"),
        ("rain", "mild", "normal", "weak", "yes"),
        ("sunny", "mild", "normal", "strong", "yes"),
        ("overcast", "mild", "high", "strong", "yes"),
        ("overcast", "hot", "normal", "weak", "yes"),
        ("rain", "mild", "high", "strong", "no"),
    ],
    columns=["outlook", "temperature", "humidity", "wind", "play"],
)
ESTIMATORS = [NaiveBayes, AugmentedNaiveBayes]
MODELS = [all_gaussian, book_recipe, all_counts, recommended, NaiveBayes]


@pytest.fixture(scope="module")
def cohort():
    return split(generate_patients(4000, BOOK_SEED))


def column(*values):
    return pd.DataFrame({"x": list(values)})


@pytest.mark.parametrize(
    ("outlook", "expected"),
    [("sunny", 0.795417), (None, 0.590164), (np.nan, 0.590164), (pd.NA, 0.590164)],
)
def test_the_weather_table_gives_its_published_answers(outlook, expected):
    X = WEATHER.drop(columns="play")
    day = pd.DataFrame([(outlook, "cool", "high", "strong")], columns=X.columns)
    model = NaiveBayes(alpha=0).fit(X, WEATHER["play"])
    assert model.predict_proba(day)[0, 0] == pytest.approx(expected, abs=5e-7)
    assert model.predict(day).tolist() == ["no"]


def test_the_pieces_by_hand():
    counts = count(np.array([0, 2, 2, 1]), np.array([0, 0, 0, 1]), 3, 2)
    assert counts.tolist() == [[1, 0, 2], [0, 1, 0]]
    assert_allclose(laplace(counts, 2), [[3 / 9, 2 / 9, 4 / 9], [2 / 7, 3 / 7, 2 / 7]])
    assert_allclose(log_bell(np.array([1, 4]), 2, 9), norm.logpdf([1, 4], 2, 3))
    assert_allclose(to_probabilities(np.log([1, 3]) - 5000), [1 / 4, 3 / 4])


def test_smoothing_counts_declared_values_and_leaves_the_prior_alone():
    model = NaiveBayes(categories={"x": range(4)}).fit(column(0, 0, 1, 1), list("aaab"))
    a, b = F(3, 4) * F(2 + 1, 3 + 4), F(1, 4) * F(0 + 1, 1 + 4)
    assert_allclose(np.exp(model.predict_joint_log_proba(column(0))), [[float(a), float(b)]])
    assert model.predict_proba(column(0))[0, 0] == pytest.approx(a / (a + b))


@pytest.mark.parametrize("seed", [BOOK_SEED, 1, 2, 3])
def test_bells_match_gaussian_nb(seed):
    X_train, X_test, y_train, _ = split(generate_patients(4000, seed))
    ours, theirs = all_gaussian().fit(X_train, y_train), GaussianNB().fit(X_train, y_train)
    assert_allclose(ours.predict_proba(X_test), theirs.predict_proba(X_test), rtol=0, atol=1e-9)
    assert_allclose(ours.predict_log_proba(X_test), theirs.predict_log_proba(X_test), atol=1e-9)
    assert_array_equal(ours.predict(X_test), theirs.predict(X_test))


@pytest.mark.parametrize(("seed", "alpha"), [(BOOK_SEED, 1), (1, 1), (2, 0.1), (3, 25)])
def test_counts_match_categorical_nb(seed, alpha):
    X_train, X_test, y_train, _ = split(generate_patients(4000, seed))
    cuts = {name: X_train[name].quantile(np.arange(1, 6) / 6).unique() for name in MEASURES}
    sizes = [len(cuts[name]) + 1 if name in cuts else len(CATEGORIES[name]) for name in X_train]

    def binned(X):
        return X.assign(**{name: np.digitize(X[name], cuts[name]) for name in cuts})

    theirs = CategoricalNB(alpha=alpha, min_categories=sizes).fit(binned(X_train), y_train)
    ours = all_counts(alpha).fit(X_train, y_train).predict_proba(X_test)
    assert_allclose(ours, theirs.predict_proba(binned(X_test)), rtol=0, atol=1e-9)


def test_the_margin_comes_from_the_bells_alone():
    X = pd.DataFrame({"bell": [0, 0, 4, 4], "huge": [0, 1e6, 0, 1e6]})
    model = NaiveBayes(gaussian=["bell"]).fit(X, [0, 0, 1, 1])
    assert_allclose(model.bells_["bell"].variances, [4e-9, 4e-9])


@pytest.mark.parametrize(
    "model",
    [NaiveBayes(), NaiveBayes(gaussian=[0]), AugmentedNaiveBayes(), AugmentedNaiveBayes([0])],
    ids=repr,
)
def test_check_estimator(model):
    results = check_estimator(model, on_skip=None)
    passed = [result["check_name"] for result in results if result["status"] == "passed"]
    assert len(passed) > 40
    assert "check_sample_weight_equivalence_on_dense_data" in passed


@pytest.mark.parametrize("make", [all_gaussian, book_recipe, all_counts, with_parents, NaiveBayes])
def test_log_likelihoods_and_prior_add_up_to_the_joint_score(make, cohort):
    X_train, X_test, y_train, _ = cohort
    model = make().fit(X_train, y_train)
    X = X_test.mask(np.random.default_rng(0).random(X_test.shape) < 0.2)
    logs = model.log_likelihoods(X)
    assert logs.shape == (1000, 13, 5)
    assert not logs[X.isna()].any()
    assert_allclose(np.log(model.prior_) + logs.sum(axis=1), model.predict_joint_log_proba(X))


@pytest.mark.parametrize("make", MODELS)
def test_a_patient_with_no_data_gets_the_prior(make, cohort):
    X_train, _, y_train, _ = cohort
    nobody = pd.DataFrame([dict.fromkeys(X_train.columns)])
    expected = y_train.value_counts(normalize=True).sort_index()
    assert_allclose(make().fit(X_train, y_train).predict_proba(nobody), [expected])


@pytest.mark.parametrize("make", MODELS)
def test_a_model_survives_clone_and_pickle(make, cohort):
    X_train, X_test, y_train, _ = cohort
    copy = pickle.loads(pickle.dumps(clone(make()).fit(X_train, y_train)))
    expected = make().fit(X_train, y_train).predict_proba(X_test)
    assert_array_equal(copy.predict_proba(X_test), expected)


@pytest.mark.parametrize("make", [book_recipe, recommended])
def test_a_long_table_gives_each_row_its_own_answer(make, cohort):
    X_train, X_test, y_train, _ = cohort
    model = make().fit(X_train, y_train)
    rows = np.arange(2 * BATCH + 1) % len(X_test)
    assert_allclose(model.predict_proba(X_test.iloc[rows]), model.predict_proba(X_test)[rows])


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_a_search_over_a_pipeline_rejects_absurd_smoothing(estimator, cohort):
    X_train, X_test, y_train, y_test = cohort
    pipeline = make_pipeline(StandardScaler(), estimator())
    alpha = f"{pipeline.steps[-1][0]}__alpha"
    search = GridSearchCV(pipeline, {alpha: [1e6, 1]}, cv=2, error_score="raise")
    assert search.fit(X_train, y_train).best_params_ == {alpha: 1}
    assert search.score(X_test, y_test) > 0.7


def test_missing_values_are_skipped_in_fitting_but_their_rows_count_in_the_prior():
    X = pd.DataFrame({"m": [1, 3, None, 10, 14], "c": ["u", None, "v", "v", "v"]})
    model = NaiveBayes(gaussian=["m"]).fit(X, [0, 0, 0, 1, 1])
    assert_allclose(model.prior_, [3 / 5, 2 / 5])
    assert_allclose(model.bells_["m"], [[2, 12], [1, 4]], rtol=1e-6)
    assert_allclose(model.tables_["c"].probabilities, [[2 / 4, 2 / 4], [1 / 4, 3 / 4]])


def test_a_class_with_no_value_gets_the_pooled_distribution():
    X = pd.DataFrame({"m": [1, 3, 5, 7, None], "c": ["u", "u", "u", "v", None]})
    model = NaiveBayes(gaussian=["m"], alpha=0).fit(X, [0, 0, 1, 1, 2])
    assert_allclose(model.bells_["m"], [[2, 6, 4], [1, 1, 5]], rtol=1e-6)
    assert_allclose(model.tables_["c"].probabilities[2], [3 / 4, 1 / 4])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize(
    ("declared", "trained", "asked"),
    [
        ({}, np.nan, 7),
        ({}, np.nan, "text"),
        ({}, None, 7),
        ({"gaussian": ["x"]}, np.nan, 7),
        ({"intervals": ["x"]}, np.nan, 7),
        ({"categories": {"x": [6, 7]}, "alpha": 0}, np.nan, 7),
        ({}, 0.1, 1e9),
        ({"gaussian": ["x"]}, 0.1, 1e9),
        ({"intervals": ["x"]}, 0.1, 1e9),
        ({"intervals": ["x"], "alpha": 0}, 0.1, -1e9),
    ],
)
def test_an_empty_or_constant_column_is_no_evidence(estimator, declared, trained, asked):
    model = estimator(**declared).fit(column(trained, trained, trained), [0, 0, 1])
    assert_allclose(model.predict_proba(column(asked)), [[2 / 3, 1 / 3]])


def test_twelve_distinct_values_keep_an_interval_each_and_thirteen_get_sextiles():
    def cuts(n, **declared):
        return NaiveBayes(**declared).fit(column(*range(n)), np.arange(n) % 2).cuts_["x"]

    assert_allclose(cuts(12), np.arange(11) + 0.5)
    assert_allclose(cuts(13), [2, 4, 6, 8, 10])
    assert_allclose(cuts(7, intervals=["x"]), [1, 2, 3, 4, 5])


@pytest.mark.parametrize("sign", [1, -1])
def test_a_column_that_is_nearly_all_zeros_still_tells_zero_from_the_rest(sign):
    X = sign * column(*[0] * 200, *range(1, 21))
    assert NaiveBayes().fit(X, X["x"] != 0).score(X, X["x"] != 0) == 1


@pytest.mark.parametrize("rows", [1, 500, 10_000])
def test_many_bells_declared_in_any_order_keep_their_own_columns(rows):
    rng = np.random.default_rng(0)
    X, y = rng.normal(np.arange(150), size=(60, 150)), np.arange(60) % 2
    asked = X[np.arange(rows) % 60]
    ours = NaiveBayes(gaussian=range(149, -1, -1)).fit(X, y).predict_joint_log_proba(asked)
    assert_allclose(ours, GaussianNB().fit(X, y).predict_joint_log_proba(asked))


def test_the_margin_comes_from_the_values_that_are_there():
    model = NaiveBayes(gaussian=["x"]).fit(column(0, None, None, 2, 7, None), [0, 0, 0, 1, 1, 2])
    assert model.margin_ == pytest.approx(1e-9 * 26 / 3, rel=1e-12, abs=0)


def test_logarithms_decide_where_the_product_is_zero():
    X = np.repeat([[0], [0], [1], [1]], 3000, axis=1)
    model = NaiveBayes().fit(X, [0, 0, 1, 1])
    row = [[0] * 1501 + [1] * 1499]
    assert not np.exp(model.predict_joint_log_proba(row)).any()
    assert_allclose(model.predict_proba(row), [[9 / 10, 1 / 10]])


MEASURE = st.integers(-(10**6), 10**6).map(lambda n: n / 8) | st.just(math.nan)
ROWS = st.lists(
    st.tuples(MEASURE, MEASURE, st.sampled_from(["a", "b", "c", None]), st.integers(0, 2)),
    min_size=1,
    max_size=25,
)


@pytest.mark.parametrize("estimator", ESTIMATORS)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(rows=ROWS, alpha=st.sampled_from([0, 0.5, 1]))
def test_any_table_gives_probabilities_that_ignore_its_order(estimator, rows, alpha):
    X = pd.DataFrame(rows, columns=["bell", "cut", "text", "y"])
    y = X.pop("y")
    model = estimator(gaussian=["bell"], alpha=alpha)
    probabilities = model.fit(X, y).predict_proba(X)
    assert (probabilities >= 0).all()
    assert_allclose(probabilities.sum(axis=1), 1)
    backwards = model.fit(X[::-1], y[::-1]).predict_proba(X.iloc[:, ::-1])
    assert_allclose(backwards, probabilities, atol=1e-6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(rows=ROWS)
def test_a_missing_value_is_the_same_as_a_model_without_that_column(rows):
    X = pd.DataFrame(rows, columns=["gone", "cut", "text", "y"])
    y = X.pop("y")
    rest = X.drop(columns="gone")
    blanked = NaiveBayes().fit(X, y).predict_proba(X.assign(gone=None))
    assert_allclose(blanked, NaiveBayes().fit(rest, y).predict_proba(rest))


@pytest.mark.parametrize("estimator", ESTIMATORS)
@settings(derandomize=True, deadline=None, max_examples=30)
@given(rows=ROWS, seed=st.integers(0, 99))
def test_a_weight_is_that_many_copies_of_the_row(estimator, rows, seed):
    X = pd.DataFrame(rows, columns=["bell", "cut", "text", "y"])
    y, times = X.pop("y"), np.random.default_rng(seed).integers(1, 6, len(rows))
    X["sextiles"], copies = X["cut"], X.index.repeat(times)
    model = estimator(gaussian=["bell"], intervals=["sextiles"])
    expected = model.fit(X.loc[copies], y[copies]).predict_proba(X)
    assert_allclose(model.fit(X, y, sample_weight=times).predict_proba(X), expected, atol=1e-6)


def test_fractional_weights_match_scikit_learn(cohort):
    X, _, y, _ = cohort
    weights = np.random.default_rng(0).random(len(y))
    bells = NaiveBayes(gaussian=MEASURES).fit(X[MEASURES], y, weights)
    theirs = GaussianNB().fit(X[MEASURES], y, weights)
    assert_allclose(bells.predict_proba(X[MEASURES]), theirs.predict_proba(X[MEASURES]), atol=1e-6)
    X = X[list(CATEGORIES)]
    counts = NaiveBayes(categories=CATEGORIES).fit(X, y, weights)
    assert_allclose(counts.predict_proba(X), CategoricalNB().fit(X, y, weights).predict_proba(X))


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_weights_that_add_up_to_one_keep_the_learned_cuts(estimator):
    model = estimator().fit(column(*range(200)), np.arange(200) > 195, [1 / 200] * 200)
    assert model.cuts_["x"].tolist() == [195.5]


def test_weights_that_add_up_to_one_keep_the_sextiles():
    model = NaiveBayes(intervals=["x"]).fit(column(*range(8)), [0, 1] * 4, [1 / 8] * 8)
    assert_allclose(model.cuts_["x"], np.arange(1, 6) * 7 / 6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize("gaussian", [None, ["x"]])
@pytest.mark.parametrize("absent", [0, 2])
def test_a_class_of_no_weight_stays_with_probability_zero(estimator, gaussian, absent):
    X, y = column(*range(60)), np.arange(60) // 20
    probabilities = estimator(gaussian).fit(X, y, y != absent).predict_proba(X)
    assert probabilities.any(axis=0).tolist() == [k != absent for k in range(3)]


def test_the_fitted_attributes_are_what_predicts():
    X = pd.DataFrame({"m": [1, 3, 10, 14], "cut": [0, 0, 1, 1], "c": list("uuvv")})
    model = pickle.loads(pickle.dumps(NaiveBayes(gaussian=["m"]).fit(X, [0, 0, 1, 1])))
    model.predict(X)
    model.prior_ = np.array([0.2, 0.8])
    model.bells_["m"] = model.bells_["m"]._replace(means=np.array([0, 2]))
    model.bells_["m"].variances[:] = [4, 9]
    model.cuts_["cut"] = np.array([-1])
    model.tables_["cut"].probabilities[:] = [[0.5, 0.5], [0.9, 0.1]]
    model.categories_["c"].reverse()
    model.tables_["c"].probabilities = np.array([[0.7, 0.3], [0.4, 0.6]])
    factors = np.array([norm.pdf(1, [0, 2], [2, 3]), [0.5, 0.1], [0.3, 0.6]])
    assert_allclose(np.exp(model.log_likelihoods(X[:1])), [factors])
    assert_allclose(np.exp(model.predict_joint_log_proba(X[:1])), [[0.2, 0.8] * factors.prod(0)])


@pytest.mark.parametrize(
    ("offset", "gap", "scale"), [(0, 1, 1), (1e12, 1, 1), (1e3, 1e-6, 1e-6), (0, 1e4, 1e-3)]
)
@pytest.mark.parametrize("first", [None, 0, np.nan])
def test_bells_lose_no_digits_to_large_means_or_tiny_variances(offset, gap, scale, first):
    y = np.arange(300) % 3
    X = offset + gap * (y[:, np.newaxis] == 2) + np.random.default_rng(0).normal(0, scale, (300, 2))
    if first is not None:
        X[0] = first
    model = NaiveBayes(gaussian=[0, 1]).fit(X, y)
    exact = [F(value) for value in X[y == 1, 0]]
    assert model.bells_[0].means[1] == pytest.approx(statistics.mean(exact), rel=1e-13)
    variance = statistics.pvariance(exact) + model.margin_
    assert model.bells_[0].variances[1] == pytest.approx(variance, rel=1e-11, abs=0)
    terms = [norm.logpdf(X[1:, [i]], m, np.sqrt(v)) for i, (m, v) in model.bells_.items()]
    joint = model.predict_joint_log_proba(X[1:])
    assert_allclose(joint, np.log(1 / 3) + sum(terms), rtol=1e-11, atol=1e-9)


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_memory_does_not_grow_with_rows_times_classes(estimator):
    rng = np.random.default_rng(0)
    y = rng.integers(50, size=200_000)
    X = rng.normal(y, 5)[:, np.newaxis]
    tracemalloc.start()
    estimator().fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * (X.nbytes + y.nbytes)


def test_the_estimators_import_neither_drawing_nor_publishing_nor_the_cohort():
    code = "import sys, triaje.naive_bayes, triaje.augmented; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "triaje.naive_bayes" in loaded
    assert not loaded & {"matplotlib", "mkdocs", "triaje.schema", "triaje.protocol"}


@pytest.mark.parametrize("rows", [40, 400, 2000, 9000])
def test_a_row_scores_the_same_alone_as_among_many(rows):
    rng = np.random.default_rng(rows)
    X = pd.DataFrame({f"x{i}": rng.integers(2 + i * i, size=rows) for i in range(30)})
    X = X.mask(rng.random(X.shape) < 0.1).assign(code=rng.integers(300, size=rows), flat=1.0)
    model = NaiveBayes(categories={"code": range(300)}).fit(X, rng.integers(3, size=rows))
    asked = rng.choice(rows, 8)
    alone = [model.log_likelihoods(X.iloc[[row]])[0].sum(axis=0) for row in asked]
    assert_allclose(model.predict_joint_log_proba(X)[asked], np.log(model.prior_) + alone)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("n_classes", [3, 12])
def test_the_bells_of_a_large_table_are_those_of_each_class(order, n_classes):
    rng = np.random.default_rng(0)
    y, weights = rng.integers(n_classes, size=5000), rng.random(5000)
    X = np.asarray(rng.normal(size=(5000, 40)) + 1e4 * y[:, np.newaxis], order=order)
    X[:2500, 7] = np.nan
    model = NaiveBayes(gaussian=range(40)).fit(X, y, weights)
    for column in (0, 7, 39):
        rows = (y == 2) & ~np.isnan(X[:, column])
        variance = np.cov(X[rows, column], aweights=weights[rows], bias=True)
        bell = model.bells_[column]
        assert bell.means[2] == pytest.approx(np.average(X[rows, column], weights=weights[rows]))
        assert bell.variances[2] == pytest.approx(variance + model.margin_, rel=1e-9)
    X[4000, 3] = np.inf
    with pytest.raises(ValueError, match="«3»"):
        model.fit(X, y)
