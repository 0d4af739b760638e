"""The command line. Each module in `commands` is the command of its name."""

import gc
import os
import pkgutil
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from fairfight import __version__
from fairfight._cli import commands, interrupting, streams
from fairfight._cli.printing import complain
from fairfight.sim import notices
from fairfight.sim.errors import InputError, unknown

BAD_INPUT = 2
_WANTED = {
    "valid int": "a whole number, like 3",
    **dict.fromkeys(("valid number", "valid float"), "a number, like 1.5"),
}
_ABOUT = """Who wins, how sure that is, and what to change: a balance analyser for tabletop combat.

\b
Try:  fairfight games
      fairfight bout teddies "3 naught" "8 commando"
      fairfight new mygame.toml
"""


def main() -> None:
    gc.set_threshold(10_000)  # at the usual 700, a twentieth of a report goes on looking over its libraries' objects
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # where cores are busy, more make a fit several times slower
    streams.prepare()
    try:
        interrupting.prepare()
        status = run(sys.argv[1:])
        sys.stdout.flush()
        if (failure := streams.output_failure()) and not streams.is_closed_pipe(failure):
            complain(f"the answer cannot be written ({failure.strerror or failure})")
            status = BAD_INPUT
    except KeyboardInterrupt:
        status = interrupting.INTERRUPTED
    except Exception:
        if not interrupting.pressed.is_set():  # a library that is being imported may turn Ctrl-C into another error
            raise
        status = interrupting.INTERRUPTED
    if status == interrupting.INTERRUPTED:
        interrupting.stop()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line, and give its exit status."""
    try:
        command = typer.main.get_command(_app(arguments))
        with command.make_context("fairfight", list(arguments or ["--help"])) as context:
            command.invoke(context)
    except typer.Exit as done:
        return done.exit_code
    except InputError as error:
        complain(str(error))
        return BAD_INPUT
    except OSError as error:  # the designer's own files have their own messages, so this is a library's
        complain(f"{error}\nCheck that the disk has room, and that your cache and temporary folders can be written to.")
        return BAD_INPUT
    except Exception as error:
        if not hasattr(error, "format_message"):  # typer's usage errors have no public class in common
            raise
        complain(_usage_message(error.format_message(), arguments))
        return BAD_INPUT
    return 0


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """An option that takes one value keeps the last that it is given, and would say nothing of the others."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in dict.fromkeys(it for it in given if given.count(it) > 1):
            if not (option.multiple or getattr(option, "is_flag", False)):
                notices.tell(f"Warning: {option.opts[-1]} is given more than once, and only the last counts.")
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Any) -> str:
        """Without the braces and Python types that typer gives arguments, which a designer would try to type."""
        page = re.sub(r"\{([A-Z|]+)\}", r"\1", super().get_help(ctx))
        return re.sub(r"<[a-z]+>", lambda found: " " * len(found[0]), page)


def _app(arguments: Sequence[str]) -> typer.Typer:
    """With only the command that is asked for, if one is."""
    names = [module.name for module in pkgutil.iter_modules(commands.__path__) if not module.name.startswith("_")]
    if arguments and not arguments[0].startswith("-"):
        if arguments[0] not in names:
            raise unknown("command", arguments[0], names)
        names = [arguments[0]]
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
    app = typer.Typer(help=_ABOUT, add_completion=False, rich_markup_mode=None, context_settings=settings)
    app.callback()(_options)
    for name in names:
        app.command(name, cls=_Command)(import_module(f"{commands.__name__}.{name}").command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"fairfight {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


def _usage_message(complaint: str, arguments: Sequence[str]) -> str:
    if wrong := re.match(r"Invalid value for .*?'([-\w]+)': (.*)", complaint):  # the rest is its validator's words
        wanted = next((it for words, it in _WANTED.items() if words in wrong[2]), "another value")
        complaint = f"{wrong[1]} needs {wanted}"
    quoting = 'Put each side in quotes, like "3 archer". ' if "extra argument" in complaint else ""
    command = f"{arguments[0]} " if arguments and not arguments[0].startswith("-") else ""
    return f"{complaint[:1].lower()}{complaint[1:]}\n{quoting}See: fairfight {command}--help"
