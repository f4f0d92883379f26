"""Graphs from DIMACS and PACE files, and from NetworkX."""

import pytest

from boardproof import Max, Problem, prove
from boardproof.formats.boards.graphs import read_graph
from boardproof.kernel.errors import BadInput

pytestmark = pytest.mark.filterwarnings("error")

PATH = {"graph": {"vertices": 3, "edges": [[1, 2], [2, 3]]}}
WEIGHTS = [{"weight": 2, "in": [[1], [3]]}, {"weight": 5, "in": [[2]]}]


@pytest.mark.parametrize(
    "text",
    [
        "c a path\np edge 3 2\ne 1 2\ne 3 2",
        "A path\n\nP EDGE 3 2\nE\t1\t2\n\nE  2  3  ",
        "p,col,3,2\ne,1,2,\n,,,\ne,2,3,",
        "c PACE\np ds 3 2\n1 2\nc again\n2 3",
    ],
)
def test_forms_of_a_graph_read_alike(text):
    assert read_graph(text, "g") == PATH


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("e 1 2\np edge 3 1", 'line 1: expected "p edge'),
        ("p sp 3 1\na 1 2 7", '"p sp" is not an undirected graph'),
        ("p ds 3 1\n0 1", "line 2: the vertices are numbered from 1"),
        ("p edge 3 0\nn 4 1", "line 2: the vertices are numbered from 1"),
        ("p edge 3 0\nn 1 1\nn 1 2", "line 3: vertex 1 already has another weight"),
        ("p edge 3 1\ne 1 2\np edge 3 1\ne 2 3", 'line 3: expected "e'),
    ],
)
def test_faulty_graphs_are_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_graph(text, "g")


def test_what_is_left_out_of_a_graph_is_said():
    with pytest.warns(UserWarning, match="edges' weights were ignored"):
        assert read_graph("p edge 3 2\ne 1 2 7\ne 2 3 1", "g") == PATH
    with pytest.warns(UserWarning, match="the others weigh 1"):
        read_graph("p edge 3 0\nn 1 4", "g")


def test_weights_go_to_the_squares(tmp_path):
    (tmp_path / "g.clq").write_text("p edge 3 2\nn 1 2\nn 2 5\nn 3 2\ne 1 2\ne 2 3")
    problem = Problem(tmp_path / "g.clq", "king", "non-attacking")
    assert problem.data["board"] == PATH | {"weights": WEIGHTS}
    assert prove(Max(problem, measure="weight"), out=tmp_path / "out").answer == 5


def test_networkx_graphs():
    networkx = pytest.importorskip("networkx")
    for graph in (networkx.Graph([(1, 2), (0, 1)]), networkx.MultiGraph(["ba", "ac", "ca"])):
        assert Problem(graph, "king").data["board"] == PATH
    graph = networkx.path_graph(3)
    networkx.set_node_attributes(graph, {0: 2, 1: 5.0, 2: 2}, "weight")
    board = Problem({"graph": graph, "barred": [[1]]}, "king").data["board"]
    assert board == PATH | {"weights": WEIGHTS, "barred": [[1]]}
    for graph, cause in (
        (networkx.DiGraph([(0, 1)]), "directed"),
        (networkx.Graph([(0, 0)]), "loop"),
    ):
        with pytest.raises(BadInput, match=cause):
            Problem(graph, "king")
