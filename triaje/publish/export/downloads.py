"""The files that a build makes beside its pages: notebooks and what pages offer."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Protocol

from triaje.publish.export import bundle, ipynb, leaks
from triaje.publish.read import lab
from triaje.publish.read.page import Page
from triaje.publish.read.parts import Mistake
from triaje.publish.result import FILE, STATES, Output

FOLDER = "descargas"


class Options(Protocol):
    """The plugin's. A start is how the paths of some pages begin."""

    notebooks: dict[str, str]  # each notebook's start
    modules: dict[str, list[str]]  # each archive's starts
    requires: list[str]
    solutions: bool
    hidden: list[str] | None  # starts
    quoted_numbers: list[str]
    macros: str


def files(pages: list[Page], options: Options, root: Path, site: ipynb.Site) -> dict[str, bytes]:
    """`pages` in reading order."""

    def imported(codes: Iterable[str]) -> dict[str, bytes]:
        modules = bundle.modules(codes, root)
        if not options.solutions:
            leaks.refuse(modules)
        return modules

    def notebook(chosen: list[Page], code_of: Callable[[str], str], **more: bytes) -> bytes:
        cells = ipynb.cells(chosen, site, code_of)
        modules = more | imported(ipynb.codes(cells))
        language = chosen[0].language
        return ipynb.notebook(
            cells, bundle.setup_code(modules, options.requires, language), language
        )

    made: dict[str, bytes] = {}
    packed: dict[str, dict[str, bytes]] = {}  # by start
    with_gaps = partial(lab.with_gaps, language=pages[0].language) if pages else str
    for name, starts in options.modules.items():
        chosen = [page for page in pages if page.name.startswith(tuple(starts))]
        blocks = (b for page in chosen for b in page.blocks if "site-only" not in b.tags)
        modules = imported(lab.with_gaps(block.code) for block in blocks)
        made[name] = bundle.zipped(modules)
        packed |= dict.fromkeys(starts, modules)
    for name, start in options.notebooks.items():
        if chosen := [page for page in pages if page.name.startswith(start)]:
            # With its pages' archive inside, whatever runs beside that one runs here too.
            made[name] = notebook(chosen, with_gaps, **packed.get(start, {}))
    for page in pages:
        if lab.is_lab(page.blocks):
            made[_student_name(page)] = notebook([page], with_gaps)
            if options.solutions:
                made[solved_name(page)] = notebook([page], lab.solved)
        made |= {file["name"]: file["text"].encode() for _, file in _offered(page)}
    return {f"{FOLDER}/{name}": content for name, content in made.items()}


def review(pages: list[Page], options: Options) -> None:
    """Two downloads with one name would leave a link pointing at the wrong one."""
    owners = {name.casefold(): "mkdocs.yml" for name in (*options.notebooks, *options.modules)}
    for page in pages:
        for line, name in dict.fromkeys(names := _names(page)):
            if names.count((line, name)) > 1:
                message = (
                    f"Este bloque ofrece «{name}» más de una vez. Dale otro nombre a cada archivo, "
                    "también al de cada estado de una figura con mandos."
                )
                page.mistakes.append(Mistake(line, message))
            elif owner := owners.get(name.casefold()):
                message = f"La descarga «{name}» ya sale de {owner}. Dale otro nombre."
                page.mistakes.append(Mistake(line, message))
            owners.setdefault(name.casefold(), page.where(line))


def paths(page: Page) -> list[str]:
    """Of the downloads that come from this page alone."""
    return [f"{FOLDER}/{name}" for _, name in _names(page)]


def _names(page: Page) -> list[tuple[int, str]]:
    names = [(line, file["name"]) for line, file in _offered(page)]
    if lab.is_lab(page.blocks):
        names += [(1, _student_name(page)), (1, solved_name(page))]
    return names


def solved_name(page: Page) -> str:
    return f"{PurePosixPath(page.name).stem}-resuelto.ipynb"


def _student_name(page: Page) -> str:
    return f"{PurePosixPath(page.name).stem}.ipynb"


def _offered(page: Page) -> Iterator[tuple[int, dict[str, str]]]:
    """Each file that the page's blocks offer, with its block's line."""
    answers = page.answers()
    for block in page.blocks:
        yield from ((block.line, file) for file in among(answers.get(id(block)) or []))


def among(outputs: list[Output]) -> list[dict[str, str]]:
    """A file that several states of an interactive figure offer alike counts once."""
    found: list[dict[str, str]] = []
    for data in (output.get("data", {}) for output in outputs):
        if FILE in data:
            found.append(data[FILE])
        elif STATES in data:
            for state in data[STATES]["states"].values():
                found += [file for file in among(state) if file not in found]
    return found
