"""Wires a `Build` into MkDocs' events."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as SitePage
from mkdocs.utils import clean_directory

from triaje.publish.build import Build
from triaje.publish.host import preview, settings, unchanged, verdict
from triaje.publish.host.files import add_products, adopt, read_pages, unpublished
from triaje.publish.host.finishing import finish_pages
from triaje.publish.host.shortcuts import ConvertedPages, quick_templates
from triaje.publish.host.staging import Staging
from triaje.publish.host.watcher import Watcher
from triaje.publish.render import extension
from triaje.publish.render.references import anchor
from triaje.publish.render.renderer import BLOCK
from triaje.publish.run import runner
from triaje.publish.run.cache import Cache
from triaje.publish.run.refresh import Refresh, log

FIRST, LAST = 100, -1000


class TriajePlugin(BasePlugin[settings.Options]):
    def __init__(self) -> None:
        self.serving = self.previewing = False
        self.wanted = InclusionLevel.is_included
        self.watcher = Watcher()
        self.lock: Any = None
        self.ending = ExitStack()  # what a build must undo, however it ends

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"
        self.previewing = self.serving or (command == "build" and dirty)
        if self.serving:
            self.wanted = InclusionLevel.is_in_serve
        if self.serving or not self.previewing:
            runner.warm_up()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        self.serving = self.previewing = True
        server.build_delay = 0.02
        server.unwatch(config.docs_dir)
        preview.keep_moving(server)
        log.info("triaje vigila las páginas y los archivos de los que dependen")
        self.watcher.start(server.observer, config.config_file_path)

    def on_shutdown(self) -> None:
        self.watcher.stopped.set()
        self.ending.close()  # Ctrl-C fires no other event

    @event_priority(FIRST)
    def _stage(self, config: MkDocsConfig) -> None:
        """Before any plugin learns where the site goes, or compiles a template."""
        if self.lock and self.lock.is_locked:
            raise PluginError(
                "Otro plugin, como i18n, construye un sitio dentro de otro, y triaje no puede "
                "comprobarlo. Haz un sitio por idioma, cada uno con su archivo de configuración."
            )
        self.root = Path(config.config_file_path or "mkdocs.yml").resolve().parent
        self.folder = self.root / ".cache" / "triaje"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.lock = self.ending.enter_context(FileLock(self.folder / "lock"))
        self.cache = Cache(self.folder)
        quick_templates(config.theme, self.cache)
        if not self.serving:
            self.staging = Staging(Path(config.site_dir), self.folder)
            self.ending.enter_context(self.staging.diverting(config))

    def _configure(self, config: MkDocsConfig) -> None:
        settings.check(self.config)
        settings.complete(config, self.config, self.serving)

    on_config = CombinedEvent(_stage, _configure)

    def on_pre_build(self, config: MkDocsConfig) -> None:
        language = settings.language(config, self.config)
        cache = self.cache
        read = partial(read_pages, config, self.root, self.wanted, language, self.config.macros)
        refresh = Refresh(read, cache, self.root, self.config.timeout, self.serving)
        build = self.build = Build(self.root, cache, self.config)
        with self.watcher.paused(config.docs_dir) as results:
            build.make(refresh, self.previewing, settings.snippets(config))
            results += [page.result for page in refresh.pages]  # the hidden ones too
        settings.check_starts(self.config, [*build.pages, *build.hidden])
        settings.hide(config, build.hidden)
        verdict.report(build, config, self.serving)

        self.fragments = extension.Fragments(build.renderer)
        self.converted = ConvertedPages(cache, self.fragments, self.previewing)
        config.markdown_extensions.append(self.fragments)  # type: ignore[arg-type]
        clean_directory(config.site_dir)  # so that `serve --dirty` too redraws every page

    @event_priority(FIRST)
    def _adopt_pages(self, files: Files, /, *, config: MkDocsConfig) -> None:
        adopt(files, self.build.pages, config)
        self.unpublished = unpublished(files, self.wanted) + self.build.hidden

    @event_priority(LAST)
    def _drop_unpublished(self, files: Files, /, **_: Any) -> None:
        """MkDocs lets a link to an excluded file pass. One to a missing file fails `--strict`."""
        for file in filter(None, map(files.get_file_from_path, self.unpublished)):
            files.remove(file)

    on_files = CombinedEvent(_adopt_pages, _drop_unpublished)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        add_products(self.build, [page.file.src_uri for page in nav.pages], files, config)
        self.nav = nav
        return nav

    @event_priority(FIRST)
    def on_page_markdown(self, markdown: str, /, *, page: SitePage, **_: Any) -> str:
        self.converted.speed_up(page)
        ours = self.build.pages.get(page.file.src_uri)
        if ours and ours.mistakes:
            page.meta.setdefault("title", ours.title)  # it keeps its name in the navigation
            return self.build.renderer.error(ours.report(ours.mistakes))
        return self.build.markdown.get(page.file.src_uri, markdown)

    def on_page_content(self, html: str, /, *, page: SitePage, **_: Any) -> str:
        ours = self.build.pages.get(page.file.src_uri)
        unchecked, self.fragments.unchecked = self.fragments.unchecked, []
        if unchecked and not self.serving:
            raise PluginError(f"{ours.path if ours else page.file.src_uri}:1: {unchecked[0]}")
        if ours and page.present_anchor_ids is not None:  # MkDocs does not look inside our HTML
            page.present_anchor_ids |= set(map(anchor, ours.chapter.labels))
        return html

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        finish_pages(files, self.build.gallery)
        if self.previewing:
            unchanged.reuse_search_entries(config, self.cache)
            unchanged.reuse_drawn_pages(env, config, self.nav, self.cache)

    @event_priority(FIRST)
    def _hide_blocks_from_search(self, context: Any, /, *, page: SitePage, **_: Any) -> None:
        self.whole, page.content = page.content, BLOCK.sub("", page.content or "")

    @event_priority(LAST)
    def _restore_blocks(self, context: Any, /, *, page: SitePage, **_: Any) -> None:
        page.content = self.whole

    on_page_context = CombinedEvent(_hide_blocks_from_search, _restore_blocks)

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if not self.build.has_mistakes:
            self.build.cache.drop_unused()
        if not self.serving and not verdict.strict_will_abort():
            self.staging.publish()
            log.info(f"El sitio nuevo está en {self.staging.site}")
        self.ending.close()

    def on_build_error(self, **_: Any) -> None:
        self.ending.close()
