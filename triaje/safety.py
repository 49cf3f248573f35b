"""Los errores que más importan en un triaje. Es material de clase, no un criterio clínico."""

from math import inf
from typing import NamedTuple

import pandas as pd

from triaje.decisions import Costs

CRITICAL, MILD = (1, 2), (4, 5)

UNRESPONSIVE = {
    "edad": 40,
    "hombre": 1,
    "presion_sistolica": 125,
    "frec_cardiaca": 75,
    "frec_respiratoria": 16,
    "spo2": 98,
    "temperatura": 36.8,
    "consciencia": 3,
    "dolor": 0,
    "dolor_toracico": 0,
    "disnea": 0,
    "traumatismo": 0,
    "vomitos": 0,
}


class RedFlag(NamedTuple):
    """Una señal de alarma: se enciende si `low` ≤ valor ≤ `high`."""

    feature: str
    low: float
    high: float
    text: str


RED_FLAGS = (
    RedFlag("consciencia", 1, inf, "no está alerta"),
    RedFlag("presion_sistolica", -inf, 90, "presión sistólica de 90 o menos"),
    RedFlag("spo2", -inf, 91, "saturación de 91 o menos"),
    RedFlag("frec_cardiaca", -inf, 40, "pulso de 40 o menos"),
    RedFlag("frec_cardiaca", 131, inf, "pulso de 131 o más"),
    RedFlag("frec_respiratoria", -inf, 8, "8 respiraciones por minuto o menos"),
    RedFlag("frec_respiratoria", 25, inf, "25 respiraciones por minuto o más"),
)


def red_flags(patients: pd.DataFrame) -> pd.DataFrame:
    """Qué banderas rojas tiene cada paciente. Lo que no se midió no enciende ninguna."""
    raised = {flag.text: patients[flag.feature].between(flag.low, flag.high) for flag in RED_FLAGS}
    return pd.DataFrame(raised).fillna(False).astype(bool)


def severe_costs(cost: float) -> Costs:
    """Mandar a un paciente rojo o naranja a verde o azul cuesta `cost`."""
    return {(real, said): cost for real in CRITICAL for said in MILD}
