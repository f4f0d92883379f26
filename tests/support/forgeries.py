"""Certificates for false claims, each aimed at one rule of the kernel.

A forgery names the reason for which it must be rejected. tools/cut_rules.py shows that it
passes once that rule is cut out, so that nothing else is wrong with it.
On 2×2, two non-attacking rooks fit, in 2 ways, and there are 7 placements of any size.
"""

from typing import NamedTuple

from support.handmade import (
    COUNT,
    MAX,
    MIRROR,
    ONE_ROOK,
    PAIRS,
    ROOKS,
    TWO_ROOKS,
    Certificate,
    Script,
    added,
    beating,
    counting_bound,
    deleted,
    lines,
    problem,
    script,
    two_at_most,
)

from boardproof.kernel.evidence.combine import fixed_by


class Forgery(NamedTuple):
    build: object
    reason: str


FORGERIES = {}
STONES = problem((1, 2), pieces=["stone"])  # 4 placements


def forgery(reason):
    def register(build):
        FORGERIES[build.__name__] = Forgery(build, reason)

    return register


def one_at_most(bound):
    return Certificate(ROOKS, MAX, 1, {"witness": ONE_ROOK, "bound": bound})


def by_lrat(*records):
    """Clauses 1 and 2 say that no row holds two rooks, which is true and refutes nothing."""
    steps = beating(1).clause([-1, -2], [1]).clause([-3, -4], [2])
    return one_at_most(steps.spec(refute=b"".join(records)))


@forgery("clause: the clause does not follow")
def a_sum_that_is_tight_but_not_contradictory():
    return one_at_most(beating(1).clause([], [1, 2, 5]).spec())


@forgery("derive: the row does not follow")
def a_row_that_does_not_follow():
    return one_at_most(beating(1).derive([-1, -2], None, 2, 1, [1]).refuted())


@forgery("clause: the clause does not follow")
def rows_reused_from_the_bound():
    evidence = {"witness": TWO_ROOKS, "bound": counting_bound(), "list": counting_bound()}
    return Certificate(ROOKS, {"ask": "count", "exactly": "max"}, 0, evidence)


@forgery("expected 1 multipliers, none negative")
def a_negative_multiplier():
    return one_at_most(beating(1).clause([], [5], [-1]).spec())


@forgery("expected 1 multipliers, none negative")
def a_negative_multiplier_on_the_negation():
    return one_at_most(beating(1).derive([-1, -2, -3, -4], None, 4, -1, []).refuted())


@forgery("expected 1 weights, none negative")
def a_negative_weight():
    return one_at_most(beating(1).define(5, [1], [-1], 0).clause([], [6]).spec())


@forgery("expected a whole number, found 0.5")
def fractional_multipliers_that_round_to_a_contradiction():
    return one_at_most(beating(1).clause([], [1, 2, 3, 4, 5], [0.5, 0.5, 0.1, 0.1, 0.6]).spec())


@forgery("define: the next new variable is 5")
def a_placement_variable_defined_anew():
    return one_at_most(beating(1).define(1, [], None, 1).define(2, [], None, 1).refuted())


@forgery("define: the next new variable is 6")
def a_variable_defined_twice():
    return one_at_most(beating(1).define(5, [], None, 0).define(5, [], None, 1).refuted())


@forgery("a literal names no existing variable")
def a_variable_defined_as_its_own_negation():
    return one_at_most(beating(1).define(5, [-5], None, 1).refuted())


# Symmetry


@forgery("expected placement variables only")
def a_symmetry_that_swaps_defined_variables():
    steps = beating(1).define(5, [], None, 0).define(6, [], None, 1).order(5)
    return one_at_most(steps.symmetry([0, 1, 2, 3, 5, 4], images=[6]).refuted())


@forgery("expected placement variables only")
def an_order_on_defined_variables():
    # Python would find their images at the far end of the list, among the negative literals.
    steps = beating(1).define(5, [], None, 0).define(6, [], None, 0).order(5, 6)
    return one_at_most(steps.symmetry([0, 1, 2, 3], images=[-4, -3]).refuted())


