"""Cortes elegidos por las etiquetas, con la regla MDL de Fayyad e Irani (1993)."""

import math

import numpy as np
from scipy.special import entr

from triaje.intervals import midpoints
from triaje.naive_bayes import Array, count


def entropy(counts: Array) -> Array:
    """La mezcla de clases, en bits: 0 si solo hay una."""
    shares = counts / counts.sum(axis=0)
    return entr(shares).sum(axis=0) / np.log(2)


def best_split(counts: Array) -> int | None:
    """Las casillas a la izquierda del mejor corte, si compensa."""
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
    """Los bits que cuesta describir un corte."""
    parts = whole, left, right
    present = [int(np.count_nonzero(part)) for part in parts]
    where = math.log2(whole.sum() - 1)
    which_classes = math.log2(3 ** present[0] - 2)
    old, *new = present * entropy(np.column_stack(parts))
    return float(where + which_classes + sum(new) - old)


def mdl_cuts(values: Array, y: Array) -> Array:
    """Hace el mejor corte y repite en cada mitad mientras compense."""
    distinct, cells = np.unique(values, return_inverse=True)
    counts = count(cells, y, len(distinct), y.max() + 1)
    chosen, pending = [], [(0, len(distinct))]
    while pending:
        start, stop = pending.pop()
        if split := best_split(counts[:, start:stop]):
            chosen.append(start + split - 1)
            pending += [(start, start + split), (start + split, stop)]
    return midpoints(distinct)[sorted(chosen)]
