"""Conkers: the players take turns, but one who hits swings again."""

from collections.abc import Mapping
from typing import Any

from fairfight import InputError
from fairfight.engines import Bout, Engine


class Conkers(Engine):
    def check(self, stats: Mapping[str, Any]) -> None:
        if not isinstance(stats.get("swing"), int):
            raise InputError("a conker needs a whole number for its swing", "Write it like swing = 4.")

    def fight(self, bout: Bout) -> None:
        for _ in bout.rounds():
            for side in (0, 1):
                while all(bout.sides):
                    mine, theirs = bout.sides[side][0], bout.sides[1 - side][0]
                    roll = bout.dice.randint(1, 6)
                    bout.attack(mine, theirs, f"{mine.name} swings, and rolls {roll}.")
                    if roll < mine.stats["swing"]:
                        break
                    bout.hurt(theirs, 1)
