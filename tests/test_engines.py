"""What `fairfight.engines` promises to a package that adds a game."""

import inspect
import re
import sys
import tomllib
from itertools import count
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

import fairfight as ff
from fairfight import engines
from fairfight.engines import Bout, Engine, Figure, conformance_faults
from fairfight.sim.loading import load
from fairfight.sim.matchups import engines as inner
from fairfight.sim.run import identity
from fairfight.sim.tally import MEASURES

ROOT = Path(__file__).parents[1]
CONKERS = ROOT / "examples" / "conkers" / "conkers.toml"
PROMISED = {
    Engine: {"check(stats)", "fight(bout)"},
    Bout: {"sides", "dice", "rulings", "range", "rounds()", "attack(attacker, target, text='')"}
    | {"hurt(figure, damage)", "heal(figure, health)", "flee(figure)"},
    Figure: {"name", "side", "stats", "health_left", "is_in"},
}
GAME = """format = 1
engine = "own"
defaults = { health = 3 }
units.knight = { might = 2, tags = ["noble"] }
units.rat = { health = 1 }
rulings.rain.default = false
bout.rounds = 4
matchups.duel.sides = ["1 knight", "2 rat"]
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Offers engines as a package would that pip has installed."""

    def offer(**offered):
        (installed := tmp_path / "some_engines-1.dist-info").mkdir()
        (installed / "METADATA").write_text("Name: some-engines\nVersion: 1\n")
        lines = "".join(f"{name} = {where}\n" for name, where in offered.items())
        (installed / "entry_points.txt").write_text(f"[fairfight.engines]\n{lines}")
        monkeypatch.syspath_prepend(tmp_path)

    inner._engine.cache_clear()
    yield offer
    inner._engine.cache_clear()


@pytest.fixture
def conkers(install, monkeypatch):
    project = tomllib.loads((CONKERS.parent / "pyproject.toml").read_text())["project"]
    install(**project["entry-points"]["fairfight.engines"])
    monkeypatch.syspath_prepend(CONKERS.parent)


@pytest.fixture
def game_played_by(install, tmp_path, monkeypatch):
    def write(fight, text=GAME):
        module = ModuleType("own_rules")
        module.Own = type("Own", (Engine,), {"fight": lambda self, bout: fight(bout), "__module__": "own_rules"})
        monkeypatch.setitem(sys.modules, "own_rules", module)
        install(own="own_rules:Own")
        (tmp_path / "own.toml").write_text(text)
        return tmp_path / "own.toml"

    return write


def surface(kind):
    for name, member in vars(kind).items():
        if callable(member) and not name.startswith("_"):
            taken = list(inspect.signature(member).parameters.values())[1:]
            yield f"{name}({', '.join(str(it.replace(annotation=it.empty)) for it in taken)})"
        elif not name.startswith("_"):
            yield name


def test_the_promised_names_are_these_and_the_manual_has_them():
    assert engines.__all__ == ["Bout", "Engine", "Figure", "conformance_faults"]
    assert {kind: set(surface(kind)) for kind in PROMISED} == PROMISED
    manual = (ROOT / "docs" / "engines.md").read_text(encoding="utf-8").replace('"', "'")
    listed = set(re.findall(r"`((?:Engine|Bout|Figure)\.[^`]+)`", manual))
    assert listed == {f"{kind.__name__}.{name}" for kind, names in PROMISED.items() for name in names}


def test_the_example_conforms_and_plays_at_its_own_odds(conkers):
    assert conformance_faults(CONKERS) == []
    game, chance = ff.load(CONKERS), (1 / 2) / (1 - 1 / 2 * 1 / 2)  # the first to hit wins, and the first side starts
    result = game.bout("1 fresh", "1 fresh", n=3000)
    assert abs(result.table["win"][0] - chance) < 4 * (chance * (1 - chance) / 3000) ** 0.5
    wins = game.sweep("1 fresh", "1 baked", vary="fresh.swing=1,7", n=50).table["win"]
    assert wins.tolist() == [1, 0]


def test_an_engine_judges_stats_wherever_they_are_given(conkers, tmp_path):
    (tmp_path / "bad.toml").write_text(CONKERS.read_text().replace("swing = 5", 'swing = "d6"'))
    with pytest.raises(ff.InputError, match=r"line 8, units.baked: a conker needs a whole number"):
        load(tmp_path / "bad.toml")
    for side, message in (("1 fresh[swing=d6]", "needs a whole number"), ("1 fresh[health=0]", "health cannot be 0")):
        with pytest.raises(ff.InputError, match=message):
            ff.load(CONKERS).bout(side, "1 baked", n=1)


