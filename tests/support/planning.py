"""Plans that leave a proof to one method, which the usual plan might not choose."""

from contextlib import contextmanager
from unittest.mock import patch

from boardproof.api.proving import prove_with
from boardproof.kernel.folder import EVIDENCE, Folder
from boardproof.prover import plans
from boardproof.prover.methods import cubes
from boardproof.prover.plans import Plan, Turn
from boardproof.prover.settings import Settings

CDCL, CUBES = Turn("cdcl"), Turn("cubes")
PLANS = {
    "auto": None,
    "cnf": Plan([CDCL], [CDCL]),
    "list": plans.PLANS["list"],
    "sweep": Plan([CDCL], [Turn("sweep"), CDCL]),
    "search": Plan([Turn("search")], [Turn("search"), CDCL]),
    "branch": Plan([Turn("greedy"), Turn("lp_branch"), CDCL], [CDCL]),
    "cubes": Plan([Turn("greedy"), Turn("local_search", 50_000), CUBES], [CUBES]),
    "cdcl, then cubes": Plan([Turn("cdcl", 1), CUBES], [Turn("cdcl", 1), CUBES]),
}


def following(plan, jobs=1, **settings):
    evidence = "lrat" if plan == "cnf" else "any"
    return Settings(jobs=jobs, evidence=evidence, plan=PLANS[plan], **settings)


def proved(question, plan="auto"):
    """The answer and its evidence."""
    result = prove_with(question, None, following(plan))
    return result.answer, Folder(result.certificate).json(EVIDENCE)


@contextmanager
def split_at_once(solutions):
    """Small lists are split too."""
    with patch.object(cubes, "MOST_SOLUTIONS", solutions):
        yield
