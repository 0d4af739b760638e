"""What to change, in words, from a search for fixes or from fair costs."""

from collections.abc import Mapping, Sequence
from typing import Any

from fairfight.analysis.answer import Answer
from fairfight.analysis.matchups.special import which_number
from fairfight.analysis.matchups.targets import Band
from fairfight.analysis.naming import for_people, names_of
from fairfight.analysis.provenance import game_of
from fairfight.analysis.questions.findings.finding import Finding
from fairfight.analysis.wording import brief, does, listed, number, written
from fairfight.sim.gamefile.game import Game


def remedy(tuned: Answer, fight: str, side: str) -> str:
    """For one of the fights that it aimed at, by what that and its first side are called. Else ""."""
    told = for_people(tuned)
    rows = [row for row in told.tables["matchups"].records() if row["matchup"] == fight and row["aimed_at"]]
    amiss = {row["measure"] for row in rows if row["version"] == "now" and row["verdict"] == "missed"}
    if not amiss:
        return ""
    version = "fix 1" if told.table.rows else "nearest"
    after = [row for row in rows if row["version"] == version and row["measure"] in amiss]
    gives = listed(_outcome(row, side) for row in after) if after else ""
    if not told.table.rows:
        nearest = f" The nearest is to change {after[0]['in_words']}, and then {gives}." if after else ""
        return f"No small change of stats was found that meets every target.{nearest}"
    game = game_of(tuned.provenance)[0]
    first, *others = (_plainly(game, it["changes"], tuned.details["now"]) for it in tuned.summary["fixes"])
    best, is_alone = told.table.records()[0], len({row["matchup"] for row in told.tables["matchups"].records()}) == 1
    said = f"Change {first}. Then {gives}"
    if best["breaks"]:
        said += f", but the target of {best['breaks']} is missed."
    else:
        said += "." if is_alone or len(tuned.provenance.question["targets"]) == 1 else ", and every target is met."
    said += " It may fall just short." * bool(best["verdict"] == "borderline")
    said += " The roll against that number then always goes the same way." * bool(best["off_the_die"])
    return said + (f" Another fix is to change {others[0]}." if others else "")


def repricing(faction: Finding, answers: Sequence[Answer]) -> str:
    """For one that is too strong, its own units that are worth more than they cost. And the other way about."""
    way = 1 if faction.subject.endswith("too strong") else -1
    for priced in (it for it in answers if it.kind == "cost" and "on" in it.details):
        game, names = game_of(priced.provenance)[0], names_of(priced.provenance)
        steps = [
            f"{names.unit(row['unit'])} from {number(row['cost'])} to {number(round(row['fair_cost'].value))}"
            for row in priced.table.records()
            if list(map(names.side, game.factions.of(game.unit_id(row["unit"])))) == [faction.about]
            and row["cost"]
            and min(way * (end - row["cost"]) for end in row["fair_cost"]) > 0
        ]
        if steps:
            return f"Change the cost of {listed(steps, most=4)}, which is what games make them worth. Then test again."
    return faction.change


def _plainly(game: Game, changes: Mapping[str, Any], now: Mapping[str, Any]) -> str:
    """Such as "knight armour from 4 to 3"."""
    said = []
    for path, value in changes.items():
        name, which = game.names.stat(path), which_number(game, path)
        name = f"{which} ({name.partition(' (')[0]})" if which else f"the {name}" if path.endswith(".count") else name
        said.append(f"{name} from {written(now[path])} to {written(value)}")
    return listed(said)


def _outcome(row: Mapping[str, Any], side: str) -> str:
    band, value = Band.of_row(row), row["value"]
    if band.measure == "rounds":
        return f"a game lasts {number(value.rounded(1))} rounds"
    what = f'"{band.own}" is' if band.own else "draws are" if band.measure == "draws" else does(side, "wins")
    return f"{what} {brief(value, band.kind)}"
