"""Evidence as a certificate stores it: JSON that names its files."""

from collections.abc import Callable

from ..kernel.data import Json
from ..kernel.evidence.kinds import Best, Burnside, Evidence, Product, Uniqueness
from ..kernel.evidence.refutation import Refutation
from ..kernel.folder import File

# Given a file, and a name for it that lacks only the compression's suffix, it gives the real name.
Keep = Callable[[File, str], str]
SUFFIXES = {"steps": "steps", "refute": "lrat"}  # of the fields that hold files


def written(evidence: Json, prefix: str, keep: Keep) -> Json:
    """The JSON for the evidence of one question. The names of its files start with the prefix."""
    if evidence is None:
        return {}
    if isinstance(evidence, Uniqueness):
        both = evidence._asdict().items()
        return {key: written(each, f"{prefix}{key}-", keep) for key, each in both if each}
    if not isinstance(evidence, Evidence):
        return _fields(evidence, f"{prefix}proof", keep)
    spec = {} if evidence.witness is None else {"witness": evidence.witness}
    for key in ("impossible", "bound", "tally"):
        if (proof := getattr(evidence, key)) is not None:
            spec[key] = _proof(proof, prefix + key, keep)
    if isinstance(evidence.counted, Refutation):
        spec["list"] = _proof(evidence.counted, f"{prefix}list", keep)
    elif evidence.counted is not None:
        spec |= _proof(evidence.counted, f"{prefix}count", keep)
    return spec


def _proof(proof: Json, stem: str, keep: Keep) -> Json:
    """A refutation stands bare, and any other kind under its name."""
    match proof:
        case Refutation(cubes=cubes):
            spec = _fields(proof._replace(cubes=()), stem, keep)
            if cubes:
                spec["cubes"] = [_fields(cube, f"{stem}-{n}", keep) for n, cube in enumerate(cubes)]
            return spec
        case Product(factors):
            return {
                "product": [
                    {"variables": variables} | _proof(counting, f"{stem}-{n}", keep)
                    for n, (variables, counting) in enumerate(factors, 1)
                ]
            }
        case Best(value, bound, reaching):
            bounded = _proof(bound, f"{stem}-bound", keep)
            return {
                "best": {"value": value, "bound": bounded, "count": _proof(reaching, stem, keep)}
            }
        case Burnside(fixed):
            return {"burnside": [_proof(each, f"{stem}-{n}", keep) for n, each in enumerate(fixed)]}
    return {type(proof).__name__.lower(): _fields(proof, stem, keep)}


def _fields(proof: Json, stem: str, keep: Keep) -> Json:
    """A named tuple as a table, without the fields that have their default values."""
    spec, defaults = {}, proof._field_defaults
    for key, value in proof._asdict().items():
        if key not in defaults or (value != defaults[key] and value != []):
            spec[key] = keep(value, f"{stem}.{SUFFIXES[key]}") if key in SUFFIXES else value
    return spec
