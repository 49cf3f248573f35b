"""What `solutions: false` keeps out of a site: solved labs, and blocks tagged `solution`."""

from dataclasses import replace

from triaje.publish.export import downloads
from triaje.publish.language import Language
from triaje.publish.read import lab
from triaje.publish.read.page import Page
from triaje.publish.read.parts import Block, Chapter, Part
from triaje.publish.result import FILE, Output


def withhold(page: Page) -> list[str]:
    """Empties the page's solutions, so no later stage sees them. Returns the files left out."""
    names = [downloads.solved_name(page)] if lab.is_lab(page.blocks) else []
    answers = list(page.result.steps)
    for index, (step, outputs) in enumerate(zip(page.chapter.steps, answers, strict=False)):
        if _is_solution(step):
            files = downloads.among(outputs)
            names += [file["name"] for file in files]
            only_files = files and all(FILE in output.get("data", {}) for output in outputs)
            answers[index] = [] if only_files else [_notice(page.language)]
    captions = Chapter([part for b in page.blocks if _is_solution(b) for part in b.caption])
    gone = set(map(id, captions.steps))
    answers = [a for s, a in zip(page.chapter.steps, answers, strict=False) if id(s) not in gone]
    # Copies, because the next build under `serve` shares the parts.
    page.result = replace(page.result, steps=answers)
    page.chapter = replace(page.chapter, parts=[_emptied(part) for part in page.chapter.parts])
    return [f"{downloads.FOLDER}/{name}" for name in names]


def _notice(language: Language) -> Output:
    text = language.say(
        "Esta solución no se publica en este sitio.", "This solution is not published on this site."
    )
    return {"output_type": "display_data", "data": {"text/markdown": f"*{text}*"}, "metadata": {}}


def _is_solution(part: Part) -> bool:
    return isinstance(part, Block) and "solution" in part.tags


def _emptied(part: Part) -> Part:
    if isinstance(part, Block) and _is_solution(part):
        return replace(part, source="", code="", caption=[], tags=("remove-input", "site-only"))
    return part
