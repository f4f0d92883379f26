"""Time `boardproof audit` beside `boardproof check` on long proofs, and print a Markdown table.

The audit may take 20 times as long as the check, and a minute more. Its time includes the kernel's
own check, which words the claim. The exit code is 1 if any claim is not verified within that.
"""

import argparse
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from run import Run, timed

BOARDPROOF = [sys.executable, "-m", "boardproof"]
PROVING_SECONDS = 3600
QUEENS = "--piece queen --rule non-attacking --exactly n"
GRID = "--piece wazir --rule dominating"
TOURS = "--piece knight --route closed-tour"


def square(n: int) -> str:
    return f"--board nxn --set n={n}"


LONG = {
    "queens-count 16": f"count {square(16)} {QUEENS}",
    "queens-dominate 19": f"min {square(19)} --piece queen --rule dominating",
    "wazirs-smallest 16": f"count {square(16)} {GRID} --exactly min",
    "knight-tours 6x8": f"count --board 6x8 {TOURS}",
    "wazirs-formula 10": f"formula --board 10xn {GRID} --ask min",
    "wazirs-smallest 17": f"count {square(17)} {GRID} --exactly min",  # more than 10⁷ states
}
SHORT = {
    "queens-count 13": f"count {square(13)} {QUEENS}",
    "queens-dominate 13": f"min {square(13)} --piece queen --rule dominating",
    "wazirs-smallest 12": f"count {square(12)} {GRID} --exactly min",
    "knight-tours 6x6": f"count --board 6x6 {TOURS}",
    "wazirs-formula 4": f"formula --board 4xn {GRID} --ask min",
}


def allowance(check: Run) -> float:
    return 20 * check.seconds + 60


def measure(name: str, question: str) -> bool:
    """Print one row. Return whether the claim was verified in time."""
    with tempfile.TemporaryDirectory() as folder:
        proof = timed([*BOARDPROOF, *question.split(), "--out", "out"], PROVING_SECONDS, folder)
        if proof.output is None:
            print(f"| {name} | not proved: {proof} | | | | | no |", flush=True)
            return False
        check = timed([*BOARDPROOF, "check", "out"], PROVING_SECONDS, folder)
        audit = timed([*BOARDPROOF, "audit", "out"], 3 * allowance(check), folder)
    met = audit.output is not None and audit.seconds <= allowance(check)
    figures = f"{check} | {allowance(check):.0f} | {audit} | {audit.processor:.0f}"
    print(f"| {name} | {figures} | {audit.megabytes:.0f} | {'yes' if met else 'no'} |", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller boards of the same kinds")
    parser.add_argument("--rows", default="*", metavar="GLOB", help="such as 'queens-*'")
    args = parser.parse_args()

    # This builds the checker if need be, so that no row pays for that.
    warm_up = Path(__file__).parents[1] / "proofs" / "queens.max"
    if timed([*BOARDPROOF, "audit", str(warm_up)], PROVING_SECONDS).output is None:
        sys.exit(f"the audit does not work here; try `boardproof audit {warm_up}`")
    print("| Workload | Check, s | Allowed, s | Audit, s | CPU, s | MB | In time |")
    print("|---|---|---|---|---|---|---|")
    workloads = SHORT if args.quick else LONG
    results = [measure(name, workloads[name]) for name in workloads if fnmatch(name, args.rows)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
