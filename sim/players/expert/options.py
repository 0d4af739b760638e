"""The options that an expert weighs: the script's choice, and then the other legal ones, or a fair sample of them."""

from fairfight.sim.engine.choices import list_choices
from fairfight.sim.engine.fight import MOVE, STAY, Choice, Fight, kind_of
from fairfight.sim.engine.space.measuring import centre_of, length, measure
from fairfight.sim.engine.space.placing import share_of_way
from fairfight.sim.engine.space.stepping import reachable
from fairfight.sim.engine.state import PICK_FIGURE, PICK_HIT, PICK_MOVE, PICK_PLACE, Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import Luck, below
from fairfight.sim.players.expert.records import MOST_OPTIONS, Mind
from fairfight.sim.rules import vocabulary as v

MOST_PLACES = 16
ALIKE = 0.15
"""Two moves by ruler count as one if they end within this share of a move."""


@compiled
def list_options(fight: Fight, mind: Mind, luck: Luck) -> int:
    """Returns how many. Before a move, the mover's foes must have been found."""
    stage, mind.options[0].choice = fight.state.stage, fight.choice
    if stage == PICK_MOVE:
        return _list_moves(fight, mind, fight.pieces[fight.state.actor], luck)
    choices, most, count = list_choices(fight), MOST_PLACES if stage == PICK_PLACE else MOST_OPTIONS, 1
    for listed in range(len(choices)):
        choice = choices[listed]
        if choice.piece == fight.choice.piece:
            mind.options[0].choice = choice
        elif not _has_twin(fight, mind, count, choice) and _is_drawn(luck, most - count, len(choices) - listed):
            mind.options[count].choice, count = choice, count + 1
    return count


@inlined
def _is_drawn(luck: Luck, room: int, left: int) -> bool:
    """So that each of those left has the same chance of a place."""
    return room >= left or below(luck, left) < room


@inlined
def _has_twin(fight: Fight, mind: Mind, count: int, choice: Choice) -> bool:
    """In a bout, one of several like targets stands for them all."""
    if fight.rules.space != v.LINE or not PICK_FIGURE < fight.state.stage <= PICK_HIT or choice.piece < 0:
        return False
    piece, facts, twins = fight.pieces[choice.piece], v.FIRST_COUNTER + len(fight.rules.counter_max), 0
    for option in mind.options[0:count]:
        other = fight.pieces[max(option.choice.piece, 0)]
        is_alike = option.choice.piece >= 0 and other.squad == piece.squad and other.x == piece.x
        for fact in range(facts * is_alike):
            is_alike &= other.facts[fact].now == piece.facts[fact].now
        twins += is_alike
    return twins > 0


@compiled
def _list_moves(fight: Fight, mind: Mind, piece: Piece, luck: Luck) -> int:
    advice, move = fight.choice, fight.state.move
    x, y, short = (piece.x, piece.y, 0.0) if advice.does == STAY else (advice.x, advice.y, advice.short)
    count = _add_move(fight, mind, 0, piece, x, y, short)
    mind.options[0].choice = advice
    count = _add_move(fight, mind, count, piece, piece.x, piece.y, 0.0)
    if fight.rules.space == v.GRID:
        squares = reachable(fight, piece, move, advice.daring and advice.does == MOVE)
        for listed in range(1, len(squares)):
            if _is_drawn(luck, MOST_PLACES - count, len(squares) - listed):
                x, y = centre_of(fight, squares[listed].square)
                count = _add_move(fight, mind, count, piece, x, y, 0.0)
        return count
    count = _add_move(
        fight, mind, count, piece, (piece.x + mind.options[0].x) / 2, (piece.y + mind.options[0].y) / 2, 0.0
    )
    if mind.foe_count:
        count = _add_round_foe(fight, mind, count, piece)
    for choice in list_choices(fight)[1:]:
        count = _add_move(fight, mind, count, piece, choice.x, choice.y, choice.short)
    return count


@inlined
def _add_round_foe(fight: Fight, mind: Mind, count: int, piece: Piece) -> int:
    """To just beyond what the nearest can reach after a move, and a move to each side."""
    foe = fight.pieces[mind.foes[0].piece]
    far = max(length(piece.x - foe.x, piece.y - foe.y), v.HAIR)
    dx, dy, move = (piece.x - foe.x) / far, (piece.y - foe.y) / far, fight.state.move
    safe = piece.size + foe.size + kind_of(fight, foe).reach + mind.foes[0].pace + 0.01
    count = _add_move(fight, mind, count, piece, foe.x + dx * safe, foe.y + dy * safe, 0.0)
    count = _add_move(fight, mind, count, piece, piece.x - dy * move, piece.y + dx * move, 0.0)
    return _add_move(fight, mind, count, piece, piece.x + dy * move, piece.y - dx * move, 0.0)


@compiled
def _add_move(fight: Fight, mind: Mind, count: int, piece: Piece, x: float, y: float, short: float) -> int:
    """Unless it ends where an earlier one does. By ruler it is taken to be straight."""
    ground, move, is_grid = fight.rules.ground, fight.state.move, fight.rules.space == v.GRID
    x, y = min(max(x, 0.0), ground.width), min(max(y, 0.0), ground.height)
    share = 1.0 if is_grid and count else share_of_way(x - piece.x, y - piece.y, short, move * (1 + is_grid))
    to_x, to_y = piece.x + (x - piece.x) * share, piece.y + (y - piece.y) * share
    is_staying = x == piece.x and y == piece.y
    for earlier in mind.options[0:count]:
        if abs(earlier.x - to_x) + abs(earlier.y - to_y) <= (v.HAIR if is_grid or is_staying else ALIKE * move):
            return count
    if count == MOST_PLACES:
        return count
    option, choice = mind.options[count], mind.options[count].choice
    option.x, option.y, option.way = to_x, to_y, measure(fight, to_x - piece.x, to_y - piece.y)
    choice.piece, choice.does, choice.x, choice.y, choice.short = (
        piece.number,
        MOVE if option.way else STAY,
        x,
        y,
        short,
    )
    choice.daring = fight.choice.daring and fight.choice.does == MOVE
    return count + 1
