"""MkDocs hook that writes the prose of every section for docs/assets/buscar.js.

The index is a script because a page opened from a folder may load scripts but not fetch JSON.
"""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

NOT_PROSE = re.compile(
    r"<(pre|script|style|form|label)\b.*?</\1>"
    r'|<math display="block".*?</math>'
    r'|<a class="(?:headerlink|anchor-link)".*?</a>',
    re.DOTALL,
)
HEADING = re.compile(r'<(?:h[1-3]|dt)\b[^>]*?\bid="([^"]+)"[^>]*>(.*?)</(?:h[1-3]|dt)>', re.DOTALL)
TERM = re.compile(r"<(?:strong|dt)\b.*?</(?:strong|dt)>", re.DOTALL)
BLOCK_END = re.compile(r"</(?:p|li|t[dh]|d[dt]|div|summary|caption)>|<br ?/?>")
TAG = re.compile(r"<[^>]*>")

index: list[dict[str, str]] = []


def on_pre_build(config: Any) -> None:
    index.clear()


def on_page_context(context: Any, page: Any, **_: Any) -> None:
    """At this event the plugin has taken the blocks and their outputs out of the content."""
    index.extend(sections(page))


def on_post_build(config: Any) -> None:
    script = Path(config.site_dir, "assets", "indice.js")
    script.write_text(f"var searchIndex = {json.dumps(index, ensure_ascii=False)};", "utf-8")


def sections(page: Any) -> Iterator[dict[str, str]]:
    _, *parts = HEADING.split(NOT_PROSE.sub(" ", page.content or ""))
    for anchor, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        yield {
            "url": f"{page.url}#{anchor}",
            "page": plain(page.title),
            "title": plain(title),
            "terms": plain(" ".join([anchor, *TERM.findall(body)])),
            "text": plain(body),
        }


def plain(markup: str) -> str:
    text = html.unescape(TAG.sub("", BLOCK_END.sub(" ", markup)))
    return re.sub(r"[ \n]+", " ", text).strip()
