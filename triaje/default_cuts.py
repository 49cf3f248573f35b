"""Dónde se cortan las medidas de las que no se ha declarado nada.

Los sextiles no ven una clase mucho menor que ellos. Los cortes aprendidos sí, pero con pocas filas
o señales débiles tiran lo que los sextiles aprovechan. Por eso solo se usan donde ganan claramente
o no dejan ninguna duda.
"""

from collections.abc import Hashable

import numpy as np
from numpy import ndarray as Array

from triaje.cells import cells_of, table_total
from triaje.columns import Columns, pieces
from triaje.intervals import Sample, count, cuts_between_few, interval_of, sextile_cuts
from triaje.mdl import cuts_by_column, information
from triaje.validation import MISSING

ENOUGH = 100  # con menos filas, separar las clases puede ser suerte
PLENTY = 500  # con tantas filas en cada clase, el ruido de una columna inútil ya no pesa
STRONG = 0.25  # si los sextiles aclaran esta fracción de la clase, afinarlos puede compensar
SEPARATED = 0.95  # la sensibilidad media que hace innecesarias las demás columnas


def default_cuts(
    columns: Columns, names: list[Hashable], y: Array, weights: Array | None
) -> dict[Hashable, Array]:
    """Los cortes de cada columna de `names`."""
    if not names:
        return {}
    sizes = np.bincount(y, weights)
    total, smallest = sizes.sum(), sizes[sizes > 0].min()
    rare, enough = smallest < total / 6, total >= ENOUGH
    fragile = rare and enough and smallest < PLENTY
    # Los bits de situar un corte; bastantes más si hay pocas filas o ninguna clase rara.
    price = np.log2(max(total, 2)) * (1 if rare and enough else 5)
    chosen: dict[Hashable, Array] = {}
    learned: dict[Hashable, Array] = {}
    for group in columns.samples(names, y, weights):
        many = {}
        for name, (values, _, shares) in group.items():
            few = cuts_between_few(values)
            chosen[name] = sextile_cuts(values, shares) if few is None else few
            if few is None:
                many[name] = group[name]
        plain = information(_counted(many, chosen, len(sizes)))
        tried = {n: many[n] for n in many if rare or plain[n].saved > STRONG * plain[n].unknown}
        searched = {n: group[n] for n in group if group[n][0].size} if fragile else tried
        learned |= cuts_by_column(searched, look_ahead=rare)
        for name, better in information(_counted(tried, learned, len(sizes))).items():
            certain = (rare or enough) and better.saved > plain[name].unknown - 1e-6
            if certain or better.saved > plain[name].saved + price:
                chosen[name] = learned[name]
    # Si con lo aprendido basta, las demás columnas solo añadirían ruido a las clases pequeñas.
    useful = {name: cuts for name, cuts in learned.items() if len(cuts)}
    if fragile and useful and _mean_recall(columns, useful, y, weights) >= SEPARATED:
        return chosen | learned
    return chosen


def _counted(
    samples: dict[Hashable, Sample], cuts: dict[Hashable, Array], n_classes: int
) -> dict[Hashable, Array]:
    return {
        name: count(interval_of(values, cuts[name]), y, len(cuts[name]) + 1, n_classes, weights)
        for name, (values, y, weights) in samples.items()
    }


def _mean_recall(
    columns: Columns, cuts: dict[Hashable, Array], y: Array, weights: Array | None
) -> float:
    """Qué fracción de cada clase reconoce un Naive Bayes con esos cortes, de media."""
    sizes, cells = np.bincount(y, weights), cells_of(columns, cuts, {})
    tables = []
    for column, limits in zip(cells, cuts.values(), strict=True):
        counts = count(column - MISSING, y, len(limits) + 2, len(sizes), weights)[:, 1:] + 1
        tables.append(counts / counts.sum(axis=1, keepdims=True))
    right = np.empty(len(y))
    for rows in pieces(len(y), len(sizes)):
        scores = table_total(tables, cells[:, rows])
        right[rows] = (scores + np.log1p(sizes)[:, np.newaxis]).argmax(axis=0) == y[rows]
    asked = (cells != MISSING).any(axis=0) * (1 if weights is None else weights)
    hits, tries = np.bincount(y, right * asked), np.bincount(y, asked)
    return float(np.mean(hits[tries > 0] / tries[tries > 0]))
