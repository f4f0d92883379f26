"""From the prover's steps to the kernel's evidence."""

from collections.abc import Callable, Iterable, Sequence

from ...kernel.evidence.refutation import Cube, Refutation
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row
from .log import Derivation, Log
from .steps import Step, steps_text


def refutation(steps: Sequence[Step], lrat: bytes = b"", cubes: Sequence[Cube] = ()) -> Refutation:
    """With no LRAT, a step must derive the empty clause."""
    return Refutation(steps_text(steps), lrat or None, cubes)


def refutation_by_sum(
    model: Model,
    target: Row,
    rows: Iterable[Row],
    derivation_of: Callable[[Row], Derivation] | None = None,
) -> Refutation:
    """Of the model with the target, by its sum with rows that are stated or can be derived."""
    log = Log(model.with_rows([target]))
    ids = [log.prove(row, derivation_of) if derivation_of else log.ids[row] for row in rows]
    log.clause([], [log.ids[target], *ids] if target in log.ids else ids)
    return refutation(log.steps)
