"""Time the estimator beside scikit-learn's: python -m tests.benchmarks.estimator"""

import statistics
import time
import timeit
import warnings
from functools import partial

import numpy as np
import pandas as pd
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import KBinsDiscretizer

from tests.benchmarks.report import save
from triaje.models import all_counts, all_gaussian, recommended
from triaje.naive_bayes import NaiveBayes
from triaje.patients import generate_patients
from triaje.schema import CATEGORIES, MEASURES, TARGET

SIZES = {"fit": [3000, 1_000_000], "predict_proba": [1, 3000, 1_000_000]}
SECONDS_PER_CASE = 1.5


class BinnedNB:
    """scikit-learn's all-counts model, joined by hand: a ColumnTransformer would slow it down."""

    def fit(self, X, y):
        self.bins = KBinsDiscretizer(6, encode="ordinal", quantile_method="linear", random_state=0)
        self.bins.fit(X[MEASURES])
        self.model = CategoricalNB().fit(self.cells(X), y)
        return self

    def predict_proba(self, X):
        return self.model.predict_proba(self.cells(X))

    def cells(self, X):
        return np.hstack([self.bins.transform(X[MEASURES]), X[list(CATEGORIES)]])


CONTESTS = {
    "all_gaussian": (all_gaussian, GaussianNB, "GaussianNB"),
    "all_counts": (all_counts, BinnedNB, "KBinsDiscretizer + CategoricalNB"),
}


def best_times(*calls):
    """Each call's shortest time. They take turns, so that noise reaches all of them alike."""
    times = []
    deadline = time.perf_counter() + SECONDS_PER_CASE
    while len(times) < 3 or time.perf_counter() < deadline:
        times.append([timeit.timeit(call, number=1) for call in calls])
    return np.min(times, axis=0).tolist()


def cases(X, y, *makers):
    """The time of each kind of model, for every method and number of rows."""
    fitted = [make().fit(X[:3000], y[:3000]) for make in makers]
    for method, sizes in SIZES.items():
        for rows in sizes:
            arguments = (X[:rows], y[:rows]) if method == "fit" else (X[:rows],)
            models = [make() for make in makers] if method == "fit" else fitted
            calls = [partial(getattr(model, method), *arguments) for model in models]
            yield {"method": method, "rows": rows}, best_times(*calls)


def wide_cases(columns=300):
    """Bells on a table unlike the cohort. It is reported apart from the geometric mean."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(3000, columns))).add_prefix("x")
    y = random.integers(3, size=len(X))
    models = NaiveBayes(gaussian=list(X)), GaussianNB()
    for method, arguments in {"fit": (X, y), "predict_proba": (X,)}.items():
        mine, theirs = best_times(*(partial(getattr(m, method), *arguments) for m in models))
        yield {"method": method, "columns": columns, "ratio": theirs / mine}


def main():
    warnings.filterwarnings("ignore", "Bins whose width")  # saturation repeats a sextile
    X = generate_patients(1_000_000, 0)
    y = X.pop(TARGET)
    compared, alone = [], []
    for name, (ours, peer, peer_name) in CONTESTS.items():
        for case, (mine, theirs) in cases(X, y, ours, peer):
            times = {"seconds": mine, "peer_seconds": theirs, "ratio": theirs / mine}
            compared.append({"model": name, "peer": peer_name, **case, **times})
    for case, (mine,) in cases(X, y, recommended):
        alone.append({"model": "recommended", **case, "seconds": mine})
    for rows in (4000, 1_000_000):
        (mine,) = best_times(partial(generate_patients, rows, 0))
        alone.append({"model": "generator", "method": "generate", "rows": rows, "seconds": mine})
    mean = statistics.geometric_mean(case["ratio"] for case in compared)
    print(pd.DataFrame(compared + alone).drop(columns="peer").to_string(na_rep="", index=False))
    print(f"geometric mean of the ratios: {mean:.2f}")
    print(wide := list(wide_cases()))
    figures = {"geometric_mean": mean, "compared": compared, "alone": alone, "wide": wide}
    save("estimador", "estimator", ("numpy", "pandas", "scikit-learn"), figures)


if __name__ == "__main__":
    main()
