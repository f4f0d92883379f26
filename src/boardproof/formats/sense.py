"""Refusing what is well formed, but cannot have been meant."""

from collections.abc import Mapping

from ..kernel.data import Json, shown
from ..kernel.errors import BadInput
from ..kernel.statement.questions import BEST
from .boards.source import NO_LOOP, Squares


def require_fitting_regions(board: Mapping[str, Json], rules: list[Json], where: str) -> None:
    """Drawn regions that cover the board must hold as many pieces as its rows, or its columns."""
    regions: dict[str, Squares] = board["regions"]
    if "size" not in board or not all(type(squares) is list for squares in regions.values()):
        return
    squares = [square for region in regions.values() for square in region]
    if len(squares) + len(board.get("walls", [])) != board["size"][0] * board["size"][1]:
        return
    exact = [
        rule
        for rule in rules
        if type(rule) is dict
        and rule.keys() - {"of"} == {"rule", "per", "exactly"}
        and type(rule["exactly"]) is int
    ]
    for in_region in (rule for rule in exact if rule["per"] == "region"):
        for in_line in (rule for rule in exact if rule["per"] in ("row", "column")):
            lines = len({square[0 if in_line["per"] == "row" else 1] for square in squares})
            same = in_line.get("of") == in_region.get("of")
            if same and lines * in_line["exactly"] != len(regions) * in_region["exactly"]:
                least = min(regions, key=lambda title: len(regions[title]))
                row, column = regions[least][0]
                raise BadInput(
                    f"{where}: {len(regions)} regions of {in_region['exactly']} cannot match "
                    f"{lines} {in_line['per']}s of {in_line['exactly']}; mend the counts or the "
                    f"regions, of which the smallest is {shown(least)}, at ({row},{column})"
                )


def require_weights_used(problem: Json, question: Mapping[str, Json], advice: str) -> None:
    """Someone who gives weights may well think that `max` goes by them. `advice` has a {}."""
    weights = problem["board"].get("weights") if type(problem["board"]) is dict else None
    if type(weights) is not list or "measure" in question:
        return
    if all(type(entry) is dict and entry.get("weight") == 1 for entry in weights):
        return
    measured = question["ask"] in BEST or "exactly" in question
    if measured and "'weight'" not in str([problem["rules"], question.get("by")]):
        options = f"{advice.format('weight')} to go by them, or {advice.format('pieces')} not to"
        raise BadInput(f"the board has weights, which nothing uses; say {options}")


def require_plain_rows(read_as: Json) -> None:
    """Beside a drawing whose rows have other labels, the listed square [1, 2] could be either."""
    if read_as and "top_label" in read_as:
        raise BadInput(
            f"{read_as['source']}: the top row is labelled {shown(read_as['top_label'])}, but "
            "listed squares count rows from 1 at the top; delete the labels, or draw those squares "
            "and do not list them"
        )


def require_no_loop(board: Mapping[str, Json]) -> None:
    graph = board.get("graph")
    edges = graph.get("edges") if type(graph) is dict else None
    for number, edge in enumerate(edges if type(edges) is list else [], 1):
        if type(edge) is list and len(edge) == 2 and edge[0] == edge[1]:
            raise BadInput(f"board.graph.edges[{number}]: {NO_LOOP}")
