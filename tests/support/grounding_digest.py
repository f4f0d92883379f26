"""A digest of everything that a certificate's ids and numbers refer to."""

import hashlib
import json

from boardproof.kernel.evidence.combine import fixed_by
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.questions import GroundedQuestion
from boardproof.kernel.statement.rows import weights_of


def repeated(row):
    """The row's literals, each as many times as it weighs, and its right side."""
    terms = zip(row[0], weights_of(row), strict=True)
    return [literal for literal, weight in terms for _ in range(weight)], row[2]


def grounding_digest(problem, question):
    asked = GroundedQuestion(question, ground(problem))
    models = [asked.model, asked.with_value(2), asked.better_than(2)]
    elements = list(asked.group.elements()) if asked.group else []
    models += [fixed_by(asked.model, *element) for element in elements]
    gates = [(repeated(row), gate) for row, gate in asked.model.gates.items()]
    numbered = [asked.model.board.squares, gates, elements]
    numbered += [list(map(repeated, model.rows)) for model in models]
    return hashlib.sha256(json.dumps(numbered).encode()).hexdigest()[:24]
