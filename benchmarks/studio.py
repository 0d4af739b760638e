"""The studio in Chromium: from a key press to a first figure, against the same command; and scrolling 500 units."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import fairfight as ff

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from studio_driver import CHROMIUM, OFFLINE, Page, Server  # noqa: E402

REPEATS, UNITS = 5, 500
PAUSE_MS = 1000
OVER_A_SHEET = """format = 1
sheet = "units.csv"
attack.deals = "if(d6 >= skill and d6 < target.save, damage, 0)"
matchups.first = { sides = ["5 unit 1", "5 unit 2"] }
"""
CASES = (
    ("a bout of teddies", "teddies", "naught.armour", "Commandos", ["bout", "naughts_v_commandos"]),
    ("a skirmish of warbands", "warbands", "marshal.health", "ley lines", ["skirmish", "ley_lines"]),
    (f"a bout from {UNITS} units", "many", "unit 1.health", "first", ["bout", "first"]),
)
TIME_THE_NEXT_EDIT = """card => {
    window.taken = new Promise((done) => addEventListener("keydown", ({ key, timeStamp }) => {
        let wasStale = false;
        if (key.startsWith("Arrow")) new MutationObserver((_, observer) => {
            const isStale = !!card.querySelector(".out-of-date");
            if (wasStale && !isStale) requestAnimationFrame(() => done(performance.now() - timeStamp));
            if (wasStale && !isStale) observer.disconnect();
            wasStale ||= isStale;
        }).observe(card, { subtree: true, attributes: true });
    }, true));
}"""
SCROLL = """async grid => {
    const times = [];
    for (grid.scrollTop = 0; grid.scrollTop + grid.clientHeight < grid.scrollHeight - 1; grid.scrollTop += 108) {
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((it, place) => it - times[place]);
}"""


def write_games(folder: Path) -> None:
    ff.new(folder / "teddies.toml", from_="teddies")
    ff.new(folder / "warbands.toml", from_=ROOT / "examples" / "warbands.toml")
    rows = (
        f"unit {it},{2 + it % 4}+,{3 + it % 4},d{3 + it % 4},{2 + it % 5},{1 + it % 3},{5 + it % 20}"
        for it in range(UNITS)
    )
    (folder / "units.csv").write_text(
        "\n".join(["Unit,Skill,Save,Damage,Health,Attacks,Cost", *rows]), encoding="utf-8"
    )
    (folder / "many.toml").write_text(OVER_A_SHEET, encoding="utf-8")


def first_figure(page: Any, fight: str, way: str) -> float:
    """In seconds, until it is drawn. The cell that has the focus is stepped, while the last edit's games still run."""
    page.get_by_role("article", name=fight).first.evaluate(TIME_THE_NEXT_EDIT)
    page.wait_for_timeout(PAUSE_MS)
    page.keyboard.press(f"Alt+Arrow{way}")
    return float(page.evaluate("taken")) / 1000


def commanded(file: Path, question: list[str]) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "fairfight", question[0], str(file), *question[1:]]
    subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as name, Server(folder := Path(name)) as server, sync_playwright() as playwright:
        write_games(folder)
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = Page(browser.new_page(viewport={"width": 1280, "height": 800}))
        page.set_default_timeout(300_000)
        for title, game, cell, fight, question in CASES:
            page.goto(f"{server.link}#{game}.toml")
            page.cell(cell).click(position={"x": 8, "y": 8})
            page.get_by_role("article", name=fight).first.locator("strong").first.wait_for()
            ways = ["Up", *["Up", "Down"] * REPEATS][:REPEATS]  # never back to the pinned version
            edits = [first_figure(page, fight, way) for way in ways]
            page.get_by_role("article", name=fight).first.and_(page.locator("[aria-busy=false]")).wait_for()
            shown = float(page.get_by_role("article", name=fight).first.locator("strong").first.inner_text()[:-1])
            asked = getattr(ff.load(file := folder / f"{game}.toml"), question[0])(question[1])
            if abs(shown - 100 * asked.table["win"][0]) > 0.5:
                sys.exit(f"the studio and the API differ on {title}")
            page.go("Report")  # where nothing is played
            command, edit = min(commanded(file, question) for _ in range(3)), statistics.median(edits)
            print(
                f"  {title:24} command {command:.2f} s, first figure {edit:.3f} s: {edit / command:.2f} times",
                flush=True,
            )
        page.go("Units")
        frames = sorted(page.get_by_role("grid").evaluate(SCROLL))
        middle, slow = frames[len(frames) // 2], frames[len(frames) * 95 // 100]
        print(f"  Scrolling through {UNITS} units, a frame takes {middle:.0f} ms, and 19 in 20 at most {slow:.0f} ms.")
