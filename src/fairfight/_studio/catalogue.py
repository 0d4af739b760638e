"""What the page needs that is the same for every game: the questions, the library, and the words of the format."""

from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from fairfight._studio.asking.forms import forms
from fairfight.analysis.questions.special_rules import abilities
from fairfight.sim.formula.functions import FUNCTIONS
from fairfight.sim.gamefile import players
from fairfight.sim.gamefile.schema import ATTACK_STEPS, BOUT_CHOICES, GameFile, Steps
from fairfight.sim.gamefile.sheets.settings import SheetSection
from fairfight.sim.gamefile.special.schema import ABILITY_STEPS, AbilitySteps, SpecialFile
from fairfight.sim.rules.skirmish.scenario import CHOICES
from fairfight.sim.rules.skirmish.schema import SharedKeys, TableFile

_READ_BY_THE_ENGINE: dict[type, tuple[str, ...]] = {Steps: ATTACK_STEPS, AbilitySteps: ABILITY_STEPS}


@cache
def catalogue() -> dict[str, Any]:
    keys = {name: it for model in (GameFile, SpecialFile, TableFile) for name, it in _keys(model)["keys"].items()}
    return {
        "questions": [form.described() for form in forms().values()],
        "library": [{name: row[name] for name in ("ability", "x", "about")} for row in abilities().table.records()],
        "format": {"keys": keys | {"extends": {}, "sheet": _keys(SheetSection)}},
        "players": players.NAMES,
        "functions": {name: it.usage for name, it in FUNCTIONS.items() if name[0].isalpha()},
    }


def _keys(kind: Any) -> dict[str, Any]:
    """The `keys` that a table of the format has, with "*" for the designer's own names; or a value's `choices`."""
    if get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel):
        keys = {name: _keys(it.annotation) for name, it in kind.model_fields.items()}
        words = CHOICES if issubclass(kind, SharedKeys) else BOUT_CHOICES if "opening" in keys else {}
        keys |= {name: {"choices": choices} for name, choices in words.items()}
        return {"keys": {name: {} for name in _READ_BY_THE_ENGINE.get(kind, ())} | keys}
    if get_origin(kind) is Literal:
        return {"choices": get_args(kind)}
    if get_origin(kind) is dict:
        return {"keys": {"*": _keys(get_args(kind)[1])}}
    return next(filter(None, map(_keys, get_args(kind))), {})
