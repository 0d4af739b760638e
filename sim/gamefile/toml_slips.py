"""Saying why a file is not valid TOML, for someone who has never heard of TOML."""

import re

from fairfight.sim.errors import InputError, Place

_PLAIN_VALUE = re.compile(r"""["'\[{].*|true|false|[+-]?(0|[1-9][\d_]*)(\.\d+)?""")
_LONE_QUOTE = re.compile(r"""#.*|("{3}|'{3})[\s\S]*?\1|"(?!"")(?:\\.|[^"\\\n])*"|'(?!'')[^'\n]*'|(?P<lone>["'])""")
_OTHER_SLIPS = {
    "Unclosed inline table": ("a comma is missing", "Put one between each stat and the next."),
    "Unclosed array": ("a list lacks a comma or its ], here or just before", "Write it like [1, 2, 3]."),
    "Expected ']": ("this heading is not closed", "Write it like [units], or [[name]] with two brackets at each end."),
    "Expected '='": ("a name needs = after it", "Write name = value. A note starts with #."),
    "Expected newline": (
        "there is more on this line than one setting",
        "Give each its own line. A note starts with #.",
    ),
    "Invalid value": ("a value is missing, or is written wrongly", 'Write it like 3, "2d6", true or [1, 2].'),
    "Cannot ": ("this table is already given above", "Put all its keys in one place."),
    "character '": ("there is an unseen character here", "Type this line again."),
}


def explained(complaint: str, text: str, file: str) -> InputError:
    """tomli's complaint, in a designer's words."""
    where = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)$", complaint)
    rows = text.rstrip("\n").split("\n")
    number = min(int(where[1]), len(rows)) if where and where[1] else len(rows)
    row = rows[number - 1]
    column = min(int(where[2]) - 1, len(row)) if where and where[2] else len(row)
    place = Place(file, number, "", row, column)
    complaint = complaint[: where.start()] if where else complaint
    near = row[max(0, column - 200) : column + 200]
    bare = _bare(near)
    in_braces = "{" in bare or bool(_left_open(rows[: number - 1]))
    is_in_quotes = re.search(r"""Unterminated|Expected "'|character '\\n""", complaint)
    if (
        is_in_quotes
        and (lone := next((it.start() for it in _LONE_QUOTE.finditer(text) if it["lone"]), None)) is not None
    ):
        *above, start = text[:lone].split("\n")
        place = Place(file, len(above) + 1, "", rows[len(above)], len(start))
        return InputError("a quote is never closed", "Close it with one of the same kind.", place)
    if (unclosed := _left_open(rows)) and unclosed[-1] < number:
        place = Place(file, unclosed[-1], "", rows[unclosed[-1] - 1], len(rows[unclosed[-1] - 1]))
        return InputError("a { ... } table is not closed", "End it with }.", place)

    if row.lstrip().startswith("```"):
        return InputError("this line marks code on a web page, and is no part of the file", "Take it out.", place)
    if curly := re.search("[\u2018\u2019\u201c\u201d\u201e]", bare):
        fix = 'Type straight ones ("). A plain text editor will not change them.'
        return InputError("these are curly quotes", fix, place.at(row.index(curly[0])))
    if "\\" in row and ("Unescaped" in complaint or "hex value" in complaint or "Escaped" in complaint):
        return InputError(
            "a backslash cannot stand in double quotes", "Write a path with / between its folders.", place
        )
    if "overwrite" in complaint or "twice" in complaint or "Duplicate" in complaint:
        return InputError("this name is given twice", "Keep one of them.", place.at(0))
    if comma := re.search(r"=\s*(\d+),(\d+)\s*([,}]|$)", bare):
        return InputError("a number has a decimal comma", f"Write {comma[1]}.{comma[2]}.", place)
    for name in re.finditer(r"(?:^|[{,\[])\s*([^\s=,{}\[\]\"][^=,{}\[\]\"]*?)\s*(?:=|\]\s*$)", bare):
        if not re.fullmatch(r"[A-Za-z0-9_-]+(\s*\.\s*[A-Za-z0-9_-]+)*\.?", name[1]):
            quoted = ".".join(
                part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else f'"{part}"' for part in name[1].split(".")
            )
            return InputError("a name with spaces, accents or signs needs quotes", f"Write {quoted}.", place)
        if not in_braces:
            break
    pairs = r"([\w-]+)\s*=\s*((?:\([^)]*\)|[^,{}])+|{)" if in_braces else r"([\w-]+)\s*=\s*(.+)"
    for pair in re.finditer(pairs, bare):
        value = near[pair.start(2) : pair.end(2)].strip()
        if value in ("True", "False", "TRUE", "FALSE"):
            return InputError(f"{value} must be in small letters", f"Write {pair[1]} = {value.lower()}.", place)
        if re.match(r"""("+|\d+)\s+[\w"-]+\s*=""", pair[2]) and in_braces:
            return InputError("a comma is missing", "Put one between each stat and the next.", place)
        if value and not _PLAIN_VALUE.fullmatch(value):
            return InputError(f"{value} is missing its quotes", f'Write {pair[1]} = "{value}".', place)
    if number in unclosed:
        return InputError("a { ... } table is not closed", "End it with }.", place)
    if "}" in bare and "".join(map(_bare, rows)).count("}") > "".join(map(_bare, rows)).count("{"):
        return InputError("a } has no { before it", "Take it out, or start the table with {.", place)
    fix = 'Each line is a [heading] or name = value, with text and formulas in "quotes" and lists in [brackets].'
    said = (it for words, it in _OTHER_SLIPS.items() if words in complaint)
    return InputError(*next(said, ("this line cannot be read", fix)), place)


def _bare(row: str) -> str:
    """Without its comment, and with quotes in place of all that is quoted."""
    return re.sub(r"""("[^"]*"|'[^']*')|#.*""", lambda found: '"' * len(found[1] or ""), row)


def _left_open(rows: list[str]) -> list[int]:
    """The line of each { that these rows do not close."""
    lines: list[int] = []
    for number, row in enumerate(rows, 1):
        for brace in re.findall("[{}]", _bare(row)):
            if brace == "{":
                lines.append(number)
            elif lines:
                lines.pop()
    return lines
