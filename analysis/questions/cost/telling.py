"""What is said of fair costs, whether they come from bouts or from the table."""

from collections.abc import Iterator, Mapping
from typing import Any

from fairfight.analysis.answer import Table
from fairfight.analysis.questions.cost.pricing import TOLERANCE, YARDSTICK_COST, Pricing, is_narrow, mispriced
from fairfight.analysis.wording import counted, does, listed, number, opening
from fairfight.sim.gamefile.names import Names

POOR_FIT = 0.7


def item_of(row: Mapping[str, Any], names: Names) -> str:
    """From a row of `costs` or of `upgrades`."""
    return names.unit(row["unit"]) if "unit" in row else f"the {names.ability(row['upgrade'])} upgrade"


def mistake(row: Mapping[str, Any], where: str, names: Names, *, interval: bool = True) -> str:
    worth = f"it costs {number(row['cost'])} and is worth {number(row['fair_cost'], interval=interval)}"
    return f"{does(item_of(row, names), 'is')} {row['verdict']}{where}: {worth}."


def every_mistake(tables: Mapping[str, Table]) -> list[dict[str, Any]]:
    """Those of units first."""
    return [row for name in ("costs", "upgrades") if name in tables for row in mispriced(tables[name])]


def of_mistakes(tables: Mapping[str, Table], where: str, names: Names) -> str:
    """A headline, or nothing if no cost even looks wrong."""
    if wrong := every_mistake(tables):
        things = ("other unit is", "other units are") if "unit" in wrong[-1] else ("other is", "others are")
        more = f" {counted(len(wrong) - 1, *things)} mispriced too." * (len(wrong) > 1)
        return opening(mistake(wrong[0], where, names)) + more
    for row in [it for it in mispriced(tables["costs"], ["unclear"]) if is_narrow(it["fair_cost"])][:1]:
        looks = f"{does(item_of(row, names), 'looks')} {'under' if row['worth_per_point'].value > 1 else 'over'}-priced"
        said = f"it costs {number(row['cost'])} and is worth {number(row['fair_cost'])}"
        return f"No cost is surely over {TOLERANCE - 1:.0%} out, but {looks}{where}: {said}."
    return ""


def scaled(pricing: Pricing) -> str:
    catalogue = pricing.catalogue
    yardstick = catalogue.labels[pricing.scale.yardstick_at(pricing.fair[: len(catalogue.units)])]
    kept = f"one {catalogue.game.names.unit(yardstick)} costs {YARDSTICK_COST:g}"
    return f"scaled so that {'the middling units keep their costs' if pricing.scale.given else kept}"


def cautions(pricing: Pricing, tables: Mapping[str, Table]) -> Iterator[str]:
    catalogue, given = pricing.catalogue, pricing.scale.given
    for rule in pricing.held:
        yield f"Every list has {rule}, so those are priced only against each other, and keep their mean cost."
    if any(row["costs"] == "fair costs" and row["stronger"].low > POOR_FIT for row in tables["unseen"].records()):
        yield "Even fair costs leave these armies uneven: much depends on who meets whom, and in what order."
    if not tables["unseen"].rows:
        yield "No new pair of armies had equal points and a winner, so these costs are untried."
    if lacking := [catalogue.labels[unit] for unit in range(len(catalogue.units)) if given and unit not in given]:
        called = listed(map(catalogue.game.names.unit, lacking), most=8)
        yield f"The file gives no cost for {called}, so the fair one stands in."
    if "unclear" in tables["costs"]["verdict"]:
        usual = pricing.arena.usual_games
        if pricing.arena.games < usual:
            yield f"More games may settle an unclear cost: each pair of armies plays {usual} unless -n is given."
        else:
            yield "More games will not settle an unclear cost. Price fewer units with --units, or even one fight."
