"""From tallies to answers. A question picks `matchups`, has them played (`playing`), reads the tallies as `estimates`,
and sets those out in `tables`. `report` asks all the `questions` that a report needs.
"""
