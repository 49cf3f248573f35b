"""Cortes elegidos por las etiquetas, con la regla MDL de Fayyad e Irani (1993).

Los recuentos son clases × grupos de pacientes: cada cuenta se hace a la vez para todos los tramos
de todas las columnas.
"""

from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy import ndarray as Array

from triaje.intervals import Sample, count, interval_of, midpoints

PROBES = 256  # probar todos los cortes pediría una tabla de clases × pacientes
TINY = 1e-300  # con él, una clase ausente aporta 0 × un logaritmo finito


class Information(NamedTuple):
    saved: float  # los bits que se ahorran al decir la clase de los pacientes
    unknown: float  # los que costaba decirla


def entropy(counts: Array) -> Array:
    """La mezcla de clases, en bits: 0 si solo hay una."""
    shares = counts / np.maximum(counts.sum(axis=0), TINY)
    return -(shares * np.log2(shares + TINY)).sum(axis=0)


def bits(counts: Array) -> Array:
    """Los bits que cuesta decir la clase de todos esos pacientes."""
    return counts.sum(axis=0) * entropy(counts)


def information(tables: dict[Hashable, Array]) -> dict[Hashable, Information]:
    """Para cada tabla de recuentos, cuánto aclara conocer la casilla."""
    if not tables:
        return {}
    starts = np.cumsum([0, *(table.shape[1] for table in tables.values())])[:-1]
    joined = np.concatenate(list(tables.values()), axis=1)
    unknown = bits(np.add.reduceat(joined, starts, axis=1))
    saved = unknown - np.add.reduceat(bits(joined), starts)
    return dict(zip(tables, map(Information, saved, unknown), strict=True))


def price(whole: Array, left: Array, right: Array) -> Array:
    """Los bits que cuesta describir un corte."""
    parts = np.stack([whole, left, right], axis=1)
    present = np.count_nonzero(parts, axis=0)
    where = np.log2(np.maximum(whole.sum(axis=0) - 1, 1))
    k = present[0]
    which_classes = k * np.log2(3) + np.log2(1 - 2 * 3.0**-k)  # log2(3**k − 2), sin desbordar
    old, *new = present * entropy(parts)
    return where + which_classes + sum(new) - old


def best_split(below: Array, starts: Array, stops: Array) -> tuple[Array, Array]:
    """El mejor corte de cada tramo, y los bits que ahorra tras pagarlo.

    `below` tiene los pacientes que quedan bajo cada borde; un tramo va de un borde a otro.
    """
    inner = stops - starts - 1
    first = inner.cumsum() - inner
    edges = np.arange(inner.sum()) + (starts + 1 - first).repeat(inner)
    low, here, high = (below.take(i, axis=1) for i in (starts, edges, stops))
    left, right = here - low.repeat(inner, axis=1), high.repeat(inner, axis=1) - here
    mixture = bits(left) + bits(right)
    least = np.minimum.reduceat(mixture, first)
    tied = np.flatnonzero(mixture <= least.repeat(inner) * (1 + 1e-12))  # no decide el redondeo
    best = tied[tied.searchsorted(first)]
    return edges[best], bits(high - low) - least - price(high - low, left[:, best], right[:, best])


def mdl_cuts(values: Array, y: Array, look_ahead: bool = False) -> Array:
    """Los cortes de una sola medida. `y` trae el número de cada clase: 0, 1, 2..."""
    return cuts_by_column({0: (np.asarray(values, float), np.asarray(y, int), None)}, look_ahead)[0]


