"""Bounds by counting: k sets of squares that cover the board, each with room for one piece.

The certificate does not name such sets, so they are searched for afresh. Whatever the search
returns is checked here against the problem's own rows before a reader is told that it holds.
"""

from collections.abc import Callable, Sequence

from ..kernel.certificate.findings import Finding
from ..kernel.statement.model import Model

Cliques = Sequence[Sequence[int]]  # of placement variables
Search = Callable[[Model, int], Cliques | None]
LARGEST = 1024  # squares; on a larger board the lines are too fine to follow


def counting_cover(finding: Finding, search: Search) -> Cliques | None:
    """A cover with exactly as many sets as the finding's greatest number of pieces, if found."""
    model, question, most = finding.model, finding.question, finding.value
    if question["ask"] != "max" or question.get("measure", "pieces") != "pieces" or not most:
        return None
    if len(model.kinds) > 1 or not model.only_pieces or model.squares > LARGEST:
        return None
    rivals = _rivals(model)
    for size in sorted({most - len(model.givens), most}):
        cliques = [list(clique) for clique in search(model, size) or [] if clique]
        covered = {variable for clique in cliques for variable in clique}
        cliques += [[given] for given in sorted(model.givens - covered)]
        if len(cliques) == most and max(map(len, cliques)) > 1 and _covers(model, cliques, rivals):
            return cliques
    return None


def _rivals(model: Model) -> dict[int, set[int]]:
    """For each placement variable, those that share an at-most-one row with it, itself included."""
    rivals = {variable: {variable} for variable in range(1, model.placement_variables + 1)}
    for literals, weights, least in model.rows:
        if weights is None and least >= len(literals) - 1:
            members = {-literal for literal in literals if -literal in rivals}
            for variable in members:
                rivals[variable] |= members
    return rivals


def _covers(model: Model, cliques: Cliques, rivals: dict[int, set[int]]) -> bool:
    if not all(rivals.get(x, set()).issuperset(clique) for clique in cliques for x in clique):
        return False
    left = rivals.keys() - {variable for clique in cliques for variable in clique}
    return all(((-x,), None, 1) in model.rows or rivals[x] & model.givens for x in left)
