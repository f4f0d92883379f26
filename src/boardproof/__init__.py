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
    from .checking import check
    from .claims import Claim
    from .cli.verify import run_claims
    from .exporting import export
    from .kernel.errors import BadInput, BoardproofError, Rejected
    from .problems import Problem, load
    from .proving import prove
    from .publishing import report
    from .questions import All, Count, Evaluate, Find, Max, Min
    from .results import Result

_MODULES = {
    "checking": "check",
    "claims": "Claim",
    "cli.verify": "run_claims",
    "exporting": "export",
    "kernel.errors": "BadInput BoardproofError Rejected",
    "problems": "Problem load",
    "proving": "prove",
    "publishing": "report",
    "questions": "All Count Evaluate Find Max Min",
    "results": "Result",
}
__all__ = [
    "All",
    "BadInput",
    "BoardproofError",
    "Claim",
    "Count",
    "Evaluate",
    "Find",
    "Max",
    "Min",
    "Problem",
    "Rejected",
    "Result",
    "__version__",
    "check",
    "export",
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
