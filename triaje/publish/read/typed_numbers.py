"""Find results that were typed instead of computed."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from triaje.publish.read.macros import GROUP
from triaje.publish.read.parts import Chapter, Formula, Mistake, Part, Text

_GAP = r"(?:[\s*_$~{}]|\\[,;:! ]|\\text|&\w+;)*"
_MARK = r"(?:[.,'’´]|\{[.,]\})"
_PERCENT = r"\\?[%％]|&#37;|&percnt;|(?i:por\s*cien(?:to)?|per\s?cent)\b"
_ANYWHERE = (
    rf"(?=[\d.,])(?<!\d)(?:(?P<percent>\d+(?:{_MARK}\d+)?){_GAP}(?:{_PERCENT})"
    r"|\d+(?:,|\{,\})\d+"
    r"|\d+['’´]\d++(?![\"″”'’])"  # but not minutes and seconds
    r"|(?<![^\s(<>=≤≥≈±−*-])[.,]\d++(?![^\W\d])"
)
_RESULT = {
    ",": re.compile(rf"{_ANYWHERE}|(?<!\d\.)0\.\d++(?!\.\d))"),
    ".": re.compile(rf"{_ANYWHERE}|(?<!\d\.)\d+\.\d++(?!\.\d))"),
}
# Where the point is the decimal mark, these are still not decimals.
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,|\{,\})\d{3})+(?!\d)")
_SECTION = re.compile(
    r"(?:^#+ +|§\s*|\b(?:sec(?:ci[oó]n|tion)?|apartado|cap[ií]tulo|chapter|tema|fig(?:ur[ae])?"
    r"|tabl[ae]|ecuaci[oó]n|eq(?:uation)?|ejercicio|exercise|ejemplo|example|teorema|theorem"
    r"|versi[oó]n|v|python)(?:e?s)?\.?\s*\(?)"
    r"[1-9]\d?\.\d\d?\b(?:(?:, | y | and |[–-])[1-9]\d?\.\d+)*",
    re.IGNORECASE | re.MULTILINE,
)
_ITEM = r"[-−]?(?:0|[1-9]\d*)"
_NOT_DECIMALS = r"(?!-?0,(?!10*\b)\d\d)"  # [0,100] is an interval; (0,75) is a result
_LIST = rf"(?<![\d.,]){_NOT_DECIMALS}{_ITEM}(?:,{_ITEM})+(?:,{_ITEM}\b|, ?(?:\\[lc]?dots|…|\.\.\.))"
_OTHER = r"[^\s()\[{,]+"
_INSIDE = rf" ?{_NOT_DECIMALS}(?:{_OTHER},)*{_ITEM},{_ITEM}(?:\^\d| ?\\pi)?(?:,{_OTHER})* ?"
_LISTS_IN_PROSE = re.compile(rf"{_LIST}|(?:(?<=[^\W\d_])\(|[\[{{]){_INSIDE}[)\]}}](?![\0\[])")
_LISTS_IN_MATHS = re.compile(
    rf"{_LIST}|(?<!\\log)(?<!\\ln)(?<!\\exp)(?:[(\[]|\\\{{|\\langle){_INSIDE}"
    r"(?:\\right)?(?:[)\]]|\\\}|\\rangle)"
)
_NOT_SHOWN = re.compile(
    rf"\\(?:cita|label|tag\*?)\{{{GROUP}\}}"
    r"|_\{[\w,]*\}"  # the indices of $x_{1,2}$
    r"|(?:space\*?\{|\\\\\[|kern|skip) ?-?[\d.]+ ?(?:em|ex|pt|[cm]m|mu|in)"
)
_ADDRESS = re.compile(
    r"(?<=\])\((?:<[^>\n]*>|(?:[^()\s]|\([^()\s]*\))*)"  # a link's target
    r"|^[ \t]*\[[^\]^\n]+\]:[ \t]*\S+"  # a reference's target
    r"|\b(?:https?://|www\.)[^\s<>)]+"
    r"|(?P<tag></?[a-zA-Z][\w-]*(?:\s+[\w:-]+(?:\s*=\s*(?:\"[^\"]*\"|'[^']*'|[^\s>]+))?)*\s*/?>)"
    r"|\{:?[ ]*(?:[#.]|[\w-]+=)[^}\n]*\}"  # an attribute list
    r"|^[ \t]*-+8<-+.*",
    re.MULTILINE,
)


class Typed(NamedTuple):
    text: str
    digits: str  # as Python writes them
    percent: bool
    line: int


def typed_results(chapter: Chapter, decimal: str) -> list[Mistake]:
    found = typed_numbers(chapter, decimal)
    return [Mistake(line, _advice(text, digits, percent)) for text, digits, percent, line in found]


def typed_numbers(chapter: Chapter, decimal: str) -> Iterator[Typed]:
    parts = chapter.with_captions()
    texts = [_readable(part, decimal) for part in parts]
    starts = [0, *accumulate(map(len, texts))]
    for match in _RESULT[decimal].finditer("".join(texts)):  # its % may be in the next part
        index = bisect(starts, match.start()) - 1
        line = parts[index].line + match.string.count("\n", starts[index], match.start())
        digits = re.sub(_MARK, ".", match["percent"] or match[0])
        yield Typed(match[0], digits, bool(match["percent"]), line)


def _advice(typed: str, digits: str, percent: bool) -> str:
    computed, constant = "`{python} resultado`", f"`{{python}} {digits}`"
    if percent:
        computed, constant = "`{python} percent(resultado)` (de triaje.spanish)", f"{constant} %"
    advice = f"«{typed}» es una cifra tecleada. Calcúlala y escribe {computed}; "
    advice += f"si es una constante, {constant}; "
    advice += f"si es una cita, [{typed}]{{.cita}}, o \\cita{{…}} en una fórmula."
    if "," in typed and not percent:
        advice += " Si son dos números, deja un espacio tras la coma."
    if re.fullmatch(r"[1-9]\d*,\d{3}", typed):
        advice += " Si son miles, quita la coma."
    return advice


def _readable(part: Part, decimal: str) -> str:
    """What a reader sees of a part, on the same lines."""
    if isinstance(part, Formula):
        tex = "".join(p.source if isinstance(p, Text) else _blank(p.source) for p in part.pieces)
        text = _without(_LISTS_IN_MATHS, _without(_NOT_SHOWN, tex))
    elif isinstance(part, Text):
        text = _without(_LISTS_IN_PROSE, _ADDRESS.sub(_hidden, part.source))
        text = _without(_SECTION, text) if decimal == "." else text
    else:
        return _blank(part.source)
    return _THOUSANDS.sub(lambda n: re.sub(r"\D", "", n[0]), text) if decimal == "." else text


def _without(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: _blank(found[0]), text)


def _hidden(address: re.Match[str]) -> str:
    if not address["tag"]:
        return _blank(address[0])
    said = re.findall(r"""\b(?:alt|title)\s*=\s*("[^"\n]*"|'[^'\n]*')""", address[0])
    return " ".join(["", *said, ""]) + "\n" * address[0].count("\n")


def _blank(source: str) -> str:
    return "\0" + "\n" * source.count("\n")
