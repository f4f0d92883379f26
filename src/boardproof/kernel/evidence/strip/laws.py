"""From finitely many rounds of a loop to the answer at every n."""

from array import array
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ...data import Json, fields, integer, integers
from ...errors import Rejected
from ..checker import Checker
from .automaton import Automaton, Layer
from .unrolling import Residue, Term, Unrolled, term_of
from .vectors import NO_PATH, Costs, Passes, Vector

LINEAR = (2, -1)  # the recurrence of a linear function


class Repetition(NamedTuple):
    """The evidence for a formula. The names of the fields are the keys in a certificate."""

    start: int  # from this round on,
    period: int  # each state's least cost gains an amount of its own in so many rounds,
    recurrence: Sequence[int] = ()  # and for a count, the ways a period apart obey this
    example: Json = None  # one placement, to draw


def read_repetition(spec: Json) -> Repetition:
    fields(spec, "evidence", "start period", "recurrence example")
    return Repetition(
        integer(spec["start"], "evidence.start", 0),
        integer(spec["period"], "evidence.period", 1),
        integers(spec.get("recurrence", []), "evidence.recurrence"),
        spec.get("example"),
    )


class Law:
    """The terms from n = first, and then a(n) = Σ recurrence[i − 1] × a(n − i × spacing).

    None and the booleans just repeat, at the same spacing.
    """

    def __init__(
        self, first: int, terms: Sequence[Term], spacing: int, recurrence: Sequence[int]
    ) -> None:
        self.first, self.spacing, self.recurrence = first, spacing, recurrence
        self.steady = first + len(terms)  # the recurrence gives this term and all the later ones
        self._terms: list[Json] = list(terms)

    def __getitem__(self, n: int) -> Term:
        terms = self._terms
        while self.first + len(terms) <= n:
            term = terms[-self.spacing]
            if type(term) is int:
                earlier = enumerate(self.recurrence, 1)
                term = sum(times * terms[-i * self.spacing] for i, times in earlier)
            terms.append(term)
        found: Term = terms[n - self.first]
        return found


def law_of(unrolled: Unrolled, evidence: Repetition, checker: Checker) -> Law:
    strip, first, early, residues = unrolled
    counting = strip.question["ask"] == "count"
    if counting != bool(evidence.recurrence):
        raise Rejected("formula: the evidence must have a recurrence just when it is for a count")
    outcomes = [outcomes_of(residue, evidence, checker) for residue in residues]
    later = [term_of(strip, *each) for in_turn in zip(*outcomes, strict=True) for each in in_turn]
    recurrence = evidence.recurrence if counting else LINEAR
    return Law(first, early + later, evidence.period * len(residues), recurrence)


def outcomes_of(
    residue: Residue, evidence: Repetition, checker: Checker
) -> list[tuple[int | None, int]]:
    """The outcome of each round, for as long as it takes to show that the evidence holds."""
    start, period, recurrence, _ = evidence
    passes, periods = residue.passes, max(2, len(recurrence) + 1)
    rounds = start + periods * period + 1
    checker.folder.limits.require("squares", rounds, "the number of rounds of the formula's loop")
    # The recurrence, as a sum that must vanish, starts one period after `start`.
    multiples = [0, *reversed(recurrence), -1]
    outcomes, costs, remainder = [], list[Costs](), list[int]()
    for number, vector in enumerate(islice(residue.vectors(), rounds)):
        if checker.tell:
            checker.tell(f"round {number} of {rounds}", number / rounds)
        outcomes.append(passes.outcome(vector))
        checker.folder.limits.require("bits", outcomes[-1][1].bit_length() // 4, "a term")
        if number < start or (number - start) % period:
            continue
        if len(costs) < 3:
            costs.append(vector.costs)
        if passes.counting:
            times, sums = multiples[(number - start) // period], remainder or [0] * len(vector.ways)
            remainder = [
                total + times * ways for total, ways in zip(sums, vector.ways, strict=True)
            ]
    if passes.weighted or not passes.counting:
        least = [cost for cost, _ in outcomes[start:]]
        if not grows_linearly(passes.automaton, costs, least, period, checker):
            raise Rejected(f"formula: the costs do not repeat every {period} rounds from {start}")
    if any(remainder):
        raise Rejected("formula: the numbers of ways do not obey the evidence's recurrence")
    return outcomes


def grows_linearly(
    automaton: Automaton,
    costs: Sequence[Costs],
    least: Sequence[int | None],
    period: int,
    checker: Checker,
) -> bool:
    """Whether each state, and each outcome, gains a constant of its own in every later period.

    `costs` are three vectors a period apart, and `least` the outcomes from the first of them on.
    Write x for the first vector and r for the gains. From the vector x + t × r, each path gives a
    cost that is linear in t, whose slope is r at the path's end. The least of some linear functions
    is linear for all t ≥ 0 if it grows from t = 0 to t = 1 by the least of their slopes. A pass
    over r, with all the costs of the layers left out, finds that least slope.
    """
    gains = array("q")
    for one, two, three in zip(*costs, strict=True):
        if one == two == three == NO_PATH:
            gains.append(NO_PATH)
        elif NO_PATH not in (one, two, three) and three - two == two - one:
            gains.append(two - one)
        else:
            return False
    head, loop = _free(automaton.head), _free(automaton.loop)
    passes = Passes(automaton._replace(head=head, loop=loop), False, checker)
    slopes = Vector(gains, [])
    for before, after in zip(least[:period], least[period : 2 * period], strict=True):
        gain = None if before is None or after is None else after - before
        if gain != passes.outcome(slopes)[0]:
            return False
        slopes = passes.through(loop, slopes)
    return slopes.costs == gains


def _free(layers: list[Layer]) -> list[Layer]:
    return [layer._replace(false_cost=0, true_cost=0) for layer in layers]
