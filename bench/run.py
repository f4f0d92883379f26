"""Time boardproof beside solvers that give no certificate, and print Markdown tables.

Each figure is one whole process, from its start to its exit. Ours includes writing the
certificate and checking it. Memory is the peak of the largest single process. A run that is
stopped counts as the time that it was given. The exit code is 1 if any run fails or is wrong.
"""

import argparse
import compileall
import importlib.util
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from suite import TABLES, WARM_UP, Workload

import boardproof

PACKAGES = {"cpsat": "ortools", "highs": "highspy", "pysat": "pysat", "ganak": "pyganak"}
SPECIALISTS = {"xcover": "xcover", "graphillion": "graphillion"}
HERE = Path(__file__).resolve().parent
PEER_PATIENCE = 60  # seconds


class Run(NamedTuple):
    seconds: float
    processor: float  # seconds of CPU time
    megabytes: float
    output: str | None  # None if it was stopped
    fault: str = ""
    certificate: int = 0  # bytes

    def __str__(self) -> str:
        return self.fault or f"{'>' * (self.output is None)}{self.seconds:.2f}"


def timed(command: list[str], patience: float, folder: str | None = None) -> Run:
    begun = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(
            command, stdout=output, stderr=subprocess.DEVNULL, cwd=folder, start_new_session=True
        )

        def stop() -> None:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)

        alarm = threading.Timer(patience, stop)
        alarm.start()
        try:
            _, status, usage = os.wait4(child.pid, 0)
        except KeyboardInterrupt:
            stop()
            raise
        finally:
            alarm.cancel()
        seconds = time.perf_counter() - begun
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(
            seconds,
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
            None if child.returncode else output.read(),
            f"exit {child.returncode}" if child.returncode and seconds < patience else "",
        )


def judged(run: Run, answer: int, workload: Workload) -> Run:
    return run if answer == workload.answer else run._replace(fault=f"WRONG: {answer}")


def ours(workload: Workload, patience: float, flags: list[str]) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "graph.col").write_text(workload.graph)
        command = [sys.executable, "-m", "boardproof", *workload.arguments, *flags]
        run = timed([*command, "--json", "--out", "out"], patience, folder)
        if run.output is None:
            return run
        size = sum(file.stat().st_size for file in Path(folder, "out").iterdir())
    answer = json.loads(run.output)["answer"]
    total = sum(number for _, number in answer) if type(answer) is list else answer
    return judged(run._replace(certificate=size), total, workload)


def theirs(workload: Workload, most: int | None) -> dict[str, Run]:
    """The runs of the first few installed peers. One is stopped once it is well behind another."""
    runs: dict[str, Run] = {}
    packages = PACKAGES | SPECIALISTS
    for peer in [p for p in workload.peers if importlib.util.find_spec(packages[p])][:most]:
        script = HERE / ("specialists.py" if peer in SPECIALISTS else "peers.py")
        behind = [1.2 * run.seconds + 3 for run in runs.values() if not run.fault]
        command = [sys.executable, str(script), peer, *workload.name.split()]
        run = timed(command, min([PEER_PATIENCE, *behind]))
        runs[peer] = judged(run, int(run.output.split()[0]), workload) if run.output else run
    return runs


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title: str, workloads: list[Workload], args: argparse.Namespace) -> bool:
    """Print one table, and return whether every run was free of faults."""
    compared = args.peers != "none" and any(workload.peers for workload in workloads)
    columns = ["Workload", "Seconds", "CPU seconds", "MB", "Certificate kB"]
    columns += ["Peers, seconds (MB)", "Speed-up"] * compared
    print(f"\n### {title.capitalize()}\n")
    row(*columns)
    row(*["---"] * len(columns))
    ratios, sound = {}, True
    for workload in workloads:
        runs = [ours(workload, args.timeout, args.flags) for _ in range(args.repeat)]
        runs.sort(key=lambda run: run.seconds)
        run = next((run for run in runs if run.fault), runs[len(runs) // 2])
        cells = [run, f"{run.processor:.2f}", f"{run.megabytes:.0f}"]
        cells.append(f"{run.certificate / 1e3:,.0f}")
        others = theirs(workload, 1 if args.peers == "fastest" else None) if compared else {}
        sound = sound and not any(each.fault for each in (run, *others.values()))
        if compared:
            ranked = sorted(others.items(), key=lambda item: item[1].seconds)
            said = [f"{peer} {each} ({each.megabytes:.0f})" for peer, each in ranked]
            times = [each.seconds for each in others.values() if not each.fault]
            if times and not run.fault:
                ratios[workload.name] = min(times) / run.seconds
            speed_up = f"{ratios[workload.name]:.1f}" if workload.name in ratios else ""
            cells += [", ".join(said) or "none installed", speed_up]
        row(workload.name, *cells)
    if ratios:
        print(
            f"\nSpeed-up over {len(ratios)} of {len(workloads)} rows: geometric mean"
            f" {geometric_mean(ratios.values()):.1f}, median {median(ratios.values()):.1f}."
        )
        if lost := [name for name, ratio in ratios.items() if ratio < 1]:
            print(f"Slower than a peer: {', '.join(lost)}.")
    return sound


def warm_up(patience: float) -> None:
    """Fill the caches. pip wrote the peers' bytecode, but writes none for an editable package."""
    compileall.compile_dir(Path(boardproof.__file__).parent, quiet=1)
    for workload in WARM_UP:
        ours(workload, patience, [])


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add(
        "--only",
        action="append",
        choices=TABLES,
        help="a table; repeatable; default: suite and tiles",
    )
    about = "workloads by name, such as 'kings-*' or queens-count-13; repeatable"
    add("--rows", action="append", metavar="GLOB", help=about)
    about = "every competitive peer (the default), the one that is usually fastest, or none"
    add("--peers", choices=("all", "fastest", "none"), default="all", help=about)
    add("--repeat", type=int, default=1, metavar="N", help="take the median of N runs of ours")
    add("--timeout", type=float, default=600, metavar="SECONDS", help="for a run of ours")
    add(
        "--cold",
        action="store_true",
        help="do not first fill the caches of bytecode and compiled code",
    )
    add("flags", nargs="*", metavar="FLAG", help="for boardproof, after --, as in -- --jobs 1")
    args = parser.parse_args(argv)
    if args.repeat < 1:
        parser.error("--repeat: expected 1 or more")

    def wanted(workload: Workload) -> bool:
        names = workload.name.split()[0], workload.name.replace(" ", "-")
        return any(fnmatch(name, glob) for name in names for glob in args.rows or ["*"])

    tables = {title: [*filter(wanted, TABLES[title])] for title in args.only or ["suite", "tiles"]}
    if not any(tables.values()):
        parser.error(f"--rows: no workload of {' or '.join(tables)} has such a name")
    if not args.cold:
        warm_up(args.timeout)
    sound = [table(title, workloads, args) for title, workloads in tables.items() if workloads]
    return 0 if all(sound) else 1


if __name__ == "__main__":
    sys.exit(main())
