"""Take pages from their text to their results, or to messages that say what is wrong and where."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from triaje.publish import lab, notebook, runner
from triaje.publish.cache import Cache
from triaje.publish.chapter import Block, Chapter, Claim, Fence, Mistake, Step, Value, parse
from triaje.publish.maths import latex_mistakes
from triaje.publish.result import Frame, Output, Problem, Result, Task
from triaje.publish.typed import numbers_in, typed_results

FrontMatter = Callable[[str], tuple[str, dict[str, Any]]]


@dataclass
class Page:
    name: str  # from the docs folder
    path: str  # from the site's root, for messages
    chapter: Chapter = field(default_factory=Chapter)
    meta: dict[str, Any] = field(default_factory=dict)
    result: Result = field(default_factory=Result)
    mistakes: list[Mistake] = field(default_factory=list)
    warnings: list[Mistake] = field(default_factory=list)

    @property
    def is_notebook(self) -> bool:
        return self.name.endswith(".ipynb")

    @property
    def blocks(self) -> list[Block]:
        return [part for part in self.chapter.parts if isinstance(part, Block)]

    @property
    def checks_figures(self) -> bool:
        return self.meta.get("cifras") != "libres"

    def answers(self) -> dict[int, Any]:
        """What each step gave, by the step's `id`."""
        return dict(zip(map(id, self.chapter.steps), self.result.steps, strict=False))

    def outputs(self) -> Iterator[Output]:
        for answer in self.result.steps:
            if isinstance(answer, list):
                yield from answer

    def where(self, line: int) -> str:
        return notebook.where(self.path, line) if self.is_notebook else f"{self.path}:{line}"

    def report(self, mistakes: list[Mistake]) -> list[str]:
        return [f"{self.where(line)}: {message}" for line, message in sorted(set(mistakes))]


def read(name: str, path: str, file: Path, front_matter: FrontMatter) -> Page:
    page = Page(name, path)
    try:
        text = unicodedata.normalize("NFC", file.read_text("utf-8-sig"))
        if "\0" in text:
            raise UnicodeError  # UTF-16 without its mark
    except UnicodeError as error:
        line = 1 + getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0))
        page.mistakes.append(Mistake(line, "El archivo no está en UTF-8. Guárdalo como UTF-8."))
        return page
    except OSError as error:
        page.mistakes.append(Mistake(1, f"No se puede leer el archivo: {error.strerror}."))
        return page
    if page.is_notebook:
        page.chapter, page.meta = notebook.parse_notebook(text)
    else:
        body, page.meta = front_matter(text)
        page.chapter = parse(body, 1 + text.count("\n") - body.count("\n"))
        if page.checks_figures:
            page.mistakes += _typed_in_metadata(text, page.meta) + typed_results(page.chapter)
    page.mistakes += page.chapter.mistakes + latex_mistakes(page.chapter)
    page.mistakes += lab.mistakes(page.blocks)
    return page


def from_cache(pages: list[Page], cache: Cache, log: logging.LoggerAdapter) -> list[Page]:
    """Give each page its stored result, and return those that have to run."""
    # A page that could not be split into blocks would only fail in misleading ways.
    runnable = [page for page in pages if page.chapter.steps and not page.chapter.mistakes]
    pending = []
    for page in runnable:
        if stored := cache.result(_key(page)):
            page.result = stored
        else:
            pending.append(page)
    if cached := len(runnable) - len(pending):
        log.info(f"{cached} {'página' if cached == 1 else 'páginas'} desde la caché")
    return pending


def run(
    pages: list[Page], cache: Cache, root: Path, timeout: float, log: logging.LoggerAdapter
) -> None:
    by_path = {page.path: page for page in pages}
    jobs = {page.path: _tasks(page) for page in pages}
    for path, result, seconds in runner.run(jobs, root, timeout):
        by_path[path].result = result
        cache.keep(_key(by_path[path]), result)
        note = (
            f"; no se guarda en la caché porque {result.untracked[0]}" if result.untracked else ""
        )
        log.info(f"{path} ejecutada en " + f"{seconds:.2f} s".replace(".", ",") + note)


