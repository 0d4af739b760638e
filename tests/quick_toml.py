"""Tables as TOML, a line for each row. Tests that write thousands of game files would spend their time in tomlkit."""

import json


def dumps(tables):
    lines = [_row(key, value) for key, value in tables.items() if not isinstance(value, dict)]
    for name, table in tables.items():
        if isinstance(table, dict):
            lines += [f"[{_text(name)}]", *(_row(key, value) for key, value in table.items())]
    return "".join(f"{line}\n" for line in lines)


def _row(key, value):
    return f"{_text(key)} = {_text(value)}"


def _text(value):
    if isinstance(value, dict):
        return f"{{{', '.join(_row(*it) for it in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_text, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
