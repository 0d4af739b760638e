/* Three fights with abilities, each written out die by die as a programmer would for speed.
 *
 * Each has the rules of its file in examples/, less those that cannot come into play in that one bout.
 */
#include "die_by_die.h"

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }

static inline int roll_sum(int dice, int sides) {
    int sum = 0;
    while (dice--) sum += roll(sides);
    return sum;
}

/* adventuring_day.toml: "1 fighter + 1 rogue + 1 cleric + 1 wizard" against "8 orc + 3 ogre".
 * All stand at range 1, so shots are at a disadvantage, and there is no sneak attack or scorching ray. Bless is only for
 * round 1, when the cleric always has a better spell. Everyone attacks the weakest enemy. */

enum { FIGHTER, ROGUE, CLERIC, WIZARD, HEROES };
enum { ORCS = 8, MONSTERS = ORCS + 3, SPELL_DC = 15, SPELL_ROUNDS = 10 };

typedef struct { int to_hit, dice, sides, bonus, crit_range, is_ranged; } Weapon;
static const Weapon LONGSWORD = {7, 1, 8, 6, 19, 0}, SHORTBOW = {7, 1, 6, 4, 20, 1}, SPIRIT_MACE = {7, 1, 8, 4, 20, 0},
                    FIRE_BOLT = {7, 2, 10, 0, 20, 1};

static const int HERO_HEALTH[HEROES] = {44, 38, 38, 32}, HERO_AC[HEROES] = {18, 16, 18, 15};

typedef struct { int health, ac, dex, wis; Weapon weapon; } Monster;
static const Monster ORC = {15, 13, 1, 0, {5, 1, 12, 3, 20, 0}}, OGRE = {59, 11, -1, -2, {6, 2, 8, 4, 20, 0}};

typedef struct {
    int round, heroes_up, monsters_up, weakest_monster;
    int hero[HEROES], monster[MONSTERS]; /* health left */
    int saves_due[HEROES], saves_failed[HEROES], has_reacted[HEROES];
    int second_winds, action_surges, potions;
    int cleric_slots[4], wizard_slots[4]; /* by level */
    int guardians_end, spirit_mace_ends;  /* the first round without it */
} Battle;

static inline const Monster *kind_of(int monster) { return monster < ORCS ? &ORC : &OGRE; }
static inline int is_dead(const Battle *b, int hero) { return b->saves_failed[hero] >= 3; }

static inline int monsters_with(const Battle *b, int health) {
    int count = 0;
    for (int monster = 0; monster < MONSTERS; monster++) count += b->monster[monster] >= health;
    return count;
}

static inline int hits(const Weapon *weapon, int natural, int ac) {
    return natural >= weapon->crit_range || (natural > 1 && natural + weapon->to_hit >= ac);
}

static inline int damage(const Weapon *weapon, int natural) {
    int sum = roll_sum(weapon->dice, weapon->sides) + weapon->bonus;
    return natural >= weapon->crit_range ? sum + roll_sum(weapon->dice, weapon->sides) : sum;
}

static inline void hurt_weakest_monster(Battle *b, int harm) {
    if ((b->monster[b->weakest_monster] -= harm) > 0) return;
    b->monsters_up--;
    b->weakest_monster = weakest(b->monster, MONSTERS);
}

static inline void attack_monster(Battle *b, const Weapon *weapon) {
    int natural = weapon->is_ranged ? min(roll(20), roll(20)) : roll(20);
    if (hits(weapon, natural, kind_of(b->weakest_monster)->ac)) hurt_weakest_monster(b, damage(weapon, natural));
}

/* Of the living heroes with at most this much health; -1 if there is none. */
static inline int most_hurt_hero(const Battle *b, int health) {
    int chosen = -1, most = 0;
    for (int hero = 0; hero < HEROES; hero++)
        if (b->hero[hero] <= health && !is_dead(b, hero) && HERO_HEALTH[hero] - b->hero[hero] > most)
            chosen = hero, most = HERO_HEALTH[hero] - b->hero[hero];
    return chosen;
}

/* No healing is used on a hero who could not take all of it. */
static inline void heal(Battle *b, int hero, int health) {
    b->heroes_up += !b->hero[hero];
    b->hero[hero] += health;
}

static inline void death_save(Battle *b, int hero) {
    int die = roll(20);
    b->saves_due[hero] -= die >= 10;
    b->saves_failed[hero] += (die < 10) + (die == 1);
    if (die == 20) heal(b, hero, 1);
}

static inline void fighters_turn(Battle *b) {
    int attacks = 2;
    if (b->second_winds && b->hero[FIGHTER] <= HERO_HEALTH[FIGHTER] - 20) {
        b->second_winds--;
        heal(b, FIGHTER, roll(10) + 5);
    }
    if (b->action_surges && monsters_with(b, 30)) {
        b->action_surges--;
        attacks += 2;
    }
    while (attacks-- && b->monsters_up) attack_monster(b, &LONGSWORD);
}

