"""The old name, until the plan has the new."""

from .matching import run

__all__ = ["run"]
