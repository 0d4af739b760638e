"""The engine for One-Roll fights between monsters and kids."""

from collections.abc import Sequence

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side
from fairfight.sim.games.monsters.fighters import (
    DICE_A_NUMBER,
    HINDRANCES,
    KID_SKILLS,
    KID_STATS,
    Location,
    check_defaults,
    read_build,
)
from fairfight.sim.games.monsters.matchup import MonsterBout, MonsterSkirmish
from fairfight.sim.games.monsters.settings import Settings
from fairfight.sim.matchups.standard import RULE_SECTIONS, Engine

_FOR_ATTACKS = ("gnarly", "spray", "awesome", "splash", "burn", "wicked_fast", "area", "range")


class MonstersEngine(Engine):
    sections = ("scenarios", "tactics")
    reads_abilities = False

    def check(self, game: Game) -> None:
        """Budgets bind the file. A change made to it afterwards is a what-if, and may go over."""
        place, settings = game.document.place, Settings(game)
        for section in RULE_SECTIONS:
            if section in game.document.tables:
                raise InputError("the monsters engine does not read this table", "Take it out.", place(section))
        check_defaults(game)
        for name in settings.tactic_names:
            settings.tactic(name, place("tactics", name))
        for unit in game.file.units:
            build = read_build(game, unit)
            settings.tactic(build.sheet.tactic, place("units", unit, "tactic"))
            for key, cause in () if game.changes or build.sheet.over_budget else build.breaches():
                fix = f"Change it to fit, or allow it by giving {game.label(unit)} over_budget = true."
                raise InputError(cause, fix, place("units", unit, *key))
        for scenario in () if game.changes else settings.scenarios:
            MonsterSkirmish(game, scenario, None, swap_seats=True)

    def warnings(self, game: Game) -> list[InputError]:
        found = []
        for unit in game.file.units:
            build = read_build(game, unit)
            if not any(use.action == "attack" for use in build.uses):
                place = game.document.place("units", unit)
                found.append(InputError("this monster has no attack", "Give a location attacks = true.", place))
            for name, location in () if build.is_kid else build.locations.items():
                place = game.document.place("units", unit, name)
                if (spare := DICE_A_NUMBER * len(location.numbers) - location.cost) > 0:
                    found.append(InputError(f"this leaves {spare} of its dice unspent", "Add dice or extras.", place))
                if location.big >= build.bigness:
                    fix = "Buy it for every location, or for none."
                    found.append(InputError("Big does nothing here, since another location has less", fix, place))
        return found

    def fighters(self, game: Game) -> list[str]:
        """The monsters, since a kid cannot hurt one. In a game without monsters, the kids."""
        units = list(game.file.units)
        return [unit for unit in units if not read_build(game, unit).is_kid] or units

    def bout(self, game: Game, sides: tuple[Side, Side], range: float | None) -> MonsterBout:
        return MonsterBout(game, sides, range)

    def scenarios(self, game: Game) -> list[str]:
        return list(Settings(game).scenarios)

    def tactics(self, game: Game) -> list[str]:
        return Settings(game).tactic_names

    def skirmish(
        self, game: Game, scenario: str | None, tactics: Sequence[str] | None, swap_seats: bool
    ) -> MonsterSkirmish:
        return MonsterSkirmish(game, scenario, tactics, swap_seats)

    def steppable_stats(self, game: Game, unit: str) -> dict[str, int]:
        """Each stat worth a step up or down, by its path within the unit, with its value. The most telling come first.

        For a monster that is all of its favourite attack, then what every location has, and then the rest.
        """
        build = read_build(game, unit)
        if build.is_kid:
            stats = {stat: getattr(build.sheet, stat) for stat in (*KID_STATS, *KID_SKILLS)}
            return stats | {f"relationships.{name}": dice for name, dice in build.relationships}
        body = sorted(build.locations.items(), key=lambda item: -_attack_score(item[1]))
        paths = [(body[0][0], stat) for stat in _stats_that_matter(body[0][1])]
        paths += [(name, stat) for stat in ("dice", "tough") for name, _ in body]
        later = [(name, stat) for name, location in body for stat in _stats_that_matter(location)]
        steps = {f"{name}.{stat}": getattr(build.locations[name], stat) for name, stat in paths}
        if not any(f"{name}.big" in game.stats(unit) for name, _ in body) and "big" in game.stat_names:
            steps["big"] = build.bigness - 1
        return steps | {f"{name}.{stat}": getattr(build.locations[name], stat) for name, stat in later}


def _attack_score(location: Location) -> int:
    extras = location.gnarly + location.spray + location.splash + location.awesome
    return (min(location.dice, 10) + extras) * location.attacks


def _stats_that_matter(location: Location) -> list[str]:
    hinders = any(use in HINDRANCES for use in location.useful)
    stats = ["dice", *_FOR_ATTACKS * location.attacks, "tough"]
    stats += ("bounce", "wicked_fast", "awesome") * location.defends + ("sweet", "awesome", "range") * hinders
    return list(dict.fromkeys(stats))


ENGINE = MonstersEngine()
