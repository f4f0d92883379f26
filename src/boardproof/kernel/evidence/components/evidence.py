"""The evidence of a count by components."""

from collections.abc import Sequence
from typing import NamedTuple

from ...data import Json, fields, integers
from ...folder import File


class Components(NamedTuple):
    # Advice: for each placement variable, how many neighbours it is worth when a branch is chosen.
    priorities: Sequence[int]

    def files(self) -> list[File]:
        return []


def read_components(spec: Json) -> Components:
    return Components(
        integers(fields(spec, "components", "priorities")["priorities"], "priorities")
    )
