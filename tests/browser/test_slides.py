"""The slides, as an instructor gives and prints them."""

import re

import pytest
from playwright.sync_api import expect

SLIDES = "diapositivas.html"
TITLES = ".slide > :is(h1, h2)"
AT_THE_TOP = """name => Math.abs(
    document.getElementById(name).closest('.slide').getBoundingClientRect().top) < 2"""
TOO_BIG = """[...document.querySelectorAll('.slide')].filter(slide =>
    slide.offsetHeight > innerHeight + 1 || [slide, ...slide.querySelectorAll('div, span')].some(
        box => box.clientWidth && box.scrollWidth > box.clientWidth + 1)
).map(slide => slide.querySelector('h1, h2').id)"""
SMALLEST_TYPE = """Math.min(...[...document.querySelectorAll(
    '.slide-body :is(p:not(:empty), li, td, label, text)')]
    .filter(text => text.getClientRects().length)
    .map(text => {
        const { a, b } = text.getScreenCTM?.() ?? { a: 1, b: 0 };
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    }))"""


def is_at(page, name):
    page.wait_for_function(AT_THE_TOP, arg=name)
    expect(page).to_have_url(re.compile(f"#{name}$"))


def opens(page, address, name):
    """Chromium goes to an address, and takes the focus there, only when it next paints."""
    page.goto(f"{address}{SLIDES}#{name}")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    is_at(page, name)


def names(page):
    return page.locator(TITLES).evaluate_all("titles => titles.map(title => title.id)")


def slide(page, name):
    return page.locator(".slide").filter(has=page.locator(f"#{name}"))


def test_keys_turn_the_slides_and_the_address_follows(page, base):
    page.goto(base + SLIDES)
    order = names(page)
    assert 28 <= len(order) <= 36
    keys = "ArrowRight ArrowDown Space PageDown ArrowLeft ArrowUp Shift+Space PageUp"
    presses = [*keys.split(), "End", "ArrowRight", "Home", "ArrowLeft"]
    for key, index in zip(presses, [1, 2, 3, 4, 3, 2, 1, 0, -1, -1, 0, 0], strict=True):
        page.keyboard.press(key)
        is_at(page, order[index])


def test_an_address_opens_its_slide_and_keeps_it_at_full_screen(page, address):
    opens(page, address, "laplace")
    page.set_viewport_size({"width": 1920, "height": 1080})
    is_at(page, "laplace")
    page.mouse.wheel(0, 900)
    is_at(page, "imaginarios")
    slide(page, "imaginarios").get_by_role("link", name="Contar frecuencias").click()
    page.wait_for_url("**/leccion/contar-frecuencias.html#fig-imaginarios")
    expect(page.locator("#fig-imaginarios")).to_be_in_viewport()
    page.go_back()
    is_at(page, "imaginarios")


@pytest.mark.parametrize("leave", [["Escape", "ArrowRight"], ["PageDown"]])
def test_a_slider_keeps_the_arrows_until_it_is_left(page, address, leave):
    opens(page, address, "imaginarios")
    here = slide(page, "imaginarios")
    here.get_by_role("slider").focus()
    for key in ("ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(here.locator("output")).to_have_text("0")
    expect(here.locator(".triaje-state:visible")).to_contain_text("1,000")
    is_at(page, "imaginarios")
    for key in leave:
        page.keyboard.press(key)
    is_at(page, "tres-versiones")
    page.keyboard.press("ArrowRight")
    is_at(page, "carmen")
    expect(here.locator("output")).to_have_text("0")


def test_a_control_has_the_focus_for_as_long_as_a_phone_shows_it(phone, address):
    phone.goto(address + SLIDES)
    slider = slide(phone, "imaginarios").get_by_role("slider")
    slider.evaluate("slider => (slider.scrollIntoView(false), slider.focus())")
    expect(phone).to_have_url(re.compile("#(?!imaginarios)"))
    expect(slider).to_be_focused()
    phone.evaluate("scrollBy(0, -100)")
    expect(slider).not_to_be_focused()


def test_a_question_is_answered_by_keyboard_on_its_slide(page, address):
    opens(page, address, "vota-signo")
    here, results = slide(page, "vota-signo"), []
    here.get_by_role("radio").first.focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        results.append(here.get_by_role("status").get_attribute("data-result"))
    assert sorted(results) == ["right", "wrong", "wrong", "wrong"]
    here.locator("summary").press("Space")
    expect(here.locator("details > p").first).to_be_visible()
    is_at(page, "vota-signo")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_every_slide_fits_in_large_type_whatever_is_unfolded(page, address, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(address + SLIDES)
    page.evaluate("document.fonts.ready")
    for option in range(4):
        page.locator(".quiz").evaluate_all(
            """(questions, option) => questions.forEach(question => {
                question.querySelectorAll('input')[option].click();
                question.querySelector('button').click();
            })""",
            option,
        )
        assert page.evaluate(TOO_BIG) == []
    page.locator(".slide summary").evaluate_all("folds => folds.forEach(fold => fold.click())")
    expect(page.locator(".quiz-verdict:not(:empty)")).to_have_count(0)
    assert page.evaluate(TOO_BIG) == []
    assert page.evaluate(SMALLEST_TYPE) >= 20


def test_without_scripts_links_turn_the_slides_and_answers_unfold(new_page, base):
    page = new_page(java_script_enabled=False)
    page.goto(f"{base}{SLIDES}#contar")
    slide(page, "contar").get_by_label("Diapositiva siguiente").click()
    here = slide(page, "vota-signo")
    expect(here).to_be_in_viewport(ratio=0.99)
    here.locator("summary").click()
    expect(here.locator("details > p").first).to_be_in_viewport()
    expect(slide(page, "campanas").locator("svg:visible")).to_have_count(1)


def test_a_phone_reads_them_and_works_the_controls(phone, address):
    opens(phone, address, "pregunta-a-pregunta")
    here = slide(phone, "pregunta-a-pregunta")
    expect(here.locator("h2")).to_be_in_viewport()
    here.locator("select").first.select_option(label="No")
    expect(here.locator(".triaje-state:visible > p")).to_contain_text("verde")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert phone.evaluate(SMALLEST_TYPE) >= 12
    for name in ("descanso", "campanas"):  # a card may be far shorter than the screen
        phone.keyboard.press("PageDown")
        is_at(phone, name)


@pytest.mark.parametrize("paper", [{"prefer_css_page_size": True}, {"format": "A4"}])
def test_each_slide_is_one_sheet(page, address, paper):
    opens(page, address, "matriz")
    page.evaluate("document.fonts.ready")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(**paper))) == len(names(page))
