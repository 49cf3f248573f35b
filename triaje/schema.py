"""Las columnas de la cohorte y los niveles de urgencia, declarados una sola vez."""

from typing import NamedTuple


class Measure(NamedTuple):
    """Una magnitud. `low` y `high` acotan lo que puede tener un paciente vivo."""

    label: str
    unit: str
    low: float
    high: float
    decimals: int = 0


class Category(NamedTuple):
    """Una característica que vale 0, 1, 2...; `names` dice qué significa cada valor."""

    label: str
    names: tuple[str, ...]


class Level(NamedTuple):
    name: str
    meaning: str
    color: str


NO_YES = ("No", "Sí")

FEATURES: dict[str, Measure | Category] = {
    "edad": Measure("Edad", "años", 0, 120),
    "hombre": Category("Sexo", ("Mujer", "Hombre")),
    "presion_sistolica": Measure("Presión sistólica", "mmHg", 30, 300),
    "frec_cardiaca": Measure("Frecuencia cardiaca", "latidos/min", 10, 300),
    "frec_respiratoria": Measure("Frecuencia respiratoria", "resp./min", 2, 90),
    "spo2": Measure("Saturación de oxígeno", "%", 30, 100),
    "temperatura": Measure("Temperatura", "°C", 20, 45, decimals=1),
    "consciencia": Category(
        "Consciencia", ("Alerta", "Responde a la voz", "Responde al dolor", "No responde")
    ),
    "dolor": Category("Dolor", tuple(str(score) for score in range(11))),
    "dolor_toracico": Category("Dolor torácico", NO_YES),
    "disnea": Category("Disnea", NO_YES),
    "traumatismo": Category("Traumatismo", NO_YES),
    "vomitos": Category("Vómitos", NO_YES),
}
MEASURES = [name for name, feature in FEATURES.items() if isinstance(feature, Measure)]
CATEGORIES = {
    name: range(len(feature.names))
    for name, feature in FEATURES.items()
    if isinstance(feature, Category)
}
LABELS = {name: feature.label for name, feature in FEATURES.items()}

TARGET = "nivel"
LEVELS = {
    1: Level("Rojo", "inmediato", "#d93636"),
    2: Level("Naranja", "muy urgente", "#ee7f1a"),
    3: Level("Amarillo", "urgente", "#d9b500"),
    4: Level("Verde", "poco urgente", "#2f9e57"),
    5: Level("Azul", "no urgente", "#3b82d9"),
}
LEVEL_NAMES = {number: level.name for number, level in LEVELS.items()}
