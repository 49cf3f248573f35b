"""Split a page's text into prose, blocks, inline values, claims and formulas, with their lines."""

import re
from difflib import SequenceMatcher

from triaje.publish.read import fences
from triaje.publish.read.parts import (
    Block,
    Chapter,
    Claim,
    Fence,
    Formula,
    Mistake,
    Part,
    Quoted,
    Reference,
    Text,
    Value,
    Verbatim,
)

TAGS = ("hide-input", "remove-input", "raises-exception", "site-only", "solution")


_SAME_PARAGRAPH = r"(?!\n[ \t>]*(?:\n|```|~~~))"
_SAME_ITEM = _SAME_PARAGRAPH + r"(?!\n[ \t>]*(?:[-*+|][ ]|\d+\.[ ]|\#))"
# Between spaced dollars there is a formula if it has LaTeX's signs, or if it has no word.
_NOT_WORDS = r"[^$\n]*(?:\\[a-zA-Z]|[_^][\w{])|(?:(?![^\W\dA-Z]{2}|[ ][yo][ ]\$)[^$\n])+\$"
_VALUE = r"`\{(?i:python)\}\s+(?P<code>[^`]+)`"
_TEX = rf"(?:{_SAME_PARAGRAPH}(?:\\.|`\{{[^`]*`|[^$`\\]))"
_LIVE = r"```|~~~|`\{(?i:python)|<!--\s*assert"
_NAME = r"\w+(?:[-:.]\w+)*"
_LATEX_REFERENCE = r"\\(?P<command>eqref|ref|autoref|[cC]ref)\{(?P<target>[^{}\n]*)\}"
_FORMS = {"eqref": "({number})", "ref": "{number}", "-": "{number}", "Cref": "{Name} {number}"}
_EQUATION_LABEL = re.compile(rf"[ \t]*(?:\n[ \t>]*)?\{{:? *#(eq-{_NAME}) *\}}")
_REST_OF_LINK = re.compile(rf"(?:{_SAME_PARAGRAPH}[^\[\]])*\][(\[]")
_TOKEN = re.compile(
    rf"""
    (?:^|(?=[`<$@\[\\]))(?:  # where any of them starts, so as not to try each at every letter
      (?P<fence>{fences.OPENING})
    | (?P<span>(?<!`)(?P<ticks>`+)(?!`)(?P<inside>(?:{_SAME_ITEM}.)+?)(?<!`)(?P=ticks)(?!`))
    | (?P<comment><!--(?P<remark>.*?)(?P<closed>-->|\Z))
    | (?P<raw><(?P<tag>script|style|pre|code)\b[^>]*>(?:(?!{_LIVE}).)*?</(?P=tag)>)
    | (?P<display>\$\$(?P<tex>(?:(?!\n[ \t>]*(?:```|~~~)).)+?)\$\$)
    | (?P<environment>\\begin\{{(?P<name>\w+\*?)\}}.*?\\end\{{(?P=name)\}})
    | (?P<brackets>(?<!\S)\\\[(?P<bracketed>\s(?:{_SAME_PARAGRAPH}.)+?)\\\])
    | (?P<parentheses>\\\((?P<enclosed>(?:{_SAME_PARAGRAPH}.)+?)\\\))
    | (?P<latex_reference>(?P<dollar>\$)?{_LATEX_REFERENCE}(?(dollar)\$))
    | (?P<attached>\$[\\^_]{_TEX}+(?<!\s)\$)
    | (?P<inline>(?<!\d)\$(?![\s$),;]){_TEX}+(?<!\s)\$(?!\d))
    | (?P<padded>(?<![\d`])(?<![\d`]\s)\$(?![),;])(?={_NOT_WORDS}){_TEX}+\$(?!\s?\d|\w))
    | (?P<reference>(?:(?P<bracket>\[)(?P<bare>-)?|(?<![^\W_])(?<![@\\]))
        @(?P<label>(?i:eq|fig|tbl|sec)-{_NAME})(?(bracket)\](?![(\[])))
    | (?P<quotation>\[(?P<quoted>(?:{_SAME_PARAGRAPH}[^\[\]`])+)\]\{{:?[ ]*\.cita[ ]*\}})
    | (?P<escape>\\[\\`$])
    )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_VALUE_HINT = "Un valor se escribe así: `{python} expresión`."
_CLAIM_HINT = "Una afirmación se escribe así: <!-- assert condición -->."
_OPTIONS_HINT = (
    "Las primeras líneas de un bloque pueden ser «#| label: fig-x» y «#| fig-cap: Texto.», "
    "o «#| label: tbl-x» y «#| tbl-cap: Texto.»."
)
_STRAY_OPTION = r"(?mi)^[ \t]*# ?\| *(?:\w+ *[:=] *(?:fig|tbl)[-_]|(?:\w+[-_.])?cap(?:tion)? *:)"
_HIDING_OPTION = re.compile(
    r"(?mi)^(# ?\| *(?:(?:echo|eval|include|output): *false|code-fold: *true))"
)
_HIDING_HINT = (
    'Tras «python», tags=["remove-input"] quita el código y tags=["hide-input"] lo pliega. '
    "Un bloque «py» no se ejecuta."
)
_STRAY = {
    re.compile(r"\{python\}", re.I): f"A este valor le falta un acento grave. {_VALUE_HINT}",
    re.compile(r"<[\s!–—-]+assert\b"): f"Esta afirmación está mal abierta. {_CLAIM_HINT}",
    re.compile(r"(?<!\\)\$(\$|\\[a-zA-Z])"): "Esta fórmula no se cierra, o un espacio la separa "
    "de su último «$». Para un signo de dólar, escribe «\\$».",
    re.compile(r"(?m)^(?![ \t>]*#).*?(?<![\])])\{:? *#(eq|fig|tbl)-"): "Esta etiqueta no nombra "
    "nada. «{#eq-x}» va tras «$$…$$»; «#| label: fig-x» o «tbl-x», al principio de un bloque.",
}


def parse(text: str, first_line: int = 1) -> Chapter:
    return _Scanner(text, first_line).scan()


def take_options(block: Block) -> list[Mistake]:
    """Moves the `#|` lines that give a label and a caption out of the block's code."""
    options, code = fences.cell_options(block.code)
    label, label_line = options.get("label", ("", 0))
    mistakes = [
        Mistake(block.line + 1 + code.count("\n", 0, stray.start()), _OPTIONS_HINT)
        for stray in re.finditer(_STRAY_OPTION, code)
    ]
    block.label, block.label_line = label, block.line + label_line
    if label and not re.fullmatch(f"(?:fig|tbl)-{_NAME}", label):
        block.label = ""
        mistakes.append(Mistake(block.label_line, f"No vale «{label}». {_OPTIONS_HINT}"))
    for key in sorted(options.keys() - {"label"}):
        text, line = options[key]
        caption = parse(text, block.line + line)
        mistakes += caption.mistakes
        if block.caption or label[:3] not in ("", key[:3]):
            mistakes.append(Mistake(block.line + line, _OPTIONS_HINT))
        if any(isinstance(part, Claim | Fence) for part in caption.parts):
            message = "Un pie admite valores, pero no afirmaciones. Ponla tras el bloque."
            mistakes.append(Mistake(block.line + line, message))
        block.caption = caption.parts
    # Its line stays the one before its code, and editing a caption runs nothing.
    skipped = block.code.count("\n") - code.count("\n")
    block.code, block.line = code, block.line + skipped
    return mistakes


class _Scanner:
    def __init__(self, text: str, line: int) -> None:
        self.text, self.line = text, line
        self.position = 0
        self.chapter = Chapter()

    def scan(self) -> Chapter:
        start = 0
        while match := _TOKEN.search(self.text, start):
            start = match.end()
            if match["escape"] or (match["reference"] and self.in_address(match.start())):
                continue
            self.prose(match.start())
            if match["fence"]:
                self.add(self.fence(match))
            elif match["span"]:
                self.add(self.span(match[0], match["inside"]))
            elif match["comment"]:
                self.add(self.comment(match))
            elif match["raw"]:
                self.add(Verbatim(source=match[0], line=self.line))
            elif match["quotation"]:
                self.add(Quoted(source=match[0], line=self.line, text=match["quoted"]))
            elif match["reference"] or match["latex_reference"]:
                self.add(_reference(match, self.line))
            else:
                self.add(self.formula(match))
            start = self.position
        self.prose(len(self.text))
        return self.chapter

    def add(self, part: Part) -> None:
        self.chapter.parts.append(part)
        self.position += len(part.source)
        self.line += part.source.count("\n")

    def complain(self, message: str, lines_down: int = 0) -> None:
        self.chapter.mistakes.append(Mistake(self.line + lines_down, message))

    def in_address(self, position: int) -> bool:
        return bool(re.search(r"://[^\s)>]*$", self.text[max(0, position - 200) : position]))

    def unquoted(self, text: str) -> str:
        """Without the `>` that continue a block quote."""
        before = self.text[self.text.rfind("\n", 0, self.position) + 1 : self.position]
        return re.sub(r"\n[ \t>]*", "\n", text) if before.lstrip().startswith(">") else text

    def prose(self, end: int) -> None:
        source = self.text[self.position : end]
        for pattern, message in _STRAY.items():
            if stray := pattern.search(source):
                self.complain(message, source.count("\n", 0, stray.start()))
        if source:
            self.add(Text(source=source, line=self.line))

    def fence(self, opening: re.Match[str]) -> Fence:
        code, end, closed = fences.body(opening)
        if not closed:
            self.complain(f"Este bloque no se cierra: falta una línea con {opening['mark']}.")
        info = opening["info"].strip()
        fence = Fence(
            source=self.text[opening.start() : end],
            line=self.line,
            code=code,
            info=info,
            lead=opening["margin"] + (opening["bullet"] or ""),
        )
        language, options = re.split(r"\s+|$", info, maxsplit=1)
        if language.lower() != "python":
            word = re.match(r"[{.\s]*([\w-]*)", info)
            if word and word[1] != "cython" and _near(word[1], "python", "code-cell"):
                self.complain(f"¿«{info}»? Escribe «python» para ejecutar, o «py» para enseñar.")
            return fence
        tags, summary, shown, unknown = fences.options(options)
        fence.info = f"py {shown}".strip()  # the same colours, and plainly not to be run again
        if unknown:
            self.complain(f'No se entiende «{unknown}». Las etiquetas van así: tags=["{TAGS[0]}"].')
        for tag in set(tags) - set(TAGS):
            self.complain(f"No existe la etiqueta «{tag}». Las que hay son: {', '.join(TAGS)}.")
        for option in _HIDING_OPTION.finditer(code):
            message = f"«{option[1]}» no hace nada aquí. {_HIDING_HINT}"
            self.complain(message, 1 + code.count("\n", 0, option.start()))
        block = Block(**vars(fence), tags=tags, summary=summary)
        self.chapter.mistakes += take_options(block)
        return block

    def span(self, source: str, inside: str) -> Part:
        value = re.fullmatch(_VALUE, f"`{inside.strip()}`")
        if value:
            return Value(source=source, line=self.line, code=self.unquoted(value["code"]))
        word = re.match(r"\s*(?:\{+\s*(\w+)|(\w+)\})", inside)
        if word and _near(word[1] or word[2], "python", "py"):
            self.complain(f"No se entiende {source}. {_VALUE_HINT}")
        return Verbatim(source=source, line=self.line)

    def comment(self, match: re.Match[str]) -> Part:
        remark = self.unquoted(match["remark"]).strip()
        if not match["closed"] or "<!--" in remark:
            self.complain("Este comentario no se cierra: falta «-->».")
        elif claim := re.fullmatch(r"assert\b(.*)", remark, re.DOTALL):
            return Claim(source=match[0], line=self.line, code=claim[1].strip())
        elif (word := re.match(r"\W*(\w+)", remark)) and _near(word[1], "assert"):
            if word[1].lower() not in ("asset", "assets"):
                self.complain(f"No se entiende «{word[0]}». {_CLAIM_HINT}")
        elif re.search(r"^\s*assert\b", remark, re.MULTILINE):
            self.complain(f"Cada afirmación va sola en su comentario. {_CLAIM_HINT}")
        return Verbatim(source=match[0], line=self.line)

    def formula(self, match: re.Match[str]) -> Formula:
        tex = match["tex"] or match["environment"] or match["bracketed"] or match["enclosed"]
        tex = self.unquoted(tex or match[0][1:-1])
        if "<!--" in tex:
            self.complain("Una afirmación o un comentario no puede ir dentro de una fórmula.")
        pieces: list[Text | Value | Reference] = []
        line = self.line
        for index, source in enumerate(re.split(r"(`[^`]+`|\\(?:eq)?ref\{[^{}]*\})", tex)):
            if value := re.fullmatch(_VALUE, source):
                pieces.append(Value(source=source, line=line, code=value["code"]))
            elif reference := re.fullmatch(_LATEX_REFERENCE, source):
                pieces.append(_reference(reference, line))
            elif index % 2:
                self.complain(f"No se entiende {source}. {_VALUE_HINT}", line - self.line)
            else:
                pieces.append(Text(source=source, line=line))
            line += source.count("\n")
        display = bool(match["display"] or match["environment"] or match["brackets"])
        formula = Formula(source=match[0], line=self.line, pieces=pieces, display=display)
        if display and (label := _EQUATION_LABEL.match(self.text, match.end())):
            formula.source, formula.label = match[0] + label[0], label[1]
        return formula


def _reference(match: re.Match[str], line: int) -> Reference:
    if match["command"]:
        label, style = match["target"].strip(), match["command"]
    else:
        kind, _, name = match["label"].partition("-")
        label, style = f"{kind.lower()}-{name}", match["bare"] or "Cref" * kind[0].isupper()
    form = _FORMS.get(style, "{name} {number}")
    in_link = bool(_REST_OF_LINK.match(match.string, match.end()))
    return Reference(source=match[0], line=line, label=label, form=form, in_link=in_link)


def _near(word: str, *targets: str) -> bool:
    return any(SequenceMatcher(None, word.lower(), t).ratio() > 0.81 for t in targets)
