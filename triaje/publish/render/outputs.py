"""The HTML of each kind of output."""

import base64
import json
import re
from functools import lru_cache
from html import escape
from typing import Any

from triaje.publish.result import FILE, ON_WHITE, Output

EXPLORER = '<div class="triaje-explore">'
INLINE_MATHS = "<span><math"
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_PAIR = re.compile(r"(?:\{|(?<=, ))[\w'.-]{1,14}: [\w'.-]{1,14}[,}]")  # of a dictionary
_TAG = re.compile("<[^>]+>")


class Outputs:
    """Draws the outputs of one page."""

    def __init__(self) -> None:
        self.figures = 0

    def draw(self, output: Output) -> str:
        if output["output_type"] == "stream":
            return _verbatim(output["text"])
        if output["output_type"] == "error":
            return _verbatim(f"{output['ename']}: {output['evalue']}", " triaje-raised")
        data, metadata = output["data"], output["metadata"]
        if FILE in data:
            return ""
        if "figure" in metadata:
            self.figures += 1
            return _figure(data["image/svg+xml"], metadata["figure"], f"f{self.figures}-")
        if html := data.get("text/html"):
            ours = html.startswith('<div class="triaje-')
            return html if ours else f'<div class="triaje-html">{html}</div>'
        for mime in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
            if content := data.get(mime):
                if mime == "image/svg+xml":
                    content = base64.b64encode(content.encode()).decode()
                asked = {"alt": ""} | metadata.get(mime, {})
                keys = (key for key in ("alt", "width", "height") if key in asked)
                attributes = "".join(f' {key}="{escape(str(asked[key]))}"' for key in keys)
                image = f'<img src="data:{mime};base64,{escape(content)}"{attributes}>'
                return f'<figure class="triaje-figure">{image}</figure>'
        return _verbatim(data.get("text/plain", ""))


def formula_html(mathml: str, display: bool, number: str, anchors: list[str]) -> str:
    """The number stays in sight while a wide formula scrolls."""
    marks = "".join(f'<span id="{anchor}"></span>' for anchor in anchors[1:])
    named = f' id="{anchors[0]}"' if anchors else ""
    if display:
        mathml = f'<span class="triaje-formula" tabindex="0">{mathml}</span>'
    if number:
        target = f' href="#{anchors[0]}"' if anchors else ""
        mathml += f'<a class="triaje-label"{target}>({escape(number)})</a>'
    elif not anchors:
        # Markdown would drop the paragraph around a bare <math>.
        return mathml if display else f"<span>{mathml}</span>"
    return f'<span class="triaje-equation"{named}>{marks}{mathml}</span>'


def unbroken(html: str) -> str:
    return f'<span class="triaje-unbroken">{html}</span>'


def controls_html(described: list[dict[str, Any]]) -> str:
    fields, chosen = [], []
    for control in described:
        label, texts, default = escape(control["label"]), control["texts"], control["default"]
        if control["slides"]:
            listed = escape(json.dumps(texts, ensure_ascii=False))
            field = (
                f'<input type="range" min="0" max="{len(texts) - 1}" value="{default}" '
                f'data-texts="{listed}"><output>{escape(texts[default])}</output>'
            )
        else:
            options = "".join(
                f'<option value="{i}"{" selected" * (i == default)}>{escape(text)}</option>'
                for i, text in enumerate(texts)
            )
            field = f"<select>{options}</select>"
        kind = ' class="triaje-slider"' * control["slides"]
        fields.append(f"<label{kind}><span>{label}</span>{field}</label>")
        chosen.append(f"{label}: {escape(texts[default])}")
    return (
        f'{EXPLORER}<div class="triaje-controls" hidden>{"".join(fields)}</div>'
        f'<p class="triaje-default">{" · ".join(chosen)}</p>'
    )


def default_state(described: list[dict[str, Any]]) -> str:
    return "-".join(str(control["default"]) for control in described)


def state_html(key: str, described: list[dict[str, Any]]) -> str:
    hidden = "" if key == default_state(described) else " hidden"
    return f'<div class="triaje-state" data-state="{key}"{hidden}>'


def _verbatim(text: str, extra_class: str = "") -> str:
    text = re.sub(r"(?m)^.*\r(?=.)", "", _TERMINAL_CODES.sub("", text))  # a progress bar's past
    text = escape(text.replace("\r", "").removesuffix("\n"), quote=False)
    if not text.strip():
        return ""
    # Browsers drop the first line break of a <pre>.
    text = "\n" + text if text.startswith("\n") else text
    if "  " not in text:  # it has no columns that wrapping would spoil
        extra_class += " triaje-wraps"
        text = _PAIR.sub(lambda pair: unbroken(pair[0]), text)
    return f'<pre class="triaje-print{extra_class}" tabindex="0">{text}</pre>'


@lru_cache(maxsize=1024)  # under `serve`, nearly every figure is the last build's
def _figure(svg: str, alt: str, prefix: str) -> str:
    """Ink and paper follow the theme if they can, and ids stay unique among the page's figures."""
    ink, paper = "currentColor", "var(--triaje-paper)"
    if ON_WHITE in svg.partition(">")[0]:
        ink, paper = "#000000", "#ffffff"

    def adapt(tag: re.Match[str]) -> str:
        themed = tag[0].replace("#000000", ink).replace("#ffffff", paper)
        return re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{prefix}", themed)

    opening = f'<svg role="img" aria-label="{escape(alt)}" fill="{ink}"'
    return (
        f'<figure class="triaje-figure">{_TAG.sub(adapt, svg).replace("<svg", opening, 1)}</figure>'
    )
