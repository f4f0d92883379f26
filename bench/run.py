"""Time boardproof beside solvers that give no certificate, and print Markdown tables.

Each figure is one whole process, from its start to its exit. Ours includes writing the
certificate and checking it. Memory is the peak of the largest single process.
"""

import argparse
import importlib.util
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from suite import PARALLEL, REACH, SCALING, SUITE, Workload

PEERS = {"cpsat": "ortools", "highs": "highspy", "pysat": "pysat", "ganak": "pyganak"}
PATIENCE = 200  # seconds for any one run


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str | None  # None if it was stopped
    certificate: int = 0  # bytes


def timed(command: list[str], patience: float) -> Run:
    begun = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(
            command, stdout=output, stderr=subprocess.DEVNULL, start_new_session=True
        )
        alarm = threading.Timer(patience, os.killpg, (child.pid, signal.SIGKILL))
        alarm.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - begun
        alarm.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode and seconds < patience:
            raise SystemExit(f"exit {child.returncode} from {' '.join(command)}")
        output.seek(0)
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Run(seconds, megabytes, None if child.returncode else output.read())


def ours(workload: Workload, *flags: str) -> Run:
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "boardproof", *workload.command(), *flags]
        run = timed([*command, "--json", "--out", out], PATIENCE)
        if run.output is None or json.loads(run.output)["answer"] != workload.answer:
            raise SystemExit(f"{workload.name} {workload.n}: boardproof gave {run.output}")
        return run._replace(certificate=sum(f.stat().st_size for f in Path(out).glob("*")))


def peers(workload: Workload) -> dict[str, Run]:
    """Each installed peer's run. One is stopped once it is well behind another."""
    runs: dict[str, Run] = {}
    for peer in workload.peers.split():
        if importlib.util.find_spec(PEERS[peer]):
            script = str(Path(__file__).with_name("peers.py"))
            patience = min([PATIENCE, *(1.2 * run.seconds + 3 for run in runs.values())])
            run = timed([sys.executable, script, peer, workload.name, str(workload.n)], patience)
            if run.output and int(run.output.split()[0]) != workload.answer:
                raise SystemExit(f"{workload.name} {workload.n}: {peer} gave {run.output}")
            runs[peer] = run
    return runs


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title: str, *more: str) -> None:
    print(f"\n### {title}\n")
    columns = ("Workload", "Seconds", "MB", "Certificate kB", *more)
    row(*columns)
    row(*["---"] * len(columns))


def report(workload: Workload, run: Run, *more: object) -> None:
    figures = (f"{run.seconds:.2f}", f"{run.megabytes:.0f}", f"{run.certificate / 1e3:,.0f}")
    row(f"{workload.name} {workload.n}", *figures, *more)


def suite() -> None:
    heading("Against the peers", "Peers, seconds (MB)", "Speed-up")
    ratios = []
    for workload in SUITE:
        run, others = ours(workload), peers(workload)
        said = [
            f"{peer} {'' if r.output else '>'}{r.seconds:.2f} ({r.megabytes:.0f})"
            for peer, r in sorted(others.items(), key=lambda item: item[1].seconds)
        ]
        if others:
            ratios.append(min(r.seconds for r in others.values()) / run.seconds)
        report(
            workload,
            run,
            ", ".join(said) or "none installed",
            f"{ratios[-1]:.1f}" if others else "",
        )
    if ratios:
        mean = f"Geometric mean over {len(ratios)} rows: {geometric_mean(ratios):.1f} (target 3)."
        print(f"\n{mean} Lowest: {min(ratios):.2f} (target 0.33).")


def reach() -> None:
    heading("Reach (target: 100 s and 2,000 MB each)")
    for workload in REACH:
        report(workload, ours(workload))


def scaling() -> None:
    heading("Ten times the squares")
    small, large = map(ours, SCALING)
    for workload, run in zip(SCALING, (small, large), strict=True):
        report(workload, run)
    seconds, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    print(f"\nTime grows {seconds:.1f} times and memory {memory:.1f} times (target: 20 or less).")


def parallel() -> None:
    heading("One job and two", "Jobs")
    runs = [ours(PARALLEL, "--jobs", jobs) for jobs in "12"]
    for jobs, run in enumerate(runs, 1):
        report(PARALLEL, run, jobs)
    print(f"\nTwo jobs are {runs[0].seconds / runs[1].seconds:.2f} times faster (target 1.6).")


def main() -> None:
    sections = {section.__name__: section for section in (suite, reach, scaling, parallel)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=sections, help="one table")
    wanted = parser.parse_args().only or sections
    ours(Workload("queens-dominate", 11, 5))  # so that numba's cache is filled before any timing
    for name, section in sections.items():
        if name in wanted:
            section()


if __name__ == "__main__":
    main()
