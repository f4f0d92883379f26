"""The old name, until the plan has the new."""

from .counting_bound import run

__all__ = ["run"]
