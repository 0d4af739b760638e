"""Names as the words of a formula, which are set in quotes and so cannot hold any."""

import re


def unquoted(name: str) -> str:
    return re.sub("['\"\u2018-\u201d]", "", name)
