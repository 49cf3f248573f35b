"""The search dialog, and what it puts first."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import STEP_6

# What is typed, and the sections of which one has to come first.
FIRST = {
    "verosimilitud": "glosario#verosimilitud",
    "verosimilutud": "glosario#verosimilitud",
    "verosim": "glosario#verosimilitud",
    "likelihood": "glosario#verosimilitud",
    "exactitud": "glosario#exactitud",
    "a priori": "glosario#a-priori",
    "GaussianNB": "gaussiano#entrenar gaussiano#clasificador",
    "naive bayes gaussiano": "glosario#naive-bayes-gaussiano",
    "gaussiana": "gaussiano#gaussiano gaussiano#campana glosario#naive-bayes-gaussiano",
    "MATRICES de confusión": "glosario#matriz-de-confusion evaluacion#matriz-de-confusion",
    "cómo se calcula la precisión": "glosario#precision evaluacion#precision-y-recall",
    "presión sistólica": "glosario#presion-sistolica",
    "spo2": "datos#caracteristicas",
    "laplace": "contar-frecuencias#laplace glosario#suavizado-de-laplace",
    "banderas roja": "glosario#bandera-roja seguridad#banderas-rojas",
    "para qué se usan los logaritmos": "gaussiano#logaritmos",
    "diferencia entre precisión y recall": "evaluacion#precision-y-recall",
    "por qué hay que separar los datos en train y test": "datos#particion",
    "cómo ejecuto el código en colab": "bibliotecas#ejecutar",
    "valor predictivo positivo": "glosario#precision",
    "laboratorio": "laboratorio#laboratorio",
}
OWN_WORDS = {
    "por qué falla el modelo gaussiano": "gaussiano#pico",
    "como evito que una probabilidad sea cero": "contar-frecuencias#laplace",
    "por que funciona si la suposicion es falsa": "prediccion-a-mano#ingenuo-frente-a-contado",
    "que hago si tengo valores nulos": "laboratorio#faltan-datos",
    "como cargo mi excel": "datos-reales#leer",
    "margen de error del recall": "seguridad#incertidumbre",
    "como mejorar el accuracy": "mejores-modelos#mejores-modelos",
    "como influye la prevalensia": "teorema-de-bayes#areas",
}


def search(page, words):
    page.get_by_role("button", name="Buscar").click()
    page.get_by_role("searchbox").fill(words)
    return page.get_by_role("dialog").get_by_role("link")


def section(link):
    return link.get_attribute("href").rpartition("/")[2].replace(".html", "")


@pytest.mark.parametrize("table", [FIRST, OWN_WORDS], ids=["terms", "own-words"])
def test_the_definition_or_the_section_that_teaches_comes_first(page, address, table):
    page.goto(address + "index.html")
    results, wrong = search(page, ""), {}
    for words, expected in table.items():
        page.get_by_role("searchbox").fill(words)
        if (first := section(results.first)) not in expected.split():
            wrong[words] = first
    assert wrong == {}


def test_every_topic_belongs_to_a_section(page, address):
    page.goto(address + "index.html")
    expect(search(page, "pulso").first).to_be_visible()
    topics, urls = page.evaluate("[searchTopics, searchIndex.map(section => section.url)]")
    described = {f"{path}#{anchor}" for path, anchors in topics.items() for anchor in anchors}
    assert described
    assert described - set(urls) == set()


@pytest.mark.parametrize(
    ("words", "teaching"),
    [
        ("verosimilitud", "prediccion-a-mano#verosimilitudes"),
        ("suavizado de laplace", "contar-frecuencias#laplace"),
    ],
)
def test_the_lesson_follows_the_definition(page, address, words, teaching):
    page.goto(address + "index.html")
    assert section(search(page, words).nth(1)) == teaching


@pytest.mark.parametrize(
    ("typed", "written"), [("clasificacion", "clasificación"), ("toracico", "torácico")]
)
def test_search_finds_unaccented_words(page, base, typed, written):
    page.goto(base + STEP_6)
    first = search(page, typed).first
    expect(first.locator("mark").first).to_have_text(written, ignore_case=True)
    first.click()
    expect(page.locator(":target")).to_be_in_viewport()
    assert page.url.startswith(base)


def test_search_works_from_the_keyboard(page, address, violations):
    page.goto(address + "index.html")
    page.keyboard.press("/")
    page.keyboard.type("verosimilitud")
    target = page.locator(".search a").nth(1).get_attribute("href")
    assert violations(page) == []
    for key in ["ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page).to_have_url(target)


def test_enter_waits_for_the_index(page, address):
    held = []
    page.route("**/indice.js", lambda route: held.append(route))
    page.goto(address + "index.html")
    with page.expect_request("**/indice.js"):
        search(page, "verosimilitud")
    page.keyboard.press("Enter")
    expect(page.locator(".search").get_by_role("status")).to_contain_text("Cargando")
    held[0].continue_()
    expect(page).to_have_url(address + "glosario.html#verosimilitud")


def test_a_click_outside_closes_it_and_a_drag_does_not(page, address):
    page.goto(address + "index.html")
    search(page, "pulso")
    page.get_by_role("searchbox").hover()
    page.mouse.down()
    page.mouse.move(5, 300)
    page.mouse.up()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.mouse.click(5, 300)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_searching_keeps_the_readers_place(page, address):
    page.goto(address + STEP_6 + "#laplace", wait_until="networkidle")
    page.evaluate("document.fonts.ready")
    expect(page.locator("#laplace")).to_be_in_viewport()
    place = page.evaluate("scrollY")
    page.get_by_role("button", name="Buscar").press("Enter")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert page.evaluate("scrollY") == place > 0


def test_search_says_when_it_finds_nothing(page, address):
    page.goto(address + "index.html")
    results = search(page, "")
    for words in ["zzyzx", "<img src=x onerror=zzyzx>", "zzyzx( [\\"]:
        page.get_by_role("searchbox").fill(words)
        expect(page.locator(".search").get_by_role("status")).to_contain_text("Ninguna sección")
        expect(results).to_have_count(0)


def test_the_index_has_no_code_drawing_answer_or_repeated_page(site):
    index = (site / "assets/indice.js").read_text("utf-8")
    assert "pacientes imaginarios" in index
    assert not re.search(r"import numpy as np|stroke-width|<path|\"logs\"", index)
    assert not re.search(r'Si te ha salido otra cosa|"url":"(diapositivas|leccion-completa)', index)
    assert re.findall(r'"url":"examen.html#claves"[^}]*"text":"([^"]*)"', index) == [""]
