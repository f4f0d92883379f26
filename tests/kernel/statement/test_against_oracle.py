"""Random statements mean to the kernel what they mean to brute force.

BOARDPROOF_SEEDS=START:STOP runs other seeds than the usual ones.
"""

import random

import oracle
import pytest
from oracle.generate import Writer, random_placement
from oracle.symmetry import group, orbit
from support.comparing import every_assignment, named, numbered, require_same, seeds

from boardproof.kernel.certificate.uniqueness import outside_class
from boardproof.kernel.errors import BadInput
from boardproof.kernel.statement.connectivity import with_circuits
from boardproof.kernel.statement.facts import evaluate
from boardproof.kernel.statement.groups import read_group
from boardproof.kernel.statement.measures import read_measure
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.questions import GroundedQuestion

LARGE = 2**30
SEEDS = {Writer: 200, oracle.Format2: 100, oracle.Format3: 120}
in_every_format = pytest.mark.parametrize("language", SEEDS)


@in_every_format
def test_whole_solution_sets(language):
    telling = 0
    for seed in seeds(SEEDS[language]):
        problem = oracle.random_problem(random.Random(seed), 256, language)
        model = ground(problem).model
        found = {named(model, p) for p in every_assignment(model) if model.allows(p)}
        require_same(found, oracle.solutions(problem), (seed, problem))
        telling += 1 < len(found) < 2**model.squares
    assert telling > len(seeds(SEEDS[language])) / 3


@in_every_format
def test_rules_and_measures_on_larger_boards(language):
    for seed in seeds(SEEDS[language]):
        rng = random.Random(seed)
        problem = oracle.random_problem(rng, LARGE, language)
        puzzle, grounded = oracle.Puzzle(problem), ground(problem)
        model, spec = grounded.model, oracle.random_measure(rng, problem, language)
        measure = read_measure(spec, "measure", grounded.conditions)
        for _ in range(12):
            placement = random_placement(rng, puzzle)
            case, variables = (seed, problem, spec, placement), numbered(model, placement)
            assert model.allows(variables) == puzzle.obeys(placement), case
            if len(measure.parts) == 1 or puzzle.obeys(placement):
                assert measure.of(variables, model) == puzzle.measure(spec, placement), case


def test_attacks_between_two_pieces_on_larger_boards():
    for seed in seeds(120):
        rng = random.Random(seed)
        problem = oracle.random_problem(rng, LARGE) | {"rules": ["non-attacking"]}
        problem["board"].pop("givens", None)
        puzzle, model = oracle.Puzzle(problem), ground(problem).model
        first = rng.randint(1, model.placement_variables)
        for second in range(1, model.placement_variables + 1):
            pair = named(model, {first, second})
            assert model.allows({first, second}) == puzzle.obeys(pair), (seed, problem, pair)


def test_facts():
    for seed in seeds(250):
        rng = random.Random(seed)
        problem = oracle.random_problem(rng, LARGE)
        question = oracle.random_fact(rng, problem)
        value, _ = evaluate(question, ground(problem))
        assert oracle.is_true(problem, question, value), (seed, problem, question, value)


def test_group_elements_and_orbits():
    for seed in seeds(200):
        rng = random.Random(seed)
        problem = oracle.random_problem(rng, LARGE)
        puzzle, model = oracle.Puzzle(problem), ground(problem).model
        name = Writer(rng, problem).group()
        ours, theirs = read_group(name, "group", model)[0], group(puzzle, name)
        assert ours.order == len(theirs), (seed, problem, name)
        placement = random_placement(rng, puzzle)
        variables, expected = numbered(model, placement), orbit(placement, theirs)
        images = [model.images(*element) for element in ours.elements()]
        found = [named(model, {image[x] for x in variables}) for image in images]
        require_same(set(found), expected, (seed, problem, name))
        assert len(set(ours.elements())) == len(found) == ours.order
        assert ours.orbit(variables) == (ours.orbit(numbered(model, found[-1]))[0], len(expected))


@in_every_format
def test_questions_and_classes(language):
    with_classes = 0
    for seed in seeds(SEEDS[language]):
        rng = random.Random(seed)
        problem = oracle.random_problem(rng, 256, language)
        spec = oracle.random_question(rng, problem, language)
        try:
            with_classes += compare_question(problem, spec, (seed, problem, spec))
        except BadInput as error:
            assert "change under this group" in str(error), (seed, problem, spec)
        except oracle.NotInvariant:
            pytest.fail(f"the kernel took a group that is none: {seed, problem, spec}")
    assert with_classes > len(seeds(SEEDS[language])) / 10


