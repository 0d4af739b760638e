"""How far a verdict holds, in words. The rows are those of `holds`, in the game's own words."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from fairfight.analysis.questions.holds import FACTORS, is_a_flip, may_flip
from fairfight.analysis.wording import counted, does, listed, opening, percent, rough_percent

Row = Mapping[str, Any]
SWING = 0.1
"""A sure move in wins of this much is told, even if no verdict changes."""
ROUGH = 0.04
"""With margins wider than this, finding no flip says little."""
_KINDS = {
    "targeting": ("way of choosing whom to attack", "ways of choosing whom to attack"),
    "tactics": ("other tactic", ""),
    "rulings": ("other reading of the rules", "other readings of the rules"),
    "maps": ("other random map", ""),
}


class Limit(NamedTuple):
    """What one factor does to the verdicts."""

    factor: str
    state: Literal["flips", "swings", "holds"]
    words: str


def limits(rows: Sequence[Row], *, names_fights: bool) -> list[Limit]:
    """One for each factor that was tried."""
    by_factor = {factor: [row for row in rows if row["factor"] == factor] for factor in FACTORS}
    found = [_limit(factor, own, names_fights) for factor, own in by_factor.items() if own]
    replayed = dict.fromkeys(row["matchup"] for row in by_factor["players"])
    if replayed and any(row["matchup"] not in replayed for row in rows):
        found[0] = found[0]._replace(words=f"{found[0].words} Other players were tried only in {listed(replayed)}.")
    return found


def how_far(rows: Sequence[Row]) -> str:
    """For one fight: what flips or swings it, and then all that does not."""
    found = limits(rows, names_fights=False)
    steady = [_tried([row for row in rows if row["factor"] == it.factor]) for it in found if it.state == "holds"]
    said = [it.words for it in found if it.state != "holds"]
    return " ".join([*said, *([f"It holds under {listed(steady)}{_roughly(rows)}."] if steady else [])])


def ranging(rows: Sequence[Row], column: str, what: str) -> str:
    """How far one of the figures that are watched goes over the trials of one fight."""
    if not (rows := [row for row in rows if row[column]]):
        return ""
    tried = listed(_tried(own) for factor in FACTORS if (own := [row for row in rows if row["factor"] == factor]))
    least, most = (pick(rows, key=lambda row: row[column].value) for pick in (min, max))
    ends = " to ".join(dict.fromkeys(percent(row[column]) for row in (least, most)))
    return f"Under {tried}, {what} {ends}."


def _limit(factor: str, rows: Sequence[Row], names_fights: bool) -> Limit:
    if flips := sorted(filter(is_a_flip, rows), key=lambda row: (row["target_change"] != "now missed", -row["size"])):
        top, fight = flips[0], flips[0]["matchup"] if names_fights else "it"
        turned = {"now met": f"{fight} meets its target", "now missed": f"{fight} misses its target"}
        effect = turned.get(top["target_change"], f"another side is ahead in {top['matchup']}")
        others = list(dict.fromkeys(row["way"] for row in flips if row["way"] != top["way"]))
        more = f"; or in {counted(len(others) - 2, 'other way')}" if others[2:] else ""
        also = f" A verdict also flips if {'; or if '.join(others[:2])}{more}." if others else ""
        return Limit(factor, "flips", f"If {top['way']}, {effect}{_figures(top)}.{also}")
    moved = [row for row in rows if "win" in row["moved"]]
    if swings := [row for row in moved if abs(row["change"].value) >= SWING or may_flip(row)]:
        top = max(swings, key=lambda row: (may_flip(row), abs(row["change"].value)))
        where = f" in {top['matchup']}" * names_fights
        words = f"If {top['way']}, the odds move{where}{_figures(top)}. " + (
            "That is too near the edge of the target to call." if may_flip(top) else "The verdict stands."
        )
        return Limit(factor, "swings", words)
    return Limit(factor, "holds", opening(f"no verdict changes under {_tried(rows)}{_roughly(rows)}."))


def _figures(row: Row) -> str:
    if "win" not in row["moved"]:
        return ""
    return f": {does(row['side'], 'wins')} {rough_percent(row['after'])} in place of {rough_percent(row['before'])}"


def _tried(rows: Sequence[Row]) -> str:
    if rows[0]["factor"] == "players":
        return "trained computer players" if "trained" in rows[0]["way"] else "scripted players"
    return counted(len({row["way"] for row in rows}), *_KINDS[rows[0]["factor"]])


def _roughly(rows: Sequence[Row]) -> str:
    margin = max(row["after"].margin for row in rows)
    return f", though those trials are good only to ±{margin * 100:.0f} points" if margin > ROUGH else ""
