"""The warning that a result carries when its game file leaves rules out."""

from collections.abc import Iterable
from dataclasses import replace

from fairfight.analysis.answer import Answer, Provenance
from fairfight.analysis.wording import counted, listed
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.left_out import LEFT_OUT

MOST_UNITS = 6
MOST_RULES = 8


def with_left_out(answer: Answer) -> Answer:
    """A saved result has its warnings already."""
    new = [note for note in left_out_notes(answer.provenance) if note not in answer.notes]
    return replace(answer, notes=[*answer.notes, *new]) if new else answer


def units_to_name(game: Game, played: Iterable[str]) -> Iterable[str]:
    """For an answer about many fights: every unit, unless that would warn of those that took no part."""
    return dict.fromkeys(played) if LEFT_OUT in game.document.tables else game.file.units


def left_out_notes(origin: Provenance) -> list[str]:
    """For the units that took part, or for all if the answer does not name them."""
    if origin.game_tables.get("engine") or "formula" in origin.question:
        return []
    left_out = origin.game_tables.get(LEFT_OUT, {})
    by_unit = {unit: rules for unit, rules in left_out.get("units", {}).items() if rules}
    notes = [f"Warning: played without {_some(left_out['game'])}."] if left_out.get("game") else []
    names = (title if plain_name(title) in by_unit else title.partition("[")[0] for title in origin.stats)
    lacking = [name for name in dict.fromkeys(names) if plain_name(name) in by_unit]
    if len(lacking) > MOST_UNITS or (by_unit and not origin.stats):
        units = listed(lacking, most=MOST_UNITS) if lacking else counted(len(by_unit), "unit")
        return [*notes, f"Warning: some rules of {units} are not played. The game file lists them under [left_out]."]
    return [*notes, *(f"Warning: {name} is played without {_some(by_unit[plain_name(name)])}." for name in lacking)]


def _some(rules: list[str]) -> str:
    return listed(rules, "or", most=MOST_RULES)
