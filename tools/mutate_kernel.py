"""Mutation testing of the kernel: change one thing in one function, and see that a test fails.

    python tools/mutate_kernel.py [--seconds S] [--again FILE]

It works on a copy of the source. The tests run once to find which of them reach each line. Then
each mutant runs in a forked child, against the tests that reach it, likely killers first.
Error messages, module-level tables and the amounts charged against limits are left alone.
"""

import argparse
import ast
import gc
import os
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from copy import deepcopy
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parent.parent
TESTS = ["tests/kernel", "tests/compatibility"]
SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
    ast.BitXor: [ast.BitOr],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "abs": "int", "set": "list"}
CHARGES = ("spend", "spend_steps", "afford", "_afford", "require", "_require_within_limit")


class Mutant(NamedTuple):
    path: Path
    function: ast.FunctionDef
    name: str  # the function's qualified name
    old: ast.AST
    new: ast.AST

    def __str__(self):
        old, new = (ast.unparse(node).split("\n")[0][:90] for node in (self.old, self.new))
        return f"{self.path.name}:{self.old.lineno} {self.name}: {old}  ->  {new}"


def unnumbered(text):
    return re.sub(r"\.py:\d+", ".py", text)


def changed(node, **fields):
    return type(node)(**{**dict(ast.iter_fields(node)), **fields})


def variants(node):
    """What may stand in this node's place."""
    match node:
        case ast.BinOp() | ast.AugAssign():
            yield from (changed(node, op=op()) for op in SWAPS.get(type(node.op), []))
        case ast.Compare(ops=ops):
            for i, old in enumerate(ops):
                for op in SWAPS[type(old)]:
                    yield changed(node, ops=[*ops[:i], op(), *ops[i + 1 :]])
        case ast.BoolOp(values=values):
            for i in range(len(values)):
                rest = values[:i] + values[i + 1 :]
                yield changed(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp():
            yield node.operand
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Constant(value=int(value)):
            yield ast.Constant(not value if type(value) is bool else value + 1)
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITES:
            yield changed(node, id=OPPOSITES[name])
    if isinstance(node, (ast.Raise, ast.Break, ast.AugAssign)) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    ):
        yield ast.Pass()
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], (ast.Attribute, ast.Subscript)):
        yield ast.Pass()


def is_charge(node):
    call = node.value if isinstance(node, ast.Expr) else None
    name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
    return name.rpartition(".")[2] in CHARGES and not name.endswith("model.require")


def mutable(node):
    if is_charge(node):
        return
    yield node
    if not isinstance(node, (ast.Raise, ast.JoinedStr)):
        for child in ast.iter_child_nodes(node):
            if child is not getattr(node, "annotation", None):
                yield from mutable(child)


def mutants(path):
    for top in ast.parse(path.read_text()).body:
        owner, members = (top.name + ".", top.body) if type(top) is ast.ClassDef else ("", [top])
        for function in (member for member in members if type(member) is ast.FunctionDef):
            for old in (node for statement in function.body for node in mutable(statement)):
                for new in variants(old):
                    yield Mutant(path, function, owner + function.name, old, new)


def install(mutant, functions):
    """Give the running function the mutant's code."""
    tree = deepcopy(mutant.function, {id(mutant.old): mutant.new})
    module = compile(ast.fix_missing_locations(ast.Module([tree], [])), mutant.path, "exec")
    codes = [code for code in module.co_consts if type(code) is CodeType]
    functions[str(mutant.path), mutant.name].__code__ = codes[-1]


class Campaign:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, kernel, args):
        self.kernel, self.args = kernel, args
        self.reaching, self.seconds = defaultdict(set), {}
        self.wanted = set(unnumbered(args.again.read_text()).splitlines() if args.again else [])
        self.kills = defaultdict(Counter)
        self.failed, self.tally = False, Counter()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self.failed = True

    def passes(self, test):
        test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
        return not self.failed

    def survey(self, tests):
        lines, prefix = set(), str(self.kernel)

        def trace(frame, event, _):
            if not frame.f_code.co_filename.startswith(prefix):
                return None
            lines.add((frame.f_code.co_filename, frame.f_lineno))
            return trace

        for number, test in enumerate(tests):
            start = time.process_time()
            sys.settrace(trace)
            passed = self.passes(test)
            sys.settrace(None)
            if not passed:
                pytest.exit(f"{test.nodeid} fails with no mutant", 2)
            self.seconds[number] = time.process_time() - start
            while lines:
                self.reaching[lines.pop()].add(number)

    def killer(self, mutant, tests, functions):
        """The number of a test that the mutant fails or hangs, if there is one."""
        span = range(mutant.old.lineno, mutant.old.end_lineno + 1)
        reaching = set().union(*(self.reaching[str(mutant.path), line] for line in span))
        here, nearby = self.kills[mutant.function], self.kills[mutant.path]
        order = sorted(reaching, key=lambda n: self.seconds[n] / (1 + 4 * here[n] + nearby[n]))
        with tempfile.TemporaryFile(buffering=0) as note:
            if not (child := os.fork()):
                try:
                    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
                    install(mutant, functions)
                    for number in order:
                        if time.process_time() > self.args.seconds:
                            break
                        note.write(b"%d " % number)
                        signal.setitimer(signal.ITIMER_PROF, 0.5 + 2 * self.seconds[number])
                        signal.alarm(60)  # for a mutant that waits for ever
                        if not self.passes(tests[number]):
                            os._exit(1)
                    os._exit(0)
                finally:
                    os._exit(1)
            if not os.waitpid(child, 0)[1]:
                return None
            note.seek(0)
            number = int(note.read().split()[-1])
        here[number] += 1
        nearby[number] += 1
        return number

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("the tests cannot be collected", 2)
        self.survey(session.items)
        live = (f for f in gc.get_objects() if type(f) is FunctionType)
        functions = {(f.__code__.co_filename, f.__code__.co_qualname): f for f in live}
        gc.freeze()
        for path in sorted(self.kernel.rglob("*.py")):
            for mutant in mutants(path):
                if not self.wanted or unnumbered(str(mutant)) in self.wanted:
                    survived = self.killer(mutant, session.items, functions) is None
                    self.tally["survived" if survived else "killed"] += 1
                    if survived:
                        print(mutant, file=sys.__stdout__, flush=True)
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=3, help="start no test after this long")
    parser.add_argument("--again", type=Path, help="try only the survivors that this output lists")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name).resolve()
        campaign = Campaign(copy / "src/boardproof/kernel", args)
        for part in ("src", "tests", "tools", "encodings"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        os.chdir(copy)
        sys.path.insert(0, str(copy / "src"))
        quiet = ["-p", "no:terminal", "-p", "no:cacheprovider", "--capture=sys", "--assert=plain"]
        options = [*quiet, "-m", "not slow", f"--basetemp={copy / 'scratch'}"]
        status = pytest.main([*TESTS, *options], [campaign])
    print(f"{campaign.tally.total()} mutants: {dict(campaign.tally)}")
    sys.exit(status)


if __name__ == "__main__":
    main()
