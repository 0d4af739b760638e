"""The questions whose answers are kept in `fixtures/format1/results`. Run this file to save those that are new."""

import contextlib
import tempfile
from pathlib import Path

import fairfight as ff

FOLDER = Path(__file__).parent / "fixtures" / "format1" / "results"
HOUSES, CAMP, YARD = "houses.toml", "camp.toml", "yard.toml"
DUEL, COVEN, DAY, MOOR, WELL = "duel.toml", "coven.toml", "day.toml", "moor.toml", "well.toml"
FILES = {
    DUEL: """
format = 1
name = "Bären und Füchse"
[units]
"Bär" = { skill = "3+", health = 2, cost = 6 }
fox = { skill = "4+", cost = 2 }
cub = { skill = "5+", cost = 2 }
[attack]
hit = "d6 + keen >= skill"
deals = "hit"
[rulings.keen]
default = 0
choices = [0, 1]
[scenarios.glade]
rounds = 6
army = [{ unit = "1 Bär", at = [0.5, 0.5] }, { unit = "1 fox", at = [0.5, 1.5] }]
map.rows = "....\\n...."
[matchups]
hunt = { sides = ["1 Bär", "2 cub"], win = "45%..55%" }
""",
    COVEN: """
format = 1
[units]
witch = { health = 3, abilities = ["raise", "Dodge 5+"] }
imp = {}
hunter = { health = 3, abilities = { lucky = 3 } }
[attack]
roll = "d6"
deals = "roll >= 4"
[abilities.raise]
on = "action"
costs.mana = 1
steps.summons.imp = "d6 >= 3"
counters.mana = { start = 1 }
[scenarios.glade]
rounds = 6
army = [{ unit = "1 witch", at = [0.5, 0.5] }, { unit = "1 hunter", at = [0.5, 1.5] }]
map.rows = "....\\n...."
[matchups]
hunt = { sides = ["1 witch", "1 hunter"] }
""",
    DAY: (FOLDER.parents[1] / "format1_added" / "runs.toml").read_text(encoding="utf-8"),
    MOOR: (FOLDER.parents[1] / "format1_added" / "random_tables.toml").read_text(encoding="utf-8"),
    WELL: """
format = 1
[units]
guard = { health = 2, move = 2, reach = 1 }
[attack]
deals = "d6 >= 4"
[measures]
someone_dies = "losses > 0"
left = { formula = "total(health_left)", round = 2 }
[scenarios.well]
rounds = 3
map = { size = [7, 3], hexes = true }
zone = [[1, 1], [2, 3]]
army = [{ unit = "2 guard" }]
objectives = [{ at = [4, 3], name = "the well" }]
[matchups]
watch = { sides = ["2 guard", "1 guard"], measures = { someone_dies = "..10%", left = "2.." } }
""",
    HOUSES: """
format = 1
defaults = { attacks = 0, abilities = ["toss"] }
attack.deals = "0"
abilities.toss = { on = "round_end", steps.scores = "repeat(coins, d2 - 1)" }
scenarios.hall = { rounds = 1, map.size = [8, 8], army = [{ unit = "duke", at = [1, 4] }] }
lists = { points = 12, figures = 1 }
factions = { York.units = ["duke", "earl", "page"], Lancaster.units = ["king", "squire"] }
upgrades.purse = { cost = 2, units = ["duke"], coins = "coins + 6" }
[units]
duke = { cost = 10, coins = 10 }
earl = { cost = 8, coins = 8 }
page = { cost = 6, coins = 6 }
king = { cost = 10, coins = 10 }
squire = { cost = 7, coins = 7 }
""",
    CAMP: """
format = 1
units.hero = { health = 6, abilities = ["nap"] }
units.rat = { health = 2 }
attack.deals = "d6 >= 4"
abilities.nap = { on = "rest", costs.naps = 1, steps.heals = 1 }
counters.naps.start = 1
measures.lost = "losses"
matchups.rats.sides = ["1 hero", "2 rat"]
runs.day.fights = ["rats", "nap", "rats"]
""",
    YARD: """
format = 1
units = { knight = { health = 2 }, page = {} }
attack.deals = "d6 >= 4"
""",
    "games.csv": "matchup,wins,losses\nhunt,3,4\n",
}

