"""Convierte modelos entrenados en tablas. Con ellas, la calculadora solo consulta y suma."""

import json
from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from IPython.display import HTML

from triaje.intervals import interval_of
from triaje.naive_bayes import NaiveBayes
from triaje.safety import MILD, RED_FLAGS, RedFlag
from triaje.schema import FEATURES, LEVELS, Measure

DECIMALS = 8  # de cada logaritmo: al sumarlos, el error no llega a la millonésima


class Case(NamedTuple):
    """Un paciente que se carga con un botón. Lo que no trae queda sin medir."""

    label: str
    patient: Mapping[str, float]
    note: str


def calculator_data(
    models: Mapping[str, tuple[str, NaiveBayes]], cases: Mapping[str, Case]
) -> HTML:
    """Lo que lee `calculadora.js`. `models` da, por su clave en la URL, cada rótulo y su modelo."""
    data = {
        "levels": [{**level._asdict(), "mild": k in MILD} for k, level in LEVELS.items()],
        "features": {name: _field(name) for name in FEATURES},
        "flags": [_flag(flag) for flag in RED_FLAGS],
        "cases": {key: case._asdict() for key, case in cases.items()},
        "models": {key: {"label": label, **tabulate(m)} for key, (label, m) in models.items()},
    }
    text = json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")
    return HTML(f'<script type="application/json" id="calculadora-datos">{text}</script>')


def readings(name: str) -> np.ndarray:
    """Todos los valores que se pueden anotar de una característica, de menor a mayor."""
    feature = FEATURES[name]
    if not isinstance(feature, Measure):
        return np.arange(len(feature.names))
    scale = 10**feature.decimals
    return np.arange(feature.low * scale, feature.high * scale + 1) / scale


def tabulate(model: NaiveBayes) -> dict[str, Any]:
    """De valor a casilla (`cells`), de casillas a logaritmos (`logs`) y los costes de decidir.

    En `logs` hay un eje por cada padre, otro para la propia característica y otro para el nivel.
    La última casilla de cada característica es «sin medir».
    """
    costs = getattr(model, "costs_", 1 - np.eye(len(LEVELS)))
    parents = {name: list(getattr(model, "parents_", {}).get(name, ())) for name in FEATURES}
    cells, examples = {}, {}
    for name in FEATURES:
        values = readings(name)
        groups = interval_of(values, model.cuts_[name]) if name in model.cuts_ else values
        _, first, cell = np.unique(groups, return_index=True, return_inverse=True)
        cells[name], examples[name] = cell.tolist(), [*values[first], np.nan]
    return {
        "prior": np.log(model.prior_).round(DECIMALS).tolist(),
        "parents": parents,
        "cells": cells,
        "logs": {name: _logs(model, [*parents[name], name], examples) for name in FEATURES},
        "costs": np.asarray(costs).tolist(),
    }


def _logs(model: NaiveBayes, axes: list[str], examples: Mapping[str, list[float]]) -> list[Any]:
    # Se le pregunta al propio modelo, con un paciente por cada combinación de casillas.
    grid = pd.DataFrame(product(*(examples[name] for name in axes)), columns=axes)
    logs = model.log_likelihoods(grid.reindex(columns=model.columns_))
    own = logs[:, model.columns_.index(axes[-1])]
    return own.reshape(*(len(examples[name]) for name in axes), -1).round(DECIMALS).tolist()


def _flag(flag: RedFlag) -> dict[str, Any]:
    values = readings(flag.feature)  # JSON no tiene infinitos
    low, high = np.clip([flag.low, flag.high], values[0], values[-1]).tolist()
    return flag._replace(low=low, high=high)._asdict()


def _field(name: str) -> dict[str, Any]:
    feature = FEATURES[name]
    if isinstance(feature, Measure):
        return feature._asdict()
    last = len(feature.names) - 1
    return {"label": feature.label, "options": feature.names, "low": 0, "high": last, "decimals": 0}
