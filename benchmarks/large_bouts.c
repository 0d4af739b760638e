/* Two fights, each written out die by die as a programmer would for speed. */
#include "die_by_die.h"

/* Teddies: "18 trooper + 9 commando + 3 naught" against "20 trooper + 7 commando + 3 naught".
 * The most hurt is hit first, so squads fall in the order listed and each needs only its total health. */

static const struct { int fight, parry, damage, armour, health, attacks, cards; } BEARS[3] = {
    {6, 3, 6, 3, 1, 1, 1}, {8, 5, 8, 4, 1, 1, 2}, {6, 4, 8, 6, 3, 2, 1}};

static inline void volley(int unit, int own_health, int *enemy, int *front) {
    int attacks = (own_health + BEARS[unit].health - 1) / BEARS[unit].health * BEARS[unit].attacks;
    while (attacks && *front < 3) {
        int parry = BEARS[*front].parry, armour = BEARS[*front].armour, health = enemy[*front];
        for (; attacks && health; attacks--) /* both dice are always rolled: a branch would cost more */
            health -= (roll(BEARS[unit].fight) >= parry) & (roll(BEARS[unit].damage) >= armour);
        enemy[*front] = health;
        *front += !health;
    }
}

static int teddies(void) {
    int health[2][3] = {{18, 9, 9}, {20, 7, 9}}, front[2] = {0, 0};
    for (;;) {
        int deck[8], cards = 0, gone = 0;
        rounds++;
        for (int squad = 0; squad < 6; squad++)
            for (int card = 0; health[squad / 3][squad % 3] && card < BEARS[squad % 3].cards; card++)
                deck[cards++] = squad;
        while (cards) {
            int pick = roll(cards) - 1, squad = deck[pick], side = squad / 3;
            deck[pick] = deck[--cards];
            if (gone >> squad & 1) continue;
            gone |= 1 << squad;
            volley(squad % 3, health[side][squad % 3], health[!side], &front[!side]);
            if (front[!side] == 3) return side == 0;
        }
    }
}

/* Army men: "5 rifle" against "5 pistol" at range 6. Pistols fire every other turn, and a tie draws return fire. */

enum { MEN = 5, HANDICAP = 2 };
static const int DAMAGE[2] = {2, 3}, TURNS_PER_SHOT[2] = {1, 2};

static int armymen(void) {
    int health[2][MEN], wait[2][MEN] = {{0}}, standing[2] = {MEN, MEN}, first = roll(2) - 1;
    for (int man = 0; man < MEN; man++) health[0][man] = health[1][man] = 5;
    for (;;) {
        rounds++;
        for (int turn = 0; turn < 2; turn++) {
            int side = first ^ turn, target = weakest(health[!side], MEN);
            for (int man = 0; man < MEN; man++) {
                if (health[side][man] <= 0) continue;
                if (wait[side][man]) {
                    wait[side][man]--;
                    continue;
                }
                wait[side][man] = TURNS_PER_SHOT[side] - 1;
                int firing = side, hit = target, other = man, margin;
                while (!(margin = roll(6) + roll(6) + roll(6) - HANDICAP - roll(6) - roll(6) - roll(6))) {
                    int swap = hit;
                    firing = !firing, hit = other, other = swap;
                }
                if (margin > 0 && (health[!firing][hit] -= DAMAGE[firing]) <= 0) {
                    if (!--standing[!firing]) return firing == 0;
                    if (firing == side) target = weakest(health[!side], MEN);
                }
            }
        }
    }
}

int main(int argc, char **argv) {
    return run((Fight[]){{"teddies", teddies}, {"armymen", armymen}, {0}}, argc, argv);
}
