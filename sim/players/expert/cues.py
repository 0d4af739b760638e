"""The cues that an expert goes by in any game. Each is a row of its network, and has a number's worth of meaning.

Harm is a share of the health that its target has left. Nearness is 1 on the spot, and a half at one move's distance.
"""

CUES = (
    *("output", "always"),
    *("round", "early", "last_round", "turns_to_come", "goes_next", "is_choosing", "rival_is_scripted", "drawn"),
    *("own_health", "own_figures", "own_few", "own_frail", "own_base", "own_flag_taken", "own_points"),
    *("rival_health", "rival_figures", "rival_few", "rival_frail", "rival_base", "rival_flag_taken", "lead"),
    *("health", "frail", "reloading", "ammo_spent", "has_flag", "has_acted", "is_acting", "actions"),
    *("harm", "wound", "harm_soon", "targets", "threat", "threat_unseen", "worst_threat", "threat_in_range"),
    *("threatened", "near_enemy", "near_friends", "near_home", "near_rivals_home", "near_flag"),
    *("on_objective", "near_objective", "tips_objective"),
    *("advised", "nothing", "moved", "off_advice"),
    *("of_best", "overkill", "range", "danger", "danger_removed", "on_friend", "on_structure", "already_aimed_at"),
    *("target_health", "target_frail", "target_has_acted", "target_has_flag", "target_on_objective"),
    *("attacks_left", "later_hit", "gain", "defenders_gain", "subjects", "rolled"),
    *("one_left", "two_left", "three_left", "target_one_left", "target_two_left", "target_three_left"),
)
(
    OUTPUT, ALWAYS,
    ROUND, EARLY, LAST_ROUND, TURNS_TO_COME, GOES_NEXT, IS_CHOOSING, RIVAL_IS_SCRIPTED, DRAWN,
    OWN_HEALTH, OWN_FIGURES, OWN_FEW, OWN_FRAIL, OWN_BASE, OWN_FLAG_TAKEN, OWN_POINTS,
    RIVAL_HEALTH, RIVAL_FIGURES, RIVAL_FEW, RIVAL_FRAIL, RIVAL_BASE, RIVAL_FLAG_TAKEN, LEAD,
    HEALTH, FRAIL, RELOADING, AMMO_SPENT, HAS_FLAG, HAS_ACTED, IS_ACTING, ACTIONS,
    HARM, WOUND, HARM_SOON, TARGETS, THREAT, THREAT_UNSEEN, WORST_THREAT, THREAT_IN_RANGE,
    THREATENED, NEAR_ENEMY, NEAR_FRIENDS, NEAR_HOME, NEAR_RIVALS_HOME, NEAR_FLAG,
    ON_OBJECTIVE, NEAR_OBJECTIVE, TIPS_OBJECTIVE,
    ADVISED, NOTHING, MOVED, OFF_ADVICE,
    OF_BEST, OVERKILL, RANGE, DANGER, DANGER_REMOVED, ON_FRIEND, ON_STRUCTURE, ALREADY_AIMED_AT,
    TARGET_HEALTH, TARGET_FRAIL, TARGET_HAS_ACTED, TARGET_HAS_FLAG, TARGET_ON_OBJECTIVE,
    ATTACKS_LEFT, LATER_HIT, GAIN, DEFENDERS_GAIN, SUBJECTS, ROLLED,
    ONE_LEFT, _, _, TARGET_ONE_LEFT, _, _,
) = range(len(CUES))  # fmt: skip
"""`OUTPUT` is no cue: it is the row that turns the hidden layer into a score."""

UNIT_CUES = ("acts", "is_attacked", "threatens", "friends_left", "enemies_left", "friends_out", "enemies_out")
ACTS, IS_ATTACKED, THREATENS, FRIENDS_LEFT, ENEMIES_LEFT, FRIENDS_OUT, ENEMIES_OUT = range(len(UNIT_CUES))
COUNTER_CUES = ("own", "target's")
OWN, THE_TARGETS = range(len(COUNTER_CUES))
"""Each unit and counter of a game has these rows, one after another. An ability, a weapon or a terrain has one."""

SKILLS = ("figure", "move", "target", "ability", "place", "judging")
FIGURE, MOVE, TARGET, ABILITY, PLACE, JUDGING = range(len(SKILLS))
"""Each has a network of its own. The last tells the chance that each team wins, and then that of a draw."""
ENDED = len(SKILLS)
