"""A digest of everything that a certificate's ids and numbers refer to."""

import hashlib
import json

from boardproof.kernel.certificate.answers import fixed_by
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.questions import Question


def grounding_digest(problem, question):
    asked = Question(question, ground(problem))
    models = [asked.model, asked.with_value(2), asked.better_than(2)]
    elements = list(asked.group.elements()) if asked.group else []
    models += [fixed_by(asked.model, *element) for element in elements]
    numbered = [asked.model.board.squares, list(asked.model.gates.items()), elements]
    numbered += [list(model.rows) for model in models]
    return hashlib.sha256(json.dumps(numbered).encode()).hexdigest()[:24]
