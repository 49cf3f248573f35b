"""Dónde cortar una medida para poder contarla."""

import numpy as np

FEW_VALUES = 12


def sextiles(values: np.ndarray) -> np.ndarray:
    """Los cortes que dejan debajo 1/6, 2/6... sin repetir ninguno."""
    ordered = np.sort(values)
    return np.unique(np.quantile(ordered, np.arange(1, 6) / 6))


def interval_of(values: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """El intervalo de cada valor: cuántos cortes alcanza."""
    reached = np.less_equal.outer(cuts, values)  # corte ≤ valor
    return reached.sum(axis=0, dtype=np.int16)


def midpoints(distinct: np.ndarray) -> np.ndarray:
    """Un corte a medio camino entre cada valor y el siguiente."""
    below, above = distinct[:-1], distinct[1:]
    middle = below / 2 + above / 2
    return np.where(middle > below, middle, above)  # entre dos `float` seguidos no cabe otro


def cuts_between_few(values: np.ndarray) -> np.ndarray | None:
    """Los cortes que dan un intervalo a cada valor, si hay pocos distintos."""
    distinct = np.unique(values)
    return midpoints(distinct) if len(distinct) <= FEW_VALUES else None
