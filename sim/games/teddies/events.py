"""Bombs, jokers and the twenty random events: the only rules of Teddies that its game file cannot state."""

import numpy as np

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import below, uniform
from fairfight.sim.native.records import whole
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel import hooks
from fairfight.sim.table.kernel.goes import is_engaged
from fairfight.sim.table.kernel.log import note
from fairfight.sim.table.kernel.odds import promise
from fairfight.sim.table.kernel.pieces import harm, muster, roll, set_counter
from fairfight.sim.table.kernel.rounds import DECK
from fairfight.sim.table.kernel.state import Own, Piece, Squad, Table

(
    SUGAR_BOMBS, SNAKES, BLIZZARD, SUICIDE_SQUAD, BEARZERKERS, CLAWS, SUPERIOR_TACTICS, ARTILLERY_BARRAGE,
    ROLLER_SKATES, RALLYING_CRY, PICNIC_PEACE, HIBERNATION, ASSAULT, LAND_MINES, INFECTION, NO_PRISONERS,
    AIR_STRIKE, FOG_OF_WAR, BLITZKRIEG, TEDDYGEDDON,
) = range(1, 21)  # fmt: skip
EVENT, LOST_GO, GOES_AGAIN, STRAFED, SACRIFICE = range(v.OWN_NOTES, v.OWN_NOTES + 5)
JOKERS = 2
FIRST_EIGHT = JOKERS + 4 * 6
HIT = 1

_FOR_EACH_SQUAD = ("is_naught", "is_worth_a_life", "has_acted", "loses_go", "extra_goes", "suicidal")
OWN = hooks.own_state(
    "teddies",
    **whole("bombs_rule roll_rule bomb_squad snake_squad snowball_squad air_strike_squad"),
    **whole("berserk claws skates assault blitz legs_lost arms_lost"),  # where a piece's facts have these counters
    **whole("last_a_round limbs"),  # the rulings; `limbs` is the hits that it takes to die of lost legs, or arms
    **whole("mines infection no_prisoners"),
    **dict.fromkeys(_FOR_EACH_SQUAD, (np.int64, v.SQUADS)),
)


@hooks.round_starts.of(OWN)
def new_round(table: Table, book: Book, own: Own) -> None:
    """What lasted "this turn" is over, and bombs land before the deal."""
    own.mines = own.infection = own.no_prisoners = 0
    for number in range(table.squad_count):
        own.has_acted[number] = own.loses_go[number] = own.extra_goes[number] = own.suicidal[number] = 0
        squad = table.squads[number]
        for member in range(squad.first, squad.end if squad.layer < v.NEUTRAL else 0):
            piece = table.pieces[member]
            piece.sheltered = 0
            if piece.facts[0, own.assault] and piece.state == v.IN:
                set_counter(table, piece, own.assault, 0)
    _land(table, book, own.bomb_squad, book[roll(table, book, own.bombs_rule, table.pieces[0], table.pieces[0])])


@hooks.may_go.of(OWN)
def card_comes_up(table: Table, book: Book, own: Own, squad: Squad) -> bool:
    """A squad dealt a joker rolls an event before it does anything."""
    own.has_acted[squad.number] = 1
    if squad.card < JOKERS and squad.team != v.NEUTRAL:
        _roll_events(table, book, own, squad)
    if own.loses_go[squad.number]:
        note(table, LOST_GO, v.NOBODY, v.NOBODY, squad.number, 0)
        _end_activation(own)
    return not own.loses_go[squad.number]


@hooks.goes_again.of(OWN)
def acts_twice(table: Table, book: Book, own: Own, squad: Squad) -> bool:
    _end_activation(own)
    if own.loses_go[squad.number] or not (own.extra_goes[squad.number] and squad.standing) or table.ending >= 0:
        return False
    own.extra_goes[squad.number] -= 1
    note(table, GOES_AGAIN, v.NOBODY, v.NOBODY, squad.number, 0)
    return True


@inlined
def _end_activation(own: Own) -> None:
    if not own.last_a_round:
        own.mines = own.infection = own.no_prisoners = 0


