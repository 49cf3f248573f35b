"""Cortes elegidos por las etiquetas, con la regla MDL de Fayyad e Irani (1993)."""

import math

import numpy as np
from scipy.special import entr

from triaje.intervals import midpoints
from triaje.naive_bayes import Array, count


def entropy(counts: Array) -> Array:
    """Lo mezcladas que están las clases, en bits: 0 si solo hay una."""
    shares = counts / counts.sum(axis=0)
    return entr(shares).sum(axis=0) / np.log(2)


def best_split(counts: Array) -> int | None:
    """Cuántas casillas deja a su izquierda el mejor corte, si compensa."""
    whole = counts.sum(axis=1)
    left = counts.cumsum(axis=1)[:, :-1]  # una columna por corte
    right = whole[:, np.newaxis] - left
    if not left.size:
        return None
    mixture = bits(left) + bits(right)
    best = int(mixture.argmin())
    saved = bits(whole) - mixture[best]
    worth = saved > price(whole, left[:, best], right[:, best])
    return best + 1 if worth else None


def bits(counts: Array) -> Array:
    """Los bits que cuesta decir la clase de todos esos pacientes."""
    return counts.sum(axis=0) * entropy(counts)


def price(whole: Array, left: Array, right: Array) -> float:
    """Los bits que cuesta describir un corte: dónde está y qué clases deja a cada lado."""
    k, k_left, k_right = (int(np.count_nonzero(part)) for part in (whole, left, right))
    codes = k * entropy(whole) - k_left * entropy(left) - k_right * entropy(right)
    return math.log2(whole.sum() - 1) + math.log2(3**k - 2) - float(codes)


def mdl_cuts(values: Array, y: Array) -> Array:
    """Corta por donde mejor se separan las clases, y repite en cada mitad mientras compense."""
    distinct, cells = np.unique(values, return_inverse=True)
    counts = count(cells, y, len(distinct), y.max() + 1)
    chosen, pending = [], [(0, len(distinct))]
    while pending:
        start, stop = pending.pop()
        if split := best_split(counts[:, start:stop]):
            chosen.append(start + split - 1)
            pending += [(start, start + split), (start + split, stop)]
    return midpoints(distinct)[sorted(chosen)]
