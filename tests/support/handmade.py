"""Small certificates built without the prover.

`Script` numbers rows by its own reading of docs/specification/certificates.md and checks
nothing, so it writes a forged step as readily as a sound one.
"""

import copy
import gzip
import json
import lzma
from functools import partial
from itertools import count
from typing import NamedTuple

from boardproof.kernel.certificate.verdicts import judge
from boardproof.kernel.evidence.cases import in_processes
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import Limits
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.questions import GroundedQuestion


def problem(size, *rules, pieces=("rook",), **board):
    return {"board": {"size": list(size), **board}, "pieces": list(pieces), "rules": list(rules)}


# Variables 1 2 / 3 4. Rows 1 to 4 allow one of {1,2}, {3,4}, {1,3} and {2,4}.
ROOKS = problem((2, 2), "non-attacking")
MIRROR = [1, 0, 3, 2]
ONE_ROOK = {"rook": [[1, 1]]}
TWO_ROOKS = {"rook": [[1, 1], [2, 2]]}
MAX = {"ask": "max"}
COUNT = {"ask": "count"}
PAIRS = {"ask": "count", "exactly": 2}


def number(signed):
    value, digits = 2 * abs(signed) + (signed < 0), []
    while value >= 128:
        value, digit = divmod(value, 128)
        digits.append(digit | 128)
    return bytes([*digits, value])


def added(identifier, literals, hints):
    return b"a" + b"".join(map(number, [identifier, *literals, 0, *hints, 0]))


def deleted(*identifiers):
    return b"d" + b"".join(map(number, [*identifiers, 0]))


def lines(*steps):
    return "".join(json.dumps(step) + "\n" for step in steps).encode()


class File(NamedTuple):
    """Evidence under a name of the test's choice, compressed as that name says."""

    name: str
    content: bytes


