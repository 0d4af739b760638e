"""What a designer would write instead of fairfight, for "3 naught" against "8 commando".

Each function plays n bouts and returns the naughts' wins (exactly 0.368801 of them on average).
"""

import random
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np


def plain_python(n: int) -> int:
    """Roll every die with the standard library."""
    roll, wins = random.randint, 0
    for _ in range(n):
        health, commandos = 9, 8
        while health > 0 and commandos > 0:
            naughts_first = random.random() < 1 / 3
            for naughts_act in (naughts_first, not naughts_first):
                if health <= 0 or commandos <= 0:
                    break
                if naughts_act:
                    for _ in range(2 * ((health + 2) // 3)):
                        if roll(1, 6) >= 5 and roll(1, 8) >= 4:
                            commandos -= 1
                else:
                    for _ in range(commandos):
                        if roll(1, 8) >= 4 and roll(1, 8) >= 6:
                            health -= 1
        wins += commandos <= 0
    return wins


def vectorised_numpy(n: int) -> int:
    """Play all bouts in step, with one binomial draw a volley."""
    rng, wins = np.random.default_rng(1), 0
    health, commandos = np.full(n, 9), np.full(n, 8)
    while health.size:
        first = rng.random(health.size) < 1 / 3
        commandos = np.maximum(commandos - rng.binomial(2 * ((health + 2) // 3) * first, 5 / 24), 0)
        health = np.maximum(health - rng.binomial(commandos, 15 / 64), 0)
        commandos = np.maximum(commandos - rng.binomial(2 * ((health + 2) // 3) * ~first, 5 / 24), 0)
        wins += int((commandos == 0).sum())
        going = (health > 0) & (commandos > 0)
        health, commandos = health[going], commandos[going]
    return wins


C_SOURCE = r"""
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
static uint64_t state = 7;
static inline int roll(int sides) {
    uint64_t z = state += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
    return 1 + (int)(((z ^ z >> 31) >> 32) * sides >> 32);
}
int main(int argc, char **argv) {
    long wins = 0;
    for (long n = atol(argv[1]); n--;) {
        int health = 9, commandos = 8;
        while (health > 0 && commandos > 0) {
            int naughts_first = roll(3) == 1;
            for (int turn = 0; turn < 2 && health > 0 && commandos > 0; turn++)
                if (naughts_first == (turn == 0)) {
                    for (int a = 2 * ((health + 2) / 3); a--;) commandos -= roll(6) >= 5 && roll(8) >= 4;
                } else {
                    for (int a = commandos; a--;) health -= roll(8) >= 4 && roll(8) >= 6;
                }
        }
        wins += commandos <= 0;
    }
    printf("%ld", wins);
}
"""


def compiled_c(folder: Path) -> Callable[[int], int]:
    """Build the die-by-die C program in `folder` and return a function that runs it."""
    source, program = folder / "bout.c", folder / "bout"
    source.write_text(C_SOURCE)
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
    return lambda n: int(subprocess.check_output([program, str(n)]))
