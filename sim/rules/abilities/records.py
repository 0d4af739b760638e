"""A matchup's special rules, as the engine reads them. They are part of `rules.records.Rules`."""

from fairfight.sim.native.records import Array, Frozen, record


@record
class Cost(Frozen):
    is_pool: bool
    number: int  # of the counter or the pool
    tally: int  # its row, or `NOBODY`


@record
class Bill(Frozen):
    """How one team pays for an ability, and where that is counted."""

    ability: int  # among those in play
    tally: int
    costs: Array[Cost]


@record
class Ability(Frozen):
    """As one kind has it. Its `weapon` has its reach, and its steps for each kind of target."""

    number: int
    weapon: int
    bill: int
    moments: int  # a bit for each
    aims_at: int
    ready: int
    own_when: int  # its `when`, if it is for the figure itself and can be asked at any time
    targets: int  # 0 for all
    price: int
    advice: int
    shared: int
    shared_count: int
    attacks_with: int  # a weapon, or `NOBODY` for the first that can
    aura: int  # among those of `Special`, or `NOBODY`
    takes: int
    shape: int
    length: float
    terrain: int  # a bit
    terrain_within: float
    terrain_of: int
    seeks: float
    ending: int  # of a game that it wins or loses
    picks_at_random: bool
    takes_whole_squads: bool
    summons_anywhere: bool
    summons_ready: bool
    stacks: bool
    is_optional: bool
    is_advised_by_target: bool
    gives_up_turn: bool
    while_down: bool


@record
class Deed(Frozen):
    """A column of a row that only abilities have."""

    what: int
    column: int
    number: int  # of the bill, the squad, the deck or the ability
    card: int


@record
class Pause(Frozen):
    """A stage of an attack. Its row says whether an ability is offered and advised, and then what is held."""

    formula: int
    held: int
    bill: int
    is_targets: bool


@record
class Counter(Frozen):
    holder: int
    timer: int  # among each piece's, if it runs out or is shared; else `NOBODY`
    has_ends: bool  # it is shared, and tested as the round ends
    lasts: int
    until: int  # a bit for each
    needs: int
    link: int  # among those whose givers are remembered, or `NOBODY`


@record
class Card(Frozen):
    copies: int
    reshuffles: bool


@record
class Deck(Frozen):
    """Or a pool of dice. Each holder has a number in `Fight.cards` for each card or face, and then one more."""

    holder: int
    first: int
    holders: int
    cards: Array[Card]
    each_round: bool
    rolls: Array[int]  # for a pool, by kind: how many dice show each face


@record
class Census(Frozen):
    what: int
    within: float
    most: int
    tests: Array[int]  # by kind; 0 where it never holds
    number: int  # of the pool or the counter
    width: int


@record
class Gauge(Frozen):
    """A designer's measure."""

    formula: int
    team: int
    round: int  # after which it is taken; 0 for the end
    row: int


@record
class Special(Frozen):
    moments: int  # at which anyone has an ability
    auras_change: bool  # with more than who is in and where
    auras_drift: bool  # and even with more than health and counters, so they must be worked out after every step
    defers_turn_ends: bool  # attacks are made only after other figures' turns have begun
    has_priorities: bool
    has_summons: bool
    has_revivals: bool
    untils: int  # of all counters
    upkept: int  # the counters that end with their givers
    has_turn_ends: bool  # something can happen as a figure's turn ends
    counts_losses: bool
    reads_moved: bool
    owner_gives_out: bool
    most_pending: int
    most_rolls: int  # that one go can have to give out
    card_room: int
    rows: int
    links: int
    abilities: Array[Ability]
    bills: Array[Bill]
    counters: Array[Counter]
    timed: Array[int]  # counters, here and below
    auras: Array[int]
    decks: Array[Deck]
    pools: Array[Deck]
    censuses: Array[Census]
    gauges: Array[Gauge]
