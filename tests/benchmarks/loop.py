"""An author's waits, beside markdown-exec, mkdocs-jupyter and the bare theme.

    python -m tests.benchmarks.loop

It needs the `test` and `benchmark` extras and a quiet machine, and takes about half an
hour, nearly all of it the peers'. With options it measures less, and only prints.
"""

import argparse
import json
import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import psutil

from tests.benchmarks.report import save
from tests.benchmarks.sites import TOOLS, write_page, write_scripts, write_site

ROOT = Path(__file__).parents[2]
MKDOCS = [sys.executable, "-m", "mkdocs"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
REPEATS, PATIENCE = 5, 30  # a median of five, or of as many as start within 30 s


def repeated(measure):
    found, deadline = [], time.monotonic() + PATIENCE
    while len(found) < REPEATS and time.monotonic() < deadline:
        found.append(measure())
    return median(found)


def timed(root, *commands):
    """They all run at once."""
    started = time.perf_counter()
    processes = [subprocess.Popen(command, cwd=root, **QUIET) for command in commands]
    assert {process.wait() for process in processes} == {0}, commands
    return time.perf_counter() - started


def publish(root):
    shutil.rmtree(root / ".cache", ignore_errors=True)
    return timed(root, [*MKDOCS, "build", "--strict"])


def preview(root):
    return timed(root, [*MKDOCS, "build", "--dirty"])


def code_alone(root, pages, isolated):
    """What bounds any tool: the pages' code on all cores, with no site."""
    scripts = list(write_scripts(root, pages, os.cpu_count(), isolated))
    return timed(root, *([sys.executable, script] for script in scripts))


def publishing(folder, tools, pages):
    """They take turns, because a machine's speed drifts from one minute to the next."""
    measures = {tool: partial(publish, folder / tool) for tool in tools}
    measures["shared"] = partial(code_alone, folder, pages, isolated=False)
    measures["isolated"] = partial(code_alone, folder, pages, isolated=True)
    times = {name: [] for name in measures}
    for _ in range(REPEATS):
        for name, measure in measures.items():
            if sum(times[name]) < 3 * PATIENCE:
                times[name].append(measure())
    return {name: median(found) for name, found in times.items()}


def peak_megabytes(root):
    """Of all a cold build's processes. Shared memory counts in each, so it is a bound."""
    shutil.rmtree(root / ".cache")
    process, peak = psutil.Popen([*MKDOCS, "build"], cwd=root, **QUIET), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    return peak / 1e6


@contextmanager
def served(root, page):
    """Gives a function that saves an edit and times it until `page` shows it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    server = subprocess.Popen([*MKDOCS, "serve", "-a", address], cwd=root, **QUIET)
    opener = build_opener(ProxyHandler({}))

    def wait_for(text):
        deadline = time.monotonic() + 600
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(URLError), opener.open(f"http://{address}/{page}", timeout=600) as reply:
                if text.encode() in reply.read():
                    return
            time.sleep(0.02)
        raise RuntimeError(f"{root} never served {text}")

    def edit(save_edit, shown=str):
        time.sleep(1 + random.random())  # at no fixed point of the server's polling
        word = f"marca{time.time_ns()}"
        started = time.perf_counter()
        save_edit(word)
        wait_for(shown(word))
        return time.perf_counter() - started

    try:
        wait_for("</html>")
        yield edit
    finally:
        server.terminate()
        server.wait()


def measure(root, tool, pages):
    found = {"peak_mb": peak_megabytes(root)} if tool == "triaje" else {}
    found["unchanged"] = repeated(partial(preview, root))
    if tool != "bare":
        write = partial(write_page, root, tool, pages // 2)
        with served(root, f"p{pages // 2}/") as edit:
            found["prose"] = repeated(lambda: edit(lambda word: write(sentence=word)))
            found["code"] = repeated(lambda: edit(lambda word: write(label=word), str.upper))
    return found


def measure_this_site(root):
    for name in ("docs", "triaje"):
        shutil.copytree(ROOT / name, root / name)
    shutil.copy(ROOT / "mkdocs.yml", root)
    found = {"cold": repeated(partial(publish, root))}
    found |= {"peak_mb": peak_megabytes(root), "unchanged": repeated(partial(preview, root))}
    page = root / "docs" / "leccion" / "contar-frecuencias.md"
    source = page.read_text("utf-8")

    def append(template, word):
        page.write_text(source + template.format(word), "utf-8")

    with served(root, "leccion/contar-frecuencias.html") as edit:
        found["prose"] = repeated(lambda: edit(partial(append, "\n{}\n")))
        code = '\n```python\nprint("{}".upper())\n```\n'
        found["code"] = repeated(lambda: edit(partial(append, code), str.upper))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, nargs="*", default=[6, 20, 60])
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    parser.add_argument("--skip-this-site", action="store_true")
    options = parser.parse_args()
    # So that mkdocs-jupyter's kernel is this Python.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    results = {"sites": {}, "code_alone": {}}
    with tempfile.TemporaryDirectory() as folder:
        for pages in options.pages:
            home, times = Path(folder, str(pages)), results["sites"].setdefault(pages, {})
            for tool in options.tools:
                write_site(home / tool, tool, pages)
            cold = publishing(home, options.tools, pages)
            for tool in options.tools:
                times[tool] = {"cold": cold.pop(tool)} | measure(home / tool, tool, pages)
                ours = times.get("triaje", {})
                shown = (
                    f"{work} {value:.2f}" + (f" ({value / ours[work]:.2f}x)" if ours else "")
                    for work, value in times[tool].items()
                )
                print(f"{pages:3} pages  {tool:15}", *shown, sep="  ", flush=True)
            results["code_alone"][pages] = cold
            print(f"{pages:3} pages  their code alone", json.dumps(cold), flush=True)
        if not options.skip_this_site:
            results["this_site"] = measure_this_site(Path(folder, "this"))
            print("this site", json.dumps(results["this_site"]), flush=True)
    if len(sys.argv) == 1:
        libraries = ("mkdocs", "mkdocs-material", "markdown-exec", "mkdocs-jupyter")
        save("ciclo", "loop", libraries, results)


if __name__ == "__main__":
    main()
