"""The calculator, through its form and its address."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from triaje import models
from triaje.cases import TWO_SYMPTOMS, low_saturation_patient
from triaje.patients import SEED, generate_patients, split
from triaje.safety import UNRESPONSIVE, red_flags
from triaje.schema import CATEGORIES, FEATURES, LEVELS, MEASURES
from triaje.spanish import number, significant

MODELS = {
    "gaussiano": models.all_gaussian,
    "libro": models.book_recipe,
    "recuento": models.all_counts,
    "recomendado": models.recommended,
}
X_TRAIN, X_TEST, Y_TRAIN, Y_TEST = split(generate_patients(4000, SEED))

TYPE_EACH_PATIENT = """patients => patients.map(patient => {
    const form = document.querySelector(".calculator form");
    for (const [name, text] of Object.entries(patient)) form.elements[name].value = text;
    form.dispatchEvent(new Event("input"));
    const values = selector => [...document.querySelectorAll(selector)].map(data => +data.value);
    return {
        refused: document.querySelector(".calculator-problem").textContent,
        level: document.querySelector(".calculator-verdict strong").textContent,
        probabilities: values(".calculator-levels data"),
        pair: values(".calculator-pair select"),
        ratios: values(".calculator-ratios data"),
        warned: !document.querySelector(".calculator-flags").hidden,
    };
})"""


def fitted(key):
    return MODELS[key]().fit(X_TRAIN, Y_TRAIN)


def varied_patients(model):
    """Usual patients, close calls, anything the form accepts, and gaps in most of them."""
    rng = np.random.default_rng(0)
    anything = {name: rng.choice(values, 60) for name, values in CATEGORIES.items()}
    for name in MEASURES:
        _, _, low, high, decimals = FEATURES[name]
        anything[name] = [low, high, *rng.uniform(low, high, 58).round(decimals)]
    patients = pd.concat([X_TEST.head(140), pd.DataFrame(anything)], ignore_index=True)
    share_missing = rng.choice([0, 0.2, 0.7], (len(patients), 1))
    patients = patients.mask(rng.random(patients.shape) < share_missing)
    patients.iloc[0] = np.nan
    by_cost = model.predict(X_TEST) != model.predict_proba(X_TEST).argmax(axis=1) + 1
    return pd.concat([patients, X_TEST[by_cost]], ignore_index=True)


def probabilities(page):
    return page.locator(".calculator-levels data").evaluate_all("all => all.map(d => +d.value)")


def expect_prediction(page, key, patient):
    expect(page.locator(".calculator-levels")).to_be_visible()
    row = pd.DataFrame([patient], columns=list(FEATURES))
    assert probabilities(page) == pytest.approx(fitted(key).predict_proba(row)[0], abs=1e-6)


def expect_refusal(page, words):
    expect(page.locator(".calculator-problem")).to_contain_text(words)
    expect(page.locator(".calculator data:visible, .calculator-verdict:visible")).to_have_count(0)


@pytest.mark.parametrize("key", MODELS)
def test_it_equals_python(page, address, key):
    model = fitted(key)
    patients = varied_patients(model)
    typed = patients.map(lambda value: "" if np.isnan(value) else f"{value:g}")
    page.goto(f"{address}calculadora.html?modelo={key}")
    shown = pd.DataFrame(page.evaluate(TYPE_EACH_PATIENT, typed.to_dict("records")))

    levels = model.predict(patients)
    assert len(shown) >= 200 and not any(shown.refused)
    assert list(shown.level) == [LEVELS[level].name for level in levels]
    np.testing.assert_allclose(
        list(shown.probabilities), model.predict_proba(patients), rtol=0, atol=1e-6
    )
    assert list(shown.warned) == list(red_flags(patients).any(axis=1) & (levels >= 4))

    terms, known = model.log_likelihoods(patients), patients.notna().to_numpy()
    for row, (a, b) in enumerate(shown.pair):
        factors = np.vstack([np.log(model.prior_), terms[row, known[row]]])
        ratios = factors[:, a] - factors[:, b]
        assert shown.ratios[row] == pytest.approx([*ratios, ratios.sum()], abs=1e-6)


def test_the_figures_are_written_in_spanish(page, address):
    page.goto(address + "calculadora.html?caso=paso-7")
    expect(page.locator(".calculator-levels data").first).to_have_text(
        number(probabilities(page)[0])
    )
    for data in page.locator(".calculator-ratios data").all():
        assert data.text_content() == significant(np.exp(float(data.get_attribute("value"))))


def test_any_two_levels_compare_even_beyond_the_range_of_a_float(page, address):
    page.goto(address + "calculadora.html?modelo=gaussiano&consciencia=3")
    page.get_by_label("A favor de").select_option("Rojo")
    page.get_by_label("frente a").select_option("Azul")
    row = pd.DataFrame([{"consciencia": 3}], columns=list(FEATURES))
    red, *_, blue = fitted("gaussiano").predict_joint_log_proba(row)[0]
    power = int((red - blue) / np.log(10))
    expect(page.locator(".calculator-ratios sup").last).to_have_text(str(power))


def test_presets_load_the_lessons_patients(page, address):
    followed = low_saturation_patient(X_TRAIN, X_TEST, Y_TEST).iloc[0].to_dict()
    page.goto(address + "calculadora.html")
    for label, patient in [
        ("Inconsciente", UNRESPONSIVE),
        ("Paso 7", followed),
        ("Sin datos", {}),
        ("Paso 4", TWO_SYMPTOMS),
    ]:
        page.get_by_role("button", name=label).press("Enter")
        expect_prediction(page, "recuento", patient)
    smoothed = number(max(probabilities(page)))
    expect(page.locator(".calculator-note")).to_have_text(re.compile(f"{smoothed}.*suavizado"))


def test_a_shared_address_restores_the_patient_and_the_model(new_page, base):
    teacher, student = new_page(), new_page()
    teacher.goto(base + "calculadora.html?caso=paso-4")
    teacher.get_by_label("Modelo").press("End")
    teacher.get_by_label("Temperatura").press_sequentially("38,9")
    teacher.get_by_label("Consciencia").press("End")
    student.goto(teacher.evaluate("location.href") + "&utm_source=campus")
    expect(student.get_by_label("Temperatura")).to_have_value("38,9")
    patient = TWO_SYMPTOMS | {"temperatura": 38.9, "consciencia": 3}
    expect_prediction(student, "recomendado", patient)


def test_a_decimal_takes_a_comma_or_a_point(page, address):
    page.goto(address + "calculadora.html?modelo=libro")
    for text in ["36,8", "36.8", " 36,80 "]:
        page.get_by_label("Temperatura").fill(text)
        expect_prediction(page, "libro", {"temperatura": 36.8})


def test_an_impossible_value_is_named_beside_its_field(page, address):
    page.goto(address + "calculadora.html?modelo=recuento")
    for label, text, reason in [
        ("Edad", "121", "entre 0 y 120 años"),
        ("Edad", "-1", "entre 0 y 120 años"),
        ("Edad", "1.000", "entero"),
        ("Edad", "1e1", "no es un número"),
        ("Edad", "0x10", "no es un número"),
        ("Saturación de oxígeno", "95,5", "entero"),
        ("Temperatura", "36,85", "un solo decimal"),
        ("Temperatura", "36,8,1", "no es un número"),
        ("Presión sistólica", "120/80", "no es un número"),
    ]:
        field = page.get_by_label(label)
        field.fill(text)
        expect(field).to_have_accessible_description(re.compile(f"«{re.escape(text)}».*{reason}"))
        expect_refusal(page, label)
        field.clear()
    expect_prediction(page, "recuento", {})


def test_a_malformed_address_gives_a_message_and_stays_text(page, address):
    markup = "<img src=x onerror=a()>"
    for query, words in [
        ("modelo=bosque", "«bosque»"),
        ("modelo=constructor", "«constructor»"),
        ("caso=__proto__", "«__proto__»"),
        ("pulso=80", "«pulso» no es una característica"),
        ("dolor=11", "«11»"),
        ("dolor=6.9", "«6.9»"),
        ("hombre=length", "«length»"),
        ("spo2=101", "«101»"),
        ("edad=4%0A0", "no es un número"),
        ("edad=%E0%A4%A", "no es un número"),
        ("edad=40&edad=50", "más de una vez"),
        *((f"{key}={markup}", markup) for key in ["edad", "disnea", "modelo", "caso"]),
        (markup.replace("=", "%3D"), markup),
    ]:
        page.goto(f"{address}calculadora.html?{query}")
        expect_refusal(page, words)
        expect(page.locator(".calculator img")).to_have_count(0)
    page.get_by_role("button", name="Paso 4").click()
    expect_prediction(page, "recuento", TWO_SYMPTOMS)


def test_every_link_to_a_case_gives_a_prediction(page, site, address, pages):
    links = {
        query.replace("&amp;", "&")
        for path in pages
        for query in re.findall(
            r'href="[./]*calculadora\.html\?([^"#]*)', (site / path).read_text("utf-8")
        )
    }
    assert links
    for query in links:
        page.goto(f"{address}calculadora.html?{query}")
        expect(page.locator(".calculator-levels"), query).to_be_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_its_warnings_are_accessible(new_page, address, violations, theme):
    page = new_page(color_scheme=theme)
    page.goto(address + "calculadora.html?caso=inconsciente")
    expect(page.locator(".calculator-flags")).to_be_visible()
    expect(page.locator(".calculator-flags")).to_contain_text("no está alerta")
    assert violations(page) == []
    page.get_by_label("Edad").fill("mucha")
    assert violations(page) == []


def test_on_a_phone_the_answer_stays_in_sight_and_off_the_focused_field(phone, address):
    phone.goto(address + "calculadora.html?caso=inconsciente")
    phone.get_by_label("Modelo").focus()
    answer = phone.get_by_role("region", name="Predicción")
    for name in FEATURES:
        phone.keyboard.press("Tab")
        field = phone.locator(f"[name={name}]:focus").bounding_box()
        assert field["y"] + field["height"] <= answer.bounding_box()["y"], name
        expect(answer).to_be_in_viewport(ratio=0.99)


def test_it_says_that_it_needs_scripts(new_page, address):
    page = new_page(java_script_enabled=False)
    page.goto(address + "calculadora.html")
    expect(page.locator("noscript p")).to_be_visible()
    expect(page.locator(".calculator")).to_be_hidden()