static inline void rogues_turn(Battle *b) {
    int fallen = b->potions && !(b->hero[CLERIC] && b->cleric_slots[1]) ? most_hurt_hero(b, 0) : -1;
    if (fallen >= 0) {
        b->potions--;
        heal(b, fallen, roll_sum(2, 4) + 2);
    } else
        attack_monster(b, &SHORTBOW);
}

static inline void clerics_turn(Battle *b) {
    int patient = b->cleric_slots[1] ? most_hurt_hero(b, 5) : -1, has_action = 1;
    if (patient >= 0) { /* healing word takes the bonus action, and leaves only a cantrip */
        b->cleric_slots[1]--;
        heal(b, patient, roll(4) + 7);
    } else {
        if (b->cleric_slots[3] && b->round >= b->guardians_end && (monsters_with(b, 10) >= 3 || monsters_with(b, 50))) {
            b->cleric_slots[3]--;
            b->guardians_end = b->round + SPELL_ROUNDS;
            has_action = 0;
        } else if (b->cleric_slots[2] && b->round >= b->spirit_mace_ends && (b->monsters_up >= 3 || monsters_with(b, 30))) {
            b->cleric_slots[2]--;
            b->spirit_mace_ends = b->round + SPELL_ROUNDS;
        }
        if (b->round < b->spirit_mace_ends) attack_monster(b, &SPIRIT_MACE);
    }
    if (has_action && b->monsters_up && roll(20) + kind_of(b->weakest_monster)->dex < SPELL_DC)
        hurt_weakest_monster(b, roll_sum(2, 8)); /* sacred flame */
}

/* The weakest monster that is worth one, or -1. With no table, its blast catches no others. */
static inline int fireball_target(const Battle *b) {
    if (monsters_with(b, 15) >= 4) return b->weakest_monster;
    int chosen = -1;
    for (int ogre = ORCS; ogre < MONSTERS; ogre++)
        if (b->monster[ogre] >= 50 && (chosen < 0 || b->monster[ogre] < b->monster[chosen])) chosen = ogre;
    return chosen;
}

static inline void wizards_turn(Battle *b) {
    int target = -1;
    if (b->wizard_slots[2] && monsters_with(b, 10))
        b->wizard_slots[2]--; /* misty step, which has nowhere to go, and leaves only a cantrip */
    else if (b->wizard_slots[3])
        target = fireball_target(b);
    if (target >= 0) {
        int heat = roll_sum(8, 6);
        b->wizard_slots[3]--;
        b->monster[target] -= roll(20) + kind_of(target)->dex >= SPELL_DC ? heat / 2 : heat;
        b->monsters_up -= b->monster[target] <= 0;
    } else
        attack_monster(b, &FIRE_BOLT);
}

/* A hero whom a friend stands up acts from the next go. */
static inline void heroes_go(Battle *b) {
    int acts[HEROES];
    for (int hero = 0; hero < HEROES; hero++) {
        b->has_reacted[hero] = 0;
        if (!b->hero[hero] && b->saves_due[hero] && !is_dead(b, hero)) death_save(b, hero);
        acts[hero] = b->hero[hero] > 0;
    }
    b->weakest_monster = weakest(b->monster, MONSTERS);
    if (acts[FIGHTER]) fighters_turn(b);
    if (acts[ROGUE] && b->monsters_up) rogues_turn(b);
    if (acts[CLERIC] && b->monsters_up) clerics_turn(b);
    if (acts[WIZARD] && b->monsters_up) wizards_turn(b);
}

static inline void attack_hero(Battle *b, const Weapon *weapon, int hero) {
    int natural = roll(20), ac = HERO_AC[hero] + 5 * (hero == WIZARD && b->has_reacted[WIZARD]);
    if (!hits(weapon, natural, ac)) return;
    if (hero == WIZARD && !b->has_reacted[WIZARD] && b->wizard_slots[1] && !hits(weapon, natural, ac + 5)) {
        b->wizard_slots[1]--; /* shield */
        b->has_reacted[WIZARD] = 1;
        return;
    }
    int harm = damage(weapon, natural);
    if (hero == ROGUE && !b->has_reacted[ROGUE]) {
        harm /= 2; /* uncanny dodge */
        b->has_reacted[ROGUE] = 1;
    }
    b->hero[hero] = max(0, b->hero[hero] - harm);
    if (!b->hero[hero]) {
        b->heroes_up--;
        b->saves_due[hero] = 3, b->saves_failed[hero] = 0;
    }
    if (hero == CLERIC && b->round < b->guardians_end && (!b->hero[CLERIC] || roll(20) + 2 < max(10, harm / 2)))
        b->guardians_end = 0; /* concentration is lost */
}

