"""Mutate real certificates at random. Each mutant must be rejected, or be true by brute force.

    python tools/mutate_certificates.py --mutants 100000

Files are mutated decompressed, so that no checksum protects them. Where the checker says that a
mutant's evidence gives another answer, the mutant claims that answer and is checked again. A
search's numbers of visits are not held against it, as a forger could work those out too.
"""

import argparse
import gzip
import json
import random
import re
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from unittest.mock import patch

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

import oracle
from support.mutators import mutant_of
from support.originals import originals

from boardproof.kernel.certificate.verdicts import judge
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.evidence.search import run
from boardproof.kernel.folder import CERTIFICATE, EVIDENCE, Folder
from boardproof.kernel.limits import Limits

SMALL = Limits(squares=64, grounded=200_000, width=20_000, group=100_000)
FAULTS = ("FALSE", "CRASHED")
OTHER_ANSWER = re.compile(r"(?:part (\d+): )?the evidence gives the answer ([^…]*), not ")


def write(files, path):
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    for name, content in files.items():
        content = content if type(content) is bytes else json.dumps(content).encode()
        (path / name).write_bytes(gzip.compress(content, 0) if name == EVIDENCE else content)


@patch.object(run, "SPARE_VISITS", 100_000)
def checked(files, path):
    """The verdict, once the claimed answers are those that the evidence gives."""
    claim = files[CERTIFICATE]
    for _ in range(8):
        write(files, path)
        verdict = judge(Checker(Folder(path, SMALL)))
        if not (other := OTHER_ANSWER.match(verdict.reason or "")):
            break
        stated = claim["question"]["parts"][int(other[1]) - 1] if other[1] else claim
        stated["answer"] = json.loads(other[2])
    return verdict


def is_true(claim, verdict):
    """The claim, and any optimum that its English states on the way."""
    for finding in verdict.findings:
        question = finding.question
        if question.get("exactly") in ("max", "min"):
            best = {"ask": question["exactly"], "measure": question.get("measure", "pieces")}
            if not oracle.is_true(finding.problem, best, finding.value):
                return False
    return oracle.is_true(claim["problem"], claim["question"], claim["answer"])


def outcome(files, path):
    try:
        verdict = checked(files, path)
    except Exception:
        traceback.print_exc()
        return "CRASHED"
    if verdict.status != "proved":
        return "rejected"
    try:
        return "true" if is_true(files[CERTIFICATE], verdict) else "FALSE"
    except oracle.TooLarge:
        return "too large for brute force"


def run(pool, seeds, work):
    """Count each (mutator, outcome). A faulty mutant is left in `work`, named by its seed."""
    tally = Counter()
    for seed in seeds:
        files, mutator = mutant_of(pool, random.Random(seed))
        result = outcome(files, work / "mutant")
        tally[mutator, result] += 1
        if result in FAULTS:
            write(files, work / f"{result.lower()}-{seed}")
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--mutants", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first mutant")
    parser.add_argument("--random", type=int, default=200, help="random statements to prove first")
    args = parser.parse_args()
    work = Path(tempfile.mkdtemp(prefix="mutants-"))
    pool = originals(work / "originals", args.random)
    tally, totals = run(pool, range(args.seed, args.seed + args.mutants), work), Counter()
    for (mutator, result), number in sorted(tally.items()):
        print(f"{mutator:10} {number:7} {result}")
        totals[result] += number
    print(f"{args.mutants} mutants of {len(pool)} certificates: {dict(totals)}")
    if any(totals[fault] for fault in FAULTS):
        sys.exit(f"the faulty mutants are in {work}")
    shutil.rmtree(work)


if __name__ == "__main__":
    main()
