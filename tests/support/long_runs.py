"""Small questions, proved in another process in the way of long ones."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
from support.planning import following
from support.running import ROOT

from boardproof import Count, Min, Problem, load
from boardproof.prover.methods import cubes, search
from boardproof.prover.searching import tree
from boardproof.running import spreading
from boardproof.running.proving import prove_question
from boardproof.runtime import lifetime, progress
from boardproof.runtime.progress import Progress

# Kind: (question, plan, answer).
RUNS = {
    "bound": (Min(Problem("9x9", "queen", "dominating")), "cubes", 5),
    "count": (Count(load("queens", n=9)), "cubes", 352),
    "search": (Count(load("queens", n=10)), "search", 724),
}
SPLIT_AT_ONCE = [
    (cubes, "FIRST_WORK", 0),
    (tree, "SHORTEST", 0),
    (search, "QUICK", 0),
    (tree, "CASES", 30),
    (spreading, "WORTH_A_POOL", 0),
    (spreading, "QUIET_SECONDS", 0),
    (progress, "QUIET_SECONDS", 0),
    (progress, "SECONDS_BETWEEN_LINES", 0),
    (lifetime, "_ours", True),  # this process stands for the worker
]


def start(kind, out, scheduler="", hold=True, **options):
    """With `hold`, this returns once three cases are stored, and the run waits for `finish`."""
    program = f"from support.long_runs import main; main{kind, str(out), scheduler, hold}"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | options
    running = psutil.Popen([sys.executable, "-c", program], cwd=ROOT / "tests", text=True, **pipes)
    if hold:
        assert running.stdout.readline() == "held\n", running.communicate()
    return running


def finish(running, kind):
    """What the verdict rests on, and what went to standard error."""
    out, err = running.communicate("\n", timeout=200)
    answer, _, trust = out.partition(" ")
    assert answer == str(RUNS[kind][2]), (out, err)
    return trust, err


def main(kind, out, scheduler, hold):
    show = Progress.cases

    def cases(self, done, *rest):
        nonlocal hold
        show(self, done, *rest)
        if hold and done >= 3:
            hold = False
            print("held", flush=True)
            input()

    for change in [*SPLIT_AT_ONCE, (Progress, "cases", cases)]:
        setattr(*change)
    question, plan, _ = RUNS[kind]
    settings = following(plan, jobs=2, progress=True, scheduler=scheduler or None)
    claim = json.dumps([question.problem.data, question.data]).encode()
    verdict = prove_question(claim, Path(out), settings, Progress(True))
    print(verdict.answer, verdict.trust)