@forgery("symmetry: not a permutation of 0 to 1")
def a_permutation_that_is_no_bijection():
    steps = script(STONES).order(-2).symmetry([0, 0])
    return Certificate(STONES, COUNT, 5, {"list": steps.refuted(listing=True)})


@forgery("the statement's rows do not map onto themselves")
def a_permutation_that_is_no_symmetry():
    steps = beating(1).order(1, 3).symmetry([1, 0, 2, 3]).symmetry([0, 1, 3, 2])
    return one_at_most(steps.refuted())


@forgery("the statement's rows do not map onto themselves")
def a_symmetry_of_the_rules_but_not_of_the_givens():
    given = problem((2, 2), "non-attacking", givens=ONE_ROOK)
    bound = beating(1, given).order(1).symmetry(MIRROR).refuted()
    return Certificate(given, MAX, 1, {"witness": ONE_ROOK, "bound": bound})


@forgery("the statement's rows do not map onto themselves")
def a_symmetry_of_the_rules_but_not_of_the_objective():
    question = {"ask": "max", "measure": {"measure": "pieces", "in": [[1, 1]]}}
    bound = beating(0, ROOKS, question).order(1).symmetry(MIRROR).refuted()
    return Certificate(ROOKS, question, 0, {"witness": {}, "bound": bound})


@forgery("order: a proof has one order")
def two_orders():
    return one_at_most(beating(1).order(1).symmetry(MIRROR).order(2).symmetry(MIRROR).refuted())


@forgery("given outside its cubes")
def an_order_for_each_cube():
    steps = beating(1)
    cubes = [steps.cube(x).order(y).symmetry(MIRROR).refuted() for x, y in ((1, 1), (-1, 2))]
    return one_at_most(steps.spec(cubes=cubes, refute=added(3, [], [1, 2])))


@forgery("must only move squares or only swap two kinds")
def a_symmetry_that_the_count_would_not_make_up_for():
    two = problem((1, 2), pieces=["rook", "bishop"])  # 9 placements
    steps = script(two).order(1).symmetry([1, 0], [1, 0])
    return Certificate(two, COUNT, 7, {"list": steps.refuted(listing=True)})


# Lists


@forgery("solution: allowed only in a count")
def solutions_inside_a_bound():
    return one_at_most(beating(1).refuted(listing=True))


@forgery("solution: allowed only in a count")
def solutions_inside_a_proof_of_impossibility():
    question = {"ask": "find", "exactly": 2}
    evidence = {"impossible": script(ROOKS, question).refuted(listing=True)}
    return Certificate(ROOKS, question, False, evidence)


@forgery("solution: the placement breaks the statement")
def an_invalid_solution():
    steps = script(ROOKS, PAIRS).solution(1, 2)
    return Certificate(ROOKS, PAIRS, 3, {"list": steps.refuted(listing=True)})


@forgery("solution: the placement is listed twice")
def a_repeated_solution():
    steps = script(ROOKS, PAIRS).solution(1, 4).solution(4, 1)
    return Certificate(ROOKS, PAIRS, 3, {"list": steps.refuted(listing=True)})


@forgery("gives the answer 2, not 4")
def an_orbit_listed_twice():
    steps = script(ROOKS, PAIRS).order(1).symmetry(MIRROR).solution(1, 4)
    return Certificate(ROOKS, PAIRS, 4, {"list": steps.refuted(listing=True)})


@forgery("the proof reaches no contradiction")
def a_missing_solution():
    return Certificate(ROOKS, PAIRS, 1, {"list": script(ROOKS, PAIRS).solution(1, 4).spec()})


@forgery("gives the answer 2, not 1")
def a_list_closed_under_too_small_a_group():
    steps = script(ROOKS, PAIRS).order(1).symmetry(MIRROR)
    return Certificate(ROOKS, PAIRS, 1, {"list": steps.refuted(listing=True)})


@forgery("a symmetry outside the question's group")
def classes_under_a_group_smaller_than_the_proofs():
    question = PAIRS | {"group": "half-turn"}  # each diagonal is its own class
    steps = script(ROOKS, question).order(1).symmetry(MIRROR)
    return Certificate(ROOKS, question, 1, {"list": steps.refuted(listing=True)})


