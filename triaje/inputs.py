"""Lee y comprueba lo que recibe un modelo, para que su aritmética no tenga que hacerlo."""

import re
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np
import pandas as pd
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d, validate_data

Columns = dict[Hashable, np.ndarray]

MISSING = -1  # la casilla de un dato que falta
BATCH = 16_384
NUMBERS = (Real, Decimal, np.bool_)
WRITTEN_NUMBER = re.compile(r"\s*[-+−]?[.,]?\d[\d.,]*([eE][-+]?\d+)?\s*")


class Declarations(NamedTuple):
    gaussian: list[Hashable]
    intervals: list[Hashable]
    categories: dict[Hashable, list[Any]]


def training_columns(model: Any, X: Any) -> Columns:
    """Las columnas de X por su nombre. Anota en el modelo cuáles son, como scikit-learn."""
    table = _as_table(model, X, reset=True)
    names = table.columns.tolist()
    model.n_features_in_ = len(names)
    if all(isinstance(name, str) for name in names):
        model.feature_names_in_ = np.array(names, dtype=object)
    else:
        vars(model).pop("feature_names_in_", None)
    return _columns(table)


def matching_columns(model: Any, X: Any, names: Sequence[Hashable]) -> Columns:
    """Las columnas de X, que deben ser las del entrenamiento, en cualquier orden."""
    columns = _columns(_as_table(model, X, reset=False))
    if not isinstance(X, pd.DataFrame):
        return dict(zip(names, columns.values(), strict=True))
    if columns.keys() != set(names):
        faults = [f"falta la columna «{name}»" for name in names if name not in columns]
        faults += [f"sobra la columna «{name}»" for name in columns if name not in names]
        raise ValueError(f"La tabla no es como la del entrenamiento: {', '.join(faults)}.")
    return columns


def batches(columns: Columns) -> Iterator[tuple[int, Columns]]:
    """Las filas por tandas, con el número de la primera: en la caché se calcula más deprisa."""
    for start in range(0, _length(columns), BATCH):
        yield start, {name: values[start : start + BATCH] for name, values in columns.items()}


def labels(y: Any, columns: Columns) -> tuple[np.ndarray, np.ndarray]:
    """Las clases, en orden, y el número (0, 1, 2...) de la clase de cada fila."""
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    if pd.isna(np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)).any():
        raise ValueError("Input y contains NaN.")
    y = np.asarray(y) if isinstance(y, pd.Series) else column_or_1d(y, warn=True)
    rows = _length(columns)
    if len(y) != rows:
        sizes = [rows, len(y)]
        raise ValueError(f"Found input variables with inconsistent numbers of samples: {sizes}")
    if y.dtype == object:
        y = y if pd.api.types.infer_dtype(y) == "string" else _inferred(y)
    if y.dtype.kind not in "biuU" and pd.api.types.infer_dtype(y) != "string":
        with np.errstate(invalid="ignore"):
            check_classification_targets(y)
    codes, seen = pd.factorize(y)
    classes = np.sort(seen).astype(y.dtype)
    return classes, np.asarray(classes.searchsorted(seen))[codes]


def declarations(columns: Columns, gaussian: Any, intervals: Any, categories: Any) -> Declarations:
    """Lo declarado, en listas: cada columna existe y aparece una sola vez."""
    if not isinstance(categories, Mapping | None):
        raise ValueError(
            f"Los valores se declaran como {{'dolor': range(11)}}, no como {categories!r}."
        )
    gaussian, intervals = _as_list("`gaussian`", gaussian), _as_list("`intervals`", intervals)
    declared = {
        name: _as_list(f"Lo declarado para «{name}»", values)
        for name, values in (categories or {}).items()
    }
    for name, times in Counter([*gaussian, *intervals, *declared]).items():
        if name not in columns:
            raise ValueError(f"Falta la columna «{name}». La tabla tiene {list(columns)}.")
        if times > 1:
            raise ValueError(f"La columna «{name}» está declarada más de una vez.")
    for name, values in declared.items():
        if not values or len(set(values)) < len(values) or any(map(pd.isna, values)):
            raise ValueError(
                f"«{name}» necesita categorías distintas y no vacías, y declara {values}."
            )
    return Declarations(gaussian, intervals, declared)


def check_amount(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < np.inf):
        raise ValueError(f"`{name}` debe ser un número finito, cero o mayor, y es {value!r}.")


def is_numeric(values: np.ndarray) -> bool:
    """Una columna vacía no lo es: aún no se sabe qué traerá."""
    return values.dtype.kind in "iuf" and not np.isnan(values).all()


