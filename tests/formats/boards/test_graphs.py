"""Graphs from files, from streams and from NetworkX."""

import io
import json

import networkx
import numpy
import pandas
import pytest
from support.decorated import board_of
from support.running import run

from boardproof import Count, Evaluate, Max, Min, Problem, load, prove
from boardproof.kernel.errors import BadInput
from boardproof.kernel.limits import DEFAULT_LIMITS

PATH = {"graph": {"vertices": 3, "edges": [[1, 2], [2, 3]]}}
WEIGHTS = [{"weight": 2, "in": [[1], [3]]}, {"weight": 5, "in": [[2]]}]


@pytest.mark.parametrize(
    "text",
    [
        "c a path\np edge 3 2\ne 1 2\ne 3 2",
        "A path\n\nP EDGE 3 2\nE\t1\t2\n\nE  2  3  ",
        "p,col,3,2\ne,1,2,\n,,,\ne,2,3,",
        "p edge 3 2\nd 2 EUCLIDEAN\nx SEED 7\nv 1 0.5 0.25\ne 1 2 7\ne 2 3 1",
        "c PACE\np ds 3 2\n1 2\nc again\n2 3",
    ],
)
def test_forms_of_a_graph_read_alike(text):
    assert board_of(text, where="g.col") == PATH


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("e 1 2\np edge 3 1", 'line 1: expected "p edge'),
        ("p sp 3 1\na 1 2 7", '"p sp" is not an undirected graph'),
        ("p edge 3 1\ne 2 2", "line 2: a loop"),
        ("p ds 3 1\n0 1", "line 2: the vertices are numbered from 1"),
        ("p edge 3 0\nn 4 1", "line 2: the vertices are numbered from 1"),
        ("p edge 3 0\nn 1 1\nn 1 2", "line 3: vertex 1 already has another weight"),
        ("p edge 3 1\ne 1 2\np edge 3 1\ne 2 3", 'line 3: expected "e'),
    ],
)
def test_faulty_graphs_are_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        board_of(text, where="g.col")


