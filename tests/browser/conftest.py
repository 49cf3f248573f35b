import os
from urllib.parse import urljoin

import pytest

from tests.browser.harness import CHROMIUM, chromium, served

VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    rule => rule.nodes.map(node => `${location}: ${rule.id}: ${node.html.slice(0, 120)}`))"""


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop while it is open
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def address(site):
    with served(site) as address:
        yield address


@pytest.fixture(params=["sub-path", "folder"])
def base(request, site, address):
    """The site's address on a server, and as an unzipped folder."""
    return address if request.param == "sub-path" else f"{site.as_uri()}/"


@pytest.fixture(scope="session")
def pages(site):
    """Every page but 404.html, whose links are absolute because it shows at any address."""
    paths = {path.relative_to(site).as_posix() for path in site.rglob("*.html")}
    assert "index.html" in paths
    return sorted(paths - {"404.html"})


@pytest.fixture
def new_page(browser, site, address):
    """Opens tabs. A script error, a missing file or a request to another host fails the test."""
    contexts, faults = [], []
    ours = (urljoin(address, "/"), site.as_uri())

    def new_page(**options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        page = context.new_page()

        def note(fault):
            faults.append(f"{page.url}: {fault}")

        page.on("request", lambda request: request.url.startswith(ours) or note(request.url))
        page.on("pageerror", note)
        page.on("console", lambda message: message.type == "error" and note(message))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 360, "height": 740}, has_touch=True)


@pytest.fixture(scope="session")
def violations():
    """What axe-core finds in a page as it stands, one line for each element."""
    from axe_playwright_python.sync_playwright import Axe

    script = Axe().axe_script

    def violations(page):  # Axe.run would also carry back every check that passed, which is slow
        page.add_script_tag(content=script)
        return page.evaluate(VIOLATIONS)

    return violations