def compare_question(problem, spec, case):
    question = GroundedQuestion(spec, ground(problem))
    model, value = question.model, question.exactly
    allowed = [numbered(model, placement) for placement in oracle.solutions(problem)]
    if question.sense and allowed:
        values = {placement: question.measure.of(placement, model) for placement in allowed}
        value = (max if question.sense == "max" else min)(values.values())
        assert not any(map(question.better_than(value).allows, allowed)), case
        nearly = question.better_than(value + (-1 if question.sense == "max" else 1))
        assert all(nearly.allows(p) == (values[p] == value) for p in allowed), case
    found = list(filter(question.with_value(value).allows, allowed))
    require_same({named(model, p) for p in found}, oracle.solutions(problem, spec), case)
    if not question.group:
        return False
    orbits = {}
    for placement in found:
        orbits.setdefault(question.group.orbit(placement), set()).add(named(model, placement))
    assert set(map(frozenset, orbits.values())) == oracle.classes(problem, spec), case
    assert all(size == len(members) for (_, size), members in orbits.items()), case
    return True


with_sites = pytest.mark.parametrize(
    "draw", [oracle.random_tile_problem, oracle.random_route_problem]
)


@with_sites
def test_whole_solution_sets_with_sites(draw):
    telling = 0
    for seed in seeds(80):
        problem = draw(random.Random(seed), 9)
        model, expected = ground(problem).model, oracle.solutions(problem)
        assert model.placement_variables == len(oracle.Puzzle(problem).every_site()), seed
        found = {named(model, p) for p in every_assignment(model) if model.allows(p)}
        require_same(found, expected, (seed, problem))
        telling += len(found) > 1
    assert telling > len(seeds(80)) / 5


@with_sites
def test_sites_groups_and_orbits_on_larger_boards(draw):
    for seed in seeds(40):
        rng = random.Random(seed)
        problem = draw(rng, 40) | {"rules": []}
        puzzle, model = oracle.Puzzle(problem), ground(problem).model
        sites = puzzle.every_site()
        assert named(model, range(1, model.placement_variables + 1)) == set(sites), (seed, problem)
        name = Writer(rng, problem).group()
        ours, theirs = read_group(name, "group", model)[0], group(puzzle, name)
        assert ours.order == len(theirs), (seed, problem, name)
        placement = frozenset(rng.sample(sites, 3))
        variables, expected = numbered(model, placement), orbit(placement, theirs)
        images = [model.images(*element) for element in ours.elements()]
        found = {named(model, {image[x] for x in variables}) for image in images}
        require_same(found, expected, (seed, problem, name))
        assert ours.orbit(variables)[1] == len(expected), (seed, problem, name)


@with_sites
def test_questions_and_classes_with_sites(draw):
    with_classes = 0
    for seed in seeds(80):
        rng = random.Random(seed)
        problem = draw(rng, 12)
        spec = oracle.random_question(rng, problem, oracle.Sites)
        try:
            with_classes += compare_question(problem, spec, (seed, problem, spec))
        except BadInput as error:
            assert "change under this group" in str(error), (seed, problem, spec)
    assert with_classes > len(seeds(80)) / 10


@pytest.mark.parametrize("route", ["closed-tour", "open-tour", "loop", "path"])
def test_a_circuit_says_what_its_connection_says(route):
    """With two loops, or a path and a loop, only the connection tells a route from none."""
    problem = {
        "board": {"size": [2, 4]},
        "pieces": [{"name": "wazir", "route": route}],
        "rules": [],
    }
    model, expected = ground(problem).model, oracle.solutions(problem)
    bare, gated = model.with_rows([]), with_circuits(model)
    bare.connections, gated.connections = [], []
    of_right_degrees = list(filter(bare.allows, every_assignment(model)))
    assert len(of_right_degrees) > len(expected)
    for each in (model, gated):
        require_same({named(model, p) for p in of_right_degrees if each.allows(p)}, expected, route)


@with_sites
def test_a_second_solution_is_one_outside_the_class_of_the_first(draw):
    compared = 0
    for seed in seeds(40):
        rng = random.Random(seed)
        problem = draw(rng, 10) | {"rules": []}
        name, model = Writer(rng, problem).group(), ground(problem).model
        solutions = sorted(oracle.solutions(problem), key=lambda p: sorted(numbered(model, p)))
        if solutions:
            first, ours = rng.choice(solutions), read_group(name, "group", model)[0]
            others = outside_class(model, ours, numbered(model, first))
            found = {p for p in solutions if others.allows(numbered(model, p))}
            alike = orbit(first, group(oracle.Puzzle(problem), name))
            require_same(found, set(solutions) - alike, (seed, problem, name))
            compared += len(alike) > 1
    assert compared
