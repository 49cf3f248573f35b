"""Search, the contents, the themes, definitions and paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import STEP_6

LIGHT, DARK = "rgb(255, 254, 251)", "rgb(23, 25, 29)"


def search(page, words):
    page.get_by_role("button", name="Buscar").click()
    page.get_by_role("searchbox").fill(words)
    return page.locator("dialog li a")


@pytest.mark.parametrize(
    ("typed", "written"),
    [("prediccion", "predicción"), ("clasificacion", "clasificación"), ("toracico", "torácico")],
)
def test_search_finds_unaccented_words(page, base, typed, written):
    page.goto(base + STEP_6)
    first = search(page, typed).first
    expect(first.locator("mark").first).to_have_text(written, ignore_case=True)
    first.click()
    expect(page.locator(":target")).to_be_in_viewport()
    assert page.url.startswith(base)


@pytest.mark.parametrize(
    ("words", "section"),
    [
        ("suavizado de laplace", "leccion/contar-frecuencias.html#laplace"),
        ("MATRIZ confusión", "leccion/evaluacion.html#matriz-de-confusion"),
        ("banderas roja", "mas-alla/seguridad.html#banderas-rojas"),
    ],
)
def test_the_section_that_teaches_a_term_comes_among_the_first(page, address, words, section):
    page.goto(address + "index.html")
    results = search(page, words)
    expect(results.first).to_be_visible()
    assert address + section in results.evaluate_all("links => links.map(a => a.href)")[:3]


def test_search_works_from_the_keyboard(page, address, violations):
    page.goto(address + "index.html")
    page.keyboard.press("/")
    page.keyboard.type("verosimilitud")
    second = page.locator("dialog li a").nth(1)
    target = second.get_attribute("href")
    assert violations(page) == []
    for key in ["ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page).to_have_url(target)


def test_searching_keeps_the_readers_place(page, address):
    page.goto(address + STEP_6 + "#laplace", wait_until="networkidle")
    place = page.evaluate("scrollY")
    page.get_by_role("button", name="Buscar").press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    assert page.evaluate("scrollY") == place > 0


@pytest.mark.parametrize("words", ["zzyzx", "<img src=x onerror=zzyzx>", "zzyzx( [\\"])
def test_search_says_when_it_finds_nothing(page, address, words):
    page.goto(address + "index.html")
    results = search(page, words)
    expect(page.locator("dialog").get_by_role("status")).to_contain_text("Ninguna sección")
    expect(results).to_have_count(0)


def test_the_index_holds_prose_and_no_code_or_drawing(site):
    index = (site / "assets/indice.js").read_text("utf-8")
    assert "pacientes imaginarios" in index
    assert not re.search(r"import numpy as np|stroke-width|<path|\"logs\"", index)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_phone_reaches_the_contents_by_keyboard(new_page, address, scripts):
    page = new_page(viewport={"width": 360, "height": 740}, java_script_enabled=scripts)
    page.goto(address + STEP_6)
    contents = page.locator(".contents")
    expect(contents).to_be_hidden()
    page.get_by_role("button", name="Índice").press("Enter")
    expect(contents).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page).to_have_url(address + "index.html")


def test_the_theme_follows_the_system_until_the_reader_chooses(new_page, base):
    page = new_page(color_scheme="dark")
    page.goto(base + "index.html")
    expect(page.locator("body")).to_have_css("background-color", DARK)
    page.get_by_role("button", name="Tema oscuro", pressed=True).press("Enter")
    page.goto(base + STEP_6)
    expect(page.locator("body")).to_have_css("background-color", LIGHT)


def test_a_term_shows_its_definition_to_a_finger_and_to_the_keyboard(phone, address):
    phone.goto(address + STEP_6)
    term, note = phone.locator("abbr[tabindex]").first, phone.get_by_role("tooltip")
    for reach in [term.focus, term.tap]:
        reach()
        expect(note).to_have_text(term.get_attribute("data-definition"))
        expect(note).to_be_in_viewport(ratio=0.99)
        phone.keyboard.press("Escape")
        expect(note).to_be_hidden()


def test_code_is_copied_as_it_is_shown(new_page, address):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(address + STEP_6)
    block = page.locator(".highlight:not(details *)").first
    block.get_by_role("button").press("Enter")
    expect(block.get_by_role("button")).to_have_text("Copiado")
    assert page.evaluate("navigator.clipboard.readText()") == block.locator("code").text_content()


def test_paper_is_white_and_has_the_notice_but_no_navigation(new_page, address):
    page = new_page(color_scheme="dark")
    page.goto(address + STEP_6)
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".colophon strong")).to_be_visible()
    expect(page.locator("nav:visible, button:visible, input:visible")).to_have_count(0)
