/* What the programs that play fights die by die have in common. Each is run as
 *
 *     PROGRAM FIGHT BOUTS
 *
 * It prints its seconds, the first side's wins and the rounds played, and keeps no other tally.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t state = 7;
static long rounds;

static inline int roll(int sides) {
    uint64_t z = state += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
    return 1 + (int)(((z ^ z >> 31) >> 32) * sides >> 32);
}

/* The first of those with the least health left. */
static inline int weakest(const int *health, int figures) {
    int best = 0;
    for (int figure = 1; figure < figures; figure++) /* as unsigned, the fallen come last */
        best = (unsigned)(health[figure] - 1) < (unsigned)(health[best] - 1) ? figure : best;
    return best;
}

/* `play` plays one bout, counts its `rounds`, and says whether the first side won. */
typedef struct { const char *name; int (*play)(void); } Fight;

/* The list of fights ends with one that has no name. */
static inline int run(const Fight *fight, int argc, char **argv) {
    long wins = 0;
    if (argc != 3) return 2;
    while (fight->name && strcmp(fight->name, argv[1])) fight++;
    if (!fight->name) return 2;
    for (long n = atol(argv[2]); n > 0; n--) wins += fight->play();
    printf("%f %ld %ld\n", (double)clock() / CLOCKS_PER_SEC, wins, rounds);
    return 0;
}
