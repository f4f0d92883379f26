"""Where on the board the variables lie."""

from ...kernel.statement.board import Cell
from ...kernel.statement.model import Model


def cells_of(model: Model) -> list[Cell]:
    """For each placement variable, from 1, the first cell of its site."""
    cells = model.board.squares
    if model.only_pieces:
        return list(cells) * len(model.kinds)
    return [cells[model.site(x).squares[0]] for x in range(1, model.placement_variables + 1)]
