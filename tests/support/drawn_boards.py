"""A problem of every shape, with a placement to draw on it."""

from boardproof.kernel.statement.problem import ground

QUEENS = [[row, column] for row, column in enumerate([5, 3, 1, 7, 2, 8, 6, 4], 1)]
PETERSEN = [
    edge
    for i in range(5)
    for edge in ([i + 1, (i + 1) % 5 + 1], [i + 1, i + 6], [i + 6, (i + 2) % 5 + 6])
]


def problem(board, pieces=("queen",), **more):
    return {"board": board, "pieces": list(pieces), "rules": []} | more


def kinds(names, moves="queen"):
    return [{"name": name, "moves": moves} for name in names]


def grounded(spec, placed=None):
    model = ground(spec).model
    return model, None if placed is None else model.read_placement(placed, "placement")[0]


CHESSMEN = ["king", "queen", "rook", "bishop", "knight", "pawn"]
BOARDS = {
    "queens": (problem({"size": [8, 8]}), {"queen": QUEENS}),
    "chessmen": (
        problem({"size": [2, 6]}, CHESSMEN),
        {name: [[1, column]] for column, name in enumerate(CHESSMEN, 1)},
    ),
    "obstacles": (
        problem(
            {
                "size": [4, 5],
                "walls": [[2, 2], [2, 3]],
                "barred": [[1, 1], [4, 5]],
                "givens": {"rook": [[3, 1]]},
            },
            ["rook"],
        ),
        {"rook": [[3, 1], [1, 4]]},
    ),
    "regions": (
        problem(
            {
                "size": [4, 4],
                "regions": {
                    "a": {"row": [1, 2], "column": [1, 2]},
                    "b": {"row": [1, 2], "column": [3, 4]},
                    "south": {"row": [3, 4]},
                },
            }
        ),
        {"queen": [[1, 2], [2, 4], [3, 1]]},
    ),
    "overlap": (
        problem({"size": [3, 4], "regions": {"top": {"row": 1}, "left": {"column": 1}}}),
        {"queen": [[2, 3]]},
    ),
    "armies": (
        problem({"size": [5, 5]}, kinds(["white", "black"])),
        {"white": [[1, 1], [1, 2]], "black": [[3, 5], [4, 3]]},
    ),
    "letters": (
        problem({"size": [2, 4]}, kinds("VEIL")),
        {name: [[1, column]] for column, name in enumerate("VEIL", 1)},
    ),
    "shared": (
        problem({"size": [2, 2]}, kinds(["ace", "jack", "hearts"]), **{"share-squares": True}),
        {"ace": [[1, 1], [2, 2]], "jack": [[1, 1]], "hearts": [[1, 1], [2, 2], [1, 2]]},
    ),
    "cylinder": (problem({"size": [3, 5], "wrap": "cylinder"}), {"queen": [[1, 1]]}),
    "torus": (problem({"size": [5, 5], "wrap": "torus"}), {"queen": [[1, 1], [2, 3]]}),
    "mobius": (problem({"size": [4, 5], "wrap": "mobius"}), {"queen": [[4, 5]]}),
    "line": (problem({"size": [7]}, ["king"]), {"king": [[1], [3], [7]]}),
    "cube": (problem({"size": [3, 2, 4]}, ["rook"]), {"rook": [[1, 1, 1], [3, 2, 4]]}),
    "tesseract": (problem({"size": [2, 2, 2, 2]}, ["rook"]), {"rook": [[1, 2, 2, 1]]}),
    "hexagon": (problem({"hex": 3, "walls": [[3, 3]]}, ["rook"]), {"rook": [[1, 2], [5, 5]]}),
    "triangle": (problem({"triangle": 4}, ["king"]), {"king": [[1, 1], [4, 2]]}),
    "graph": (
        problem({"graph": {"vertices": 10, "edges": PETERSEN}}, ["king"]),
        {"king": [[1], [3], [9], [10]]},
    ),
    "one square": (problem({"size": [1, 1]}, ["stone"]), {"stone": [[1, 1]]}),
    "large": (
        problem({"size": [100, 100]}, ["bishop"]),
        {"bishop": [[row, column] for row in range(1, 101) for column in (1, 100)][2:]},
    ),
}

# Names that would be markup in HTML, XML, TeX or a template if they were written out as they are.
MARKUP = [
    "<b id=planted>bold</b>",
    '"><i id="planted">',
    "]]> &amp; <!-- '",
    r"\textbf{x} 50% a_b #1 $ ^^M ~}",
    "{{ 6 * 7 }} Größe ♛",
]


def named_with_markup():
    """A problem in which every kind and region has such a name, and each appears in a legend."""
    board = {"size": [2, 5], "regions": {name: {"row": 1} for name in MARKUP}}
    placed = {name: [[2, column]] for column, name in enumerate(MARKUP, 1)}
    return problem(board, kinds(MARKUP, "stone")), placed
