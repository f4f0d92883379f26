"""The solver, its proofs, and the kernel's catching of a prover's mistake."""

import itertools
import random
import subprocess
import sys

import pytest
from support.planning import proved

from boardproof import Count, Max, Problem, Rejected, load
from boardproof.accelerator.engine import compiled
from boardproof.kernel.evidence.lrat import check_refutation
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.prover.backends.cadical import Solver
from boardproof.prover.encoding.cnf import Encoder
from boardproof.prover.proof import trim
from boardproof.prover.proof.log import Log


def test_a_prover_that_emits_one_wrong_clause_is_caught(monkeypatch):
    honest, calls = Log.clause, itertools.count()

    def careless(self, literals, ids, times=None):
        literals = list(literals)
        honest(self, literals[:-1] if next(calls) == 40 else literals, ids, times)

    monkeypatch.setattr(Log, "clause", careless)
    with pytest.raises(
        Rejected, match=r"list.steps.gz, step .*: clause: the clause does not follow"
    ):
        proved(Count(load("queens", n=6)), "cnf")


def test_a_prover_that_loses_a_solution_is_caught(monkeypatch):
    honest = Solver.add

    def eager(self, clause):
        honest(self, clause)
        if len(clause) == 8 and max(clause) < 0:  # it blocks a solution, and now more besides
            honest(self, clause[:1])

    monkeypatch.setattr(Solver, "add", eager)
    with pytest.raises((Rejected, RuntimeError)):
        proved(Count(load("queens")), "cnf")


@pytest.mark.parametrize("seed", range(20))
def test_cadical_numbers_clauses_as_the_trimmer_expects(seed, monkeypatch):
    """Units come early and clauses are added between calls, which is when the ids drift."""
    rng, clauses = random.Random(seed), []
    with Solver([]) as solver:
        while solver.solve(10**6):
            for _ in range(40):
                size = rng.choice([1, *[3] * 60])
                clauses.append([x * rng.choice([1, -1]) for x in rng.sample(range(1, 61), size)])
                solver.add(clauses[-1])
        raw = solver.proof()
    monkeypatch.setattr(trim, "fastest", lambda function, _: function)
    monkeypatch.setattr(trim, "WORTH_DELETING", 0)
    for core in (False, True):
        refutation, kept = trim.trimmed(raw, len(clauses), core)
        check_refutation([clauses[index] for index in kept], 60, [refutation], DEFAULT_LIMITS)
        assert (len(kept) < len(clauses)) == core
    monkeypatch.undo()
    plain = trim.trimmed(raw, len(clauses))
    monkeypatch.setattr(trim, "fastest", lambda function, _: compiled(function))
    assert trim.trimmed(raw, len(clauses)) == plain
    with pytest.raises(OSError, match="cut short"):
        trim.trimmed(raw[:2], len(clauses))


def test_a_target_is_encoded_once_for_all_methods(monkeypatch):
    encode, targets = Encoder.encode, []

    def noted(self, eager):
        targets.append(tuple(self.model.rows))
        encode(self, eager)

    monkeypatch.setattr(Encoder, "encode", noted)
    assert proved(Max(Problem("4x4x4", "queen", "non-attacking")), "cdcl, then cubes")[0] == 7
    assert len(targets) == len(set(targets))


@pytest.mark.parametrize("name", ["CADICAL_BINARY=0", "CADICAL_FRAT=1", "CADICAL_API_TRACE=trace"])
def test_the_solver_ignores_the_environment(name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(*name.split("="))
    assert proved(Count(load("queens", n=6)), "cnf")[0] == 4
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_an_unfinished_proof_is_not_written_into_files_opened_later(tmp_path):
    code = (
        "import sys, tempfile; from boardproof import *;"
        "prove(Find(load('queens', n=20)), jobs=1, evidence='lrat');"
        "[tempfile.mkstemp(dir=sys.argv[1]) for _ in range(8)]"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)
    assert [path.stat().st_size for path in tmp_path.iterdir()] == [0] * 8
