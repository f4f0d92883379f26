"""Running one method with no scheduler, beside brute force."""

import json
import random
from types import SimpleNamespace

import oracle
from support.comparing import named, numbered

from boardproof.kernel.evidence.steps import Proof
from boardproof.kernel.statement.measures import read_measure
from boardproof.kernel.statement.problem import ground
from boardproof.prover.analysis.analysis import Analysis
from boardproof.prover.method import Bound, Witness
from boardproof.prover.proof.steps import steps_text


def problem(size, piece, *rules, **board):
    return {"board": {"size": size, **board}, "pieces": [piece], "rules": list(rules)}


def on_graph(vertices, edges, *rules):
    board = {"graph": {"vertices": vertices, "edges": [list(edge) for edge in edges]}}
    return {"board": board, "pieces": ["king"], "rules": list(rules)}


def random_case(seed):
    """A problem, "max" or "min", and a measure. Half are of the kinds that have good bounds."""
    rng = random.Random(seed)
    if seed % 2:
        data = oracle.random_problem(rng, 256)
        return data, rng.choice(["max", "min"]), oracle.random_measure(rng, data)
    size = rng.choice([[3, 3], [2, 5], [3, 3], [1, 7], [2, 4], [1, 9]])
    wrap = rng.choice([{}, {"wrap": "torus"}, {"wrap": "cylinder"}])
    piece = rng.choice(["king", "wazir", "knight", "rook", "bishop", "queen"])
    sense, rule = rng.choice([("max", "non-attacking"), ("min", "dominating")])
    return problem(size, piece, rule, **wrap), sense, "pieces"


def replayed(model, steps):
    """The kernel's view of a proof's steps, or of their text. It raises an error at a wrong one."""
    proof = Proof(model, counting=False)
    for step in (steps if isinstance(steps, bytes) else steps_text(steps)).splitlines():
        proof.step(json.loads(step))
    return proof


class Trial:
    """A goal and its standing. Values are the measure's, so a minimum's bound is a lower one."""

    def __init__(self, data, sense, measure="pieces"):
        grounded = ground(data)
        self.data, self.sense, self.measure, self.model = data, sense, measure, grounded.model
        parts = read_measure(measure, "measure", grounded.conditions).parts
        self.objective = [part if sense == "max" else part.negated() for part in parts]
        self.best, self.score, self.most = None, -1, parts[0].greatest
        self.witnesses, self.bounds = [], []

    def value_of(self, score):
        return score if self.sense == "max" else self.objective[0].greatest - score

    @property
    def found(self):
        return None if self.best is None else self.value_of(self.score)

    @property
    def bound(self):
        return self.value_of(self.most)

    @property
    def truth(self):
        return oracle.answer(self.data, {"ask": self.sense, "measure": self.measure})

    def offer(self, placement):
        values = self.model.values(placement)
        score = min(part.value(values) for part in self.objective)
        if score > self.score and self.model.allows(placement):
            self.best, self.score = placement, score

    def with_a_best_placement(self):
        for placement in oracle.solutions(self.data):
            self.offer(numbered(self.model, placement))
        return self

    def run(self, method, work=3_000_000, until=None):
        analysis = Analysis(self.model)
        goal = SimpleNamespace(analysis=analysis, objective=self.objective, counting=False)
        for event in method.run(goal, self):
            if isinstance(event, Witness):
                self.witnesses.append(named(self.model, event.placement))
                self.offer(event.placement)
            elif isinstance(event, Bound):
                self.bounds.append(event)
                self.most = min(self.most, event.most)
            else:
                work -= event.amount
            if work < 0 or (until is not None and self.found == until):
                break
        return self

    def require_proved_bounds(self):
        """The kernel derives the empty clause for each bound."""
        for most, proof in self.bounds:
            model = self.model.with_rows([self.objective[0].at_least(most + 1)])
            assert [] in replayed(model, proof().steps).clauses
        return self

    def require_true_bounds(self):
        if (truth := self.truth) is not None:
            assert self.bound >= truth if self.sense == "max" else self.bound <= truth
        return self
