"""Every key that a game file accepts either can change play or draws a warning. A new key needs a case here."""

import copy
import tomllib
import typing
from dataclasses import astuple
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import quick_toml
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import random_game

import fairfight as ff
from fairfight.sim.gamefile.checking import Section
from fairfight.sim.gamefile.schema import GameFile
from fairfight.sim.loading import loads
from fairfight.sim.rules.skirmish.schema import TableFile

GAME = tomllib.loads(Path(__file__).with_name("every_key.toml").read_text(encoding="utf-8"))
SIDES = ("3 archer + 2 knight + healer", "3 knight + 2 archer + healer")
FIELD, OWN, BOWS, WOOD = "scenarios.field", "tactics.own", "tactics.own.roles.bows", "terrain.wood"
SHAPE, SQUAD = f"{FIELD}.map.shapes.0", f"{FIELD}.army.0"
GRID = {f"{FIELD}.map.grid": True}
ROWS = {f"{FIELD}.map": {"rows": ["." * 16] * 4 + ["......TTTT......"] * 4 + ["." * 16] * 4, "legend": {"T": "wood"}}}
BOGS = {"terrain": "bog", "count": 8, "size": 2}
SCATTER = {f"{FIELD}.map.size": [24, 24], f"{FIELD}.map.scatter": [BOGS]}
INITIATIVE = {"bout.order": "initiative"}
ROLLED = {"skirmish.order": "initiative", "skirmish.initiative": "d3"}
TEAMS = {f"{FIELD}.teams": {"red": {}, "blue": {}}}
BASE = {f"{FIELD}.base": {"pieces": "tower"}}
HILL = {f"{FIELD}.hill": {"at": [8, 6]}}
TAKEOVER = {f"{FIELD}.takeover": {"within": 3}}
ROLLED_FIRST = {"roll": "d6", **GAME["attack"], "hit": "roll - target.armour - target.cover >= needs"}
OF_BOUTS = ("GameFile", "Unit", "Weapon", "Steps", "Counter", "Ruling", "Bout", "SideTargets", "Answer")
FEW = {"skirmish.activations": 3}
SITE = {"at": [7, 6], "within": 2}
SITES = {f"{FIELD}.objectives": [SITE], f"{FIELD}.flag": None}
ZONE = [[0, 0], [5, 12]]
UNPLACED = {f"{FIELD}.zone": [[0, 0], [2, 3]], f"{SQUAD}.at": None}
ZEAL = {"skirmish.abilities.zeal": {"on": "turn_end", "steps": {"heals": 1}}, "skirmish.defaults.abilities": ["zeal"]}

