"""Every notebook runs, and its prose agrees with what its cells compute."""

import ast
import json
import re
import tomllib
from pathlib import Path

import pytest

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
CLAIMS = tomllib.loads(Path(__file__).with_name("claims.toml").read_text(encoding="utf-8"))
PERCENT = r"([0-9]+)%"
THE_AIM = "from 45% to 55%"
SAMPLE = r"\bn=([0-9_]+)"

FRESH_START = """
%reset -f
import numpy
def gain(weights, stat):
    return weights.table.set_index(["stat", "direction"]).change[f"a.gravelgut.belly.{stat}", "up"]
"""

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def cells_of(path):
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One for all the notebooks, since importing the libraries takes longer than most of them."""
    manager = pytest.importorskip("jupyter_client.manager", reason="needs the notebook extra")
    pytest.importorskip("ipywidgets", reason="needs the notebook extra")
    folder = tmp_path_factory.mktemp("notebooks")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
            patch.setenv(name, str(folder / name))
        patch.delenv("MPLBACKEND", raising=False)
        running, client = manager.start_new_kernel(cwd=folder, startup_timeout=120)
    yield client
    client.stop_channels()
    running.shutdown_kernel(now=True)


def run(kernel, code):
    """What a cell shows, as one dictionary of formats for each thing."""
    messages = []
    reply = kernel.execute_interactive(code, output_hook=messages.append, timeout=600)["content"]
    assert reply["status"] == "ok", f"{code}\n{reply.get('ename')}: {reply.get('evalue')}"
    printed = "".join(each["content"]["text"] for each in messages if each["msg_type"] == "stream")
    assert "Warning" not in printed, printed
    assert "Traceback" not in printed, printed
    return [each["content"]["data"] for each in messages if each["msg_type"] in ("execute_result", "display_data")]


def slack(code):
    """In points: rounding, and four standard errors if the figures come from games that were played."""
    sizes = [int(size) for size in re.findall(SAMPLE, code)]
    return 0.5 + (4 * 50 / min(sizes) ** 0.5 if sizes else 0)


def check_claim(kernel, phrase, expression, within):
    asked = {"it": f"numpy.ravel({expression}).tolist()"}
    found = kernel.execute_interactive("", silent=True, user_expressions=asked, timeout=60)["content"]
    found = found["user_expressions"]["it"]
    assert found["status"] == "ok", f"{phrase}: {found.get('evalue')}"
    values, said = ast.literal_eval(found["data"]["text/plain"]), list(map(int, re.findall(PERCENT, phrase)))
    if not said:
        assert values == [True], phrase
    else:
        percentages = [100 * value for value in values]
        assert percentages == pytest.approx(said * (len(values) // len(said) or 1), abs=within), phrase


@each_notebook
def test_it_runs_and_its_prose_is_true(kernel, path):
    run(kernel, FRESH_START)
    claims, shown, within = dict(CLAIMS[path.stem]), [], 0
    for cell in cells_of(path):
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            shown = run(kernel, source)
            within = slack(source) if "(" in source else within  # a bare name shows an earlier answer
            rich = [formats for formats in shown if set(formats) - {"text/plain"}]
            assert len(rich) == len(shown) == (not source.startswith("%%writefile")), source
        else:
            for phrase in [phrase for phrase in claims if phrase in source]:
                check_claim(kernel, phrase, claims.pop(phrase), within)
    assert not claims, "the prose no longer says these"
    assert "application/vnd.jupyter.widget-view+json" in shown[0]


@each_notebook
def test_every_percentage_in_the_prose_is_checked(path):
    prose = "".join("".join(cell["source"]) for cell in cells_of(path) if cell["cell_type"] == "markdown")
    for phrase in (*CLAIMS[path.stem], THE_AIM):
        prose = prose.replace(phrase, "")
    assert not re.findall(f".{{0,40}}{PERCENT}", prose)


@each_notebook
def test_it_is_kept_without_outputs(path):
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells_of(path))


def test_there_are_claims_for_each_notebook():
    assert {path.stem for path in NOTEBOOKS} == set(CLAIMS)
