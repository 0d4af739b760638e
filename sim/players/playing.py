"""The kernel: the engine and its players together, playing whole games for a tally or one game a choice at a time."""

from typing import Annotated

from fairfight.sim import limits
from fairfight.sim.engine.carrying_on import hand_on
from fairfight.sim.engine.choices import chooser, list_choices
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.play import accept_choice, advance, advance_plainly, restore, save
from fairfight.sim.engine.reading import read_fact
from fairfight.sim.engine.score import MEASURE_COUNT, Counts, add_game
from fairfight.sim.engine.setting_up import set_up
from fairfight.sim.engine.space.measuring import gap, set_range
from fairfight.sim.engine.state import GAME_OVER, State
from fairfight.sim.engine.targets import can_aim
from fairfight.sim.native.compiling import apart, entry, inlined
from fairfight.sim.native.instructions import clear
from fairfight.sim.native.luck import start_stream
from fairfight.sim.native.records import Array, Int8, Int32, Record, record
from fairfight.sim.players.expert.choosing import note_ending
from fairfight.sim.players.expert.records import MASTER
from fairfight.sim.players.following.charting import Pen, chart_games
from fairfight.sim.players.following.every_way import Search, go_to, push_on
from fairfight.sim.players.master import search
from fairfight.sim.players.misses import pass_misses
from fairfight.sim.players.records import Players
from fairfight.sim.players.seats import choose_by_script, choose_quickly
from fairfight.sim.rules import vocabulary as v

TO_THE_END = -1
ENDING, ROUNDS, FIRST_SIDE = range(3)
"""In a row of `Extras.outcomes`. Each of two sides then has its figures, health and full health; then come each
squad's measures, and the rows of `Fight.uses`."""


@record
class Extras(Record):
    """What is counted beside the tally: for a skirmish, for special rules, and for a fight of a run."""

    seats: Annotated[Array[int], limits.SIDES]  # wins by each
    first_move: Annotated[Array[int], 2]  # wins by the team that moved first, and by another
    activations: int
    attack_squares: int  # each game's attacks, squared
    uses: Array[int]
    use_squares: Array[float]
    is_played: Array[bool]  # by game, here and below
    carried: Array[Array[Int32]]  # as many rows for each as `Fight.carried` has
    outcomes: Array[Array[int]]


@entry
def play_games(
    fight: Fight, players: Players, seed: int, first: int, winners: Array[Int8], counts: Counts, extras: Extras
) -> None:
    """It stops at a formula that has no value."""
    state = fight.state
    for game in range(len(winners)):
        if len(extras.is_played) and not extras.is_played[game]:
            continue
        if len(extras.outcomes):
            _copy_rows(extras.carried[game * len(fight.carried) :], fight.carried, len(fight.carried))
        players.mind.game, players.mind.until_judged = first + game, 0
        _begin(fight, players, seed, first + game)
        _play(fight, players, TO_THE_END)
        if fight.scratch.troubled_formula:
            return
        if players.mind.notebook.keeps:
            note_ending(fight, players.mind)
        winners[game], ending = state.winner, fight.rules.ending_columns[state.ending]
        add_game(counts, state.score, fight.measures[0 : len(counts.squads)], state.winner, ending, state.round)
        if len(extras.outcomes):
            _write_outcome(fight, extras.outcomes[game], ending)
            _copy_rows(fight.carried, extras.carried[game * len(fight.carried) :], len(fight.carried))
        extras.activations += state.activations
        extras.attack_squares += state.attacks * state.attacks
        for row in range(len(extras.uses)):
            extras.uses[row] += fight.uses[row]
            extras.use_squares[row] += float(fight.uses[row]) * fight.uses[row]
        if state.winner < fight.rules.teams:
            extras.seats[fight.teams[state.winner].seat] += 1
            extras.first_move[int(state.winner != state.first_mover)] += 1


@apart
def _copy_rows(rows: Array[Array[Int32]], copies: Array[Array[Int32]], count: int) -> None:
    for number in range(count):
        for column in range(len(rows[number])):
            copies[number][column] = rows[number][column]


