"""From JSON to the types of `kinds`. Every shape that a format has stored is read here alone."""

from collections.abc import Callable

from ..data import Json, choice, fields, integer, integers, items, table
from ..errors import Rejected
from ..statement.words import listed
from .components.evidence import read_components
from .kinds import Best, Burnside, Counting, Emptiness, Evidence, Factor, Product, Uniqueness
from .refutation import Refutation, read_refutation
from .search.evidence import read_search
from .sweep.evidence import read_sweep

COUNTS = ("list", "burnside", "sweep", "product", "search", "components")


def read_evidence(spec: Json) -> Evidence:
    fields(spec, "evidence", "", f"witness impossible bound tally {' '.join(COUNTS)}")
    counts = [key for key in COUNTS if key in spec]
    if len(counts) > 1:
        raise Rejected(f"a count needs exactly one of {listed(COUNTS)}")
    return Evidence(
        witness=table(spec["witness"], "witness") if "witness" in spec else None,
        impossible=_read_emptiness(spec["impossible"]) if "impossible" in spec else None,
        bound=_read_emptiness(spec["bound"]) if "bound" in spec else None,
        counted=_read_count(counts[0], spec[counts[0]]) if counts else None,
        tally=_read_tally(spec["tally"]) if "tally" in spec else None,
    )


def read_uniqueness(spec: Json) -> Uniqueness:
    fields(spec, "evidence", "first", "second")
    second = read_evidence(spec["second"]) if "second" in spec else None
    return Uniqueness(read_evidence(spec["first"]), second)


def _read_count(key: str, spec: Json) -> Refutation | Counting | Burnside:
    return read_refutation(spec) if key == "list" else _read_tally({key: spec})


def _read_tally(spec: Json) -> Counting | Burnside:
    if list(table(spec, "tally")) != ["burnside"]:
        return _read_counting(spec)
    entries = items(spec["burnside"], "burnside")
    # In format 1 every entry is a sweep, and has no key to say so.
    return Burnside([_read_counting(e) if _is_counting(e) else read_sweep(e) for e, _ in entries])


def _read_emptiness(spec: Json) -> Emptiness:
    return _read_counting(spec) if _is_counting(spec) else read_refutation(spec)


def _is_counting(spec: Json) -> bool:
    return any(key in COUNTINGS for key in table(spec, "proof"))


def _read_counting(spec: Json) -> Counting:
    if len(table(spec, "counting")) != 1:
        raise Rejected(f"a counting has exactly one of the keys {', '.join(COUNTINGS)}")
    [(key, content)] = spec.items()
    return COUNTINGS[choice(key, "counting", COUNTINGS, "key")](content)


def _read_product(spec: Json) -> Product:
    factors = []
    for factor, where in items(spec, "product", 1):
        counting = {key: value for key, value in table(factor, where).items() if key != "variables"}
        variables = integers(factor.get("variables"), "product: variables")
        factors.append(Factor(variables, _read_counting(counting)))
    return Product(factors)


def _read_best(spec: Json) -> Best:
    fields(spec, "best", "value bound count")
    value = integer(spec["value"], "best.value", 0)
    return Best(value, _read_emptiness(spec["bound"]), _read_counting(spec["count"]))


COUNTINGS: dict[str, Callable[[Json], Counting]] = {
    "sweep": read_sweep,
    "product": _read_product,
    "best": _read_best,
    "search": read_search,
    "components": read_components,
}
