"""Describing a skirmish's map for drawing."""

from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.kinds import Kind
from fairfight.sim.rules.skirmish.plan import SkirmishPlan
from fairfight.sim.scenery import Effect, Feature, Scenery

_IN_WORDS = {"blocks": "blocks the way", "slows": "slows", "covers": "gives cover", "hides": "hides", "raises": "high"}


def scenery_of(plan: SkirmishPlan) -> Scenery:
    board, scenario = plan.board, plan.scenario
    features = []
    for patch in board.patches:
        effects = _effects(plan, patch.name)
        about = scenario.file.terrain[patch.name].about or ", ".join(_IN_WORDS[effect] for effect in effects)
        name = scenario.game.document.spelling("terrain", patch.name).replace("_", " ")
        name += f" ({scenario.file.terrain[patch.name].height:g} high)" * ("raises" in effects)
        features.append(Feature(name, patch.shape, patch.points, patch.radius, effects, about, patch.seat))
    for seat in range(len(plan.armies)):
        home = (plan.home(seat, seat),)
        if scenario["flag"]:
            about = "where a flag starts, and a captured one scores"
            features.append(Feature("flag", "disc", home, scenario.length("flag.within"), ("base",), about, seat))
        if scenario["takeover"] and scenario.holds("takeover.counts"):
            about = "an enemy who holds it wins"
            features.append(Feature("base", "disc", home, scenario.length("takeover.within"), ("base",), about, seat))
    for site in plan.sites:
        about = "scores for a team that holds it alone" if site.is_hill else "scores for its holder"
        features.append(Feature("objective", "disc", (site.at,), site.within, ("objective",), about, label=site.name))
    sizes = {kind.fighter.squad.label: scenario.length("size", plan.scope(kind.fighter)) for kind in plan.kinds}
    structures = frozenset(kind.fighter.squad.label for kind in plan.kinds if _is_a_thing(plan, kind))
    sized = {unit: size for unit, size in sizes.items() if size and not board.grid}
    markers = tuple(sorted({kind.fighter.squad.label for kind in plan.kinds if kind.layer == v.MARKERS}))
    return Scenery(board.width, board.height, board.grid, tuple(features), sized, structures, board.hexes, markers)


def _is_a_thing(plan: SkirmishPlan, kind: Kind) -> bool:
    return kind.layer > v.NEUTRAL and not plan.is_a_bystander(kind.fighter)


def _effects(plan: SkirmishPlan, name: str) -> tuple[Effect, ...]:
    terrain, number = plan.scenario.file.terrain[name], list(plan.scenario.file.terrain).index(name)
    footings = [each[number] for each in plan.footings if each]
    tests: dict[Effect, object] = {
        "blocks": any(footing.barred for footing in footings),
        "slows": terrain.delay
        or terrain.height
        or terrain.edge != "free"
        or any(it.speed < 1 or it.risk for it in footings),
        "covers": terrain.cover or terrain.inside,
        "hides": terrain.blocks_sight or terrain.seen_within is not None,
        "raises": terrain.height,
    }
    return tuple(effect for effect, test in tests.items() if test)
