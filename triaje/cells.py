"""De los valores a sus casillas, y de las casillas a sus logaritmos: muchas columnas a la vez."""

from collections.abc import Container, Hashable, Mapping
from itertools import accumulate, compress
from typing import Any

import numpy as np
from numpy import ndarray as Array

from triaje.columns import Columns, pieces
from triaje.intervals import intervals_of
from triaje.validation import MISSING, category_of

GROUP = 16  # en una matriz guardada por filas, leer menos columnas juntas no ahorra tiempo
MANY = 2000  # desde tantas filas compensa trabajar tabla a tabla


def cells_of(
    columns: Columns,
    cuts: Mapping[Hashable, Array],
    categories: Mapping[Hashable, list[Any]],
    declared: Container[Hashable] = (),
) -> Array:
    """La casilla de cada valor, o MISSING: columnas × filas, primero las de `cuts`."""
    widest = max([0, *map(len, cuts.values()), *map(len, categories.values())])
    smallest = np.min_scalar_type(-widest - 2)
    cells = np.empty((len(cuts) + len(categories), columns.n_rows), dtype=smallest)
    names, limits = list(cuts), list(cuts.values())
    for group in pieces(len(names), columns.n_rows, GROUP):
        block, own = columns.only(names[group]).measures(), cells[: len(cuts)][group]
        own[:] = intervals_of(block, limits[group])
        own[np.isnan(block)] = MISSING
    if categories:
        counted, names = cells[len(cuts) :], list(categories)
        for i in (~_copy_numbered(columns, categories, counted)).nonzero()[0]:
            name = names[i]
            counted[i] = category_of(name, columns[name], categories[name], name in declared)
    return cells


def _copy_numbered(
    columns: Columns, categories: Mapping[Hashable, list[Any]], cells: Array
) -> Array:
    """Si las categorías son 0, 1, 2..., cada valor ya es su casilla. Dice dónde ha sido así."""
    widths = list(map(len, categories.values()))
    numbered = {width: list(range(width)) for width in set(widths)}
    chosen = [values == numbered[len(values)] for values in categories.values()]
    if isinstance(columns.data, list):
        kinds = (columns[name].dtype.kind for name in categories)
        chosen = [ok and kind in "biuf" for ok, kind in zip(chosen, kinds, strict=True)]
    done = np.array(chosen)
    if not (names := list(compress(categories, chosen))):
        return done
    numbers, which = columns.only(names), slice(None) if all(chosen) else done.copy()
    for rows in pieces(columns.n_rows, len(names), columns.least_rows):
        block = numbers.block(rows)
        cells[which, rows] = whole = block.astype(cells.dtype)
        if np.count_nonzero(changed := whole != block):
            done[which] &= ~changed.any(axis=1)
    return done & (cells.view(f"u{cells.itemsize}").max(axis=1) < widths)  # sin signo, −1 es enorme


def table_terms(tables: list[Array], cells: Array) -> Array:
    """Lo que aporta cada casilla: clases × tablas × filas."""
    logs, starts = _joined(tables)
    return logs.take(cells + starts, axis=0).transpose(2, 0, 1)


def table_total(tables: list[Array], cells: Array) -> Array:
    """La suma de esos términos, clases × filas, sin tenerlos todos a la vez en la memoria."""
    logs, starts = _joined(tables)
    if cells.shape[1] >= MANY:
        return _total_by_groups(np.split(logs, starts[1:, 0] + MISSING), cells).T
    total = np.empty((cells.shape[1], logs.shape[1]))
    for rows in pieces(len(total), len(tables) * logs.shape[1], 32):
        terms = logs.take(cells[:, rows] + starts, axis=0).reshape(len(tables), -1)
        np.dot(np.ones(len(tables)), terms, out=total[rows].ravel())  # suma más deprisa que `sum`
    return total.T


def _total_by_groups(tables: list[Array], cells: Array) -> Array:
    """Suma antes varias tablas en una, con todas sus combinaciones: así se consulta menos."""
    n_rows, n_classes = cells.shape[1], tables[0].shape[1]
    total, cells = np.zeros((n_rows, n_classes)), cells - MISSING
    group, where = tables[0], cells[0].astype(np.int32)
    for logs, column in zip(tables[1:], cells[1:], strict=True):
        if len(group) * len(logs) > n_rows // 8:
            total += group.take(where, axis=0)
            group, where = logs, column.astype(np.int32)
        else:
            group = (group[:, np.newaxis] + logs).reshape(-1, n_classes)
            where = where * len(logs) + column
    return total + group.take(where, axis=0)


def _joined(tables: list[Array]) -> tuple[Array, Array]:
    """Los logaritmos de todas las tablas, casillas × clases, y la casilla 0 de cada una."""
    parts = [np.ones((len(tables[0]), 1))] * (2 * len(tables))
    parts[1::2] = tables  # antes de cada una queda su casilla MISSING, que multiplica por 1
    starts = accumulate([table.shape[1] + 1 for table in tables[:-1]], initial=1)
    return np.log(np.concatenate(parts, axis=1).T, order="C"), np.array([*starts])[:, np.newaxis]
