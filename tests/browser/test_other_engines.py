"""The essentials in Firefox and in WebKit, Safari's engine, as the system packages them."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from functools import partial
from urllib.parse import urlsplit

import pandas as pd
import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.calculating import fitted
from tests.browser.harness import STEP_6
from triaje.schema import FEATURES

# Selenium is given each path, and must neither look for a driver online nor report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

PARTED_PUNCTUATION = """
const parted = new Set();
let seen = 0;
for (const math of document.querySelectorAll("p math:not([display])")) {
    const [next, paragraph] = [math.parentNode.nextSibling, math.closest("p")];
    if (!/^[,.;:)]/.test(next?.textContent)) continue;
    const mark = new Range();
    mark.setStart(next, 0);
    mark.setEnd(next, 1);
    seen++;
    for (let width = 200; width < 400; width += 3) {
        paragraph.style.width = `${width}px`;
        if ([...mark.getClientRects()].pop().left < math.getBoundingClientRect().left)
            parted.add(math.textContent);
    }
}
return [seen, [...parted]];
"""


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"there is no {names[0]} on PATH")


def firefox(stack, port):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Whatever it would ask of its maker goes to the test's own server, which refuses it.
    options.set_preference("network.proxy.type", 1)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", port)
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def webkit(stack, port):
    driver = installed("WebKitWebDriver")
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    options = webdriver.WebKitGTKOptions()
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, address):
    with ExitStack() as stack:
        driver = stack.enter_context(request.param(stack, urlsplit(address).port))
        driver.set_window_size(500, 800)  # their narrowest, near enough
        yield driver


def find(parent, selector):
    return parent.find_element(By.CSS_SELECTOR, selector)


def until(driver, condition):
    WebDriverWait(driver, 30, 0.05).until(lambda _: condition())


def test_maths_is_typeset_and_links_and_terms_are_underlined(driver, address):
    driver.get(address + STEP_6)
    above, below = find(driver, "mfrac").find_elements(By.XPATH, "*")
    assert above.rect["y"] + 10 < below.rect["y"]
    for selector in ("article p > a:not([class])", "abbr"):
        assert find(driver, selector).value_of_css_property("text-decoration-line") == "underline"
    assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_no_line_starts_with_the_punctuation_of_a_formula(driver, address):
    driver.get(address + "leccion/gaussiano.html")
    seen, parted = driver.execute_script(PARTED_PUNCTUATION)
    assert seen and parted == []


def test_the_menu_opens_and_closes(driver, address):
    driver.get(address + STEP_6)
    menu = find(driver, ".contents")
    assert not menu.is_displayed()
    find(driver, "button.masthead-menu").click()
    until(driver, menu.is_displayed)
    find(menu, "button").click()
    until(driver, lambda: not menu.is_displayed())


def test_search_leads_to_a_definition(driver, address):
    driver.get(address + "index.html")
    find(driver, ".masthead-search").click()
    find(driver, ".search input").send_keys("verosimilitudes", Keys.ENTER)
    until(driver, lambda: driver.current_url == address + "glosario.html#verosimilitud")


def test_the_calculator_gives_the_probabilities_of_python(driver, address):
    driver.get(address + "calculadora.html?modelo=recuento&edad=70")
    find(driver, "[name=spo2]").send_keys("85")
    until(driver, lambda: "spo2=85" in driver.current_url)
    shown = driver.find_elements(By.CSS_SELECTOR, ".calculator-levels data")
    patient = pd.DataFrame([{"edad": 70, "spo2": 85}], columns=list(FEATURES))
    expected = fitted("recuento").predict_proba(patient)[0]
    assert [float(each.get_attribute("value")) for each in shown] == pytest.approx(expected)


def test_a_question_tells_right_from_wrong(driver, address):
    driver.get(address + STEP_6)
    field = find(driver, ".quiz [type=text]")
    question = field.find_element(By.XPATH, "ancestor::*[@class='quiz']")
    right = find(question, "[data-value]").get_attribute("data-value").replace(".", ",")
    for answer, result in [(right, "right"), ("987", "wrong")]:
        field.clear()
        field.send_keys(answer, Keys.ENTER)
        verdict = f".quiz-verdict[data-result={result}]"
        until(driver, partial(question.find_elements, By.CSS_SELECTOR, verdict))
