"""Problems and questions stated with flags. No flag is ever ignored."""

import argparse
import shlex

import pytest

from boardproof.cli import problem_options
from boardproof.kernel.errors import BadInput
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rules import ATTACK_RULES, PLAIN_RULES

FILES = {
    "x.txt": "X.O\n...",
    "knight.txt": "♘..\n.♕.",
    "regions.txt": "AB\nAB",
    "hex.txt": " . .\n. - .\n . .",
    "path.col": "c a path\np edge 3 4\ne 1 2\ne 2 1\n\ne 3 2\ne 2 3\n",
    "short.col": "p edge 3 3\ne 1 2\n",
    "far.col": "p edge 3 1\ne 1 4\n",
    "loop.col": "p edge 3 1\ne 2 2\n",
    "weights.col": "p edge 3 0\nn 1 2.5\n",
    "empty.col": "c nothing\n",
    "latin.txt": "..\n.\xe9",
}


@pytest.fixture(autouse=True)
def files(folder):
    for name, text in FILES.items():
        (folder / name).write_bytes(text.encode("latin-1" if name == "latin.txt" else "utf-8"))


def parsed(line):
    parser = argparse.ArgumentParser()
    problem_options.add_arguments(parser)
    problem_options.add_question_arguments(parser)
    return parser.parse_args(shlex.split(line))


def problem(line):
    data = problem_options.read(parsed(line)).problem
    ground(data)
    return data


def question(ask, line):
    args = parsed(line)
    stated = problem_options.read(args)
    return problem_options.question(args, ask, stated.question, stated.parameters)


@pytest.mark.parametrize(
    ("line", "board"),
    [
        ("--board 3x4", {"size": [3, 4]}),
        ("--board '3 × 4' --wrap mobius", {"size": [3, 4], "wrap": "mobius"}),
        ("--board 2X2X2", {"size": [2, 2, 2]}),
        ("--board 2nxn+1 --set n=3", {"size": [6, 4]}),
        ("--board hex:n-1 --set n=3", {"hex": 2}),
        ("--board triangle:8", {"triangle": 8}),
        ("--board hex.txt --shape hex --legend=-=barred", {"hex": 2, "barred": [[2, 2]]}),
        ("--board path.col", {"graph": {"vertices": 3, "edges": [[1, 2], [2, 3]]}}),
        ("--board x.txt --legend X=wall,O=free", {"size": [2, 3], "walls": [[1, 1]]}),
        ("--board x.txt --legend X=barred --legend O=free", {"size": [2, 3], "barred": [[1, 1]]}),
    ],
)
def test_boards(line, board):
    assert problem(f"{line} --piece king") == {"board": board, "pieces": ["king"], "rules": []}


@pytest.mark.parametrize(
    ("compact", "same"),
    [
        ("queen+knight", "amazon"),
        ("leaper:1,2", "knight"),
        ("rider:1,0+rider:1,1", "queen"),
        ("rook+rider:1,1:two-way", "semi-queen"),
        ("leaper:-1,1:one-way+leaper:-1,-1:one-way", "pawn"),
        ("horse=knight", "knight"),
    ],
)
def test_compact_pieces_move_as_the_named_ones(compact, same):
    kinds = ground(problem(f"--board 5x5 --piece {compact} --piece {same}")).model.kinds
    assert kinds[0].moves == kinds[1].moves
    assert kinds[0].name == compact.split("=")[0]


def test_rules_are_explicit():
    line = "--regions regions.txt --per-region 2 --per-row 2 --per-column k --set k=2"
    assert problem(f"{line} --piece rook --rule dominating --rule non-attacking")["rules"] == [
        "dominating",
        "non-attacking",
        {"rule": "count", "per": "region", "exactly": 2},
        {"rule": "count", "per": "row", "exactly": 2},
        {"rule": "count", "per": "column", "exactly": 2},
    ]


@pytest.mark.parametrize("rule", [rule for rule in ATTACK_RULES if rule in PLAIN_RULES])
def test_a_rule_about_attacks_needs_its_piece(rule):
    assert problem(f"--board 3x3 --piece king --rule {rule}")["rules"] == [rule]
    with pytest.raises(BadInput, match="say which piece"):
        problem(f"--board 3x3 --rule {rule}")


def test_the_piece_may_go_unsaid_only_where_there_is_no_doubt():
    assert problem("--board 3x3 --rule no-three-in-line")["pieces"] == ["stone"]
    assert problem("--board path.col --rule dominating")["pieces"] == ["king"]
    assert problem("--board knight.txt --rule dominating")["pieces"] == ["knight", "queen"]


def test_a_drawn_kind_that_was_not_asked_for_gains_no_pieces():
    model = ground(problem("--board knight.txt --piece queen")).model
    for kind, allowed in (("queen", True), ("knight", False)):
        added, _ = model.read_placement({kind: [[1, 3]]}, "")
        assert model.allows(model.givens | added) == allowed


