"""Open a file in Chromium, and fail on any request, console message, script error or dialog. Or open it in Firefox."""

import io
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
# The words that a narrow screen has broken over two lines.
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector(".view:not(.away)"), NodeFilter.SHOW_TEXT);
    const broken = [], range = document.createRange();
    for (let node; (node = texts.nextNode()); ) {
        if (!node.parentElement.checkVisibility()) continue;
        for (const word of node.data.matchAll(/[A-Za-z]{4,24}/g)) {
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((found) => ["serious", "critical"].includes(found.impact))
    .map((found) => `${found.id}: ${found.nodes[0].html}`)"""


@contextmanager
def opened(path, width=1240, *, scheme="light", address=None):
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    events = []
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=chromium, args=FLAGS) as browser,
    ):
        page = browser.new_page(viewport={"width": width, "height": 900}, offline=True, color_scheme=scheme)
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: events.append(event))
        local = (path.as_uri(), "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(local) or events.append(sent))
        page.goto(path.as_uri() + (f"#{address}" if address else ""))
        yield page
    assert not events


@contextmanager
def firefox(downloads):
    webdriver = pytest.importorskip("selenium.webdriver")
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("Firefox is not installed")
    driver = shutil.which("geckodriver") or pytest.skip("geckodriver is not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    preferences = {
        "network.dns.disabled": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options=options, service=webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1280, 1000)
        browser.implicitly_wait(20)
        yield browser


def visit(page, title):
    page.locator("nav").get_by_text(title, exact=True).click()
    page.get_by_role("heading", name=title, exact=True, level=2).wait_for()
    return " ".join(page.inner_text(".view:visible").split())


def expect_title(page, words):
    page.locator(".view:visible .chosen h3", has_text=words).wait_for()


def assert_every_view_is_readable(page):
    page.evaluate(Path(os.environ.get("ORDERMINE_AXE") or pytest.skip("ORDERMINE_AXE names no axe.min.js")).read_text())
    for title in page.locator("nav a").all_inner_texts():
        assert len(visit(page, title)) > len(title) + 30
        assert page.locator(".view:visible").count() == 1
        for summary in page.locator("summary:visible").all()[:2]:
            summary.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], title
        assert page.evaluate(BROKEN_WORDS) == [], title
        assert page.evaluate(SERIOUS_FINDINGS) == [], title


def pages_of(pdf):
    pages = pytest.importorskip("pypdf").PdfReader(io.BytesIO(pdf)).pages
    return [" ".join(page.extract_text().split()) for page in pages]