@pytest.mark.parametrize(
    ("form", "text", "labels"),
    [
        ("graph6", ">>graph6<<Bg\n", [0, 1, 2]),
        ("sparse6", ":Bd\n", [0, 1, 2]),
        ("edge-list", "# a path\n1 2 {}\n3 2 {'weight': 4}", None),
        ("edge-list", "source,target\nNew York,Rome\nRome,Oslo", ["New York", "Rome", "Oslo"]),
        ("edge-list", "My path\n\n10;20;0.5\n20;30;1.5", [10, 20, 30]),
        ("edge-list", "[('a', 'b'), ('b', 'c')]", ["a", "b", "c"]),
        ("adjacency-list", "a: b\nb: a c\nc: b", ["a", "b", "c"]),
        ("adjacency-list", "{1: [2], 2: [1, 3], 3: [2]}", None),
        ("adjacency-matrix", "A path\n010\n101\n010", None),
        ("adjacency-matrix", ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0", ["a", "b", "c"]),
        ("adjacency-matrix", "[[0. 1. 0.]\n [1. 0. 1.]\n [0. 1. 0.]]", None),
        ("gml", "\n".join(networkx.generate_gml(networkx.path_graph("abc"))), ["a", "b", "c"]),
    ],
)
def test_other_formats(form, text, labels):
    assert board_of(text, format=form)["graph"] == PATH["graph"] | (
        {"labels": labels} if labels else {}
    )


@pytest.mark.parametrize(
    ("form", "text", "cause"),
    [
        ("graph6", "Bg\nBw", "use --graphs"),
        ("graph6", "Bgg", "not a valid graph"),
        ("edge-list", "1 2\n3 4 5 6", "line 2: expected two vertices"),
        ("edge-list", "1 2\n2 2", "line 2: a loop"),
        ("edge-list", '"New\nYork",Rome', "line 1: a quotation is not closed"),
        ("edge-list", "1 -> 2", "directed"),
        ("edge-list", "4 2\n1 2\n2 3", "line 1: these may be the numbers of vertices and edges"),
        ("edge-list", "person,friend\nann,bob\nbob,cat", "line 1: this may be a heading"),
        ("adjacency-matrix", "NaN,1,0\n1,0,1\n0,1,0", "line 1: each entry must be 0 or 1"),
        ("adjacency-matrix", "0 1\n0 0", "not symmetric"),
        ("adjacency-matrix", "0 1 0\n1 0 1", "in a matrix of 2 rows"),
        ("adjacency-matrix", "0 1\n1 1", "a loop"),
    ],
)
def test_faults_in_other_formats(form, text, cause):
    with pytest.raises(BadInput, match=cause):
        board_of(text, format=form)


def test_a_count_above_the_edges_adds_the_lone_vertices():
    assert board_of("4\n1 2\n2 3", format="edge-list")["graph"]["vertices"] == 4


def test_a_graph_past_the_limits_is_refused_at_its_header():
    with pytest.raises(BadInput, match="line 1: a graph of 1,000,000 edges is past the limit"):
        board_of("p edge 9000 1000000\nnot read", limits=DEFAULT_LIMITS)


def test_weights_go_to_the_squares(tmp_path):
    (tmp_path / "g.clq").write_text("p edge 3 2\nn 1 2\nn 2 5\nn 3 2\ne 1 2\ne 2 3")
    problem = Problem(tmp_path / "g.clq", "king", "non-attacking")
    assert problem.data["board"] == PATH | {"weights": WEIGHTS}
    assert prove(Max(problem, measure="weight"), out=tmp_path / "out").answer == 5


def test_networkx_graphs():
    assert Problem(networkx.MultiGraph([(2, 3), (1, 2), (2, 1)]), "king").data["board"] == PATH
    graph = networkx.path_graph(3)
    networkx.set_node_attributes(graph, {0: 2, 1: 5.0, 2: 2}, "weight")
    board = Problem({"graph": graph, "barred": [[0]]}, "king").data["board"]
    labelled = {"graph": PATH["graph"] | {"labels": [0, 1, 2]}}
    assert board == labelled | {"weights": WEIGHTS, "barred": [[1]]}
    with pytest.raises(BadInput, match='measure="weight"'):
        Max(Problem(graph, "king"))
    for graph, cause in (
        (networkx.DiGraph([(0, 1)]), "directed"),
        (networkx.Graph([(0, 0)]), "loop"),
        ({"graph": {"vertices": 2, "edges": [[1, 2], [2, 2]]}}, r"edges\[2\]: a loop"),
    ):
        with pytest.raises(BadInput, match=cause):
            Problem(graph, "king")


@pytest.mark.parametrize("nodes", [(0, 1, 2), "abc", ((0, 0), (0, 1), (1, 1)), (1, "1", 1.5)])
def test_a_graph_keeps_its_own_labels(nodes):
    first, middle, _ = nodes
    problem = Problem(networkx.path_graph(nodes), "king", "dominating")
    [solution] = prove(Min(problem)).solutions
    assert solution == {"king": [(middle,)]}
    assert Evaluate(problem, "obeys", solution).data["placement"] == {"king": [[2]]}
    assert problem.with_board(givens={"king": [first]}).data["board"]["givens"] == {"king": [[1]]}
    with pytest.raises(BadInput, match="not a vertex"):
        problem.with_rules({"rule": "count", "in": [[3]], "exactly": 0})


def test_a_stream_gives_a_row_for_each_graph(folder, monkeypatch):
    stream = ">>graph6<<Bg\n\nDhc\n:Bd\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(stream))
    table = pandas.read_csv(io.StringIO(run("min --graphs - --rule dominating").out))
    assert table[["vertices", "edges", "answer"]].values.tolist() == [
        [3, 2, 1],
        [5, 5, 2],
        [3, 2, 1],
    ]
    (folder / "g.g6").write_text(stream)
    rows = json.loads(run("min roman-domination --graphs g.g6 --json --out roman").out)
    assert [(row["graph"], row["answer"]) for row in rows] == [("Bg", 2), ("Dhc", 4), (":Bd", 2)]
    (folder / "g.g6").write_text("Bg\nnot a graph\n")
    assert "g.g6, line 2" in run("min --graphs g.g6 --rule dominating").err


def test_results_make_a_table():
    results = [prove(Count(load("queens", n=n))) for n in numpy.arange(3, 6)]
    table = pandas.DataFrame(result.record() for result in results)
    assert table[["n", "answer"]].values.tolist() == [[3, 0], [4, 2], [5, 10]]
    with pytest.raises(TypeError, match=r"read its \.answer"):
        bool(results[0])
