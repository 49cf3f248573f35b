"""What every worker starts with, loaded once in the fork server.

Nothing that an author edits may be imported here: it would never be read again.
"""

import gc
import importlib
import io

gc.disable()  # nothing is garbage yet, and looking for it slows the imports

for name in (
    "matplotlib.pyplot",
    "psutil",
    "scipy.stats",
    "sklearn.ensemble",
    "sklearn.model_selection",
    "sklearn.naive_bayes",
    "sklearn.pipeline",
    "triaje.publish.worker.page",
):
    importlib.import_module(name)

import matplotlib  # noqa: E402
import matplotlib.pyplot as plt  # noqa: E402
import pandas as pd  # noqa: E402
import sklearn  # noqa: E402

from triaje.publish.worker.shell import Shell  # noqa: E402

matplotlib.rcdefaults()  # a page looks the same on every author's machine
pd.set_option("display.max_columns", 20)  # as in Jupyter, whatever the terminal's width
sklearn.set_config(display="text")  # its diagrams bring scripts and random ids

# The first figure pays for lazy imports and caches that all pages can then share.
plt.plot([0, 1])
plt.savefig(io.BytesIO(), format="svg")
plt.close()

shell = Shell.create()

gc.freeze()  # or a collection in a worker would copy every page of the shared memory
gc.enable()
