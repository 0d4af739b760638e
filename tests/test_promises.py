"""A program that works with one release works with every later one."""

import doctest
import inspect
import re
from pathlib import Path

import promises
import pytest

import fairfight as ff

DOCS = Path(__file__).parents[1] / "docs"
FUNCTIONS, COMMANDS = promises.public_functions(), promises.commands()
TWINS = {name: getattr(ff.Game, name, None) or getattr(ff, name) for name in COMMANDS.keys() - {"notebooks", "studio"}}
ONLY_FLAGS = {"--set", "--rule", "--watch", "--json", "--output", "--plot"}
"""In Python these are `changed`, `save` and so on."""


def flags(command):
    return [[*each.opts, *each.secondary_opts] for each in command.params if each.param_type_name == "option"]


def test_no_promise_is_broken():
    assert sorted(promises.made() - promises.offered()) == []


def test_nothing_is_public_by_accident():
    assert sorted(promises.offered() - promises.made()) == [], "If these are meant, run: python tests/promises.py"
    assert dir(ff) == sorted(ff.__all__)
    assert Path(ff.__file__).with_name("py.typed").exists()


def test_bad_input_is_a_value_error_that_says_where_why_and_what_to_do(tmp_path):
    (file := tmp_path / "game.toml").write_text("format = 1\nunitz = 1\n")
    with pytest.raises(ff.InputError) as raised:
        ff.load(file)
    error = raised.value
    assert isinstance(error, ValueError)
    assert (error.place.file, error.place.line, error.place.key) == (str(file), 2, "unitz")
    assert error.cause in str(error) and "units" in error.fix


@pytest.mark.parametrize("name", sorted(TWINS))
def test_a_command_and_its_twin_have_the_same_options(name):
    typed = {names[-1] for names in flags(COMMANDS[name])} - ONLY_FLAGS
    options = {each.name for each in promises.parameters(TWINS[name]) if each.kind is each.KEYWORD_ONLY}
    as_in_python = {flag.lstrip("-").removeprefix("no-").replace("-", "_") for flag in typed}
    assert as_in_python == {option.rstrip("_") for option in options} - {"progress"}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_shows_real_options_public_types_and_an_example(name):
    function = FUNCTIONS[name]
    assert not {each.kind for each in promises.parameters(function)} & {
        inspect.Parameter.VAR_KEYWORD,
        inspect.Parameter.VAR_POSITIONAL,
    }
    types = set(re.findall(r"\b[A-Z]\w+", " ".join(map(str, function.__annotations__.values()))))
    assert types <= {*ff.__all__, "None", "Any", "Self", "Mapping", "Sequence", "PathLike", "Axes"}
    examples = doctest.DocTestParser().get_examples(function.__doc__)
    assert any(f"{function.__name__}(" in example.source for example in examples)


def test_the_reference_has_every_name_and_option_in_python():
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    code = " ".join(re.findall(r"`([^`\n]+)`", page))
    words = {name.rpartition(".")[2] for name, _ in promises.public_names()}
    assert sorted(words - set(re.findall(r"\w+", code))) == []
    groups = {"run": "seed threads cluster progress", "size": "n precision exact", "matchup": "range scenario tactics"}
    lines = re.sub(r"\*(run|size|matchup)\*", lambda group: groups[group[1]], page).splitlines()
    for name, function in FUNCTIONS.items():
        rows = " ".join(line for line in lines if re.match(rf"[|-] `(ff\.)?{function.__name__}\(", line))
        assert [
            each.name for each in promises.parameters(function) if not re.search(rf"\b{each.name}\b", rows)
        ] == [], name


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_has_every_flag_of_a_command_and_no_other(name):
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    [row] = [line for line in page.splitlines() if re.match(rf"\| \[?`{name}[` ]", line)]
    shown = set(re.findall(r"(?<![\w#-])--?[a-z][a-z-]*", row))
    groups = {
        "changes": {"--set", "--rule", "--watch"},
        "matchup": {"--range", "--scenario", "--tactics"},
        "size": {"-n", "--precision", "--exact"},
        "run": {"--players", "--seed", "--threads", "--cluster"},
        "output": {"--json", "-o", "--plot"},
    }
    shown = shown.union(*(groups[group] for group in re.findall(r"\*(\w+)\*", row)))
    assert shown == {names[0] for names in flags(COMMANDS[name])}
