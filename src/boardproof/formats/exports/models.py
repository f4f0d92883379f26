"""A grounded problem in other solvers' languages: DIMACS, OPB and SMT-LIB 2.

All three number the placement variables as the kernel does, so one variable map serves them.
OPB and SMT-LIB state the kernel's own rows and gates, which a placement fixes, so their models
are one to one with the solutions. DIMACS has more variables, which a placement leaves free.
"""

import csv
import io
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from ...kernel.data import printable
from ...kernel.evidence.steps import Proof
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, weights_of

WIDTH = 900  # of a comment, since lrat-check stops reading at one of over 1,024 characters
ESCAPED = ("=", "+", "-", "@", "'")  # a spreadsheet takes a cell that starts so for a formula


def variable_map(model: Model) -> str:
    """A tab-separated table of each placement variable's kind and squares, and any labels."""
    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    labels = model.board.labels
    writer.writerow(["variable", "kind", "square", *(["label"] if labels else [])])
    for variable in range(1, model.placement_variables + 1):
        kind, squares = model.site(variable)
        cells = [model.board.squares[square] for square in squares]
        places = " ".join(",".join(map(str, cell)) for cell in cells)
        row = [variable, _as_text(model.kinds[kind].name), places]
        if labels:
            row.append(_as_text(" ".join(str(labels[vertex - 1]) for (vertex,) in cells)))
        writer.writerow(row)
    return table.getvalue()


def _as_text(name: str) -> str:
    return f"'{name}" if name.startswith(ESCAPED) else name


def _comment(start: str, words: str) -> Iterator[str]:
    text = printable(words).replace("×", "x").encode("ascii", "backslashreplace").decode()
    return (f"{start} {line}\n" for line in textwrap.wrap(text, WIDTH))


def dimacs(
    clauses: Sequence[Sequence[int]], variables: int, words: str = "", shown: int = 0
) -> Iterator[str]:
    """Model counters project on the first `shown` variables, which must follow the `p` line."""
    yield from _comment("c c", words)  # after a single c, a counter might read an instruction
    yield f"p cnf {variables} {len(clauses)}\n"
    if shown:
        yield "c t pmc\n"
        for line in textwrap.wrap(" ".join(map(str, range(1, shown + 1))), WIDTH):
            yield f"c p show {line} 0\n"
    for clause in clauses:
        yield " ".join([*map(str, clause), "0\n"])


def opb(model: Model, words: str) -> Iterator[str]:
    rows = Proof(model, counting=False).rows  # before any step: two for each gate, then the rest
    constraints = list(map(_linear, rows))
    # Some readers know only the variables that a constraint mentions, and would count too few.
    mentioned = {x for left, _ in constraints for x in left}
    constraints += [({x: 1}, 0) for x in range(1, model.variables + 1) if x not in mentioned]
    largest = max(
        (sum(map(abs, [*left.values(), right])) for left, right in constraints), default=1
    )
    yield (
        f"* #variable= {model.variables} #constraint= {len(constraints)}"
        f" #equal= 0 intsize= {max(1, largest.bit_length())}\n"
    )
    yield "* For clasp, cut the first line short before #equal=. RoundingSat needs all of it.\n"
    yield from _comment("*", words)
    for left, right in constraints:
        terms = " ".join(f"{weight:+} x{x}" for x, weight in left.items())
        yield f"{terms or '+0 x1'} >= {right} ;\n"


def _linear(row: Row) -> tuple[dict[int, int], int]:
    """A row's coefficients and its right side. Not every reader takes negated variables."""
    coefficients: Counter[int] = Counter()
    constant = 0
    for literal, weight in zip(row[0], weights_of(row), strict=True):
        coefficients[abs(literal)] += weight if literal > 0 else -weight
        constant += weight * (literal < 0)
    return {x: weight for x, weight in sorted(coefficients.items()) if weight}, row[2] - constant


def smtlib(model: Model, words: str) -> Iterator[str]:
    """Boolean variables under linear integer arithmetic, with no solver's own extensions."""
    yield from _comment(";", words)
    yield "(set-logic QF_LIA)\n"
    for variable in range(1, model.variables + 1):
        yield f"(declare-const x{variable} Bool)\n"
    for threshold, variable in model.gates.items():
        yield f"(assert (= x{variable} {_formula(threshold)}))\n"
    for row in model.rows:
        yield f"(assert {_formula(row)})\n"
    yield "(check-sat)\n"


def _formula(row: Row) -> str:
    literals, weights, least = row[0], weights_of(row), row[2]
    if not 0 < least <= sum(weights):
        return "true" if least <= 0 else "false"
    atoms = [f"x{literal}" if literal > 0 else f"(not x{-literal})" for literal in literals]
    if len(atoms) == 1:
        return atoms[0]
    if least <= min(weights):
        return f"(or {' '.join(atoms)})"
    if least == sum(weights):
        return f"(and {' '.join(atoms)})"
    if max(literals) < 0:
        negated = [f"x{-literal}" for literal in literals]
        return f"(<= {_sum(negated, weights)} {sum(weights) - least})"
    return f"(>= {_sum(atoms, weights)} {least})"


def _sum(atoms: list[str], weights: Sequence[int]) -> str:
    terms = (f"(ite {atom} {weight} 0)" for atom, weight in zip(atoms, weights, strict=True))
    return f"(+ {' '.join(terms)})"
