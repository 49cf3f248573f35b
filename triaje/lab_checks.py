"""Las comprobaciones del laboratorio.

Este archivo viaja en el cuaderno del estudiante, así que no resuelve ninguna tarea: compara con
casos pequeños hechos a mano y, al final, con scikit-learn.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from sklearn.naive_bayes import CategoricalNB

from triaje.schema import CATEGORIES, FEATURES, MEASURES

Task = Callable[..., Any]

# Como en `y_train`, las etiquetas de las filas no son 0, 1, 2...
TEN = pd.DataFrame(
    {"nivel": [4, 2, 4, 1, 3, 4, 5, 2, 4, 3], "consciencia": [0, 1, 0, 3, 0, 0, 0, 0, 1, 0]},
    index=range(110, 100, -1),
)
COUNTS = np.array([[0, 0, 0, 1], [1, 1, 0, 0], [2, 0, 0, 0], [3, 1, 0, 0], [1, 0, 0, 0]])


class CheckError(AssertionError):
    """Una tarea que todavía no está bien."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter enseña el mensaje solo, sin las líneas de este archivo."""
        return [f"✗ {self}"]


def check_prior(fit_prior: Task) -> None:
    got = _array(fit_prior, TEN["nivel"])
    case = f"Con los niveles {TEN['nivel'].tolist()}"
    _shape(got, (5,), case, "Hace falta un número por nivel, del 1 al 5.")
    if _same(got, [1, 2, 2, 4, 1]):
        hint = "Has contado bien: falta dividir entre el total de pacientes."
    elif _same(np.sort(got), [0.1, 0.1, 0.2, 0.2, 0.4]):
        hint = "Los números están bien, pero deben ir en orden, de rojo a azul."
    else:
        hint = "Cuenta los pacientes de cada nivel en `y` y divide entre el total."
    _expect(got, [0.1, 0.2, 0.2, 0.4, 0.1], case, hint)
    _passed(fit_prior)


def check_counts(count_table: Task) -> None:
    got = _array(count_table, TEN["consciencia"], TEN["nivel"], 4)
    case = f"Con 4 casillas y estos pacientes:\n{TEN.T.to_string(header=False)}\n"
    hint = "Va una fila por nivel y una columna por casilla, aunque nadie haya caído en ella."
    _shape(got, COUNTS.shape, case, hint)
    _expect(got, COUNTS, case, "Cada número cuenta a quienes son de ese nivel y de esa casilla.")
    _passed(count_table)


def check_smoothing(smooth: Task) -> None:
    worked = {
        1: [[1, 1, 1, 2], [2, 2, 1, 1], [3, 1, 1, 1], [4, 2, 1, 1], [2, 1, 1, 1]]
        / np.array([[5], [6], [6], [8], [5]]),
        0.5: [[1, 1, 1, 3], [3, 3, 1, 1], [5, 1, 1, 1], [7, 3, 1, 1], [3, 1, 1, 1]]
        / np.array([[6], [8], [8], [12], [6]]),
    }
    for alpha, expected in worked.items():
        got = _array(smooth, COUNTS, alpha)
        case = f"Con alpha = {alpha} y los recuentos\n{COUNTS}\n"
        _shape(got, COUNTS.shape, case, "La tabla no cambia de forma al suavizarla.")
        if _same(got.sum(axis=0), [1, 1, 1, 1]):
            hint = "Suman 1 tus columnas, y deben sumar 1 las filas: cada fila es un nivel."
        elif (got == 0).any():
            hint = "Queda algún cero: añade `alpha` pacientes imaginarios a cada casilla."
        elif not np.allclose(got.sum(axis=1), 1):
            hint = (
                f"Tus filas suman {_shown(got.sum(axis=1))}, y deben sumar 1. El denominador "
                "también cuenta a los pacientes imaginarios: `alpha` por cada casilla."
            )
        else:
            hint = "Los pacientes imaginarios de cada casilla son `alpha`, que no siempre vale 1."
        _expect(got, expected, case, hint)
    _passed(smooth)


def check_cuts(find_cuts: Task) -> None:
    cases = [
        (
            [72, 60, 90, 66],
            [63, 66, 69, 72, 81],
            "Los sextiles dejan debajo 1/6, 2/6... 5/6 de los valores. No incluyas los extremos.",
        ),
        ([94, *[97] * 7, *[99] * 5, 100], [97, 99], "Un corte repetido se deja una sola vez."),
    ]
    for values, expected, hint in cases:
        got = _array(find_cuts, pd.Series(values))
        _expect(got, expected, f"Con los valores {values}", hint)
    _passed(find_cuts)


def check_cells(to_cells: Task) -> None:
    _verify_cells(to_cells)
    _passed(to_cells)


