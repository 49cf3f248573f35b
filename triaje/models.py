"""Los modelos que compara el sitio, todavía sin entrenar."""

from triaje.augmented import AugmentedNaiveBayes
from triaje.naive_bayes import NaiveBayes
from triaje.safety import severe_costs
from triaje.schema import CATEGORIES, FEATURES, LEVELS, MEASURES


def all_gaussian() -> NaiveBayes:
    """Una campana para cada característica."""
    return NaiveBayes(gaussian=list(FEATURES))


def book_recipe() -> NaiveBayes:
    """Campanas para las medidas y recuentos para lo demás."""
    return NaiveBayes(gaussian=MEASURES, categories=CATEGORIES)


def all_counts(alpha: float = 1.0) -> NaiveBayes:
    """Las medidas se cortan en intervalos y todo se cuenta."""
    return NaiveBayes(intervals=MEASURES, categories=CATEGORIES, alpha=alpha)


def learned_cuts() -> AugmentedNaiveBayes:
    """Las medidas y el dolor se cortan donde cambia el nivel."""
    categories = dict(CATEGORIES)
    scales = {"dolor": categories.pop("dolor")}
    return AugmentedNaiveBayes(
        intervals=MEASURES,
        categories=categories,
        scales=scales,
        max_parents=0,
    )


def with_parents() -> AugmentedNaiveBayes:
    """Además, cada tabla puede depender de otras características."""
    return learned_cuts().set_params(max_parents=2)


def recommended() -> AugmentedNaiveBayes:
    """Además, un infratriaje grave cuesta el doble que otro error."""
    hits = {(level, level): 0 for level in LEVELS}  # acertar es gratis
    return with_parents().set_params(costs={**hits, **severe_costs(2)})


VERSIONS = {
    "todo gaussiano": all_gaussian,
    "gaussiano + recuento (libro)": book_recipe,
    "recuento con intervalos": all_counts,
}
