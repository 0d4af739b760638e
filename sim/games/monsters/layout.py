"""How a fight lies in memory: one record, which Python fills and the kernel plays on."""

from typing import Any

import numpy as np

from fairfight.sim.engine.score import SCORE
from fairfight.sim.games.monsters.fighters import ACTIONS, EXTRAS, MOST_FIGHTERS, MOST_RELATIONSHIPS
from fairfight.sim.games.monsters.settings import WEIGHTS
from fairfight.sim.native.luck import LUCK
from fairfight.sim.native.records import real, record, whole

NONE = -1
MOST_DICE = 10
MOST_SETS = MOST_DICE // 2
PAGE = 2048
"""Notes that one playing of a game can keep. A longer game is played again for each page."""
MOST_LOADED_DICE = 256

ATTACK, PUTDOWN, TAUNT, HOLD, TANGLE, HELP, SET_UP, DEFEND, BRAVE = range(9)
"""In the order of `fighters.ACTIONS`. Those up to `TANGLE` are aimed at a foe, and those from `DEFEND` are defences."""
KNOCKOUT, BOTH_OUT, STALEMATE, ROUND_LIMIT = range(4)
HELPLESS, HALF_DICE, ALL_DICE = range(3)
FEET, GUTS, HANDS, BRAINS, FACE = range(5)
FIRE, FEELINGS = 1, 2
"""Each kind of harm is a bit, and these two are in every fight."""

CAUSES = ("hit", "roll-over", "splash", "area", "fire", "feelings", "bond")
BY_HIT, BY_ROLL_OVER, BY_SPLASH, BY_AREA, BY_FIRE, BY_FEELINGS, BY_BOND = range(len(CAUSES))

(
    MOVES, DECLARES, LENDS, THUNDERS, LOSES_REACH, ROLLS, STRAINS, STRIKES, DEFENDS, GOBBLES, BOUNCES,
    SCATTERS, SHRUGS, LOSES_DICE, IGNITES, FUMBLES, HINDERS, HELPS, FALLS,
) = range(19)  # fmt: skip
"""What a note says. `story.py` has a teller for each, whose arguments name the note's facts."""


PART = record(**whole("lowest dice harm immune burns_until lit_by tangled_until"), **whole(" ".join(EXTRAS)))
"""A hit location. An effect holds up to and including the round that its `until` gives."""

USE = record(**whole("action part skill reach twin"), extras=np.int64)
"""Something that a fighter can roll for. An attack's `twin` is the defence that the same location has, and its `extras`
are the ranks there that add damage."""

SET = record(**whole("width height action part"))
"""A set that an action has taken. Its width is 0 once it is resolved or broken."""

FIGHTER = record(
    # As built. `partner` joins a kid and its monster, and a side is beaten when all who `decide` are out.
    **whole("id side squad place is_kid decides partner bigness stride out_think thunder_keeps full"),
    **whole("part_count use_count"),
    # Through a fight:
    **whole("standing dice seat spot held_until taunted_until taunter help help_next is_set_up"),
    **whole("strikes_left bonds_used hurt"),
    # Through a round. `use` and `guard` are its action and any second, defending one.
    **whole("turn came_from use guard target aim threat pool nimble thunder lender lent coin"),
    **whole("rolled turned set_count guard_set urgency next_set"),
    tactic=record(**real(" ".join(WEIGHTS))),
    sets=(SET, MOST_SETS),
    part_at=(np.int64, 11),
    bonds=(np.int64, MOST_RELATIONSHIPS),
    uses_for=(np.int64, len(ACTIONS)),  # for each action, a bit for each of its uses
    parts=(PART, 10),
    built=(PART, 10),
    uses=(USE, 50),
)

RULINGS = record(
    **whole("full_width monster_out hit_spoils_set height_only bounce_margin all_sets splash_one_point burn_rounds"),
    **whole("smaller_is_nimble thunder_strikes spare_dice_pay"),
)

BLOW = record(**whole("by height damage harm bigness splash burn area"))
"""The attack that is landing."""

FIGHT = record(
    # `now` is the round, and `on_street` is 0 in a bout.
    **whole("count now round_limit on_street spots swaps first_mover activations hurt_count burns_until"),
    **whole("attack_squares noting notes_made first_note loaded_count loaded_used"),
    rulings=RULINGS,
    blow=BLOW,
    luck=LUCK,
    **dict.fromkeys(("starts", "deciders", "seat_wins", "first_move"), (np.int64, 2)),
    side_starts=(np.int64, 3),  # where each side's fighters begin, and then the end
    weakest=(np.int64, (2, 2)),  # of each side, and of its kids
    falls=(np.int64, 6),
    order=(np.int64, 2 * MOST_FIGHTERS),
    hurt=(np.int64, 2 * MOST_FIGHTERS),
    returned=(np.int64, (MOST_DICE, 3)),
    loaded=(np.int64, MOST_LOADED_DICE),
    score=SCORE,
    fighters=(FIGHTER, 2 * MOST_FIGHTERS),
    notes=(np.int64, (PAGE, 9)),
)

Fight = Any
Fighter = Any
Part = Any
Set = Any
