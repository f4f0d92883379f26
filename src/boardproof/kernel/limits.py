"""Bounds on what a stranger's file can make the checker hold in memory."""

import sys
from typing import NamedTuple

from .errors import OverLimit


class Limits(NamedTuple):
    """Each default is reached in under 2 GB. `--limit NAME=VALUE` changes one."""

    squares: int = 250_000  # on a board, walls included
    grounded: int = 8_000_000  # literals, rows and squares visited while grounding one problem
    depth: int = 32  # nesting of JSON values and of conditions
    bits: int = 262_144  # of any integer in a certificate
    record: int = 16_000_000  # bytes in one JSON file or one line of steps, decompressed
    decompressed: int = 1_000_000_000  # bytes in one file of steps or LRAT
    stored: int = 20_000_000  # literals held at once in a proof's rows, solutions or clauses
    width: int = 40_000_000  # entries in a sweep's table, each counted once for every 32 bytes
    group: int = 10_000_000  # the order of a listed group times the number of squares
    memory: int = 0  # bytes for a whole run, which its runner enforces; 0 leaves it to the runner

    def require(self, name: str, size: int, what: str) -> None:
        """Refuse `what` if its `size` is past the limit called `name`."""
        if size > getattr(self, name):
            raise self.refusal(name, what)

    def refusal(self, name: str, what: str) -> OverLimit:
        limit = f"{name}={getattr(self, name)}"
        return OverLimit(f"{what} is past the limit {limit}; raise it with --limit {name}=N", name)

    def allow_digits(self) -> None:
        """Python's own limit on printing and reading integers must not undercut `bits`."""
        if 0 < sys.get_int_max_str_digits() <= self.bits // 3:
            sys.set_int_max_str_digits(min(self.bits // 3 + 1, 2**31 - 1))


DEFAULT_LIMITS = Limits()