# Sweeps


@forgery("gives the answer 2, not 3")
def a_sweep_of_half_a_definition():
    steps = script(ROOKS, PAIRS).define(5, [1], None, 1)
    return Certificate(ROOKS, PAIRS, 3, {"sweep": steps.sweep(rows=[8])})


@forgery("gives the answer 7, not 8")
def a_sweep_that_skips_a_row():
    return Certificate(ROOKS, COUNT, 8, {"sweep": script(ROOKS).sweep(rows=[1, 2, 3])})


@forgery("the order must take every variable once")
def a_sweep_that_skips_a_variable():
    return Certificate(STONES, COUNT, 2, {"sweep": script(STONES).sweep([1])})


@forgery("the order must take every variable once")
def a_sweep_that_takes_a_variable_twice():
    return Certificate(STONES, COUNT, 8, {"sweep": script(STONES).sweep([1, 2, 2])})


@forgery("sweep: it cannot follow a symmetry step")
def a_sweep_after_a_symmetry_step():
    steps = script(ROOKS, PAIRS).order(1).symmetry(MIRROR)
    return Certificate(ROOKS, PAIRS, 1, {"sweep": steps.sweep(rows=[7])})


@forgery("solution: allowed only in a count")
def a_sweep_after_a_solution_step():
    steps = script(ROOKS, PAIRS).solution(1, 4)
    return Certificate(ROOKS, PAIRS, 1, {"sweep": steps.sweep(rows=[7])})


@forgery("burnside: the group has 2 elements")
def burnside_without_an_element():
    question = COUNT | {"group": "mirror"}  # 4 classes
    return Certificate(ROOKS, question, 3, {"burnside": [script(ROOKS).sweep()]})


@forgery("only rows 1 to 4 exist so far")
def burnside_with_the_rows_of_another_element():
    question = COUNT | {"group": "mirror"}
    mirrored = Script(fixed_by(script(ROOKS).model, MIRROR, [0])).sweep(rows=[5])
    return Certificate(ROOKS, question, 1, {"burnside": [mirrored, mirrored]})


# Splits


@forgery("cube [5]: a literal names no existing variable")
def cubes_that_each_define_their_variable():
    steps = beating(1)
    cubes = [steps.cube(y).define(5, [], None, k).refuted() for y, k in ((5, 1), (-5, 0))]
    return one_at_most(steps.spec(cubes=cubes, refute=added(3, [], [1, 2])))


@forgery("cube [5]: f2, step 1: define: the next new variable is 6")
def cubes_that_each_redefine_their_variable():
    steps = beating(1).define(5, [1], None, 1)
    cubes = [steps.cube(y).define(5, [], None, k).refuted() for y, k in ((5, 1), (-5, 0))]
    return one_at_most(steps.spec(cubes=cubes, refute=added(3, [], [1, 2])))


@forgery("the hints reach no conflict")
def a_missing_cube():
    steps = script(ROOKS, PAIRS)
    cubes = [steps.cube(1).refuted(listing=True)]
    return Certificate(ROOKS, PAIRS, 1, {"list": steps.spec(cubes=cubes, refute=added(2, [], [1]))})


@forgery("cube [-1]: f4, step 1: only rows 1 to 7 exist so far")
def a_cube_that_uses_the_rows_of_the_one_before():
    steps = script(ROOKS, PAIRS)
    first = steps.cube(1)
    cubes = [first.refuted(listing=True)]
    second = {"cube": [-1], "steps": lines(["clause", [], [7, len(first.rows) + 1], None])}
    cubes.append(second | {"refute": added(3, [], [2])})
    evidence = {"list": steps.spec(cubes=cubes, refute=added(3, [], [1, 2]))}
    return Certificate(ROOKS, PAIRS, 1, evidence)


# Refutations


@forgery("a hint or deletion names no live clause")
def a_hint_to_a_deleted_clause():
    return by_lrat(deleted(2), added(3, [], [2]))


@forgery("a hint or deletion names no live clause")
def a_hint_to_a_future_clause():
    return by_lrat(added(3, [], [4]), added(4, [], [3]))