# Each case is where to write, what, and what else the key needs. Those under a table's keys are played on the table.
CASES = {
    "GameFile.units": ("units.knight.health", 6),
    "GameFile.defaults": ("defaults.power", 2),
    "GameFile.weapons": ("weapons.bow.reload", 3),
    "GameFile.attack": ("attack.suffers", "d6 == 1"),
    "GameFile.attacks": ("attacks.aid.mends", 3),
    "GameFile.turn_start": ("turn_start.skips", "d2 == 1"),
    "GameFile.round_end": ("round_end.flees", "d6 == 1"),
    "GameFile.dice": ("dice.luck", [1, 2]),
    "GameFile.tables": ("tables.far.else", 3),
    "Unit.tags": ("units.knight.tags", ["quick"]),
    "Unit.weapons": ("units.knight.weapons", ["bow"]),
    "Weapon.uses": ("weapons.sword.uses", "aid"),
    "Weapon.aims_at": ("weapons.salve.aims_at", "enemies"),
    "Weapon.tags": ("weapons.sword.tags", ["quick"]),
    "Steps.gives": ("attack.gives.dazed", 0),
    "Steps.gains": ("attack.gains.dazed", 1),
    "Counter.max": ("counters.dazed.max", 3),
    "Counter.start": ("counters.dazed.start", 1),
    "Counter.effects": ("counters.dazed.effects.power", 3),
    "Counter.ends": ("counters.dazed.ends", True),
    "Counter.ends_at": ("counters.dazed.ends_at", "turn_start"),
    "Counter.held_by": ("counters.dazed.held_by", "side"),
    "Counter.grants": ("counters.dazed.grants", ["Deadly(2)"]),
    "Counter.lasts": ("counters.dazed.lasts", 1),
    "Counter.until": ("counters.dazed.until", "next_turn_start"),
    "Counter.needs": ("counters.dazed.needs", "cover"),
    "Ruling.default": ("rulings.needs.default", 5),
    "Bout.order": ("bout.order", "cards"),
    "Bout.first": ("bout.first", "listed"),
    "Bout.activations": ("bout.activations", 2),
    "Bout.rolls": ("bout.rolls", "squad"),
    "Bout.cards": ("bout.cards", "1 + 2 * quick", {"bout.order": "cards"}),
    "Bout.initiative": ("bout.initiative", "d3 + 5 * quick", INITIATIVE),
    "Bout.initiative_by": ("bout.initiative_by", "side", INITIATIVE),
    "Bout.initiative_each": ("bout.initiative_each", "round", INITIATIVE),
    "Bout.ties": ("bout.ties", "listed", INITIATIVE),
    "Bout.opening": ("bout.opening", "quick", {"bout.range": 2}),
    "Bout.weapons": ("bout.weapons", "all"),
    "Bout.target": ("bout.target", "strongest"),
    "Bout.aim": ("bout.aim", "all_first"),
    "Bout.must_target": ("bout.must_target", "target.armour"),
    "SideTargets.attacking": ("bout.target.attacking", "strongest"),
    "SideTargets.defending": ("bout.target.defending", "strongest"),
    "Bout.excess": ("bout.excess", "spills"),
    "Bout.range": ("bout.range", 15),
    "Bout.move": ("bout.move", 1),
    "Bout.move_and_attack": ("bout.move_and_attack", False),
    "Bout.actions": ("bout.actions", 3),
    "Bout.rounds": ("bout.rounds", 3),
    "Bout.ends": ("bout.ends", "d4 == 1"),
    "Answer.free": ("answer.free", False),
    "Answer.when_lost": ("answer.when_lost", True),
    "Answer.needs_reach": ("answer.needs_reach", False),
    "SharedKeys.order": ("skirmish.order", "squads"),
    "SharedKeys.first": ("skirmish.first", "coin_each_round"),
    "SharedKeys.activations": ("skirmish.activations", 2),
    "SharedKeys.cards": ("skirmish.cards", "1 + 2 * quick", {"skirmish.order": "cards"}),
    "SharedKeys.initiative": ("skirmish.initiative", "d3 + 5 * quick", ROLLED),
    "SharedKeys.initiative_by": ("skirmish.initiative_by", "side", ROLLED),
    "SharedKeys.initiative_each": ("skirmish.initiative_each", "round", ROLLED),
    "SharedKeys.ties": ("skirmish.ties", "listed", ROLLED),
    "SharedKeys.weapons": ("skirmish.weapons", "all"),
    "SharedKeys.aim": ("skirmish.aim", "all_first"),
    "SharedKeys.must_target": ("skirmish.must_target", "target.armour"),
    "SharedKeys.given_by": ("skirmish.given_by", "owner", {"skirmish.aim": "after_roll", "attack": ROLLED_FIRST}),
    "SharedKeys.excess": ("skirmish.excess", "spills"),
    "SharedKeys.move": ("skirmish.move", 1),
    "SharedKeys.move_and_attack": ("skirmish.move_and_attack", False),
    "SharedKeys.actions": ("skirmish.actions", 3),
    "SharedKeys.marker": ("skirmish.marker", "healer"),
    "SharedKeys.flies": ("skirmish.flies", "knight"),
    "SharedKeys.indirect": ("skirmish.indirect", "archer", {f"{WOOD}.blocks_sight": True}),
    "SharedKeys.overlaps": ("skirmish.overlaps", False, {"skirmish.solid": False}),
    "SharedKeys.coherency": ("skirmish.coherency", 1),
    "SharedKeys.wins_at": ("skirmish.wins_at", 1, SITES),
    "SharedKeys.rounds": ("skirmish.rounds", 2),
    "SharedKeys.ends": ("skirmish.ends", "d4 == 1"),
    "SharedKeys.reach": ("skirmish.reach", 2, {"defaults.reach": None}),
    "SharedKeys.diagonals": ("skirmish.diagonals", True, GRID),
    "SharedKeys.engage": ("skirmish.engage", 2),
    "SharedKeys.crowd": ("skirmish.crowd", 1),
    "SharedKeys.size": ("skirmish.size", 0.1),
    "SharedKeys.structure": ("skirmish.structure", "tower or healer"),
    "SharedKeys.solid": ("skirmish.solid", False),
    "SharedKeys.friends_pass": ("skirmish.friends_pass", True),
    "SharedKeys.prize": ("skirmish.prize", "tower", {f"{OWN}.prize": 9, "skirmish.prize": None}),
    "SharedKeys.holds": ("skirmish.holds", False),
    "SharedKeys.blast": ("skirmish.blast", 2),
    "SharedKeys.splash": ("skirmish.splash", 4),
    "SharedKeys.friendly_fire": ("skirmish.friendly_fire", False),
    "SharedKeys.returns": ("skirmish.returns", 3),
    "SharedKeys.walks_home": ("skirmish.walks_home", True),
    "SharedKeys.breaks_at": ("skirmish.breaks_at", 0.1, {"skirmish.returns": None}),
    "SharedKeys.tie_break": ("skirmish.tie_break", "health", {"skirmish.rounds": 3}),
    "Base.pieces": (f"{FIELD}.base.pieces", "healer", BASE),
    "Base.whole": (f"{FIELD}.base.whole", False, {f"{FIELD}.base": {"pieces": "tower or knight"}}),
    "Flag.within": (f"{FIELD}.flag.within", 4),
    "Flag.returns_on_touch": (f"{FIELD}.flag.returns_on_touch", False),
    "Flag.guards": (f"{FIELD}.flag.guards", 6),
    "Flag.guard_zone": (f"{FIELD}.flag.guard_zone", 5),
    "Takeover.counts": (f"{FIELD}.takeover.counts", True, {f"{FIELD}.takeover": {"counts": False}}),
    "Takeover.within": (f"{FIELD}.takeover.within", 6, TAKEOVER),
    "Takeover.defended_within": (f"{FIELD}.takeover.defended_within", 9, TAKEOVER),
    "Hill.at": (f"{FIELD}.hill.at", [8, 2], HILL),
    "Hill.within": (f"{FIELD}.hill.within", 3, HILL),
    "Hill.points": (f"{FIELD}.hill.points", 1, HILL),
    **{
        f"Objective.{key}": (f"{FIELD}.objectives", [SITE | {key: value}], SITES)
        for key, value in {"at": [8, 2], "within": 5, "points": 0, "team": "b", "sticky": True}.items()
    },
    "Bystanders.unit": (f"{FIELD}.bystanders.unit", "healer"),
    "Bystanders.wander": (f"{FIELD}.bystanders.wander", [[0, -1]]),
    "Bystanders.within": (f"{FIELD}.bystanders.within", 4),
    "Bystanders.hit": (f"{FIELD}.bystanders.hit", True),
    "Bystanders.sent_off": (f"{FIELD}.bystanders.sent_off", True),
    "Skirmish.units": ("skirmish.units.knight", {"health": 9, "move": 1}),
    "Skirmish.counters": ("skirmish.counters.wet", {"start": 1, "effects": {"power": 4}}),
    "Skirmish.defaults": ("skirmish.defaults.power", 3),
    "Skirmish.abilities": ("skirmish.abilities.zeal.steps.heals", 3, ZEAL),
    "Scenario.zone": (f"{FIELD}.zone", ZONE, UNPLACED),
    "Team.zone": (f"{FIELD}.teams.red.zone", ZONE, TEAMS | UNPLACED),
    "Scenario.like": (f"{FIELD}.like", "short", {"scenarios.short": GAME["scenarios"]["field"] | {"rounds": 2}}),
    "Scenario.seats": (f"{FIELD}.seats", "mirror"),
    "Scenario.home": (f"{FIELD}.home", [1, 1]),
    "Scenario.tactics": (f"{FIELD}.tactics", ["random"]),
    "Team.home": (f"{FIELD}.teams.red.home", [1, 1], TEAMS),
    "Deployment.unit": (f"{SQUAD}.unit", "2 archer"),
    "Deployment.count": (f"{SQUAD}.count", 5, {f"{SQUAD}.unit": "archer"}),
    "Deployment.at": (f"{SQUAD}.at", [1, 1]),
    "Deployment.to": (f"{SQUAD}.to", [1, 1]),
    "Deployment.ring": (f"{SQUAD}.ring", 2),
    "Deployment.spacing": (f"{SQUAD}.spacing", 1.5),
    "Deployment.reserve": (f"{SQUAD}.reserve", True),
    "Deployment.arrives": (f"{SQUAD}.arrives", "round >= 2"),
    "Deployment.zone": (f"{SQUAD}.zone", ZONE, UNPLACED),
    "Deployment.away": (f"{SQUAD}.away", 12, UNPLACED),
    "Deployment.aboard": (f"{FIELD}.army.2.aboard", "knight", UNPLACED | {f"{FIELD}.army.2.at": None}),
    "Deployment.joins": (f"{FIELD}.army.2.joins", True, {"skirmish.order": "squads"}),
    "Map.hexes": (f"{FIELD}.map.hexes", True, GRID | {"skirmish.size": None, f"{FIELD}.seats": "mirror"}),
    "Map.size": (f"{FIELD}.map.size", [20, 12]),
    "Map.grid": (f"{FIELD}.map.grid", True, {"skirmish.size": None}),
    "Map.rows": (f"{FIELD}.map.rows", ["T" * 16] * 12, ROWS),
    "Map.legend": (f"{FIELD}.map.legend", {"T": "bog"}, ROWS),
    "Map.scale": (f"{FIELD}.map.scale", 1.5, ROWS),
    "Map.scatter": (f"{FIELD}.map.scatter", [BOGS], {f"{FIELD}.map.size": [24, 24]}),
    "Map.gap": (f"{FIELD}.map.gap", 2, SCATTER),
    "Map.drift": (f"{FIELD}.map.drift", 2),
    "Map.seed": (f"{FIELD}.map.seed", 5, {f"{FIELD}.map.drift": 2}),
    "Scatter.terrain": (f"{FIELD}.map.scatter", [BOGS | {"terrain": "wood"}], SCATTER),
    "Scatter.count": (f"{FIELD}.map.scatter", [BOGS | {"count": 2}], SCATTER),
    "Scatter.size": (f"{FIELD}.map.scatter", [BOGS | {"size": 1}], SCATTER),
    "Scatter.shape": (f"{FIELD}.map.scatter", [BOGS | {"shape": "box"}], SCATTER),
    "Shape.terrain": (f"{SHAPE}.terrain", "bog"),
    "Shape.disc": (f"{SHAPE}.disc", [4, 4]),
    "Shape.radius": (f"{SHAPE}.radius", 3),
    "Shape.box": (f"{SHAPE}.box", [[1, 1], [6, 9]]),
    "Shape.wall": (f"{FIELD}.map.shapes.1.wall", [[9, 1], [9, 11]]),
    "Shape.squares": (f"{SHAPE}.squares", [[x, y] for x in (8, 9) for y in range(2, 11)], GRID),
    "Shape.between": (f"{FIELD}.map.shapes.1.between", [[[9, y], [10, y]] for y in range(1, 12)], GRID),
    "Shape.leads_to": (f"{SHAPE}.leads_to", [8, 11]),
    "Terrain.affects": (f"{WOOD}.affects", "knight"),
    "Terrain.enters": (f"{WOOD}.enters", "knight"),
    "Terrain.keeps": (f"{WOOD}.keeps", True),
    "Terrain.passes": (f"{WOOD}.passes", "d2 == 1"),
    "Terrain.speed": (f"{WOOD}.speed", 0.25),
    "Terrain.edge": (f"{WOOD}.edge", "stops"),
    "Terrain.delay": (f"{WOOD}.delay", 2),
    "Terrain.height": (f"{WOOD}.height", 2),
    "Terrain.blocks_sight": (f"{WOOD}.blocks_sight", True),
    "Terrain.seen_within": (f"{WOOD}.seen_within", 1),
    "Terrain.inside": (f"{WOOD}.inside", "dazed"),
    "Terrain.cover": (f"{WOOD}.cover", "cover"),
    "Terrain.cover_within": ("terrain.wall.cover_within", 6),
    **{f"Weights.{name}": (f"{OWN}.{name}", 9) for name in ("objective", "enemy", "defend", "prize", "cover")},
    **{f"Weights.{name}": (f"{OWN}.{name}", 6) for name in ("home", "post", "prey", "wounded", "weak")},
    **{f"Weights.{name}": (f"{OWN}.{name}", 6) for name in ("near", "focus")},
    **{f"Weights.{name}": (f"{OWN}.{name}", 1) for name in ("flank", "screen", "together", "daring")},
    **{f"Weights.{name}": (f"{OWN}.{name}", 0) for name in ("tend", "damage", "carrier", "figures_first", "careful")},
    "Weights.notice": (f"{OWN}.notice", 1, {f"{OWN}.objective": 0}),
    "Weights.stand_off": (f"{OWN}.stand_off", 6, {f"{BOWS}.stand_off": None, f"{OWN}.objective": 0}),
    "Weights.mission": (f"{OWN}.mission", 1, SITES),
    "Weights.thrift": (f"{OWN}.thrift", 1),
    "Weights.wary": (f"{OWN}.wary", 6, GRID),
    "Weights.linger": (f"{OWN}.linger", 0, {"skirmish.move_and_attack": False}),
    "Weights.eager": (f"{OWN}.eager", 0, FEW),
    "Weights.rested": (f"{OWN}.rested", 6, FEW),
    "Tactic.target": (f"{OWN}.target", "9 * target.healer"),
    "Role.units": (f"{BOWS}.units", ["knight"]),
    "Role.squads": (f"{BOWS}.squads", 1),
    "Role.figures": (f"{BOWS}.figures", 1),
    "Role.when": (f"{BOWS}.when", "round < 2"),
    "Role.ahead": (f"{BOWS}.ahead", 2),
    "Role.target": (f"{BOWS}.target", "9 * target.healer"),
}
NOT_FOR_PLAY = {
    "for people": "GameFile.name GameFile.credit Ruling.why Deployment.name Objective.name Shape.seat",
    "for players other than the script, which follows target either way": "Bout.given_by",
    "for drawing lists, which tests/analysis/test_lists.py obeys": "GameFile.upgrades Upgrade.cost Upgrade.units"
    " Upgrade.slot Upgrade.replaces Lists.points Faction.units Faction.abilities Faction.automated ListRules.figures"
    " ListRules.squads ListRules.takes ListRules.copies ListRules.smallest ListRules.largest ListRules.grows_by",
    "for reading the file": "GameFile.format GameFile.engine",
    "for questions, which have their own tests": "GameFile.tuning Ruling.choices Skirmish.measures Bout.fighters",
}
SETTINGS_THAT_OTHERS_NEED = [
    *({"bout.order": order} for order in ("simultaneous", "strikes", "cards", "initiative")),
    *({"skirmish.order": order} for order in ("simultaneous", "cards", "squads")),
    *({f"skirmish.{key}": None} for key in ("blast", "returns", "prize")),
    {"skirmish.structure": None, "skirmish.prize": None},
    {f"{FIELD}.flag": None},
    {f"{FIELD}.neutral": None},
    {"attack.answered": None},
    {"units.archer.weapons": ["bow"], "units.healer.weapons": ["salve"]},
    GRID,
]


