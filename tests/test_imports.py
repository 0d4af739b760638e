"""No module leads back to itself, not even by an import inside a function or one for type checkers alone."""

from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

import fairfight

pytestmark = pytest.mark.skipif(
    not Path(fairfight.__file__).with_name("sim").is_dir(), reason="the links in src/fairfight are missing"
)


def a_circle(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


@pytest.fixture
def graph():
    return grimp.build_graph("fairfight", exclude_type_checking_imports=False, cache_dir=None)


def test_no_imports_go_in_a_circle(graph):
    assert {"sim", "analysis", "reports"} <= {module.split(".")[1] for module in graph.find_children("fairfight")}
    assert a_circle(graph) is None


def test_a_circle_is_found_even_through_an_import_inside_a_function(graph):
    graph.add_import(importer="fairfight.reports.progress", imported="fairfight._sampling")  # which imports it lazily
    assert {"fairfight.reports.progress", "fairfight._sampling"} <= set(a_circle(graph))
