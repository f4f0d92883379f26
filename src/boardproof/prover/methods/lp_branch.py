"""The old name, until the plan has the new."""

from .branch_and_cut import run

__all__ = ["run"]
