"""The constructions and their command, and the examples in the manual."""

import argparse
import json
import re
from itertools import product

import pytest
from support.running import ROOT

from boardproof.cli.commands import construct as command
from boardproof.kernel.errors import BadInput
from boardproof.theorems import Block, Span, bishops, column, construct, m, row

MANUAL = (ROOT / "docs/guide/theorems.md").read_text(encoding="utf-8")


def most_bishops(rows, columns):
    """A maximum matching between the two directions' diagonals."""
    matched = {}

    def augment(falling, seen):
        for r in range(max(1, falling + 1), min(rows, falling + columns) + 1):
            if (rising := 2 * r - falling) not in seen:
                seen.add(rising)
                if rising not in matched or augment(matched[rising], seen):
                    matched[rising] = falling
                    return True
        return False

    return sum(augment(falling, set()) for falling in range(1 - columns, rows))


def peaceful(squares, rows, columns):
    diagonals = [{r + sign * c for r, c in squares} for sign in (1, -1)]
    on_board = all(1 <= r <= rows and 1 <= c <= columns for r, c in squares)
    return on_board and all(len(direction) == len(squares) for direction in diagonals)


@pytest.fixture
def output(capsys):
    def run(arguments):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        assert command.run(parser.parse_args(arguments.split())) == 0
        return capsys.readouterr().out

    return run


def test_every_variant_is_optimal_wherever_it_applies():
    used = set()
    for rows, columns in product(range(1, 14), repeat=2):
        found = [construct("bishops", rows, columns)]
        for variant in bishops.CONSTRUCTIONS:
            try:
                found.append(construct("bishops", rows, columns, variant))
                used.add((variant, rows > columns))
            except BadInput:
                pass
        assert {len(squares) for squares in found} == {most_bishops(rows, columns)}
        assert all(peaceful(squares, rows, columns) for squares in found)
    assert len(used) == 2 * len(bishops.CONSTRUCTIONS) - 1  # a square has no transpose


@pytest.mark.parametrize(
    ("rows", "columns", "middle"),
    [
        (6, 12, [(3, 5), (4, 5), (3, 7), (4, 7)]),
        (5, 10, [(3, 4), (3, 5), (3, 6), (3, 7)]),
        (6, 11, [(3, 5), (4, 5), (3, 7), (4, 7)]),
    ],
)
def test_the_published_figures(rows, columns, middle):
    figure = sorted([*product(range(1, rows + 1), (1, columns)), *middle])
    assert construct("bishops", rows, columns) == figure
    assert construct("bishop", columns, rows) == sorted((c, r) for r, c in figure)


def test_a_block_whose_one_side_depends_on_the_other():
    block = Block(Span(1, m), 2 * row)
    assert list(block.squares({"m": 2, "n": 9})) == [(1, 2), (2, 4)]
    assert list(block.transposed().squares({"m": 9, "n": 2})) == [(2, 1), (4, 2)]
    assert Block(2 * column, Span(1, m)).words() == "row = 2·column, columns 1 to m"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("bishops", 0, 3), "number of rows: expected a whole number of at least 1, found 0"),
        (("bishops", 3, True), "number of columns: expected a whole number"),
        (("queens", 3, 3), 'unknown piece "queens"'),
        (("bishops", 4, 6, "even-rows"), 'did you mean "even-row"'),
        (("bishops", 4, 6, "square"), "for 4×6 choose from even-alternating, even-row"),
        (("bishops", 2, 10**30), "too many to list"),
    ],
)
def test_bad_request_names_its_cause(arguments, message):
    with pytest.raises(BadInput, match=message):
        construct(*arguments)


def test_json_for_a_large_board(output):
    result = json.loads(output("bishops 1000 100001 --json"))
    assert set(result) == {"answer", "squares"}
    assert result["answer"] == len(result["squares"]) == 101000
    assert peaceful(result["squares"], 1000, 100001)


def test_text_lists_the_squares_of_a_board_too_wide_to_draw(output):
    lines = output("bishops 2 40 --variant even-row").splitlines()
    listed = [tuple(map(int, line.split())) for line in lines[2:]]
    assert listed == construct("bishops", 2, 40, "even-row") != construct("bishops", 2, 40)


def test_help_and_manual_name_every_variant():
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    help_text = re.sub(r"\s", "", parser.format_help())
    assert all(name in help_text and f"| `{name}` |" in MANUAL for name in bishops.CONSTRUCTIONS)


def test_the_manuals_command(output):
    arguments, shown = re.search(r"\$ boardproof construct (.*?)\n(.*?)```", MANUAL, re.S).groups()
    assert output(arguments) == shown


def test_the_manuals_rooks_and_kings(capsys, prove):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", MANUAL, re.S):
        exec(code, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.M)
    assert prove(names["ROOKS"]).statement.endswith("rooks is min(m, n).")
    assert prove(names["KINGS"]).statement.endswith("kings is ⌊(m+1)/2⌋·⌊(n+1)/2⌋.")
