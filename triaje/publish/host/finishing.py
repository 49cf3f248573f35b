"""What can only be added once every page has its HTML."""

from functools import partial

from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as SitePage
from mkdocs.utils import get_relative_url

from triaje.publish.build import ASSETS
from triaje.publish.export.gallery import Gallery
from triaje.publish.render import glossary
from triaje.publish.render.outputs import EXPLORER


def finish_pages(files: Files, gallery: Gallery) -> None:
    drawn = {f.src_uri: f.page for f in files.documentation_pages() if f.page and f.page.content}
    _explain_terms(drawn)
    for page in drawn.values():
        page.content = gallery.listed(
            page.content or "",
            title=lambda name: str(drawn[name].title),
            address=partial(get_relative_url, other=page.url),
        )
        if EXPLORER in page.content:
            script = get_relative_url(f"{ASSETS}/explore.js", page.url)
            page.content += f'\n<script src="{script}"></script>'


def _explain_terms(drawn: dict[str, SitePage]) -> None:
    for name, page in drawn.items():
        if starts := page.meta.get("glosario"):
            terms = tuple(glossary.definitions(page.content or "").items())
            for other, user in drawn.items():
                if terms and other != name and other.startswith(tuple(starts)):
                    user.content = glossary.explained(user.content or "", terms)