def cuts_by_column(
    samples: dict[Hashable, Sample], look_ahead: bool = False
) -> dict[Hashable, Array]:
    """En cada columna, hace el mejor corte y repite en cada mitad mientras compense.

    Con `look_ahead`, un corte también vale si lo paga el siguiente: una clase pequeña, rodeada
    por otra, necesita los dos.
    """
    if not samples:
        return {}
    n_classes = 1 + max(y.max() for _, y, _ in samples.values())
    cuts, tables = zip(*(candidates(*each, n_classes) for each in samples.values()), strict=True)
    below = np.concatenate(tables, axis=1, dtype=float)
    ends = np.cumsum([0, *(table.shape[1] for table in tables)])
    chosen = np.zeros(ends[-1], dtype=bool)
    starts, stops = ends[:-1], ends[1:] - 1
    splits, gains = _best_or_none(below, starts, stops)
    while (tried := gains > (-np.inf if look_ahead else 0)).any():
        splits, own = splits[tried], gains[tried]
        starts, stops = np.append(starts[tried], splits), np.append(splits, stops[tried])
        following, gains = _best_or_none(below, starts, stops)
        paid = (own > 0) | (own + gains.reshape(2, -1).max(axis=0) > 0)
        chosen[splits[paid]] = True
        splits, gains = following, np.where(np.tile(paid, 2), gains, -np.inf)
    kept = (chosen[start + 1 : end - 1] for start, end in pairwise(ends))
    return {name: own[mask] for name, own, mask in zip(samples, cuts, kept, strict=True)}


def _best_or_none(below: Array, starts: Array, stops: Array) -> tuple[Array, Array]:
    """Un tramo de una sola casilla o de una sola clase no se corta."""
    mixed = (stops - starts > 1) & ((below[:, stops] > below[:, starts]).sum(axis=0) > 1)
    splits, gains = starts.copy(), np.full(len(starts), -np.inf)
    if mixed.any():
        splits[mixed], gains[mixed] = best_split(below, starts[mixed], stops[mixed])
    return splits, gains


def candidates(
    values: Array, y: Array, weights: Array | None, n_classes: int
) -> tuple[Array, Array]:
    """Los cortes que se van a probar, y los pacientes bajo cada borde: −∞, cada corte y +∞."""
    distinct = _distinct(np.sort(values))
    if len(distinct) <= 2 * PROBES + 1:
        cuts = midpoints(distinct)
    else:
        by_class = y.astype(np.min_scalar_type(n_classes)).argsort(kind="stable")
        groups = [np.sort(g) for g in np.split(values[by_class], np.bincount(y).cumsum()[:-1])]
        before, after = distinct.searchsorted(around_runs([g for g in groups if g.size]))
        lower = _distinct(np.sort(np.append(before, after - 1).clip(0, len(distinct) - 2)))
        cuts = midpoints(np.array([distinct[lower], distinct[lower + 1]]))[0]
        if weights is None and len(groups) == n_classes:  # ya ordenados, se cuentan antes
            edges = np.concatenate([[-np.inf], cuts, [np.inf]])
            return cuts, np.array([group.searchsorted(edges) for group in groups])
    counts = count(interval_of(values, cuts) + 1, y, len(cuts) + 2, n_classes, weights)
    return cuts, counts.cumsum(axis=1)


def around_runs(groups: list[Array]) -> Array:
    """Para unos valores de cada clase, los de otra clase más cercanos: por debajo y por encima."""
    steps = np.linspace(0, 1, max(PROBES // len(groups), 2))
    groups = list(map(_distinct, groups))
    probes = np.array([group[(steps * (len(group) - 1)).astype(int)] for group in groups])
    low, high = np.full(probes.shape, -np.inf), np.full(probes.shape, np.inf)
    for own, group in enumerate(groups):
        padded = np.concatenate([[-np.inf], group, [np.inf]])
        other = np.arange(len(groups))[:, np.newaxis] != own
        np.maximum(low, padded[group.searchsorted(probes, "right")], out=low, where=other)
        np.minimum(high, padded[group.searchsorted(probes) + 1], out=high, where=other)
    return np.array([low, high])


def _distinct(ordered: Array) -> Array:
    repeated = ordered[1:] == ordered[:-1]
    return ordered[np.append(True, ~repeated)] if repeated.any() else ordered
