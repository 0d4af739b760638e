"""The record that the kernel works on: the plan that Python packs, and the state of the bout being played."""

from functools import cache
from typing import Any

import numpy as np

from fairfight.sim import limits
from fairfight.sim.engine.score import SCORE
from fairfight.sim.native.layout import GIVES
from fairfight.sim.native.luck import LUCK
from fairfight.sim.native.records import record

MOST_FIGURES, MOST_SQUADS = 2 * limits.FIGURES, 2 * limits.SQUADS
MOST_HEAD_COUNTS = 28
LOG_LENGTH = 2048
NOBODY = -1
NUMBER_BITS = MOST_FIGURES.bit_length()

# A figure's facts. It has them twice: as they are, and as it reads them itself while sides act together.
IS_IN, HEALTH_LEFT, HEALTH, PLACE, COUNTERS = range(5)
FIGURE_FACTS = COUNTERS + limits.COUNTERS
NOW, AS_IT_BEGAN = range(2)
# The fight's facts, as each side sees them.
ROUND, CLOSED, ANSWERING, NEW_LOSSES, HEAD_COUNTS = range(5)
FIGHT_FACTS = HEAD_COUNTS + MOST_HEAD_COUNTS

# Settings, numbered as in `schema.BOUT_CHOICES`.
ALTERNATE, SIMULTANEOUS, STRIKES, CARDS, INITIATIVE = range(5)
EACH_FIGURE, EACH_SQUAD, EACH_SIDE = range(3)
TOSS, REROLL, AS_LISTED, TOGETHER = range(4)
WEAKEST, STRONGEST, MOST_HURT, NEAREST, LISTED, RANDOM, FORMULA = range(7)

EVENTS = ("go", "upkeep", "move", "attack", "spent", "hurt", "heal", "lost", "fled", "counter", "reload")
GO, UPKEEP, MOVE, ATTACK, SPENT, HURT, HEAL, LOST, RAN, COUNTED, RELOADING = range(len(EVENTS))


_INT = np.int64

ODDS = record(
    misses_below=_INT,  # a lower draw is sure to do nothing
    wounds_from=_INT,  # this draw or a higher is sure to deal `damage` and do nothing else
    damage=_INT,
)

ARM = record(
    attacks=_INT,  # rules, here and below, are places in the book; see `figures.roll` for those below 0
    answer=_INT,
    must_close=_INT,  # how much of the range must be closed before it reaches
    reload=_INT,
    ammo=_INT,
    aims_at_friends=_INT,
    opening=_INT,
    answers_beyond_reach=_INT,  # possibly
    attack=(np.int32, MOST_SQUADS),  # by the target's squad; 0 if it can never be aimed there
    aim=(np.int32, MOST_SQUADS),  # 0 if there is nothing to ask
    cells=(np.int32, (MOST_SQUADS, 2)),  # of an attack and an answer that only wound, at fixed odds; else 0
    odds=(ODDS, MOST_SQUADS),
    takes_the_favourite=_INT,  # rank alone picks its target
    finals=(_INT, limits.SQUADS + 1),  # where the top rank is of each squad that it can be aimed at, and then 0
)

SQUAD = record(
    side=_INT,
    first=_INT,
    end=_INT,
    unit=_INT,  # the first squad of its side that is the same unit
    tree=_INT,  # where its ranks are kept (see `ranking.py`)
    start=_INT,
    turn_start=_INT,
    round_end=_INT,
    move=_INT,
    initiative=_INT,
    cards=_INT,  # if it is always dealt the same number, else 0
    volley=_INT,  # attacks by each figure, in a drill
    arm_count=_INT,
    arms=(ARM, limits.WEAPONS),
)


@cache
def plan_type(squads: int) -> np.dtype[Any]:
    """A kernel has room for the most squads that there can be, but a plan that is only being kept need not."""
    return record(
        order=_INT,
        order_lasts=_INT,
        toss_for_first=_INT,
        ties=_INT,
        rolls=_INT,
        activations=_INT,
        all_weapons=_INT,
        all_first=_INT,
        spills=_INT,
        moves=_INT,
        move_and_attack=_INT,
        most_closed=_INT,
        first_round=_INT,
        rounds=_INT,
        clock=_INT,
        has_round_end=_INT,
        has_answers=_INT,
        may_stall=_INT,
        counter_count=_INT,
        counter_max=(_INT, limits.COUNTERS),
        target_count=_INT,
        target=(_INT, limits.TARGET_KEYS),
        rank_per_left=_INT,
        rank_per_health=_INT,
        rank_per_step=_INT,
        rank_decides=_INT,  # between any two targets
        rank_decides_in_squads=_INT,  # and either all of a squad can be aimed at or none
        is_drill=_INT,
        counts_places=_INT,
        counts_heads=_INT,
        head_count=_INT,
        heads_of_enemies=(_INT, MOST_HEAD_COUNTS),
        heads_of_squads=(_INT, MOST_HEAD_COUNTS),  # a bit for each squad that is counted
        figure_starts=(_INT, 3),  # of each side, and then the end
        squad_starts=(_INT, 3),
        go_count=_INT,
        go_starts=(np.int32, MOST_FIGURES + 1),
        squads=(SQUAD, (squads,)),
    )


FIGURE = record(
    facts=(np.int32, (2, FIGURE_FACTS)),
    number=_INT,
    squad=_INT,
    side=_INT,
    tree=_INT,
    leaf=_INT,
    advanced=_INT,
    seen_advanced=_INT,  # as enemies see it: while sides act together, they do not see each other move
    strikes=_INT,  # left to make this round, under `STRIKES`
    striking_with=_INT,
    unready=_INT,  # a bit for each weapon that cannot be used in this activation
    wait=(np.int32, limits.WEAPONS),  # its own turns that must pass first
    spent=(np.int32, limits.WEAPONS),
)

TURN = record(go=_INT, score=_INT, with_next=_INT)

EVENT = record(
    kind=_INT,
    actor=_INT,
    target=_INT,
    amount=_INT,  # or which weapon, moment or counter; for `RELOADING`, turns * `limits.WEAPONS` + the weapon
    row=(_INT, GIVES + 2 * limits.COUNTERS),
    own=(np.int32, FIGURE_FACTS),
    theirs=(np.int32, FIGURE_FACTS),
    fight=(np.int32, FIGHT_FACTS),
)

FIGHT = record(
    luck=LUCK,
    together=_INT,  # `AS_IT_BEGAN` while sides act together, else `NOW`
    seen=(np.int32, (2, FIGHT_FACTS)),
    standing=(_INT, MOST_SQUADS),
    front=(_INT, 2),  # nobody of the side listed before this figure is in
    furthest=(_INT, 2),  # that anybody still in is seen to have advanced
    waited_longest=(_INT, 2),
    best=(_INT, limits.TARGET_KEYS),
    queue_length=_INT,
    queue_next=_INT,
    recording=_INT,
    events=_INT,  # so far, less those before the part that is wanted
    score=SCORE,
    plan=plan_type(MOST_SQUADS),
    turns=(TURN, MOST_FIGURES),
    acting=(_INT, limits.FIGURES + 1),
    queue=(np.int32, limits.FIGURES),
    ranks=(_INT, 4 * MOST_FIGURES),
    blows=(_INT, (2, limits.DICE + 1)),  # the packets of one attack: for the target, and for the attacker
    row=(_INT, GIVES + 2 * limits.COUNTERS),
    figures=(FIGURE, MOST_FIGURES),
    log=(EVENT, LOG_LENGTH),
)

Arm = Any
Fight = Any
Figure = Any
Squad = Any
Turns = Any
