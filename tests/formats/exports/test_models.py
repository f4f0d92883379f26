"""Each export, read back by another solver, has just the solutions that brute force finds."""

import csv
import json
import re
from itertools import combinations, product
from pathlib import Path

import highspy
import pytest
import z3
from pysat.formula import CNF
from pysat.solvers import Minisat22

from boardproof import Problem
from boardproof.api.exporting import model_text
from boardproof.kernel.errors import BadInput
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import weighted_at_least


def in_line(one, other):
    rows, columns = abs(one[0] - other[0]), abs(one[1] - other[1])
    return rows == 0 or columns == 0 or rows == columns


def squares(n):
    return list(product(range(1, n + 1), repeat=2))


def placements(kind, n, sizes, allowed):
    chosen = (some for size in sizes for some in combinations(squares(n), size) if allowed(some))
    return {frozenset((kind, square) for square in some) for some in chosen}


def independent(some):
    return not any(in_line(*pair) for pair in combinations(some, 2))


def unattacked(some):
    return sum(not any(in_line(square, queen) for queen in some) for square in squares(4))


def peaceable():
    return {
        frozenset([("white", white), ("black", black)])
        for white, black in product(squares(3), repeat=2)
        if not in_line(white, black)
    }


CASES = {
    "queens --set n=5": lambda: placements("queen", 5, [5], independent),
    "queens --set n=3": set,
    "--board 3x3 --piece queen --rule non-attacking": lambda: placements(
        "queen", 3, range(10), independent
    ),
    "queen-domination --set n=4 --at-most 2": lambda: placements(
        "queen", 4, range(3), lambda some: not unattacked(some)
    ),
    "queen-domination --set n=4 --at-most 1": set,
    "--board 4x4 --piece queen --measure unattacked --exactly 6": lambda: placements(
        "queen", 4, range(7), lambda some: unattacked(some) == 6
    ),
    "peaceable-queens --set n=3 --at-least 1": peaceable,
    "--board 1x2 --at-least 3": set,
    "--board 1x1": lambda: placements("stone", 1, [0, 1], lambda some: True),
}


def dimacs_models(path, variables):
    with Minisat22(bootstrap_with=CNF(from_file=str(path)).clauses) as solver:
        while solver.solve():
            true = {x for x in solver.get_model() if x in variables}
            yield true
            solver.add_clause([-x if x in true else x for x in variables])


def smtlib_models(path, variables):
    solver = z3.Solver()
    solver.from_file(str(path))
    while solver.check() == z3.sat:
        model = solver.model()
        true = {x for x in variables if z3.is_true(model.eval(z3.Bool(f"x{x}"), True))}
        yield true
        solver.add(z3.Or([z3.Bool(f"x{x}") != (x in true) for x in variables]))


def opb_models(path, variables):
    """Parsed to the letter of the competitions' grammar, and solved as an integer program."""
    header, *lines = path.read_text("ascii").splitlines()
    declared = re.fullmatch(
        r"\* #variable= (\d+) #constraint= (\d+) #equal= 0 intsize= (\d+)", header
    )
    rows = [line for line in lines if not line.startswith("*")]
    assert len(rows) == int(declared[2])
    sums = [sum(map(int, re.findall(r"(?<![x\d])\d+", row))) for row in rows]
    assert int(declared[3]) == len(f"{max(sums, default=1):b}")
    solver = highspy.Highs()
    solver.silent()
    mentioned = {int(i) for row in rows for i in re.findall(r"[1-9]\d* x(\d+)", row)}
    assert mentioned == set(range(1, int(declared[1]) + 1))  # SCIP knows no others
    x = dict(enumerate(solver.addBinaries(int(declared[1])), 1))
    for row in rows:
        terms, least = re.fullmatch(r"((?:[-+]\d+ x\d+ )+)>= (-?\d+) ;", row).groups()
        left = sum(int(weight) * x[int(i)] for weight, i in re.findall(r"(\S+) x(\d+)", terms))
        solver.addConstr(left >= int(least))
    while True:
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            assert solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible
            return
        true = {i for i in variables if solver.val(x[i]) > 0.5}
        yield true
        solver.addConstr(sum(1 - x[i] if i in true else x[i] for i in variables) >= 1)


SOLVERS = {"cnf": dimacs_models, "smt2": smtlib_models, "opb": opb_models}


@pytest.mark.parametrize("line", CASES)
def test_exports_have_exactly_the_solutions(command, line):
    assert command(f"encode {line} --out out")[0] == 0
    (table,) = Path("out").glob("*.map")
    pieces = {
        int(row["variable"]): (row["kind"], tuple(map(int, row["square"].split(","))))
        for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t")
    }
    expected = CASES[line]()
    for suffix, models in SOLVERS.items():
        found = models(table.with_suffix(f".{suffix}"), pieces)
        assert {frozenset(map(pieces.get, true)) for true in found} == expected, suffix


