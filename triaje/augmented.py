"""Naive Bayes con tres mejoras: cortes aprendidos, padres y costes. Sigue siendo contar."""

from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any

import numpy as np

from triaje import validation
from triaje.columns import Columns
from triaje.decisions import NAME_ALL, Costs, fitted_costs, least_cost
from triaje.intervals import cuts_between_few
from triaje.mdl import cuts_by_column
from triaje.naive_bayes import Array, NaiveBayes, to_probabilities
from triaje.parents import Family, Search
from triaje.validation import MISSING


class AugmentedNaiveBayes(NaiveBayes):
    """Un `NaiveBayes` que corta donde cambia la clase y deja de suponer tanta independencia.

    Cada tabla puede depender de hasta `max_parents` características: con 0 es Naive Bayes, y con
    1 los enlaces forman árboles. `weight` son los pacientes imaginarios que acercan una tabla a
    la que tiene un padre menos. `costs`, como `{(real, decisión): coste}`, cambia lo que decide
    `predict` y no las probabilidades. Las columnas de `scales`, como un dolor de 0 a 10, solo
    admiten los valores declarados, pero se cortan como las de `intervals`.

    `fit` deja además `costs_` y, por nombre de columna, `parents_` y `families_`. Una columna con
    padres se predice con su tabla de `families_`; sin ellos, con la de `tables_`.
    """

    costs_: Array | None
    families_: dict[Hashable, Family]
    scales_: dict[Hashable, list[Any]]

    def __init__(
        self,
        gaussian: Iterable[Hashable] | None = None,
        intervals: Iterable[Hashable] | None = None,
        categories: Mapping[Any, Iterable[Any]] | None = None,
        alpha: float = 1.0,
        *,
        scales: Mapping[Any, Iterable[Any]] | None = None,
        max_parents: int = 2,
        weight: float = 10.0,
        costs: Costs | None = None,
    ) -> None:
        super().__init__(gaussian, intervals, categories, alpha)
        self.scales = scales
        self.max_parents = max_parents
        self.weight = weight
        self.costs = costs

    @property
    def parents_(self) -> dict[Hashable, tuple[Hashable, ...]]:
        return {name: family.parents for name, family in self.families_.items()}

    def predict(self, X: Any) -> Array:
        """La clase de menor coste esperado de cada fila."""
        batches = self._scores(X)
        if self.costs_ is None:
            raise ValueError(
                f"No se sabe a cuáles de las clases {self.classes_.tolist()} se refiere `costs`. "
                f"{NAME_ALL} O quita los costes con `set_params(costs=None)`."
            )
        best = [least_cost(to_probabilities(scores).T, self.costs_) for scores in batches]
        return self.classes_[np.concatenate(best)]

    def _learn(self, columns: Columns, y: Array, weights: Array | None) -> Array:
        validation.check_amount("weight", self.weight)
        if self.weight < 1e-9:
            raise ValueError(f"`weight` debe ser al menos 1e-9, y es {self.weight!r}.")
        if not isinstance(self.max_parents, Integral) or self.max_parents < 0:
            raise ValueError(f"`max_parents` debe ser 0, 1, 2... y es {self.max_parents!r}.")
        self.costs_ = fitted_costs(self.classes_, {} if self.costs is None else self.costs)
        self.scales_ = validation.declared(self, "scales", by_column=True)
        cells = super()._learn(columns, y, weights)
        by_name = dict(zip(self.tables_, cells, strict=True))
        search = Search(self.tables_, by_name, y, weights, self.weight)
        self.families_ = search.families(self.max_parents)
        return cells

    def _intervals(self) -> list[Hashable]:
        return [*super()._intervals(), *self.scales_]

    def _cut(
        self,
        columns: Columns,
        names: list[Hashable],
        named: set[Hashable],
        y: Array,
        weights: Array | None,
    ) -> dict[Hashable, Array]:
        cuts = {}
        for group in columns.samples(names, y, weights):
            for name, (values, _, _) in group.items():
                few = None if name in named and values.size else cuts_between_few(values)
                if few is not None:
                    cuts[name] = few
            cuts |= cuts_by_column({name: group[name] for name in group if name not in cuts})
        return {name: cuts[name] for name in names}

    def _tables(self, columns: Columns) -> tuple[list[Array], Array]:
        """Una tabla con padres es una más larga, con una casilla por cada combinación."""
        tables, cells = super()._tables(columns)
        own = dict(zip(self.tables_, cells, strict=True))
        joint = cells.astype(np.intp)
        for i, name in enumerate(self.tables_):
            if (family := self.families_[name]).parents:
                where = [own[each] for each in (*family.parents, name)]
                flat = np.ravel_multi_index(where, family.probabilities.shape[1:], mode="wrap")
                joint[i] = np.where(own[name] == MISSING, MISSING, flat)
                tables[i] = family.probabilities.reshape(len(self.classes_), -1)
        return tables, joint

    def _cells(self, columns: Columns) -> Array:
        for name, values in self.scales_.items():
            validation.category_of(name, columns[name], values, strict=True)
        return super()._cells(columns)
