"""No slip in the prover makes `prove`, `verify` or `sequence` say "proved" of a wrong answer.

Each module of the prover gets slips of two sorts in turn. One drops a member from a list that a
function is given or gives back, such as a row of a sweep. The other changes one operator or number.
A slip may crash, hang or be rejected, so each runs in a child process.
"""

import json
import os
import signal
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from types import FunctionType

import oracle
import pytest
from mutate_kernel import install, mutants
from support.running import run

from boardproof import BoardproofError, Count, Min, Problem, prove
from boardproof import prover as package
from boardproof.kernel.evidence.sweep import run as sweep
from boardproof.prover import plans
from boardproof.prover.plans import Entry, Plan

pytestmark = pytest.mark.slow

PROVER = Path(package.__file__).parent
METHODS = sorted(path.stem for path in PROVER.glob("methods/[a-z]*.py"))
QUESTIONS = [  # what is asked, the board, the piece and its rule
    ("count", "2x3", "king", "dominating"),
    ("count", "3x4", "bishop", "non-attacking"),
    ("min", "3x4", "wazir", "dominating"),
    ("min", "3x4", "queen", "dominating"),
]


@cache
def brute_force(ask, board, piece, rule):
    return oracle.answer(Problem(board, piece, rule).data, {"ask": ask})


def by_prove(ask, board, piece, rule, folder):
    question = {"count": Count, "min": Min}[ask](Problem(board, piece, rule))
    result = prove(question, out=folder / "out", jobs=1)
    return [result.answer] if result.status == "proved" else []


def by_verify(ask, board, piece, rule, folder):
    """The expected value is wrong on purpose, so a claim that fails shows what was proved."""
    claim = f"Claim('c', {ask.title()}(Problem({board!r}, {piece!r}, {rule!r})), -1)"
    (folder / "claims.py").write_text(f"from boardproof import *\nCLAIMS = [{claim}]\n")
    ran = run("verify", folder / "claims.py", "--json --jobs 1 --out", folder / "out")
    return [each["answer"] for each in ran.json if each["answer"] is not None]


def by_sequence(ask, board, piece, rule, folder):
    rows, columns = board.split("x")
    problem = f"--board {rows}xn --piece {piece} --rule {rule} --range n={columns}..{columns}"
    ran = run(f"sequence {problem} --ask {ask} --json --jobs 1 --out", folder / "out")
    return [term["answer"] for term in ran.json if term["status"] == "proved"]


COMMANDS = [by_prove, by_verify, by_sequence]


def alone(method):
    """A plan in which the method goes first, and the solver does whatever it leaves."""
    entries = [Entry(method, start=-50_000), Entry("cdcl")]
    if method in [entry.method for entry in plans.TALLYING]:
        tallying = [Entry(method), Entry("sweep", 0.01)]
        return Plan(entries, [Entry("cdcl", 0.001)], tallying)
    return Plan(entries, entries if method in ("cdcl", "cubes") else entries[1:])


def in_a_child(work):
    """What the work returns, or nothing if it fails in any way."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, 0.4)
            signal.alarm(60)
            os.write(writer, json.dumps(work()).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as said:
        answers = json.loads(said.read() or "[]")
    os.waitpid(child, 0)
    return answers


def reached_by(work):
    """The prover's functions that the work calls, by file and name, and what it returns."""
    found = set()

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_filename.startswith(str(PROVER)):
            found.add((frame.f_code.co_filename, frame.f_code.co_qualname))

    sys.setprofile(note)
    try:
        return found, work()
    finally:
        sys.setprofile(None)


def function_named(path, name):
    module = ".".join(Path(path).relative_to(PROVER.parents[1]).with_suffix("").parts)
    found = import_module(module)
    for part in name.split("."):
        found = vars(found).get(part) if hasattr(found, "__dict__") else None
    return found if type(found) is FunctionType and not found.__closure__ else None


def dropping(function, rng):
    """Have the function lose one member of each list or table that it is given or returns."""

    def without_one(value):
        if type(value) is list and value:
            lost = rng.randrange(len(value))
            return value[:lost] + value[lost + 1 :]
        return dict(without_one(list(value.items()))) if type(value) is dict else value

    original = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    name = f"slipping_{id(function)}"
    function.__globals__[name] = lambda *given, **named: without_one(
        original(*map(without_one, given), **named)
    )
    function.__code__ = eval(f"lambda *given, **named: {name}(*given, **named)").__code__


@pytest.fixture(scope="module")
def slipped():
    """The modules that have had their slips, since several methods may reach one."""
    return set()


@pytest.mark.parametrize("method", METHODS)
def test_a_slip_in_a_method_or_what_it_calls(method, slipped, monkeypatch, tmp_path_factory):
    monkeypatch.setitem(plans.PLANS, "any", alone(method))
    rng, tried = Random(method), 0
    for question in QUESTIONS:
        true = brute_force(*question)
        reached, answers = reached_by(lambda q=question: by_prove(*q, tmp_path_factory.mktemp("a")))
        assert answers == [true]
        functions = {key: found for key in sorted(reached) if (found := function_named(*key))}
        own = str(PROVER / "methods" / f"{method}.py")
        for path in sorted({path for path, _ in functions}):
            if path in slipped and path != own:
                continue
            slipped.add(path)
            changes = [each for each in mutants(Path(path)) if (path, each.name) in functions]
            here = [functions[key] for key in functions if key[0] == path]
            slips = [
                (install, each, functions) for each in rng.sample(changes, min(len(changes), 1))
            ]
            slips += [(dropping, rng.choice(here), rng)]
            for plant, *arguments in slips:
                command, folder = COMMANDS[tried % 3], tmp_path_factory.mktemp("slip")

                def work(plant=plant, arguments=arguments, command=command, folder=folder):
                    plant(*arguments)
                    return command(*question, folder)  # noqa: B023

                assert in_a_child(work) in ([], [true]), (command.__name__, str(arguments[0]))
                tried += 1
    assert tried


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_shows_what_it_has_proved(command, tmp_path):
    assert command(*QUESTIONS[0], tmp_path) == [brute_force(*QUESTIONS[0])]


def test_a_row_that_the_prover_drops_from_a_sweep_is_missed_by_the_check(monkeypatch, tmp_path):
    """The sweep itself is the kernel's, and is right about the rows that it was given."""
    monkeypatch.setitem(plans.PLANS, "any", Plan([], [], [Entry("sweep")]))
    real = sweep.sweeping

    def slipping(checker, job):
        return real(checker, job._replace(rows=job.rows[1:]))

    for name, module in list(sys.modules.items()):
        if name.startswith("boardproof.prover") and getattr(module, "sweeping", None) is real:
            monkeypatch.setattr(module, "sweeping", slipping)
    with pytest.raises(BoardproofError, match="the evidence gives the answer 57, not"):
        by_prove(*QUESTIONS[0], tmp_path)
