"""El código del paquete, puesto en una página sin volver a teclearlo."""

import inspect
import textwrap
from collections.abc import Callable

from IPython.display import Markdown


def source(*definitions: Callable[..., object]) -> Markdown:
    """Las funciones, métodos o clases, tal como están escritos en su archivo."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(each)) for each in definitions)
    return Markdown(f"````py\n{code}````")
