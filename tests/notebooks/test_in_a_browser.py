"""`fairfight notebooks` as a designer meets it: real Jupyter, in a real browser."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from stand_ins import duel_text
from studio_driver import CHROMIUM, OFFLINE, PATIENCE

sync_api = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the dev extra")
pytest.importorskip("jupyterlab", reason="needs the notebook extra")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no Chromium on PATH")

NAME = "$5 <b>bear $_^"
CELLS = [
    f'import fairfight as ff\ngame = ff.load("duel.toml")\ngame.bout({NAME!r}, "coin", exact=True)',
    f'game.explore({NAME!r}, "coin", exact=True)',
    f'game.replay({NAME!r}, "coin", winner="b")',
]


@pytest.fixture
def address(tmp_path):
    """Of a folder whose first notebook is the designer's own, and so is kept and opened."""
    import nbformat

    folder, settings = tmp_path / "my notebooks", tmp_path / "settings"
    news = settings / "@jupyterlab" / "apputils-extension" / "notification.jupyterlab-settings"
    for each in (folder, news.parent):
        each.mkdir(parents=True)
    (folder / "duel.toml").write_text(duel_text({NAME: 3, "coin": 4}), encoding="utf-8")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    own = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)), metadata=kernel)
    nbformat.write(own, folder / "1-first-tour.ipynb")
    news.write_text('{"fetchNews": "false", "checkForUpdates": false}')
    quiet = {"ServerApp": {"allow_root": True}, "LabApp": {"news_url": None, "extension_manager": "readonly"}}
    (settings / "jupyter_lab_config.json").write_text(json.dumps(quiet))
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_SETTINGS_DIR", "IPYTHONDIR")
    env = os.environ | dict.fromkeys(places, str(settings)) | {"JUPYTERLAB_WORKSPACES_DIR": str(tmp_path / "spaces")}
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "fairfight", "notebooks", str(folder), "--no-browser", "--port", str(port)]
    log = tmp_path / "jupyter.log"
    with log.open("w") as file, subprocess.Popen(command, env=env, stdout=file, stderr=file) as server:
        try:
            yield printed_address(server, log)
            if os.name != "nt":
                server.send_signal(signal.SIGINT)
                assert server.wait(PATIENCE) == 0, log.read_text()
        finally:
            server.kill()


def printed_address(server, log):
    deadline = time.monotonic() + PATIENCE
    while not (found := re.search(r"(http://127\.0\.0\.1:\d+/\S*token=\w+)\s", log.read_text())):
        assert server.poll() is None, log.read_text()
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)
    return found[1]


@pytest.fixture
def page(address):
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1280, "height": 1800})
        page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
        page.set_default_timeout(PATIENCE * 1000)
        sync_api.expect.set_options(timeout=PATIENCE * 1000)
        page.goto(address)
        yield page
        browser.close()


def test_results_show_themselves_and_a_moved_slider_changes_the_win_rate(page):
    """Both strike at once, with chances p and q, so the first wins p(1 - q) / (1 - (1 - p)(1 - q))."""
    expect = sync_api.expect
    expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()

    result, explorer = page.locator(".jp-OutputArea .fairfight").first, page.locator(".fairfight-explorer")
    expect(result).to_contain_text(f"1 {NAME} beats 1 coin: 40% against 20%")
    expect(result.locator("img")).to_be_visible()
    expect(explorer).to_contain_text(f"1 {NAME} beats 1 coin: 40% against 20%")
    picture = explorer.locator("img").get_attribute("src")

    skill = explorer.locator(".widget-slider", has_text="skill").first
    expect(page.locator(".fairfight-replay input[type=range]")).to_be_visible()
    skill.locator(".noUi-handle").hover()
    track = skill.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * 6 / 8, track["y"], steps=6)  # it runs from 0 to 8
    page.mouse.up()
    expect(skill.locator(".widget-readout")).to_have_text("6")
    expect(explorer).to_contain_text(f"1 coin beats 1 {NAME}: 71.4286% against 14.2857%")
    expect(explorer.locator("img")).not_to_have_attribute("src", picture)

    explorer.get_by_role("button", name="Start again").click()
    expect(explorer).to_contain_text("40% against 20%")
    expect(page.locator("mjx-container")).to_have_count(0)