@forgery("a hint or deletion names no live clause")
def a_clause_that_is_its_own_hint():
    return by_lrat(added(3, [], [3]))


@forgery("a hint is neither unit nor false")
def a_hint_that_is_no_unit():
    steps = beating(1).clause([-1, -2], [1]).clause([-3, -4], [2]).clause([2, 4], [3, 5])
    return one_at_most(steps.spec(refute=added(4, [], [1, 2, 3])))  # as if 1 gave −2, and 2 gave −4


@forgery("the refutation has no empty clause")
def no_empty_clause():
    return by_lrat(added(3, [-1, -2, 3], [1]))


@forgery("a clause's id is not above the one before")
def a_clause_passed_off_as_part_of_the_formula():
    return by_lrat(added(1, [], []), added(3, [], [1]))


@forgery("RAT steps are not accepted")
def a_rat_step():
    return by_lrat(added(3, [1], [-1]), added(4, [2], [-1]), added(5, [], [3, 4, 1]))


# These three need integers that wrap or arrays without bounds, as in compiled code.


@forgery("a number is too large")
def an_id_that_wraps_round_into_the_formula():
    return by_lrat(added(2**63 + 2, [], []), added(2**63 + 3, [], [2**63 + 2]))


@forgery("a number is too large")
def a_literal_that_wraps_round_to_a_tautology():
    return by_lrat(added(3, [1, -(2**63 + 1)], []), added(4, [], [3]))


@forgery("a literal names no existing variable")
def a_literal_beyond_the_array():
    return by_lrat(added(3, [2**40], []), added(4, [], [3]))


# Witnesses and answers


@forgery("the evidence gives the answer 2, not 3")
def a_witness_of_less_than_the_answer():
    return two_at_most()._replace(answer=3)


@forgery("the witness breaks the statement")
def a_witness_of_another_size():
    return Certificate(ROOKS, {"ask": "find", "exactly": 3}, True, {"witness": TWO_ROOKS})


@forgery("the witness breaks the statement")
def a_witness_that_breaks_a_rule():
    witness = {"rook": [[1, 1], [1, 2], [2, 2]]}
    return Certificate(ROOKS, MAX, 3, {"witness": witness, "bound": counting_bound()})


@forgery("part 2: the evidence gives the answer 2, not 3")
def a_false_part():
    parts = [{"question": MAX, "answer": answer} for answer in (2, 3)]
    evidence = {"parts": [two_at_most().evidence] * 2}
    return Certificate(ROOKS, {"ask": "all", "parts": parts}, True, evidence)


@forgery("2 parts have 1 pieces of evidence")
def a_part_without_evidence():
    parts = [{"question": MAX, "answer": answer} for answer in (2, 3)]
    evidence = {"parts": [two_at_most().evidence]}
    return Certificate(ROOKS, {"ask": "all", "parts": parts}, True, evidence)


@forgery("no part is about the certificate's problem")
def an_answer_reported_from_another_problem():
    parts = [{"problem": ROOKS, "question": MAX, "answer": 2}]
    question = {"ask": "all", "parts": parts, "report": 1}
    evidence = {"parts": [two_at_most().evidence]}
    return Certificate(problem((8, 8), "non-attacking"), question, 2, evidence)


# JSON that a person, or another parser, would read differently


@forgery("a key appears twice")
def a_false_answer_ahead_of_the_true_one():
    return two_at_most()._replace(text=lambda text: '{"answer": 3, ' + text[1:])


@forgery("the evidence gives the answer 1, not true")
def true_for_one():
    question = {"ask": "count", "exactly": 0}
    return Certificate(ROOKS, question, True, {"sweep": script(ROOKS, question).sweep()})


@forgery("expected a whole number, found 2.00000000000000001")
def a_float_that_rounds_to_the_answer():
    return two_at_most()._replace(text=lambda text: text[:-1] + ".00000000000000001}")


@forgery("expected a whole number, found true")
def true_for_a_size():
    question = {"ask": "find", "exactly": True}
    return Certificate(ROOKS, question, True, {"witness": ONE_ROOK})