def test_a_problem_takes_the_users_board_and_piece():
    stated = problem("roman-domination --board mxn --set m=3 --set n=4 --piece king")
    assert stated["board"] == {"size": [3, 4]}
    assert "king" in [kind["moves"] for kind in stated["pieces"]]
    with pytest.raises(BadInput, match='unknown parameter "k"'):
        problem("roman-domination --board 3xn --set k=3")


def test_flags_add_to_a_problem_file():
    plain = problem_options.read(parsed("queens --set n=2"))
    line = "queens --set n=2 --wrap torus --rule dominating --regions regions.txt --per-region 1"
    amended = problem_options.read(parsed(line))
    assert amended.problem["rules"][:-1] == [*plain.problem["rules"], "dominating"]
    assert amended.problem["board"].keys() == {"size", "wrap", "regions"}
    assert plain.published
    assert not amended.published
    assert plain.name == "queens-n2" != amended.name


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "give a PROBLEM"),
        ("queens --board 5x5", 'no parameter "n" is set'),
        ("eight-stars --board 5x5", "--board: this problem lists the givens"),
        ("queens --piece rook", "--piece: this PROBLEM has its own"),
        ("queens --legend X=wall", "--legend describes a diagram"),
        ("--board 8x8 --shape hex", "--shape describes a diagram"),
        ("--board path.col --shape hex", "a graph has no legend, shape"),
        ("torus-queens --wrap cylinder", 'already has wrap = "torus"'),
        ("queens --wrap moebius", 'did you mean "mobius"'),
        ("queens --set n", "expected NAME=VALUE"),
        ("queens --set n=eight", "expected a whole number"),
        ("queens --set n=4 --set n=5", "given twice"),
        ("queens --per-region 1", "the board has no regions"),
        ("queens --per-row -1", "at least 0"),
        ("--board 8x8 --set n=3", 'no flag uses the parameter "n"'),
        ("--board nxn", 'no parameter "n" is set'),
        ("--board 8", "not a size such as 8x8"),
        ("--board box.txt", "no such file"),
        ("--board ./b", "no such file"),
        ("--board boards/8", "no such file"),
        ("--board 0x8", "at least 1"),
        ("--board 8x8 --rule non-attacking", "say which piece"),
        ("--board 8x8 --piece queen --rule nonattacking", 'did you mean "non-attacking"'),
        ("--board 8x8 --piece rook+nite", "unknown piece"),
        ("--board 8x8 --piece leaper", "write a vector"),
        ("--board 8x8 --piece rook:1,2", "write a vector"),
        ("--board 8x8 --piece rider:1,2:oneway", 'did you mean "one-way"'),
        ("--board 2x2 --regions regions.txt", "with --per-region K"),
        ("--board 3x3 --regions regions.txt --per-region 1", "the regions are 2×2, the board 3×3"),
        ("--board x.txt", "x.txt, line 1 .*--legend"),
        ("--board latin.txt", "latin.txt, line 2: not UTF-8"),
        ("--board short.col", "promises 3 edges, but 1 are listed"),
        ("--board far.col", "line 2: the vertices are numbered from 1 to 3"),
        ("--board loop.col", "line 2: a loop"),
        ("--board weights.col", 'line 2: expected "e VERTEX VERTEX"'),
        ("--board empty.col", "is missing"),
    ],
)
def test_refused_problems(line, message):
    with pytest.raises(BadInput, match=message):
        problem(line)


@pytest.mark.parametrize(
    ("ask", "line", "options"),
    [
        ("count", "queen-domination-classes", {"exactly": "min", "group": "board"}),
        ("find", "queen-domination-classes", {}),
        ("min", "peaceable-queens", {"measure": "army"}),
        ("count", "peaceable-queens --exactly max", {"measure": "army", "exactly": "max"}),
        ("max", "peaceable-queens --measure pieces", {"measure": "pieces"}),
        ("find", "bishops --exactly 2*n-2", {"exactly": 14}),
        ("count", "queens --up-to-symmetry", {"group": "board"}),
        ("count", "queens --group turns", {"group": "turns"}),
        ("count", "queens --up-to-symmetry --group turns", {"group": "turns"}),
        ("count", "queens --up-to-symmetry --group rename", {"group": "board+rename"}),
    ],
)
def test_questions(ask, line, options):
    assert question(ask, line) == {"ask": ask} | options


def test_naming_the_files_measure_keeps_its_options():
    assert "words" in question("min", "veil --measure readings")["measure"]


@pytest.mark.parametrize(
    ("ask", "flags", "message"),
    [
        ("max", "--exactly 3", "--exactly means nothing for max"),
        ("find", "--up-to-symmetry", "--up-to-symmetry means nothing for find"),
        ("min", "--group board", "--group means nothing for min"),
        ("count", "--measure unattacked", "--measure means nothing for count without --exactly"),
        ("count", "--exactly most", "K, max or min"),
    ],
)
def test_refused_questions(ask, flags, message):
    with pytest.raises(BadInput, match=message):
        question(ask, f"queens {flags}")
