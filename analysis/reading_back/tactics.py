"""Changes to a tactic's weights in words."""

import re

from fairfight.analysis.wording import listed
from fairfight.sim.gamefile.names import spoken

_AIMS = {
    "mission": "sharing figures over the objectives",
    "objective": "making for the objective",
    "enemy": "making for the nearest enemy",
    "prize": "making for a prize",
    "tend": "going to help hurt friends",
    "cover": "making for cover",
    "home": "going home",
    "post": "going back to where figures started",
    "flank": "swinging round the flank",
    "stand_off": "standing off at a safer range",
    "together": "going for one enemy squad together",
    "prey": "going out of the way for easier prey",
    "wary": "keeping out of a stronger enemy's reach",
    "daring": "trying risky terrain",
    "linger": "staying to attack rather than moving",
    "damage": "attacking where most damage is likely",
    "wounded": "attacking the wounded first",
    "weak": "attacking the weakest first",
    "near": "attacking the nearest first",
    "carrier": "attacking a flag's carrier first",
    "focus": "ganging up on one target",
    "figures_first": "attacking figures before structures",
    "careful": "sparing friends from blasts",
    "thrift": "saving slow or scarce weapons for a good shot",
    "eager": "activating figures that can attack",
    "rested": "activating figures that have waited",
}
_DISTANCES = {
    "notice": ("figures noticing enemies only within {}", "figures noticing enemies at any distance"),
    "defend": ("a charge at any enemy within {} of home", "no charge at enemies near home"),
    "screen": ("figures at most {} ahead of friends that stand off", "no screen for friends that stand off"),
}
"""Above 0, and at 0."""
_CHANGE = re.compile(r"(?:^|, )(?:roles\.(.+?)\.)?(\w+)=([^,]+)")


def weights_in_words(changes: str) -> str:
    """From "enemy=0, roles.guard.cover=2". What is in words already stays as it is."""
    return listed(said) if (said := [_weight(*it) for it in _CHANGE.findall(changes)]) else changes


def _weight(role: str, key: str, value: str) -> str:
    if key in _DISTANCES:
        said = _DISTANCES[key][value == "0"].format(value)
    else:
        aim = _AIMS.get(key, f'"{spoken(key)}"')
        said = f"{'no priority' if value == '0' else f'a priority of {value}'} on {aim}"
    return f"{said} (in the {spoken(role)} role)" if role else said
