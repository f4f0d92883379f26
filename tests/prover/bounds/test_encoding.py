"""The CNF of weighted rows and of connections, against brute force and the kernel."""

import random
from itertools import product

import oracle
import pytest
from support.alone import problem, replayed
from support.comparing import seeds
from support.planning import following

from boardproof.api.proving import prove_data
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import weighted_at_least
from boardproof.prover.analysis.analysis import Analysis
from boardproof.prover.backends.cadical import Solver
from boardproof.prover.encoding.cnf import Encoder, cnf_size
from boardproof.prover.proof.log import Log


def encoded(model):
    log = Log(model)
    Encoder(log, Analysis(model)).encode(eager=True)
    return log


@pytest.mark.parametrize("seed", seeds(30))
def test_a_weighted_row_has_just_its_own_models(seed):
    rng = random.Random(seed)
    literals = [rng.choice([1, -1]) * rng.randint(1, 6) for _ in range(rng.randint(1, 8))]
    weights = [rng.randint(1, rng.choice([3, 10**6])) for _ in literals]
    least = sum(weight for weight in weights if rng.random() < 0.6) + rng.randint(0, 1)
    model = ground(problem([1, 6], "king")).model
    model = model.with_rows([weighted_at_least(literals, weights, least)])
    log = encoded(model)
    assert replayed(model, log.steps).clauses == log.clauses
    with Solver(log.clauses, proof=False) as solver:
        for fixed in product(*((x, -x) for x in range(1, 7))):
            assert solver.solve(1000, fixed) == model.allows(frozenset(x for x in fixed if x > 0))


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (problem([12, 12], "king", "dominating", {"rule": "count", "at-most": 20}), []),
        (problem([20, 20], "queen", "non-attacking", {"rule": "count", "at-least": 20}), []),
        (problem([5, 6], "king"), [weighted_at_least(range(1, 31), range(999_970, 10**6), 10**7)]),
    ],
)
def test_the_size_is_estimated_beforehand(data, rows):
    model = ground(data).model.with_rows(rows)
    assert 0.2 < cnf_size(Analysis(model)) / len(encoded(model).clauses) < 5


@pytest.mark.parametrize("seed", seeds(25))
def test_the_solver_answers_questions_about_routes(seed, tmp_path):
    rng = random.Random(seed)
    data = oracle.random_route_problem(rng, sites=12)
    question = {"ask": rng.choice(["find", "max", "min", "count"])}
    result = prove_data(data, question, tmp_path / "out", following("cnf"))
    assert result.answer == oracle.answer(data, question)
