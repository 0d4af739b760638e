"""What to change, in words, from a search for fixes."""

from collections.abc import Mapping
from typing import Any

from fairfight.analysis.answer import Answer
from fairfight.analysis.matchups.special import which_number
from fairfight.analysis.matchups.targets import Band
from fairfight.analysis.naming import for_people
from fairfight.analysis.provenance import game_of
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
