"""How compiled formulas lie in memory: one flat array of int64, which Python writes and kernels read.

A formula is known by where it starts, and every place inside it is counted from there. None starts at 0.

    table     TABLE, facts read, where the index is, how many facts are not counters, the piece's counters that it
              reads, the target's, (source, slot, where its steps are) for each fact, ...
              The range comes first and counters last, since they need not be read while all are 0.
              The steps of the facts' values add up to a place in the index, which says where the cell is.
              A table that always gives the same row has, in place of TABLE, where that row is.
    cell      outcomes, row width, trouble, idle, mean, a threshold for each outcome, a row for each outcome, lists
    program   PROGRAM, row width, (instruction, a, b) ...

A row has one number for each of the formula's outputs. For packets it is how far past the row's start their list is,
and a list is its length and then its items.
"""

TABLE, PROGRAM = range(2)
OF_TARGET, OF_PIECE, THE_RANGE, THE_ROUND, IS_ANSWER, OF_OWN_TEAM, OF_TARGETS_TEAM, HELD, OWN_CENSUS, TARGETS_CENSUS = (
    range(10)
)
"""The sources of facts."""

FACTS_READ, INDEX, ALWAYS_READ, OWN_COUNTERS, TARGETS_COUNTERS, FIRST_FACT = range(1, 7)
OUTCOMES, WIDTH, TROUBLE, IDLE, MEAN, THRESHOLDS = range(6)
MEAN_STEPS = 2**20
"""A cell's mean is never rounded to 0 if it might give anything. Nor is it 0 in a cell that has trouble, so that such a
formula is rolled and the designer hears of it."""
CERTAIN = 2**63 - 1
"""The last threshold of a cell, which no draw reaches."""
FIRST_INSTRUCTION = 2

# The working space of programs: a row and its lists, registers, the stack and room for pools.
REGISTERS_AT = 4096
STACK_AT = REGISTERS_AT + 4096
POOLS_AT = STACK_AT + 1024
WORKING_SPACE = POOLS_AT + 100_000

INSTRUCTIONS = (
    *("add", "subtract", "multiply", "divide", "less", "equal", "min", "max"),  # of two numbers
    *("not", "floor", "ceil", "round", "abs", "score", "die", "chance"),  # of one number
    *("whole", "no_word", "few_enough", "face_count", "likelihood"),  # checks
    *("sum", "size", "sets", "width", "height", "sort"),  # of one pool
    *("highest", "lowest", "join", "then", "cancel", "beats", "ties"),  # of a pool and something else
    *("one", "empty", "append", "release"),  # making pools
    *("constant", "fact", "load", "store", "jump", "jump_unless", "count_down", "next_die", "draw"),
    *("fail", "output", "output_list", "stop"),
)
(
    ADD, SUBTRACT, MULTIPLY, DIVIDE, LESS, EQUAL, MIN, MAX,
    NOT, FLOOR, CEIL, ROUND, ABS, SCORE, DIE, CHANCE,
    WHOLE, NO_WORD, FEW_ENOUGH, FACE_COUNT, LIKELIHOOD,
    SUM, SIZE, SETS, WIDEST, HEIGHT, SORT,
    HIGHEST, LOWEST, JOIN, THEN, CANCEL, BEATS, TIES,
    ONE, EMPTY, APPEND, RELEASE,
    CONSTANT, FACT, LOAD, STORE, JUMP, JUMP_UNLESS, COUNT_DOWN, NEXT_DIE, DRAW,
    FAIL, OUTPUT, OUTPUT_LIST, STOP,
) = range(len(INSTRUCTIONS))  # fmt: skip

# Why a program stopped, in the order of `operations.TROUBLES`. Its trouble is (where the instruction is) * 16 + this.
TOO_LARGE, BY_ZERO, FRACTION, A_WORD, TOO_MANY_DICE, BAD_FACES, BAD_CHANCE, NO_ROW, ENDLESS, TOO_MANY_ROLLS = range(10)
FINE = -1
SCORE_STEPS = 1_000_000
"""Scores that are only compared, such as initiative, are kept as whole millionths."""

# The row of an attack, or of what happens to a figure at the start of its turn or the end of a round.
DEALS, DEALS_PACKETS, SUFFERS, SUFFERS_PACKETS, HEALS, MENDS, ROUTS, FLEES, ANSWERED, SKIPS, GIVES = range(11)
GAINS = GIVES + 1
"""`DEALS_PACKETS` is 0 where the damage is one packet.
Counter k's changes are at `GIVES + 2 * k` and `GAINS + 2 * k`. What only abilities do comes after those."""
