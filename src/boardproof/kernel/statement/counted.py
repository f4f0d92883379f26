"""Which sites a rule, a condition or a measure is about: the keys `of` and `lying`."""

from collections.abc import Collection
from typing import NamedTuple

from ..data import Json, choice, quoted
from ..errors import BadInput
from .model import Kinds, Model

LYING = {"wholly": "lie wholly there", "partly": "lie there wholly or partly"}


class Lying(NamedTuple):
    """When a tile or a move counts as in an area. For a piece the two ways are the same."""

    model: Model
    wholly: bool
    words: str

    def sites(self, kinds: Kinds, squares: Collection[int]) -> list[int]:
        if self.wholly:
            return self.model.within(kinds, squares)
        return self.model.pieces(kinds, squares)


def read_lying(spec: Json, where: str, sets: list[Kinds], model: Model) -> Lying:
    has_area = bool({"in", "per", "on-line"} & spec.keys())
    matters = has_area and not all(model.kinds[kind].is_piece for kinds in sets for kind in kinds)
    if matters and "lying" not in spec:
        raise BadInput(
            f"{where}: say which tiles or moves count: those that lie wholly in the area "
            '(lying = "wholly"), or those that cover any square of it (lying = "partly")'
        )
    way = choice(spec.get("lying", "partly"), f"{where}.lying", LYING, "value")
    return Lying(model, way == "wholly", f" (counting those that {LYING[way]})" if matters else "")


def read_of(spec: Json, where: str, model: Model) -> tuple[Kinds, str]:
    return model.read_kinds(spec.get("of", "all"), f"{where}.of")


def read_each_of(spec: Json, where: str, model: Model) -> tuple[list[Kinds], str]:
    return model.read_kind_sets(spec.get("of", "all"), f"{where}.of")


def read_pieces(spec: Json, where: str, model: Model, key: str = "of") -> tuple[Kinds, str]:
    """As `read_of`, for what is said only of pieces."""
    kinds, words = model.read_kinds(spec.get(key, "all"), f"{where}.{key}")
    require_pieces(kinds, where, model)
    return kinds, words


def read_piece_sets(spec: Json, where: str, model: Model) -> tuple[list[Kinds], str]:
    sets, words = read_each_of(spec, where, model)
    for kinds in sets:
        require_pieces(kinds, where, model)
    return sets, words


def require_pieces(kinds: Kinds, where: str, model: Model) -> None:
    for kind in (model.kinds[number] for number in kinds):
        if not kind.is_piece:
            sort = 'a tile (the rule "apart" keeps tiles from touching)' if kind.tile else "a route"
            raise BadInput(
                f"{where}: this is about pieces that stand on one square, "
                f"and {quoted(kind.name)} is {sort}"
            )


def read_routes(spec: Json, where: str, model: Model) -> tuple[Kinds, str]:
    """The routes among the kinds `of`."""
    kinds, words = read_of(spec, where, model)
    routes = [kind for kind in kinds if model.kinds[kind].route]
    if not routes or (words and len(routes) < len(kinds)):
        raise BadInput(f"{where}: only a route has moves to count")
    return routes, words
