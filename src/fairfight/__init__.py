"""A Monte Carlo balance analyser for tabletop combat: who wins, how sure that is, and what to change.

>>> import fairfight as ff
>>> game = ff.load("teddies")
>>> game.bout("3 naught", "8 commando", exact=True).headline
'8 Commandos beat 3 Tedd-naughts: 63.1199% against 36.8801%.'
"""

# Names are fetched when first used, since the command cannot hear Ctrl-C until this file has run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from fairfight._exploring import Explorer
    from fairfight._game import Game, abilities, games, load, load_result, odds
    from fairfight._new import new
    from fairfight._result import Replay, Result
    from fairfight._showing import Report
    from fairfight.analysis.answer import Provenance
    from fairfight.sim.errors import InputError, Place
    from fairfight.sim.version import VERSION as __version__
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'fairfight' has no attribute {name!r}")
        home = import_module(_HOMES[name], __name__)
        globals()[name] = found = getattr(home, "VERSION" if name == "__version__" else name)
        return found


_HOMES = {
    "Explorer": "._exploring",
    **dict.fromkeys(("Game", "abilities", "games", "load", "load_result", "odds"), "._game"),
    "new": "._new",
    **dict.fromkeys(("Replay", "Result"), "._result"),
    "Report": "._showing",
    "Provenance": ".analysis.answer",
    **dict.fromkeys(("InputError", "Place"), ".sim.errors"),
    "__version__": ".sim.version",
}

__all__ = [
    "Explorer",
    "Game",
    "InputError",
    "Place",
    "Provenance",
    "Replay",
    "Report",
    "Result",
    "__version__",
    "abilities",
    "games",
    "load",
    "load_result",
    "new",
    "odds",
]


def __dir__() -> list[str]:
    """Tab completion offers what is public, and not the packages behind it."""
    return __all__
