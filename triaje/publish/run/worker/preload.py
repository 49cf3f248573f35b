"""What every worker starts with, loaded once in the fork server.

Nothing that an author edits may be imported here: it would never be read again.
"""

import gc
import importlib
import io

_LAZY = ["IPython.core.logger", "bdb", "psutil"]
_LAZY += [f"triaje.publish.run.worker.{name}" for name in ("process", "session")]
_COMMON = [f"sklearn.{name}" for name in ("datasets", "ensemble", "model_selection", "pipeline")]


def _load() -> None:
    import matplotlib.pyplot as plt
    import pandas as pd
    import sklearn
    from sklearn.naive_bayes import GaussianNB

    from triaje.publish.run.worker.shell import Shell

    for name in _LAZY + _COMMON:
        importlib.import_module(name)
    plt.rcdefaults()  # a page looks the same on every author's machine
    pd.set_option("display.max_columns", 20)  # as in Jupyter, whatever the terminal's width
    sklearn.set_config(display="text")  # its diagrams bring scripts and random ids

    # The first table, model and figure pay for lazy imports that all pages can then share.
    table = pd.DataFrame({"x": [0.0, 1.0]})
    GaussianNB().fit(table, [0, 1])
    table.describe().plot.hist().set_title("x")
    with plt.rc_context({"svg.fonttype": "none"}):
        plt.savefig(io.BytesIO(), format="svg")
    plt.close()
    Shell.create()
    importlib.invalidate_caches()  # a page must find a module that is written after this


gc.disable()  # nothing is garbage yet, and looking for it slows the imports
_load()
gc.freeze()  # or a collection in a worker would copy every page of the shared memory
gc.set_threshold(50_000)  # a figure alone makes thousands of objects that stay
gc.enable()
