"""Show a glossary's definitions where other pages use its terms."""

import re
from html import escape, unescape

from triaje.publish.render import BLOCK

_ENTRY = re.compile(r"((?:<dt\b[^>]*>.*?</dt>\s*)+?)<dd>(.*?)</dd>", re.DOTALL)
_NOT_PROSE = (
    rf"{BLOCK.pattern}|<!--.*?-->"
    r"|<(?P<tag>a|abbr|code|h\d|label|math|pre|script|style|summary|svg|th)\b.*?</(?P=tag)>"
    r"|<[^>]*>"
)


def definitions(html: str) -> dict[str, str]:
    """Each term of a definition list, with the first paragraph that defines it."""
    return {
        _text(term).lower(): _text(definition.partition("</p>")[0])
        for terms, definition in _ENTRY.findall(html)
        for term in re.findall(r"<dt\b[^>]*>(.*?)</dt>", terms, re.DOTALL)
    }


def explained(html: str, terms: dict[str, str]) -> str:
    """Marks a term once per section, singular or plural, so that the page stays readable."""
    longest_first = sorted(terms, key=len, reverse=True)
    words = "|".join(re.escape(term).replace(r"\ ", r"\s+") for term in longest_first)
    pattern = re.compile(rf"{_NOT_PROSE}|\b(?P<term>{words})(?:e?s)?\b", re.DOTALL | re.I)
    marked: set[str] = set()

    def mark(match: re.Match[str]) -> str:
        if match["tag"] == "h2":
            marked.clear()
        definition = terms.get(" ".join((match["term"] or "").lower().split()))
        if not definition or definition in marked:
            return match[0]
        marked.add(definition)
        return f'<abbr title="{escape(definition)}">{match[0]}</abbr>'

    return pattern.sub(mark, html)


def _text(html: str) -> str:
    html = re.sub(r'<a class="headerlink".*?</a>|<[^>]*>', "", html)
    return " ".join(unescape(html).split())
