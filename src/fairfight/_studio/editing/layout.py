"""TOML cut into pieces that keep every space and comment, and join up into the same text."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import tomli

Key = tuple[str | int, ...]

_STRING = r'"(?:\\.|[^"\\\n])*"' + r"|'[^'\n]*'"
_PART = rf"[\w-]+|{_STRING}"
_KEY = rf"(?:{_PART})(?:[ \t]*\.[ \t]*(?:{_PART}))*"
_GAP = re.compile(r"(?:\s|#[^\n]*)*")
_HEAD = re.compile(rf"({_KEY})[ \t]*=[ \t]*")
_HEADING = re.compile(rf"\[(\[?)[ \t]*({_KEY})[ \t]*\]\]?")
_SCALAR = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}' + rf"|'''.*?'{{3,5}}|{_STRING}|[^\s,\]}}#]+(?: [0-9]{{2}}:[^\s,\]}}#]+)?", re.DOTALL
)
_LINE_END = re.compile(r"[ \t]*(?:#[^\n]*)?(?:\n|\Z)")
_COMMA = re.compile(r"(?:\s|#[^\n]*+)*,")


@dataclass
class Item:
    """A key and its value, or one value of a list."""

    lead: str
    """Blank lines, comments on lines of their own, and its indent."""
    key: tuple[str, ...]
    head: str
    """The key as it is typed, with its equals sign."""
    value: str | Group
    comma: str = ""
    end: str = ""
    """The rest of its line, if nothing but a comment follows it there."""

    def __str__(self) -> str:
        return f"{self.lead}{self.head}{self.value}{self.comma}{self.end}"


@dataclass
class Group:
    """A list, a table in braces, or all that is under one heading."""

    opening: str
    items: list[Item] = field(default_factory=list)
    closing: str = ""
    key: Key = ()
    """A heading's, with a number after each part that is a list of tables."""

    def __str__(self) -> str:
        return f"{self.opening}{''.join(map(str, self.items))}{self.closing}"


def sections(text: str) -> list[Group]:
    """Of valid TOML. The first has no heading, and the last has the text's end as its `closing`."""
    found, at, repeats = [Group("")], 0, dict[Key, int]()
    while (start := _past(_GAP, text, at)) < len(text):
        if heading := _HEADING.match(text, start):
            key: Key = ()
            for part in parts_of(heading[2]):
                key = (*key, repeats[key], part) if key in repeats else (*key, part)
            if heading[1]:
                repeats[key] = repeats.get(key, -1) + 1
                key = (*key, repeats[key])
            end = _past(_LINE_END, text, heading.end())
            found.append(Group(text[at:end], key=key))
            at = end
        else:
            item, at = _item(text, at, has_key=True, in_brackets=False)
            found[-1].items.append(item)
    found[-1].closing = text[at:]
    return found


def parts_of(key: str) -> tuple[str, ...]:
    parts = re.findall(_PART, key)
    return tuple(tomli.loads(f"it = {part}")["it"] if part[0] in "\"'" else part for part in parts)


def _item(text: str, at: int, has_key: bool, in_brackets: bool) -> tuple[Item, int]:
    start = _past(_GAP, text, at)
    head = _HEAD.match(text, start) if has_key else None
    value, after = _value(text, head.end() if head else start)
    comma = _past(_COMMA, text, after) if in_brackets else after
    end = _past(_LINE_END, text, comma)
    key = parts_of(head[1]) if head else ()
    return Item(text[at:start], key, head[0] if head else "", value, text[after:comma], text[comma:end]), end


def _value(text: str, at: int) -> tuple[str | Group, int]:
    if text[at] not in "[{":
        return text[at : (end := _past(_SCALAR, text, at))], end
    group = Group(text[at : (end := _past(_LINE_END, text, at + 1))])
    while text[close := _past(_GAP, text, end)] not in "]}":
        item, end = _item(text, end, has_key=text[at] == "{", in_brackets=True)
        group.items.append(item)
    group.closing = text[end : close + 1]
    return group, close + 1


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at
