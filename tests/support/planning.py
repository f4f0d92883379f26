"""Plans that leave a proof to one method, which the usual plan might not choose."""

from contextlib import contextmanager
from unittest.mock import patch

from boardproof.api.proving import prove_with
from boardproof.kernel.folder import EVIDENCE, Folder
from boardproof.prover import plans
from boardproof.prover.methods import cubes
from boardproof.prover.plans import Entry, Plan
from boardproof.prover.settings import Settings

CDCL, CUBES = Entry("cdcl"), Entry("cubes")
LAST_RESORT = Entry("cdcl", 1e-12)  # it runs only when the others have returned
PLANS = {
    "auto": None,
    "cnf": Plan([CDCL], [CDCL]),
    "list": plans.PLANS["list"],
    "sweep": Plan([CDCL], [LAST_RESORT], [Entry("sweep")]),
    "search": Plan([Entry("search")], [LAST_RESORT], [Entry("search")]),
    "components": Plan([CDCL], [LAST_RESORT], [Entry("components")]),
    "branch": Plan([Entry("greedy", 1e6), Entry("branch_and_cut"), LAST_RESORT], [CDCL]),
    "cubes": Plan([Entry("greedy", 1e6), CUBES], [CUBES]),
    "cdcl, then cubes": Plan([Entry("cdcl", 2), CUBES], [Entry("cdcl", 2), CUBES]),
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
