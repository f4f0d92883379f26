"""Putting a theorem's obligations to the solvers."""

from collections.abc import Mapping, Sequence

from ...kernel.data import shown
from ...kernel.errors import BadInput, Rejected
from ..language.facts import Theorem
from ..language.obligations import Obligation, script
from ..language.principles import PRINCIPLES
from ..language.terms import Term, m, n
from .isolation import with_solvers
from .solvers import Solvers, Undecided

SMALL = 24  # a failure is shown on the smallest board that has one, if m+n is at most this


def discharge(obligations: Mapping[str, Obligation]) -> str:
    """Confirm that every obligation is met and none is vacuous, and say what that rests on."""
    return str(with_solvers(_discharge, obligations))


def reject_flaws(obligations: Mapping[str, Obligation]) -> None:
    """Raise Rejected if Z3 finds an obligation that fails or is vacuous. cvc5 is not asked."""
    with_solvers(_reject_flaws, obligations)


def _reject_flaws(solvers: Solvers, obligations: Mapping[str, Obligation]) -> None:
    satisfiable: set[str] = set()
    for name, obligation in obligations.items():
        if (hypotheses := script(obligation.hypotheses)) not in satisfiable:
            if solvers.solve(obligation.hypotheses, name) is None:
                raise Rejected(f"{name} is vacuous: its hypotheses contradict each other")
            satisfiable.add(hypotheses)
        if values := _smallest(solvers, obligation.denial(), name):
            raise Rejected(_failure(name, obligation, values))


def _discharge(solvers: Solvers, obligations: Mapping[str, Obligation]) -> str:
    _reject_flaws(solvers, obligations)
    for name, obligation in obligations.items():
        if solvers.second_opinion(obligation.denial(), name) == "sat":
            raise Rejected(f"{name}: the solvers disagree: Z3 answers unsat and cvc5 sat")
    used = {obligation.principle for obligation in obligations.values()}
    count = f"{len(obligations)} obligation{'s' * (len(obligations) > 1)}"
    return (
        f"SMT: {solvers.names()} on {count}, none vacuous;"
        f" principles: {', '.join(name for name in PRINCIPLES if name in used)};"
        " trusted: the solver and boardproof.theorems, not the kernel's proof rules"
    )


def counterexample(theorem: Theorem) -> dict[str, int] | None:
    """A board {"m": …, "n": …} on which the statement is false, or None if Z3 proves it.

    A proof that fails without showing the statement false raises Undecided, naming the board.
    """
    if not isinstance(theorem, Theorem):
        raise BadInput(f"expected a Theorem, found {type(theorem).__name__}")
    obligations = theorem.obligations()
    board: dict[str, int] | None = with_solvers(_refute, obligations)
    return board


def _refute(solvers: Solvers, obligations: Mapping[str, Obligation]) -> dict[str, int] | None:
    failed = [
        (name, obligation, values)
        for name, obligation in obligations.items()
        if (values := _smallest(solvers, obligation.denial(), name))
    ]
    if not failed:
        return None
    gaps = [failure for failure in failed if failure[1].refutes is None]
    for name, obligation, _ in [] if gaps else failed:
        if obligation.refutes is not None and (
            values := _smallest(solvers, (*obligation.denial(), obligation.refutes), name)
        ):
            return {"m": values["m"], "n": values["n"]}
    raise Undecided(f"the proof has a gap: {_failure(*(gaps or failed)[0])}")


def _smallest(solvers: Solvers, conditions: Sequence[Term], name: str) -> dict[str, int] | None:
    """Values that satisfy the conditions. They include m and n, which every obligation has."""
    values = solvers.solve(conditions, name)
    if values is None:
        return None
    for half_perimeter in range(2, min(values["m"] + values["n"], SMALL + 1)):
        try:
            if smaller := solvers.solve((*conditions, m + n == half_perimeter), name):
                return smaller
        except Undecided:
            break  # the larger board is still a failure
    return values


def _failure(name: str, obligation: Obligation, values: Mapping[str, int]) -> str:
    rest = {variable: shown(value) for variable, value in values.items()}
    places = [f"on the {rest.pop('m')}×{rest.pop('n')} board"]
    for suffix in ("", "2", "3"):
        if f"row{suffix}" in rest and f"column{suffix}" in rest:
            places.append(f"square ({rest.pop(f'row{suffix}')}, {rest.pop(f'column{suffix}')})")
    places += [f"{variable} = {value}" for variable, value in rest.items()]
    return f'{name}: "{obligation.says}" fails {", ".join(places)}'
