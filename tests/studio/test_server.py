"""The real server, without a browser: whom it lets in, what they can reach, and how it starts and stops."""

import base64
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

import pytest
from studio_driver import DUEL, PATIENCE, Server

from fairfight._cli import run
from fairfight._studio.asking.forms import forms
from fairfight._studio.requests import MOST_BYTES
from fairfight._studio.routes import routes

ROUTES = [it.path.replace("{name}", "x.png") or "/studio.js" for it in routes("token").routes[0].routes]


@pytest.mark.parametrize("route", ["/", *ROUTES])
def test_every_route_refuses_without_the_token_or_from_elsewhere(server, route):
    token, port = server.address.path.rstrip("/"), server.address.port

    def status(path, **headers):
        with server.request("POST" if "api" in route else "GET", path + route, "{}", headers) as response:
            return response.status

    assert status(token, Origin=f"http://127.0.0.1:{port}") in (200, 400, 404)
    refused = [status(""), status(token[:-1]), status(f"{token}x"), status("/%C3%A9")]
    refused += (status(token, Host=it) for it in ("studio.example", f"studio.example:{port}", "127.0.0.1:1"))
    refused += (status(token, Origin=it) for it in ("http://studio.example", "null", "http://127.0.0.1:1"))
    assert refused == [403] * 10


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_it_listens_on_the_loopback_address_alone(server):
    tables = [it for it in map(Path, ("/proc/net/tcp", "/proc/net/tcp6")) if it.exists()]
    rows = [line.split() for it in tables for line in it.read_text().splitlines()[1:]]
    port = f":{server.address.port:04X}"
    assert [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"] == [f"0100007F{port}"]


def test_no_request_can_name_a_file_outside_the_folder(server, tmp_path):
    (outside := tmp_path / "outside.toml").write_text(DUEL)
    (sheet := tmp_path / "outside.csv").write_text("Unit,Skill\nspy,3\n")
    about, up = server.about(file := server.game()), os.path.relpath(outside, server.folder)
    (server.folder / "link.toml").symlink_to(outside)
    for name in (str(outside), up, up.replace("/", "\\"), "link.toml", "~/outside.toml"):
        assert "trouble" in server.call("state", game=name)
        assert "trouble" in server.call("ask", **about, question="compare", values={"old": name})
        assert (
            "outside the game's"
            in server.call("text", **about, text=f"extends = {json.dumps(name)}")["trouble"]["cause"]
        )
        assert "trouble" in server.call("preview", files={name + ".csv": ""}) or name == "link.toml"
    for value in (
        str(sheet),
        {"file": "a.csv", "upgrades": str(sheet)},
        {"file": "a.csv", "more": [f"{sheet}"]},
        {"File": f"{tmp_path}/b.xlsx#Orcs"},
    ):
        edit = {"op": "set", "key": ["Sheet"], "value": value}
        assert "outside the game's" in server.call("edit", **about, edits=[edit])["trouble"]["cause"]
    for question, values in (("check", {"playtests": str(sheet)}), ("tune", {"write": up}), ("bout", {"output": up})):
        assert "trouble" in server.call("ask", **about, question=question, values=values)
    flag = server.call("ask", **about, question="bout", values={"first": f"--output={tmp_path}/x.csv"})
    assert "only one side" in flag["trouble"]["cause"]
    upload = base64.b64encode(f"extends = {json.dumps(str(outside))}".encode()).decode()
    assert "another folder" in server.call("take_in", files={"mine.toml": upload})["trouble"]["cause"]
    with server.request("GET", f"{server.address.path}../guard.py") as response:
        assert response.status == 404
    assert (file.read_text(), sorted(tmp_path.iterdir())) == (DUEL, [sheet, outside])


def test_a_game_that_already_draws_on_another_folder_can_be_edited(server, tmp_path):
    (base := tmp_path / "base.toml").write_text(DUEL)
    file = server.game(f"extends = {json.dumps(str(base))}\n")
    server.call(
        "edit", **server.about(file), edits=[{"op": "cells", "section": "units", "rows": {"ace": {"skill": "2"}}}]
    )
    assert (file.read_text().split("\n", 1)[1], base.read_text()) == ("\n[units]\nace = { skill = 2 }\n", DUEL)


def test_a_request_that_is_too_large_or_misshapen_gets_a_message(server):
    about = server.about(file := server.game())
    assert "That is the limit" in server.call("text", **about, text="#" * MOST_BYTES)["trouble"]["fix"]
    assert "over 10 MB" in server.call("text", **about, text="#" * 10_000_001)["trouble"]["cause"]
    for edits in (
        [{"op": "burn"}],
        "all",
        [{"op": "set", "key": []}],
        [{"op": "set", "key": ["format", "x"], "value": 1}],
    ):
        assert "fault" not in server.call("edit", **about, edits=edits)["trouble"]["cause"]
    assert file.read_text() == DUEL


def test_an_edit_against_a_version_that_is_gone_writes_nothing(server):
    about = server.about(file := server.game())
    file.write_text(DUEL + "# from a text editor\n")
    assert server.call("text", **about, text="format = 1")["trouble"]["isStale"]
    assert file.read_text() == DUEL + "# from a text editor\n"


def test_no_form_has_an_option_that_writes_a_file_or_reaches_another_machine():
    flags = {it.flag for form in forms().values() for it in form.fields}
    assert {"--seed", "--vary"} <= flags
    assert not flags & {"--output", "--plot", "--write", "--cluster"}
    assert not forms().keys() & {"new", "studio", "notebooks"}


def busy_seconds(pid):
    """Of a process and its children that are still running."""
    children = [child for it in Path(f"/proc/{pid}/task").glob("*/children") for child in it.read_text().split()]
    ticks = [Path(f"/proc/{it}/stat").read_text().rpartition(")")[2].split()[11:13] for it in (pid, *children)]
    return sum(int(it) for pair in ticks for it in pair) / os.sysconf("SC_CLK_TCK")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("route", ["odds", "ask"])
def test_work_stops_when_nobody_listens(server, route):
    """Either would take hours."""
    endless = DUEL.replace("1 ace", "900 ace").replace("1 dud", "900 dud").replace("cost = 10", "health = 90")
    more = {"scenario": ""} if route == "odds" else {"question": "bout", "values": {"first": "duel", "n": "1e12"}}
    request = json.dumps(server.about(server.game(endless)) | more)
    with server.request("POST", f"{server.address.path}api/{route}", request) as response:
        assert json.loads(response.readline()).keys() & {"fight", "progress"}
    deadline, before = time.monotonic() + PATIENCE, -1
    while before != (before := busy_seconds(server.process.pid)):
        assert time.monotonic() < deadline
        time.sleep(0.3)


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
def test_a_shipped_game_is_copied_and_ctrl_c_stops_the_studio(tmp_path):
    with Server(tmp_path, "beary") as own:
        assert own.call("state", game="beary.toml")["game"]["title"] == "Beary Simple Wargame"
        own.process.send_signal(signal.SIGINT)
        assert own.process.wait(PATIENCE) == 130


def test_a_port_that_is_taken_or_a_game_that_is_missing_gets_a_message(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("units.csv").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        cases = {f"--port {taken.getsockname()[1]}": "Give another", "--port 70000": "cannot be a port"}
        for arguments, words in (
            cases | {"nope --port 0": "no game or file", "units.csv --port 0": "drop this"}
        ).items():
            assert run(["studio", *arguments.split()]) == 2
            assert words in capsys.readouterr().err
