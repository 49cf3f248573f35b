"""Dónde cortar una medida, y cómo contar lo que cae en cada casilla."""

import numpy as np

SIXTHS = np.arange(1, 6) / 6
FEW_VALUES = 12
LONG = 500  # desde tantos valores, compararlos con todos los cortes cuesta menos que buscar
MOST_CUTS = 32  # salvo que los cortes pasen de estos

Sample = tuple[np.ndarray, np.ndarray, np.ndarray | None]  # una medida, las clases y los pesos


def sextiles(values: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Los cortes que dejan debajo 1/6, 2/6... sin repetir ninguno."""
    if weights is None:
        ordered, last = np.sort(values), len(values) - 1
    else:  # como si cada fila se repitiera, y la más ligera, al menos una vez
        order = values.argsort()
        ordered, ends = values[order], weights[order].cumsum() / min(weights.min(), 1)
        last = ends[-1] - 1
    fraction, rank = np.modf(last * SIXTHS)
    rows = np.array([rank, rank + 1])
    rows = rows.astype(int) if weights is None else ends.searchsorted(rows, side="right")
    below, above = ordered.take(rows, mode="clip")
    return np.array(sorted(set((below + (above - below) * fraction).tolist())))


def sextile_cuts(values: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Los sextiles de cualquier columna, también si casi toda vale lo mismo."""
    if not values.size:
        return values
    lowest = values.min()
    # Con las mitades, la distancia entre dos valores cabe siempre en un `float`.
    cuts = 2 * sextiles(values / 2, weights) if lowest < -1e290 else sextiles(values, weights)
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
    if len(values) < LONG or len(cuts) > MOST_CUTS:
        return cuts.searchsorted(values, side="right")
    reached = np.less_equal.outer(cuts, values)  # corte ≤ valor
    return reached.sum(axis=0, dtype=np.int8)


def intervals_of(block: np.ndarray, cuts: list[np.ndarray]) -> np.ndarray:
    """Lo mismo para varias columnas, cada una con sus cortes: columnas × filas."""
    lengths = np.array(list(map(len, cuts)))
    if not 1000 < block.size < LONG * len(block) or lengths.max() > MOST_CUTS:
        return np.array(list(map(interval_of, block, cuts)))
    padded = np.full((len(cuts), lengths.max()), np.inf)  # un corte que nadie alcanza
    padded[np.arange(lengths.max()) < lengths[:, np.newaxis]] = np.concatenate(cuts)
    return (padded.T[:, :, np.newaxis] <= block).sum(axis=0, dtype=np.int8)


def midpoints(distinct: np.ndarray) -> np.ndarray:
    """Un corte a medio camino entre cada valor y el siguiente."""
    below, above = distinct[:-1], distinct[1:]
    middle = below / 2 + above / 2
    return np.where(middle > below, middle, above)  # entre dos `float` seguidos no cabe otro


def cuts_between_few(values: np.ndarray) -> np.ndarray | None:
    """Los cortes que dan un intervalo a cada valor, si hay pocos distintos."""
    if len(set(values[:30].tolist())) > FEW_VALUES:  # casi siempre basta con mirar los primeros
        return None
    distinct = np.unique(values)
    return midpoints(distinct) if len(distinct) <= FEW_VALUES else None


def count(
    cells: np.ndarray, y: np.ndarray, width: int, n_classes: int, weights: np.ndarray | None = None
) -> np.ndarray:
    """Pacientes por clase en cada una de `width` casillas."""
    pairs = y * width + cells  # un número por (clase, casilla)
    return np.bincount(pairs, weights, n_classes * width).reshape(n_classes, width)
