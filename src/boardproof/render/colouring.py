"""Colouring arguments: numbers on the squares that show that there is no tiling.

The certificate does not name the numbers, so they are searched for afresh. Whatever the search
returns is checked here against the problem's own rows before a reader is told that it holds.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..kernel.certificate.findings import Finding
from ..kernel.data import quoted
from ..kernel.statement.board import Cell
from ..kernel.statement.model import Model
from ..kernel.statement.rows import at_least, at_most
from ..kernel.statement.words import listed

Search = Callable[[Model], Sequence[int] | None]  # for a weight on each square
MOST_SQUARES, MOST_SITES = 1024, 20_000
HEAVIEST = 999  # a longer number does not fit on a square


class Colouring(NamedTuple):
    weights: Mapping[Cell, int]  # of the squares that are left to tile
    words: str  # the argument


def impossibility(finding: Finding, search: Search) -> Colouring | None:
    """A colouring for a finding that there is no tiling, if one is found and holds."""
    model = finding.model
    if finding.placements or finding.answer not in (False, None, "none", []):  # or a count of 0
        return None
    if finding.question["ask"] in ("evaluate", "formula") or not _is_exact_cover(model):
        return None
    weights = search(model)
    if weights is None or len(weights) != model.squares or max(map(abs, weights)) > HEAVIEST:
        return None
    return _verified(weights, model)


def _is_exact_cover(model: Model) -> bool:
    """Whether the rows say that just one tile is on each unbarred square, on a small board."""
    if model.squares > MOST_SQUARES or model.placement_variables > MOST_SITES:
        return False
    if not all(kind.tile for kind in model.kinds):
        return False
    for square in set(range(model.squares)) - model.board.barred:
        sites = model.covering(range(len(model.kinds)), square)
        if at_least(sites, 1) not in model.rows:
            return False
        if len(sites) > 1 and at_most(sites, 1) not in model.rows:
            return False
    return True


def _verified(weights: Sequence[int], model: Model) -> Colouring | None:
    """The argument, if the tiles that are not given must cover more weight than is left."""
    given = {square for x in model.givens for square in model.site(x).squares}
    free = set(range(model.squares)) - model.board.barred - given
    covered, said = 0, list[str]()
    for number, kind in enumerate(model.kinds):
        places = [squares for squares in kind.sites if free.issuperset(squares)]
        if not places:
            continue
        lightest = min(sum(weights[square] for square in squares) for squares in places)
        fewest, most = _numbers_to_lay(number, model)
        tiles = fewest if lightest >= 0 else most
        if tiles is None:
            return None
        covered += tiles * lightest
        words = f"{_signed(lightest)} for {quoted(kind.name)}"
        if tiles * lightest:
            words += f" (at {'least' if lightest > 0 else 'most'} {tiles} to lay)"
        said.append(words)
    total = sum(weights[square] for square in free)
    if covered <= total or not said:
        return None
    return Colouring(
        {model.board.squares[square]: weights[square] for square in sorted(free)},
        f"Wherever a tile lies, the numbers under it add up to at least {listed(said)}. So a"
        f" tiling would cover at least {_signed(covered)}, but all the numbers add up to"
        f" {_signed(total)}.",
    )


def _numbers_to_lay(kind: int, model: Model) -> tuple[int, int | None]:
    """The fewest and the most tiles of a kind that the rows allow, beside those that are given."""
    sites = model.variables_of(kind)
    present, absent = at_least(sites, 0)[0], at_most(sites, 0)[0]
    given = sum(x in sites for x in model.givens)
    fewest, most = [0], []
    for literals, weights, least in model.rows:
        if weights is None and literals == present:
            fewest.append(least - given)
        elif weights is None and literals == absent:
            most.append(len(sites) - least - given)
    return max(fewest), min(most, default=None)


def _signed(number: int) -> str:
    return str(number).replace("-", "−")