def keys_of(model, seen):
    """Each key that holds a value, as Model.key, under the model that first has it."""
    if model not in seen:
        seen.add(model)
        for name, field in model.model_fields.items():
            inner = list(sections_in(field.annotation))
            owner = next(it for it in reversed(model.__mro__) if name in getattr(it, "model_fields", ()))
            if name != "about" and (not inner or any(it.model_config.get("extra") == "allow" for it in inner)):
                yield f"{owner.__name__.removesuffix('Section')}.{name}"
            for section in inner:
                yield from keys_of(section, seen)


def sections_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Section):
        yield annotation
    for inner in typing.get_args(annotation):
        yield from sections_in(inner)


def edited(tables, changes):
    """None takes a key out."""
    tables = copy.deepcopy(tables)
    for path, value in changes.items():
        *outer, last = (int(part) if part.isdigit() else part for part in path.split("."))
        inner = tables
        for key in outer:
            inner = inner[key] if isinstance(inner, list) else inner.setdefault(key, {})
        inner.pop(last, None) if value is None else inner.update({last: copy.deepcopy(value)})
    return tables


@cache
def played(text, sides):
    """What happens in some games of a bout, or else of the first scenario; and the keys that are warned of."""
    game = ff.Game(loads(text))
    tally = game._matchup(*sides, warns=False).play(0, 0, np.empty(400 if sides else 60, np.int8))
    return [it.tolist() for it in astuple(tally)[:-1]], set(game._warnings())