def review(page: Page) -> None:
    """Turn what the run found into mistakes at today's lines."""
    page.warnings += [_located(page, warning) for warning in page.result.warnings]
    page.mistakes += [_located(page, failure) for failure in page.result.failures]
    if page.is_notebook and page.checks_figures and not page.mistakes:
        shown = (_text_of(output) for output in page.outputs())
        computed = numbers_in((block.code for block in page.blocks), shown)
        page.mistakes += typed_results(page.chapter, computed)


def _tasks(page: Page) -> list[Task]:
    return [
        Task("block", _split(step.code)[1], "raises-exception" in step.tags)
        if isinstance(step, Block)
        else Task("value" if isinstance(step, Value) else "claim", step.code)
        for step in page.chapter.steps
    ]


def _key(page: Page) -> object:
    return page.name, _tasks(page)


def _split(code: str) -> tuple[int, str]:
    """IPython drops leading blank lines, so count them here."""
    rest = re.sub(r"\A(?:[ \t]*\n)+", "", code)
    return code.count("\n") - rest.count("\n"), rest


def _line(step: Step, offset: int) -> int:
    if isinstance(step, Block):
        blank, code = _split(step.code)
        return step.line + 1 + blank + min(offset, code.count("\n"))
    return step.line + min(offset, step.source.count("\n"))


def _located(page: Page, problem: Problem) -> Mistake:
    steps = page.chapter.steps
    step = steps[problem.step]

    def place(frame: Frame) -> str:
        if isinstance(frame.origin, int):
            return page.where(_line(steps[frame.origin], frame.line))
        return f"{frame.origin}:{frame.line}"

    message = problem.message
    if problem.false_claim:
        message = f"Esta frase ha dejado de ser cierta: «{_sentence(page, step)}»\n{message}"
    frames = [f"en {place(f)}: {f.code}".removesuffix(": ") for f in problem.frames]
    if not isinstance(step, Block):
        frames = frames[1:]
        if not problem.false_claim and step.code not in message:
            frames.insert(0, f"en {' '.join(step.source.split())}")
    lines = [*message.split("\n"), *frames]
    return Mistake(_line(step, problem.line), "\n    ".join(lines))


def _sentence(page: Page, claim: Step) -> str:
    """The sentence before a claim, as a reader would see it."""
    answers, text = page.answers(), ""
    for part in page.chapter.parts:
        if part is claim:
            break
        if isinstance(part, Fence):
            text += "\n\n"
        elif not isinstance(part, Claim):
            for piece in getattr(part, "pieces", [part]):
                text += answers.get(id(piece)) or piece.source
    paragraph = re.split(r"\n\s*\n|\n\s*(?:[-*+|]|\d+\.) ", text.strip())[-1]
    return re.split(r"(?<=[.!?])\s+(?=[A-ZÁÉÍÓÚÑ¿¡])", " ".join(paragraph.split()))[-1]


def _typed_in_metadata(text: str, meta: dict[str, Any]) -> list[Mistake]:
    mistakes = []
    for key in ("title", "description"):
        if key in meta:
            line = 1 + text.count("\n", 0, text.lower().find(key))
            chapter = parse(str(meta[key]), line)
            mistakes += typed_results(chapter)
            if chapter.steps:
                mistakes.append(Mistake(line, "En los metadatos de una página no se calcula nada."))
    return mistakes


def _text_of(output: Output) -> str:
    data = output.get("data", {})
    texts = [data.get(mime, "") for mime in ("text/plain", "text/markdown", "text/latex")]
    texts.append(re.sub("<[^>]*>", " ", data.get("text/html", "")))
    return "\n".join([output.get("text", ""), output.get("evalue", ""), *texts])
