"""Lee una tabla, venga como venga, y da sus columnas de una en una o en bloque."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy import ndarray as Array
from sklearn.utils.validation import validate_data

from triaje.intervals import Sample
from triaje.validation import inferred, is_date, measures, seconds

CACHE = 2**17  # de tantos en tantos números, las cuentas no salen de la caché
SMALL = 1000  # hasta tantas filas, compensa copiar la tabla entera
EXACT = 2**53  # hasta aquí, un `float` guarda cualquier entero


class Columns:
    """Unas columnas con nombre. `data` es una lista de vectores o un bloque columnas × filas."""

    def __init__(self, names: list[Hashable], data: Any, dtypes: Sequence[Any] = ()) -> None:
        self.names, self.data, self.n_rows = names, data, len(data[0])
        self.dtypes = dtypes  # el tipo de cada columna, si el bloque junta varios
        self.least_rows = SMALL if isinstance(data, list) else 1  # juntar vectores cuesta

    @cached_property
    def position(self) -> dict[Hashable, int]:
        return {name: i for i, name in enumerate(self.names)}

    def __getitem__(self, name: Hashable) -> Array:
        i = self.position[name]
        return self.data[i].astype(self.dtypes[i]) if self.dtypes else self.data[i]

    def rows(self, which: slice | Array) -> "Columns":
        if isinstance(self.data, list):
            return Columns(self.names, [values[which] for values in self.data])
        return Columns(self.names, self.data[:, which], self.dtypes)

    def only(self, names: list[Hashable]) -> "Columns":
        """Esas columnas, como números. Lo que falta es NaN."""
        if isinstance(self.data, list):
            return Columns(names, [_numbers(name, self[name]) for name in names])
        if names == self.names:
            return self
        return Columns(names, self.data[[self.position[name] for name in names]])

    def block(self, rows: slice = slice(None)) -> Array:
        """Unas filas de columnas numéricas, en un solo bloque: columnas × filas."""
        if isinstance(self.data, list):
            return np.array([values[rows] for values in self.data])
        return self.data[:, rows]

    def measures(self) -> Array:
        """Todo el bloque, como `float` y sin infinitos."""
        block = np.ascontiguousarray(self.block(), dtype=float)
        if (infinite := np.isinf(block)).any():
            i = infinite.any(axis=1).argmax()
            measures(self.names[i], block[i])
        return block

    def samples(
        self, names: list[Hashable], y: Array, weights: Array | None
    ) -> Iterator[dict[Hashable, Sample]]:
        """Cada medida sin las filas en que falta, por grupos: así la memoria no crece."""
        weight = self.n_rows + min(self.n_rows, SMALL) * int(y.max())  # sus valores y sus recuentos
        for group in pieces(len(names), weight):
            block, found = self.only(names[group]).measures(), {}
            gaps = np.isnan(block).any(axis=1).tolist()
            for name, values, has_gaps in zip(names[group], block, gaps, strict=True):
                rows = ~np.isnan(values) if has_gaps else slice(None)
                found[name] = values[rows], y[rows], None if weights is None else weights[rows]
            yield found

    def dates(self) -> list[Hashable]:
        if not isinstance(self.data, list):
            return []
        return [name for name in self.names if is_date(self[name])]

    def in_seconds(self, dates: list[Hashable]) -> "Columns":
        """Con las columnas de `dates` convertidas en medidas."""
        if not dates:
            return self
        data = [seconds(name, self[name]) if name in dates else self[name] for name in self.names]
        return Columns(self.names, data)


def pieces(length: int, weight: int, least: int = 1) -> list[slice]:
    """Trozos que caben en la caché, si cada elemento ocupa `weight` números."""
    step = max(CACHE // weight, least)
    return [slice(start, start + step) for start in range(0, length, step)]


def read(model: Any, X: Any, names: list[Hashable] | None = None) -> Columns:
    """Las columnas de X. Si ya se saben sus `names`, deben ser esas, en cualquier orden."""
    if isinstance(X, list | tuple) and X and isinstance(X[0], dict | pd.Series):
        X = pd.DataFrame(list(X))
    if not isinstance(X, pd.DataFrame) or X.empty:
        X = _as_array(model, X, reset=names is None)
        # scikit-learn anota los nombres si la tabla viene de otra biblioteca, como Polars.
        header = names or list(getattr(model, "feature_names_in_", range(X.shape[1])))
        if _is_plain(X.dtype):
            return Columns(header, X.T)
        X = pd.DataFrame(X, columns=header)
    if not X.columns.is_unique:
        raise ValueError(f"La columna «{X.columns[X.columns.duplicated()][0]}» se repite.")
    header, dtypes = np.asarray(X.columns, dtype=object).tolist(), X.dtypes.tolist()
    if names is None:
        _record(model, header)
    elif header != names and set(header) != set(names):
        faults = [f"falta la columna «{name}»" for name in names if name not in header]
        faults += [f"sobra la columna «{name}»" for name in header if name not in names]
        raise ValueError(f"La tabla no es como la del entrenamiento: {', '.join(faults)}.")
    if all(map(_is_plain, kinds := set(dtypes))):  # pedirle a pandas cada columna es lento
        if len(kinds) == 1:
            return Columns(header, X.to_numpy().T)
        if len(X) <= SMALL and not (abs(block := X.to_numpy(float).T) >= EXACT).any():
            return Columns(header, block, dtypes)
    return Columns(header, [_values(name, column) for name, column in X.items()])


def _as_array(model: Any, X: Any, reset: bool) -> Array:
    if isinstance(X, pd.DataFrame) and X.columns.empty:
        X = X.to_numpy()
    if isinstance(X, list | tuple):
        X = np.array(X, dtype=object)  # si no, un solo texto convierte en texto los números
    if isinstance(X, np.ma.MaskedArray):
        X = np.where(np.ma.getmaskarray(X), np.array(None), X.data)
    ready = type(X) is np.ndarray and X.ndim == 2 and X.size > 0 and _is_plain(X.dtype)
    if ready and reset:
        _record(model, range(X.shape[1]))
    if ready and not hasattr(model, "feature_names_in_") and X.shape[1] == model.n_features_in_:
        return X  # con pocas filas, comprobarla otra vez tarda más que usarla
    return validate_data(
        model, X, reset=reset, skip_check_array=ready, dtype=None, ensure_all_finite=False
    )


def _record(model: Any, header: Sequence[Hashable]) -> None:
    """Lo que scikit-learn espera que un modelo recuerde de sus columnas."""
    vars(model).pop("feature_names_in_", None)
    model.n_features_in_ = len(header)
    if all(isinstance(name, str) for name in header):
        model.feature_names_in_ = np.array(header, dtype=object)


def _is_plain(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf"


def _numbers(name: Hashable, values: Array) -> Array:
    return values if _is_plain(values.dtype) else measures(name, values)


def _values(name: Hashable, column: pd.Series) -> Array:
    """Un vector de números o de fechas si la columna lo es; de objetos, si no."""
    dtype = column.dtype
    if dtype.kind == "c":
        raise ValueError(f"Complex data not supported: columna «{name}».")
    if isinstance(dtype, np.dtype) and dtype.kind != "O":
        return np.asarray(column.values)
    if dtype.kind in "iuf":  # los tipos de pandas que admiten pd.NA
        return column.to_numpy(float, na_value=np.nan) if column.hasnans else column.to_numpy()
    objects = column.to_numpy(dtype=object)
    if isinstance(dtype, pd.CategoricalDtype | pd.StringDtype):
        return objects
    return inferred(objects)
