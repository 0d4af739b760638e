"""Describing a skirmish's map for drawing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.rules.skirmish.plan import Plan
from fairfight.sim.scenery import Effect, Feature, Scenery

if TYPE_CHECKING:
    from fairfight.sim.matchups.skirmish import Skirmish

_IN_WORDS = {"blocks": "blocks the way", "slows": "slows", "covers": "gives cover", "hides": "hides"}


def scenery_of(skirmish: Skirmish) -> Scenery:
    plan, board, scenario = Plan(skirmish), skirmish.board, skirmish.scenario
    features = []
    for patch in board.patches:
        effects = _effects(plan, patch.name)
        about = scenario.file.terrain[patch.name].about or ", ".join(_IN_WORDS[effect] for effect in effects)
        name = scenario.game.document.spelling("terrain", patch.name).replace("_", " ")
        features.append(Feature(name, patch.shape, patch.points, patch.radius, effects, about, patch.seat))
    for seat in range(len(skirmish.sides)):
        home = (skirmish.home(seat, seat),)
        if scenario["flag"]:
            about = "where a flag starts, and a captured one scores"
            features.append(Feature("flag", "disc", home, scenario.length("flag.within"), ("base",), about, seat))
        if scenario["takeover"] and scenario.holds("takeover.counts"):
            about = "an enemy who holds it wins"
            features.append(Feature("base", "disc", home, scenario.length("takeover.within"), ("base",), about, seat))
    if scenario["hill"]:
        at, about = (
            (board.point(scenario["hill.at"], scenario.place("hill.at")),),
            "scores for a team that holds it alone",
        )
        features.append(Feature("objective", "disc", at, scenario.length("hill.within"), ("objective",), about))
    sizes = {kind.fighter.squad.label: scenario.length("size", plan.scope(kind.fighter)) for kind in plan.kinds}
    structures = frozenset(kind.fighter.squad.label for kind in plan.kinds if kind.layer == v.STRUCTURES)
    sized = {unit: size for unit, size in sizes.items() if size and not board.grid}
    return Scenery(board.width, board.height, board.grid, tuple(features), sized, structures)


def _effects(plan: Plan, name: str) -> tuple[Effect, ...]:
    terrain, number = plan.scenario.file.terrain[name], list(plan.scenario.file.terrain).index(name)
    footings = [kind.footings[number] for kind in plan.kinds if kind.footings]
    tests: dict[Effect, object] = {
        "blocks": any(footing.barred for footing in footings),
        "slows": terrain.delay or terrain.edge != "free" or any(it.speed < 1 or it.risk for it in footings),
        "covers": terrain.cover or terrain.inside,
        "hides": terrain.blocks_sight or terrain.seen_within is not None,
    }
    return tuple(effect for effect, test in tests.items() if test)