def test_the_dimacs_header_is_exact(command):
    command("encode eight-stars --format dimacs")
    assert {path.suffix for path in Path("exports/eight-stars").glob("e*")} == {".cnf", ".map"}
    lines = Path("exports/eight-stars/eight-stars.cnf").read_text("ascii").splitlines()
    header, *clauses = (line.split() for line in lines if not line.startswith("c "))
    assert header[:2] == ["p", "cnf"]
    table = Path("exports/eight-stars/eight-stars.map").read_text().splitlines()[1:]
    shown = " ".join(line.split()[0] for line in table)
    assert lines[1:4] == [" ".join(header), "c t pmc", f"c p show {shown} 0"]
    assert int(header[2]) >= max(abs(int(word)) for clause in clauses for word in clause)
    assert int(header[3]) == len(clauses) == sum(clause.count("0") for clause in clauses)


def test_no_comment_is_too_long_for_lrat_check(command):
    command("encode bachet --format dimacs --out .")
    command("encode --board 30x30 --piece stone --format dimacs --out .")
    for path, table in zip(*map(sorted, map(Path().glob, ["*.cnf", "*.map"])), strict=True):
        comments = [line for line in path.read_text().splitlines() if line.startswith("c")]
        assert max(map(len, comments)) < 1024
        shown = [x for line in comments if line.startswith("c p show") for x in line.split()[3:-1]]
        assert shown == [line.split()[0] for line in table.read_text().splitlines()[1:]]


@pytest.mark.parametrize(("name", "cell"), [("=1+1", "'=1+1"), ('"a" b', '"a" b'), ("'", "''")])
def test_a_name_in_the_map_is_text(name, cell):
    table = Problem("1x1", [{"name": name, "moves": "rook"}]).export("map")
    assert list(csv.reader(table.splitlines(), delimiter="\t"))[1] == ["1", cell, "1,1"]


@pytest.mark.parametrize("form", ["opb", "smtlib", "dimacs"])
@pytest.mark.parametrize("sign", [1, -1])
def test_weighted_rows(tmp_path, form, sign):
    weights, model = [3, 5, 7, 11], ground(Problem("1x4", "stone").data).model
    model = model.with_rows([weighted_at_least([sign * x for x in (1, 2, 3, 4)], weights, 14)])
    (tmp_path / "export").write_text(model_text(model, "", form))
    reader = {"opb": opb_models, "smtlib": smtlib_models, "dimacs": dimacs_models}[form]
    expected = {
        frozenset(x for x, true in enumerate(values, 1) if true)
        for values in product([False, True], repeat=4)
        if sum(w for w, true in zip(weights, values, strict=True) if true == (sign > 0)) >= 14
    }
    assert set(map(frozenset, reader(tmp_path / "export", [1, 2, 3, 4]))) == expected


@pytest.mark.parametrize(
    ("size", "kind", "rules", "solutions"),
    [
        ([2, 4], {"tile": [[1, 1], [1, 2]]}, ["tiling"], 5),  # a Fibonacci number
        ([4, 4], {"moves": "wazir", "route": "closed-tour"}, [], 6),  # and 12 covers by 2+ cycles
    ],
)
def test_tiles_and_routes(tmp_path, size, kind, rules, solutions):
    problem = {"board": {"size": size}, "pieces": [{"name": "it"} | kind], "rules": rules}
    model = ground(problem).model
    table = csv.DictReader(model_text(model, "", "map").splitlines(), delimiter="\t")
    squares = {int(row["variable"]): row["square"].split() for row in table}
    assert {len(each) for each in squares.values()} == {2}
    for form, suffix in [("dimacs", "cnf"), ("opb", "opb"), ("smtlib", "smt2")]:
        (tmp_path / form).write_text(model_text(model, "", form))
        assert len(list(SOLVERS[suffix](tmp_path / form, squares))) == solutions, form


def test_a_graphs_map_has_its_own_labels():
    graph = {"vertices": 2, "edges": [[1, 2]], "labels": ["Oslo", 0]}
    model = ground({"board": {"graph": graph}, "pieces": ["stone"], "rules": []}).model
    assert model_text(model, "", "map").splitlines()[1:] == ["1\tstone\t1\tOslo", "2\tstone\t2\t0"]


def test_names_stay_inside_comments(command):
    name = json.dumps(") (assert false) é\\")
    Path("odd.toml").write_text(
        f'title = "a\\nb"\npieces = [{{ name = {name}, moves = "rook" }}]\nrules = []\n'
        "[board]\nsize = [1, 1]"
    )
    command("encode odd.toml --out .")
    for suffix, models in SOLVERS.items():
        assert len(list(models(Path(f"odd.{suffix}"), [1]))) == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bishops --exactly 3 --at-most 4", "cannot go with"),
        ("bishops --exactly max", "--exactly"),
        ("bishops --measure unattacked", "--measure means nothing"),
        ("bishops --set n=0", r"bishops.toml: board.size\[2\]"),
        (". --format opb", "a certificate is exported as it stands"),
        (".", "has no certificate.json"),
    ],
)
def test_refusals_write_nothing(command, folder, line, message):
    with pytest.raises(BadInput, match=message):
        command(f"encode {line}")
    assert not list(folder.iterdir())
