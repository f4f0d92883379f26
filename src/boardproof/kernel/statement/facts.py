"""Facts that the checker works out for itself, about a board or about a stated placement."""

from math import comb

from ..data import Json, fields, shown
from ..errors import BadInput
from .budget import require_readable
from .counted import read_pieces
from .groups import read_group
from .measures import MEASURES, named, read_measure
from .problem import Grounded
from .squares import family, past_walls, select, straight_lines
from .words import counted, listed

# Fact: (required keys, optional keys). Every measure is a fact too.
FACTS = {
    "obeys": ("", ""),
    "triples": ("", ""),
    "orbit": ("", "group"),
    "reach": ("", "of in"),
    "lines": ("per", "in"),
}
ABOUT_THE_BOARD = ("reach", "lines")


def evaluate(question: Json, problem: Grounded) -> tuple[Json, str]:
    """The value asked for, and a sentence that states it."""
    model, board, where = problem.model, problem.model.board, "question.measure"
    require_readable(question, "question", board.limits)
    title, spec = named(question["measure"], where, "measure", [*FACTS, *MEASURES])
    if (title in ABOUT_THE_BOARD) == ("placement" in question):
        need = "takes no" if "placement" in question else "needs a"
        raise BadInput(f"question: the measure {shown(title)} {need} placement")
    placement, placed = model.read_placement(question.get("placement", {}), "question.placement")
    sites = list(map(model.site, placement))
    occupied = {square for site in sites for square in site.squares}
    if not model.givens <= placement:
        placed += " (givens not added)"
    stated = f"The placement with {placed}"
    if title in MEASURES:
        measure = read_measure(spec, where, problem.conditions)
        covered = [s for kind, squares in sites if not model.kinds[kind].route for s in squares]
        if len(set(covered)) < len(covered) and not model.shared:
            raise BadInput("question.placement: two pieces share a square")
        if len(measure.parts) > 1 and not model.allows(placement):
            raise BadInput("question.placement: only a placement that obeys the rules has an army")
        value = measure.of(placement, model)
        return value, f"In the placement with {placed}, the {measure.quantity} is {value}."

    fields(spec, where, f"measure {FACTS[title][0]}", FACTS[title][1])
    if title == "obeys":
        obeys = model.allows(placement)
        return obeys, f"{stated} {'obeys' if obeys else 'breaks'} the rules."
    if title == "triples":
        lines = straight_lines(3, where, board)
        value = sum(comb(len(occupied.intersection(line)), 3) for line in lines)
        words = f"{counted(value, 'triple')} of occupied squares in a straight line"
        return value, f"{stated} has {words}{past_walls(board)}."
    if title == "orbit":
        group, words = read_group(spec.get("group", "board"), f"{where}.group", model)
        value = group.orbit(placement)[1]
        return value, f"{stated} has a class of size {value} under {words}."

    squares, area = select(spec.get("in", "all"), f"{where}.in", board)
    if title == "lines":
        lines, noun = family(spec["per"], f"{where}.per", board)
        value = sum(squares.issuperset(line) for line in lines)
        return value, f"Counting each {noun} that lies wholly in {area} gives {value}."
    kinds, of = read_pieces(spec, where, model)
    model.budget.charge(len(kinds) * len(squares))
    targets = [problem.conditions.attacks.targets(model.kinds[kind].moves) for kind in kinds]
    reaches = sorted({len(attacked[square]) for attacked in targets for square in squares})
    words = f"The numbers of squares that a lone piece{of} attacks from a square of {area} are"
    return reaches, f"{words}: {listed(reaches)}."
