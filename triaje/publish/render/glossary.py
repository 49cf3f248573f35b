"""Show a glossary's definitions where other pages use its terms."""

import re
from functools import lru_cache
from html import escape, unescape

from triaje.publish.render.renderer import BLOCK

_ENTRY = re.compile(r"((?:<dt\b[^>]*>.*?</dt>\s*)+?)<dd>(.*?)</dd>", re.DOTALL)
_EVERYDAY = "solo-glosario"  # the class of a term that pages also use in its everyday sense
_NOT_PROSE = (
    rf"{BLOCK.pattern}|<!--.*?-->"
    r"|<(?P<tag>a|abbr|button|code|h\d|label|math|pre|script|style|summary|svg|th)\b.*?</(?P=tag)>"
    r"|<[^>]*>"
)


def definitions(html: str) -> dict[str, str]:
    """Each term of a definition list, with the first paragraph that defines it."""
    return {
        _text(term): _text(definition.partition("</p>")[0])
        for terms, definition in _ENTRY.findall(html)
        for attributes, term in re.findall(r"<dt\b([^>]*)>(.*?)</dt>", terms, re.DOTALL)
        if _EVERYDAY not in attributes and _text(term)
    }


@lru_cache(maxsize=256)  # under `serve`, nearly every page is the last build's
def explained(html: str, entries: tuple[tuple[str, str], ...]) -> str:
    """Marks a term once per section, singular or plural, so that the page stays readable."""
    terms = dict(entries)
    longest_first = sorted(terms, key=len, reverse=True)
    words = "|".join(f"(?P<term{i}>{_spellings(term)})" for i, term in enumerate(longest_first))
    pattern = re.compile(rf"{_NOT_PROSE}|\b(?:{words})\b", re.DOTALL | re.I)
    meanings = {f"term{i}": terms[term] for i, term in enumerate(longest_first)}
    marked: set[str] = set()

    def mark(match: re.Match[str]) -> str:
        if match["tag"] == "h2":
            marked.clear()
        definition = meanings.get(match.lastgroup or "")
        if not definition or definition in marked:
            return match[0]
        marked.add(definition)
        # Focusable by a tap, which has no hover, but not one more stop for the Tab key.
        return f'<abbr title="{escape(definition)}" tabindex="-1">{match[0]}</abbr>'

    return pattern.sub(mark, html)


def _spellings(term: str) -> str:
    """Any word may be plural, and `predicción` drops its accent there."""
    words = (re.sub("ón$", "[oó]n", re.escape(word)) for word in term.split())
    return r"\s+".join(f"{word}(?:e?s)?" for word in words)


def _text(html: str) -> str:
    html = re.sub(r'<a class="headerlink".*?</a>|<[^>]*>', "", html)
    return " ".join(unescape(html).split())
