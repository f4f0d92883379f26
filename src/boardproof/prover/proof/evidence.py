"""From the prover's steps to the kernel's evidence."""

from collections.abc import Sequence

from ...kernel.evidence.refutation import Cube, Refutation
from .steps import Step, steps_text


def refutation(steps: Sequence[Step], lrat: bytes = b"", cubes: Sequence[Cube] = ()) -> Refutation:
    """With no LRAT, a step must derive the empty clause."""
    return Refutation(steps_text(steps), lrat or None, cubes)
