"""Los pacientes que la lección sigue de cerca."""

import pandas as pd

from triaje.intervals import sextiles

TWO_SYMPTOMS = {"dolor_toracico": 1, "disnea": 1}


def low_saturation_patient(
    X_train: pd.DataFrame, X_test: pd.DataFrame, y_test: pd.Series
) -> pd.DataFrame:
    """La fila del primer paciente naranja de prueba con la saturación en el intervalo más bajo."""
    first_cut = sextiles(X_train["spo2"].to_numpy())[0]
    candidates = X_test[(y_test == 2) & (X_test["spo2"] < first_cut)]
    if candidates.empty:
        raise ValueError("Ningún paciente naranja de prueba tiene la saturación tan baja")
    return candidates.head(1)