def trial(tables, path, value, sides):
    """Whether the value changes play, and the warnings about its key."""
    before, after = (played(quick_toml.dumps(it), sides) for it in (tables, edited(tables, {path: value})))
    key = ".".join(str(int(part) + 1) if part.isdigit() else part for part in path.split("."))
    around = {key.rsplit(".", depth)[0] for depth in (0, 1)}
    return before[0] != after[0], [it for it in after[1] if it.partition(": ")[0].rpartition(", ")[2] in around]


def case(name, context=None):
    path, value, *needs = CASES[name]
    is_bout = name.partition(".")[0] in OF_BOUTS
    tables = {key: it for key, it in GAME.items() if not (is_bout and key in TableFile.model_fields)}
    context = (needs[0] if needs else {}) if context is None else context
    context = {key: it for key, it in context.items() if key.partition(".")[0] in tables}
    return trial(edited(tables, context), path, value, SIDES if is_bout else ())


def test_every_key_has_a_case():
    others = {name for names in NOT_FOR_PLAY.values() for name in names.split()}
    keys = {name for model in (GameFile, TableFile) for name in keys_of(model, set())}
    assert {name for name in keys if not name.startswith("NamedMatchup.")} | {"Bout.target", "Map.scatter"} == {
        *CASES,
        *others,
    }


