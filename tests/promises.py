"""The Python API, the command line and the words that they take, as one line for each thing that a program can rely on.

`promises.txt` holds those that have been made. Run this file to add today's new ones to it; it removes none.
"""

import dataclasses
import inspect
from pathlib import Path

import typer

import fairfight as ff
from fairfight import _cli
from fairfight.analysis.questions import matrix, replay
from fairfight.analysis.report import balance, change, outline
from fairfight.reports.pdf import PAPERS
from fairfight.sim.gamefile import players
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.gamefile.special.library import library, whole_rules

FILE = Path(__file__).with_suffix(".txt")
# What these classes have besides is for the product's own use.
ONLY = {ff.InputError: ["cause", "fix", "place"], ff.Place: ["file", "line", "key", "cell"]}


def public_names():
    """Each with what it names: "load", "Game", "Game.bout". A plain attribute names None."""
    for name in ff.__all__:
        yield name, (thing := getattr(ff, name))
        if inspect.isclass(thing):
            fields = [each.name for each in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
            for member in ONLY.get(thing) or sorted({*fields, *(m for m in dir(thing) if not m.startswith("_"))}):
                yield f"{name}.{member}", None if member in fields else getattr(thing, member, None)


def public_functions():
    return {name: thing for name, thing in public_names() if inspect.isfunction(thing)}


def parameters(function):
    return [each for each in inspect.signature(function).parameters.values() if each.name != "self"]


def commands():
    return typer.main.get_command(_cli._app([])).commands


def _of_python():
    for name, _ in public_names():
        yield name
    for name, function in public_functions().items():
        yield f"{name}({', '.join(each.name for each in parameters(function) if each.default is each.empty)})"
        for place, each in enumerate(parameters(function), 1):
            where = "option" if each.kind is each.KEYWORD_ONLY else f"argument {place}"
            yield f"{name} {where}: {each.name}" + ("" if each.default is each.empty else f"={each.default!r}")


def _of_the_command_line():
    for name, command in commands().items():
        needed = [each.opts[0] if each.opts[0][0] == "-" else each.metavar for each in command.params if each.required]
        yield " ".join(["fairfight", name, *needed])
        for place, each in enumerate([each for each in command.params if each.param_type_name == "argument"], 1):
            yield f"fairfight {name} argument {place}: {each.metavar}"
        for each in (each for each in command.params if each.param_type_name == "option"):
            value = "" if each.is_flag else " VALUE" + " ..." * each.multiple
            default = "" if each.is_flag or each.default is None else f", or else {each.default}"
            yield from (f"fairfight {name} {flag}{value}{default}" for flag in (*each.opts, *each.secondary_opts))


def _words():
    lists = {
        "a shipped game": shipped(),
        "a player": players.NAMES,
        "a matrix by": matrix.WAYS,
        "a replay like": replay.LIKES,
        "a report's paper": PAPERS,
        "a report's section": [each.key for each in outline.BALANCE],
        "a report's subject": [each.name for each in balance.SUBJECTS],
        "a change report's section": [each.key for each in outline.CHANGE],
        "a change report's subject": [each.name for each in change.SUBJECTS],
        "a library rule": [f"{name}({library()[name].get('x', '')})" for name in whole_rules()],
    }
    return (f"{what}: {word}" for what, words in lists.items() for word in words)


def offered():
    return {*_of_python(), *_of_the_command_line(), *_words()}


def made():
    return set(FILE.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    FILE.write_text("".join(f"{line}\n" for line in sorted(made() | offered())), encoding="utf-8", newline="\n")
