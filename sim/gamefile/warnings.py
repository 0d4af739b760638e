"""What a game file is allowed to say, but its designer probably did not mean."""

from collections.abc import Collection, Iterator

from fairfight.sim.errors import InputError, did_you_mean
from fairfight.sim.gamefile.game import ANALYSIS_STATS, WEAPON_STATS, Game
from fairfight.sim.gamefile.proofread import unread_steps
from fairfight.sim.gamefile.vocabulary import vocabulary

_USUAL_NAMES = {
    **dict.fromkeys(("hp", "hit_points", "hitpoints", "wounds", "life", "stamina", "hull"), "health"),
    **dict.fromkeys(("pts", "points", "price"), "cost"),
}


def unread(game: Game, read_by_engine: Collection[str] = ()) -> Iterator[InputError]:
    """A warning for each stat and step that no rule reads."""
    words = vocabulary(game)
    read = {*words.read, *ANALYSIS_STATS, *game.tags, *read_by_engine}
    warned: set[str] = set()
    for key, row in game.rows.items():
        for stat in row.stats:
            if stat not in read | warned and not (key[0] == "weapons" and stat in WEAPON_STATS):
                warned.add(stat)
                fix = _way_to_be_read(stat, read & {*game.stat_names, *ANALYSIS_STATS})
                yield InputError(f'no rule reads the stat "{stat}"', fix, game.document.place(*key, stat))
    for key in words.step_lists:
        for name in unread_steps(game, key):
            if name not in read_by_engine:
                fix = "Use it in a later step, or take it out."
                yield InputError("nothing reads this step", fix, game.document.place(*key, name))


def _way_to_be_read(stat: str, stats_read: Collection[str]) -> str:
    if stat in _USUAL_NAMES:
        return f'If it is the {_USUAL_NAMES[stat]}, add {_USUAL_NAMES[stat]} = "{stat}" under [defaults].'
    if stat in WEAPON_STATS:
        return f"The engine reads {stat} only in [weapons]."
    return did_you_mean(stat, sorted(stats_read)) or "Use it in a step, or take it out."
