"""A preview reuses pages, and must still be the site that publishing gives."""

import jinja2
import pytest

PLUGINS = "[search, triaje]"
EDITS = {
    "prose": ("docs/b.md", "# Be\n\n## Parte\n\nOtro texto."),
    "a heading": ("docs/b.md", "# Be\n\n## Otra parte\n\nTexto."),
    "a title": ("docs/b.md", "# Otra\n\n## Parte\n\nTexto."),
    "a status": ("docs/b.md", "---\nstatus: new\n---\n# Be\n\n## Parte\n\nTexto."),
    "left out of search": ("docs/b.md", "---\nsearch: {exclude: true}\n---\n# Be\n\n## Parte"),
    "a new page": ("docs/c/d.md", "# De"),
    "a file that it shows": ("dato.txt", "dos"),
}
SETTINGS = ["copyright: Otro", "nav: [b.md, index.md]", "extra: {generator: false}"]
SETTINGS += ["theme: {name: material, font: false, language: es, features: [navigation.footer]}"]


@pytest.fixture
def previewed(project):
    project.configure(PLUGINS)
    project.write("dato.txt", "uno")
    project.write("docs/index.md", "# Portada\n\n`{python} open('dato.txt').read()`")
    project.write("docs/b.md", "# Be\n\n## Parte\n\nTexto.")
    assert project.preview().ok
    return project


def assert_preview_is_the_published_site(project):
    before = project.published()
    assert project.preview().ok
    preview = project.published()
    assert project.build().ok
    assert preview == project.published() != before


@pytest.mark.parametrize("edit", EDITS)
def test_every_page_and_the_search_follow_an_edit(previewed, edit):
    previewed.write(*EDITS[edit])
    assert_preview_is_the_published_site(previewed)


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_page_follows_the_settings(previewed, setting):
    previewed.configure(PLUGINS, setting)
    assert_preview_is_the_published_site(previewed)


@pytest.mark.parametrize(
    "settings", ["theme: {name: material, custom_dir: tema}", "hooks: [gancho.py]"]
)
def test_a_template_or_a_hook_may_show_what_another_page_says(previewed, settings):
    previewed.write("tema/main.html", "{{ nav.pages[-1].content }}")
    previewed.write(
        "gancho.py",
        "def on_page_context(context, nav, config, **_):\n"
        "    config.copyright = nav.pages[-1].content",
    )
    previewed.configure(PLUGINS, settings)
    assert previewed.preview().ok
    previewed.write(*EDITS["prose"])
    assert previewed.preview().ok
    assert "Otro texto." in previewed.html().get_text()


def test_only_the_edited_page_is_drawn_again(previewed, monkeypatch):
    drawn, render = [], jinja2.Template.render

    def spy(template, context):
        drawn.append(context["page"] and context["page"].file.src_uri)
        return render(template, context)

    monkeypatch.setattr(jinja2.Template, "render", spy)
    previewed.write(*EDITS["prose"])
    assert previewed.preview().ok
    assert list(filter(None, drawn)) == ["b.md"]
