"""The part of the state that only special rules need."""

from fairfight.sim.native.records import Int8, Int16, Int32, Record, record

NOT_PICKED, PICKED_IN, PICKED_OUT = range(3)
"""A piece as a `subject`: a target of the ability that is being used, and whether it was out when it was picked."""


@record
class Pending(Record):
    """An event that is still to be settled. The figure has yet to take its abilities from `ability` to `end`."""

    moment: Int16
    piece: Int16
    other: Int16
    ability: Int32
    end: Int32
    harm: Int32  # or the amount of a call, or the shape that was crossed


@record
class Timer(Record):
    """A counter that runs out or is shared. Of the figures that share one, the first has this."""

    count: Int16
    age: Int16  # rounds that have ended since it was given
    giver: Int16
    begun: Int8  # whose next turn has: `NEXT_TURN_ENDS` and `GIVERS_TURN_ENDS`
    is_started: bool


@record
class Use(Record):
    """The ability that is being offered or used. Its targets are in `Fight.subjects`."""

    is_paid: bool
    moment: Int16
    piece: Int16
    other: Int16
    ability: Int32
    wanted: Int32
    picked: Int16
    settled: Int16
    attacks_left: Int32  # on the target that was settled last
    move: Int32  # that it gives that target, in thousandths
    way: Int16  # of that move: `MOVES`, `SLIPS` or `JUMPS`
    actor: Int16  # whose activation it is meanwhile
    shape: Int16  # of terrain that it is used at, plus 1
    drift: Int32  # across, until it is known how far up
    stood_x: float  # where the target stood as its steps began
    stood_y: float


@record
class SpecialState(Record):
    use: Use
    after_settling: Int16  # a stage
    first_pending: Int32
    pending: Int32  # how many
    fresh: Int32  # of those, that the steps now landing have caused
    is_answered: bool  # the attack whose events are being settled
    attacker: Int16
    attacked: Int16
    answers: Int16
    moment: Int16  # for which the figures of `Fight.due` take their abilities
    due: Int16
    next_due: Int16
    next_slot: Int16
    first_seat: Int16  # at such a moment
    finished: Int16  # figures whose turns have yet to end
    placing: Int16  # the squad that is coming on
    placed: Int16  # the place round the table of the next team to bring one on
    repeats: Int16  # of this go
    goes_given: Int32  # in this round
    carried: Int16  # pieces, at most
    are_several: bool  # the coming goes
    auras_are_stale: bool  # and so may be what is carried, and the counters that givers keep up
    is_giving_out: bool  # a hit, after its roll
    actions: Int16  # that the activated figure has left
    after_actions: Int16
    abilities_used: Int16  # in this activation, and the last of them
    last_bill: Int32
    has_attacked: bool  # in this action
    has_moved: bool
    from_x: float  # of the move that is being made
    from_y: float
    to_x: float
    to_y: float
    moved_before: float
