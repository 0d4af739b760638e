"""Changing TOML so that it says something else, and reads as it did wherever it says the same.

tomlkit keeps what it does not touch, but spoils the spacing of a table in braces that gains or loses a key, and most
of a game file is such tables.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import tomli

from fairfight._studio.editing.layout import Group, Item, Key, sections
from fairfight.sim.errors import InputError

HEADED = ("names", "abilities", "attacks", "scenarios", "tactics", "rulings")
"""Each entry of these tables gets a heading of its own."""
LONGEST_LINE = 100


def rewritten(text: str, wanted: Mapping[str, Any]) -> str:
    old, parts = tomli.loads(text), sections(text)
    kept = []
    for section in parts:
        was, (now, section.key) = _at(old, section.key), _followed(old, wanted, section.key)
        if isinstance(now, dict):
            _patch_table(section, was, now)
            kept.append(section)
        elif section is parts[-1]:
            kept[-1].closing = section.closing
    for key, value, following in list(_additions(old, wanted, kept)):
        _add(kept, key, value, following)
    new = "".join(map(str, kept))
    try:
        if tomli.loads(new) == wanted:
            return new
    except tomli.TOMLDecodeError:
        pass
    raise InputError("this change does not fit the way that the file is laid out", "Make it under File.")


def renamed(text: str, key: Sequence[str], name: str) -> str:
    """With another name for the last part of a key, wherever that is written."""

    def rename(group: Group, within: Key) -> None:
        for item in group.items:
            whole = (*within, *item.key)
            if len(within) < len(key) and whole[: len(key)] == tuple(key):
                parts = _dotted((*key[len(within) : -1], name, *whole[len(key) :]))
                typed, _, after = item.head.rpartition("=")
                width = 0 if group.opening.startswith("{") else len(typed) - 1
                item.head = f"{parts:{width}} ={after}"
            elif isinstance(item.value, Group) and whole == tuple(key[: len(whole)]):
                rename(item.value, whole)

    for section in (parts := sections(text)):
        if section.key[: len(key)] == tuple(key):
            heading = _dotted((*key[:-1], name, *section.key[len(key) :]))
            section.opening = re.sub(
                r"^([ \t]*\[+)[^#\n]*?(\]+[ \t]*(#.*)?)$",
                lambda it, heading=heading: f"{it[1]}{heading}{it[2]}",  # type: ignore[misc]
                section.opening,
                flags=re.MULTILINE,
            )
        rename(section, section.key)
    return "".join(map(str, parts))


def as_toml(value: Any, *, is_whole_line: bool = False) -> str:
    """A long list of tables that has a line to itself gets a line for each."""
    if isinstance(value, dict):
        inside = ", ".join(f"{_dotted([name])} = {as_toml(it)}" for name, it in value.items())
        return f"{{ {inside} }}" if inside else "{}"
    if isinstance(value, list):
        items = list(map(as_toml, value))
        is_long = is_whole_line and all(isinstance(it, dict) for it in value) and len(", ".join(items)) > 60
        return "[\n" + "".join(f"  {it},\n" for it in items) + "]" if is_long else f"[{', '.join(items)}]"
    text = json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return '"""\n' + "\n".join(as_toml(it)[1:-1] for it in value.split("\n")) + '"""' if _is_lines(value) else text


def _is_lines(value: Any) -> bool:
    return isinstance(value, str) and "\n" in value


def _dotted(key: Sequence[str | int]) -> str:
    names = (it for it in key if isinstance(it, str))
    return ".".join(it if re.fullmatch(r"[A-Za-z0-9_-]+", it) else json.dumps(it, ensure_ascii=False) for it in names)


def _at(tables: Any, key: Key) -> Any:
    for part in key:
        tables = tables.get(part) if isinstance(tables, dict) else tables[part] if isinstance(part, int) else None
    return tables


def _followed(old: Any, new: Any, key: Key) -> tuple[Any, Key]:
    """What has become of the table at a key, and the key that it now has."""
    moved: Key = ()
    for part in key:
        if isinstance(part, int):
            sources = _sources(old, new) if isinstance(new, list) else []
            place = sources.index(part) if part in sources else -1
            new, moved = new[place] if place >= 0 else None, (*moved, place)
        else:
            new, moved = new.get(part) if isinstance(new, dict) else None, (*moved, part)
        old = old[part]
    return new, moved


def _sources(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each item of a list, the place of the old one that it is, or that it is a change of."""
    sources: list[int | None] = []
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        sources += (it if it < end else None for it in range(start, start + new_end - new_start))
    return sources


def _patched(value: str | Group, old: Any, new: Any, is_whole_line: bool) -> str | Group:
    if repr(old) == repr(new):
        return value
    if not (isinstance(value, Group) and old and new and type(old) is type(new)):
        return as_toml(new, is_whole_line=is_whole_line)
    first_lead, last = value.items[0].lead, value.items[-1]
    indent, ends_in_comma = last.lead.rpartition("\n")[2] if last.end else " ", bool(last.comma)
    if isinstance(old, list):
        was, value.items = value.items, []
        for source, now in zip(_sources(old, new), new, strict=True):
            item = Item(indent, (), "", as_toml(now), end="\n" * bool(last.end)) if source is None else was[source]
            item.value = item.value if source is None else _patched(item.value, old[source], now, False)
            value.items.append(item)
        if is_whole_line and "\n" not in str(value) and len(str(value)) > LONGEST_LINE and len(new) > len(old):
            return as_toml(new, is_whole_line=True)
    else:
        _patch_table(value, old, new)
        for key, now, following in list(_additions(old, new, [value])):
            item = Item(indent, tuple(map(str, key)), f"{_dotted(key)} = ", as_toml(now), end="\n" * bool(last.end))
            value.items.insert(_place(value, item.key, following), item)
    for place, item in enumerate(value.items):
        if "\n" not in str(value.opening) + item.lead and not (place and value.items[place - 1].end):
            item.lead = (item.lead or " ") if place else first_lead
        item.comma = (item.comma or ",") if place < len(value.items) - 1 or ends_in_comma else ""
    return value


