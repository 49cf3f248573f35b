"""MkDocs hook that writes the words of every section for docs/assets/buscar.js.

The index is a script because a page opened from a folder may load scripts but not fetch JSON.
"""

import html
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from triaje.publish.render.outputs import EXPLORER
from triaje.publish.render.renderer import BLOCK

# How much a student wants each part of the site. A page's `search: {boost: 2}` multiplies it.
WEIGHTS = {
    "leccion/": 1,
    "glosario": 1,
    "mas-alla/": 0.85,
    "docentes": 0.5,
    "autores/": 0.4,
    "": 0.6,
}

NOT_PROSE = re.compile(
    r"<(pre|script|style|form|label|svg)\b.*?</\1>"
    r'|<math display="block".*?</math>|<td class="num".*?</td>'
    r'|<a class="(?:headerlink|anchor-link)".*?</a>',
    re.DOTALL,
)
QUESTIONS = re.compile(r'class="(?:quiz|sheet|exam-key)\b')
SHOWN = re.compile(r"<table\b.*?</table>|<figcaption\b.*?</figcaption>", re.DOTALL)
FOLDED = re.compile(r"<details\b.*?</details>", re.DOTALL)
IDENTIFIER = re.compile(r'<span class="n\w?">([a-z]+_\w+|[A-Z][a-z]+[A-Z]\w*)</span>')
HEADING = re.compile(r'<(h[1-3]|dt)\b[^>]*?\bid="([^"]+)"[^>]*>(.*?)</\1>', re.DOTALL)
ALIAS = re.compile(r'<(?:dt\b[^>]*|em lang="en")>(.*?)</(?:dt|em)>', re.DOTALL)
BOLD = re.compile(r"<strong>(.*?)</strong>", re.DOTALL)
LINK = re.compile(r'<a href="([^"]*#[^"]+)"')
BLOCK_END = re.compile(r"</(?:p|li|t[dh]|d[dt]|div|summary|caption|figcaption)>|<br ?/?>")
TAG = re.compile(r"<[^>]*>")

pages: list[Any] = []


def on_env(env: Any, files: Any, **_: Any) -> None:
    pages[:] = [file.page for file in files.documentation_pages() if file.page]


def on_post_build(config: Any) -> None:
    index = {}
    for page in pages:
        options = page.meta.get("search") or {}
        if not options.get("exclude"):
            part = next(start for start in WEIGHTS if page.file.src_uri.startswith(start))
            shared = {"page": plain(page.title), "weight": WEIGHTS[part] * options.get("boost", 1)}
            for section in sections(page.url, page.content or ""):
                index[section["url"]] = section | shared
    # The section to which a definition sends its reader is the one that teaches the term.
    for entry in index.values():
        if taught := index.get(entry.pop("taught", "")):
            taught["terms"] = [*taught["terms"], *entry["names"]]
    listed = json.dumps(list(index.values()), ensure_ascii=False, separators=",:")
    Path(config.site_dir, "assets", "indice.js").write_text(f"var searchIndex = {listed};", "utf-8")


@lru_cache(maxsize=256)  # under `serve`, nearly every page is the last build's
def sections(url: str, content: str) -> list[dict[str, Any]]:
    return list(_sections(url, NOT_PROSE.sub(" ", BLOCK.sub(findable, content))))


def _sections(url: str, content: str) -> Iterator[dict[str, Any]]:
    _, *parts = HEADING.split(content)
    for tag, anchor, title, body in zip(*(parts[i::4] for i in range(4)), strict=True):
        is_definition = tag == "dt"
        link = LINK.search(body) if is_definition else None
        yield {
            "url": f"{url}#{anchor}",
            "title": plain(title),
            "names": list(map(plain, [title, *(ALIAS.findall(body) if is_definition else [])])),
            "terms": [anchor, *map(plain, BOLD.findall(body))],
            "text": plain(body),
            "taught": urljoin(url, link[1]) if link else "",
        }


def findable(block: re.Match[str]) -> str:
    """Of what code gives: its tables, its captions and the names that it uses. Never an answer."""
    if QUESTIONS.search(block[0]):
        return " "
    shown = SHOWN.findall(block[0])
    if EXPLORER in block[0]:  # its tables are there once for each state
        shown = [each for each in shown if each.startswith("<figcaption")]
    names = dict.fromkeys(IDENTIFIER.findall(FOLDED.sub("", block[0])))
    return " ".join(["", *shown, *names, ""])


def plain(markup: str) -> str:
    text = html.unescape(TAG.sub("", BLOCK_END.sub(" ", markup)))
    return re.sub(r"[ \n]+", " ", text).strip()
