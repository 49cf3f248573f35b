"""Tres maneras de preparar KNN, para compararlo con Naive Bayes."""

from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


def knn_models() -> dict[str, BaseEstimator]:
    """Sin tocar, con una escala común y con ajustes elegidos por validación cruzada."""
    scale, knn = ("scale", StandardScaler()), ("knn", KNeighborsClassifier())
    grid = {
        "keep__k": [8, 10],
        "knn__n_neighbors": [5, 15],
        "knn__metric": ["manhattan", "euclidean"],
    }
    return {
        "KNN de fábrica": KNeighborsClassifier(),
        "KNN estandarizado": Pipeline([scale, knn]),
        "KNN ajustado": GridSearchCV(Pipeline([scale, ("keep", SelectKBest()), knn]), grid, cv=3),
    }
