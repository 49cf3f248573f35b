"""Los modelos que compara el sitio, todavía sin entrenar."""

from triaje.naive_bayes import NaiveBayes
from triaje.schema import CATEGORIES, FEATURES, MEASURES


def all_gaussian() -> NaiveBayes:
    """Una campana para cada característica."""
    return NaiveBayes(gaussian=list(FEATURES))


def book_recipe() -> NaiveBayes:
    """Campanas para las medidas y recuentos para lo demás."""
    return NaiveBayes(gaussian=MEASURES, categories=CATEGORIES)


def all_counts(alpha: float = 1.0) -> NaiveBayes:
    """Las medidas se cortan en intervalos y todo se cuenta."""
    return NaiveBayes(intervals=MEASURES, categories=CATEGORIES, alpha=alpha)


VERSIONS = {
    "todo gaussiano": all_gaussian,
    "gaussiano + recuento (libro)": book_recipe,
    "recuento con intervalos": all_counts,
}