# Each has the game that it was first asked of, and how to ask it of any copy of that game.
QUESTIONS = {
    "bout": (DUEL, lambda game: game.changed({"keen": 1, "b.cub.count": 3}).bout("hunt", n=200, seed=7)),
    "bout-exact": ("teddies", lambda game: game.bout("3 naught", "8 commando", exact=True)),
    "skirmish": (DUEL, lambda game: game.skirmish("glade", n=20)),
    "odds": (None, lambda _: ff.odds("2d6")),
    "volley": (DUEL, lambda game: game.odds("hunt")),
    "matrix": (DUEL, lambda game: game.matrix(n=50)),
    "sweep": (DUEL, lambda game: game.sweep("hunt", vary="cub.count=1..3", n=50)),
    "sweep-grid": (DUEL, lambda game: game.sweep("hunt", vary=["cub.count=1..2", "keen"], exact=True)),
    "weights": (DUEL, lambda game: game.weights("hunt", stats="skill")),
    "weights-parts": ("monsters", lambda game: game.weights("gravelgut", "zipwing", stats="a.gravelgut.belly", n=50)),
    "tune": (DUEL, lambda game: game.tune(steps=2)),
    "rulings": (DUEL, lambda game: game.rulings("hunt", n=50)),
    "compare": (
        DUEL,
        lambda game: game.changed({"cub.skill": "5+"}).compare(game.changed({"cub.skill": "3+"}), "hunt"),
    ),
    "break_even": (DUEL, lambda game: game.cost("hunt")),
    "cost": (DUEL, lambda game: game.cost(n=10, points=12)),
    "tactics": ("monsters", lambda game: game.tactics("mirror", n=4)),
    "skill": (COVEN, lambda game: game.changed({"bout.rounds": 6}).skill("hunt", n=40)),
    "bout-players": (COVEN, lambda game: game.bout("hunt", players="random,script", n=40)),
    "check": (DUEL, lambda game: game.check(playtests="games.csv")),
    "findings": (DUEL, lambda game: game.findings(n=50)),
    "holds": (DUEL, lambda game: game.report("report.html", quick=True, sections=[]).results["holds"][0]),
    "replay": (DUEL, lambda game: game.replay("hunt")),
    "replay-skirmish": (DUEL, lambda game: game.replay("glade")),
    "show": (DUEL, lambda game: game.show()),
    "validate": (DUEL, lambda game: game.validate()),
    "games": (None, lambda _: ff.games()),
    "abilities": (None, lambda _: ff.abilities("poison")),
    "run": (DAY, lambda game: game.skirmish("day", n=20)),
    "replay-run": (DAY, lambda game: game.replay("day")),
    "tables": (MOOR, lambda game: game.skirmish(tables=2, n=20)),
    "show-abilities": (COVEN, lambda game: game.show()),
    "bout-abilities": (COVEN, lambda game: game.changed({"raise.steps.summons.imp.2": 2}).bout("hunt", n=200)),
    "bout-exact-abilities": (COVEN, lambda game: game.changed({"bout.rounds": 2}).bout("hunt", exact=True)),
    "volley-abilities": (COVEN, lambda game: game.changed({"hunter.fireball": 2}).odds("1 hunter", "1 witch")),
    "replay-abilities": (COVEN, lambda game: game.changed({"bout.rounds": 3}).replay("hunt", number=1)),
    "skirmish-abilities": (COVEN, lambda game: game.skirmish("glade", n=20)),
    "weights-abilities": (COVEN, lambda game: game.weights("hunt", stats="abilities", n=500)),
    "bout-measures": (WELL, lambda game: game.bout("watch", n=100)),
    "skirmish-mission": (WELL, lambda game: game.skirmish("well", n=20)),
    "replay-mission": (WELL, lambda game: game.replay("well")),
    "sweep-measures": (WELL, lambda game: game.sweep("watch", vary="a.guard.count=1..2", n=50)),
    "check-measures": (WELL, lambda game: game.check(n=200)),
    "tune-measures": (WELL, lambda game: game.tune("watch", vary="a.guard.health", n=200)),
    "show-measures": (WELL, lambda game: game.show()),
    "cost-table": (HOUSES, lambda game: game.cost(on="hall", n=10)),
    "cost-price-list": (HOUSES, lambda game: game.cost(on="hall", n=2)),
    "factions": (HOUSES, lambda game: game.factions(n=20)),
    "prices": (HOUSES, lambda game: game.tune(factions=True, n=40)),
    "show-factions": (HOUSES, lambda game: game.show()),
    "run-spending": (CAMP, lambda game: game.skirmish("day", n=20)),
    "bout-down": (CAMP, lambda game: game.changed({"hero.death_saves": True}).bout("rats", n=20)),
    "skirmish-down": (WELL, lambda game: game.changed({"guard.death_saves": True}).skirmish("well", n=4)),
    "run-down": (CAMP, lambda game: game.changed({"hero.death_saves": True}).skirmish("day", n=20)),
    "cost-unpriced": (YARD, lambda game: game.cost(n=10)),
    "rulings-spreads": (DUEL, lambda game: game.rulings("1 Bär + 1 cub", "2 fox", n=50)),
    "compare-sides": (DUEL, lambda game: game.compare(game.changed({"fox.skill": "3+"}), "glade", n=20)),
    "tactics-losses": ("monsters", lambda game: game.tactics("mirror", n=2)),
    "findings-reasons": (YARD, lambda game: game.findings(n=50)),
}


def write_files():
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty):
        write_files()
        for name, (game, ask) in QUESTIONS.items():
            if not (FOLDER / f"{name}.json").exists():
                ask(game and ff.load(game)).save(FOLDER / f"{name}.json")
