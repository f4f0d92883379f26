"""Each rule of the search is as strong as it may be: one step further, and a tally is wrong."""

import inspect
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from support.search_trials import Trial, brute_force, evidence_for, narrow, stones, tally_of

from boardproof.kernel.errors import Rejected
from boardproof.kernel.evidence import unfolding
from boardproof.kernel.evidence.search import cases, tables, walk
from boardproof.kernel.statement.rows import at_least, at_most

TOO_FAR = {
    "no room": (walk, "if room == 0:", "if room <= 1:"),
    "the last piece": (walk, "elif room == 1:", "elif room <= 2:"),
    "too few spots": (walk, "min(ones(free), room) < short", "min(ones(free) - 1, room) < short"),
    "too little room": (walk, "min(ones(free), room) < short", "min(ones(free), room - 1) < short"),
    "a full cap": (walk, "chosen) == t.most[cap]", "chosen) == t.most[cap] - 1"),
    "a need that is met": (walk, "chosen) < t.least[need]", "chosen) < t.least[need] - 1"),
    "a need that is not in force": (walk, "s.unmet[size] & s.wanted[size]", "s.unmet[size]"),
    "a need that cannot be met": (walk, "if spare < 0:", "if spare <= 0:"),
    "what a need has already": (walk, " - ones(t.options[need] & chosen)", ""),
    "the leaders' share": (walk, "(left + room - 1) // room", "(left + room) // room"),
    "the best of the others": (walk, "others, rest = room - 1,", "others, rest = room - 2,"),
    "the gain that is left": (walk, "max(left, 0)", "max(left + 1, 0)"),
    "a gain that overflows": (walk, "if overflow & free:", "if False:"),
    "one clique more": (walk, "free, short - 1)", "free, short)"),
    "a clique that is none": (walk, " & ~t.keeps[spot]", ""),
    "lookahead": (walk, "t.keeps[spot]) == BROKEN", "t.keeps[spot]) < 0"),
    "a broken row": (walk, "elif high < least:", "elif high < least + bool(free):"),
    "a settled row": (
        walk,
        "if block == MEASURE else least)",
        "if block == MEASURE else least - 1)",
    ),
    "rows that wait": (walk, "sums == len(c.least), 0", "True, 0"),
    "a gate that may be true": (walk, "if high >= least else", "if low >= least else"),
    "a gate that may be false": (walk, "if low < least else", "if high < least else"),
    "a solution with no further piece": (walk, "        s.again[size] = 1\n", ""),
    "loose spots that are tied": (walk, "t.tied[0] | s.orbits[s.depth]", "s.orbits[s.depth]"),
    "loose spots in an orbit": (walk, "t.tied[0] | s.orbits[s.depth]", "t.tied[0]"),
    "later branches": (walk, "s.free[size] ^= t.bit[spot]", "pass"),
    "the divisor": (walk, "divisor *= ones(s.orbits[orbit] & chosen)", "pass"),
    "the weight": (cases, "self.weight * len(found),", "self.weight,"),
    "symmetries that move the piece": (cases, " if symmetry[spot] == spot", ""),
    "barring an orbit": (cases, "free & ~orbit", "free & ~(1 << spot)"),
    "too few loose spots": (cases, "t.fewest <= value + more", "value + more"),
    "too many loose spots": (cases, "value + more <= t.room", "value + more"),
    "a cap that the room implies": (tables, "0 < most < room", "0 < most < room - 1"),
    "a cap of 2 as a clash": (tables, "if most == 1 else", "if most <= 2 else"),
    "a cap as the room": (tables, "caps if not free & ~spots", "caps if ones(free & ~spots) < 2"),
    "a need as the count": (tables, "if not free & ~need[0]", "if ones(free & ~need[0]) < 2"),
    "a conditional count": (tables, " and not need[2]]", "]"),
    "a loose trigger": (tables, "tied |= trigger", "pass"),
    "two triggers": (tables, "ones(false) == least == 1", "least == 1"),
    "a gate for two as one for any": (unfolding, "gates[x][1] == 1}", "gates[x][1] <= 2}"),
    "a negated gate": (unfolding, "enough - 1)", "enough - 2)"),
}


# Rules that random rows seldom reach: (variables, rows).
SELDOM = {
    "a conditional count": (4, [at_most([4], 0), at_least([4, -3], 1), at_least([1, 2, -3], 1)]),
    "a gain that overflows": (
        10,
        [at_most(range(1, 11), 2)]
        + [at_least([1, *others], 1) for others in [*combinations(range(2, 11), 4), [2], [3]]],
    ),
}


def weaken(monkeypatch, module, old, new):
    """Give the module's functions the code of an edited copy of its text."""
    text, copy = Path(module.__file__).read_text("utf-8"), dict(vars(module))
    assert text.count(old) == 1, f"the kernel's text has changed; find the rule {old!r} again"
    exec(text.replace(old, new), copy)
    owners = [(module, copy), *([(cases.Branch, vars(copy["Branch"]))] if module is cases else [])]
    for owner, edited in owners:
        for name, function in vars(owner).items():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                monkeypatch.setattr(function, "__code__", edited[name].__code__)


def is_miscounted(trial, seed):
    try:
        return (
            tally_of(trial.model, evidence_for(trial, Random(seed)), trial.measure) != trial.tally
        )
    except Rejected:
        return False


@pytest.mark.slow
@pytest.mark.parametrize("rule", TOO_FAR)
def test_one_step_further_gives_a_wrong_tally(rule, monkeypatch):
    make = narrow
    if rule in SELDOM:
        model = stones(*SELDOM[rule])
        make = dict.fromkeys(range(1500), Trial(model, [], [], brute_force(model, [], 4))).get
    with monkeypatch.context() as patch:
        weaken(patch, *TOO_FAR[rule])
        seed = next(seed for seed in range(1500) if is_miscounted(make(seed), seed))
    assert not is_miscounted(make(seed), seed)