@hooks.rolled.of(OWN)
def worsen_hit(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> None:
    """In a Suicide Squad, a striker gives its life to make sure of injuring what is hard to injure."""
    blow = table.blow
    if blow.flags & HIT:
        certain = _maim(table, own, target)
        blow.deals = max(blow.deals, certain)
        if (
            own.suicidal[piece.squad]
            and own.is_worth_a_life[target.squad]
            and not (certain or own.is_naught[piece.squad])
        ):
            blow.deals, blow.suffers = max(blow.deals, 1), piece.facts[0, v.HEALTH_LEFT]
            note(table, SACRIFICE, piece.number, target.number, 0, 0)


@hooks.after_attack.of(OWN)
def set_off_bomb(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> None:
    if target.state != v.IN and table.kinds[target.kind].prize and piece.team != v.NEUTRAL:
        _roll_events(table, book, own, table.squads[piece.squad])


@compiled
def _maim(table: Table, own: Own, target: Piece) -> int:
    """The injuries that a hit does under Land Mines, Infection and No Prisoners, whatever the damage roll."""
    if target.structure:
        return 0
    dies, is_naught = own.no_prisoners != 0, own.is_naught[target.squad]
    if own.mines and not is_naught:
        dies |= _lose_limb(table, own, target, own.legs_lost)
    if own.infection:
        dies |= _lose_limb(table, own, target, own.arms_lost)
    return target.facts[0, v.HEALTH_LEFT] if dies else own.mines * is_naught  # type: ignore[no-any-return]


@inlined
def _lose_limb(table: Table, own: Own, piece: Piece, limbs_lost: int) -> bool:
    lost = piece.facts[0, limbs_lost] + 1
    set_counter(table, piece, limbs_lost, lost)
    return bool(lost >= own.limbs)


@inlined
def _d6(table: Table) -> int:
    return 1 + below(table.luck, 6)


@compiled
def _roll_events(table: Table, book: Book, own: Own, squad: Squad) -> None:
    """One event; or after a Rallying Cry two more, rolling again on any further cry."""
    left, rallied, anyone = 1, False, table.pieces[0]
    for _ in range(100):
        event = book[roll(table, book, own.roll_rule, anyone, anyone)]
        if rallied and event == RALLYING_CRY:
            continue
        left -= 1
        if SUGAR_BOMBS <= event <= TEDDYGEDDON:
            note(table, EVENT, v.NOBODY, v.NOBODY, event, squad.number)
            _happen(table, book, own, squad, event)
        if event == RALLYING_CRY:
            left, rallied = 2, True
        if not left:
            return


@compiled
def _happen(table: Table, book: Book, own: Own, squad: Squad, event: int) -> None:
    own.suicidal[squad.number] |= event == SUICIDE_SQUAD
    own.extra_goes[squad.number] += event == SUPERIOR_TACTICS
    own.mines |= event == LAND_MINES
    own.infection |= event == INFECTION
    own.no_prisoners |= event == NO_PRISONERS
    if event == SUGAR_BOMBS:
        _land(table, book, own.bomb_squad, _d6(table))
    elif event == SNAKES:
        _land(table, book, own.snake_squad, _d6(table))
    elif event == BLIZZARD:
        _land(table, book, own.snowball_squad, _d6(table) + 4)
    elif event == BEARZERKERS:
        _grant(table, squad, own.berserk)
    elif event == CLAWS:
        _grant(table, squad, own.claws)
    elif event == ROLLER_SKATES:
        _grant(table, squad, own.skates)
    elif event == ASSAULT:
        _grant(table, squad, own.assault)
    elif event == BLITZKRIEG:
        _grant(table, squad, own.blitz)
    elif event == ARTILLERY_BARRAGE:
        _barrage(table)
    elif event == PICNIC_PEACE:
        _picnic(table, own, squad)
    elif event == HIBERNATION:
        _hibernate(table, own)
    elif event in (AIR_STRIKE, FOG_OF_WAR):
        _pick_on_an_enemy(table, book, own, squad, event)
    elif event == TEDDYGEDDON:
        _teddygeddon(table)


@compiled
def _land(table: Table, book: Book, squad: int, count: int) -> None:
    for _ in range(count):
        x, y = uniform(table.luck) * table.rules.width, uniform(table.luck) * table.rules.height
        muster(table, book, table.squads[squad], x, y)


@compiled
def _grant(table: Table, squad: Squad, counter: int) -> None:
    for member in range(squad.first, squad.end):
        piece = table.pieces[member]
        if piece.state == v.IN:
            set_counter(table, piece, counter, piece.facts[0, counter] + 1)


@inlined
def _eat(table: Table, piece: Piece) -> None:
    harm(table, piece, piece.facts[0, v.HEALTH_LEFT], v.NOBODY)


@compiled
def _barrage(table: Table) -> None:
    """Every model in combat is eaten on a 1."""
    count = 0
    for number in range(table.piece_count):
        piece = table.pieces[number]
        if piece.state == v.IN and not piece.structure and is_engaged(table, piece) and _d6(table) == 1:
            table.caught[count], count = number, count + 1
    for listed in range(count):
        _eat(table, table.pieces[table.caught[listed]])


@inlined
def _picnic(table: Table, own: Own, squad: Squad) -> None:
    own.loses_go[squad.number] = 1
    for member in range(squad.first, squad.end):
        table.pieces[member].sheltered, table.pieces[member].acting = 1, 0


@inlined
def _hibernate(table: Table, own: Own) -> None:
    for number in range(table.squad_count):
        own.loses_go[number] |= FIRST_EIGHT <= table.squads[number].card < DECK and not own.has_acted[number]


@compiled
def _pick_on_an_enemy(table: Table, book: Book, own: Own, ours: Squad, event: int) -> None:
    """An Air Strike takes the squad with most injuries to expect, and Fog of War the one with most attacks to come."""
    planes = table.pieces[table.squads[own.air_strike_squad].first]
    strafing, chosen, best = table.arms[table.kinds[planes.kind].first_arm].first_pair, v.NOBODY, 0.0
    for number in range(table.squad_count):
        squad, worth = table.squads[number], 0.0
        kind = table.kinds[squad.kind]
        for member in range(squad.first, squad.end if squad.layer < v.NEUTRAL and squad.team != ours.team else 0):
            piece = table.pieces[member]
            if piece.state != v.IN or piece.sheltered:
                continue
            if event == AIR_STRIKE:
                worth += promise(table, book, strafing + squad.kind, planes.facts[0], piece.facts[0])
            elif kind.arm_count and not (own.has_acted[number] or own.loses_go[number]):
                worth += book[roll(table, book, table.arms[kind.first_arm].attacks, piece, piece)]
        if worth > best + 1e-4:
            chosen, best = number, worth
    if chosen >= 0 and event == FOG_OF_WAR:
        own.loses_go[chosen] = 1
    elif chosen >= 0:
        _strafe(
            table, book, own, planes, table.squads[chosen], table.pairs[strafing + table.squads[chosen].kind].attack
        )


@inlined
def _strafe(table: Table, book: Book, own: Own, planes: Piece, squad: Squad, attack: int) -> None:
    for member in range(squad.first, squad.end):
        piece = table.pieces[member]
        if piece.state == v.IN:
            row = roll(table, book, attack, planes, piece)
            hit, deals = book[row + layout.FLAGS] & HIT, book[row + layout.DEALS]
            note(table, STRAFED, member, v.NOBODY, hit, 0)
            harm(table, piece, max(deals, _maim(table, own, piece)) if hit else 0, v.NOBODY)


@compiled
def _teddygeddon(table: Table) -> None:
    """Onlookers eat 2d6 pieces, chosen evenly from all but the donuts."""
    count = 0
    for number in range(table.piece_count):
        piece = table.pieces[number]
        table.caught[count] = number
        count += piece.state == v.IN and not (piece.sheltered or table.kinds[piece.kind].base)
    for _ in range(min(_d6(table) + _d6(table), count)):
        chosen = below(table.luck, count)
        _eat(table, table.pieces[table.caught[chosen]])
        count -= 1
        table.caught[chosen] = table.caught[count]