def check_scores(log_scores: Task) -> None:
    prior = np.array([0.1, 0.2, 0.2, 0.4, 0.1])
    tables = {
        "disnea": np.array([[0.5, 0.5], [0.6, 0.4], [0.75, 0.25], [0.8, 0.2], [0.9, 0.1]]),
        "vomitos": np.array([[0.8, 0.2], [0.5, 0.5], [0.6, 0.4], [0.9, 0.1], [0.7, 0.3]]),
    }
    patient = {"disnea": 1, "vomitos": 0}
    products = [0.04, 0.04, 0.03, 0.072, 0.007]
    got = _array(log_scores, prior, tables, patient)
    listed = "".join(f"{name}: {table.tolist()}\n" for name, table in tables.items())
    case = f"Con el paciente {patient}, la a priori {prior.tolist()} y las tablas\n{listed}"
    _shape(got, (5,), case, "Hace falta una puntuación por nivel.")
    if _same(got, np.log([0.4, 0.2, 0.15, 0.18, 0.07])):
        hint = "Las verosimilitudes están bien, pero has olvidado la probabilidad a priori."
    elif _same(got, products):
        hint = "Ese es el producto. Se pide su logaritmo: suma logaritmos en vez de multiplicar."
    else:
        hint = (
            "Suma el logaritmo natural de la probabilidad a priori y, por cada tabla, "
            "el de la columna que le toca al paciente."
        )
    _expect(got, np.log(products), case, hint)
    many = dict.fromkeys(map(str, range(2000)), tables["disnea"])
    if not np.isfinite(_array(log_scores, prior, many, dict.fromkeys(many, 1))).all():
        raise CheckError(
            "Con 2000 características sale menos infinito: el producto se redondea a cero antes "
            "de que tomes su logaritmo. Toma el logaritmo de cada factor y suma."
        )
    _passed(log_scores)


def check_probabilities(to_probabilities: Task) -> None:
    hints = {
        0: "Deshaz el logaritmo y divide entre la suma, para que el total sea 1.",
        -1000: "La exponencial de un número tan negativo da 0. Resta antes la puntuación mayor.",
    }
    for shift, hint in hints.items():
        scores = np.log([0.01, 0.04, 0.02, 0.02, 0.01]) + shift
        got = _array(to_probabilities, scores)
        _expect(got, [0.1, 0.4, 0.2, 0.2, 0.1], f"Con las puntuaciones {_shown(scores)}", hint)
    _passed(to_probabilities)


def check_model(
    naive_bayes: Task,
    to_cells: Task,
    X_train: pd.DataFrame,
    y_train: pd.Series,
    X_test: pd.DataFrame,
) -> None:
    """Compara con `CategoricalNB`, que recibe las casillas de un `to_cells` ya comprobado."""
    answers = {alpha: _array(naive_bayes, X_train, y_train, X_test, alpha) for alpha in (1, 5)}
    _verify_cells(to_cells)
    train, test = to_cells(X_train, X_train), to_cells(X_test, X_train)
    sizes = [len(CATEGORIES[name]) if name in CATEGORIES else 1 for name in train]

    def reference(cells: pd.DataFrame = test, **options: Any) -> np.ndarray:
        model = CategoricalNB(min_categories=sizes, **options).fit(train, y_train)
        return model.predict_proba(cells.clip(upper=model.n_categories_ - 1, axis=1))

    for alpha, got in answers.items():
        case = f"Con tus pacientes de prueba y alpha = {alpha}"
        _shape(got, (len(test), 5), case, "Va una fila por paciente y una columna por nivel.")
        expected = reference(alpha=alpha)
        if _same(got, expected):
            continue
        if _same(got, reference(alpha=alpha, fit_prior=False)):
            hint = "Has olvidado la probabilidad a priori: todos los niveles parten iguales."
        elif _same(got, reference(to_cells(X_test, X_test), alpha=alpha)):
            hint = "Los cortes salen de los pacientes de prueba, y deben salir de `X_train`."
        elif _same(got, answers[1]) and alpha != 1:
            hint = "Sale lo mismo que con alpha = 1: pásale `alpha` a `smooth`."
        else:
            hint = (
                "Mira que pasen las comprobaciones anteriores, que los cortes salgan de "
                "`X_train` y que cada tabla tenga las casillas que dice `count_cells`."
            )
        worst = int(np.abs(got - expected).max(axis=1).argmax())
        raise CheckError(
            f"{hint}\n\n{case}, en la fila {worst}\n"
            f"scikit-learn da {expected[worst]}\ny a ti te sale  {got[worst]}"
        )
    print(f"✓ Tu Naive Bayes coincide con scikit-learn en los {len(test)} pacientes de prueba.")


