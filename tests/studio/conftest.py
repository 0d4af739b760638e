"""One real studio for all these tests, each of which has a game file of its own in its folder."""

import re

import pytest
from studio_driver import CHROMIUM, OFFLINE, PATIENCE, Page, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory, own_cache_folder):
    with Server(tmp_path_factory.mktemp("studio")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """Not for the session, since Playwright keeps an event loop running that other tests cannot share."""
    sync_api = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the dev extra")
    if CHROMIUM is None:
        pytest.skip("there is no Chromium on PATH")
    sync_api.expect.set_options(timeout=PATIENCE * 1000)
    with (
        sync_api.sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) as it,
    ):
        yield it


@pytest.fixture(scope="module")
def context(browser):
    with browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce") as it:
        it.set_default_timeout(PATIENCE * 1000)
        yield it


@pytest.fixture
def visit(server, context):
    """Opens a tab. The test fails if a page has an error, or asks anything of another host."""
    faults = []

    def visit(file=None, screen="units", at=server):
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("request", lambda it: re.match(r"https?://(?!127\.0\.0\.1:)", it.url) and faults.append(it.url))
        tab.on("console", lambda it: "Content Security Policy" in it.text and faults.append(it.text))
        tab.goto(at.link + (f"#{file.name}/{screen}" if file else ""))
        return Page(tab)

    yield visit
    for tab in context.pages:
        tab.close()
    assert not faults
