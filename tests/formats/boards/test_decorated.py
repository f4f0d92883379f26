"""Whatever is written round a board, it is read rightly or refused."""

import random
from collections import Counter

import pytest
from support.decorated import NOTATIONS, board_of, decorated, fen, regions_of

from boardproof.kernel.errors import BadInput

pytestmark = pytest.mark.slow


def squares(rows, mark):
    return [[r, c] for r, row in enumerate(rows, 1) for c, m in enumerate(row, 1) if m == mark]


def random_board(rng):
    height = rng.randint(3, 9)
    width = rng.choice([height, rng.randint(3, 9)])
    rows = [rng.choices(".-#Q", [12, 1, 1, 1], k=width) for _ in range(height)]
    board = {"size": [height, width], "walls": squares(rows, "#"), "barred": squares(rows, "-")}
    board["givens"] = squares(rows, "Q") and {"queen": squares(rows, "Q")}
    return rows, {key: value for key, value in board.items() if value}


def random_regions(rng):
    side, names = rng.randint(4, 9), rng.choice(["ABCDEFGH", "abcde", "123456", "0123"])
    rows = [sorted(rng.choices(names, k=side), reverse=rng.random() < 0.3) for _ in range(side)]
    regions = {name: squares(rows, name) for name in names if squares(rows, name)}
    return rows, {"size": [side, side], "regions": regions}


def read_board(text, board):
    return board_of(text, legend={"-": "barred"} if "barred" in board else {})


READERS = {
    "board": (random_board, read_board),
    "regions": (random_regions, lambda text, _: regions_of(text)),
}


def outcome(read, lines, board):
    try:
        return "right" if read("\n".join(lines), board) == board else "misread"
    except BadInput:
        return "refused"


@pytest.mark.parametrize("what", READERS)
def test_no_decoration_gives_a_silent_misread(what):
    make, read = READERS[what]
    rng, seen = random.Random(5), Counter()
    for _ in range(700):
        rows, board = make(rng)
        lines = rng.choice(NOTATIONS)(rows, rng)
        for _ in range(rng.choice([1, 1, 2])):
            lines = decorated(lines, rows, rng) if lines[0] else lines
        seen[found := outcome(read, lines, board)] += 1
        assert found != "misread", "\n".join(lines)
    assert seen["right"] > 300  # refusing everything is no way to pass


@pytest.mark.parametrize("what", READERS)
def test_clean_drawings_are_read_and_seldom_refused(what):
    make, read = READERS[what]
    rng, seen = random.Random(6), Counter()
    for _ in range(300):
        rows, board = make(rng)
        lines = rng.choice([n for n in NOTATIONS if n is not fen or what == "board"])(rows, rng)
        seen[found := outcome(read, lines, board)] += 1
        assert found != "misread", "\n".join(lines)
    assert seen["refused"] < 10  # such as a sheet whose last row is empty, and may be padding
