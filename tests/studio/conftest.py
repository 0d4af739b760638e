"""One real studio for all these tests, each of which has a game file of its own in its folder."""

import re

import pytest
from studio_driver import CHROMIUM, OFFLINE, PATIENCE, Page, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory, own_cache_folder):
    with Server(tmp_path_factory.mktemp("studio")) as running:
        yield running


@pytest.fixture(scope="module")
def context():
    """Not for the session, since Playwright keeps an event loop running that other tests cannot share."""
    sync_api = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the dev extra")
    if CHROMIUM is None:
        pytest.skip("there is no Chromium on PATH")
    sync_api.expect.set_options(timeout=PATIENCE * 1000)
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        context = browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE * 1000)
        yield context
        browser.close()


@pytest.fixture
def visit(server, context):
    """Opens a game. The test fails if a page has an error, or asks anything of another host.

    Tests share their first tab, since a new one costs a second.
    """
    faults, tabs = [], context.pages[:1]
    listeners = {
        "weberror": lambda it: faults.append(it.error),
        "request": lambda it: re.match(r"https?://(?!127\.0\.0\.1:)", it.url) and faults.append(it.url),
        "console": lambda it: "Content Security Policy" in it.text and faults.append(it.text),
    }

    def visit(file=None, screen="units", at=server):
        tab = tabs.pop() if tabs else context.new_page()
        tab.goto(f"{at.link}#{file.name if file else ''}/{screen}")
        tab.locator("header" if file is None else f"header:has-text('{file.name}')").first.wait_for()
        return Page(tab)

    for event, listener in listeners.items():
        context.on(event, listener)
    yield visit
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    for tab in context.pages[1:]:
        tab.close()
    assert not faults
