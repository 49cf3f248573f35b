"""Las campanas de un modelo, todas en una matriz para calcularlas a la vez."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array
from scipy.sparse import csc_array

from triaje.columns import Columns, pieces
from triaje.validation import measures, refuse

MARGIN = 1e-9  # la fracción de la mayor varianza que se suma a todas, como en scikit-learn
FAR = 1e3  # hasta esta distancia² / varianza, la varianza conserva doce cifras
SHARP = 1e5  # hasta esta distancia² / varianza, desarrollar el cuadrado yerra menos de 1e-10


class Bell(NamedTuple):
    """Una característica descrita con una campana por clase."""

    means: Array
    variances: Array


def log_bell(x: Any, mean: Any, variance: Any) -> Array:
    """El logaritmo de la densidad normal en `x`."""
    logs = np.square(x - mean, dtype=float)  # alejarse de la media
    logs *= -0.5 / variance  # resta más cuanto menor es la varianza
    logs -= 0.5 * np.log(2 * np.pi * variance)  # el área vale 1
    return logs


class Bells(Mapping[Hashable, Bell]):
    """`means` y `variances` son clases × características. Cada `Bell` es una de sus columnas."""

    def __init__(self, names: list[Hashable], means: Array, variances: Array) -> None:
        self.names, self.means, self.variances = names, means, variances

    def __getitem__(self, name: Hashable) -> Bell:
        if name not in self.names:
            raise KeyError(name)
        i = self.names.index(name)
        return Bell(self.means[:, i], self.variances[:, i])

    def __setitem__(self, name: Hashable, bell: Bell) -> None:
        self[name].means[:], self[name].variances[:] = bell

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return repr(dict(self))

    def terms(self, x: Array, which: Any = slice(None)) -> Array:
        """Lo que aporta cada valor de `x`: clases × características × filas."""
        logs = log_bell(x, self.means[:, which, np.newaxis], self.variances[:, which, np.newaxis])
        np.copyto(logs, 0, where=np.isnan(x))  # lo que falta multiplica por 1
        return logs

    def total(self, columns: Columns) -> Array:
        """La suma de esos términos, clases × filas, con dos productos de matrices.

        Sale de desarrollar (x − media)². Esa resta de números grandes perdería cifras, así que
        se mide desde el centro de las medias, y las campanas muy estrechas se suman aparte.
        """
        center = self.means.mean(axis=0)
        means, precisions = self.means - center, 1 / self.variances
        sharp = (means**2 * precisions).max(axis=0) > SHARP
        linear, square = means * precisions * ~sharp, -0.5 * precisions * ~sharp
        at_center = log_bell(0, means, self.variances) @ ~sharp
        total = np.empty((len(means), columns.n_rows))
        for rows in pieces(columns.n_rows, len(self), columns.least_rows):
            x = columns.block(rows)
            z = x - center[:, np.newaxis]
            part = linear @ z + at_center[:, np.newaxis]
            part += square @ np.square(z, out=z)
            if not np.isfinite(part).all():  # falta algún dato, o es enorme
                part = self.terms(x).sum(axis=1)
            elif sharp.any():
                part += self.terms(x[sharp], sharp).sum(axis=1)
            total[:, rows] = part
        return total


def fit_bells(
    columns: Columns, y: Array, weights: Array | None, n_classes: int
) -> tuple[Bells, float]:
    """Las campanas de las columnas que varían, y el margen que se sumó a sus varianzas."""
    sizes, means, variances = _moments(columns, y, weights, n_classes)
    shares = sizes / sizes.sum(axis=0)
    center = (shares * means).sum(axis=0)
    spread = (shares * (variances + (means - center) ** 2)).sum(axis=0)
    varies = (spread > 1e-280 + (1e-12 * center) ** 2) & (spread < 1e280)
    for i in np.flatnonzero(~varies):
        values = measures(name := columns.names[i], columns[name])
        varies[i] = np.fmin.reduce(values) < np.fmax.reduce(values)
        if varies[i] and not 1e-280 < spread[i] < 1e280:
            extreme = values[np.nanargmax(np.abs(values))]
            refuse(name, extreme, "de una escala que no cabe en una campana. Cambia de unidades")
    margin = MARGIN * spread[varies].max(initial=0)
    # Una clase sin datos recibe la campana de todos.
    means, variances = np.where(sizes, means, center), np.where(sizes, variances, spread)
    names = list(compress(columns.names, varies.tolist()))
    return Bells(names, means[:, varies], variances[:, varies] + margin), float(margin)


def _moments(
    columns: Columns, y: Array, weights: Array | None, n_classes: int, origin: Array | None = None
) -> tuple[Array, Array, Array]:
    """Por clase y columna: cuántos datos hay, su media y su varianza.

    Se mide desde 0 o, si queda lejos, desde el primer valor. Si aun así una clase está lejos para
    lo poco que varía, se pierden cifras: esa columna se repite desde cada media (`origin`).
    """
    sizes, sums, squares = np.zeros((3, n_classes, len(columns.names)))
    head = columns.block(slice(8)).astype(float)
    first = np.where(abs(head[:, 0]) > 10 * np.ptp(head, axis=1), head[:, 0], 0)
    moved = origin is not None or first.any()
    for rows in pieces(len(y), max(sums.shape), columns.least_rows):
        z = columns.block(rows).astype(float, copy=False).T
        if moved:
            z = z - (first if origin is None else origin[y[rows]])
        shares = np.ones(len(z)) if weights is None else weights[rows]
        member = _membership(y[rows], shares, n_classes, z)
        if np.isnan(part := member @ z).any():
            sizes += member @ ~np.isnan(z)
            z = np.where(np.isnan(z), 0, z)
            part = member @ z
        else:
            sizes += np.bincount(y[rows], shares, n_classes)[:, np.newaxis]
        sums += part
        squares += member @ np.square(z, out=z if moved else None)
    divisor = np.where(sizes, sizes, 1)
    offsets = sums / divisor
    means = offsets + (first if origin is None else origin)
    variances = np.maximum(squares / divisor - offsets**2, 0)
    if origin is None and (far := (offsets**2 > FAR * variances).any(axis=0)).any():
        again = columns.only(list(compress(columns.names, np.ravel(far))))
        _, means[:, far], variances[:, far] = _moments(again, y, weights, n_classes, means[:, far])
    return sizes, means, variances


def _membership(y: Array, weights: Array, n_classes: int, z: Array) -> Any:
    """Clases × filas, con el peso de cada fila en su clase: multiplicar `z` suma por clases.

    Dispersa se salta los ceros, pero cuesta crearla, y copia una `z` guardada por columnas.
    """
    if z.size > 50_000 and (z.flags.c_contiguous or n_classes > 8):
        return csc_array((weights, y, np.arange(len(y) + 1)), shape=(n_classes, len(y)))
    return (y == np.arange(n_classes)[:, np.newaxis]) * weights
