"""Las tablas de un modelo con padres, con rótulos para poder leerlas."""

from itertools import pairwise

import pandas as pd

from triaje.augmented import AugmentedNaiveBayes
from triaje.schema import FEATURES, LABELS, Category
from triaje.spanish import short


def cell_names(model: AugmentedNaiveBayes, name: str) -> list[str]:
    """Qué valores caen en cada casilla de una característica de la cohorte."""
    feature = FEATURES[name]
    if name in model.categories_ and isinstance(feature, Category):
        return [feature.names[value] for value in model.categories_[name]]
    cuts = [short(cut) for cut in model.cuts_[name]]
    if not cuts:
        return ["Cualquiera"]
    between = [f"De {low} a {high}" for low, high in pairwise(cuts)]
    return [f"Menos de {cuts[0]}", *between, f"{cuts[-1]} o más"]


def table_of(model: AugmentedNaiveBayes, name: str, level: int) -> pd.DataFrame:
    """Las verosimilitudes de `name` en un nivel, con una fila por combinación de sus padres."""
    family = model.families_[name]
    parents = list(map(str, family.parents))
    of_level = family.probabilities[model.classes_.tolist().index(level)]
    measured = of_level[(slice(-1),) * len(parents)]  # sin las casillas de «falta el padre»
    rows = pd.MultiIndex.from_product(
        [cell_names(model, parent) for parent in parents] or [["Todos"]],
        names=[LABELS[parent] for parent in parents] or ["Pacientes"],
    )
    return pd.DataFrame(measured.reshape(len(rows), -1), rows, cell_names(model, name))
