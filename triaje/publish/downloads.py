"""The files that a build makes beside its pages: notebooks and what pages offer."""

from pathlib import Path, PurePosixPath

from triaje.publish import export, lab
from triaje.publish.pages import Page
from triaje.publish.result import FILE

FOLDER = "descargas"


def files(
    pages: list[Page],
    notebooks: dict[str, str],
    solutions: bool,
    root: Path,
    address: export.Address,
) -> dict[str, bytes]:
    """`pages` in reading order. `notebooks` gives each notebook the start of its pages' paths."""
    made = {}
    for name, start in notebooks.items():
        chosen = [page for page in pages if page.name.startswith(start)]
        made[name] = export.notebook(chosen, root, address, lab.with_gaps)
    for page in pages:
        if lab.is_lab(page.blocks):
            stem = PurePosixPath(page.name).stem
            made[f"{stem}.ipynb"] = export.notebook([page], root, address, lab.with_gaps)
            if solutions:
                made[solved_name(page)] = export.notebook([page], root, address, lab.solved)
        for output in page.outputs():
            if offered := output.get("data", {}).get(FILE):
                made[offered["name"]] = offered["text"].encode()
    return {f"{FOLDER}/{name}": content for name, content in made.items()}


def solved_name(page: Page) -> str:
    return f"{PurePosixPath(page.name).stem}-resuelto.ipynb"
