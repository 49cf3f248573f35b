"""Pages as a notebook that runs in any Jupyter, with no copy of this project beside it."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from triaje.publish import bundle
from triaje.publish.chapter import Block, Fence, Formula, Part, Text, Value
from triaje.publish.fences import fenced
from triaje.publish.pages import Page
from triaje.publish.render import assemble, nested

Address = Callable[[Page, str], str | None]  # a link's target on the published site, if known

_CELL = "\ue003"
_ADMONITION = re.compile(
    r'^(?:!!!|\?\?\?\+?|===) *([\w -]*?) *(?:"(.*)")? *\n((?:(?: {4}|\t).*\n|[ \t]*\n)*)',
    re.MULTILINE,
)
_LINK = re.compile(r"!?\[([^\]]*)\]\((?![a-z]+:)([^)\s]*)[^)]*\)")
_ATTRIBUTES = re.compile(r" ?\{:? ?(?:[#.]|download\b)[^}\n]*\}")


def notebook(
    pages: list[Page], root: Path, address: Address, code_of: Callable[[str], str] = str
) -> bytes:
    cells = [cell for page in pages for cell in _cells(page, address, code_of)]
    codes = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    if setup := bundle.setup_code(codes, root):
        first = next(i for i, cell in enumerate(cells) if cell["cell_type"] == "code")
        folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
        note = "Ejecuta primero la celda siguiente: trae el código que usan las demás."
        cells[first:first] = [_cell("markdown", note), _cell("code", setup, folded)]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    book = {
        "cells": [cell | {"id": f"celda-{i}"} for i, cell in enumerate(cells, start=1)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(book, ensure_ascii=False, indent=1).encode()


def _cells(page: Page, address: Address, code_of: Callable[[str], str]) -> list[dict[str, Any]]:
    answers = page.answers()

    def convert(part: Part) -> str:
        if isinstance(part, Block):
            return nested(part, [_CELL])
        if isinstance(part, Fence):
            return nested(part, [fenced(part.code, part.info)])
        if isinstance(part, Value):
            return re.sub(r"[\\`*_\[\]<>&$|~#{]", lambda c: f"&#{ord(c[0])};", answers[id(part)])
        if isinstance(part, Formula):
            tex = "".join(
                _tex(answers[id(p)]) if isinstance(p, Value) else p.source for p in part.pieces
            )
            return f"$${tex}$$" if part.display else f"${tex.strip()}$"
        return _ATTRIBUTES.sub("", part.source) if isinstance(part, Text) else part.source

    def link(match: re.Match[str]) -> str:
        target = address(page, match[2])
        return match[0].replace(f"]({match[2]}", f"]({target}") if target else match[1]

    text = _LINK.sub(link, _quoted(assemble(page.chapter, convert) + "\n"))
    cells = []
    for prose, block in zip(text.split(_CELL), [*page.blocks, None], strict=True):
        if prose := re.sub(r"\A(?:[\s>]*\n)|[\s>]*\n[\s>]*\Z", "", prose):
            cells.append(_cell("markdown", prose))
        if block:
            tags = {"tags": ["raises-exception"]} if "raises-exception" in block.tags else {}
            cells.append(_cell("code", code_of(block.code), tags))
    return cells


def _quoted(text: str) -> str:
    """Jupyter has no admonitions or tabs. They become quotes."""

    def quote(match: re.Match[str]) -> str:
        body = _quoted(re.sub(r"^(?: {4}|\t)", "", match[3], flags=re.MULTILINE)).strip("\n")
        title = [f"**{match[2]}**", ""] if match[2] else []
        return "".join(f"> {line}".rstrip() + "\n" for line in title + body.split("\n")) + "\n"

    return _ADMONITION.sub(quote, text)


def _tex(text: str) -> str:
    """MathJax reads `\\text` literally, but for a few characters that take a backslash."""
    return "\\text{" + re.sub(r"[\\{}$]", r"\\\g<0>", text).replace("%", "}\\%\\text{") + "}"


def _cell(kind: str, source: str, metadata: dict[str, Any] | None = None) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": metadata or {}, "source": source, **unrun}
