"""Measures the calculator's response and step 6's weight in Chromium.

Run `python -m tests.benchmarks.calculator` from the repository's root.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.report import save
from tests.browser.harness import STEP_6, chromium, gzipped_sizes, served

EDITS = 100

# From the input event until the new answer is laid out. Painting waits for the screen.
TIME_EDITS = """async count => {
    const field = document.querySelector("[name=frec_cardiaca]");
    const times = [];
    for (let i = 0; i < count; i++) {
        await new Promise(requestAnimationFrame);
        field.value = 40 + i;
        const start = performance.now();
        field.dispatchEvent(new Event("input", { bubbles: true }));
        document.body.offsetHeight;
        times.push(performance.now() - start);
    }
    return times;
}"""


def response_times(page, address):
    page.goto(address + "calculadora.html?caso=paso-7")
    models = page.get_by_label("Modelo")
    for key in models.locator("option").evaluate_all("options => options.map(o => o.value)"):
        models.select_option(key)
        times = page.evaluate(TIME_EDITS, EDITS)
        median, worst = (round(each(times), 1) for each in (statistics.median, max))
        yield key, {"median_ms": median, "worst_ms": worst}


def main():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q", "-d", folder], check=True)
        with served(folder) as address, chromium() as browser:
            sizes = gzipped_sizes(browser.new_page(), Path(folder), address, STEP_6)
            measured = {
                "chromium": browser.version,
                "edits": EDITS,
                "calculator": dict(response_times(browser.new_page(), address)),
                "step_6_gzipped_bytes": sum(sizes.values()),
                "step_6_files": sizes,
            }
    save("navegador", "calculator", ("playwright",), measured)
    print(json.dumps(measured, indent=1))


if __name__ == "__main__":
    main()
