"""The studio as a designer meets it: a real server, and its page in a real browser. The benchmark uses it too."""

import http.client
import json
import re
import shutil
import subprocess
import sys
from itertools import count
from urllib.parse import urlsplit

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE = 90
"""Seconds, which only a fault or a very busy machine uses up."""

DUEL = """\
# Both strike at once, and a hit kills.
format = 1
name   = "Duel"

[units]
ace  = { skill = 3, cost = 10 }  # the favourite
dud  = { skill = 5, cost = 10 }

[attack]
deals = "d6 >= skill"

[bout]
order = "simultaneous"

[matchups]
duel = { sides = ["1 ace", "1 dud"], win = "35%..45%" }
"""


def duel_odds(first, second):
    """For `DUEL`, with these skills: the first side's wins, the second's, and the draws."""
    p, q = (7 - first) / 6, (7 - second) / 6
    return [it / (p + q - p * q) for it in (p * (1 - q), q * (1 - p), p * q)]


class Server:
    def __init__(self, folder, *arguments):
        self.folder, self._numbers = folder, count()
        command = [sys.executable, "-m", "fairfight", "studio", *arguments, "--port", "0", "--no-browser"]
        self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        self.link = next(filter(None, (re.search(r"http://[^\s#]+", it) for it in self.process.stdout)))[0]
        self.address = urlsplit(self.link)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def game(self, text=DUEL):
        file = self.folder / f"game{next(self._numbers)}.toml"
        file.write_text(text, encoding="utf-8")
        return file

    def request(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection(self.address.netloc, timeout=PATIENCE)
        connection.request(method, path, body, dict(headers))
        return connection.getresponse()

    def call(self, route, **request):
        """The last thing that it says."""
        with self.request("POST", f"{self.address.path}api/{route}", json.dumps(request)) as response:
            return json.loads(response.read().splitlines()[-1])

    def about(self, file):
        return {"game": file.name, "version": self.call("state", game=file.name)["version"]}


class Page:
    """Playwright's, with the studio's own words."""

    def __init__(self, tab):
        self.tab = tab

    def __getattr__(self, name):
        return getattr(self.tab, name)

    def button(self, name):
        return self.get_by_role("button", name=name, exact=True)

    def go(self, screen):
        self.get_by_role("navigation", name="Screens").get_by_role("link", name=screen).click()

    def cell(self, name):
        return self.locator(f"[data-cell={json.dumps(name, ensure_ascii=False)}]")

    def type_into(self, cell, text):
        self.cell(cell).click(position={"x": 8, "y": 8})
        self.keyboard.type(f"{text}\n")

    def paste(self, text):
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.keyboard.press("Control+V")

    def saved(self):
        self.get_by_test_id("saved").get_by_text("Saved in").wait_for()

    def card(self, name="duel"):
        """Once all its games are in."""
        self.saved()
        card = self.get_by_role("article", name=name).and_(self.locator("[aria-busy=false]"))
        card.wait_for()
        return card

    def odds(self, name="duel"):
        """Each side's wins, as the card has them."""
        return self.card(name).locator(".side strong").all_inner_texts()

    def download(self, link):
        with self.expect_download() as started:
            link.click()
        return started.value.path()
