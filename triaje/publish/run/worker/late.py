"""The lesson's modules that a worker itself uses, imported as late as a page would.

Authors edit them, so they cannot be preloaded: they are among a page's inputs.
"""

import importlib
import sys
from typing import TYPE_CHECKING


class _Late:
    def __init__(self, module: str) -> None:
        self.module = module

    def __getattr__(self, name: str) -> object:
        return getattr(sys.modules.get(self.module) or importlib.import_module(self.module), name)


if TYPE_CHECKING:
    from triaje import spanish, ticks
else:
    spanish, ticks = _Late("triaje.spanish"), _Late("triaje.ticks")

__all__ = ["spanish", "ticks"]
