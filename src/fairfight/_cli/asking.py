"""What commands have in common: loading the game, sampling, printing, saving and watching."""

import inspect
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import typer

from fairfight import Game, Result
from fairfight._cli import options
from fairfight._cli.printing import print_answer, remark
from fairfight._cli.watching import watch
from fairfight._game import load_quietly
from fairfight.sim.errors import InputError, Place, unknown

Question = Callable[..., Result | None]
Sampling = dict[str, Any]

_CHANGES = {"set": (options.Set, None), "rule": (options.Rule, None)}
_SAMPLING = {
    "players": (options.Players, None),
    "n": (options.N, None),
    "precision": (options.Precision, None),
    "exact": (options.Exact, False),
    "seed": (options.Seed, 0),
    "threads": (options.Threads, None),
    "cluster": (options.Cluster, None),
}
_OUTPUT = {"json": (options.Json, False), "output": (options.Output, None), "plot": (options.Plot, None)}
_WATCH = {"watch": (options.Watch, False)}


def asks(
    twin: Callable[..., object] | None = None,
    *,
    without: Collection[str] = (),
    status: Callable[[Result], int] = lambda result: 0,
    warns: bool = True,
) -> Callable[[Question], Callable[..., None]]:
    """Make a command of a function that returns a `Result`, which is then printed and saved as the options ask.

    A parameter `game: Game` becomes GAME, `--set`, `--rule` and `--watch`; a parameter `sampling` becomes those of
    `-n`, `--seed` and so on that its `twin` in the Python API takes. `without` names other shared options that make no
    sense for this command, and `status` gives its exit status. The game's warnings go to standard error if it `warns`.
    """
    sampling = {name: each for name, each in _SAMPLING.items() if twin and name in inspect.signature(twin).parameters}

    def decorate(question: Question) -> Callable[..., None]:
        own = inspect.signature(question, eval_str=True).parameters
        has_game = "game" in own and own["game"].annotation is Game
        groups = (_CHANGES if has_game else {}) | sampling | _OUTPUT
        groups = groups | (_WATCH if has_game else {})
        shared = {name: option for name, option in groups.items() if name not in without and name not in own}

        def command(**given: Any) -> None:
            chosen = {name: given.pop(name) for name in shared}
            files = check_outputs(chosen.get("output"), chosen.get("plot"))

            def answer() -> int:
                arguments = dict(given)
                if has_game:
                    arguments["game"] = open_game(given["game"], chosen.get("set"), chosen.get("rule"), warns=warns)
                    spare_inputs(chosen.get("output") or given.get("output"), arguments["game"], given.get("playtests"))
                if chosen.get("cluster") is not None:
                    _silence_dask()
                if twin:
                    arguments["sampling"] = {name: chosen[name] for name in sampling if name in chosen}
                result = question(**arguments)
                if result is None:
                    return 0
                deliver(result, chosen.get("json", False), files)
                return status(result)

            if chosen.get("watch"):
                watch(given["game"], answer)
            else:
                raise typer.Exit(answer())

        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters = [
            each.replace(kind=keyword, annotation=options.GameName if has_game and name == "game" else each.annotation)
            for name, each in own.items()
            if name != "sampling"
        ]
        parameters += [inspect.Parameter(name, keyword, annotation=a, default=d) for name, (a, d) in shared.items()]
        cast(Any, command).__signature__ = inspect.Signature(parameters)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        command.__doc__ = question.__doc__
        return command

    return decorate


def open_game(
    name: str, stats: Sequence[str] | None = None, rulings: Sequence[str] | None = None, *, warns: bool = True
) -> Game:
    """Load a game, and make the changes of `--set` and `--rule`."""
    from fairfight.sim.formula.syntax import plain_name

    game = load_quietly(name)
    known = game._inner.rulings
    for ruling, value in (assignment(text, "--rule", "NAME=VALUE") for text in rulings or ()):
        if plain_name(ruling) not in known:
            raise unknown("ruling", ruling, known)
        game = game._changed({ruling: value})
    for path, value in (assignment(text, "--set", "UNIT.STAT=VALUE") for text in stats or ()):
        game = game._changed({path: value})
    for warning in game._warnings() if warns else ():
        remark(f"Warning: {warning}")
    return game


def assignment(text: str, option: str, shape: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise InputError(f'{option} cannot read "{text}"', f"Write it as {option} {shape}, with no spaces.")
    return name, value


def check_outputs(output: Path | None, plot: Path | None) -> list[Path]:
    """The files to write, refused now if they cannot be."""
    if output is None and plot is None:
        return []
    from fairfight.reports.export import ENDINGS, PICTURES, check_output

    files = [(path.expanduser(), endings) for path, endings in ((output, ENDINGS), (plot, PICTURES)) if path]
    for path, endings in files:
        check_output(path, endings)
    return [path for path, _ in files]


def spare_inputs(output: Path | None, game: Game, playtests: Path | None = None) -> None:
    """`-o` replaces a file, but never the designer's sheet of units or of playtests."""
    from fairfight.sim.gamefile.sheets.grid import split_tab

    for read in (*game._game.document.paths, *([Path(split_tab(str(playtests))[0])] if playtests else [])):
        with suppress(OSError):
            if output and output.expanduser().samefile(read.expanduser()):
                raise InputError(
                    "this question reads this file", "Save the answer under another name.", Place(str(output))
                )


def deliver(result: Result, as_json: bool, files: Sequence[Path]) -> None:
    print_answer(result._answer, as_json)
    for path in files:
        result.save(path)
        remark(f"Saved {path}")


def _silence_dask() -> None:
    """It logs tracebacks for troubles that have a plain message here."""
    import logging

    logging.disable()
