"""Naive Bayes para cualquier tabla. `from_scratch` hace las mismas cuentas en una pantalla.

Las clases se numeran 0, 1, 2... y `y` trae el número de la clase de cada paciente.
Toda tabla tiene una fila por clase.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, NoReturn, Self

import numpy as np
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from triaje import validation
from triaje.bells import Bells, fit_bells
from triaje.cells import cells_of, table_terms, table_total
from triaje.columns import Columns, pieces, read
from triaje.default_cuts import default_cuts
from triaje.intervals import count, sextile_cuts
from triaje.validation import MISSING

Array = np.ndarray

BATCH = 4096  # las filas que se predicen de una vez, como poco


def laplace(counts: Array, alpha: float) -> Array:
    """Frecuencias con `alpha` pacientes imaginarios por casilla."""
    n_cells = counts.shape[-1]
    total = counts.sum(axis=-1, keepdims=True)
    return (counts + alpha) / (total + alpha * n_cells)


def to_probabilities(scores: Array) -> Array:
    """De logaritmos a probabilidades que suman 1."""
    # Restar el máximo no cambia el reparto y evita que todo dé 0.
    weights = np.exp(scores - scores.max(axis=0))
    return weights / weights.sum(axis=0)


class Table:
    """Una característica descrita contando: clases × casillas."""

    def __init__(self, counts: Array, alpha: float) -> None:
        self.counts = counts
        has_data = counts.any(axis=1, keepdims=True)
        if not has_data.all():  # una clase sin datos recibe los recuentos de todos
            counts = np.where(has_data, counts, counts.sum(axis=0) if counts.any() else 1)
        self.probabilities = laplace(counts, alpha)


class NaiveBayes(ClassifierMixin, BaseEstimator):
    """Naive Bayes para cualquier tabla, con la interfaz de scikit-learn.

    Las columnas de `gaussian` reciben una campana; las de `intervals` se cortan por sus sextiles
    y se cuentan; las de `categories` se cuentan sobre los valores que ahí se declaran. Del resto,
    los números y las fechas se cortan como dice `default_cuts`, y lo demás se cuenta sobre los
    valores vistos. `alpha` son los pacientes imaginarios de Laplace. Un dato que falta no cuenta,
    ni al aprender ni al predecir. Un texto vale lo mismo con espacios alrededor, y uno en blanco
    es un dato que falta.

    `fit` deja `classes_`, `prior_`, `margin_` y, por nombre de columna, `bells_`, `cuts_`,
    `categories_` y `tables_`. Se predice con ellos: si los cambias, cambia la predicción.

    Una subclase cambia cómo se aprende (`_learn`) y qué tablas se consultan (`_tables`).
    """

    def __init__(
        self,
        gaussian: Iterable[Hashable] | None = None,
        intervals: Iterable[Hashable] | None = None,
        categories: Mapping[Any, Iterable[Any]] | None = None,
        alpha: float = 1.0,
    ) -> None:
        self.gaussian = gaussian
        self.intervals = intervals
        self.categories = categories
        self.alpha = alpha

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Aprende de X. Una fila de peso 2 cuenta como dos pacientes."""
        self.__dict__.pop("prior_", None)  # si `fit` falla, no queda un modelo a medias
        validation.check_amount("alpha", self.alpha)
        columns, weights = read(self, X), None
        self._names_in = columns.names
        self.classes_, y = validation.labels(y, columns.n_rows)
        if sample_weight is not None:
            weights = validation.weights(sample_weight, len(y))
            if not (kept := weights > 0).all():
                columns, y, weights = columns.rows(kept), y[kept], weights[kept]
        self._learn(columns, y, weights)
        sizes = np.bincount(y, weights, len(self.classes_))
        self.prior_ = sizes / sizes.sum()
        return self

    def log_likelihoods(self, X: Any) -> Array:
        """Lo que aporta cada característica: filas × características × clases."""
        return self._terms(self._read(X)).T

    def predict_joint_log_proba(self, X: Any) -> Array:
        """El logaritmo de la probabilidad a priori por las verosimilitudes: filas × clases."""
        return np.concatenate([scores.T for scores in self._scores(X)])

    def predict_proba(self, X: Any) -> Array:
        """La probabilidad a posteriori: filas × clases."""
        return np.concatenate([to_probabilities(scores).T for scores in self._scores(X)])

    def predict_log_proba(self, X: Any) -> Array:
        """Su logaritmo, que no se pierde aunque la probabilidad sea diminuta."""
        return log_softmax(self.predict_joint_log_proba(X), axis=1)

    def predict(self, X: Any) -> Array:
        """La clase más probable de cada fila."""
        best = np.concatenate([scores.argmax(axis=0) for scores in self._scores(X)])
        return self.classes_[best]

    @np.errstate(all="ignore")
    def _learn(self, columns: Columns, y: Array, weights: Array | None) -> Array:
        """Aprende campanas, casillas y tablas. Devuelve las casillas: tablas × filas."""
        gaussian, intervals = validation.declared(self, "gaussian"), self._intervals()
        self.categories_ = dict(validation.declared(self, "categories", by_column=True))
        validation.check_names([*gaussian, *intervals, *self.categories_], columns.names)
        self.columns_ = columns.names
        self.dates_ = [name for name in columns.dates() if name not in self.categories_]
        columns, n_classes = columns.in_seconds(self.dates_), len(self.classes_)

        self.bells_, self.margin_ = Bells([], *np.empty((2, n_classes, 0))), 0.0
        if belled := set(gaussian):
            names = [name for name in columns.names if name in belled]
            self.bells_, self.margin_ = fit_bells(columns.only(names), y, weights, n_classes)

        named, done = {*gaussian, *intervals}, {*self.bells_, *self.categories_}
        measured = []
        for name in (name for name in columns.names if name not in done):
            if name in named or validation.is_numeric(columns[name]):
                measured.append(name)
            else:
                self.categories_[name] = validation.seen_categories(name, columns[name])
        # Unos pesos que suman 1 no son un solo paciente: con él no compensaría ningún corte.
        whole = None if weights is None else weights / min(weights.mean(), 1)
        self.cuts_ = self._cut(columns, measured, named, y, whole)
        cells = self._cells(columns)
        self.tables_ = self._count(cells, y, weights)
        return cells

    def _count(self, cells: Array, y: Array, weights: Array | None) -> dict[Hashable, Table]:
        widths = {name: len(cuts) + 1 for name, cuts in self.cuts_.items()}
        widths |= {name: max(len(values), 1) for name, values in self.categories_.items()}
        tables = {}
        for (name, width), column in zip(widths.items(), cells, strict=True):
            # Los que faltan se cuentan en una primera casilla, que se descarta.
            counts = count(column - MISSING, y, width + 1, len(self.classes_), weights)
            tables[name] = Table(counts[:, 1:], self.alpha)
        return tables

    def _intervals(self) -> list[Hashable]:
        return validation.declared(self, "intervals")

    def _cut(
        self,
        columns: Columns,
        names: list[Hashable],
        named: set[Hashable],
        y: Array,
        weights: Array | None,
    ) -> dict[Hashable, Array]:
        cuts = default_cuts(columns, [name for name in names if name not in named], y, weights)
        for group in columns.samples([name for name in names if name in named], y, weights):
            cuts |= {name: sextile_cuts(x, shares) for name, (x, _, shares) in group.items()}
        return {name: cuts[name] for name in names}

    def _tables(self, columns: Columns) -> tuple[list[Array], Array]:
        """Las probabilidades de cada tabla, y la casilla de cada fila en ella."""
        return [table.probabilities for table in self.tables_.values()], self._cells(columns)

    def _cells(self, columns: Columns) -> Array:
        return cells_of(columns, self.cuts_, self.categories_, declared=self.categories or ())

    def _read(self, X: Any) -> Columns:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("El modelo aún no ha aprendido nada: llama antes a `fit`.")
        return read(self, X, self._names_in).in_seconds(self.dates_)

    def _scores(self, X: Any) -> Iterator[Array]:
        """La puntuación conjunta, clases × filas, por tandas: así la memoria no crece."""
        columns = self._read(X)
        batches = pieces(columns.n_rows, len(self.classes_), BATCH)
        return (self._joint(columns.rows(rows), rows.start) for rows in batches)

    @np.errstate(all="ignore")
    def _joint(self, columns: Columns, start: int) -> Array:
        scores = np.log(self.prior_)[:, np.newaxis].repeat(columns.n_rows, axis=1)
        if self.bells_:
            scores += self.bells_.total(columns.only(self.bells_.names))
        if self.tables_:
            scores += table_total(*self._tables(columns))
        if not (possible := scores.max(axis=0) > -np.inf).all():
            row = int(possible.argmin())
            self._refuse(columns.rows(slice(row, row + 1)), start + row)
        return scores

    @np.errstate(all="ignore")
    def _terms(self, columns: Columns) -> Array:
        """Los sumandos de `_joint`, uno a uno: clases × características × filas."""
        parts = [table_terms(*self._tables(columns))] if self.tables_ else []
        if self.bells_:
            parts.append(self.bells_.terms(columns.only(self.bells_.names).measures()))
        position = {name: i for i, name in enumerate([*self.tables_, *self.bells_])}
        return np.concatenate(parts, axis=1)[:, [position[name] for name in self.columns_]]

    def _refuse(self, row: Columns, number: int) -> NoReturn:
        zero = np.isinf(self._terms(row)).any(axis=(0, 2))
        names = [name for name, guilty in zip(self.columns_, zero, strict=True) if guilty]
        values = ", ".join(f"«{name}» = {row[name][0]}" for name in names or self.columns_)
        raise ValueError(
            f"Todas las clases dan probabilidad cero a la fila {number} (contando desde 0), por "
            f"{values}. Revisa esos valores y, si `alpha` es 0, auméntalo."
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "prior_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
