"""Compare the models on many cohorts: python -m tests.benchmarks.cohorts

The settings of `recommended()` were chosen on seeds 1000 to 1169. Keep SEEDS out of any tuning.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

from triaje import evaluation, models
from triaje.patients import generate_patients, split
from triaje.safety import UNRESPONSIVE

RESULTS = Path(__file__).parents[2] / "docs/mas-alla/cohortes.json"
PATIENTS = 4000
SEEDS = range(2000, 2040)
TREES = 300
MODELS = {
    "book_recipe": models.book_recipe,
    "all_counts": models.all_counts,
    "learned_cuts": models.learned_cuts,
    "with_parents": models.with_parents,
    "recommended": models.recommended,
    "forest": lambda: RandomForestClassifier(TREES, random_state=0),
}


def measure(name, seed):
    X_train, X_test, y_train, y_test = split(generate_patients(PATIENTS, seed))
    model = MODELS[name]().fit(X_train, y_train)
    predicted = model.predict(X_test)
    return {
        "accuracy": round(evaluation.accuracy(y_test, predicted), 4),
        "red_recall": round(float(evaluation.recall_per_level(y_test, predicted)["Rojo"]), 4),
        "severe": evaluation.severe_under_triage(y_test, predicted),
        "unresponsive_level": int(model.predict(pd.DataFrame([UNRESPONSIVE]))[0]),
    }


def main():
    results = {}
    for name in MODELS:
        runs = [measure(name, seed) for seed in SEEDS]
        results[name] = {key: [run[key] for run in runs] for key in runs[0]}
        means = (f"{key} {np.mean(values):.4f}" for key, values in results[name].items())
        print(f"{name:13}", *means, sep="  ")
    report = {"patients": PATIENTS, "trees": TREES, "seeds": list(SEEDS), "models": results}
    RESULTS.write_text(json.dumps(report) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