class Script:
    def __init__(self, model):
        self.model, self.variables = model, model.variables
        self.steps, self.rows, self.clauses = [], [], []
        self.head = {}
        for row, variable in model.gates.items():
            self._definition(variable, *row)
        for row in model.rows:
            self._row(*row)

    def _row(self, literals, weights, least):
        self.rows.append((list(zip(literals, weights or [1] * len(literals), strict=True)), least))
        return self

    def _definition(self, variable, literals, weights, least):
        weights = weights or [1] * len(literals)
        rest = sum(weights) - least + 1
        self._row([*literals, -variable], [*weights, max(least, 0)], least)
        return self._row([*(-x for x in literals), variable], [*weights, max(rest, 0)], rest)

    def define(self, variable, literals, weights, least):
        self.steps.append(["define", variable, literals, weights, least])
        self.variables = max(self.variables, variable)
        return self._definition(variable, literals, weights, least)

    def derive(self, literals, weights, least, own, ids, times=None):
        self.steps.append(["derive", literals, weights, least, own, ids, times])
        return self._row(literals, weights, least)

    def clause(self, literals, ids, times=None):
        self.steps.append(["clause", literals, ids, times])
        self.clauses.append(literals)
        return self._row(literals, None, 1)

    def order(self, *literals):
        self.steps.append(["order", list(literals)])
        self.ordered = list(literals)
        return self

    def symmetry(self, squares, kinds=(0,), length=99, images=None):
        self.steps.append(["symmetry", list(squares), list(kinds), length])
        prefix, size = self.ordered[:length], self.model.squares
        places = [divmod(abs(x) - 1, size) for x in prefix]
        images = images or [
            (1 + kinds[kind] * size + squares[square]) * (x // abs(x))
            for x, (kind, square) in zip(prefix, places, strict=True)
        ]
        weights = [2**place for place in range(len(prefix))][::-1]
        return self._row(images + [-x for x in prefix], weights * 2, sum(weights))

    def solution(self, *variables):
        self.steps.append(["solution", list(variables)])
        everything = range(1, self.model.placement_variables + 1)
        return self._row([-x if x in variables else x for x in everything], None, 1)

    def cube(self, *literals):
        other = copy.copy(self)
        other.steps, other.rows, other.clauses = [], list(self.rows), list(self.clauses)
        other.head = {"cube": list(literals)}
        for literal in literals:
            other._row([literal], None, 1).clauses.append([literal])
        return other

    def spec(self, **more):
        return {**self.head, "steps": lines(*self.steps), **more}

    def sweep(self, order=None, rows=()):
        return self.spec(order=order or list(range(1, self.variables + 1)), rows=list(rows))

    def refuted(self, listing=False):
        """Try both values of each variable until a row breaks, listing the solutions met."""
        lemmas, usable = [], list(range(len(self.rows)))

        def close(false):
            for at in usable:
                terms, least = self.rows[at]
                if sum(weight for x, weight in terms if x not in false) < least:
                    self.clause(sorted({x for x, _ in terms if x in false}), [at + 1])
                    return len(self.clauses)
            if len(false) == self.variables:
                assert listing, f"a solution is left: {[-x for x in false]}"
                usable.append(len(self.rows))
                self.solution(*(-x for x in false if -self.model.placement_variables <= x < 0))
                return close(false)
            variable = len(false) + 1
            lemmas.append((false, [close([*false, variable]), close([*false, -variable])]))
            return -len(lemmas)

        root = close([])
        given, proof = len(self.clauses), b""
        for at, (literals, hints) in enumerate([*lemmas, ([], [root])], given + 1):
            proof += added(at, literals, [h if h > 0 else given - h for h in hints])
        return self.spec(refute=proof)


def script(spec, question=COUNT):
    """A script for the question's own model."""
    asked = GroundedQuestion(question, ground(spec))
    return Script(asked.with_value(asked.exactly))


def beating(value, spec=ROOKS, question=MAX):
    """A script for the bound. For ROOKS, row 5 asks for more than `value` of them."""
    return Script(GroundedQuestion(question, ground(spec)).better_than(value))


def counting_bound():
    """No three rooks: add up the two rows of the board and the bound."""
    return beating(2).clause([], [1, 2, 5]).spec()


def packed(name, content):
    if name.endswith(".xz"):
        return lzma.compress(content, preset=0)
    return gzip.compress(content, 1, mtime=0) if name.endswith(".gz") else content


class Certificate(NamedTuple):
    problem: object
    question: object
    answer: object
    evidence: object  # in which bytes and `File`s stand for files
    text: object = None  # rewrites the text of certificate.json

    def write(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        numbers = count(1)

        def stored(value):
            if isinstance(value, bytes):
                value = File(f"f{next(numbers)}", value)
            if isinstance(value, File):
                (folder / value.name).write_bytes(packed(*value))
                return value.name
            if isinstance(value, dict):
                return {key: stored(inner) for key, inner in value.items()}
            return list(map(stored, value)) if isinstance(value, list) else value

        stored(File("evidence.json.gz", json.dumps(stored(self.evidence)).encode()))
        claim = {"problem": self.problem, "question": self.question, "answer": self.answer}
        text = json.dumps({"format": 1, **claim})
        (folder / "certificate.json").write_text(self.text(text) if self.text else text)
        return folder


def two_at_most(bound=None):
    """The true claim that two rooks fit on 2×2 and no more."""
    return Certificate(ROOKS, MAX, 2, {"witness": TWO_ROOKS, "bound": bound or counting_bound()})


def verdict_on(folder, jobs=1, **limits):
    return judge(Checker(Folder(folder, Limits(**limits)), spread=partial(in_processes, jobs)))


def proves(folder, certificate, **options):
    verdict = verdict_on(certificate.write(folder), **options)
    assert (verdict.status, verdict.reason) == ("proved", None)
    assert verdict.answer == certificate.answer
    return verdict


def refusal(folder, certificate=None, **options):
    """The reason for which the kernel rejects the certificate."""
    verdict = verdict_on(certificate.write(folder) if certificate else folder, **options)
    assert (verdict.status, verdict.answer, verdict.statement) == ("rejected", None, None)
    return verdict.reason
