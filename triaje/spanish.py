"""Números escritos a la española, iguales en el texto, en las tablas y en los ejes."""

from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral
from typing import SupportsFloat

SPACE = "\N{NARROW NO-BREAK SPACE}"
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
TINY, HUGE = Decimal("1e-4"), Decimal("1e16")  # donde Python también pasa a potencias de diez


def number(value: SupportsFloat, decimals: int | None = None) -> str:
    """`0,761`, `4000`, `12 500`. Sin `decimals`, un número diminuto conserva sus cifras."""
    exact = _printed(value)
    if decimals is None:
        if isinstance(value, Integral):
            decimals = 0
        elif exact and not TINY <= abs(exact) < HUGE:
            return scientific(exact)
        else:
            decimals = 3
    text = f"{exact:z,.{decimals}f}"  # Decimal redondea los empates al par; «z» evita el −0
    digits = len(text.partition(".")[0].lstrip("-").replace(",", ""))
    return text.replace(",", SPACE if digits > 4 else "").replace(".", ",").replace("-", "−")


def percent(fraction: SupportsFloat, decimals: int = 0) -> str:
    """`percent(0.761)` es `76 %`, y `percent(0.761, 1)`, `76,1 %`."""
    return f"{number(_printed(fraction) * 100, decimals)}{SPACE}%"


def scientific(value: SupportsFloat, digits: int = 3) -> str:
    """`5,36 × 10⁻⁷`, con `digits` cifras significativas."""
    exact = _printed(value)
    if not exact:
        return "0"
    mantissa, exponent = f"{exact:.{digits - 1}e}".split("e")
    power = str(int(exponent)).translate(SUPERSCRIPTS)
    return f"{number(Decimal(mantissa), digits - 1)}{SPACE}×{SPACE}10{power}"


def significant(value: SupportsFloat, digits: int = 3) -> str:
    """`0,00559` o `0,280`: siempre `digits` cifras significativas."""
    rounded = Decimal(f"{_printed(value):.{digits - 1}e}")
    return as_typed(rounded) if rounded else "0"


def short(value: SupportsFloat) -> str:
    """`36,8`, `72`, `0,25`: sin ceros de relleno, como en un eje o un punto de corte."""
    return as_typed(Decimal(f"{_printed(value):.11e}").normalize())


def as_typed(value: Decimal) -> str:
    """Con las cifras que trae, ni una más: `Decimal("0.50")` es `0,50`."""
    _, digits, exponent = value.as_tuple()
    if value and not TINY <= abs(value) < HUGE:
        return scientific(value, len(digits))
    return number(value, max(0, -int(exponent)))


def listing(items: Iterable[str]) -> str:
    """`rojo, naranja y azul`. Si hay comas decimales, separa con punto y coma."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    separator = "; " if any("," in word for word in words) else ", "
    return f"{separator.join(words[:-1])} y {words[-1]}"


def _printed(value: SupportsFloat) -> Decimal:
    # Se redondea el valor impreso (0.1325) y no el binario (0.132500000000000006...).
    exact = Decimal(int(value)) if isinstance(value, Integral) else Decimal(str(value))
    if not exact.is_finite():
        raise ValueError(f"{value} no es un número que se pueda publicar")
    return exact
