"""El protocolo oculto que asigna el nivel de urgencia. Ningún modelo puede consultarlo."""

from math import inf

import numpy as np
import pandas as pd

# Para cada signo, {hasta este valor, incluido: puntos}.
POINTS: dict[str, dict[float, int]] = {
    "frec_respiratoria": {8: 3, 11: 1, 20: 0, 24: 2, inf: 3},
    "spo2": {91: 3, 93: 2, 95: 1, inf: 0},
    "presion_sistolica": {90: 3, 100: 2, 110: 1, 219: 0, inf: 3},
    "frec_cardiaca": {40: 3, 50: 1, 90: 0, 110: 1, 130: 2, inf: 3},
    "temperatura": {35: 3, 36: 1, 38: 0, 39: 1, inf: 2},
    "consciencia": {0: 0, inf: 3},
}


def warning_score(patients: pd.DataFrame) -> np.ndarray:
    """La puntuación de alerta: la suma de los puntos de cada signo."""
    _require(patients, *POINTS)
    score = np.zeros(len(patients), dtype=int)
    for sign, points in POINTS.items():
        band = np.searchsorted(list(points), patients[sign])
        score += np.array(list(points.values()))[band]
    return score


def protocol_level(patients: pd.DataFrame) -> np.ndarray:
    """El nivel más urgente cuya condición se cumple."""
    _require(patients, "edad", "dolor", "dolor_toracico", "traumatismo")
    p, score = patients, warning_score(patients)
    chest = p.dolor_toracico == 1
    red = (score >= 9) | (p.consciencia >= 2) | (p.presion_sistolica <= 80)
    orange = (score >= 6) | (chest & (p.edad >= 45)) | (p.spo2 <= 91)
    yellow = (score >= 4) | (p.dolor >= 7) | (p.temperatura >= 39) | chest
    green = (score >= 1) | (p.dolor >= 4) | (p.traumatismo == 1)
    return np.select([red, orange, yellow, green], [1, 2, 3, 4], default=5)


def _require(patients: pd.DataFrame, *names: str) -> None:
    for name in names:
        if name not in patients or patients[name].isna().any():
            raise ValueError(f"El protocolo necesita «{name}» en todos los pacientes")