def measures(name: Hashable, values: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
    """Los valores como números y, si falta alguno, cuáles faltan."""
    if values.dtype.kind in "biu":
        return values.astype(float), None
    if values.dtype.kind != "f":
        absent = pd.isna(values)
        strays = [value for value in values[~absent] if not isinstance(value, NUMBERS)]
        if strays:
            _factorize(name, values)  # una lista o un diccionario son un error de tipo
            _refuse(name, _oddest(strays), "que no es un número")
        values = np.where(absent, np.nan, values)
    values = values.astype(float, copy=False)
    if np.isfinite(values).all():
        return values, None
    if np.isinf(values).any():
        _refuse(name, values[np.isinf(values)][0], "que no es un número finito")
    return values, np.isnan(values)


def seen_categories(name: Hashable, values: np.ndarray) -> list[Any]:
    """Los valores distintos de una columna sin declarar, si no es una medida mal leída."""
    codes, distinct = _factorize(name, values)
    written = np.array([_looks_numeric(value) for value in distinct], dtype=bool)
    known = codes[codes != MISSING]
    if any(isinstance(value, str) for value in distinct) and written[known].mean() > 0.5:
        _refuse(
            name,
            _oddest(distinct),
            "que es texto, aunque casi toda la columna son números. Si es una medida, léela con "
            "`decimal` y `na_values` de `pandas.read_csv`; si no, declárala en `categories`",
        )
    return sorted(distinct, key=str)


def category_of(
    name: Hashable, values: np.ndarray, categories: list[Any], declared: bool
) -> np.ndarray:
    """La posición de cada valor entre las categorías, o MISSING si no aporta nada."""
    numbered = values.dtype.kind == "i" and categories == list(range(len(categories)))
    if numbered and values.min() >= 0 and values.max() < len(categories):
        return values.astype(np.intp, copy=False)
    codes, distinct = _factorize(name, values)
    position = {value: cell for cell, value in enumerate(categories)}
    new = [value for value in distinct if value not in position]
    if new and declared:
        _refuse(name, new[0], f"que no está entre sus categorías: {categories}")
    if new and categories:
        warnings.warn(
            f"La columna «{name}» trae valores que no estaban en el entrenamiento y no cuentan: "
            f"{', '.join(f'«{value}»' for value in new[:5])}{'...' if new[5:] else '.'}",
            stacklevel=2,
        )
    return np.array([*(position.get(value, MISSING) for value in distinct), MISSING])[codes]


def check_spread(name: Hashable, values: np.ndarray, variance: float) -> None:
    """Una campana eleva al cuadrado, y el resultado tiene que caber en un `float`."""
    if not 1e-280 < variance < 1e280:
        extreme = values[np.nanargmax(np.abs(values))]
        _refuse(name, extreme, "de una escala que no cabe en una campana. Cambia de unidades")


def refuse_impossible(row: int, culprits: Mapping[Hashable, Any]) -> NoReturn:
    values = ", ".join(f"«{name}» = {value}" for name, value in culprits.items())
    raise ValueError(
        f"Todas las clases dan probabilidad cero a la fila {row} (contando desde 0), por "
        f"{values}. Revisa esos valores y, si `alpha` es 0, auméntalo."
    )


def _as_table(model: Any, X: Any, reset: bool) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame) and not X.empty:
        return X
    if isinstance(X, list | tuple):
        X = np.array(X, dtype=object)  # si no, un solo texto convierte en texto los números
    if isinstance(X, np.ma.MaskedArray):
        X = np.where(np.ma.getmaskarray(X), np.array(None), X.data)
    array = validate_data(model, X, reset=reset, dtype=None, ensure_all_finite=False)
    return pd.DataFrame(array, columns=getattr(model, "feature_names_in_", None))


def _columns(table: pd.DataFrame) -> Columns:
    if not table.columns.is_unique:
        raise ValueError(f"La columna «{table.columns[table.columns.duplicated()][0]}» se repite.")
    return {name: _values(name, column) for name, column in table.items()}


def _length(columns: Columns) -> int:
    return len(next(iter(columns.values())))


def _values(name: Hashable, column: pd.Series) -> np.ndarray:
    """Un vector numérico si la columna son números; de objetos o de booleanos, si no."""
    values = column.values
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        return values
    if column.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: columna «{name}».")
    objects = column.to_numpy(dtype=object)
    return objects if isinstance(column.dtype, pd.CategoricalDtype) else _inferred(objects)


def _inferred(objects: np.ndarray) -> np.ndarray:
    absent = pd.isna(objects)
    kind = pd.api.types.infer_dtype(objects[~absent])
    if kind in ("integer", "boolean") and not absent.any():
        return np.array(objects.tolist())
    if kind in ("integer", "floating", "mixed-integer-float", "decimal"):
        return np.where(absent, np.nan, objects).astype(float)
    return objects


def _factorize(name: Hashable, values: np.ndarray) -> tuple[np.ndarray, list[Any]]:
    try:
        codes, distinct = pd.factorize(values)
    except TypeError as error:
        raise TypeError(
            f"Columna «{name}»: each argument must be a string or a number ({error})."
        ) from None
    for value in distinct:
        if isinstance(value, float | np.floating) and np.isinf(value):
            _refuse(name, value, "que no es un número finito")
    return codes, distinct.tolist()


def _as_list(what: str, values: Any) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable | None):
        raise ValueError(f"{what} debe ser una lista, y es {values!r}.")
    return [] if values is None else list(values)


def _looks_numeric(value: Any) -> bool:
    return not isinstance(value, bool) and WRITTEN_NUMBER.fullmatch(str(value)) is not None


def _oddest(values: list[Any]) -> Any:
    """El valor que mejor explica por qué la columna no se leyó como números."""
    return min(values, key=lambda v: (_looks_numeric(v), "," not in str(v), not isinstance(v, str)))


def _refuse(name: Hashable, value: Any, why: str) -> NoReturn:
    raise ValueError(f"La columna «{name}» contiene «{value}», {why}.")