def _patch_table(group: Group, old: Any, new: Any) -> None:
    """Its items are changed or taken out. A comment on a line of its own always stays."""
    was, group.items, spared = group.items, [], ""
    for item in was:
        if (now := _at(new, item.key)) is None:
            spared += item.lead[: item.lead.rfind("\n") + 1] if "#" in item.lead else ""
        else:
            item.value = _patched(item.value, _at(old, item.key), now, not group.opening.startswith("{"))
            item.lead, spared = spared + item.lead, ""
            group.items.append(item)
    group.closing = spared + group.closing


def _additions(old: Any, new: Any, groups: Sequence[Group]) -> Iterator[tuple[Key, Any, list[str]]]:
    """What no item of these groups holds yet: each with the names that follow it in its table."""
    held = {(*group.key, *item.key) for group in groups for item in group.items}
    above = {it[:depth] for it in (*held, *(group.key for group in groups)) for depth in range(len(it) + 1)}

    def within(old: Any, new: Any, key: Key) -> Iterator[tuple[Key, Any, list[str]]]:
        if isinstance(new, list):
            for place, source in enumerate(_sources(old, new)):
                inner = (*key, place)
                yield from [(inner, new[place], [])] if source is None else within(old[source], new[place], inner)
            return
        for place, (name, value) in enumerate(new.items()):
            if (*key, name) in held:
                continue
            if (*key, name) in above and type(old.get(name)) is type(value) and (value or isinstance(value, dict)):
                yield from within(old[name], value, (*key, name))
            else:
                yield (*key, name), value, list(new)[place + 1 :]

    return within(old, new, ())


def _place(group: Group, key: tuple[str, ...], following: Sequence[str]) -> int:
    """Before whatever follows it, or else after the last item that is in the same table."""
    parent, depth, later = key[:-1], len(key) - 1, set(following)
    alike = [place for place, item in enumerate(group.items) if item.key[:depth] == parent]
    before = next((place for place in alike if group.items[place].key[depth] in later), None)
    return before if before is not None else alike[-1] + 1 if alike else len(group.items)


def _add(parts: list[Group], key: Key, value: Any, following: Sequence[str]) -> None:
    """As a line under the nearest heading above it, with a dotted key if need be; or under a new heading, where its
    neighbours have those or TOML allows nothing else."""
    parent = key[:-1]
    host = max((it for it in parts if it.key == parent[: len(it.key)]), key=lambda it: len(it.key))
    under = [place for place, it in enumerate(parts) if it.key[: len(parent)] == parent and it is not host]
    is_dotted = host.key != parent and any(
        it.key[: len(parent) - len(host.key)] == parent[len(host.key) :] for it in host.items
    )
    is_headed = not parent or (len(parent) == 1 and parent[0] in HEADED and not host.key) or isinstance(key[-1], int)
    if isinstance(value, dict) and not is_dotted and (is_headed or (under and not host.items)):
        return _add_section(parts, under[-1] + 1 if under else len(parts), key, value)
    if under and host.key != parent and not is_dotted:
        return _add_section(parts, under[0], parent, {key[-1]: value})
    inner = tuple(map(str, key[len(host.key) :]))
    place = _place(host, inner, following)
    neighbour = host.items[max(0, place - 1)] if host.items else Item("", (), "", "")
    width = len(neighbour.head.rpartition("=")[0]) - 1 if _is_aligned(host) else 0
    item = Item("", inner, f"{_dotted(inner):{width}} = ", as_toml(value, is_whole_line=True), end="\n")
    if place and not neighbour.end.endswith("\n"):
        neighbour.end += "\n"
    elif not place and host.opening and not host.opening.endswith("\n"):
        host.opening += "\n"
    return host.items.insert(place, item)


def _is_aligned(section: Group) -> bool:
    return any(re.search(r"  =\s*$", item.head) for item in section.items)


def _add_section(parts: list[Group], place: int, key: Key, table: Mapping[Any, Any]) -> None:
    if len(key) == 1 and key[0] in HEADED and table and all(isinstance(it, dict) for it in table.values()):
        for more, (name, inner) in enumerate(table.items()):
            _add_section(parts, place + more, (*key, name), inner)
        return
    before, heading = "".join(map(str, parts[:place])), f"[{_dotted(key)}]"
    gap = "" if not before or before.endswith("\n\n") else "\n" if before.endswith("\n") else "\n\n"
    section = Group(f"{gap}{f'[{heading}]' if isinstance(key[-1], int) else heading}\n", key=key)
    lines = list(_flattened(table, ()) if key[0] in HEADED else (((name,), it) for name, it in table.items()))
    width = max((len(_dotted(name)) for name, _ in lines), default=0)
    for name, value in lines:
        section.items.append(
            Item("", name, f"{_dotted(name):{width}} = ", as_toml(value, is_whole_line=True), end="\n")
        )
    parts.insert(place, section)


def _flattened(table: Mapping[str, Any], key: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name, value in table.items():
        yield from _flattened(value, (*key, name)) if value and isinstance(value, dict) else [((*key, name), value)]
