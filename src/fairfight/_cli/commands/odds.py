from typing import Annotated

from typer import Argument

from fairfight import InputError, odds
from fairfight._cli import watching
from fairfight._cli.asking import check_outputs, deliver, open_game, spare_inputs
from fairfight._cli.options import Json, MaybeFirst, Output, Plot, Range, Rule, Second, Set, Watch


def command(
    what: Annotated[str, Argument(metavar="FORMULA|GAME", help='A formula such as "2d6 + 1", or a game.')],
    first: MaybeFirst = None,
    second: Second = None,
    range: Range = None,
    set: Set = None,
    rule: Rule = None,
    json: Json = False,
    output: Output = None,
    plot: Plot = None,
    watch: Watch = False,
) -> None:
    """The exact chances of a roll, or of an attack step by step.

    \b
    fairfight odds "4d6kh3"
    fairfight odds teddies "3 naught" "8 commando"
    fairfight odds mygame.toml "pool(3, fudge)"
    """
    files = check_outputs(output, plot)
    if first is None:
        _check_is_formula(what, bool(set or rule or watch or range is not None))
        deliver(odds(what), json, files)
        return

    def answer() -> None:
        spare_inputs(output, game := open_game(what, set, rule))
        deliver(game.odds(first, second, range=range), json, files)

    if watch:
        watching.watch(what, answer)
    else:
        answer()


def _check_is_formula(what: str, has_game_options: bool) -> None:
    from fairfight.sim.gamefile.finding import shipped

    if what.casefold() in shipped() or what.casefold().endswith(".toml"):
        raise InputError(f"{what} is a game, and no sides are given", "Add two sides, or a formula, each in quotes.")
    if has_game_options:
        raise InputError("--set, --rule, --range and --watch need a game", "Name one before the formula.")
