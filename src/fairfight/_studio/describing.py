"""What the page shows of a game as it now is. web/src/app/types.ts has the same shapes."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fairfight._studio import live
from fairfight._studio.editing.grid import grid
from fairfight._studio.folder import files_here, games_here
from fairfight._studio.snapshot import Snapshot
from fairfight._studio.troubles import told
from fairfight._studio.workspace import Workspace
from fairfight.analysis.questions.special_rules import special_rules
from fairfight.analysis.report.titles import titled
from fairfight.analysis.wording import written
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.finding import SHEET_ENDINGS
from fairfight.sim.gamefile.game import Game, flattened
from fairfight.sim.gamefile.names import spoken
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.matchups.engines import engine_of


def state(workspace: Workspace) -> dict[str, Any]:
    now, pinned, text = workspace.now(), workspace.pinned, None
    with suppress(InputError):
        text = now.text if now.files else None
    return {
        "version": now.version,
        "pinned": pinned and pinned.version,
        "text": text,
        "mistake": now.mistake and told(now.mistake),
        "undo": workspace.done[-1].label if workspace.done else None,
        "redo": workspace.undone[-1].label if workspace.undone else None,
        "game": None if now.mistake else _game(now, pinned.game if pinned else None),
    }


def _game(now: Snapshot, pinned: Game | None) -> dict[str, Any]:
    game, tables = now.game, now.game.document.tables
    steps = vocabulary(game).step_lists if game.reads_abilities else {}
    return {
        "title": game.file.name or titled(spoken(now.path.stem)),
        "readings": game.document.readings,
        "hasOwnEngine": not game.reads_abilities,
        "units": grid(game, "units", pinned),
        "weapons": grid(game, "weapons", pinned),
        "upgrades": grid(game, "upgrades", pinned),
        "hasFactions": bool(game.factions.units),
        "abilities": list(abilities(game)),
        "counters": list(game.file.counters),
        "steps": [
            {"key": key, "steps": list(flattened(it.model_dump(exclude_defaults=True)))} for key, it in steps.items()
        ],
        "bout": tables.get("bout", {}),
        "rulings": [
            {"key": key, "name": game.names.question(key), "why": it.why}
            | {"choices": [(written(choice), game.names.answer(key, choice)) for choice in it.alternatives]}
            for key, it in game.file.rulings.items()
        ],
        "fights": [it.described(game) for it in live.fights(game)],
        "scenarios": [{"key": it, "name": game.names.fight(it)} for it in engine_of(game).scenarios(game)],
        "runs": [{"key": it, "name": game.names.fight(it)} for it in game.special.runs],
        "tactics": list(dict.fromkeys([*tables.get("tactics", ()), "random"])),
        "words": sorted({*vocabulary(game).names, *(name for it in steps.values() for name in it.named)}),
        "otherGames": [it.name for it in games_here() if it != now.path],
        "sheets": [it.name for it in files_here(SHEET_ENDINGS)],
    }


def abilities(game: Game) -> Iterator[dict[str, Any]]:
    """`fields` are what the game file says of one: none for a rule that is the library's alone."""
    own = game.document.tables.get("abilities", {})
    for row in special_rules(game)["abilities"].records():
        if (key := plain_name(row["name"])) in game.special.abilities and row["kind"].endswith("ability"):
            yield {
                "key": key,
                "name": game.names.ability(key),
                "sentence": row["rule"],
                "who": row["who"],
                "fields": dict(flattened(own[key])) if key in own else None,
                "bearers": [
                    {"section": at[0] if at[1:] else "units", "row": game.document.spelling(*at) if at[1:] else ""}
                    | {"number": listed[key]}
                    for at, listed in game.special.listed.items()
                    if key in listed
                ],
            }