@apart
def _write_outcome(fight: Fight, row: Array[int], ending: int) -> None:
    score, at = fight.state.score, FIRST_SIDE
    row[ENDING], row[ROUNDS] = ending, fight.state.round
    for side in range(2):
        row[at], row[at + 1], row[at + 2], at = (
            score.standing[side],
            score.health[side],
            score.full_health[side],
            at + 3,
        )
    for measures in fight.measures:
        for measure in range(MEASURE_COUNT):
            row[at], at = measures[measure], at + 1
    for count in fight.uses:
        row[at], at = count, at + 1
    hand_on(fight)


@entry
def begin_game(fight: Fight, players: Players, seed: int, number: int) -> None:
    """Up to its first choice."""
    _begin(fight, players, seed, number)
    _play(fight, players, 0)


@entry
def play_on(fight: Fight, players: Players, choices: int) -> None:
    """The players make so many choices."""
    _play(fight, players, choices)


@entry
def count_choices(fight: Fight) -> int:
    """They are left in `scratch.choices`."""
    return len(list_choices(fight))


@entry
def ask_player(fight: Fight, players: Players) -> int:
    """Leave its choice in `fight.choice`. Returns its team."""
    _choose(fight, players)
    return chooser(fight)


@entry
def apply_choice(fight: Fight, players: Players) -> None:
    """`fight.choice`, and all that follows up to the next."""
    accept_choice(fight)
    _play(fight, players, 0)


@entry
def save_state(fight: Fight, copy: State) -> None:
    save(fight, copy)


@entry
def restore_state(fight: Fight, copy: State) -> None:
    restore(fight, copy)


@entry
def chart_on(fight: Fight, pen: Pen, seed: int, first: int, winners: Array[Int8], most_work: int) -> int:
    return chart_games(fight, pen, seed, first, winners, most_work)


@entry
def solve_on(fight: Fight, graph: Search) -> None:
    push_on(fight, graph)


@entry
def go_to_node(fight: Fight, graph: Search, node: int) -> None:
    go_to(fight, graph, graph.nodes[node])


@entry
def could_attack(fight: Fight, piece: int, weapon: int, target: int) -> bool:
    return can_aim(fight, fight.pieces[piece], fight.rules.weapons[weapon], fight.pieces[target], True)


@entry
def fact_between(fight: Fight, piece: int, target: int, source: int, slot: int) -> int:
    set_range(fight, gap(fight, fight.pieces[piece], fight.pieces[target]))
    return read_fact(fight, source, slot, fight.pieces[piece], fight.pieces[target])


@inlined
def _begin(fight: Fight, players: Players, seed: int, number: int) -> None:
    """The players' luck comes from another stream than the game's, so they cannot tell what the dice will be."""
    set_up(fight, seed, number)
    if fight.rules.space != v.LINE:
        clear(players.memory, players.memory_size)
        for team in range(v.NEUTRAL + 1):
            players.memory.last_target[team] = v.NOBODY
    start_stream(players.memory.luck, ~seed, number)


@apart
def _play(fight: Fight, players: Players, choices: int) -> None:
    """The last two branches are the same code. The compiler leaves out of each what its test rules out."""
    rules = fight.rules
    if (
        rules.has_special
        or len(fight.log)
        or players.mind.is_used
        or (rules.space == v.LINE and rules.ground.obscuring)
    ):
        while advance(fight) != GAME_OVER and choices:
            _choose(fight, players)
            accept_choice(fight)
            choices -= 1
    elif rules.space == v.LINE:
        _take_choices(fight, players, choices)
    else:
        _take_choices(fight, players, choices)


@inlined
def _take_choices(fight: Fight, players: Players, choices: int) -> None:
    while advance_plainly(fight) != GAME_OVER and choices:
        choose_by_script(fight, players)
        if not (choices < 0 and fight.rules.space == v.LINE and pass_misses(fight)):
            accept_choice(fight)
        choices -= 1


@inlined
def _choose(fight: Fight, players: Players) -> None:
    options = choose_quickly(fight, players)
    if options > 1 and players.mind.seats[chooser(fight)] == MASTER:
        search(fight, players, options)
