"""The contents, the themes, definitions, code and paper."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import STEP_6

LIGHT, DARK = "rgb(255, 254, 251)", "rgb(23, 25, 29)"
UNSEEN_FOCUS = """() => {
    const stop = document.activeElement;
    const inSight = [...stop.getClientRects()].some(({ left, right, top, bottom }) => {
        const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
        return stop.contains(document.elementFromPoint((left + right) / 2, y));
    });
    return inSight && getComputedStyle(stop).outlineStyle != "none" ? [] : [stop.outerHTML];
}"""


def open_menu(phone, address):
    phone.goto(address + STEP_6)
    expect(phone.locator(".contents")).to_be_hidden()
    phone.get_by_role("button", name="Índice").press("Enter")
    return phone.get_by_role("dialog", name="Índice")


def test_the_menu_keeps_the_keyboard_until_it_closes(phone, address, violations):
    menu = open_menu(phone, address)
    assert violations(phone) == []
    phone.keyboard.press("Shift+Tab")
    expect(menu.get_by_role("link").last).to_be_focused()
    phone.keyboard.press("Escape")
    expect(phone.get_by_role("button", name="Índice", expanded=False)).to_be_focused()
    for key in ["Enter", "Tab", "Enter"]:
        phone.keyboard.press(key)
    expect(phone).to_have_url(address + "index.html")


def test_the_menu_closes_by_its_button_and_by_a_section(phone, address):
    for control in (".contents-close", "[href='#laplace']"):
        open_menu(phone, address).locator(control).tap()
        expect(phone.locator(".contents")).to_be_hidden()
    expect(phone.locator("#laplace")).to_be_in_viewport()


def test_a_tap_beside_the_menu_closes_it_and_presses_nothing(phone, address):
    menu = open_menu(phone, address)
    under = phone.locator(".masthead-theme")
    box = under.bounding_box()
    phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(menu).to_be_hidden()
    expect(under).to_have_attribute("aria-pressed", "false")


def test_a_phone_without_scripts_reaches_the_contents(new_page, address):
    page = new_page(viewport={"width": 360, "height": 740}, java_script_enabled=False)
    page.goto(address + STEP_6)
    expect(page.locator("h1")).to_be_in_viewport()
    assert page.locator("article").bounding_box()["width"] > 320
    page.get_by_role("link", name="Índice").press("Enter")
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
    term = phone.locator("abbr[tabindex='0']").first
    shown = "term => getComputedStyle(term, '::after').content"
    for reach, leave in [
        (term.focus, lambda: phone.keyboard.press("Escape")),
        (term.tap, phone.locator("h1").tap),
    ]:
        reach()
        assert term.evaluate(shown) == f'"{term.get_attribute("title")}"'
        leave()
        assert term.evaluate(shown) == "none"


def test_a_finger_sees_the_tools_of_code_and_the_permalinks_and_they_cover_nothing(phone, address):
    phone.goto(address + STEP_6, wait_until="networkidle")
    blocks = phone.locator(".highlight:visible").all()
    assert blocks
    for block in blocks:
        button, code = block.get_by_role("button"), block.locator("code")
        expect(button).to_have_css("opacity", "1")
        above, below = button.bounding_box(), code.bounding_box()
        assert above["y"] + above["height"] <= below["y"] + 0.5
        scrolls = code.evaluate("code => code.scrollWidth > code.clientWidth")
        expect(block.get_by_text("Desliza")).to_be_visible(visible=scrolls)
    for link in phone.locator(".headerlink").all():
        expect(link).to_have_css("opacity", "1")
        box = link.bounding_box()
        assert box["x"] > 30
        assert box["x"] + box["width"] <= 360


def test_code_is_selected_where_there_is_no_clipboard(page, address):
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto(address + STEP_6)
    block = page.locator(".highlight:not(details *)").first
    block.get_by_role("button").click()
    selected = page.evaluate("getSelection().toString()")
    assert selected.strip() == block.locator("code").text_content().strip()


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


def test_a_printed_line_wraps_and_printed_columns_scroll(phone, address):
    phone.goto(address + "leccion/prediccion-a-mano.html")
    line, columns = (
        phone.locator(".triaje-print", has_text=text).first for text in ("{1:", "dolor_toracico")
    )
    assert line.evaluate("box => box.scrollWidth == box.clientWidth")
    expect(columns).to_have_css("white-space", "pre")


def test_a_printed_line_wraps_neither_inside_a_pair_nor_inside_a_word(phone, address):
    phone.goto(address + "leccion/prediccion-a-mano.html")
    pairs = phone.locator(".triaje-print", has_text="{1:").first.locator("span")
    assert pairs.evaluate_all("all => all.map(pair => pair.getClientRects().length)") == [1] * 5
    phone.goto(address + "mas-alla/datos-reales.html")
    sheet = phone.locator(".triaje-print", has_text="historia;edad")
    assert sheet.evaluate("box => box.scrollWidth > box.clientWidth")


@pytest.mark.parametrize("path", [STEP_6, "examen.html", "calculadora.html"])
def test_each_stop_of_the_keyboard_is_marked_and_in_sight(phone, address, path):
    phone.goto(address + path, wait_until="networkidle")
    phone.locator("h1 a").focus()
    faults = []
    while not phone.locator(".colophon :focus").count():
        phone.keyboard.press("Tab")
        faults += phone.evaluate(UNSEEN_FOCUS)
    assert faults == []
