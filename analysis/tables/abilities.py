"""How often each side's abilities are used in a bout or a skirmish, what they spend, and which never are."""

import json
from collections.abc import Iterator
from dataclasses import replace

from fairfight.analysis.answer import Column, Estimate, Table
from fairfight.analysis.matchups.facts import side_names, sides_called
from fairfight.analysis.matchups.special import is_of_a_shipped_table
from fairfight.analysis.playing.played import Played
from fairfight.analysis.tables.grids import side_by_side
from fairfight.analysis.wording import counted, listed
from fairfight.sim.formula.binder import bind
from fairfight.sim.formula.syntax import COUNTS, Formula
from fairfight.sim.formula.terms import constant
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.special.schema import Ability
from fairfight.sim.rules.names import Scope
from fairfight.sim.tally import AbilityRow

MOST_WARNINGS = 6
MOST_ROWS = 16
"""With more, the sides are shown beside each other."""


def tables(played: Played, game_is: str) -> dict[str, Table]:
    """None for a fight without abilities. One that is not sure to come into it has a row only if it was used."""
    game, names = played.matchup.whole_game, side_names(played.matchup)
    uses, spending = [], []
    for row, mean in _counted(played):
        whose = names[row.side], game.document.spelling("abilities", row.ability)
        if row.cost:
            section = "pools" if row.cost in game.special.pools else "counters"
            spending.append((*whose, game.document.spelling(section, row.cost), mean))
        else:
            uses.append((*whose, mean))
    who = [Column("side"), Column("ability")]
    found = {
        "abilities": Table(f"Each ability, in an average {game_is}", [*who, Column("uses", "amount")], uses),
        "spending": Table("What they spend in it", [*who, Column("cost"), Column("spent", "amount")], spending),
    }
    if len(uses) > MOST_ROWS:
        by_side = side_by_side(
            found["abilities"], "ability", "uses", f"Uses of each ability, in an average {game_is}", game.names
        )
        found = {"abilities_by_side": by_side, **found, "abilities": replace(found["abilities"], shown=False)}
    return {name: table for name, table in found.items() if table.rows}


def warnings(played: Played) -> list[str]:
    game, names = played.matchup.whole_game, sides_called(played.matchup)
    idle: dict[str, list[str]] = {}
    for row, mean in _counted(played):
        if not row.cost and not mean.value:
            idle.setdefault(row.ability, []).append(names[row.side])
    never = f"never used {{}} in {counted(played.n, 'game')}" if played.n else "can never use {}"
    of_weapons = {name for key, names in game.special.listed.items() if key[0] == "weapons" for name in names}
    said = [
        f"Warning: {listed(sides)} {never.format(_called(game, name))}."
        + _what_it_waits_for(game.special.abilities[name])
        + " A weapon has it, so see whether that is ever used." * (name in of_weapons)
        for name, sides in idle.items()
    ]
    if len(said) > MOST_WARNINGS:
        rest = [_called(game, name) for name in idle][MOST_WARNINGS - 1 :]
        said[MOST_WARNINGS - 1 :] = [f"Warning: {listed(rest)} went unused too."]
    return said


def _called(game: Game, ability: str) -> str:
    return game.names.ability(game.document.spelling("abilities", ability))


def _counted(played: Played) -> Iterator[tuple[AbilityRow, Estimate]]:
    if rows := played.matchup.ability_rows:
        totals, squares = played.tally.extra["abilities"], played.tally.extra["ability_squares"]
        used = {row[:2] for row, total in zip(rows, totals, strict=True) if total}
        for row, total, squared in zip(rows, totals, squares, strict=True):
            if row.ability not in played.matchup.whole_game.special.abilities:  # it counts a unit's times down
                continue
            if row[:2] in used or not (row.is_granted or _may_go_unused(played.matchup.whole_game, row.ability)):
                yield row, played.mean(total, squared) if total else Estimate.exactly(0)


def _may_go_unused(game: Game, name: str) -> bool:
    """It waits to be called for, is a rule of a shipped game's table, or has been switched off by a ruling."""
    ability = game.special.abilities[name]
    if ability.on == ("called",) or is_of_a_shipped_table(game, "abilities", name):
        return True
    keys = (key for key in ("when", "times") if isinstance(getattr(ability, key), str))
    return any(_is_ruled_out(game, game.formula(getattr(ability, key), "abilities", name, key)) for key in keys)


def _is_ruled_out(game: Game, test: Formula) -> bool:
    """Whether rulings alone make it false."""
    if test.tree.kind == "call" and test.tree.name == "and":
        return any(_is_ruled_out(game, test._replace(tree=part)) for part in test.tree.parts)
    leaves = [node for node in test.tree.walk() if node.kind not in ("number", "word", "call") or node.name in COUNTS]
    is_ruled = bool(leaves) and all(node.kind == "name" and node.name in game.rulings for node in leaves)
    return is_ruled and bind(test, Scope(game)).number(test.place) is constant(0)


def _what_it_waits_for(ability: Ability) -> str:
    """The keys that can have held it back, as the file has them."""
    on = json.dumps(ability.on if ability.on[1:] else ability.on[0])
    keys = [f"on = {on}"] * (not {*ability.on} & {"always", "action", "game_start", "round_start", "turn_start"})
    keys += [f'aims_at = "{ability.aims_at}"'] * (ability.aims_at in ("friends", "fallen"))
    keys += [key for key in ("reach", "when", "costs", "advice") if getattr(ability, key) not in (None, {})]
    keys += [key for key in ("times", "targets") if getattr(ability, key) == 0]
    keys += ["changes"] * bool(ability.changes and ability.when is None and not ability.is_limited)
    look = f" Look at its {listed(f'`{key}`' for key in keys)}." if keys else ""
    return look + " An action that is listed before it is taken first." * (ability.on == ("action",) and not keys)
