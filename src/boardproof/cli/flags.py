"""The names of the flags that state a problem, and the reading of their plain values."""

import argparse

from ..kernel.data import shown
from ..kernel.errors import BadInput

FAMILIES = ("region", "row", "column")
COUNTS = tuple(f"per_{family}" for family in FAMILIES)
READING_FLAGS = ("legend", "shape", "size", "board_format")
KIND_FLAGS = ("tile", "orientations", "route", "ends", "move", "blocks")
PROBLEM_FLAGS = (
    "set",
    "board",
    "wrap",
    "piece",
    "rule",
    "regions",
    "each",
    *READING_FLAGS,
    *KIND_FLAGS,
    *COUNTS,
)


def given_flags(args: argparse.Namespace, flags: tuple[str, ...]) -> list[str]:
    """Those of the flags that were typed, as they are spelt."""
    typed = [flag for flag in flags if getattr(args, flag, None) not in (None, False)]
    return [f"--{flag.replace('_', '-')}" for flag in typed]


def pairs_of(entries: list[str] | None, flag: str, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for entry in entries or []:
        key, _, value = entry.rpartition("=")
        if not key or not value.strip():
            raise BadInput(f"{flag}: expected {form}, found {shown(entry)}")
        if pairs.setdefault(key.strip(), value.strip()) != value.strip():
            raise BadInput(f"{flag}: {shown(key)} is given twice")
    return pairs
