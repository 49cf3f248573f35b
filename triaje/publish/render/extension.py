"""The Markdown extension that swaps tokens for their HTML, and lets nothing unchecked through."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import Extension
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from triaje.publish.render import jupyter_text
from triaje.publish.render.neighbours import Neighbours
from triaje.publish.render.outputs import INLINE_MATHS, unbroken
from triaje.publish.render.renderer import Renderer, UncheckedError
from triaje.publish.render.tokens import AT, TOKEN, plain

NEEDED = (
    *("admonition", "attr_list", "def_list", "footnotes", "md_in_html"),
    *("pymdownx.details", "pymdownx.highlight", "pymdownx.superfences", "pymdownx.tabbed"),
)
_PUNCTUATED = re.compile(rf"([(\[«“¿¡]*){HTML_PLACEHOLDER_RE.pattern}([)\]»”?!.,;:…]*)")


class Fragments(Extension):
    def __init__(self, renderer: Renderer) -> None:
        super().__init__()
        self.renderer = renderer
        self.unchecked: list[str] = []  # what the last conversion refused

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS = [*md.ESCAPED_CHARS, "$"]
        # After includes (32) and white space (30), before fences (25).
        md.preprocessors.register(stash := _Stash(md, self), "triaje", 29)
        jupyter_text.extend(md, stash.placeholders)
        md.treeprocessors.register(Neighbours(md), "triaje", 25)  # before inline markup (20)
        md.treeprocessors.register(_PlainTexts(md), "triaje_plain", 19)
        md.postprocessors.register(_Punctuation(md), "triaje", 31)  # before the stash returns (30)


class _Punctuation(Postprocessor):
    """Browsers would break a line between a formula and the comma or brackets that touch it."""

    def run(self, text: str) -> str:
        def join(found: re.Match[str]) -> str:
            before, index, after = found.groups()
            html = str(self.md.htmlStash.rawHtmlBlocks[int(index)]) if before or after else ""
            return unbroken(found[0]) if html.startswith(INLINE_MATHS) else found[0]

        return _PUNCTUATED.sub(join, text)


class _PlainTexts(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in root.iter():
            for key in element.attrib.keys() & {"alt", "title"}:
                element.set(key, plain(self.md, element.attrib[key]))


class _Stash(Preprocessor):
    def __init__(self, md: Markdown, fragments: Fragments) -> None:
        super().__init__(md)
        self.fragments = fragments

    def run(self, lines: list[str]) -> list[str]:
        renderer = self.fragments.renderer
        try:
            text = renderer.foreign("\n".join(lines).replace(AT, "@"))
        except UncheckedError as error:
            self.fragments.unchecked.append(str(error))
            text = renderer.error([str(error)])
        return self.placeholders(text).split("\n")

    def placeholders(self, text: str) -> str:
        def stash(token: re.Match[str]) -> str:
            html = self.fragments.renderer.fragments.get(token[1])
            return token[0] if html is None else self.md.htmlStash.store(html)

        return TOKEN.sub(stash, text)
