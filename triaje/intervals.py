"""Dónde cortar una medida para poder contarla."""

import numpy as np

FEW_VALUES = 12
FEW_CUTS = 32  # con más, buscar cuesta menos que comparar con todos


def sextiles(values: np.ndarray) -> np.ndarray:
    """Los cortes que dejan debajo 1/6, 2/6... sin repetir ninguno."""
    ordered = np.sort(values)
    return np.unique(np.quantile(ordered, np.arange(1, 6) / 6))


def sextile_cuts(values: np.ndarray) -> np.ndarray:
    """Los sextiles de cualquier columna, también si casi toda vale lo mismo."""
    lowest = values.min()
    # Con las mitades, la distancia entre dos valores cabe siempre en un `float`.
    cuts = 2 * sextiles(values / 2) if lowest < -1e290 else sextiles(values)
    if cuts[0] > lowest:
        return cuts
    # Un corte en el mínimo no deja a nadie debajo: pasa a separarlo del valor siguiente.
    above = values[values > lowest]
    if not above.size:
        return cuts[:0]
    following = above.min()
    if cuts[1:2].size and cuts[1] <= following:
        return cuts[1:]
    return np.append(midpoints(np.array([lowest, following])), cuts[1:])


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
    if len(np.unique(values[:100])) > FEW_VALUES:  # casi siempre basta con mirar los primeros
        return None
    distinct = np.unique(values)
    return midpoints(distinct) if len(distinct) <= FEW_VALUES else None
