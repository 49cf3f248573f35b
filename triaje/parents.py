"""Tablas que dependen de otras características, sus «padres», y cómo elegirlos."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

import numpy as np

from triaje.mdl import information
from triaje.naive_bayes import Array, Table
from triaje.validation import MISSING

MAX_CELLS = 200_000  # una tabla mayor estaría casi vacía
SHORTLIST = 16  # probar todas las parejas de cientos de columnas no acabaría nunca
MIN_GAIN = 3  # en logaritmos: un padre debe hacer los datos unas 20 veces más probables


def shrink(counts: Array, simpler: Array, weight: float) -> Array:
    """Laplace con `weight` imaginarios, repartidos como `simpler`."""
    total = counts.sum(axis=-1, keepdims=True)
    return (counts + weight * simpler) / (total + weight)


class Family(NamedTuple):
    """Una característica según su clase y sus padres: clases × padre × padre... × casillas.

    El eje de cada padre acaba en una casilla más, MISSING, para cuando ese padre falta. Ahí la
    tabla depende solo de los demás padres. Sin padres, es la tabla de Naive Bayes.
    """

    parents: tuple[Hashable, ...]
    counts: Array
    probabilities: Array
    left_out: Array  # la probabilidad de cada casilla si se le quita un paciente

    @property
    def score(self) -> float:
        """Lo bien que la tabla predice a cada paciente sin haberlo contado, en logaritmos."""
        return float(np.sum(self.counts * np.log(self.left_out)))


class Search:
    """Busca padres entre las características ya contadas en `tables`."""

    def __init__(
        self,
        tables: Mapping[Hashable, Table],
        cells: Mapping[Hashable, Array],
        y: Array,
        sample_weight: Array | None,
        weight: float,
    ) -> None:
        self.tables, self.y, self.sample_weight, self.weight = tables, y, sample_weight, weight
        self.slots = {name: table.counts.shape[1] + 1 for name, table in tables.items()}
        self.cells = {name: cells[name].astype(np.intp) % self.slots[name] for name in tables}

    def families(self, max_parents: int) -> dict[Hashable, Family]:
        """Cada característica elige entre las más informativas que ella: así no hay ciclos."""
        told = information({name: table.counts for name, table in self.tables.items()})
        order = sorted(told, key=lambda name: -told[name].saved)
        families = {}
        earlier: list[Hashable] = []
        for name in order:
            # Las mejores y las más cercanas en el orden, que es donde estaría una copia.
            candidates = earlier[:SHORTLIST] + earlier[SHORTLIST:][-SHORTLIST:]
            useful = self.slots[name] > 2  # con una sola casilla no dice nada
            families[name] = self.grow(name, candidates if useful else [], max_parents)
            if useful:
                earlier.append(name)
        return families

    def grow(self, name: Hashable, candidates: list[Hashable], max_parents: int) -> Family:
        """Añade el mejor padre, y después otro, mientras la tabla mejore."""
        table = self.tables[name]
        flat = np.full(table.counts.shape, 1 / table.counts.shape[1])
        left_out = leave_one_out(table.counts, flat, table.counts.shape[1])
        family = Family((), table.counts, table.probabilities, left_out)
        for _ in range(max_parents):
            options = (
                self.adopt(name, family, parent)
                for parent in candidates
                if parent not in family.parents
                and family.counts.size * self.slots[parent] <= MAX_CELLS
            )
            best = max(options, key=lambda option: option.score, default=family)
            if best.score < family.score + MIN_GAIN:
                break
            family = best
        return family

    def adopt(self, name: Hashable, family: Family, parent: Hashable) -> Family:
        """La misma familia con un padre más."""
        parents = (*family.parents, parent)
        counts = self.count([*parents, name])[..., :MISSING]
        usable = counts.copy()
        usable[..., MISSING, :] = 0  # sin el padre nuevo queda la tabla anterior
        for axis in range(1, len(parents)):  # sin uno de los otros, valen todos sus valores
            np.moveaxis(usable, axis, 0)[MISSING] = usable.sum(axis=axis)
        return Family(
            parents,
            counts,
            shrink(usable, family.probabilities[..., np.newaxis, :], self.weight),
            leave_one_out(usable, family.left_out[..., np.newaxis, :], self.weight),
        )

    def count(self, names: list[Hashable]) -> Array:
        """Pacientes por clase y por combinación de casillas."""
        combination, shape = self.y, [len(self.tables[names[0]].counts)]
        for name in names:
            combination = combination * self.slots[name] + self.cells[name]
            shape.append(self.slots[name])
        return np.bincount(combination, self.sample_weight, np.prod(shape)).reshape(shape)


def leave_one_out(counts: Array, simpler: Array, weight: float) -> Array:
    """Lo que daría `shrink` en cada casilla con un paciente menos en ella."""
    others = np.maximum(counts.sum(axis=-1, keepdims=True) - 1, 0)
    return (np.maximum(counts - 1, 0) + weight * simpler) / (others + weight)
