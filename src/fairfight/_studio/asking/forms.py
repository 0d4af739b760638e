"""A form for each question, read from the command line's own definitions, and the command that a filled one makes."""

import inspect
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from typer.models import OptionInfo

from fairfight._cli import commands
from fairfight._studio.folder import file_here
from fairfight.sim.errors import InputError, unknown
from fairfight.sim.gamefile.finding import SHEET_ENDINGS

Given = str | bool | list[str]
Kind = Literal["text", "list", "flag", "sheet", "version", "game"]
"""A `version` is another game file, or else the pinned one. The `game` is the one that is open."""

_THE_GAME = ("game", "new", "what")
_NOT_ASKED = ("json", "output", "plot", "watch", "cluster", "threads", "write", "fix")
"""The page has its own ways to save, watch and apply. No request may name a file to write, or another machine."""


class Field(NamedTuple):
    name: str
    flag: str
    """Empty for an argument."""
    kind: Kind
    example: str
    help: str
    required: bool


class Form(NamedTuple):
    name: str
    about: str
    fields: list[Field]
    has_json: bool

    def described(self) -> dict[str, Any]:
        fields = [it._asdict() for it in self.fields if it.kind != "game"]
        return {"name": self.name, "about": self.about, "fields": fields}

    def command(self, game: Path, values: Mapping[str, Given], pinned: Callable[[], Path]) -> list[str]:
        """Arguments follow `--`, and each value is bound to its option, so no text is taken for a flag."""
        options, arguments = ["--json"] * self.has_json, []
        for name in values.keys() - (asked := [it.name for it in self.fields if it.kind != "game"]):
            raise unknown(f"option of {self.name} called", name, asked)
        for field in self.fields:
            given = str(game) if field.kind == "game" else values.get(field.name, "")
            texts = [it.strip() for it in (given if isinstance(given, list) else [str(given or "")]) if it.strip()]
            if field.kind == "version" and (texts or field.required):
                texts = [str(pinned() if texts in ([], ["pinned"]) else file_here(texts[0], [".toml"]))]
            elif field.kind == "sheet":
                texts = [str(file_here(it, SHEET_ENDINGS)) for it in texts]
            if field.required and not texts:
                raise InputError(f"{field.name.replace('_', ' ')} must be given", field.help)
            if field.kind == "flag":
                options += [field.flag] * bool(texts)
            elif field.flag:
                options += (f"{field.flag}{'=' * field.flag.startswith('--')}{text}" for text in texts)
            else:
                arguments += texts[:1]
        return [self.name, *options, "--", *arguments]


@cache
def forms() -> dict[str, Form]:
    """Every command that must be given a game."""
    found = {}
    for module in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{module.name}").command
        hints, parameters = get_type_hints(command, include_extras=True), inspect.signature(command).parameters
        fields = [_field(it, hints[name]) for name, it in parameters.items() if name not in _NOT_ASKED]
        if any(it.kind == "game" and it.required for it in fields):
            about = " ".join((inspect.getdoc(command) or "").split("\n\n")[0].split())
            found[module.name] = Form(module.name, about, fields, "json" in parameters)
    return found


def _field(parameter: inspect.Parameter, hint: Any) -> Field:
    name, (annotation, info) = parameter.name, get_args(hint)
    types, example = (annotation, *get_args(annotation)), info.metavar or ""
    flags = [it for it in (info.default, *(info.param_decls or ())) if isinstance(it, str)]
    flag = max(flags, key=len, default=f"--{name.replace('_', '-')}") if isinstance(info, OptionInfo) else ""
    if "/" in flag:  # of a pair, the one that makes a difference
        name, flag = (f"no_{name}", flag.partition("/")[2]) if parameter.default else (name, flag.partition("/")[0])
    kinds: dict[Kind, bool] = {
        "game": name in _THE_GAME and not flag,
        "version": example in ("OLD", "GAME"),
        "sheet": Path in types or "FILE" in example,
        "flag": bool in types,
        "list": any(get_origin(it) is list for it in types),
        "text": True,
    }
    kind = next(kind for kind, fits in kinds.items() if fits)
    return Field(name, flag, kind, example, info.help or "", parameter.default is parameter.empty)
