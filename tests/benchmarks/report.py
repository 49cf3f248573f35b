"""Write a benchmark's figures, with their command and hardware, where the manual reads them."""

import json
import os
import platform
from importlib.metadata import version
from pathlib import Path

import psutil

FOLDER = Path(__file__).parents[2] / "docs" / "autores" / "medidas"


def save(name, module, libraries, figures):
    report = {
        "command": f"python -m tests.benchmarks.{module}",
        "hardware": {
            "system": f"{platform.system()} {platform.machine()}",
            "cores": os.cpu_count(),
            "memory_gb": round(psutil.virtual_memory().total / 2**30),
        },
        "versions": {"python": platform.python_version()} | {n: version(n) for n in libraries},
    }
    (FOLDER / f"{name}.json").write_text(json.dumps(report | figures, indent=1) + "\n", "utf-8")