@pytest.mark.parametrize("name", CASES)
def test_every_key_can_change_play(name):
    changes_play, warnings = case(name)
    assert changes_play and not [it for it in warnings if "changes nothing" in it]


def is_obeyed_or_told(name, context):
    """And nothing that does change play is said not to. An idle coin for `first` still uses up luck."""
    path, value, *_ = CASES[name]
    if context.get(path) == value or any(path.startswith(f"{key}.") and it is None for key, it in context.items()):
        return True
    try:
        changes_play, warnings = case(name, context)
    except ff.InputError as refusal:
        return bool(refusal.fix)
    is_denied = any("changes nothing" in it for it in warnings) and not name.endswith(".first")
    return not is_denied if changes_play else bool(warnings)


def in_context(name, context):
    needs = (*CASES[name][2:], {})[0]
    return is_obeyed_or_told(name, {key: it for key, it in needs.items() if not key.endswith(".order")} | context)


@pytest.mark.parametrize("name", [name for name, each in CASES.items() if each[2:]])
def test_a_key_without_what_it_needs_is_obeyed_or_warned_of(name):
    assert is_obeyed_or_told(name, {})


@settings(max_examples=60)
@given(st.sampled_from(list(CASES)), st.sampled_from(SETTINGS_THAT_OTHERS_NEED))
def test_a_key_is_obeyed_or_warned_of_whatever_else_is_set(name, context):
    assert in_context(name, context)


@settings(max_examples=40)
@given(
    st.integers(0, 200),
    st.sampled_from([name for name in CASES if name.startswith(("Bout.", "Answer."))]),
)
def test_in_a_random_game_a_setting_that_is_said_to_change_nothing_does_not(seed, name):
    text, _ = random_game(seed)
    (path, value, *_), tables = CASES[name], tomllib.loads(text)
    try:
        changes_play, warnings = trial(tables, path, value, ("2 ant + 2 bear + cat", "2 cat + 2 ant + bear"))
    except ff.InputError as refusal:
        assert refusal.fix
    else:
        assert not (changes_play and any("changes nothing" in it for it in warnings))
