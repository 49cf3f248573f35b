"""In a preview, spare Material the pages that it would index and draw as it did last time."""

from typing import Any

from jinja2 import Environment, Template
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation

from triaje.publish.run.cache import Cache, digest

SEARCH = "material/search"


def reuse_search_entries(config: MkDocsConfig, cache: Cache) -> None:
    index = getattr(config.plugins.get(SEARCH), "search_index", None)
    if not index:
        return
    add = index.add_entry_from_context

    def entries(page: Any) -> list[Any]:
        before = len(index.entries)
        add(page)
        added, index.entries[before:] = index.entries[before:], []
        return added

    def add_remembered(page: Any) -> None:
        index.entries += cache.remember((index.config, _of_page(page)), lambda: entries(page))

    index.add_entry_from_context = add_remembered


def reuse_drawn_pages(
    env: Environment, config: MkDocsConfig, nav: Navigation, cache: Cache
) -> None:
    """Only with Material's own templates: another, or a plugin, could read anything."""
    theme, plugins = config.theme, config.plugins
    if theme.name != "material" or theme.custom_dir or plugins.keys() - {"triaje", SEARCH}:
        return
    # These hold objects of this build, or a folder that no template names.
    settings = dict(config, plugins=0, markdown_extensions=0, site_dir=0)
    options = {name: plugin.config for name, plugin in plugins.items()}
    around = digest(ascii([settings, options, _outline(nav)]).encode())

    class Remembered(Template):
        def render(self, context: Any) -> str:
            draw = super().render
            if not context["page"]:  # such as the site map, which carries the date
                return draw(context)
            return cache.remember((around, _of_page(context["page"])), lambda: draw(context))

    env.template_class = Remembered


def _outline(items: Any) -> list[Any]:
    """What a page shows of the others."""
    return [
        (
            item.title,
            getattr(item, "url", 0),
            getattr(item, "meta", 0),
            _outline(item.children or ()),
        )
        for item in items
    ]


def _of_page(page: Any) -> list[Any]:
    content = digest(page.content.encode(errors="replace"))
    return [page.file.src_uri, page.url, page.title, page.meta, str(page.toc), content]