def _verify_cells(to_cells: Task) -> None:
    train = _patients([55, 58, 64, 64, 70, 70, 76, 76, 82, 82, 90, 90, 96, 110])
    values, cells = [50, 70, 85, 100, 120, 130], [0, 2, 4, 5, 5, 5]
    new = _patients(values)
    got = _call(to_cells, new, train)
    if not isinstance(got, pd.DataFrame) or got.shape != new.shape or set(got) != set(new):
        raise CheckError("`to_cells` debe devolver un DataFrame con las filas y columnas de `X`.")
    crowded = _call(to_cells, _patients(values + [200] * 30), train).head(len(values))
    if got[MEASURES].equals(new[MEASURES]):
        hint = "Las medidas siguen como estaban: cambia cada valor por el número de su intervalo."
    elif not got.equals(crowded):
        hint = (
            "La casilla de un paciente cambia según con quién llegue: estás sacando los cortes de "
            "los pacientes de prueba. Deben salir solo de `X_train`."
        )
    elif got.equals(_call(to_cells, new, train + 50)):
        hint = "Cambio `X_train` y sale lo mismo: los cortes deben salir de ese argumento."
    else:
        hint = (
            "Cada medida tiene sus cortes. Los intervalos se numeran desde 0, y un valor igual "
            "a un corte va al de arriba."
        )
    for offset, name in enumerate(MEASURES):
        cuts = [cut + offset for cut in (64, 70, 76, 82, 90)]
        case = f"En «{name}», con los cortes {cuts} y los valores {new[name].tolist()}"
        _expect(got[name].to_numpy(float), cells, case, hint)
    for name in CATEGORIES:
        hint = "Solo se cortan las medidas. Lo demás ya viene en casillas."
        _expect(got[name].to_numpy(float), new[name], f"En «{name}»", hint)
    if not all(map(pd.api.types.is_integer_dtype, got.dtypes)):
        raise CheckError("Las casillas deben ser enteros, porque elegirán columnas de una tabla.")


def _patients(values: list[int]) -> pd.DataFrame:
    columns = {name: np.add(values, offset) for offset, name in enumerate(MEASURES)}
    columns |= {name: np.arange(len(values)) % 2 for name in CATEGORIES}
    return pd.DataFrame(columns, index=range(100, 100 + len(values)))[list(FEATURES)]


def _call(task: Task, *arguments: Any) -> Any:
    given = deepcopy(arguments)
    with np.errstate(all="ignore"):
        got = task(*given)
    if got is None or got is Ellipsis:
        raise CheckError(
            f"`{task.__name__}` todavía no devuelve nada. Cambia los tres puntos por tu código, "
            "termina con `return` y ejecuta otra vez la celda."
        )
    for before, after in zip(arguments, given, strict=True):
        if isinstance(before, np.ndarray | pd.DataFrame) and not np.array_equal(before, after):
            raise CheckError(
                f"`{task.__name__}` modifica los datos que recibe. Trabaja sobre una copia, "
                "que se hace con `.copy()`."
            )
    return got


def _array(task: Task, *arguments: Any) -> np.ndarray:
    got = _call(task, *arguments)
    if not isinstance(got, np.ndarray):
        raise CheckError(
            f"`{task.__name__}` debe devolver un array de NumPy, y devuelve un objeto de tipo "
            f"`{type(got).__name__}`. Puedes convertirlo con `np.array(...)`."
        )
    if got.dtype.kind not in "iuf":
        raise CheckError(f"`{task.__name__}` debe devolver números, y devuelve\n{got}")
    return got


def _same(got: np.ndarray, expected: Any) -> bool:
    return got.shape == np.shape(expected) and np.allclose(got, expected, rtol=0, atol=1e-9)


def _shape(got: np.ndarray, shape: tuple[int, ...], case: str, hint: str) -> None:
    if got.shape != shape:
        raise CheckError(f"{hint}\n\n{case.rstrip()}\nla forma debe ser {shape}, y es {got.shape}.")


def _expect(got: np.ndarray, expected: Any, case: str, hint: str) -> None:
    if not _same(got, expected):
        if _shown(got) == _shown(expected):
            hint = "Casi: fallan los últimos decimales. No redondees."
        raise CheckError(
            f"{hint}\n\n{case.rstrip()}\ndebe salir\n{_shown(expected)}\ny sale\n{_shown(got)}"
        )


def _shown(values: Any) -> str:
    numbers = np.asarray(values, float)
    whole = np.isfinite(numbers).all() and np.array_equal(numbers, numbers.round())
    return np.array2string(numbers.astype(int) if whole else numbers, precision=4)


def _passed(task: Task) -> None:
    print(f"✓ `{task.__name__}` está bien.")