static inline void monsters_go(Battle *b) {
    int target = weakest(b->hero, HEROES);
    for (int monster = 0; monster < MONSTERS && b->heroes_up; monster++) {
        if (b->monster[monster] <= 0) continue;
        if (b->round < b->guardians_end) {
            int radiance = roll_sum(3, 8);
            b->monster[monster] -= roll(20) + kind_of(monster)->wis >= SPELL_DC ? radiance / 2 : radiance;
            if (b->monster[monster] <= 0) {
                b->monsters_up--;
                continue;
            }
        }
        attack_hero(b, &kind_of(monster)->weapon, target);
        if (!b->hero[target]) target = weakest(b->hero, HEROES);
    }
}

static int party(void) {
    Battle b = {.heroes_up = HEROES, .monsters_up = MONSTERS, .second_winds = 1, .action_surges = 1, .potions = 3,
                .cleric_slots = {0, 4, 3, 2}, .wizard_slots = {0, 3, 3, 2}};
    memcpy(b.hero, HERO_HEALTH, sizeof b.hero);
    for (int monster = 0; monster < MONSTERS; monster++) b.monster[monster] = kind_of(monster)->health;
    for (int first = roll(2) - 1;;) {
        b.round++, rounds++;
        for (int turn = 0; turn < 2; turn++) {
            if (turn == first)
                heroes_go(&b);
            else
                monsters_go(&b);
            if (!b.heroes_up || !b.monsters_up) return b.heroes_up > 0;
        }
    }
}

/* squads.toml: "5 legionary" against "10 raider" at range 18. Every figure has 1 health, so a squad is a head count.
 * The raiders close to 12 in their first go, for their pistols, and from then on the rifles have Rapid fire. */

static inline int kills(int shots, int skill, int to_wound, int save) {
    int count = 0;
    while (shots--) /* all three dice are always rolled: a branch would cost more */
        count += (roll(6) >= skill) & (roll(6) >= to_wound) & (roll(6) < save);
    return count;
}

static int firefight(void) {
    int legionaries = 5, raiders = 10, range = 18;
    for (int first = roll(2) - 1;;) {
        rounds++;
        for (int turn = 0; turn < 2; turn++) {
            if (turn == first) {
                raiders -= kills(legionaries * (2 * range <= 24 ? 2 : 1), 3, 5, 6);
                if (raiders <= 0) return 1;
            } else {
                range = 12;
                legionaries -= kills(raiders, 4, 4, 3);
                if (legionaries <= 0) return 0;
            }
        }
    }
}

/* dungeon.toml: "1 knight" against "1 warden" at range 4. Each has a deck, and two armour dice whose spikes strike back.
 * The knight's sweep and shove wait for a second enemy. */

enum { KNIGHT, WARDEN };
enum { CARDS = 20, CRITICAL = 3, MISS = -9, POWER = 3, ARMOUR = 2, SHIELD = 4, SHIELD_AND_SPIKE = 6 };
static const int MOVE[2] = {3, 2}, SPEED[2] = {2, 1};

/* The first `left` of its cards are yet to be drawn. */
typedef struct { int left; signed char cards[CARDS]; } Deck;
static const Deck FULL_DECK = {CARDS, {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, 2, -2, CRITICAL, MISS}};

/* A deck is drawn from once a round, so its shuffle need not wait for the round to end. */
static inline int draw(Deck *deck) {
    int pick = roll(deck->left) - 1, card = deck->cards[pick];
    deck->cards[pick] = deck->cards[--deck->left];
    deck->cards[deck->left] = card;
    deck->left = card == CRITICAL || card == MISS ? CARDS : deck->left;
    return card;
}

static int duel(void) {
    Deck decks[2] = {FULL_DECK, FULL_DECK};
    int health[2] = {12, 8}, range = 4;
    for (;;) {
        int lead = roll(6) + SPEED[KNIGHT] - roll(6) - SPEED[WARDEN], first = lead ? lead < 0 : roll(2) - 1;
        rounds++;
        for (int turn = 0; turn < 2; turn++) {
            int side = first ^ turn, shields = 0, is_spiked = 0;
            range = max(1, range - MOVE[side]);
            if (range > 1) continue;
            for (int die = 0; die < ARMOUR; die++) {
                int face = roll(6);
                shields += face >= SHIELD, is_spiked |= face == SHIELD_AND_SPIKE;
            }
            health[!side] -= max(0, POWER + draw(&decks[side]) - shields);
            health[side] -= is_spiked;
            if (health[KNIGHT] <= 0 || health[WARDEN] <= 0) return health[KNIGHT] > 0;
        }
    }
}

int main(int argc, char **argv) {
    return run((Fight[]){{"party", party}, {"firefight", firefight}, {"duel", duel}, {0}}, argc, argv);
}
