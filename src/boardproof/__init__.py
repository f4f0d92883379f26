"""Certified answers about pieces on boards.

    >>> from boardproof import Max, Problem, prove
    >>> prove(Max(Problem("8x8", "bishop", "non-attacking"))).answer
    14

The names in `__all__` are the public interface. Each loads on first use, so that the kernel can
run with nothing installed.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._version import __version__

if TYPE_CHECKING:
    from .api.checking import check
    from .api.exporting import export
    from .api.formulas import Formula, formula_terms
    from .api.problems import Problem, load
    from .api.proving import prove
    from .api.publishing import report
    from .api.questions import All, Count, Evaluate, Find, Max, Min, Unique
    from .api.results import Result
    from .claims.claim import Claim
    from .cli.commands.verify import run_claims
    from .kernel.errors import BadInput, BoardproofError, Rejected

_MODULES = {
    "api.checking": "check",
    "claims.claim": "Claim",
    "cli.commands.verify": "run_claims",
    "api.exporting": "export",
    "kernel.errors": "BadInput BoardproofError Rejected",
    "api.formulas": "Formula formula_terms",
    "api.problems": "Problem load",
    "api.proving": "prove",
    "api.publishing": "report",
    "api.questions": "All Count Evaluate Find Max Min Unique",
    "api.results": "Result",
}
__all__ = [
    "All",
    "BadInput",
    "BoardproofError",
    "Claim",
    "Count",
    "Evaluate",
    "Find",
    "Formula",
    "Max",
    "Min",
    "Problem",
    "Rejected",
    "Result",
    "Unique",
    "__version__",
    "check",
    "export",
    "formula_terms",
    "load",
    "prove",
    "report",
    "run_claims",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
