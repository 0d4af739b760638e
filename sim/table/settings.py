"""A scenario's rules of play and ways to win, as the kernel's settings."""

from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.formula.values import Kind as ValueKind
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.rules.compiled import Book
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.rules.skirmish.plan import Plan


def rules_of_play(plan: Plan, book: Book) -> dict[str, Any]:
    scenario = plan.scenario
    order, activations = scenario.choice("order"), scenario.count("activations", high=limits.FIGURES)
    if activations and order in ("cards", "squads"):
        fix = "Use alternate or simultaneous, or set activations = 0."
        raise InputError(f"activations cannot be limited under {order}", fix, scenario.place("activations"))
    return {
        "order": v.ORDERS.index(order),
        "first": v.FIRSTS.index(scenario.choice("first")),
        "tie_break": v.TIE_BREAKS.index(scenario.choice("tie_break")),
        "activations": activations,
        "clock": book.add(plan.clock),
        "all_first": scenario.choice("aim") == "all_first",
        "all_weapons": scenario.choice("weapons") == "all",
        "spills": scenario.choice("excess") == "spills",
        **{name: scenario.holds(name) for name in ("move_and_attack", "friendly_fire", "walks_home", "diagonals")},
        "crowd": scenario.count("crowd"),
        "engage": scenario.length("engage"),
        "breaks_at": scenario.length("breaks_at", high=1),
        "returns": (returns := _returns(plan)),
        "has_returns": returns != v.NEVER,
    }


def _returns(plan: Plan) -> int:
    written, key = plan.scenario.find("returns")
    if written is None or (isinstance(written, str) and plain_name(written) == "never"):
        return v.NEVER
    value = plan.scope().bind(written, *key)
    if value.kind is ValueKind.WORD and vocabulary(plan.game).spelt(value.term.value) == "never":
        return v.NEVER
    return plan.scenario.count("returns", high=limits.ROUNDS)


def objectives(plan: Plan, book: Book) -> dict[str, Any]:
    scenario = plan.scenario
    found: dict[str, Any] = {}
    if scenario["base"]:
        found |= {"has_base": True, "whole_base": scenario.holds("base.whole")}
    if scenario["flag"]:
        found |= {"has_flag": True, "flag_within": scenario.length("flag.within")}
        found |= {"returns_on_touch": scenario.holds("flag.returns_on_touch")}
        found |= {"guards": scenario.count("flag.guards"), "guard_zone": scenario.length("flag.guard_zone")}
    if scenario["takeover"] and scenario.holds("takeover.counts"):
        found |= {"has_takeover": True, "takeover_within": scenario.length("takeover.within")}
        found |= {"defended_within": scenario.length("takeover.defended_within")}
    if scenario["hill"]:
        x, y = plan.board.point(scenario["hill.at"], scenario.place("hill.at"))
        found |= {"has_hill": True, "hill_x": x, "hill_y": y, "hill_within": scenario.length("hill.within")}
        found |= {"hill_points": scenario.count("hill.points")}
    if bystanders := scenario["bystanders"]:
        found |= {"wanders": len(bystanders.wander), "wander": bystanders.wander or [(0, 0)]}
        found |= {"stray": book.add(plan.stray), "stray_within": scenario.length("bystanders.within")}
        found |= {"stray_is_final": scenario.holds("bystanders.sent_off")}
    return found