def test_an_edit_to_the_engine_is_an_edit_to_the_code_that_runs(conkers):
    matchup = inner.bout(load(CONKERS), "fresh", "baked")
    assert CONKERS.with_name("fairfight_conkers.py") in identity._other_sources(matchup)


def test_a_fight_sees_the_game_as_it_was_asked_for(game_played_by):
    seen = []
    game = load(game_played_by(seen.append)).changed("rain", True)
    inner.bout(game, "1 knight[might=5]", "2 rat").changed("range", 7).record(0, 0)
    [bout] = seen
    [knight], rats = bout.sides
    assert (dict(bout.rulings), bout.range, list(bout.rounds())) == ({"rain": True}, 7, [1, 2, 3, 4])
    assert (knight.name, knight.side, dict(knight.stats)) == ("knight 1", 0, {"health": 3, "might": 5, "noble": True})
    assert [(rat.name, rat.side, rat.health_left, rat.is_in) for rat in rats] == [
        (f"rat {n}", 1, 1, True) for n in (2, 3)
    ]


def test_what_a_fight_does_is_what_is_counted(game_played_by):
    def fight(bout):
        [knight], [first, second] = bout.sides
        for _ in bout.rounds():
            bout.attack(first, knight)
            bout.hurt(knight, 2)
            bout.heal(knight, 9)
            bout.attack(knight, first)
            bout.hurt(first, 5)
            bout.hurt(first, 5)
            bout.flee(second)

    file = game_played_by(fight)
    tally = inner.bout(load(file), "1 knight", "2 rat").play(0, 0, np.zeros(1, np.int8))
    knight, rats = ({name: n for name, n in zip(MEASURES, row, strict=True) if n} for row in tally.squads.tolist())
    assert knight == {"attacks": 1, "dealt": 1, "wasted": 4, "taken": 2, "healed": 2}
    assert rats == {"attacks": 1, "dealt": 2, "taken": 1, "dead": 1, "fled": 1}
    assert (tally.wins.tolist(), tally.rounds.tolist()) == ([1, 0, 0], [0, 1, 0, 0, 0])
    assert conformance_faults(file) == []


@pytest.mark.parametrize(
    ("fight", "ending"),
    [
        (lambda bout: list(bout.rounds()), "round limit"),
        (lambda bout: next(bout.rounds()), "time called"),
        (lambda bout: [bout.flee(figure) for side in bout.sides for figure in side], "both out"),
    ],
)
def test_the_ways_to_draw(game_played_by, fight, ending):
    record = inner.bout(load(game_played_by(fight)), "knight", "rat").record(0, 0)
    assert (record.winner, record.ending) == (None, ending)


@pytest.mark.parametrize("rule", ['attack.deals = "d6"', 'bout.order = "cards"'])
def test_rules_that_the_engine_would_pass_over_are_refused(game_played_by, rule):
    with pytest.raises(ff.InputError, match=r"line 9, .*: the own engine does not read this"):
        load(game_played_by(print, GAME + rule))


@pytest.mark.parametrize(("where", "message"), [("random:Random", "is not an engine"), ("random:Own", "be loaded")])
def test_a_package_that_offers_no_engine_is_named(install, tmp_path, where, message):
    install(own=where)
    (tmp_path / "own.toml").write_text(GAME)
    with pytest.raises(ff.InputError, match=f"line 2, engine: .*{message}"):
        load(tmp_path / "own.toml")


def test_the_conformance_test_finds_other_luck_than_the_dice(game_played_by):
    calls = count()
    file = game_played_by(lambda bout: next(calls) < 10 and bout.flee(bout.sides[0][0]))
    assert any("one seed gives different tallies" in fault for fault in conformance_faults(file))


def test_the_conformance_test_finds_the_dead_fighting_on(game_played_by):
    def fight(bout):
        [knight], [first, _] = bout.sides
        for _ in bout.rounds():
            bout.attack(first, knight)
            bout.hurt(first, 1)

    assert any("done by a figure that is out" in fault for fault in conformance_faults(game_played_by(fight)))
